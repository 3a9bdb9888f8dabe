#include "analysis/insights.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/chosen.hpp"
#include "analysis/comparison.hpp"
#include "analysis/size_job.hpp"
#include "analysis/supply.hpp"
#include "cost/extras.hpp"
#include "scenario/resolve.hpp"

namespace flopcost {
namespace {

/// Flips are sought for this many options, best first.
constexpr std::size_t kMostRivals = 6;
/// The plausible spread, as a log ratio, of an input that has no range of its own.
constexpr double kUsualSpread = 0.1;
/// A pilot is a day on four nodes, or on the fewest that hold the model: enough to cross the network.
constexpr double kPilotNodes = 4;
constexpr double kPilotHours = 20;

double spread_of(const Input& input) { return input.low > 0 ? std::log(input.high / input.low) / 2 : kUsualSpread; }

class Finder {
 public:
  Finder(const Scenario& scenario, const Workbench& bench)
      : scenario_(scenario),
        bench_(bench),
        outcomes_(evaluate(scenario, bench)),
        order_(standings(scenario, outcomes_)) {
    order_.resize(std::min(order_.size(), kMostRivals));
  }

  Insights run() {
    if (order_.empty()) return {};
    const std::size_t leader = order_[0];
    for (const std::size_t rival : std::span(order_).subspan(1)) add_rival(leader, rival);
    for (std::size_t i = 0; i < std::min(outcomes_.size(), 2 * kMostRivals); ++i) {
      if (outcomes_[i].status == Status::incomplete) add_price(i, leader);
    }
    if (!scenario_.workload.job()) add_demand_flips(leader);
    std::stable_sort(flips_.begin(), flips_.end(),
                     [](const Flip& a, const Flip& b) { return a.remoteness < b.remoteness; });
    return {flips_, pilot()};
  }

 private:
  [[nodiscard]] const Option& option(std::size_t index) const { return scenario_.options[index]; }

  /// Finds the nearest crossing that changes who wins between the two, in the direction expected of this input.
  Flip* add(std::string_view kind, std::size_t who, std::size_t against, const Address& input, double spread) {
    if (!input.input(scenario_).applies) return nullptr;
    const double current = effective_value(scenario_, input, outcomes_);
    const bool winning = outcomes_[who].cost.present <= outcomes_[against].cost.present;
    std::optional<Crossing> nearest;
    const Lever lever = with_copies(scenario_, input);
    for (const Crossing& crossing : break_even(scenario_, bench_, lever, who, against, current).crossings) {
      const bool true_now = !known(current) || (current >= crossing.value) == (crossing.first_wins_above == winning);
      if (true_now && (!nearest || distance(crossing.value, current) < distance(nearest->value, current)))
        nearest = crossing;
    }
    if (!nearest) return nullptr;
    // What could unseat the leader comes first; then the order among the rest; then conditions and missing prices.
    const bool unseats = who == order_[0] || against == order_[0];
    const double aside = !outcomes_[who].can_win() ? 2000 : unseats ? 0 : 1000;
    return &flips_.emplace_back(Flip{kind, who, against, input, nearest->value, current, nearest->first_wins_above,
                                     aside + known_or(distance(nearest->value, current) / spread, 0)});
  }

  static Address own(std::size_t index, std::string_view key) {
    return {find_field(Scope::option, key), static_cast<int>(index)};
  }

  void add_price(std::size_t who, std::size_t against) {
    const Option& seller = option(who);
    const Address price = own(who, seller.kind == OptionKind::owned ? "usd_per_node" : "usd_per_node_hour");
    Flip* flip = add("price", who, against, price, spread_of(price.input(scenario_)));
    if (flip != nullptr && seller.kind == OptionKind::cloud)
      flip->usd_per_accelerator_hour = flip->value / seller.accelerators_per_node;
  }

  void add_speed(std::size_t leader, std::size_t rival) {
    if (known(scenario_.workload.steps)) {
      add("throughput", rival, leader, own(rival, "steps_per_second"), kUsualSpread);
      return;
    }
    const Option& a = option(leader);
    const Option& b = option(rival);
    if (a.base().machine.chip == b.base().machine.chip && a.base().precision.get() == b.base().precision.get()) return;
    const auto doubt = [](const Option& o) { return o.speed_factor.applies ? spread_of(o.speed_factor) : 0; };
    const auto add_once = [&](std::size_t who, std::size_t against) {
      const auto is_same = [&](const Flip& flip) { return flip.kind == "throughput" && flip.option == who; };
      if (std::any_of(flips_.begin(), flips_.end(), is_same)) return;
      const bool by_ratio = scenario_.workload.is(WorkloadKind::capacity);
      if (by_ratio && option(who).machine.chip == scenario_.workload.demand_chip) return;
      add("throughput", who, against, own(who, by_ratio ? "work_ratio" : "tokens_per_s_per_accelerator"),
          std::max(kUsualSpread, doubt(option(who))));
    };
    // The less certain estimate; and a measured speed, which was in doubt until it was measured.
    const auto measured = [](const Option& o) { return o.tokens_per_s_per_accelerator.stated || o.work_ratio.stated; };
    const bool leader_in_doubt = doubt(a) > doubt(b);
    if (leader_in_doubt || (measured(a) && !measured(b))) add_once(leader, rival);
    if (!leader_in_doubt || measured(b)) add_once(rival, leader);
  }

