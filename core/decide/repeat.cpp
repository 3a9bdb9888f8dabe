#include "decide/repeat.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "decide/offers.hpp"
#include "plan/job.hpp"

namespace flopcost {
namespace {

constexpr Months kHorizon{36};

using Listing = std::pair<const Instance*, const Offer*>;

/// The job's own instance if it is sold this way, or else any cluster of the same chip.
Listing most_alike(const Source& job, Purchase purchase, const Catalog& catalog) {
  const auto likeness = [&](const Listing& listing) {
    const bool same_region = job.is<Rental>() && listing.second->region == job.as<Rental>()->region.value;
    return std::tuple(listing.first == job.listing(), same_region, listing.second->term_months == kHorizon.value());
  };
  Listing best;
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

RepeatedJob repeat_job(const Scenario& scenario, std::span<const Outcome> outcomes, std::size_t option,
                       double runs_per_year, const Catalog& catalog) {
  const Source& source = scenario.options[option].base();
  const Outcome& outcome = outcomes[option];
  const double busy_years = to_years(outcome.elapsed * runs_per_year).value();
  // Runs that do not fit end to end in a year need more than one fleet.
  const double fleets = std::max(1.0, round_up(busy_years));
  const double scale = std::pow(10, 2 - std::floor(std::log10(busy_years / fleets)));
  RepeatedJob job{
      .accelerators = outcome.fleet.nodes * source.node.accelerators_per_node * fleets,
      .utilization = snap(*find_field(Scope::workload, "utilization"), std::round(busy_years / fleets * scale) / scale),
      .horizon = kHorizon};
  const auto rate = [&](std::size_t i) {
    return steady_rate(leading_source(scenario.options[i], outcomes[i].fleet), outcomes[i].fleet.job());
  };
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    const bool other_chip = outcomes[i].ok() && scenario.options[i].base().node.chip != source.node.chip;
    job.work_ratios.push_back(other_chip ? snap(*find_field(Scope::option, "work_ratio"), rate(i) / rate(option))
                                         : kUnknown);
  }

  const auto lacks = [&](auto is_of_kind) {
    return std::none_of(scenario.options.begin(), scenario.options.end(), [&](const Option& other) {
      return other.is<Source>() && other.base().node.chip == source.node.chip && is_of_kind(other.base());
    });
  };
  const auto add = [&](std::string id, Option added) {
    const auto has_id = [&](const Option& other) { return other.id == id; };
    while (std::any_of(scenario.options.begin(), scenario.options.end(), has_id)) id += "-2";
    job.added.emplace_back(std::move(added)).id = id;
  };
  const auto add_rental = [&](const char* id, Listing listing) {
    if (listing.first != nullptr) add(id, option_for(*listing.first, *listing.second));
  };
  if (lacks([](const Source& other) { return other.is<OnDemand>(); }))
    add_rental("rent", most_alike(source, Purchase::on_demand, catalog));
  if (lacks([](const Source& other) { return other.is<Commitment>(); }))
    add_rental("commit", most_alike(source, Purchase::commitment, catalog));
  if (lacks([](const Source& other) { return other.is<Owned>(); })) add("own", option_to_buy(source.chip(), catalog));
  return job;
}

}  // namespace flopcost
