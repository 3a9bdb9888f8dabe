#include <cmath>

#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

TEST(Demand, NodesAreWhole) {
  const Doc bill = price(capacity(R"("accelerators": 20, "months": 1)"), rented("a"));
  EXPECT_EQ(bill.number("nodes"), 3);
  EXPECT_CLOSE(bill.number("total_usd"), 3 * 730 * 40);
}

TEST(Demand, AStatedFleetMustCoverThePeak) {
  EXPECT_EQ(price(three_levels(), committed("a", R"("nodes": 15)")).text("status"), "infeasible");
  EXPECT_CLOSE(price(three_levels(), committed("a", R"("nodes": 20)")).number("total_usd"), 20 * 8760 * 24);
}

TEST(Demand, SharesUnderOneLeaveIdleTime) {
  const Doc workload =
      three_levels(R"("demand": [{"accelerators": 9, "share": 0.25}, {"accelerators": 0, "share": 0.5}])");
  EXPECT_CLOSE(price(workload, rented("a")).number("total_usd"), 2 * 0.25 * 8760 * 40);
}

TEST(Demand, ReadyMadeShapesAreAsDescribed) {
  const auto busy_nodes = [](std::string_view shape) {
    const Doc workload = capacity(R"("accelerators": 320)").with("demand_shape", Doc::string(shape));
    return price(workload, rented("a")).number("total_usd") / (8760 * 40);
  };
  EXPECT_CLOSE(busy_nodes("always_on"), 40);
  EXPECT_CLOSE(busy_nodes("office_hours"), (50 * 40 + 118 * 4) / 168.0);
  EXPECT_CLOSE(busy_nodes("campaigns"), 0.25 * 40 + 0.25 * 20 + 0.5 * 5);
}

TEST(Demand, GrowsAtEachAnniversaryAndAFixedFleetIsSizedForTheLastYear) {
  const Doc growing = capacity(R"("accelerators": 32, "months": 30, "growth_per_year": 0.5)");
  EXPECT_CLOSE(price(growing, rented("a")).number("total_usd"), (4 + 6 + 9 / 2.0) * 8760 * 40);
  EXPECT_EQ(price(growing, owned("a")).number("nodes"), 9);
  EXPECT_EQ(price(growing.with("growth_per_year", -0.5), owned("a")).number("nodes"), 4);
}

Doc rented_series(const std::vector<double>& hours) {
  return price(capacity(R"("accelerators": null, "months": 1)").with("demand_series", Doc::list_of(hours)),
               rented("a"));
}

TEST(DemandSeries, AFewValuesAreKeptExactly) {
  EXPECT_CLOSE(rented_series({0, 8, 8, 9, 30, 0.5, 0, 64}).number("total_usd"),
               (1 + 1 + 2 + 4 + 1 + 8) / 8.0 * 730 * 40);
}

TEST(DemandSeries, FoldingKeepsThePeakAndNearlyTheCost) {
  std::vector<double> skewed(900, 8);
  for (int step = 1; step <= 100; ++step) skewed.push_back(40 * step);
  for (const std::vector<double>& series : {skewed, counting(1, 1000)}) {
    double node_hours = 0;
    for (const double accelerators : series) node_hours += std::ceil(accelerators / 8);
    const Doc bill = rented_series(series);
    EXPECT_LE(bill.items("levels").size(), 64U);
    EXPECT_EQ(bill.number("nodes"), series.back() / 8);
    EXPECT_CLOSE(bill.number("total_usd"), node_hours / 1000 * 730 * 40, 0.02);
  }
}

TEST(EqualWork, AnotherChipIsSizedByTheUsersRatio) {
  const Doc bill =
      price(capacity(R"("accelerators": 64)"), rented("a", R"("instance": "trn1n.32xlarge", "work_ratio": 0.3)"));
  EXPECT_EQ(bill.number("nodes"), std::ceil(64 / 0.3 / 16));
  EXPECT_CLOSE(bill.number("work_ratio"), 0.3);
}

TEST(EqualWork, TheEstimatedRatioSizesTheFleet) {
  const auto bought = [](std::string_view chip) {
    return price(capacity(R"("accelerators": 640)"), owned("a").with("accelerator", Doc::string(chip)));
  };
  EXPECT_EQ(bought("h100").number("work_ratio"), 1);
  // An A100 has 312 dense TFLOPS to the H100's 989, and uses more of them, though not twice as many.
  const Doc older = bought("a100-80");
  EXPECT_GT(older.number("work_ratio"), 312.0 / 989);
  EXPECT_LT(older.number("work_ratio"), 2 * 312.0 / 989);
  EXPECT_EQ(older.number("nodes"), std::ceil(640 / older.number("work_ratio") / 8));
  EXPECT_EQ(bought("axion").text("status"), "incomplete");
}

