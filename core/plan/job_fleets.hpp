#pragma once

#include <functional>
#include <map>

#include "plan/job.hpp"

namespace flopcost {

/// A century: past this, a job is taken never to end.
inline constexpr Hours kLongestJob{100 * kHoursPerYear};

/// A job on one size of fleet; or, as a bound, the best that any of a span of sizes could do.
struct FleetPoint {
  Fleet fleet;
  /// False if the model does not fit in the fleet's memory.
  bool fits = false;
  Hours elapsed{kUnlimited};
  Cost cost;
  /// The total without the cost of waiting.
  Money billed{kUnknown};
  /// What the budget must cover: the bill, or all that is signed for where the fleet is chosen in order to be bought.
  Money cash{kUnknown};
  bool on_time = false;
  bool affordable = false;

  [[nodiscard]] bool allowed() const { return on_time && affordable; }
};

/// Every size of fleet that one option could run a job on, priced when asked for.
///
/// Speed jumps about with the size of a fleet and cost with its booking, so no sample of sizes can be trusted. The
/// search is exact instead: it halves spans of sizes, and passes over one only when a bound shows that it cannot
/// matter.
class JobFleets {
 public:
  /// `base` is how many nodes of each fleet are a hybrid's base; empty makes them all base.
  JobFleets(const Scenario& scenario, const Option& option, std::optional<double> base, SpeedCache& speeds);

  const FleetPoint& at(double nodes) { return point(nodes, true); }
  /// The smallest or the largest fleet that is `wanted`, or null. It must be on time. Whatever is wanted of a fleet
  /// must also be wanted of a faster or cheaper one.
  using Test = std::function<bool(const FleetPoint&)>;
  const FleetPoint* smallest(const Test& wanted) { return find_from(1, {wanted}); }
  const FleetPoint* largest(const Test& wanted) { return find_from(1, {wanted, true}); }
  /// These need no pricing on the way.
  const FleetPoint* smallest_that_fits() {
    return find_from(1, {.wanted = &FleetPoint::fits, .priced = false, .in_time = false});
  }
  const FleetPoint* smallest_on_time() { return find_from(1, {.wanted = &FleetPoint::on_time, .priced = false}); }

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] Reason why_late(double nodes, Hours elapsed) const {
    return schedule_.why_late(nodes, elapsed, sized_);
  }
  [[nodiscard]] std::size_t tried() const { return tried_.size(); }
  [[nodiscard]] double fewest() const { return fewest_; }
  [[nodiscard]] double most() const { return most_; }
  [[nodiscard]] double bookable(double nodes) const;

 private:
  struct Search {
    Test wanted;
    bool from_top = false;
    bool priced = true;
    bool in_time = true;
  };
  /// A size or a span, with the times at its ends until it is priced.
  struct Tried {
    FleetPoint point;
    JobTime slow;
    JobTime fast;
    bool priced = false;
  };

  const FleetPoint* find_from(double from, const Search& search);
  /// Spans are halves, quarters and so on of a doubling, so that offers of one shape share their searches.
  const FleetPoint* find_in(double from, double to, const Search& search);
  const FleetPoint& point(double nodes, bool priced);
  const FleetPoint& bound(double from, double to, bool priced);
  void add_cost(FleetPoint& point, const JobTime& time, const Market& market, bool rounded);
  [[nodiscard]] Fleet fleet_of(double nodes, const JobFit& fit) const;
  [[nodiscard]] double nodes_to_finish_in(Hours time) const;
  [[nodiscard]] Schedule schedule_for(const Scenario& scenario) const;
  [[nodiscard]] Hours booking_for(Hours elapsed) const;
  [[nodiscard]] bool on_time(Hours elapsed) const;

  const Workload& workload_;
  const Option& option_;
  const Source& source_;
  std::optional<double> base_;
  JobScaling scaling_;
  Market market_;
  double fewest_;
  double most_;
  /// The engine chooses the size, and so keeps the margin that was asked for.
  bool sized_;
  Schedule schedule_;
  double fewest_in_time_;
  Ledger ledger_;
  std::map<std::pair<double, double>, Tried> tried_;
};

}  // namespace flopcost
