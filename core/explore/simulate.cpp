#include "explore/simulate.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "base/random.hpp"
#include "decide/decision.hpp"
#include "explore/uncertainty.hpp"
#include "explore/what_if.hpp"
#include "plan/job.hpp"

namespace flopcost {
namespace {

/// A winner of this share of the draws is clear, or else probable.
constexpr double kClearShare = 0.9;
constexpr double kProbableShare = 0.6;
/// A leader that wins a smaller share of the draws is too close to call.
constexpr double kTooCloseBelow = 0.8;

/// A scenario whose uncertain inputs can be set to any draw.
class World {
 public:
  World(const Scenario& resolved, const Catalog& catalog)
      : editor_(resolved, catalog), groups_(uncertainties(resolved, catalog, false)) {
    for (const UncertainGroup& group : groups_) {
      streams_.emplace_back(resolved.seed, group.name);
      for (const Uncertain& input : group.inputs) moves_layouts_ = moves_layouts_ || input.address.field->moves_layout;
    }
  }

  /// Draws come in order from 0. Null if the inputs that were drawn contradict one another.
  const Scenario* draw(int index) {
    const auto place = static_cast<std::size_t>(index) % kDrawsInABatch;
    if (place == 0) draw_batch(static_cast<std::uint64_t>(index));
    const auto* values = batch_.data();
    for (const UncertainGroup& group : groups_) {
      for (const Uncertain& input : group.inputs) input.set(editor_, (*values++)[place]);
    }
    return editor_.scenario();
  }

  [[nodiscard]] bool moves_layouts() const { return moves_layouts_; }

 private:
  /// The arithmetic of many draws overlaps in the processor, where that of one must wait on itself.
  static constexpr std::size_t kDrawsInABatch = 64;
  using Batch = std::array<double, kDrawsInABatch>;

  void draw_batch(std::uint64_t first) {
    batch_.clear();
    for (std::size_t i = 0; i < groups_.size(); ++i) {
      Batch shares;
      Batch normals;
      for (std::size_t k = 0; k < kDrawsInABatch; ++k) shares[k] = streams_[i].uniform(first + k);
      std::transform(shares.begin(), shares.end(), normals.begin(), normal_quantile);
      for (const Uncertain& input : groups_[i].inputs) {
        Batch& values = batch_.emplace_back();
        for (std::size_t k = 0; k < kDrawsInABatch; ++k) values[k] = input.spread.at(shares[k], normals[k]);
      }
    }
  }

