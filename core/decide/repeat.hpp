#pragma once

#include <span>
#include <vector>

#include "plan/fleet.hpp"

namespace flopcost {

/// A job that is run several times a year, as ongoing demand.
struct RepeatedJob {
  double accelerators = 0;
  double utilization = 0;
  Months horizon;
  /// For each of the scenario's options on another chip: the work of one chip in this job, beside the repeated one's.
  std::vector<double> work_ratios;
  /// Ways to rent, commit to and own the job's chip that the scenario lacks, with those ids.
  std::vector<Option> added;
};

RepeatedJob repeat_job(const Scenario& scenario, std::span<const Outcome> outcomes, std::size_t option,
                       double runs_per_year, const Catalog& catalog);

}  // namespace flopcost
