#include <algorithm>
#include <cmath>

#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

constexpr double kNodeMonth = 730;

Doc three_years() { return capacity(R"("months": 36)"); }

Doc on_loan(std::string_view members = "") {
  return owned("a", R"("usd_per_node": 240000, "financing": "loan", "loan_share": 0.8, "loan_rate": 0.12,
                       "loan_months": 36)")
      .with(members);
}

Doc leased(std::string_view members = "") {
  return owned("a", R"("financing": "lease", "lease_usd_per_node_month": 9500, "lease_months": 36)").with(members);
}

/// $192,000 at 1% a month for 36 months.
double loan_payment() { return 192'000 * 0.01 / (1 - std::pow(1.01, -36)); }

double owed_after(int months) {
  double owed = 192'000;
  for (int month = 0; month < months; ++month) owed = owed * 1.01 - loan_payment();
  return owed;
}

TEST(Loan, IsADownPaymentAndThenLevelSums) {
  const Doc option = price(three_years(), on_loan(), R"("finance": {"discount_rate": 0.1})");
  EXPECT_CLOSE(option.number("total_usd"), 48'000 + 36 * loan_payment());
  EXPECT_CLOSE(option.number("present_usd"), 48'000 + loan_payment() * annuity(0.1, 1, 36));
  EXPECT_CLOSE(option.number("upfront_usd"), 48'000);
  EXPECT_CLOSE(option.number("committed_usd"), 48'000 + 36 * loan_payment());
  for (const char* month : {"1", "12", "13", "36"}) EXPECT_CLOSE(option["payments_usd"].number(month), loan_payment());
  EXPECT_CLOSE(line(option, "loan_interest"), 36 * loan_payment() - 192'000);
}

TEST(Loan, WhatIsOwedAtASaleIsRepaidThen) {
  const Doc option = price(three_years().with("exit_month", 20), on_loan());
  const double sale = 240'000 * 16.0 / 36;
  EXPECT_CLOSE(option.number("payments_usd.20"), loan_payment() + owed_after(20) - sale);
  EXPECT_CLOSE(option.number("total_usd"), 48'000 + 20 * loan_payment() + owed_after(20) - sale);
}

TEST(Loan, WithoutInterestOnlyPutsOffThePrice) {
  const Doc option = price(three_years(), on_loan(R"("loan_rate": 0, "loan_months": 24)"));
  EXPECT_CLOSE(option.number("total_usd"), 240'000);
  EXPECT_CLOSE(option.number("payments_usd.24"), 8000);
}

TEST(Loan, IsTakenAgainWhenTheServersAreBoughtAgainButOnlyTheFirstBinds) {
  const Doc option = price(capacity(R"("months": 72)"), on_loan());
  EXPECT_CLOSE(option.number("total_usd"), 2 * (48'000 + 36 * loan_payment()));
  EXPECT_CLOSE(option.number("committed_usd"), 48'000 + 36 * loan_payment());
}

TEST(Lease, StillDrawsPowerAndNeedsNoServerPrice) {
  const Doc option = price(three_years().with("accelerators", 16),
                           leased(R"("usd_per_node": null, "node_kw": 8, "usd_per_kwh": 0.1)"));
  EXPECT_CLOSE(option.number("total_usd"), 2 * 36 * (9500 + 8 * kNodeMonth * 0.1));
  EXPECT_EQ(option.number("upfront_usd"), 0);
  EXPECT_CLOSE(option.number("committed_usd"), 2 * 36 * 9500);
  EXPECT_EQ(option.number("recovered_usd"), 0);
}

TEST(Lease, IsRenewedAndOwedInFull) {
  const Doc option = price(three_years(), leased(R"("lease_months": 24)"));
  EXPECT_CLOSE(line(option, "lease"), 36 * 9500);
  EXPECT_CLOSE(line(option, "lease_stranded"), 12 * 9500);
  EXPECT_CLOSE(option.number("committed_usd"), 24 * 9500);
}

TEST(Lease, StartsWhenTheServersArrive) {
  const Doc option = price(three_years(), leased(R"("lead_months": 2, "bridge_usd_per_node_hour": 40)"));
  EXPECT_CLOSE(option.number("payments_usd.2"), 40 * kNodeMonth);
  EXPECT_CLOSE(option.number("payments_usd.38"), 9500);
  EXPECT_CLOSE(option.number("total_usd"), 2 * 40 * kNodeMonth + 36 * 9500);
}

TEST(Lease, AJobPaysItsShareOfTheTerm) {
  const Doc option = price(run(), leased(R"("nodes": 1, "lease_months": 24, "utilization": 0.5)"));
  EXPECT_CLOSE(option.number("total_usd"), 200 * 9500 / kNodeMonth);
  EXPECT_CLOSE(option.number("committed_usd"), 24 * 9500);
}

TEST(Prepayment, FallsAtEachTermsStartAndTheRestEvenly) {
  const double term = 24 * 12 * kNodeMonth;
  const Doc option = price(capacity(R"("months": 18)"), committed("a", R"("prepay_share": 0.25)"));
  EXPECT_CLOSE(option.number("total_usd"), 2 * term);
  EXPECT_CLOSE(option.number("upfront_usd"), term / 4);
  EXPECT_CLOSE(option.number("cash_flow_usd.1"), term / 16);
  EXPECT_CLOSE(option.number("cash_flow_usd.12"), term / 16 + term / 4);
  EXPECT_CLOSE(option.number("cash_flow_usd.24"), term / 16);
  EXPECT_CLOSE(option.number("committed_usd"), term);
  EXPECT_CLOSE(option.number("committed_payments_usd.12"), term / 16);
}

TEST(Prepayment, IsDueOnSigningForAJobToo) {
  const Doc option = price(run(), committed("a", R"("nodes": 1, "prepay_share": 0.25, "discount_share": 0.5)"));
  EXPECT_CLOSE(option.number("total_usd"), 100 * 12);
  EXPECT_CLOSE(option.number("upfront_usd"), 12 * 3 * kNodeMonth);
}

TEST(StartDate, WorkIsRentedUntilThenAndTheWholeTermIsOwed) {
  const double term = 24 * 12 * kNodeMonth;
  const Doc late = committed("a", R"("start_month": 3, "prepay_share": 0.5)");
  const Doc option = evaluate(bare(capacity(), {late, rented("b")}))["options.a"];
  EXPECT_CLOSE(line(option, "bridge"), 3 * 40 * kNodeMonth);
  EXPECT_CLOSE(option.number("total_usd"), term + 3 * 40 * kNodeMonth);
  EXPECT_CLOSE(option.number("payments_usd.3"), term / 2 + 40 * kNodeMonth);
  EXPECT_CLOSE(option.number("committed_usd"), term);
  const Doc never = evaluate(bare(capacity(), {late.with("start_month", 15), rented("b")}))["options.a"];
  EXPECT_CLOSE(never.number("total_usd"), term + 12 * 40 * kNodeMonth);
}

TEST(StartDate, AJobWaitsForIt) {
  const Doc option = price(run(), committed("a", R"("nodes": 1, "start_month": 2)"));
  EXPECT_CLOSE(option.number("start_day"), 2 * kNodeMonth / 24);
  EXPECT_CLOSE(option.number("total_usd"), 2400);
}

TEST(Quote, RepricesNoOtherOption) {
  const Doc own = owned("own", R"("lead_months": 3)");
  const Doc quote = Doc::object(R"("id": "q", "kind": "cloud", "accelerator": "h100", "provider": "Acme",
                                   "usd_per_node_hour": 10, "quoted_on": "2026-12-01")");
  const Doc result = evaluate(bare(capacity(), {own, rented("list"), quote}));
  EXPECT_CLOSE(line(result["options.own"], "bridge"), 3 * 40 * kNodeMonth);
  EXPECT_EQ(result.text("options.q.price_as_of"), "2026-12-01");
}

TEST(Quote, ItsSellerMayBeTheOnlyOneAllowed) {
  const Doc quote = Doc::parse(R"({"id": "q", "kind": "cloud", "provider": "Nordvolt", "accelerator": "h100",
                                   "usd_per_node_hour": 90, "quoted_on": "undated"})");
  const Doc result = evaluate(bare(capacity(), {rented("list"), quote}, R"("constraints": {"providers": "Nordvolt"})"));
  EXPECT_EQ(result.text("decision.winner"), "q");
  EXPECT_EQ(result.text("options.list.status"), "infeasible");
}

TEST(Quote, EachSellerHasAPriceToAskFor) {
  std::vector<Doc> quotes;
  for (const double n : counting(0, 7)) {
    quotes.push_back(
        committed("q" + std::to_string(quotes.size()), R"("quoted_on": "undated")").with("usd_per_node_hour", 20 + n));
  }
  quotes.push_back(leased(R"("lease_usd_per_node_month": 50000, "lease_months": 12, "quoted_on": "undated")"));
  std::size_t asked = 0;
  for (const Doc& flip : ask("insights", bare(capacity(), quotes)).items("flips")) {
    if (flip.text("kind") != "price") continue;
    ++asked;
    EXPECT_CLOSE(flip.number("value"), flip.text("option") == "a" ? 20 * kNodeMonth : 20, 1e-6);
  }
  EXPECT_EQ(asked, 8U);
}

TEST(Contracts, ABadTermIsRefusedAtItsField) {
  const Doc scenario = bare(capacity(), {on_loan(R"("loan_share": 1.2, "quoted_on": "12/01/2026")")},
                            R"("finance": {"credits": [{"provider": "AWZ", "usd": 1, "months": 1}],
                                           "spend_commitments": [{"provider": "AWS", "usd": -1, "months": 0.5}]},
                               "currency": {"code": "euro", "per_usd": 0})");
  std::vector<std::string> paths;
  for (const Doc& error : ask_text("evaluate", scenario.dump()).items("errors")) paths.push_back(error.text("path"));
  std::sort(paths.begin(), paths.end());
  EXPECT_EQ(paths, (std::vector<std::string>{"currency.code", "currency.per_usd", "finance.credits.0.provider",
                                             "finance.spend_commitments.0.months", "finance.spend_commitments.0.usd",
                                             "options.a.loan_share", "options.a.quoted_on"}));
}

TEST(Currency, ChangesNoFigureAndALinkCarriesIt) {
  const Doc scenario = bare(run(), {rented("a", R"("nodes": 1)")}, R"("currency": {"code": "EUR", "per_usd": 0.9})");
  EXPECT_CLOSE(evaluate(scenario).number("options.a.total_usd"), 4000);
  EXPECT_EQ(ask("pin", scenario).number("currency.per_usd"), 0.9);
}

}  // namespace
}  // namespace flopcost::test
