#include "plan/size_ongoing.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "plan/fleet_limits.hpp"
#include "plan/ongoing.hpp"

namespace flopcost {
namespace {

/// Up to this many sizes of base are each priced, or fewer where there are many replicas to pair. A larger range is
/// narrowed in passes.
constexpr double kMostBasesInAPass = 512;
constexpr double kFewestBasesInAPass = 16;
constexpr double kPlansInAPass = 2048;

class OngoingSizer {
 public:
  OngoingSizer(const Scenario& scenario, const Option& option, Allowed allowed, Shock shock)
      : workload_(scenario.workload),
        option_(option),
        allowed_(allowed),
        market_(market_of(scenario, shock)),
        demand_(demand_of(workload_, shock.demand)),
        exit_(std::exchange(demand_.end, demand_.planned)) {}

  Outcome size(SpeedCache& speeds) {
    std::array<std::vector<Capability>, 2> ways;
    for (std::size_t part = 0; part < option_.sources().size(); ++part) {
      const Source& source = option_.sources()[part];
      ways.at(part) = capabilities(workload_, source, speeds);
      if (ways.at(part).empty()) return failed(why_incapable(workload_, source, speeds));
    }
    std::visit(Cases{[&](const Api&) { consider({.fit = OngoingFit{}}); },
                     [&](const Source& source) { try_alone(source, ways[0]); }, [](const Planned&) {},
                     [&](const Hybrid&) {
                       try_mixes(worth_mixing(option_.base(), ways[0]), worth_mixing(option_.burst(), ways[1]));
                     }},
               option_.kind);
    if (best_.ok() && exit_ < demand_.end) {
      demand_.end = exit_;
      best_.cost = cost_of(best_.fleet);
    }
    return best_;
  }

 private:
  Cost cost_of(const Fleet& fleet) { return price(plan_ongoing(workload_, option_, fleet, demand_), market_, ledger_); }

  /// Gives its present cost.
  Money consider(const Fleet& fleet) {
    const Cost cost = cost_of(fleet);
    if (!best_.ok() || cost.present < best_.cost.present) best_ = {.fleet = fleet, .cost = cost};
    return cost.present;
  }

  void refuse(Reason reason) {
    if (!best_.ok()) best_.failure = std::move(reason);
  }

  [[nodiscard]] double nodes_for_peak(const Source& source, const Capability& way) const {
    return node_group(workload_, source, way).nodes_for(demand_.peak());
  }

  [[nodiscard]] std::optional<Reason> why_not(const Source& source, double nodes, double needed, bool stated) const {
    if (nodes == 0) return std::nullopt;
    if (const auto* owned = source.as<Owned>(); owned != nullptr && owned->lead_months >= demand_.planned)
      return Reason{Why::arrives_too_late, &source, {{"lead_months", owned->lead_months.value}}};
    if (source.nodes < needed)
      return Reason{Why::too_few_nodes, &source, {{"needed", needed}, {"nodes", source.nodes}}};
    if (!(needed <= kMostNodesNeeded)) return Reason{Why::beyond_reckoning};
    return why_not_supplied(source, nodes, stated);
  }

  void try_alone(const Source& source, const std::vector<Capability>& ways) {
    const bool hourly = source.is<Hourly>();
    // Largest first, so that a refusal is that of the smallest replica.
    for (auto way = ways.rbegin(); way != ways.rend(); ++way) {
      const double needed = nodes_for_peak(source, *way);
      const double nodes = hourly ? needed : known_or(source.nodes, std::max(needed, fewest_nodes(source)));
      if (std::optional<Reason> reason = why_not(source, nodes, needed, source.nodes.stated)) {
        refuse(std::move(*reason));
      } else {
        consider({nodes, hourly ? 0 : nodes, OngoingFit{*way, *way}});
      }
    }
  }

  /// A replica is no use if it alone has more nodes than a smaller one needs for the whole peak.
  [[nodiscard]] std::vector<Capability> worth_mixing(const Source& source, const std::vector<Capability>& ways) const {
    std::vector<Capability> kept;
    double enough = kUnlimited;
    for (const Capability& way : ways) {
      if (way.nodes > enough) break;
      kept.push_back(way);
      enough = std::min(enough, nodes_for_peak(source, way));
    }
    return kept;
  }

  /// Gives its present cost, or infinity if it cannot be had.
  Money try_base(const OngoingFit& fit, double base_nodes) {
    Fleet fleet{.base_nodes = base_nodes, .fit = fit};
    const double bursting = BurstSplit(workload_, option_, fleet, demand_).busy_at(demand_.peak()).burst;
    fleet.nodes = base_nodes + bursting;
    if ((bursting > 0 && !allowed_.burst) || (base_nodes > 0 && !allowed_.base)) return Money(kUnlimited);
    std::optional<Reason> reason = why_not(option_.burst(), bursting, bursting, false);
    if (!reason) reason = why_not(option_.base(), base_nodes, 0, option_.base().nodes.stated);
    if (!reason) return consider(fleet);
    refuse(std::move(*reason));
    return Money(kUnlimited);
  }

  void try_bases(const OngoingFit& fit, double in_a_pass) {
    const Source& base = option_.base();
    const double group = fit.base.nodes;
    const double enough = std::max(nodes_for_peak(base, fit.base), group * round_up(fewest_nodes(base) / group));
    const double most = std::floor(std::min({enough, most_nodes(base), kMostNodesNeeded}) / group);
    Money least(kUnlimited);
    double best = most;
    const auto try_groups = [&](double groups) {
      const Money present = try_base(fit, groups * group);
      if (present < least) std::tie(least, best) = std::pair(present, groups);
    };
    for (double from = 1, to = most; from <= to;) {
      const double stride = std::ceil((to - from + 1) / in_a_pass);
      for (int step = 0; from + step * stride < to; ++step) try_groups(from + step * stride);
      try_groups(to);
      if (stride == 1) break;
      from = std::max(1.0, best - stride);
      to = std::min(most, best + stride);
    }
  }

  void try_mixes(const std::vector<Capability>& bases, const std::vector<Capability>& bursts) {
    const Number& stated = option_.base().nodes;
    const auto pairs = static_cast<double>(bases.size() * bursts.size());
    const double in_a_pass = std::clamp(std::floor(kPlansInAPass / pairs), kFewestBasesInAPass, kMostBasesInAPass);
    for (const Capability& burst : bursts) {
      if (!stated.stated) try_base({bases.front(), burst}, 0);
      for (const Capability& base : bases) {
        if (stated.stated) {
          try_base({base, burst}, stated);
        } else if (allowed_.base) {
          try_bases({base, burst}, in_a_pass);
        }
      }
    }
  }

  const Workload& workload_;
  const Option& option_;
  Allowed allowed_;
  Market market_;
  Demand demand_;
  Months exit_;
  Ledger ledger_;
  Outcome best_ = failed({Why::no_nodes});
};

}  // namespace

Outcome size_ongoing(const Scenario& scenario, const Option& option, Allowed allowed, SpeedCache& speeds, Shock shock) {
  return OngoingSizer(scenario, option, allowed, shock).size(speeds);
}

}  // namespace flopcost
