#include <cmath>

#include "base/random.hpp"
#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

// At this many draws a chance has a standard error of at most 0.0035.
Doc simulate(const Doc& scenario) { return ask("simulate", scenario, R"("draws": 20000)"); }

Doc uncertain_price(std::string_view range) {
  return bare(run(R"("hours": 1000)"), {rented("a", R"("nodes": 1, "usd_per_node_hour": 3)"),
                                        rented("b", R"("nodes": 1, "usd_per_node_hour": 3.5)")})
      .with(R"("ranges": {"options.a.usd_per_node_hour": {)" + std::string(range) + "}}");
}

TEST(NormalQuantile, InvertsTheErrorFunction) {
  for (const double share : {1e-9, 0.001, 0.02, 0.1, 0.5, 0.9, 0.99})
    EXPECT_CLOSE(std::erfc(-normal_quantile(share) / std::sqrt(2)) / 2, share, 1e-7);
}

TEST(Simulate, AUniformRangeRunsBetweenItsEnds) {
  const Doc odds = simulate(uncertain_price(R"("low": 2, "high": 4, "shape": "uniform")"));
  EXPECT_CLOSE(odds.number("options.a.p10_usd"), 2200, 0.01);
  EXPECT_CLOSE(odds.number("options.a.p50_usd"), 3000, 0.01);
  EXPECT_CLOSE(odds.number("options.a.p90_usd"), 3800, 0.01);
  EXPECT_NEAR(odds.number("options.a.chance_cheapest"), 0.75, 0.01);
  EXPECT_CLOSE(odds.number("options.b.p10_usd"), 3500);
  EXPECT_EQ(odds.text("leader"), "a");
  EXPECT_TRUE(odds.flag("too_close"));
}

TEST(Simulate, ALognormalRangeGivesItsTenthAndNinetiethPercentiles) {
  const Doc odds = simulate(uncertain_price(R"("low": 1.75, "high": 3.5, "shape": "lognormal")"));
  EXPECT_CLOSE(odds.number("options.a.p10_usd"), 1750, 0.01);
  EXPECT_CLOSE(odds.number("options.a.p50_usd"), 1750 * std::sqrt(2), 0.01);
  EXPECT_CLOSE(odds.number("options.a.p90_usd"), 3500, 0.01);
  EXPECT_NEAR(odds.number("options.a.chance_cheapest"), 0.9, 0.01);
  EXPECT_FALSE(odds.flag("too_close"));
}

TEST(Simulate, TwoRangesAreDrawnApart) {
  // U(2, 4) is above U(3, 5) in a triangle of area 1/2 out of 4.
  const Doc scenario =
      uncertain_price(R"("low": 2, "high": 4, "shape": "uniform")")
          .with(R"("ranges": {"options.b.usd_per_node_hour": {"low": 3, "high": 5, "shape": "uniform"}})");
  EXPECT_NEAR(simulate(scenario).number("options.b.chance_cheapest"), 0.125, 0.01);
}

TEST(Simulate, OptionsOnOneChipAndOneListPriceShareTheirDraws) {
  const Doc listed = rented("a", R"("usd_per_node_hour": null, "nodes": 32)");
  const Doc odds = ask("simulate", typical(training(), {listed, listed.with(R"("id": "b", "discount_share": 0.01)")}),
                       R"("draws": 1000)");
  EXPECT_GT(odds.number("options.a.p90_usd"), 1.1 * odds.number("options.a.p10_usd"));
  EXPECT_EQ(odds.number("options.b.chance_cheapest"), 1);
}

TEST(Simulate, AMixSharesTheDrawOfARangeThatItCopies) {
  // The mix buys 8 of the 16 nodes. Renting the rest for a fifth of the year costs $70,080 each, which is less than a
  // third of any price in the range. Drawn apart, owning would win whenever its servers came out much cheaper.
  const Doc scenario =
      bare(three_levels(), {owned("own"), hybrid("mix", owned("base"), rented("burst"))}, R"("ranges": {
      "options.own.usd_per_node": {"low": 220000, "high": 500000, "shape": "uniform"},
      "options.mix.base.usd_per_node": {"low": 220000, "high": 500000, "shape": "uniform"}})");
  EXPECT_EQ(ask("simulate", scenario, R"("draws": 1000)").number("options.mix.chance_cheapest"), 1);
}

TEST(Simulate, ABookingIsPaidInFullAndAnOverrunBooksMoreDays) {
  const Doc odds = simulate(bare(run(), {block("a", R"("nodes": 1)")},
                                 R"("ranges": {"workload.hours": {"low": 10, "high": 170, "shape": "uniform"}})"));
  // Five days are booked for 100 hours; the 90th percentile is 154 hours.
  EXPECT_CLOSE(odds.number("options.a.p10_usd"), 5 * 24 * 40);
  EXPECT_CLOSE(odds.number("options.a.p90_usd"), 7 * 24 * 40);
}

TEST(Simulate, AFixedFleetStaysAndRentsWhatOutgrowsIt) {
  const Doc odds =
      simulate(bare(capacity(R"("accelerators": 32)"), {committed("a", R"("on_demand_usd_per_node_hour": 40)")},
                    R"("ranges": {"workload.accelerators": {"low": 1, "high": 48, "shape": "uniform"}})"));
  EXPECT_CLOSE(odds.number("options.a.p10_usd"), 4 * 8760 * 24);
  EXPECT_CLOSE(odds.number("options.a.p90_usd"), 8760 * (4 * 24 + 2 * 40));
}

TEST(Simulate, TheChanceOfBeingLateIsThatOfTooSlowARate) {
  const Doc odds = simulate(
      bare(training(R"("deadline_days": 60)"), {rented("a", R"("tokens_per_s_per_accelerator": 1000)")},
           R"("ranges": {"options.a.tokens_per_s_per_accelerator": {"low": 800, "high": 1200, "shape": "uniform"}})"));
  // The 25 nodes that were chosen stay.
  const double needed = 1e12 / (25 * 8 * 60 * 86'400.0);
  EXPECT_NEAR(odds.number("options.a.chance_late"), (needed - 800) / 400, 0.01);
}

TEST(Simulate, AConditionalOptionHasARangeButNeverWins) {
  const Doc odds =
      ask("simulate", bare(run(), {rented("rent", R"("nodes": 1)"), owned("own", R"("nodes": 1)")}), R"("draws": 10)");
  EXPECT_CLOSE(odds.number("options.own.p50_usd"), 300'000 * 100 / 26'280.0);
  EXPECT_EQ(odds.number("options.own.chance_cheapest"), 0);
  EXPECT_EQ(odds.number("options.rent.chance_cheapest"), 1);
}

TEST(Simulate, TheSeedAloneDecidesTheDraws) {
  const auto figures = [](const Doc& scenario) {
    return ask("simulate", scenario, R"("draws": 500)").text("options.a");
  };
  const Doc scenario = uncertain_price(R"("low": 2, "high": 4)");
  const std::string first = figures(scenario);
  EXPECT_NE(figures(scenario.with("seed", 99)), first);
  EXPECT_EQ(figures(scenario), first);
}

}  // namespace
}  // namespace flopcost::test
