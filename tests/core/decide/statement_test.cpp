#include <numeric>

#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

double sum(const std::vector<double>& amounts) { return std::accumulate(amounts.begin(), amounts.end(), 0.0); }

TEST(Payments, OfARentAreItsCostByMonth) {
  const Doc rent = price(capacity(), rented("a"));
  EXPECT_EQ(rent.numbers("payments_usd"), rent.numbers("cash_flow_usd"));
  EXPECT_CLOSE(rent.number("payments_usd.12"), 730 * 40);
  EXPECT_EQ(rent.number("recovered_usd"), 0);
}

TEST(Payments, LeaveOutTheValueThatHardwareStillHas) {
  const Doc own = price(capacity(), owned("a", R"("other_usd_per_year": 1200)"));
  EXPECT_CLOSE(own.number("payments_usd.0"), 300'000);
  EXPECT_CLOSE(own.number("payments_usd.12"), 100);
  EXPECT_CLOSE(sum(own.numbers("payments_usd")), 301'200);
  EXPECT_CLOSE(own.number("recovered_usd"), 200'000);
  EXPECT_CLOSE(own.number("cash_flow_usd.12"), 100 - 200'000);
}

TEST(Payments, HoldTheWholePurchaseBehindAJobsShare) {
  const Doc own = price(run(), owned("a", R"("nodes": 2, "utilization": 0.5)"));
  EXPECT_CLOSE(sum(own.numbers("cash_flow_usd")), 600'000 * 100 / (0.5 * 36 * 730));
  EXPECT_CLOSE(own.number("payments_usd.0"), 600'000);
  EXPECT_CLOSE(sum(own.numbers("payments_usd")), 600'000);
}

TEST(Payments, HoldTheWholeTermBehindAJobsShare) {
  const Doc term = price(run(), committed("a", R"("nodes": 2, "utilization": 1, "upfront_usd_per_node": 8760)"));
  EXPECT_CLOSE(sum(term.numbers("cash_flow_usd")), 2 * 100 * (24 + 1));
  EXPECT_CLOSE(term.number("payments_usd.0"), 2 * 8760);
  EXPECT_CLOSE(term.number("payments_usd.12"), 2 * 730 * 24);
  EXPECT_CLOSE(sum(term.numbers("payments_usd")), 2 * 8760 * (24 + 1));
}

TEST(Waits, ThatAreAssumedAreListedAndThoseThatAreStatedAreNot) {
  const Doc workload = training(R"("deadline_days": 60)");
  const Doc own = evaluate(typical(workload, {owned("a")}))["options.a"];
  ASSERT_EQ(own.items("assumed_waits").size(), 1U);
  EXPECT_EQ(own.text("assumed_waits.0.input"), "options.a.lead_months");
  EXPECT_EQ(own.text("assumed_waits.0.kind"), "delivery");
  EXPECT_CLOSE(own.number("assumed_waits.0.days"), 3 * 730 / 24.0);
  EXPECT_TRUE(own.flag("assumed_waits.0.late"));
  EXPECT_TRUE(
      evaluate(typical(workload, {owned("a", R"("lead_months": 1)")})).items("options.a.assumed_waits").empty());
}

TEST(Inputs, ShowTheVolumeRateThatIsBilled) {
  const Doc cluster = Doc::object(R"("id": "a", "kind": "cloud", "instance": "1-Click Cluster node 8xH100",
                                     "purchase": "capacity_block", "nodes": 42)");
  const Doc scenario = typical(run(R"("hours": 2000)"), {cluster});
  const Doc result = ask("evaluate", scenario, R"("inputs": true)");
  const double shown = result["inputs"]["options.a.usd_per_node_hour"].number("value");
  EXPECT_CLOSE(shown, 44.32);
  EXPECT_CLOSE(evaluate(scenario.with("options.a.usd_per_node_hour", shown)).number("options.a.total_usd"),
               result.number("options.a.total_usd"));
}

TEST(Lines, SayWhatTheirQuantityMeasures) {
  const Doc bill = evaluate(typical(capacity(), {owned("own"), rented("rent")}))["options"];
  EXPECT_EQ(bill.text("own.lines.electricity.dimension"), "energy");
  EXPECT_EQ(bill.text("rent.lines.compute.dimension"), "number");
  EXPECT_EQ(bill.text("rent.lines.egress.dimension"), "data");
}

}  // namespace
}  // namespace flopcost::test
