#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

using Ids = std::vector<std::string>;

TEST(Decision, OrdersByCostWithConditionalOptionsLastAndGivesTheMargin) {
  const auto at = [](std::string_view id, double usd) {
    return rented(id, R"("nodes": 1)").with("usd_per_node_hour", usd);
  };
  const Doc result =
      evaluate(bare(run(), {at("dear", 50), owned("own", R"("nodes": 1)"), at("cheap", 30), at("next", 40),
                            at("none", 1).with(R"("nodes": 2, "max_nodes": 1)")}))["decision"];
  EXPECT_EQ(result.text("objective"), "cost");
  EXPECT_EQ(result.text("winner"), "cheap");
  EXPECT_EQ(result.texts("order"), (Ids{"cheap", "next", "dear", "own"}));
  EXPECT_EQ(result.text("runner_up"), "next");
  EXPECT_CLOSE(result.number("margin"), 1 - 30 / 40.0);
  EXPECT_EQ(result.texts("ties"), Ids{});
}

TEST(Decision, HasNoWinnerWhereEveryOptionIsConditional) {
  const Doc decision = evaluate(bare(run(), {owned("own", R"("nodes": 1)")}))["decision"];
  EXPECT_FALSE(decision.has("winner"));
  EXPECT_EQ(decision.texts("order"), Ids{"own"});
}

TEST(Decision, UnderABudgetTheFastestWins) {
  const Doc slow = rented("slow", R"("nodes": 2, "tokens_per_s_per_accelerator": 5000, "usd_per_node_hour": 10)");
  const Doc fast = slow.with(R"("id": "fast", "nodes": 8, "usd_per_node_hour": 40)");
  const Doc result =
      evaluate(bare(training(R"("model": "llama3-8b", "tokens": 1e11, "budget_usd": 3e5)"), {slow, fast}));
  EXPECT_EQ(result.text("decision.objective"), "time");
  EXPECT_EQ(result.texts("decision.order"), (Ids{"fast", "slow"}));
  EXPECT_EQ(result.text("decision.winner"), "fast");
  EXPECT_CLOSE(result.number("decision.margin"), 1 - 2 / 8.0);
  EXPECT_EQ(result.text("cheapest"), "slow");
}

TEST(Decision, AFirmMixWinsBesideAConditionalOptionOfTheSameCost) {
  const Doc rent = rented("rent", R"("usd_per_node_hour": 55)");
  const Doc mix = hybrid("mix", listed_server("", R"("utilization": 0.52)"), rent);
  const Doc result = evaluate(typical(training(R"("deadline_days": 60)"), {rent, listed_server("own"), mix}));
  EXPECT_EQ(result.text("decision.winner"), "mix");
  EXPECT_EQ(result.text("cheapest"), "mix");
  EXPECT_EQ(result.texts("decision.order"), (Ids{"mix", "rent", "own"}));
}

TEST(Decision, AMixThatIsAllBaseIsATwinAndNoRunnerUp) {
  const Doc decision = evaluate(
      bare(capacity(), {hybrid("mix", committed(""), rented("")), committed("commit"), rented("rent")}))["decision"];
  EXPECT_EQ(decision.texts("order"), (Ids{"commit", "mix", "rent"}));
  EXPECT_EQ(decision.text("twins.mix"), "commit");
  EXPECT_EQ(decision.text("runner_up"), "rent");
  EXPECT_CLOSE(decision.number("margin"), 1 - 24 / 40.0);
  EXPECT_EQ(decision.texts("ties"), Ids{});
}

TEST(Decision, TwoLikeCardsTieAndNoPilotIsProposedOfAFarDearerChip) {
  const Doc h100 = block("a", R"("usd_per_node_hour": 24)");
  const Doc trainium =
      block("trn2", R"("instance": "trn2.48xlarge", "region": "us-east-2", "usd_per_node_hour": 35.76)");
  const Doc scenario = typical(training(R"("deadline_days": 60)"), {trainium, h100, h100.with(R"("id": "b")")});
  const Doc decision = evaluate(scenario)["decision"];
  EXPECT_EQ(decision.text("winner"), "a");
  EXPECT_EQ(decision.texts("ties"), Ids{"b"});
  EXPECT_FALSE(ask("insights", scenario).has("pilot"));
}

TEST(Decision, SaysWhatAConstraintCosts) {
  const Doc decision = evaluate(bare(capacity(), {rented("rent", R"("usd_per_node_hour": 10)"), owned("own")},
                                     R"("constraints": {"on_site": true})"))["decision"];
  EXPECT_EQ(decision.text("ruled_out.option"), "rent");
  EXPECT_CLOSE(decision.number("ruled_out.extra_usd"), 100'000 - 8760 * 10);
}

TEST(Decision, ANullUtilisationIsWarnedOf) {
  const Doc scenario = typical(capacity(), {rented("a")});
  EXPECT_TRUE(mentions(evaluate(scenario.with("workload.utilization", Doc())).text("warnings"), "tili"));
  EXPECT_EQ(evaluate(scenario.with("workload.utilization", 1)).text("warnings"), "[]");
}

}  // namespace
}  // namespace flopcost::test
