#include "../../tools/calibrate/fit.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "../../tools/calibrate/files.hpp"

namespace flopcost::calibrate {
namespace {

/// Measurements of 3 x^0.5 at x = 1 to 8, to be fitted by a x^b.
Problem power_law(double last_run_factor) {
  return {.parameters = {{.id = "a", .spread = 100}, {.id = "b", .spread = 100}}, .errors = [=](const Values& values) {
            Values errors;
            for (int x = 1; x <= 8; ++x) {
              const double measured = 3 * std::sqrt(x) * (x == 8 ? last_run_factor : 1);
              errors.push_back(std::log(values[0] * std::pow(x, values[1]) / measured));
            }
            return errors;
          }};
}

TEST(Fit, RecoversTheConstantsThatMadeTheData) {
  const Values values = fit(power_law(1));
  EXPECT_NEAR(values[0], 3, 0.005);
  EXPECT_NEAR(values[1], 0.5, 0.001);
}

TEST(Fit, ShrugsOffAnOutlier) {
  // Least squares would give a power of 1.0.
  EXPECT_NEAR(fit(power_law(10))[1], 0.5, 0.01);
}

TEST(Fit, IgnoresARunOfNoWeight) {
  Problem problem = power_law(1.2);
  EXPECT_GT(fit(problem)[1], 0.52);
  problem.weights = {1, 1, 1, 1, 1, 1, 1, 0};
  EXPECT_NEAR(fit(problem)[1], 0.5, 0.001);
}

TEST(Fit, KeepsWithinBounds) {
  Problem problem = power_law(1);
  problem.parameters[1].high = 0.4;
  EXPECT_NEAR(fit(problem)[1], 0.4, 1e-12);
}

TEST(Fit, AConstantThatNoRunInformsFollowsItsParent) {
  Problem problem = power_law(1);
  problem.parameters.push_back({.id = "child", .prior = 2, .parent = 0});
  EXPECT_NEAR(fit(problem)[2], 6, 0.01);
}

TEST(Fit, QuantilesAndRounding) {
  EXPECT_DOUBLE_EQ(quantile({4, 1, 3, 2}, 0.5), 2.5);
  EXPECT_DOUBLE_EQ(quantile({0, 10}, 0.9), 9);
  EXPECT_EQ(round_to_digits(0.0043549, 3), 0.00435);
  EXPECT_EQ(round_to_digits(1556.1, 3), 1560);
}

TEST(CalibrationCheck, ForgivesOnlyTheLastDecimal) {
  EXPECT_TRUE(same_within_rounding("value 0.671, 12 runs", "value 0.672, 12 runs"));
  EXPECT_FALSE(same_within_rounding("value 0.671", "value 0.674"));
  EXPECT_FALSE(same_within_rounding("12 runs", "13 runs"));
  EXPECT_FALSE(same_within_rounding("12 runs", "12 runs more"));
}

}  // namespace
}  // namespace flopcost::calibrate