  void add_rival(std::size_t leader, std::size_t rival) {
    const Option& fixed = option(rival);
    if (Flip* flip = add("utilization", rival, leader, own(rival, "utilization"), spread_of(fixed.utilization))) {
      flip->months = fixed.kind == OptionKind::owned ? fixed.life_months : fixed.term_months;
      flip->runs = flip->value * flip->months * kHoursPerMonth / outcomes_[rival].elapsed_hours;
    }
    if (outcomes_[rival].conditional) return;
    add_speed(leader, rival);
    add_price(rival, leader);
    if (porting_usd(fixed) > 0) add("runs", rival, leader, {find_field(Scope::workload, "runs")}, 1);
  }

  /// Between each option that ties up money and the one that ties up none; and between the two best.
  void add_demand_flips(std::size_t leader) {
    const bool traffic = scenario_.workload.is(WorkloadKind::inference);
    const Address input{find_field(Scope::workload, traffic ? "requests_per_second" : "utilization")};
    const auto add_pair = [&](std::size_t a, std::size_t b) {
      Flip* flip = add(traffic ? "traffic" : "utilization", a, b, input, spread_of(input.input(scenario_)));
      if (flip == nullptr || flip->wins_above) return;
      std::swap(flip->option, flip->against);
      flip->wins_above = true;
    };
    const auto api =
        std::find_if(order_.begin(), order_.end(), [&](std::size_t i) { return option(i).kind == OptionKind::api; });
    if (traffic && api != order_.end()) {
      if (order_.size() > 1) add_pair(*api == leader ? order_[1] : leader, *api);
      return;
    }
    const int found = pay_as_you_go(scenario_, outcomes_);
    const auto rented = static_cast<std::size_t>(found);
    if (order_.size() > 1 && (found < 0 || (leader != rented && order_[1] != rented))) add_pair(leader, order_[1]);
    if (found < 0) return;
    for (const std::size_t other : order_) {
      if (other != rented && (!option(other).by_the_hour() || other == leader)) add_pair(other, rented);
    }
  }

  std::optional<Pilot> pilot() {
    const auto flip = std::find_if(flips_.begin(), flips_.end(), [&](const Flip& f) {
      return f.kind == "throughput" && option(f.option).speed_factor.applies;
    });
    if (flip == flips_.end() || option(flip->option).kind != OptionKind::cloud) return std::nullopt;
    const Option& subject = option(flip->option);
    const Fleet& fleet = outcomes_[flip->option].fleet;
    double nodes =
        scenario_.workload.is(WorkloadKind::inference) ? fleet.capability[0].nodes : std::min(kPilotNodes, fleet.nodes);
    if (scenario_.workload.is(WorkloadKind::training))
      nodes = std::max(nodes, fewest_nodes_that_fit(scenario_, subject, bench_.speeds));
    nodes = std::max(nodes, fewest_nodes(subject));

    Scenario trial;
    trial.typical = scenario_.typical;
    trial.workload.hours.state(kPilotHours);
    Option& rented = trial.options.emplace_back(subject);
    rented.nodes.state(nodes);
    rented.one_time_usd = {};
    rented.porting_weeks = {};
    rented.interruptions_per_node_day.state(0);
    if (rented.fixed()) {
      rented.purchase.state(static_cast<double>(Purchase::on_demand));
      rented.usd_per_node_hour = {};
    }
    Faults faults;
    resolve(trial, bench_.catalog, faults);
    const Outcome outcome = faults.any() ? infeasible("") : evaluate_option(trial, rented, bench_);
    if (!outcome.ok()) return std::nullopt;
    return Pilot{*flip, nodes, std::max(outcome.fleet.booked_hours, outcome.elapsed_hours), outcome.cost.total};
  }

  const Scenario& scenario_;
  const Workbench& bench_;
  std::vector<Outcome> outcomes_;
  std::vector<std::size_t> order_;
  std::vector<Flip> flips_;
};

}  // namespace

Insights find_insights(const Scenario& scenario, const Workbench& bench) { return Finder(scenario, bench).run(); }

}  // namespace flopcost
