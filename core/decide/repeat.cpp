#include "decide/repeat.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace flopcost {
namespace {

constexpr Months kHorizon{36};

/// The job's own instance if it is sold this way, or else any cluster of the same chip.
RepeatedJob::Listing most_alike(const Source& job, Purchase purchase, const Catalog& catalog) {
  const auto likeness = [&](const RepeatedJob::Listing& listing) {
    const bool same_region = job.is<Rental>() && listing.second->region == job.as<Rental>()->region.value;
    return std::tuple(listing.first == job.listing(), same_region, listing.second->term_months == kHorizon.value());
  };
  RepeatedJob::Listing best;
  for (const Instance& instance : catalog.instances) {
    if (instance.accelerator != job.chip().id || instance.standalone) continue;
    for (const Offer& offer : instance.offers) {
      if (offer.purchase != purchase || !known(offer.usd_per_node_hour) || offer.flexible || offer.marketplace)
        continue;
      if (best.first == nullptr || likeness({&instance, &offer}) > likeness(best)) best = {&instance, &offer};
    }
  }
  return best;
}

}  // namespace

RepeatedJob repeat_job(const Scenario& scenario, const Option& option, const Outcome& outcome, double runs_per_year,
                       const Catalog& catalog) {
  const Source& source = option.base();
  const double busy_years = to_years(outcome.elapsed * runs_per_year).value();
  // Runs that do not fit end to end in a year need more than one fleet.
  const double fleets = std::max(1.0, round_up(busy_years));
  const double scale = std::pow(10, 2 - std::floor(std::log10(busy_years / fleets)));
  RepeatedJob job{
      .accelerators = outcome.fleet.nodes * source.node.accelerators_per_node * fleets,
      .utilization = snap(*find_field(Scope::workload, "utilization"), std::round(busy_years / fleets * scale) / scale),
      .horizon = kHorizon,
      .hourly = most_alike(source, Purchase::on_demand, catalog),
      .committed = most_alike(source, Purchase::commitment, catalog)};
  if (job.hourly.first == nullptr) job.hourly = most_alike(source, Purchase::capacity_block, catalog);
  for (const Option& other : scenario.options) {
    if (other.only<Owned>() && other.base().node.chip == source.node.chip && !known(job.server_price))
      job.server_price = Money(other.base().as<Owned>()->usd_per_node.given);
  }
  return job;
}

}  // namespace flopcost
