// Claims that were once false. tests/claims tries every kind of claim on random scenarios.

#include <cmath>

#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

/// 128 H100s at 65% for three years, with 30% yearly growth.
Doc growing_cluster(double usd_per_server = 260'000, double usd_per_hour = 55.04) {
  const Doc own = listed_server("own", R"("usd_per_kwh": 0.11)").with("usd_per_node", usd_per_server);
  const Doc rent = rented("rent").with("usd_per_node_hour", usd_per_hour);
  return typical(capacity(R"("accelerators": 128, "utilization": 0.65, "months": 36, "growth_per_year": 0.3)"),
                 {rent, own, hybrid("mix", own, rent)});
}

/// Llama 3 70B for a year, on an owned server or an API.
Doc chat(const Doc& server, const Doc& hosted, std::string_view members) {
  const Doc workload = inference(R"("model": "llama3-70b", "input_len": 2000, "output_len": 300, "months": 12,
                                    "ttft_ms": 2000, "tpot_ms": 50)");
  return typical(workload.with(members), {server, committed("commit", R"("usd_per_node_hour": 34.68)"), hosted});
}

Doc traffic_flip_of_owning(const Doc& scenario) {
  for (const Doc& flip : ask("insights", scenario).items("flips")) {
    if (flip.text("kind") == "traffic" && flip.text("option") == "own" && flip.text("against") == "api") return flip;
  }
  ADD_FAILURE() << "There is no such flip.";
  return {};
}

TEST(TrafficFlip, IsGivenForAnOptionThatIsFarBehindAtTheTrafficTyped) {
  const Doc flip = traffic_flip_of_owning(
      chat(listed_server("own", R"("usd_per_node": 3e5)"), api(1, 2), R"("requests_per_second": 2)"));
  EXPECT_EQ(flip.text("wins"), "above");
  EXPECT_GT(flip.number("value"), 2);
  EXPECT_LT(flip.number("value"), 100);
}

TEST(TrafficFlip, IsWhereTheOrderStaysAndDoesNotMoveWithTheTrafficTyped) {
  const Doc scenario = chat(listed_server("own"), api(0.6, 0.8), R"("requests_per_second": 20, "precision": "fp8")");
  const double from = traffic_flip_of_owning(scenario).number("value");
  for (const double typed : {2, 11, 15, 300})
    EXPECT_CLOSE(traffic_flip_of_owning(scenario.with("workload.requests_per_second", typed)).number("value"), from);
  ASSERT_GT(from, 0);
  std::vector<double> above;
  for (const double step : counting(1, 300)) above.push_back(from * std::pow(1.005, step));
  const std::vector<double> own = costs_over(scenario, "workload.requests_per_second", above, "own");
  const std::vector<double> hosted = costs_over(scenario, "workload.requests_per_second", above, "api");
  for (std::size_t i = 0; i < above.size(); ++i) EXPECT_LT(own[i], hosted[i]) << above[i];
}

TEST(Stretches, AMixEqualsItsBurstUntilItsFirstNodePays) {
  const Doc found =
      ask("break-even", growing_cluster(), R"("input": "workload.utilization", "between": ["mix", "rent"])");
  ASSERT_EQ(found.items("stretches").size(), 2U);
  EXPECT_TRUE(found.flag("stretches.0.equal"));
  EXPECT_EQ(found.text("stretches.1.cheaper"), "mix");
  const double parting = found.number("value");
  EXPECT_CLOSE(found.number("stretches.0.to"), parting, 1e-6);
  const auto base_at = [](double share) {
    return evaluate(growing_cluster().with("workload.utilization", share)).number("options.mix.base_nodes");
  };
  EXPECT_EQ(base_at(parting * 0.9999), 0);
  EXPECT_GT(base_at(parting * 1.0001), 0);
}

TEST(Stretches, ReachFromLimitToLimit) {
  const Doc found = ask("break-even", bare(capacity(), {committed("commit"), rented("rent")}),
                        R"("input": "workload.utilization", "between": ["commit", "rent"])");
  ASSERT_EQ(found.items("stretches").size(), 2U);
  EXPECT_EQ(found.number("stretches.0.from"), 0.001);
  EXPECT_EQ(found.text("stretches.0.cheaper"), "rent");
  EXPECT_CLOSE(found.number("stretches.1.from"), 24 / 40.0, 1e-6);
  EXPECT_EQ(found.number("stretches.1.to"), 1);
}

