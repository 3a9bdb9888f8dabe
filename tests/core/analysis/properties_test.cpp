#include <cmath>

#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

constexpr int kTrials = 25;

Doc any_demand(Dice& dice) {
  std::vector<Doc> levels(4);
  for (Doc& level : levels)
    level = Doc().with("accelerators", dice.whole(1, 160)).with("share", dice.between(0.02, 0.25));
  const Doc workload = three_levels().with("demand", Doc::list(levels)).with("months", dice.between(8, 59));
  const Doc growing = workload.with("growth_per_year", dice.chance(0.5) ? 0 : dice.between(-0.3, 0.3));
  return dice.chance(0.25) ? growing.with("exit_month", dice.whole(7, 30)) : growing;
}

Doc any_fixed(Dice& dice) {
  if (dice.chance(0.4)) {
    const Doc term = committed("fixed").with("term_months", dice.whole(3, 36));
    return term.with("usd_per_node_hour", dice.between(5, 25)).with("upfront_usd_per_node", dice.between(0, 3e4));
  }
  Doc bought = owned("fixed", R"("bridge_usd_per_node_hour": 50)");
  bought = bought.with("life_months", dice.whole(18, 60));
  bought = bought.with("lead_months", dice.between(0, 6));
  return bought.with("other_usd_per_year", dice.between(0, 2e5));
}

/// Standing demand, with a fixed option, an hourly one and their hybrid.
Doc any_scenario(Dice& dice) {
  const Doc fixed = any_fixed(dice);
  const Doc hourly = rented("hourly", dice.chance(0.3) ? R"("purchase": "spot")" : "");
  const Doc priced = hourly.with("usd_per_node_hour", dice.between(25, 90));
  Doc scenario = typical(any_demand(dice), {fixed, priced, hybrid("mix", fixed, priced)});
  scenario = scenario.with("finance.discount_rate", dice.between(0, 0.3));
  scenario = scenario.with("finance.rent_change_per_year", dice.between(-0.4, 0.2));
  return dice.chance(0.7) ? scenario : scenario.with(R"("assume": "nothing")");
}

/// A base is chosen for the whole horizon, so it need not be the best one after an early exit.
Doc as_planned(const Doc& scenario) { return scenario.with(R"("workload": {"exit_month": null})"); }

template <class Check>
void for_random_scenarios(std::uint32_t seed, Check check) {
  Dice dice(seed);
  for (int trial = 0; trial < kTrials; ++trial) {
    const Doc scenario = any_scenario(dice);
    SCOPED_TRACE(scenario.dump());
    check(scenario);
  }
}

TEST(Properties, TheCashFlowDiscountsToThePresentCost) {
  for_random_scenarios(1, [](const Doc& scenario) {
    const double rate = scenario.number("finance.discount_rate");
    for (const Doc& option : evaluate(scenario).items("options")) {
      double present = 0;
      int month = 0;
      for (const double cash : option.numbers("cash_flow_usd")) present += cash / std::pow(1 + rate, month++ / 12.0);
      EXPECT_CLOSE(option.number("present_usd"), present);
    }
  });
}

TEST(Properties, AtAZeroRateThePresentCostIsTheTotal) {
  for_random_scenarios(2, [](const Doc& scenario) {
    for (const Doc& option : evaluate(scenario.with("finance.discount_rate", 0)).items("options"))
      EXPECT_CLOSE(option.number("present_usd"), option.number("total_usd"));
  });
}

TEST(Properties, AHigherPriceNeverLowersTheOptimisedCost) {
  for_random_scenarios(3, [](const Doc& drawn) {
    const Doc scenario = as_planned(drawn);
    const bool bought = scenario.text("options.fixed.kind") == "owned";
    const std::vector<double> hourly{0, 5, 10, 20, 30, 45, 70, 200};
    const std::vector<double> server{0, 1e5, 2e5, 3e5, 5e5, 1e6, 3e6};
    for (const std::vector<double>& costs :
         {costs_over(scenario, "options.mix.burst.usd_per_node_hour", hourly, "mix"),
          bought ? costs_over(scenario, "options.mix.base.usd_per_node", server, "mix")
                 : costs_over(scenario, "options.mix.base.usd_per_node_hour", hourly, "mix")}) {
      for (std::size_t i = 1; i < costs.size(); ++i) EXPECT_GE(costs[i], costs[i - 1] * (1 - 1e-12));
    }
  });
}

void expect_best_base(const Doc& scenario, int most) {
  const std::vector<double> costs = costs_over(scenario, "options.mix.base.nodes", counting(0, most), "mix");
  double least = INFINITY;
  for (const double cost : costs) least = std::fmin(least, cost);
  const Doc chosen = evaluate(scenario)["options.mix"];
  EXPECT_CLOSE(chosen.number("present_usd"), least);
  EXPECT_CLOSE(costs.at(static_cast<std::size_t>(chosen.number("base_nodes"))), least);
}

TEST(Properties, TheChosenBaseMatchesABruteForceSearch) {
  // No demand grows past 160 × 1.3^4 accelerators.
  for_random_scenarios(4, [](const Doc& scenario) { expect_best_base(as_planned(scenario), 60); });
}

TEST(Properties, SoDoesALargeBaseThatIsSoughtInPasses) {
  const Doc demand = three_levels(R"("months": 36, "demand": [{"accelerators": 1500, "share": 0.4},
                                     {"accelerators": 4444, "share": 0.45}, {"accelerators": 7000, "share": 0.15}])");
  expect_best_base(typical(demand, {hybrid("mix", owned("", R"("bridge_usd_per_node_hour": 40)"), rented(""))}), 875);
}

TEST(Properties, AHybridNeverCostsMoreThanEitherPureForm) {
  int mixed = 0;
  for_random_scenarios(5, [&](const Doc& scenario) {
    const Doc options = evaluate(as_planned(scenario))["options"];
    EXPECT_LE(options.number("mix.present_usd"), options.number("fixed.present_usd") * (1 + 1e-12));
    EXPECT_LE(options.number("mix.present_usd"), options.number("hourly.present_usd") * (1 + 1e-12));
    mixed += options.number("mix.base_nodes") > 0 && options.number("mix.base_nodes") < options.number("mix.nodes");
  });
  EXPECT_GT(mixed, 0);
}

}  // namespace
}  // namespace flopcost::test
