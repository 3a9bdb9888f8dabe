#include <algorithm>
#include <cmath>

#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

Doc rent_or_commit() { return bare(capacity(R"("utilization": 0.55)"), {rented("a"), committed("b")}); }

Doc break_even(const Doc& scenario, std::string_view input) {
  return ask("break-even", scenario, Doc::object(R"("between": ["a", "b"])").with("input", Doc::string(input)));
}

TEST(BreakEven, TheUtilisationAtWhichCommittingPays) {
  const Doc found = break_even(rent_or_commit(), "workload.utilization");
  EXPECT_CLOSE(found.number("value"), 24 / 40.0, 1e-6);
  EXPECT_EQ(found.items("crossings").size(), 1U);
  EXPECT_EQ(found.text("crossings.0.cheaper_below"), "a");
  EXPECT_EQ(found.text("crossings.0.cheaper_above"), "b");
}

TEST(BreakEven, TheUtilisationAtWhichOwningPays) {
  const Doc scenario = bare(
      capacity(R"("accelerators": 192)"),
      {rented("a", R"("usd_per_node_hour": 30, "other_usd_per_year": 72000)"),
       owned("b", R"("usd_per_node": 50000, "life_months": 12, "one_time_usd": 54000, "other_usd_per_year": 304680)")});
  EXPECT_CLOSE(break_even(scenario, "workload.utilization").number("value"),
               (24 * 50'000 + 54'000 + 304'680 - 72'000) / (24 * 8760 * 30.0), 1e-6);
}

TEST(BreakEven, HowFastACheaperNodeMustRun) {
  const Doc scenario = bare(run(R"("hours": null, "steps": 100000)"),
                            {rented("a", R"("nodes": 1, "steps_per_second": 0.3, "usd_per_node_hour": 24.78)"),
                             rented("b", R"("nodes": 1, "steps_per_second": 1, "usd_per_node_hour": 55.04)")});
  EXPECT_CLOSE(break_even(scenario, "options.a.steps_per_second").number("value"), 24.78 / 55.04, 1e-6);
}

TEST(BreakEven, WorksOnANegativeInput) {
  // Over two years, 40 × (1 + (1 + change)) = 2 × 30.
  const Doc scenario =
      bare(capacity(R"("months": 24)"), {rented("a"), committed("b", R"("term_months": 24, "usd_per_node_hour": 30)")});
  EXPECT_CLOSE(break_even(scenario, "finance.rent_change_per_year").number("value"), -0.5, 1e-6);
}

TEST(BreakEven, SaysWhyThereIsNone) {
  const Doc found = break_even(rent_or_commit().with("options.a.usd_per_node_hour", 20), "workload.utilization");
  EXPECT_FALSE(found.has("value"));
  EXPECT_TRUE(found.items("crossings").empty());
  EXPECT_TRUE(mentions(found.text("reason"), "cheaper"));
  EXPECT_FALSE(break_even(bare(capacity(), {rented("a"), rented("b")}), "workload.utilization").has("value"));
}

TEST(BreakEven, FindsTheStepOfAWholeNode) {
  // Against $140,000 a year, two nodes at $6 an hour win and three lose: 2 × 16 chips must do the work of 8.
  const Doc scenario =
      bare(capacity(), {rented("a", R"("instance": "trn1n.32xlarge", "work_ratio": 0.1, "usd_per_node_hour": 6)"),
                        owned("b", R"("usd_per_node": 420000)")});
  EXPECT_CLOSE(break_even(scenario, "options.a.work_ratio").number("value"), 8 / 32.0, 1e-6);
}

TEST(BreakEven, FindsSeveralCrossingsAndNamesTheNearest) {
  // A block of n days at $30 beats $40 by the hour from 18n hours, until hour 24n books another day.
  const Doc scenario =
      bare(run(R"("hours": 35)"), {block("a", R"("nodes": 1, "usd_per_node_hour": 30)"), rented("b", R"("nodes": 1)")});
  const Doc found = break_even(scenario, "workload.hours");
  EXPECT_CLOSE(found.number("value"), 36, 1e-6);
  const std::vector<Doc> crossings = found.items("crossings");
  const std::vector<double> expected{18, 24, 36, 48, 54};
  ASSERT_GE(crossings.size(), expected.size()) << found.dump();
  for (std::size_t i = 0; i < expected.size(); ++i) {
    EXPECT_CLOSE(crossings[i].number("value"), expected[i], 1e-6);
    EXPECT_EQ(crossings[i].text("cheaper_above"), i % 2 == 0 ? "a" : "b");
  }
}