TEST(Flips, NoneLiesAboveFullUtilisation) {
  const std::vector<Doc> flips = ask("insights", growing_cluster(208'000)).items("flips");
  EXPECT_FALSE(flips.empty());
  for (const Doc& flip : flips)
    EXPECT_FALSE(flip.text("kind") == "utilization" && flip.number("value") >= 1) << flip.dump();
}

TEST(EarlyExit, KeepsTheBaseThatWasPlanned) {
  const Doc left = evaluate(growing_cluster().with("workload.exit_month", 12));
  EXPECT_EQ(left.number("options.mix.base_nodes"), evaluate(growing_cluster()).number("options.mix.base_nodes"));
  EXPECT_EQ(left.number("decision.months"), 12);
}

TEST(LinkedInputs, RentBeforeDeliveryIsAtTheOnDemandPriceThatWasTyped) {
  const Doc inputs = ask("evaluate", growing_cluster(260'000, 24), R"("inputs": true)")["inputs"];
  EXPECT_EQ(inputs["options.own.bridge_usd_per_node_hour"].number("value"), 24);
  EXPECT_EQ(inputs["options.mix.base.bridge_usd_per_node_hour"].number("value"), 24);
}

TEST(LinkedInputs, AServersPriceIsAlsoThatOfItsCopyInAMix) {
  const auto linked = [](const Doc& scenario) {
    return ask("evaluate", scenario, R"("inputs": true)")["inputs"]["options.own.usd_per_node"].texts("linked");
  };
  EXPECT_EQ(linked(growing_cluster()), std::vector<std::string>{"options.mix.base.usd_per_node"});
  EXPECT_TRUE(linked(growing_cluster().with("options.mix.base.usd_per_node", 250'000)).empty());
}

TEST(Draws, MoveTheDefaultsThatFollowTheInput) {
  const Doc scenario = bare(capacity(), {owned("a", R"("usd_per_node": 1000, "life_months": 48, "usd_per_kwh": 0.2)")},
                            R"("ranges": {"options.a.rated_kw": {"low": 20, "high": 20}})");
  const double drawn = ask("simulate", scenario, R"("draws": 5)").number("options.a.p50_usd");
  EXPECT_CLOSE(drawn, evaluate(scenario.with("options.a.rated_kw", 20)).number("options.a.present_usd"));
  // A node at work draws about three quarters of its rating.
  EXPECT_CLOSE(drawn, 250 + 0.76 * 20 * 8760 * 0.2, 0.01);
}

TEST(SweepInPieces, LosesNoCrossingAtAJoint) {
  const Doc scenario = bare(capacity(), {committed("commit"), rented("rent")});
  const Doc input = Doc::object(R"("input": "workload.utilization")");
  const auto sweep = [&](const std::vector<double>& values, const Doc& after) {
    const Doc arguments = input.with("values", Doc::list_of(values));
    return ask("sweep", scenario, after.has("values") ? arguments.with("after", after) : arguments);
  };
  // The crossing, at 24 / 40, falls between two pieces, then on the last value of one, then on the first.
  for (const auto& [last, first] : {std::pair{0.5, 0.7}, {0.6, 0.7}, {0.5, 0.6}}) {
    const Doc whole = sweep({first, 0.9}, sweep({0.2, last}, {}));
    EXPECT_EQ(whole.dump(), sweep({0.2, last, first, 0.9}, {}).dump());
    ASSERT_EQ(whole.items("crossings").size(), 1U) << last << " " << first;
    EXPECT_CLOSE(whole.number("crossings.0.value"), 0.6, 1e-6);
    EXPECT_EQ(whole.text("winner.0") + whole.text("winner.3"), "rentcommit");
  }
}

TEST(Sweep, ReachesAnOptionWithASpaceInItsId) {
  const Doc scenario = bare(run(), {rented("my quote", R"("nodes": 1)")});
  EXPECT_EQ(costs_over(scenario, "options.my quote.usd_per_node_hour", {10, 20}, "my quote"),
            (std::vector<double>{1000, 2000}));
}

TEST(CrossingsVerb, FindsWhereStraightLinesMeetAndSkipsGaps) {
  const Doc found = ask("crossings", Doc::object(R"("x": [0, 10, 20, 30], "series": [
      {"id": "rising", "y": [0, 10, 20, 30]}, {"id": "flat", "y": [4, 4, 4, 4]},
      {"id": "falling", "y": [40, 30, 20, 10]}, {"id": "broken", "y": [50, null, null, 1]}])"));
  EXPECT_EQ(found.dump(), Doc::object(R"("crossings": [{"x": 4, "y": 4, "lower": "flat", "higher": "rising"},
                                                      {"x": 20, "y": 20, "lower": "falling", "higher": "rising"}])")
                              .dump());
  EXPECT_TRUE(ask_text("crossings", R"({"x": [0, 1], "series": [{"id": "a", "y": [1]}]})").has("errors"));
}

}  // namespace
}  // namespace flopcost::test
