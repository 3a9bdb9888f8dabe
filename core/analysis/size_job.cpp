#include "analysis/size_job.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/supply.hpp"
#include "base/text.hpp"
#include "cost/cloud.hpp"

namespace flopcost {
namespace {

constexpr double kCloseEnough = 1.02;
/// A century: past this, a job is taken never to end.
constexpr double kMostHours = 100 * kHoursPerYear;
/// The least that any layout keeps of the usual 16 bytes for each parameter.
constexpr double kCompactState = 10.0 / 16;

/// The part of a training job that does not depend on the size of the fleet.
struct Pace {
  Pace(const Workload& workload, const Option& member, Speeds& speeds) {
    if (!workload.is(WorkloadKind::training)) return;
    const TrainingJob job = training_job(workload, member);
    const Chip& chip = *member.machine.chip;
    speed.checkpoint_bytes = checkpoint_bytes(job);
    if (known(chip.bf16_tflops)) speed.at_peak = tokens_per_s_at_peak(job, chip);
    nodes_for_memory =
        known_or(round_up(training_state_bytes(job) / (chip.memory_gb * 1e9 * member.accelerators_per_node)), 1);
    if (member.speed_factor.applies && can_estimate(chip))
      scaling = &speeds.training(job, member.machine.node, member.machine.training);
  }

  [[nodiscard]] JobSpeed on(double nodes) const {
    JobSpeed found = speed;
    const TrainingEstimate* estimate = scaling != nullptr ? scaling->on(nodes) : nullptr;
    if (estimate != nullptr) found.estimate = estimate->tokens_per_s_per_chip;
    return found;
  }

  [[nodiscard]] JobSpeed at_best() const {
    JobSpeed best = speed;
    if (scaling != nullptr) best.estimate = scaling->ceiling();
    return best;
  }

  JobSpeed speed;
  double nodes_for_memory = 1;
  /// Null where the user's own figure replaces the estimate.
  Speeds::Scaling* scaling = nullptr;
};

class JobSizer {
 public:
  /// `base_nodes` of each fleet are a hybrid's base; unlimited makes it all base.
  JobSizer(const Scenario& scenario, const Option& option, double base_nodes, Speeds& speeds)
      : scenario_(scenario),
        workload_(scenario.workload),
        option_(option),
        member_(base_nodes == kUnlimited ? option.base() : option.burst()),
        base_nodes_(base_nodes),
        pace_(workload_, member_, speeds),
        most_(std::floor(most_nodes(member_) + (base_nodes == kUnlimited ? 0 : base_nodes))) {}

  Outcome stated(double nodes) {
    const double own = std::min(nodes, base_nodes_);
    std::string fault = own > 0 ? supply_fault(option_.base(), own, true) : "";
    if (fault.empty() && nodes > own) fault = supply_fault(option_.burst(), nodes - own, true);
    if (!fault.empty()) return infeasible(fault);
    const FleetPoint& point = at(nodes);
    return point.allowed ? outcome_of(point) : infeasible(why_not(point));
  }

  Outcome choose() {
    const double least = least_worth_trying();
    if (least <= most_) scan(least);
    if (known(workload_.budget_usd)) {
      if (const FleetPoint* point = fastest()) return outcome_of(*point);
    } else if (const FleetPoint* point = smallest_near_cheapest()) {
      return outcome_of(*point);
    }
    return infeasible(why_none());
  }

  std::vector<FleetPoint> curve(double around) {
    std::vector<FleetPoint> points;
    const double last = std::min(most_, 8 * around);
    for (double nodes = bookable(std::max(smallest(), std::floor(around / 4))); nodes <= last; nodes = next_size(nodes))
      at(nodes);
    if (around <= most_) at(around);
    for (const auto& [nodes, point] : tried_) {
      if (known(point.cost.total)) points.push_back(point);
    }
    return points;
  }

  double fewest_that_fit() {
    for (double nodes = bookable(smallest()); nodes <= most_; nodes = next_size(nodes)) {
      if (at(nodes).fits) return nodes;
    }
    return 0;
  }

 private:
  [[nodiscard]] FleetPoint price(double nodes, const JobSpeed& speed) const {
    FleetPoint point{.fleet = {.nodes = nodes, .base_nodes = std::min(nodes, base_nodes_), .speed = speed}};
    point.fits = pace_.scaling == nullptr || known(speed.estimate);
    if (!point.fits) return point;
    const JobPlan plan = plan_for(workload_, option_, point.fleet);
    point.elapsed_hours = plan.elapsed_hours;
    if (!(plan.elapsed_hours < kMostHours)) return point;
    if (member_.rents(Purchase::capacity_block)) point.fleet.booked_hours = booked_hours(member_, plan.elapsed_hours);
    Ledger ledger(scenario_.finance.discount_rate);
    price_job(workload_, option_, point.fleet, plan, ledger);
    point.cost = {ledger.total(), ledger.present()};
    const bool chosen = !option_.nodes.stated && !option_.base().nodes.stated;
    point.cash = std::max(ledger.total(), chosen ? ledger.meters.purchase_usd + ledger.meters.owed_usd : 0);
    point.allowed = meets_deadline(workload_, option_, plan) && !(point.cash > workload_.budget_usd);
    return point;
  }

