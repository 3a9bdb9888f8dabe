#pragma once

#include <utility>

#include "plan/fleet.hpp"

namespace flopcost {

/// A job that is run several times a year, as ongoing demand and the ways to rent for it.
struct RepeatedJob {
  using Listing = std::pair<const Instance*, const Offer*>;

  double accelerators = 0;
  double utilization = 0;
  Months horizon;
  /// Null where the chip is not sold that way.
  Listing hourly;
  Listing committed;
  /// The price that the user has typed for a server of this chip.
  Money server_price{kUnknown};
};

RepeatedJob repeat_job(const Scenario& scenario, const Option& option, const Outcome& outcome, double runs_per_year,
                       const Catalog& catalog);

}  // namespace flopcost