Doc with_an_unpriced_quote() {
  return bare(
      run(), {Doc::object(
                  R"("id": "a", "kind": "cloud", "accelerator": "trainium3", "accelerators_per_node": 16, "nodes": 2)"),
              rented("b", R"("nodes": 3)")});
}

TEST(BreakEven, FindsThePriceThatAnUnpricedOptionMustBeat) {
  EXPECT_CLOSE(break_even(with_an_unpriced_quote(), "options.a.usd_per_node_hour").number("value"), 3 * 40 / 2.0, 1e-6);
  const Doc flip = ask("insights", with_an_unpriced_quote())["flips.0"];
  EXPECT_CLOSE(flip.number("usd_per_accelerator_hour"), 60 / 16.0, 1e-6);
  EXPECT_EQ(flip.text("wins"), "below");
  EXPECT_FALSE(flip.has("current"));
}

TEST(Sweep, PricesEachStepAndMarksTheCrossing) {
  const Doc swept =
      ask("sweep", rent_or_commit(), R"("input": "workload.utilization", "from": 0.2, "to": 1, "steps": 5)");
  ASSERT_EQ(swept.items("values").size(), 5U);
  for (std::size_t i = 0; i < 5; ++i) {
    EXPECT_CLOSE(swept.numbers("values")[i], 0.2 * (i + 1));
    EXPECT_CLOSE(swept.numbers("options.a.present_usd").at(i), 0.2 * (i + 1) * 8760 * 40);
    EXPECT_CLOSE(swept.numbers("options.b.present_usd").at(i), 8760 * 24);
  }
  EXPECT_EQ(swept.text("cheapest.1"), "a");
  EXPECT_EQ(swept.text("cheapest.3"), "b");
  EXPECT_EQ(swept.items("crossings").size(), 1U);
  EXPECT_CLOSE(swept.number("crossings.0.value"), 0.6);
}

TEST(Sweep, ChoosesTheFleetAfreshAndLeavesAGapWhereThereIsNone) {
  const std::vector<double> costs =
      costs_over(bare(capacity(), {committed("a", R"("max_nodes": 2)")}), "workload.accelerators", {8, 9, 17}, "a");
  EXPECT_CLOSE(costs.at(0), 8760 * 24);
  EXPECT_CLOSE(costs.at(1), 2 * 8760 * 24);
  EXPECT_TRUE(std::isnan(costs.at(2)));
}

/// A year of one busy node. Owning costs a third of the server's price, and renting $350,400.
Doc own_or_mix() { return bare(capacity(), {rented("a"), owned("b"), hybrid("mix", owned("base"), rented("burst"))}); }

