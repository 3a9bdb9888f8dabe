#include "performance/training/goodput.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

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

/// Plays out a job that goes on with the nodes that it has. Only those can fail, and work is done at their share of the
/// pace.
double simulated_elastic_goodput(const Interruptions& times, int nodes, double interval) {
  constexpr int kSegments = 200'000;
  Dice dice(11);
  std::queue<double> returns;
  double clock = 0;
  double done = 0;
  double segment_work = 0;
  double restart_left = 0;
  double in_segment = 0;
  for (int segment = 0; segment < kSegments;) {
    const double present = 1 - static_cast<double>(returns.size()) / nodes;
    const double failure = -times.mean_between / present * std::log(dice.between(0, 1));
    const double back = returns.empty() ? kUnlimited : returns.front() - clock;
    const double phase =
        restart_left > 0 ? restart_left : (in_segment < interval ? interval : interval + times.checkpoint) - in_segment;
    const double step = std::min({failure, back, phase});
    clock += step;
    if (restart_left > 0) {
      restart_left -= step;
    } else {
      segment_work += in_segment < interval ? step * present : 0;
      in_segment = step == phase ? (in_segment < interval ? interval : kUnlimited) : in_segment + step;
    }
    if (step == back) returns.pop();
    if (step == failure) {
      returns.push(clock + times.wait);
      restart_left = times.restart;
    }
    if (in_segment == kUnlimited) done += segment_work, ++segment;
    if (step == failure || in_segment == kUnlimited) in_segment = segment_work = 0;
  }
  return done / clock;
}

TEST(Goodput, AnElasticJobMatchesASimulation) {
  for (const auto& [mean, nodes] : {std::pair{6134.0, 16}, {315.0, 8}, {315.0, 64}, {90.0, 64}}) {
    const Interruptions times{.mean_between = mean, .checkpoint = 2, .restart = 10, .wait = 120};
    const Goodput best = elastic_goodput(times, nodes);
    EXPECT_CLOSE(best.share, simulated_elastic_goodput(times, nodes, best.interval), 0.01) << mean << " " << nodes;
    EXPECT_GT(best.share, best_goodput(times).share);
  }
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
