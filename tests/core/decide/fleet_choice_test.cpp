#include <algorithm>

#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

TEST(Mix, UnderABudgetIsNoSlowerThanItsBurst) {
  const Doc rent = rented("rent", R"("usd_per_node_hour": 55)");
  const Doc mix = hybrid("mix", listed_server("", R"("utilization": 0.6)"), rent);
  const Doc result = evaluate(typical(training(R"("budget_usd": 3e6)"), {rent, mix}));
  EXPECT_LE(result.number("options.mix.hours"), result.number("options.rent.hours"));
}

TEST(Mix, ItsContingencyCoversItsOwnExtras) {
  const Doc mix =
      hybrid("mix", owned("", R"("nodes": 0)"), rented("")).with(R"("one_time_usd": 1e6, "contingency_share": 0.5)");
  EXPECT_CLOSE(price(capacity(), mix).number("total_usd"), 1.5 * (1e6 + 8760 * 40));
}

TEST(Mix, OnSiteOwnsAllOfIt) {
  const Doc mix = price(capacity(R"("accelerators": 16, "utilization": 0.1, "months": 36)"),
                        hybrid("mix", owned(""), rented("")), R"("constraints": {"on_site": true})");
  EXPECT_EQ(mix.number("base_nodes"), 2);
  EXPECT_CLOSE(mix.number("total_usd"), 2 * 300'000);
}

TEST(Mix, MoreTrafficNeverCostsLess) {
  const Doc workload = inference(R"("model": "qwen3-235b-a22b", "input_len": 5733, "output_len": 581, "ttft_ms": 6520,
                                    "months": 36, "growth_per_year": 0.444)");
  const Doc base = Doc::object(R"("kind": "cloud", "instance": "Standard_ND96amsr_A100_v4", "region": "eastus",
                                  "purchase": "commitment", "term_months": 36)");
  const Doc burst =
      Doc::object(R"("kind": "cloud", "instance": "p5.4xlarge", "region": "ap-south-1", "purchase": "spot")");
  const Doc scenario = typical(workload, {hybrid("a", base, burst)}, R"("finance": {"rent_change_per_year": 0.0372})");
  const std::vector<double> costs =
      costs_over(scenario, "workload.requests_per_second", {2.2, 2.4, 2.56, 2.688, 2.8, 3, 3.5}, "a");
  for (std::size_t i = 1; i < costs.size(); ++i) EXPECT_GE(costs[i], costs[i - 1]) << i;
}

TEST(Quote, OnAChipAloneHasThatChipsUsualNode) {
  const Doc quote = rented("a", R"("instance": null, "region": null, "accelerator": "trainium2", "nodes": 2)");
  EXPECT_EQ(price(run(), quote).number("accelerators"), 32);
}

TEST(FleetSearch, TheMostNodesOnOfferAreEnough) {
  const Doc option = rented("a", R"("instance": "p4d.24xlarge", "tokens_per_s_per_accelerator": 2400, "max_nodes": 2)");
  const Doc workload = training(R"("model": "mixtral-8x7b", "tokens": 3e10, "deadline_days": 15)");
  EXPECT_EQ(evaluate(typical(workload, {option})).number("options.a.nodes"), 2);
}

/// The least of a measure over the stated fleets in a range that are priced and within the workload's limits.
double least_over_sizes(const Doc& scenario, std::string_view measure, int first, int last) {
  double least = 1e300;
  for (const double nodes : counting(first, last)) {
    const Doc option = ask("evaluate", scenario.with("options.a.nodes", nodes))["options.a"];
    if (option.text("status") == "ok") least = std::min(least, option.number(measure));
  }
  EXPECT_LT(least, 1e300);
  return least;
}

TEST(FleetSearch, FindsTheCheapestPastADearStretch) {
  const Doc scenario =
      typical(training(R"("model": "llama3-405b", "tokens": 5e10, "seq_len": 131072, "deadline_days": 30)"),
              {rented("a", R"("usd_per_node_hour": 55)")});
  EXPECT_LE(evaluate(scenario).number("options.a.present_usd"),
            1.02 * least_over_sizes(scenario, "present_usd", 40, 339));
}

TEST(FleetSearch, ABudgetBuysTheFastest) {
  const Doc scenario = typical(training(R"("model": "deepseek-v3", "budget_usd": 4082200)"),
                               {rented("a", R"("usd_per_node_hour": 55.04)")});
  EXPECT_LE(evaluate(scenario).number("options.a.hours"), least_over_sizes(scenario, "hours", 30, 229));
}

}  // namespace
}  // namespace flopcost::test