TEST(Sweep, MovesOnlyTheInputsThatItIsGiven) {
  const std::string arguments = R"("input": "options.b.usd_per_node", "values": [600000, 1200000])";
  const Doc alone = ask("sweep", own_or_mix(), arguments);
  EXPECT_CLOSE(alone.numbers("options.b.present_usd").at(1), 400'000);
  EXPECT_CLOSE(alone.numbers("options.mix.present_usd").at(1), 100'000);
  const Doc together = ask("sweep", own_or_mix(), arguments + R"(, "with": ["options.mix.base.usd_per_node"])");
  EXPECT_CLOSE(together.numbers("options.mix.present_usd").at(0), 200'000);
  EXPECT_CLOSE(together.numbers("options.mix.present_usd").at(1), 8760 * 40);
  EXPECT_EQ(together.text("cheapest"), R"(["b","a"])");
}

TEST(Sweep, RefusesToMoveUnlikeInputsTogether) {
  for (const std::string with : {R"(["options.a.usd_per_node_hour"])", R"(["options.c.usd_per_node"])", "7", "[7]"}) {
    const Doc answer = ask_text("sweep", own_or_mix().dump(),
                                R"({"input": "options.b.usd_per_node", "values": [1], "with": )" + with + "}");
    EXPECT_EQ(answer.text("errors.0.path"), "with") << with;
  }
}

TEST(BreakEven, MovesSeveralOptionsTogether) {
  // Each node saves 100 × ($40 − $30), against a fee of $5,000 for the whole fleet.
  const Doc scenario = bare(run(), {rented("a", R"("nodes": 2)"),
                                    rented("b", R"("nodes": 2, "usd_per_node_hour": 30, "one_time_usd": 5000)")});
  const Doc found =
      ask("break-even", scenario, R"("input": "options.a.nodes", "with": ["options.b.nodes"], "between": ["a", "b"])");
  EXPECT_EQ(found.number("value"), 5);
  EXPECT_EQ(found.text("crossings.0.cheaper_above"), "b");
}

TEST(WinnerMap, MovesAMixWithTheOptionThatItCopies) {
  const Doc map = ask("map", own_or_mix(), R"("x_input": "workload.utilization", "x": [0.5, 1], "y": [600000],
      "y_input": "options.b.usd_per_node", "y_with": ["options.mix.base.usd_per_node"])");
  EXPECT_EQ(map.text("cheapest"), R"([["a","b"]])");
  EXPECT_CLOSE(map.number("present_usd.0.1"), 200'000);
}

TEST(WinnerMap, HasARowForEachY) {
  const Doc map = ask("map", rent_or_commit(), R"("x_input": "workload.utilization", "x": [0.2, 0.5, 0.9],
                                                  "y_input": "options.b.usd_per_node_hour", "y": [10, 30])");
  EXPECT_EQ(map.text("cheapest"), R"([["a","b","b"],["a","a","b"]])");
  EXPECT_CLOSE(map.number("present_usd.0.1"), 8760 * 10);
  EXPECT_CLOSE(map.number("present_usd.1.1"), 8760 * 20);
}

TEST(Sensitivity, SwingsTheGapOverEachRangeLargestFirst) {
  const Doc found = ask("sensitivity", rent_or_commit().with(R"("ranges": {
      "workload.utilization": {"low": 0.2, "high": 0.9}, "options.b.usd_per_node_hour": {"low": 23, "high": 26}})"));
  EXPECT_EQ(found.text("between"), R"(["a","b"])");
  EXPECT_CLOSE(found.number("gap_usd"), 8760 * (24 - 22));
  EXPECT_EQ(found.text("inputs.0.path"), "workload.utilization");
  EXPECT_CLOSE(found.number("inputs.0.gap_at_low_usd"), 8760 * (24 - 0.2 * 40));
  EXPECT_CLOSE(found.number("inputs.0.gap_at_high_usd"), 8760 * (24 - 0.9 * 40));
  const Doc last = found.items("inputs").back();
  EXPECT_EQ(last.text("path"), "options.b.usd_per_node_hour");
  EXPECT_CLOSE(last.number("gap_at_high_usd"), 8760 * (26 - 22));
  EXPECT_FALSE(ask("sensitivity", bare(capacity(), {rented("a")})).has("between"));
}

TEST(Sensitivity, MovesAnEstimatedAndAMeasuredSpeedTogetherInEitherOrder) {
  const Doc estimated = rented("a", R"("nodes": 8)");
  const Doc measured = rented("b", R"("nodes": 8, "tokens_per_s_per_accelerator": 500)");
  const auto swing = [](const std::vector<Doc>& options, std::string_view path) {
    for (const Doc& input : ask("sensitivity", typical(training(), options)).items("inputs")) {
      if (input.text("path") == path) return input;
    }
    return Doc();
  };
  const Doc one = swing({estimated, measured}, "options.a.speed_factor");
  const Doc other = swing({measured, estimated}, "options.b.tokens_per_s_per_accelerator");
  EXPECT_CLOSE(one.number("gap_at_low_usd"), other.number("gap_at_low_usd"));
  EXPECT_CLOSE(one.number("gap_at_high_usd"), other.number("gap_at_high_usd"));
}

Doc close_training_call() {
  return typical(training(R"("deadline_days": 60)"),
                 {block("trn", R"("instance": "trn2.48xlarge", "region": "us-east-2", "usd_per_node_hour": 36)"),
                  block("gpu"), owned("own")});
}

TEST(Insights, EachFlipChangesWhichOfItsPairIsCheaper) {
  const Doc other_chip = rented("trn", R"("instance": "trn1n.32xlarge", "usd_per_node_hour": 12)");
  for (const Doc& scenario :
       {close_training_call(),
        typical(capacity(R"("accelerators": 64, "utilization": 0.55, "months": 36)"),
                {rented("rent"), committed("commit"), owned("own", R"("bridge_usd_per_node_hour": 40)"), other_chip}),
        typical(inference(R"("months": 12)"), {rented("rent"), committed("commit"), other_chip, api(0.05, 0.1)})}) {
    const std::vector<Doc> flips = ask("insights", scenario).items("flips");
    EXPECT_GE(flips.size(), 2U);
    for (const Doc& flip : flips) {
      const double value = flip.number("value");
      const std::vector<double> sides{flip.text("kind") == "runs" ? value - 1 : value * (1 - 1e-6), value * (1 + 1e-6)};
      const std::vector<double> own = costs_over(scenario, flip.text("path"), sides, flip.text("option"));
      const std::vector<double> other = costs_over(scenario, flip.text("path"), sides, flip.text("against"));
      const std::size_t wins = flip.text("wins") == "above" ? 1 : 0;
      EXPECT_LT(own.at(wins), other.at(wins)) << flip.dump();
      EXPECT_GT(own.at(1 - wins), other.at(1 - wins)) << flip.dump();
    }
  }
}

TEST(Insights, DoesNotDoubtTheSpeedOfOneChipAgainstItself) {
  const Doc mix = hybrid("mix", committed("base", R"("usd_per_node_hour": 16)"), rented("burst"));
  const std::vector<Doc> flips =
      ask("insights", bare(three_levels(), {mix, rented("rent"), owned("own")})).items("flips");
  EXPECT_FALSE(flips.empty());
  for (const Doc& flip : flips) EXPECT_NE(flip.text("kind"), "throughput");
}

TEST(Insights, OffersNoServerPriceThatTheMixWouldGetToo) {
  const auto price_flips = [](const Doc& base) {
    const Doc scenario = bare(three_levels(), {hybrid("mix", base, rented("burst")), owned("own")});
    const std::vector<Doc> flips = ask("insights", scenario).items("flips");
    return std::count_if(flips.begin(), flips.end(), [](const Doc& flip) { return flip.text("kind") == "price"; });
  };
  // At any one price the mix can buy the whole fleet too, so owning never beats it.
  EXPECT_EQ(price_flips(owned("base")), 0);
  EXPECT_EQ(price_flips(owned("base", R"("usd_per_node": 290000)")), 1);
}

TEST(Insights, CountsTheRunsThatMakeBuyingPay) {
  const Doc flip = ask("insights", bare(run(R"("hours": 1000)"),
                                        {rented("rent", R"("nodes": 2)"), owned("own", R"("nodes": 2)")}))["flips.0"];
  EXPECT_CLOSE(flip.number("value"), 300'000 / (26'280 * 40.0), 1e-6);
  EXPECT_CLOSE(flip.number("runs"), 300'000 / (1000 * 40.0), 1e-6);
  EXPECT_EQ(flip.number("months"), 36);
}

TEST(Insights, ProposesAPilotOfTheChipInDoubt) {
  const Doc pilot = ask("insights", close_training_call())["pilot"];
  EXPECT_EQ(pilot.text("path"), "options.trn.tokens_per_s_per_accelerator");
  // Its nodes, and a little for storage and support.
  const double compute = pilot.number("nodes") * pilot.number("hours") * 36;
  const double port = 8.0 / 52 * 200'000;
  EXPECT_CLOSE(pilot.number("porting_usd"), port);
  EXPECT_GT(pilot.number("cost_usd") - port, compute);
  EXPECT_LT(pilot.number("cost_usd") - port, 1.25 * compute);
  const Doc measured = close_training_call().with(pilot.text("path"), 1.1 * pilot.number("must_reach"));
  EXPECT_EQ(evaluate(measured).text("cheapest"), "trn");
  EXPECT_FALSE(ask("insights", rent_or_commit()).has("pilot"));
}

}  // namespace
}  // namespace flopcost::test
