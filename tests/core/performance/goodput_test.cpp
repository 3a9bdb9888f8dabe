#include "performance/training/goodput.hpp"

#include <algorithm>
#include <cmath>

#include "base/units.hpp"
#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

Interruptions every(double minutes) { return {.mean_between = minutes, .checkpoint = 2, .restart = 10, .wait = 15}; }

/// Plays a job out. Failures strike work, checkpoints and restarts, but not the wait for a replacement.
double simulated_goodput(const Interruptions& times, double interval) {
  constexpr int kSegments = 200'000;
  Dice dice(7);
  double clock = 0;
  for (int segment = 0; segment < kSegments; ++segment) {
    for (double needed = interval + times.checkpoint;; needed = times.restart + interval + times.checkpoint) {
      const double failure = -times.mean_between * std::log(dice.between(0, 1));
      clock += std::min(failure, needed);
      if (failure >= needed) break;
      clock += times.wait;
    }
  }
  return kSegments * interval / clock;
}

TEST(Goodput, MatchesWorkedExamplesToTheirLastDigit) {
  struct Row {
    double mean, interval, share;
  };
  for (const Row& row : {Row{6134, 155.31, 0.9707}, Row{315, 34.18, 0.8244}, Row{45, 12.12, 0.4388}}) {
    EXPECT_NEAR(best_goodput(every(row.mean)).interval, row.interval, 0.005);
    EXPECT_NEAR(best_goodput(every(row.mean)).share, row.share, 0.00005);
  }
}

TEST(Goodput, MatchesASimulationOfFailures) {
  for (const double mean : {6134, 315, 45, 12}) {
    const Goodput best = best_goodput(every(mean));
    // A segment's time varies by less than 1.5 times its mean, so this is over three standard errors.
    EXPECT_CLOSE(best.share, simulated_goodput(every(mean), best.interval), 0.01) << mean;
  }
}

TEST(Goodput, NoOtherIntervalDoesBetter) {
  for (const double mean : {0.5, 2.0, 45.0, 1e4, 1e9}) {
    const auto exact = [&](double work) {
      return work / ((mean + 15) * std::exp(10 / mean) * std::expm1((work + 2) / mean));
    };
    const Goodput best = best_goodput(every(mean));
    EXPECT_CLOSE(best.share, exact(best.interval)) << mean;
    for (const double by : {0.99, 1.01}) EXPECT_LT(exact(best.interval * by), exact(best.interval)) << mean;
  }
}

TEST(Goodput, AtItsLimits) {
  EXPECT_EQ(best_goodput(every(kUnlimited)).share, 1);
  // A free checkpoint loses no work, which leaves the restart and the wait.
  EXPECT_CLOSE(best_goodput({.mean_between = 100, .restart = 10, .wait = 25}).share, std::exp(-0.1) * 100 / 125);
  EXPECT_EQ(best_goodput(every(1e-6)).share, 0);
}

}  // namespace
}  // namespace flopcost::test
