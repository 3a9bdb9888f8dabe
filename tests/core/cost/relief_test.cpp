#include <array>
#include <cmath>

#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

/// One node at $40 an hour.
constexpr double kMonthOfRent = 40 * 730;

std::string finance(std::string_view members) { return "\"finance\": {" + std::string(members) + "}"; }

std::string at_aws(std::string_view list, int usd, int months) {
  return "\"" + std::string(list) + R"(": [{"provider": "aws", "usd": )" + std::to_string(usd) +
         ", \"months\": " + std::to_string(months) + "}]";
}

Doc elsewhere(double price) {
  return Doc::object(R"("id": "b", "kind": "cloud", "accelerator": "h100", "provider": "Acme")")
      .with("usd_per_node_hour", price);
}

TEST(Credits, ExpireAndStayWithTheirProvider) {
  const Doc result = evaluate(bare(capacity(), {rented("a"), elsewhere(40)}, finance(at_aws("credits", 100'000, 2))));
  EXPECT_CLOSE(result.number("options.a.total_usd"), 10 * kMonthOfRent);
  EXPECT_CLOSE(result.number("options.a.price_usd"), 12 * kMonthOfRent);
  EXPECT_CLOSE(result.number("options.a.allowances.0.unspent_usd"), 100'000 - 2 * kMonthOfRent);
  EXPECT_CLOSE(result.number("options.b.total_usd"), 12 * kMonthOfRent);
  EXPECT_EQ(result.number("options.b.allowances.0.used_usd"), 0);
}

TEST(Credits, PayTheEarliestChargesFirst) {
  const Doc option =
      price(capacity(), rented("a"), finance(at_aws("credits", 40'000, 12) + R"(, "discount_rate": 0.1)"));
  EXPECT_NEAR(option.number("payments_usd.1"), 0, 1e-6);
  EXPECT_CLOSE(option.number("present_usd"),
               (2 * kMonthOfRent - 40'000) * annuity(0.1, 2, 2) + kMonthOfRent * annuity(0.1, 3, 12));
}

TEST(Credits, ThoseThatExpireFirstAreSpentFirst) {
  const Doc option = price(capacity(), rented("a"), finance(R"("credits": [
      {"provider": "AWS", "usd": 30000, "months": 12}, {"provider": "AWS", "usd": 20000, "months": 1}])"));
  EXPECT_CLOSE(line(option, "credits"), -50'000);
}

TEST(Credits, PayForNoBlockNoAdvanceAndNoReserve) {
  const std::string plenty = finance(at_aws("credits", 9'000'000, 12));
  EXPECT_CLOSE(price(run(R"("hours": 240)"), block("a", R"("nodes": 4)"), plenty).number("total_usd"), 4 * 240 * 40);
  EXPECT_CLOSE(price(capacity(), committed("a", R"("prepay_share": 0.25)"), plenty).number("total_usd"), 24 * 3 * 730);
  EXPECT_CLOSE(price(capacity(), rented("a", R"("contingency_share": 0.1)"), plenty).number("total_usd"),
               1.2 * kMonthOfRent);
}

TEST(Credits, AJobOnACommitmentGetsOnlyItsShareOfThem) {
  const Doc option =
      price(run(R"("hours": 876)"), committed("a", R"("nodes": 1)"), finance(at_aws("credits", 50'000, 12)));
  EXPECT_CLOSE(option.number("total_usd"), 876 * 24 - 5000);
}

TEST(Credits, OfTwoOptionsPaidInFullTheOneThatUsesLessWins) {
  const Doc result = evaluate(bare(capacity(), {rented("a"), rented("b", R"("usd_per_node_hour": 33.3)")},
                                   finance(at_aws("credits", 9'000'000, 12))));
  EXPECT_EQ(result.number("options.a.total_usd"), 0);
  EXPECT_EQ(result.text("decision.winner"), "b");
}

TEST(Credits, MayBeWithTheSellerOfAQuote) {
  const Doc option =
      price(capacity(), elsewhere(40), finance(R"("credits": [{"provider": "Acme", "usd": 1000, "months": 3}])"));
  EXPECT_CLOSE(line(option, "credits"), -1000);
}

TEST(SpendCommitment, MoneyOwedAnywayReversesTheVerdictButIsStillPaid) {
  const Doc result =
      evaluate(bare(capacity(), {rented("a"), elsewhere(30)}, finance(at_aws("spend_commitments", 200'000, 12))));
  EXPECT_CLOSE(result.number("options.a.total_usd"), 150'400);
  EXPECT_CLOSE(result.number("options.a.payments_usd.1"), kMonthOfRent);
  EXPECT_EQ(result.text("decision.winner"), "a");
  EXPECT_EQ(result.text("decision.winner_without_allowances"), "b");
  EXPECT_EQ(result.text("options.b.gap.cause"), "allowances");
}

TEST(SpendCommitment, TakesWhatCreditsLeaveAndSumsPaidUpFront) {
  const std::string both = finance(at_aws("credits", 40'000, 12) + ", " + at_aws("spend_commitments", 900'000, 3));
  const Doc option = price(capacity(), rented("a"), both);
  EXPECT_CLOSE(line(option, "credits"), -40'000);
  EXPECT_CLOSE(line(option, "spend_commitment"), 40'000 - 3 * kMonthOfRent);
  EXPECT_EQ(price(run(), block("a", R"("nodes": 4)"), both).number("total_usd"), 0);
}

TEST(Tax, WritesHardwareOffByEachMethodAndTheRestAtTheSale) {
  struct Row {
    std::string method;
    std::array<double, 3> deducted;
  };
  // $300,000, sold for $60,000 after three years.
  for (const auto& [method, deducted] :
       {Row{"macrs5", {60'000, 96'000, 144'000 - 60'000}}, Row{"immediate", {300'000, 0, -60'000}},
        Row{"straight_line", {100'000, 100'000, 40'000}}}) {
    const Doc option =
        price(capacity(R"("months": 36)"), owned("a", R"("resale_share": 0.2)"),
              finance(R"("discount_rate": 0.1, "tax_rate": 0.21, "tax_depreciation": ")" + method + "\""));
    const double saved = 0.21 * (deducted[0] / 1.1 + deducted[1] / 1.21 + deducted[2] / 1.331);
    EXPECT_CLOSE(option.number("total_usd"), 240'000 * 0.79) << method;
    EXPECT_CLOSE(option.number("present_usd"), 300'000 - 60'000 / 1.331 - saved) << method;
  }
}

TEST(Tax, IsSavedOnRentAtTheEndOfEachYear) {
  const Doc option = price(capacity(R"("months": 18)"), rented("a"), finance(R"("tax_rate": 0.25)"));
  EXPECT_CLOSE(option.number("cash_flow_usd.12"), kMonthOfRent - 3 * kMonthOfRent);
  EXPECT_CLOSE(option.number("cash_flow_usd.24"), -1.5 * kMonthOfRent);
}

TEST(Tax, IsSavedOnInterestButNotOnTheLoanItself) {
  const Doc server = owned("a", R"("financing": "loan", "loan_share": 1, "loan_rate": 0.12, "loan_months": 12)");
  const double payment = 300'000 * 0.01 / (1 - std::pow(1.01, -12));
  const Doc option = price(capacity(R"("months": 36)"), server, finance(R"("tax_rate": 0.2)"));
  EXPECT_CLOSE(option.number("cash_flow_usd.12"), payment - 0.2 * (100'000 + 12 * payment - 300'000));
  EXPECT_CLOSE(option.number("cash_flow_usd.24"), -0.2 * 100'000);
}

TEST(Tax, HardwareThatIsKeptSavesOnlyItsDepreciationInCash) {
  const Doc option = price(capacity(), owned("a"), finance(R"("tax_rate": 0.2, "tax_depreciation": "macrs5")"));
  EXPECT_CLOSE(option.number("total_usd"), 100'000 * 0.8);
  EXPECT_CLOSE(option.number("payments_usd.12"), -0.2 * 60'000);
}

TEST(Tax, AJobSavesItsShareAndNoneOnTheCostOfWaiting) {
  const Doc option = price(run(R"("hours": 240, "delay_usd_per_day": 100)"), owned("a", R"("nodes": 1)"),
                           finance(R"("tax_rate": 0.2)"));
  EXPECT_CLOSE(option.number("total_usd"), 0.8 * 300'000 * 240 / (36 * 730) + 1000);
}

}  // namespace
}  // namespace flopcost::test
