#include "explore/insights.hpp"

#include <algorithm>
#include <cmath>

#include "decide/caveats.hpp"
#include "decide/chosen.hpp"
#include "explore/pilot.hpp"
#include "scenario/linked.hpp"

namespace flopcost {
namespace {

/// Flips are sought for this many options, best first.
constexpr std::size_t kMostRivals = 6;
/// The plausible spread, as a log ratio, of an input that has no range of its own.
constexpr double kUsualSpread = 0.1;

double width_of(const Input& input) { return input.low > 0 ? std::log(input.high / input.low) / 2 : kUsualSpread; }

/// A win over a few percent of the input, far from where it stands, is an accident of whole nodes and no advice.
bool is_sliver(const Contest& contest, const Turn& turn) {
  constexpr double kNarrowestWin = 0.2;
  return distance(turn.value, turn.until) < kNarrowestWin && distance(turn.value, contest.current) > 1;
}

class Finder {
 public:
  Finder(const Scenario& scenario, const Workspace& workspace)
      : scenario_(scenario),
        workspace_(workspace),
        objective_(objective_of(scenario)),
        outcomes_(evaluate(scenario, workspace)),
        rivals_(decide(scenario.options, outcomes_, objective_).rivals) {}

  Insights run() {
    if (rivals_.empty()) return {};
    const std::size_t leader = rivals_[0];
    // A plan answers a change of price or speed with other orders, so no one figure turns the answer.
    if (option(leader).is<Planned>()) return {.hinges = find_hinges(scenario_, workspace_, outcomes_)};
    std::erase_if(rivals_, [&](std::size_t i) { return option(i).is<Planned>(); });
    for (const std::size_t rival : best().subspan(1)) add_rival(leader, rival);
    // Each seller who has quoted can be asked for a better price, however far behind.
    for (const std::size_t rival : std::span(rivals_).subspan(best().size())) {
      if (outcomes_[rival].can_win() && option(rival).is<Source>() && option(rival).base().is_quote())
        add_price(rival, leader);
    }
    for (std::size_t i = 0; i < std::min(outcomes_.size(), 2 * kMostRivals); ++i) {
      if (!outcomes_[i].ok() && outcomes_[i].failure->incomplete() && !option(i).is<Planned>()) add_price(i, leader);
    }
    if (scenario_.workload.is<Ongoing>()) add_demand_flips(leader);
    std::stable_sort(found_.flips.begin(), found_.flips.end(),
                     [](const Flip& a, const Flip& b) { return a.remoteness < b.remoteness; });
    for (const Flip& flip : found_.flips) {
      if (flip.kind == FlipKind::throughput && !found_.pilot)
        found_.pilot = pilot_for(scenario_, workspace_, flip, outcomes_[flip.option]);
    }
    found_.hinges = find_hinges(scenario_, workspace_, outcomes_);
    return found_;
  }

 private:
  [[nodiscard]] const Option& option(std::size_t index) const { return scenario_.options[index]; }
  [[nodiscard]] std::span<const std::size_t> best() const {
    return std::span(rivals_).first(std::min(rivals_.size(), kMostRivals));
  }

  [[nodiscard]] Contest contest(std::size_t who, std::size_t against, const Address& input) const {
    return {
        {input, linked_to(scenario_, input)}, who, against, objective_, effective_value(scenario_, input, outcomes_)};
  }

  /// A typed figure can differ from the one that it replaces, as a measured speed holds at any fleet size. A turn that
  /// the present figures seem to deny would only mislead.
  [[nodiscard]] bool agrees_with_now(const Contest& contest, const Turn& turn) const {
    const double side = turn.wins_above ? 1 : -1;
    const bool winning = score(objective_, outcomes_[contest.first]) < score(objective_, outcomes_[contest.second]);
    const double slack = 1e-6 * std::abs(contest.current);
    if (winning) return !(side * (contest.current - known_or(turn.unsettled_from, turn.value)) < -slack);
    return !(side * (contest.current - turn.value) > slack) || side * (contest.current - turn.until) > 0;
  }

  Flip* record(FlipKind kind, const Contest& contest, const std::optional<Turn>& turn, double spread) {
    if (!turn || (!option(contest.second).is<Api>() && is_sliver(contest, *turn)) || !agrees_with_now(contest, *turn))
      return nullptr;
    // What could unseat the leader comes first; then the order among the rest; then conditions and missing prices.
    const bool unseats = contest.first == rivals_[0] || contest.second == rivals_[0];
    const double aside = !outcomes_[contest.first].can_win() ? 2000 : unseats ? 0 : 1000;
    return &found_.flips.emplace_back(Flip{kind, contest.first, contest.second, contest.lever, *turn, contest.current,
                                           aside + known_or(distance(turn->value, contest.current) / spread, 0)});
  }

  Flip* add(FlipKind kind, std::size_t who, std::size_t against, const Address& input, double spread = kUnknown) {
    if (!input.has_effect(scenario_)) return nullptr;
    const Contest between = contest(who, against, input);
    return record(kind, between, find_turn(find_stretches(scenario_, workspace_, between), kind != FlipKind::price),
                  known_or(spread, width_of(input.input(scenario_))));
  }