TEST(Hybrid, CommitsUpToTheCriticalRatio) {
  // A base node pays if it is busy for over 16 / 40 of the time: the first 8 are busy for half, the rest for a fifth.
  const Doc base = committed("peak", R"("usd_per_node_hour": 16)");
  const Doc result = evaluate(bare(three_levels(), {hybrid("mix", base, rented("")), rented("rent"), base}));
  EXPECT_EQ(result.number("options.mix.base_nodes"), 8);
  EXPECT_CLOSE(result.number("options.mix.total_usd"), (8 * 16 + 8 * 0.2 * 40) * 8760);
  EXPECT_CLOSE(result.number("options.rent.total_usd"), (2 * 0.5 + 8 * 0.3 + 16 * 0.2) * 40 * 8760);
  EXPECT_CLOSE(result.number("options.peak.total_usd"), 16 * 16 * 8760);
  EXPECT_EQ(result.text("cheapest"), "mix");
  EXPECT_EQ(result.number("options.mix.levels.0.burst_nodes"), 8);
  EXPECT_EQ(result.number("options.mix.levels.2.base_nodes"), 2);
}

TEST(Hybrid, AFixedOverheadCanMakeTheBestBaseZero) {
  const Doc base = owned("", R"("usd_per_node": 140160, "life_months": 12, "other_usd_per_year": 700000)");
  const Doc bill = price(three_levels(), hybrid("mix", base, rented("")));
  EXPECT_EQ(bill.number("base_nodes"), 0);
  EXPECT_CLOSE(bill.number("total_usd"), 6.6 * 40 * 8760);
}

TEST(Hybrid, PortsAndMovesItsDataOnce) {
  constexpr std::string_view kTrainium = R"("instance": "trn1n.32xlarge", "work_ratio": 0.5, "usd_per_node_hour": 16)";
  const Doc mix = hybrid("mix", committed("", kTrainium), rented("", kTrainium).with("usd_per_node_hour", 40));
  constexpr double kMachines = (8 * 16 + 8 * 0.2 * 40) * 8760;
  EXPECT_CLOSE(
      price(three_levels(), mix.with(R"("porting_weeks": 13, "usd_per_engineer_year": 200000)")).number("total_usd"),
      kMachines + 50'000);
  EXPECT_CLOSE(
      price(three_levels(), mix.with(R"("data_move_gb": 1000, "data_move_usd_per_gb": 0.09)")).number("total_usd"),
      kMachines + 90);
}

TEST(Hybrid, AJobSpansItsBaseAndItsBurst) {
  const Doc mix = hybrid("mix", committed("", R"("nodes": 3, "utilization": 0.8)"), rented("", R"("nodes": 2)"));
  EXPECT_CLOSE(price(run(), mix).number("total_usd"), 100 * (3 * 24 / 0.8 + 2 * 40));
}

Doc constrained(std::string_view constraint) {
  const Doc trainium = rented("trainium", R"("instance": "trn1n.32xlarge", "work_ratio": 0.5, "usd_per_node_hour": 5)");
  return evaluate(
      bare(capacity(), {trainium, rented("spot", R"("purchase": "spot", "usd_per_node_hour": 4)"),
                        rented("europe", R"("region": "eu-north-1", "usd_per_node_hour": 10)"), owned("own")})
          .with("constraints", Doc::object(constraint)));
}

TEST(Constraints, RuleOptionsOutAndSayWhatTheyWouldHaveCost) {
  EXPECT_EQ(constrained("").text("cheapest"), "spot");
  EXPECT_EQ(constrained(R"("no_interruptions": true)").text("cheapest"), "trainium");
  EXPECT_EQ(constrained(R"("no_interruptions": true, "needs_cuda": true)").text("cheapest"), "europe");
  EXPECT_EQ(constrained(R"("region": "eu")").text("cheapest"), "europe");
  EXPECT_EQ(constrained(R"("region": "us-west-2")").text("cheapest"), "own");
  const Doc on_site = constrained(R"("on_site": true)");
  EXPECT_EQ(on_site.text("cheapest"), "own");
  EXPECT_EQ(on_site.text("options.spot.status"), "infeasible");
  EXPECT_CLOSE(on_site.number("options.spot.ruled_out_present_usd"), 8760 * 4);
}

TEST(Constraints, WarnThatDataLeavesTheSiteUntilTheHardwareArrives) {
  const Doc on_site =
      bare(capacity(), {owned("a", R"("bridge_usd_per_node_hour": 40)")}, R"("constraints": {"on_site": true})");
  EXPECT_TRUE(evaluate(on_site).items("warnings").empty());
  EXPECT_TRUE(mentions(evaluate(on_site.with("options.a.lead_months", 6)).text("warnings"), "site"));
}

TEST(Hybrid, WarnsThatItsOwnNodeCountIsIgnoredInStandingWork) {
  const Doc mix = hybrid("mix", owned(""), rented("")).with("nodes", 5);
  EXPECT_FALSE(evaluate(bare(capacity(), {mix})).items("warnings").empty());
}

}  // namespace
}  // namespace flopcost::test