  const FleetPoint& at(double nodes) {
    const auto [entry, added] = tried_.try_emplace(nodes);
    if (added) entry->second = price(nodes, pace_.on(nodes));
    return entry->second;
  }

  [[nodiscard]] double bookable(double nodes) const { return whole_slices(member_, nodes); }

  /// About a tenth larger, on round numbers so that offers of one shape share their searches.
  [[nodiscard]] double next_size(double nodes) const {
    const double step = std::max(1.0, std::exp2(std::floor(std::log2(nodes))) / 8);
    const double next = bookable((std::floor(nodes / step) + 1) * step);
    return nodes < most_ && next > most_ && bookable(most_) == most_ ? most_ : next;
  }

  [[nodiscard]] double smallest() const {
    const double for_memory = round_up(pace_.nodes_for_memory * (pace_.scaling != nullptr ? kCompactState / 2 : 1));
    return std::max({fewest_nodes(member_), for_memory, base_nodes_ == kUnlimited ? 1 : base_nodes_});
  }

  [[nodiscard]] double hours_available() const {
    return workload_.deadline_days * kHoursPerDay - hours_before_start(option_);
  }

  /// No smaller fleet could meet the deadline, even at the best speed and with no interruptions.
  [[nodiscard]] double least_worth_trying() const {
    if (hours_available() <= member_.setup_hours) return kUnlimited;
    const double per_node =
        steady_rate(member_, pace_.at_best()) * member_.accelerators_per_node * (1 - workload_.overhead_share);
    const double hours = known_or(hours_available() - member_.setup_hours, kMostHours);
    return bookable(std::max(smallest(), round_up(workload_.tokens / (per_node * kSecondsPerHour * hours))));
  }

  /// Tries fleets upward until doubling the fleet has brought no gain. The cost of a block is a sawtooth, so there
  /// every size is tried.
  void scan(double least) {
    const bool every_size = member_.rents(Purchase::capacity_block) && least <= 256;
    const bool for_speed = known(workload_.budget_usd);
    double best = kUnlimited;
    double best_at = kUnlimited;
    for (double nodes = least; nodes <= most_;
         nodes = every_size && nodes < 256 ? bookable(nodes + 1) : next_size(nodes)) {
      if (nodes > 2 * best_at + 2 && !(every_size && nodes <= 64)) break;
      if (every_size && pace_.scaling != nullptr &&
          !could_matter(price(nodes, pace_.at_best()), for_speed ? kUnlimited : best))
        continue;
      const FleetPoint& point = at(nodes);
      const double score = for_speed ? point.elapsed_hours : known_or(point.cost.present, 0);
      if (!point.allowed || !(score < best * 0.999)) continue;
      best = score;
      best_at = nodes;
    }
  }

  static bool could_matter(const FleetPoint& at_best, double cheapest) {
    return at_best.allowed && !(at_best.cost.present > cheapest);
  }

  /// Looks between `nodes`, which is good, and its nearest tried neighbour, which is not. False once there is no gap.
  bool try_between(double nodes, double neighbour) {
    const double low = std::min(nodes, neighbour);
    const double high = std::max(nodes, neighbour);
    double middle = bookable(high - low <= 8 ? low + 1 : std::floor((low + high) / 2));
    if (middle >= high) middle = bookable(low + 1);
    if (middle >= high) return false;
    at(middle);
    return true;
  }

  const FleetPoint* smallest_near_cheapest() {
    for (const double least = least_worth_trying();;) {
      double cheapest = kUnlimited;
      for (const auto& [nodes, point] : tried_) {
        if (point.allowed) cheapest = std::min(cheapest, point.cost.present);
      }
      const auto chosen = std::find_if(tried_.begin(), tried_.end(), [&](const auto& entry) {
        return entry.second.allowed && !(entry.second.cost.present > cheapest * kCloseEnough);
      });
      if (chosen == tried_.end()) return nullptr;
      if (!try_between(chosen->first, chosen == tried_.begin() ? least - 1 : std::prev(chosen)->first))
        return &chosen->second;
    }
  }

  const FleetPoint* fastest() {
    while (true) {
      auto chosen = tried_.end();
      for (auto entry = tried_.begin(); entry != tried_.end(); ++entry) {
        if (entry->second.allowed &&
            (chosen == tried_.end() || entry->second.elapsed_hours < chosen->second.elapsed_hours))
          chosen = entry;
      }
      if (chosen == tried_.end()) return nullptr;
      if (std::next(chosen) == tried_.end() || !try_between(chosen->first, std::next(chosen)->first))
        return &chosen->second;
    }
  }

  static Outcome outcome_of(const FleetPoint& point) {
    return {.fleet = point.fleet, .cost = point.cost, .elapsed_hours = point.elapsed_hours};
  }

