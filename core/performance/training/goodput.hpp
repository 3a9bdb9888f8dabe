#pragma once

namespace flopcost {

/// Times in any one unit.
struct Interruptions {
  /// The mean time between interruptions of the whole job; unlimited if there are none.
  double mean_between = 0;
  double checkpoint = 0;
  double restart = 0;
  double wait = 0;
};

struct Goodput {
  /// Useful time over all time.
  double share = 1;
  /// The best amount of work between checkpoints.
  double interval = 0;
};

/// Exact for exponential interruptions that may also strike checkpoints and restarts (Daly 2006, with a wait).
/// The tests check it against a simulation.
Goodput best_goodput(const Interruptions& times);
/// The same where the job restarts at once on the nodes that are left, and takes a replacement in at no cost when it
/// comes. The tests check it against a simulation too.
Goodput elastic_goodput(const Interruptions& times, double nodes);

}  // namespace flopcost