  std::vector<Batch> batch_;
  Editor editor_;
  std::vector<UncertainGroup> groups_;
  std::vector<RandomStream> streams_;
  bool moves_layouts_ = false;
};

/// The 10th, 25th, 50th, 75th and 90th. Each is sought only in the part that the last one left.
auto percentiles(std::vector<double>& values) {
  const auto at = [&](double share) {
    return values.begin() + static_cast<std::ptrdiff_t>(std::round(share * static_cast<double>(values.size() - 1)));
  };
  const auto find = [&](double share, double from, double to) {
    std::nth_element(at(from), at(share), at(to) + 1);
    return *at(share);
  };
  const double p50 = find(0.5, 0, 1);
  const double p25 = find(0.25, 0, 0.5);
  const double p10 = find(0.1, 0, 0.25);
  const double p75 = find(0.75, 0.5, 1);
  return std::tuple(p10, p25, p50, p75, find(0.9, 0.75, 1));
}

/// One option's draws. A draw in which it cannot do the work is dearer and later than any other.
struct Tally {
  std::vector<double> costs;
  std::vector<double> finish_days;
  double late = 0;
  double over_budget = 0;
};

/// The share of the draws that each rival wins. A tie is shared.
void credit_winners(const std::vector<std::size_t>& rivals, const std::vector<Tally>& tallies,
                    std::vector<double> Tally::*measure, double Odds::*chance, std::vector<Odds>& odds) {
  const std::size_t draws = rivals.empty() ? 0 : (tallies[rivals[0]].*measure).size();
  for (std::size_t draw = 0; draw < draws; ++draw) {
    double best = kUnlimited;
    for (const std::size_t i : rivals) best = std::min(best, (tallies[i].*measure)[draw]);
    const auto wins = [&](std::size_t i) { return (tallies[i].*measure)[draw] == best && best != kUnlimited; };
    const auto winners = static_cast<double>(std::count_if(rivals.begin(), rivals.end(), wins));
    for (const std::size_t i : rivals) odds[i].*chance += wins(i) ? 1 / winners : 0;
  }
  for (const std::size_t i : rivals) odds[i].*chance /= static_cast<double>(draws);
}

void add_draw(const Scenario& drawn, const Option& option, const Fleet& fleet, Ledger& ledger, Tally& tally) {
  const Plan plan = plan_for(drawn.workload, option, fleet);
  const Cost cost = known(plan.end) ? price(plan, market_of(drawn), ledger) : Cost{};
  tally.costs.push_back(known_or(cost.present.value(), kUnlimited));
  if (!drawn.workload.is<Job>()) return;
  tally.finish_days.push_back(known_or(to_days(plan.finish).value(), kUnlimited));
  tally.late += !known(plan.end) || is_late(drawn.workload, waits_of(option, fleet), to_hours(plan.end)) ? 1 : 0;
  tally.over_budget += plan.billed(cost.total) <= budget_of(drawn.workload) * (1 + 1e-12) ? 0 : 1;
}

void summarise(Tally& tally, const Workload& workload, const Outcome& outcome, Odds& odds) {
  const auto draws = static_cast<double>(tally.costs.size());
  std::tie(odds.p10, odds.p25, odds.p50, odds.p75, odds.p90) = percentiles(tally.costs);
  const double present = outcome.cost.present.value();
  odds.typical = odds.p25 <= present + 1e-9 * std::abs(present) && present - 1e-9 * std::abs(present) <= odds.p75;
  if (has_time_limit(workload)) odds.chance_late = tally.late / draws;
  if (known(budget_of(workload))) odds.chance_over_budget = tally.over_budget / draws;
  if (workload.is<Job>())
    std::tie(std::ignore, std::ignore, odds.p50_finish_day, std::ignore, odds.p90_finish_day) =
        percentiles(tally.finish_days);
}

}  // namespace

Simulation simulate(const Scenario& scenario, const Workspace& workspace, int draws) {
  const std::vector<Outcome> outcomes = evaluate(scenario, workspace);
  const Decision by_cost = decide(scenario.options, outcomes, Objective::cost);
  const Decision decision = decide(scenario.options, outcomes, objective_of(scenario));
  std::vector<Tally> tallies(outcomes.size());
  for (Tally& tally : tallies) tally.costs.reserve(static_cast<std::size_t>(draws));
  World world(scenario, workspace.catalog);
  Ledger ledger;
  for (int index = 0; index < draws; ++index) {
    const Scenario* drawn = world.draw(index);
    for (const std::size_t i : decision.order) {
      Tally& tally = tallies[i];
      if (drawn == nullptr) {
        tally.costs.push_back(kUnlimited);
        tally.finish_days.push_back(kUnlimited);
        ++tally.late, ++tally.over_budget;
      } else if (world.moves_layouts()) {
        add_draw(*drawn, drawn->options[i], refit(*drawn, drawn->options[i], outcomes[i].fleet, workspace), ledger,
                 tally);
      } else {
        add_draw(*drawn, drawn->options[i], outcomes[i].fleet, ledger, tally);
      }
    }
  }

  Simulation simulation{
      .leader = by_cost.winner, .winner = decision.winner, .options = std::vector<Odds>(outcomes.size())};
  std::vector<Odds>& odds = simulation.options;
  const auto firm = [&](std::vector<std::size_t> rivals) {
    std::erase_if(rivals, [&](std::size_t i) { return !outcomes[i].can_win(); });
    return rivals;
  };
  credit_winners(firm(by_cost.rivals), tallies, &Tally::costs, &Odds::chance_cheapest, odds);
  if (decision.objective == Objective::time) {
    credit_winners(firm(decision.rivals), tallies, &Tally::finish_days, &Odds::chance_wins, odds);
  } else {
    for (Odds& one : odds) one.chance_wins = one.chance_cheapest;
  }
  for (const std::size_t i : decision.order) summarise(tallies[i], scenario.workload, outcomes[i], odds[i]);
  if (decision.winner < 0) return simulation;
  simulation.too_close = by_cost.runner_up >= 0 && odds[by_cost.order[0]].chance_cheapest < kTooCloseBelow;
  const double chance = odds[decision.order[0]].chance_wins;
  simulation.grade = chance >= kClearShare ? Grade::clear : chance >= kProbableShare ? Grade::probable : Grade::toss_up;
  return simulation;
}

}  // namespace flopcost