  [[nodiscard]] std::string why_not(const FleetPoint& point) const {
    const std::string fleet = count_of(point.fleet.nodes, "node");
    if (!point.fits) {
      const bool pinned = training_job(workload_, member_).pinned != Layout{};
      return join(
          {"The model does not fit in the memory of ", fleet, pinned ? " with the layout that you pinned." : "."});
    }
    if (!(point.elapsed_hours < kMostHours)) return join({"On ", fleet, " the job would take more than a century."});
    if (point.elapsed_hours > hours_available()) {
      const double wait = hours_before_start(option_) / kHoursPerDay;
      return join({"On ", fleet, " it takes ", count_of(point.elapsed_hours / kHoursPerDay, "day"),
                   wait > 0 ? " after a wait of " + spell(wait) : "", ", and the deadline is ",
                   count_of(workload_.deadline_days, "day"), "."});
    }
    return join({"On ", fleet, point.cash > point.cost.total ? " it commits " : " it costs ", dollars(point.cash),
                 ", and the budget is ", dollars(workload_.budget_usd), "."});
  }

  std::string why_none() {
    if (hours_available() <= member_.setup_hours) {
      return join({"Delivery, porting and set-up take ",
                   count_of((hours_before_start(option_) + member_.setup_hours) / kHoursPerDay, "day"),
                   ", and the deadline is ", count_of(workload_.deadline_days, "day"), "."});
    }
    if (most_ < fewest_nodes(member_)) return supply_fault(member_, fewest_nodes(member_), false);
    const FleetPoint* nearest = &at(most_);
    for (const auto& [nodes, point] : tried_) {
      const auto rank = [&](const FleetPoint& p) {
        return p.elapsed_hours > hours_available() ? std::pair(1, p.elapsed_hours) : std::pair(0, p.cash);
      };
      if (point.fits && (!nearest->fits || rank(point) < rank(*nearest))) nearest = &point;
    }
    const bool capped = nearest->fleet.nodes == most_;
    return join({why_not(*nearest), capped && most_ == 1 ? " These nodes cannot be joined into a cluster."
                                    : capped             ? " No larger fleet can be had."
                                                         : " No other fleet does better."});
  }

  const Scenario& scenario_;
  const Workload& workload_;
  const Option& option_;
  const Option& member_;
  double base_nodes_;
  Pace pace_;
  double most_;
  std::map<double, FleetPoint> tried_;
};

Outcome size_with_base(const Scenario& scenario, const Option& option, double base_nodes, Speeds& speeds) {
  JobSizer sizer(scenario, option, base_nodes, speeds);
  if (option.nodes.stated) return sizer.stated(option.nodes);
  if (option.hybrid() && option.burst().nodes.stated && base_nodes != kUnlimited) {
    const double nodes = base_nodes + option.burst().nodes;
    return nodes > 0 ? sizer.stated(nodes) : infeasible("It has no nodes.");
  }
  if (!scenario.workload.is(WorkloadKind::training)) return infeasible("It needs a number of nodes.");
  return sizer.choose();
}

std::string hardware_fault(const Option& option) {
  for (const Option& member : option.members()) {
    if (member.precision.is(Precision::fp8) && !known(member.machine.chip->fp8_tflops)) {
      return join({member.machine.chip->name, " has no FP8 arithmetic. Set its precision to bf16."});
    }
  }
  const NodeShape& base = option.base().machine.node;
  const NodeShape& burst = option.burst().machine.node;
  return base.chip == burst.chip && base.chips == burst.chips ? "" : "One job cannot span two kinds of node.";
}

double base_nodes_of(const Option& option, const Outcome& outcome) {
  if (!option.hybrid()) return 0;
  return outcome.fleet.base_nodes > 0 && !option.base().nodes.stated ? kUnlimited : known_or(option.base().nodes, 0);
}

}  // namespace

Outcome size_job(const Scenario& scenario, const Option& option, Speeds& speeds) {
  if (std::string fault = hardware_fault(option); !fault.empty()) return infeasible(std::move(fault));
  if (!option.hybrid()) return size_with_base(scenario, option, 0, speeds);
  const Option& base = option.base();
  if (base.nodes.stated) return size_with_base(scenario, option, base.nodes, speeds);
  // Every node of a job is busy for the same time, so the best base is none of the fleet or all of it.
  Outcome rented = size_with_base(scenario, option, 0, speeds);
  Outcome own = size_with_base(scenario, option, kUnlimited, speeds);
  return own.ok() && !(rented.ok() && rented.cost.present <= own.cost.present) ? own : rented;
}

std::vector<FleetPoint> fleet_curve(const Scenario& scenario, const Option& option, const Outcome& around,
                                    Speeds& speeds) {
  if (around.status == Status::incomplete || !hardware_fault(option).empty()) return {};
  JobSizer sizer(scenario, option, base_nodes_of(option, around), speeds);
  return sizer.curve(around.ok() ? around.fleet.nodes : 32);
}

double fewest_nodes_that_fit(const Scenario& scenario, const Option& option, Speeds& speeds) {
  return JobSizer(scenario, option, 0, speeds).fewest_that_fit();
}

JobSpeed job_speed(const Workload& workload, const Option& member, double nodes, Speeds& speeds) {
  return Pace(workload, member, speeds).on(nodes);
}

}  // namespace flopcost
