#pragma once

#include <vector>

#include "plan/fleet.hpp"

namespace flopcost {

/// What passes before a job can start: the port and the delivery, side by side.
struct Waits {
  /// Only these count against `deadline_days`.
  Hours stated;
  Hours all;
};

/// Those of the sources that the fleet uses.
Waits waits_of(const Option& option, const Fleet& fleet);
/// Whether a job that runs for so long misses its deadline or its finishing date.
bool is_late(const Workload& workload, Waits waits, Hours elapsed);
bool has_time_limit(const Workload& workload);

/// How long a job may run on one option, and how long a block it needs, at the confidence that the user asked for.
///
/// It looks at a few hundred evenly spread outcomes of the inputs that a simulation draws and that move the finish. So
/// a fleet search asks it once, and runs no simulation for each size.
class Schedule {
 public:
  /// `lost` is the logarithm of the time that interruptions add, on a fleet of about the size that will be chosen.
  Schedule(const Owner& leading, const Fleet& fleet, double lost);

  /// The time that the limits and a stated booking leave after these waits.
  static Hours time_left(const Workload& workload, const Source& source, const Waits& waits);

  /// The longest estimated time that is on time. A fleet that the user stated is judged by the estimate alone.
  [[nodiscard]] Hours longest(bool with_margin) const { return with_margin ? longest_with_margin_ : longest_; }
  /// The block to book for an estimated time, not yet rounded.
  [[nodiscard]] Hours with_margin(Hours elapsed) const { return setup_ + (elapsed - setup_) * stretch_; }
  /// Why an estimated time is too long.
  [[nodiscard]] Reason why_late(double nodes, Hours elapsed, bool with_margin) const;

 private:
  struct Draw {
    Waits waits;
    /// The running time, as a multiple of the estimate.
    double slowdown = 1;
  };

  void draw(const Owner& leading, const Fleet& fleet, double lost);
  /// The value that the confident share of the draws stay under.
  template <class Value>
  [[nodiscard]] double confident(Value value) const;

  const Workload& workload_;
  const Source& source_;
  Waits waits_;
  Hours setup_;
  double confidence_ = kUnknown;
  std::vector<Draw> draws_;
  Hours longest_;
  Hours longest_with_margin_;
  double stretch_ = 1;
};

}  // namespace flopcost
