#include <algorithm>
#include <cmath>

#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

constexpr std::string_view kMeasured = R"("tokens_per_s_per_accelerator": 1000)";
/// What a trillion tokens take at that rate.
constexpr double kNodeHours = 1e12 / (8 * 1000 * 3600);

Doc in_60_days(std::string_view members = "") { return training(R"("deadline_days": 60)").with(members); }

TEST(ModelVerb, CountsAsTheModelsMakersPublish) {
  const auto facts = [](std::string_view name) { return ask("model", Doc::string(name)); };
  // The published counts include the normalisation weights, two vectors a layer and one more, which the engine leaves
  // out.
  EXPECT_EQ(facts("llama3-70b").number("parameters"), 70'553'706'496 - (2 * 80 + 1) * 8192);
  EXPECT_EQ(facts("llama3-70b").number("kv_bytes_per_token"), 2 * 80 * 8 * 128 * 2);
  EXPECT_EQ(facts("mixtral-8x7b").number("parameters"), 46'702'792'704 - (2 * 32 + 1) * 4096);
  EXPECT_EQ(facts("mixtral-8x7b").number("active_parameters"), 12'879'925'248 - (2 * 32 + 1) * 4096);
  EXPECT_CLOSE(facts("deepseek-v3").number("parameters"), 671e9, 0.001);
  EXPECT_EQ(facts("deepseek-v3").number("kv_bytes_per_token"), 61 * (512 + 64) * 2);
}

TEST(TrainingFleet, IsTheSmallestThatMeetsTheDeadline) {
  const Doc bill = price(in_60_days(R"("tokens": 2e12)"), rented("a", kMeasured));
  EXPECT_EQ(bill.number("nodes"), std::ceil(2 * kNodeHours / (60 * 24)));
  EXPECT_CLOSE(bill.number("total_usd"), 2 * kNodeHours * 40);
}

TEST(TrainingFleet, CountsSixteenChipsInATrainiumNode) {
  const Doc bill = price(training(R"("tokens": 1e11, "deadline_days": 30)"),
                         rented("a", R"("instance": "trn1n.32xlarge", "tokens_per_s_per_accelerator": 140)"));
  constexpr double kHours = 1e11 / (16 * 140 * 3600);
  EXPECT_EQ(bill.number("nodes"), std::ceil(kHours / (30 * 24)));
  EXPECT_CLOSE(bill.number("total_usd"), kHours * 40);
}

TEST(TrainingFleet, TakesTpusInSlices) {
  const Doc tpu = rented("a", kMeasured).with(R"("instance": "tpu-v6e-8", "region": "us-east1")");
  // 24.1 nodes would do, and twice the tokens need 48.2: a slice of 32 nodes, and two of them.
  EXPECT_EQ(price(in_60_days(), tpu).number("nodes"), 32);
  EXPECT_EQ(price(in_60_days(R"("tokens": 2e12)"), tpu).number("nodes"), 64);
  EXPECT_TRUE(mentions(price(run(), tpu.with(R"("nodes": 3)")).text("notes.0"), "4 nodes"));
}

TEST(TrainingFleet, FillsItsBlockRatherThanTakeAThousandNodesForADay) {
  // 25 nodes would take 57.9 days and book 63; 26 take 55.6.
  const Doc bill = price(in_60_days(), block("a", kMeasured));
  EXPECT_EQ(bill.number("nodes"), 26);
  EXPECT_CLOSE(bill.number("total_usd"), 26 * 56 * 24 * 40);
}

TEST(TrainingFleet, IsInfeasibleWithItsReason) {
  const Doc too_small =
      evaluate(bare(training(R"("model": "llama3-405b", "tokens": 1e9)"), {rented("a", R"("nodes": 1)")}));
  EXPECT_EQ(too_small.text("options.a.status"), "infeasible");
  EXPECT_TRUE(mentions(too_small.text("options.a.reason"), "memory"));
  EXPECT_FALSE(too_small.has("cheapest"));
  for (const char* limit : {"nodes", "max_nodes"}) {
    const Doc too_slow = price(in_60_days(), rented("a", kMeasured).with(limit, 8));
    EXPECT_EQ(too_slow.text("status"), "infeasible");
    EXPECT_TRUE(mentions(too_slow.text("reason"), "deadline"));
  }
}

TEST(TrainingFleet, AStatedWaitCountsAgainstTheDeadline) {
  const Doc bought = owned("a", kMeasured);
  EXPECT_EQ(price(in_60_days(), bought.with("lead_months", 1)).number("nodes"), std::ceil(kNodeHours / (1440 - 730)));
  EXPECT_EQ(price(in_60_days(), bought.with("lead_months", 2)).text("status"), "infeasible");
  const Doc porting =
      rented("a", kMeasured).with(R"("instance": "trn2.48xlarge", "region": "us-east-2", "porting_days": 20)");
  EXPECT_EQ(price(in_60_days(), porting).number("nodes"), std::ceil(kNodeHours / 2 / (40 * 24)));
}

TEST(TrainingRun, InterruptionsAndOverheadLengthenIt) {
  const Doc spot = rented("a", kMeasured).with(R"("purchase": "spot", "nodes": 16, "usd_per_node_hour": 20,
      "interruptions_per_node_day": 0.125, "checkpoint_minutes": 3, "restart_minutes": 20, "wait_minutes": 30)");
  // One interruption in 720 minutes; Daly's estimate puts the best interval at 63.74.
  const double goodput = 63.74 / ((720 + 30) * std::exp(20 / 720.0) * std::expm1((63.74 + 3) / 720));
  EXPECT_CLOSE(price(training(R"("tokens": 1e11)"), spot).number("total_usd"), kNodeHours / 10 / goodput * 20, 1e-6);
  const Doc bill = price(training(R"("overhead_share": 0.2)"), spot);
  EXPECT_CLOSE(bill.number("training.sustained_tokens_per_s_per_accelerator"), 1000 * 0.8 * goodput, 1e-6);
}

TEST(TrainingRun, APinnedMfuGivesTheRate) {
  // With short sequences attention is negligible: six FLOPs for each weight outside the input embedding.
  const Doc bill = price(training(R"("seq_len": 16)"), rented("a", R"("mfu": 0.4, "nodes": 64)"));
  EXPECT_CLOSE(bill.number("training.tokens_per_s_per_accelerator"), 0.4 * 989e12 / (6 * (70.554e9 - 128'256 * 8192)),
               0.001);
}

TEST(TrainingRun, TypicalAssumptionsAnswerForTrainiumRentedAndOwned) {
  const Doc result = evaluate(
      typical(in_60_days(), {block("trn2", R"("instance": "trn2.48xlarge", "region": "us-east-2")"), block("p5"),
                             Doc::object(R"("id": "own", "kind": "owned", "accelerator": "h100")")}));
  ASSERT_EQ(result.items("options").size(), 3U);
  for (const Doc& option : result.items("options")) {
    // 4.2e23 FLOPs at 20% to 50% of an H100's peak are 30,000 to 75,000 node-hours.
    EXPECT_GT(option.number("total_usd"), 30'000 * 15);
    EXPECT_LT(option.number("total_usd"), 75'000 * 60);
    EXPECT_LE(option.number("days"), 60);
    EXPECT_LT(option.number("low_usd"), option.number("high_usd"));
    EXPECT_EQ(option.flag("conditional"), option.text("id") == "own");
  }
}

Doc with_a_port() {
  const Doc trainium = rented("trn", kMeasured).with(R"("instance": "trn2.48xlarge", "region": "us-east-2",
                                                        "usd_per_node_hour": 79,
                                                        "porting_weeks": 13, "usd_per_engineer_year": 240000)");
  return bare(in_60_days(), {rented("gpu", kMeasured), trainium});
}

TEST(Porting, IsSpreadOverTheRunsAndRepaidByWhatEachSaves) {
  // A quarter of an engineer's year, against a saving of 50 cents on each of the GPUs' node-hours.
  const Doc result = evaluate(with_a_port());
  EXPECT_CLOSE(line(result["options.trn"], "porting"), 60'000);
  EXPECT_EQ(result.number("options.trn.porting.repaid_after_runs"), std::ceil(60'000 / (0.5 * kNodeHours)));
  EXPECT_EQ(result.text("cheapest"), "gpu");
  const Doc four_runs = evaluate(with_a_port().with("workload.runs", 4));
  EXPECT_CLOSE(line(four_runs["options.trn"], "porting"), 15'000);
  EXPECT_EQ(four_runs.text("cheapest"), "trn");
  EXPECT_FALSE(
      evaluate(with_a_port().with("options.trn.usd_per_node_hour", 81)).has("options.trn.porting.repaid_after_runs"));
}

TEST(Porting, IsNotPaidByThoseWhoHavePorted) {
  for (const Doc& scenario : {with_a_port().with("options.trn.ported", Doc::parse("true")),
                              with_a_port().with(R"("workload": {"current_software": "neuron"})")})
    EXPECT_CLOSE(evaluate(scenario).number("options.trn.total_usd"), kNodeHours / 2 * 79);
}

TEST(Budget, BuysTheFastestFleetThatItPaysFor) {
  // Each further node adds only its ten hours of set-up.
  const Doc option = rented("a", kMeasured).with("setup_hours", 10);
  const Doc result = evaluate(
      bare(training(R"("budget_usd": 1500000)"), {option, option.with(R"("id": "cheap", "usd_per_node_hour": 38)"),
                                                  option.with(R"("id": "dear", "usd_per_node_hour": 44)")}));
  EXPECT_EQ(result.number("options.a.nodes"), std::floor((1.5e6 / 40 - kNodeHours) / 10));
  EXPECT_EQ(result.number("options.cheap.nodes"), std::floor((1.5e6 / 38 - kNodeHours) / 10));
  EXPECT_TRUE(mentions(result.text("options.dear.reason"), "budget"));
  EXPECT_EQ(result.text("fastest"), "cheap");
}

TEST(Budget, MustCoverTheWholePurchaseAndNotJustTheJobsShare) {
  // At $300,000 a node.
  EXPECT_EQ(price(training(R"("budget_usd": 2500000)"), owned("own", kMeasured)).number("nodes"), 8);
}

TEST(FleetCurve, GivesDaysAndCostForEachSize) {
  const Doc curve = ask("fleets", bare(in_60_days(), {rented("a", kMeasured).with("setup_hours", 10)}));
  ASSERT_GT(curve.items("options.a.fleets").size(), 10U);
  for (const Doc& fleet : curve.items("options.a.fleets")) {
    const double hours = kNodeHours / fleet.number("nodes") + 10;
    EXPECT_CLOSE(fleet.number("days"), hours / 24);
    EXPECT_CLOSE(fleet.number("total_usd"), fleet.number("nodes") * hours * 40);
    EXPECT_EQ(fleet.flag("allowed"), hours <= 60 * 24);
  }
}

/// Prices every size up to `most`, and expects the smallest within 2% of the cheapest to be the one chosen.
void expect_exhaustive_choice(const Doc& workload, const Doc& option, int most) {
  const Doc scenario = typical(workload, {option.with("max_nodes", most)});
  const std::vector<double> costs = costs_over(scenario, "options.a.nodes", counting(1, most), "a");
  double cheapest = INFINITY;
  for (const double cost : costs) cheapest = std::fmin(cheapest, cost);
  const auto best = std::find_if(costs.begin(), costs.end(), [&](double cost) { return cost <= 1.02 * cheapest; });
  const Doc chosen = evaluate(scenario)["options.a"];
  if (best == costs.end()) {
    EXPECT_EQ(chosen.text("status"), "infeasible") << scenario.dump();
  } else {
    EXPECT_EQ(chosen.number("nodes"), best - costs.begin() + 1)
        << "at " << chosen.number("present_usd") / cheapest << " times the cheapest in " << scenario.dump();
  }
}

Doc any_seller(Dice& dice) {
  return dice.one_of<Doc>(
      {rented("a"), block("a"), block("a"), rented("a", R"("purchase": "spot")"), owned("a", R"("utilization": 0.7)")});
}

TEST(TrainingFleet, MatchesAnExhaustiveSearchAtAMeasuredRate) {
  Dice dice(1);
  for (int trial = 0; trial < 30; ++trial) {
    const Doc workload = training(R"("model": "llama3.2-1b")").with("tokens", dice.whole(5, 200) * 1e10);
    const Doc due = workload.with("deadline_days", dice.whole(5, 120));
    expect_exhaustive_choice(due, any_seller(dice).with(kMeasured), 160);
  }
}

TEST(TrainingFleet, MatchesAnExhaustiveSearchOfLayouts) {
  Dice dice(2);
  for (int trial = 0; trial < 24; ++trial) {
    const Doc workload =
        training(trial % 2 == 0 ? R"("model": "llama3-8b")" : "").with("tokens", dice.whole(2, 60) * 1e10);
    const Doc due = workload.with("deadline_days", dice.whole(10, 90));
    expect_exhaustive_choice(due, any_seller(dice), 64);
  }
}

TEST(TrainingFleet, TakesASecondBlockWhereThatIsCheaper) {
  expect_exhaustive_choice(training(R"("deadline_days": 39)"),
                           block("a", R"("instance": "trn2.48xlarge", "region": "us-east-2")"), 128);
}

}  // namespace
}  // namespace flopcost::test