  void add_price(std::size_t who, std::size_t against) {
    if (!option(who).is<Source>()) return;
    Flip* flip = add(FlipKind::price, who, against, option_input(who, main_price_key(option(who).base())));
    if (flip != nullptr && option(who).only<Rental>())
      flip->usd_per_accelerator_hour = flip->turn.value / option(who).base().node.accelerators_per_node;
  }

  void add_speed(std::size_t who, std::size_t against, double doubt) {
    const auto is_same = [&](const Flip& flip) { return flip.kind == FlipKind::throughput && flip.option == who; };
    const auto* capacity = scenario_.workload.as<Capacity>();
    if (!option(who).is<Source>() || std::any_of(found_.flips.begin(), found_.flips.end(), is_same)) return;
    if (capacity != nullptr && option(who).base().node.chip == capacity->chip) return;
    add(FlipKind::throughput, who, against,
        option_input(who, capacity != nullptr ? "work_ratio" : "tokens_per_s_per_accelerator"),
        std::max(kUsualSpread, doubt));
  }

  void add_speeds(std::size_t leader, std::size_t rival) {
    if (scenario_.workload.is<Run>()) {
      add(FlipKind::throughput, rival, leader, option_input(rival, "steps_per_second"), kUsualSpread);
      return;
    }
    static const Source kNoMachine;
    const Source& a = option(leader).is<Api>() ? kNoMachine : option(leader).base();
    const Source& b = option(rival).is<Api>() ? kNoMachine : option(rival).base();
    if (a.node.chip == b.node.chip && a.speed.precision.get() == b.speed.precision.get()) return;
    const auto doubt = [](const Source& s) { return known(s.speed.speed_factor) ? width_of(s.speed.speed_factor) : 0; };
    // The less certain estimate; and a measured speed, which was in doubt until it was measured.
    const auto measured = [](const Source& s) {
      return s.speed.tokens_per_s_per_accelerator.stated || s.speed.work_ratio.stated;
    };
    const bool leader_in_doubt = doubt(a) > doubt(b);
    if (leader_in_doubt || (measured(a) && !measured(b))) add_speed(leader, rival, doubt(a));
    if (!leader_in_doubt || measured(b)) add_speed(rival, leader, doubt(b));
  }

  void add_rival(std::size_t leader, std::size_t rival) {
    if (Flip* flip = add(FlipKind::utilization, rival, leader, option_input(rival, "utilization"))) {
      const Months life = option(rival).base().life();
      flip->months = life.value();
      flip->runs = flip->turn.value * (to_hours(life) / outcomes_[rival].elapsed);
    }
    if (!outcomes_[rival].can_win()) return;
    add_speeds(leader, rival);
    add_price(rival, leader);
    if (option(rival).is<Source>() && porting_cost(option(rival).base()) > Money(0))
      add(FlipKind::runs, rival, leader, workload_input("runs"), 1);
  }

  /// Which of the two gains as demand rises; `first` if both do in turn.
  void add_demand_flip(std::size_t first, std::size_t second) {
    const bool traffic = scenario_.workload.is<Inference>();
    const FlipKind kind = traffic ? FlipKind::traffic : FlipKind::utilization;
    const Address input = workload_input(traffic ? "requests_per_second" : "utilization");
    if (!input.has_effect(scenario_)) return;
    Contest between = contest(first, second, input);
    const std::vector<Stretch> stretches = find_stretches(scenario_, workspace_, between);
    const double spread = width_of(input.input(scenario_));
    if (never_wins(stretches)) return found_.nevers.push_back({kind, first, second, input});
    if (record(kind, between, find_turn(stretches, true), spread) != nullptr) return;
    std::swap(between.first, between.second);
    record(kind, between, find_turn(mirrored(stretches), true), spread);
  }

  /// Between each option that ties up money and the one that ties up none; and between the two best.
  void add_demand_flips(std::size_t leader) {
    const auto api = std::find_if(rivals_.begin(), rivals_.end(), [&](std::size_t i) { return option(i).is<Api>(); });
    if (api != rivals_.end()) {
      std::size_t hosted = 0;
      for (const std::size_t other : rivals_) {
        if (!option(other).is<Api>() && hosted++ < kMostRivals) add_demand_flip(other, *api);
      }
      return;
    }
    const int found = pay_as_you_go(scenario_, outcomes_);
    const auto rented = static_cast<std::size_t>(found);
    if (rivals_.size() > 1 && (found < 0 || (leader != rented && rivals_[1] != rented)))
      add_demand_flip(leader, rivals_[1]);
    if (found < 0) return;
    for (const std::size_t other : best()) {
      if (other != rented && (!option(other).only<Hourly>() || other == leader)) add_demand_flip(other, rented);
    }
  }

  const Scenario& scenario_;
  const Workspace& workspace_;
  Objective objective_;
  std::vector<Outcome> outcomes_;
  std::vector<std::size_t> rivals_;
  Insights found_;
};

}  // namespace

Insights find_insights(const Scenario& scenario, const Workspace& workspace) {
  return Finder(scenario, workspace).run();
}

}  // namespace flopcost
