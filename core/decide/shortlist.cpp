#include "decide/shortlist.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/text.hpp"
#include "catalog/api_prices.hpp"
#include "decide/caveats.hpp"
#include "decide/decision.hpp"
#include "decide/offers.hpp"
#include "plan/evaluate.hpp"
#include "scenario/address.hpp"
#include "scenario/constraints.hpp"
#include "scenario/resolve.hpp"

namespace flopcost {
namespace {

/// No difference in storage or traffic makes up for a price this far above the same plan's in another region.
constexpr double kDearerRegion = 1.1;

/// Best first.
enum class Fitness : std::uint8_t { dependable, with_caveats, conditional, ruled_out, unable, unpriced };

struct Candidate {
  Option option;
  Outcome outcome;
  /// Less is better.
  std::tuple<Fitness, double, double> rank;
};

/// In any region.
bool same_offer(const Option& a, const Option& b) {
  if (a.is<Api>() && b.is<Api>()) return same_name(a.as<Api>()->provider.value, b.as<Api>()->provider.value);
  if (!a.is<Source>() || !b.is<Source>() || a.base().node.chip != b.base().node.chip) return false;
  const auto plan = [](const Source& source) {
    const Offer* offer = source.offer();
    return std::tuple(
        source.is<Owned>(), source.listing(),
        offer != nullptr ? std::pair(offer->purchase, offer->term_months) : std::pair<Purchase, double>());
  };
  return plan(a.base()) == plan(b.base());
}

/// Such as "lambda-h100", and none that an option has.
std::string fresh_id(const Option& option, const std::vector<Option>& taken) {
  std::string name =
      lower_case(option.is<Api>() ? "api-" + option.as<Api>()->provider.value
                                  : join({option.only<Owned>() ? "own" : option.base().as<Rental>()->provider.value,
                                          "-", option.base().chip().id}));
  std::replace_if(
      name.begin(), name.end(), [](char c) { return !(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9'); }, '-');
  name.resize(std::min<std::size_t>(name.size(), 60));
  std::string id = name;
  const auto has_id = [&](const Option& other) { return other.id == id; };
  for (int copy = 2; std::any_of(taken.begin(), taken.end(), has_id); ++copy)
    id = join({name, "-", std::to_string(copy)});
  return id;
}

class Search {
 public:
  Search(const Scenario& scenario, const Workspace& workspace)
      : scenario_(scenario), workspace_(workspace), catalog_(workspace.catalog) {}

  std::map<Role, Candidate> run() {
    for (const Instance& instance : catalog_.instances) {
      const Chip* chip = catalog_.find_chip(instance.accelerator);
      for (const Offer& offer : instance.offers) {
        if (does_the_work(chip) && worth_pricing(instance, offer)) try_rental(option_for(instance, offer), *chip);
      }
    }
    for (const Chip& chip : catalog_.chips) {
      if (does_the_work(&chip) && catalog_.figures.contains(join({"server/", chip.id, "/price"})))
        keep(Role::owned, priced(option_to_buy(chip, catalog_), &chip), true);
    }
    if (const Model* model = scenario_.workload.preset; model != nullptr && scenario_.workload.is<Inference>()) {
      for (const std::string_view provider : api_providers(catalog_, model->id))
        keep(Role::api, priced(option_for_api(provider), nullptr), false);
    }
    return std::move(best_);
  }

 private:
  /// A run is a number of hours on given chips: an hour on others is not the same work.
  [[nodiscard]] bool does_the_work(const Chip* chip) const {
    return chip != nullptr && (!scenario_.workload.is<Run>() || chip == scenario_.options.front().base().node.chip);
  }

  [[nodiscard]] bool worth_pricing(const Instance& instance, const Offer& offer) const {
    if (offer.purchase == Purchase::spot || offer.marketplace) return false;
    return std::none_of(instance.offers.begin(), instance.offers.end(), [&](const Offer& other) {
      const auto plan = [](const Offer& one) {
        return std::tie(one.purchase, one.term_months, one.marketplace, one.min_nodes, one.volume_rates);
      };
      if (!(other.usd_per_node_hour * kDearerRegion < offer.usd_per_node_hour) || plan(other) != plan(offer) ||
          other.upfront_usd_per_node > offer.upfront_usd_per_node || is_old(&other.provenance, catalog_)) {
        return false;
      }
      const auto area = catalog_.areas.find(lower_case(other.region));
      return allows_region(scenario_.constraints, other.region, area != catalog_.areas.end() ? area->second : "");
    });
  }

  [[nodiscard]] Candidate priced(Option option, const Chip* chip) const {
    Candidate found{std::move(option)};
    const Outcome& outcome = found.outcome = evaluate_offer(scenario_, found.option, chip, workspace_);
    if (outcome.ok()) {
      // Owning is conditional for a job, as ever. A rental that is so comes after those that are not.
      const bool conditional = outcome.condition && !found.option.only<Owned>();
      const bool doubtful = caveats_of(scenario_, found.option, outcome, catalog_).doubtful();
      const Fitness fitness = conditional ? Fitness::conditional
                              : doubtful  ? Fitness::with_caveats
                                          : Fitness::dependable;
      // Of two that credits pay for in full, the one that uses less of them is the better.
      const Money cost = outcome.cost.present == Money(0) ? outcome.cost.price : outcome.cost.present;
      found.rank = {fitness, score(objective_of(scenario_), outcome), cost.value()};
    } else if (known(outcome.ruled_out_present)) {
      found.rank = {Fitness::ruled_out, outcome.ruled_out_present.value(), 0};
    } else {
      // Of those that cannot do the work, the best known is shown: an H100, or else the most powerful chip and node.
      const double power = chip == nullptr ? 0 : chip->id == "h100" ? kUnlimited : known_or(chip->bf16_tflops, 0);
      const double chips = chip != nullptr ? known_or(found.option.base().node.accelerators_per_node, 0) : 0;
      found.rank = {outcome.failure->incomplete() ? Fitness::unpriced : Fitness::unable, -power, -chips};
    }
    return found;
  }

  void keep(Role role, const Candidate& candidate, bool always_listed) {
    if (!always_listed && std::get<Fitness>(candidate.rank) != Fitness::dependable) return;
    const auto kept = best_.find(role);
    if (kept == best_.end() || candidate.rank < kept->second.rank) best_.insert_or_assign(role, candidate);
  }

  void try_rental(Option option, const Chip& chip) {
    const Candidate candidate = priced(std::move(option), &chip);
    keep(Role::market, candidate, false);
    if (!candidate.option.base().porting_weeks.applies) keep(Role::same_software, candidate, false);
    if (chip.id.starts_with("trainium")) keep(Role::trainium, candidate, true);
    if (chip.id.starts_with("h100")) keep(Role::h100, candidate, true);
  }

  const Scenario& scenario_;
  const Workspace& workspace_;
  const Catalog& catalog_;
  std::map<Role, Candidate> best_;
};

}  // namespace

Shortlist shortlist_for(const Scenario& scenario, const Workspace& workspace, Faults& faults) {
  Shortlist list{scenario};
  if (scenario.workload.is<Run>() && scenario.options.empty()) {
    faults.add("options", "A run names no work, so it needs one option to say which chips and how many.");
    return list;
  }
  std::vector<Option>& options = list.scenario.options;
  std::erase_if(options, [](const Option& option) { return option.as<OptionBase>()->suggested.on(); });
  resolve(list.scenario, workspace.catalog, faults);
  const std::vector<Outcome> own = evaluate(list.scenario, workspace);
  list.roles.resize(options.size());

  const Objective objective = objective_of(scenario);
  const auto does_as_well = [&](const Outcome& one, const Outcome& other) {
    const double its = score(objective, one);
    return its < score(objective, other) || same_score(its, score(objective, other));
  };
  // Old suggestions lend nothing to the search, unless only they say how large a run is.
  const bool sizes_the_run = scenario.workload.is<Run>() && options.empty();
  for (auto& [role, candidate] : Search(sizes_the_run ? scenario : list.scenario, workspace).run()) {
    // The user's own figures for a server stand. Their version of a rental stands in for it only if it does as well.
    std::size_t index = 0;
    for (; index < options.size(); ++index) {
      if (!same_offer(options[index], candidate.option)) continue;
      if (index >= own.size()
              ? options[index].is<Api>() || options[index].base().offer() == candidate.option.base().offer()
              : options[index].only<Owned>() || !candidate.outcome.ok() || does_as_well(own[index], candidate.outcome))
        break;
    }
    if (index == options.size()) {
      OptionBase& added = writable(*candidate.option.as<OptionBase>());
      candidate.option.id = fresh_id(candidate.option, options);
      added.path = "options." + candidate.option.id;
      added.suggested.state(1);
      options.push_back(std::move(candidate.option));
      list.roles.emplace_back();
    }
    list.roles[index].push_back(role);
  }
  resolve(list.scenario, workspace.catalog, faults);
  std::erase_if(list.scenario.ranges, [&](const Range& range) {
    Faults gone;
    return !find_number(list.scenario, workspace.catalog, range.path, "", gone);
  });
  return list;
}

}  // namespace flopcost
