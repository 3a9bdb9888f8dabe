#include <cmath>

#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

constexpr std::string_view kTenPercent = R"("finance": {"discount_rate": 0.1})";
constexpr std::string_view kFallingRents = R"("finance": {"rent_change_per_year": -0.2})";

Doc months(double count, std::string_view members = "") { return capacity(members).with("months", count); }

TEST(Terms, ACommitmentIsPaidWhenIdleAndOnDemandIsNot) {
  const Doc result = evaluate(bare(capacity(R"("utilization": 0.55)"), {rented("rent"), committed("commit")}));
  EXPECT_CLOSE(result.number("options.rent.total_usd"), 8760 * 0.55 * 40);
  EXPECT_CLOSE(result.number("options.commit.total_usd"), 8760 * 24);
  EXPECT_EQ(result.text("cheapest"), "rent");
  EXPECT_EQ(result.number("options.rent.committed_usd"), 0);
  EXPECT_CLOSE(result.number("options.commit.committed_usd"), 8760 * 24);
}

TEST(Terms, AFeeFallsAtTheStartOfEachTerm) {
  const Doc option = committed("a", R"("term_months": 36, "upfront_usd_per_node": 100000, "usd_per_node_hour": 10)");
  EXPECT_CLOSE(price(months(36), option).number("total_usd"), 100'000 + 3 * 8760 * 10);
  const Doc renewed = price(months(36), option.with("term_months", 18));
  EXPECT_CLOSE(renewed.number("cash_flow_usd.0"), 100'000);
  EXPECT_CLOSE(renewed.number("cash_flow_usd.18"), 100'000 + 7300);
  EXPECT_CLOSE(renewed.number("total_usd"), 200'000 + 3 * 8760 * 10);
}

TEST(Terms, WhatOutlastsTheHorizonIsStillOwed) {
  const Doc longer = price(months(18), committed("a", R"("term_months": 36, "usd_per_node_hour": 20)"), kTenPercent);
  EXPECT_CLOSE(longer.number("total_usd"), 36 * 730 * 20);
  EXPECT_CLOSE(longer.number("present_usd"), 730 * 20 * annuity(0.1, 1, 36));
  const Doc renewed = price(months(18), committed("a", R"("usd_per_node_hour": 30)"));
  EXPECT_CLOSE(renewed.number("total_usd"), 24 * 730 * 30);
  EXPECT_CLOSE(line(renewed, "stranded"), 6 * 730 * 30);
  EXPECT_CLOSE(price(months(18), committed("a", R"("discount_share": 0.25)")).number("total_usd"), 24 * 730 * 18);
}

TEST(Drift, MovesHourlyPricesAndRenewalsButNotARunningTerm) {
  const Doc result = evaluate(bare(
      months(30), {rented("rent"), committed("yearly"), committed("long", R"("term_months": 36)")}, kFallingRents));
  EXPECT_CLOSE(result.number("options.rent.total_usd"), 8760 * 40 * (1 + 0.8 + 0.64 / 2));
  EXPECT_CLOSE(result.number("options.yearly.total_usd"), 8760 * 24 * (1 + 0.8 + 0.64));
  EXPECT_CLOSE(result.number("options.long.total_usd"), 8760 * 24 * 3);
}

TEST(EarlyExit, StopsRentSellsHardwareAndStrandsACommitment) {
  const Doc result = evaluate(
      bare(months(36, R"("exit_month": 14)"), {rented("rent"), committed("commit", R"("term_months": 36)"),
                                               owned("own", R"("resale_curve": [{"month": 14, "share": 0.55}])")}));
  EXPECT_CLOSE(result.number("options.rent.total_usd"), 14 * 730 * 40);
  EXPECT_CLOSE(line(result["options.commit"], "stranded"), 22 * 730 * 24);
  EXPECT_CLOSE(result.number("options.own.cash_flow_usd.14"), -0.55 * 300'000);
  EXPECT_CLOSE(result.number("options.own.total_usd"), 0.45 * 300'000);
}

Doc buy_or_rent() {
  return bare(months(36, R"("accelerators": 64, "utilization": 0.55)"),
              {owned("own", R"("usd_per_node": 350000, "resale_share": 0.1, "other_usd_per_year": 600000)"),
               rented("rent", R"("usd_per_node_hour": 55.04)")},
              kTenPercent);
}

TEST(TimeValue, DiscountsEachMonthFromItsEnd) {
  const Doc result = evaluate(buy_or_rent());
  const double own = 2.8e6 + 50'000 * annuity(0.1, 1, 36) - 280'000 / 1.331;
  EXPECT_CLOSE(result.number("options.own.present_usd"), own);
  EXPECT_CLOSE(result.number("options.own.total_usd"), 2.8e6 + 1.8e6 - 280'000);
  EXPECT_CLOSE(result.number("options.own.peak_cash_usd"), 2.8e6 + 35 * 50'000);
  EXPECT_CLOSE(result.number("options.rent.present_usd"), 8 * 0.55 * 730 * 55.04 * annuity(0.1, 1, 36));

  // The hours are discounted too, so a level rent is its own levelised cost.
  EXPECT_CLOSE(result.number("options.rent.levelised_usd_per_accelerator_hour"), 55.04 / 8);
  EXPECT_CLOSE(result.number("options.own.levelised_usd_per_accelerator_hour"),
               own / (64 * 0.55 * 730 * annuity(0.1, 1, 36)));
}

TEST(TimeValue, APartMonthIsPaidAtThatMonthsEnd) {
  EXPECT_CLOSE(price(months(2.5), rented("a"), kTenPercent).number("present_usd"),
               730 * 40 * (annuity(0.1, 1, 2) + 0.5 * annuity(0.1, 3, 3)));
}

TEST(TimeValue, TheSmallerTotalCanBeTheDearerChoice) {
  const Doc result = evaluate(
      bare(months(36), {owned("own", R"("usd_per_node": 500000)"), rented("rent", R"("usd_per_node_hour": 20)")},
           kTenPercent));
  EXPECT_CLOSE(result.number("options.own.total_usd"), 500'000);
  EXPECT_CLOSE(result.number("options.rent.total_usd"), 3 * 8760 * 20);
  EXPECT_EQ(result.text("cheapest"), "rent");
}

TEST(Payback, IsTheMonthFromWhichOwningStaysAhead) {
  const Doc result = evaluate(buy_or_rent());
  EXPECT_EQ(result.text("payback_against"), "rent");
  EXPECT_EQ(result.number("options.own.payback_month"), std::ceil(2.8e6 / (8 * 0.55 * 730 * 55.04 - 50'000)));
  EXPECT_FALSE(evaluate(buy_or_rent().with("workload.utilization", 0.2)).has("options.own.payback_month"));
  // Ahead from month 11, behind again on buying anew in month 12, and ahead for good at 600,000 / 29,200 months.
  EXPECT_EQ(evaluate(bare(months(24), {owned("own", R"("life_months": 12)"), rented("rent")}))
                .number("options.own.payback_month"),
            21);
}

TEST(Downside, HoldsEachOptionToWhatItSignedAgainstTheBestInHindsight) {
  const Doc result = evaluate(bare(capacity(R"("accelerators": 32, "utilization": 0.75)"),
                                   {rented("rent"), committed("commit"), owned("own", R"("usd_per_node": 600000)")}));
  // Owning is $200,000 a node-year, the least: in hindsight two nodes would have done.
  EXPECT_CLOSE(result.number("options.rent.downside.demand_halves.present_usd"), 2 * 0.75 * 8760 * 40);
  EXPECT_CLOSE(result.number("options.own.downside.demand_halves.loss_usd"), 2 * 200'000);
  EXPECT_CLOSE(result.number("options.commit.downside.demand_halves.loss_usd"), 4 * 8760 * 24 - 2 * 200'000);
  // After a fall of 44%, a commitment signed later would have been the best.
  EXPECT_CLOSE(result.number("options.rent.downside.rents_fall.present_usd"), 4 * 0.75 * 8760 * 40 * 0.56);
  EXPECT_CLOSE(result.number("options.commit.downside.rents_fall.loss_usd"), 4 * 8760 * 24 * 0.44);
  EXPECT_CLOSE(result.number("options.own.downside.rents_fall.loss_usd"), 4 * (200'000 - 8760 * 24 * 0.56));
}

TEST(Terms, AStrandedCommitmentStillPaysForSupport) {
  const Doc bill = price(months(6), committed("a", R"("usd_per_node_hour": 10, "support_plan": "business")"));
  EXPECT_CLOSE(bill.number("total_usd"), 12 * 730 * 10 * 1.09);
}

}  // namespace
}  // namespace flopcost::test
