#include <cmath>

#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

/// Eight chips at 1,250 tokens a second serve ten replies a second.
constexpr std::string_view kTenReplies = R"("tokens_per_s_per_accelerator": 1250)";
constexpr double kMillionRequests = 100 * 730 * 3600 / 1e6;

TEST(ServingFleet, AMeasuredRateSizesIt) {
  const Doc bill = price(inference(), rented("a", kTenReplies));
  EXPECT_EQ(bill.number("nodes"), 10);
  EXPECT_CLOSE(bill.number("monthly_usd"), 10 * 730 * 40);
  EXPECT_TRUE(bill.flag("serving.measured"));
}

TEST(ServingFleet, HeadroomIsKeptFree) {
  EXPECT_EQ(price(inference(R"("headroom": 0.2)"), rented("a", kTenReplies)).number("nodes"), std::ceil(10 / 0.8));
}

TEST(ServingFleet, RentFollowsTrafficAndFixedOptionsTakeThePeak) {
  const Doc office = inference(R"("months": 12, "traffic_shape": "office_hours", "peak_to_average": 2)");
  const Doc result = evaluate(bare(office, {rented("rent", kTenReplies), committed("commit", kTenReplies),
                                            hybrid("mix", committed("", kTenReplies), rented("", kTenReplies))}));
  // 200 requests a second for 50 hours a week leave (168 × 100 - 50 × 200) / 118 = 57.6 for the rest: 20 nodes and 6.
  EXPECT_CLOSE(result.number("options.rent.total_usd"), (50 * 20 + 118 * 6) / 168.0 * 8760 * 40);
  EXPECT_CLOSE(result.number("options.commit.total_usd"), 20 * 8760 * 24);
  EXPECT_CLOSE(result.number("options.mix.total_usd"), (6 * 24 + 14 * 40 * 50 / 168.0) * 8760);
}

TEST(Traffic, EveryShapeHasTheStatedAverageAndPeak) {
  for (const char* shape : {"daily", "office_hours"}) {
    for (const double ratio : {1.0, 1.5, 2.0, 3.0, 10.0}) {
      const Doc workload = inference().with("traffic_shape", Doc::string(shape)).with("peak_to_average", ratio);
      const Doc bill = price(workload, rented("a", kTenReplies));
      double average = 0;
      double time = 0;
      for (const Doc& level : bill.items("levels")) {
        average += level.number("share") * level.number("demand");
        time += level.number("share");
      }
      EXPECT_CLOSE(average, 100) << shape << ratio;
      EXPECT_LE(time, 1 + 1e-9);
      EXPECT_EQ(bill.number("nodes"), 10 * ratio) << shape;
    }
  }
}

TEST(TokenPrices, AddUpToTheBill) {
  for (const Doc& option : {rented("a"), rented("a", kTenReplies), owned("a")}) {
    const Doc bill = price(inference(), option);
    EXPECT_CLOSE(kMillionRequests * (3000 * bill.number("token_prices.usd_per_million_input_tokens") +
                                     1000 * bill.number("token_prices.usd_per_million_output_tokens")),
                 bill.number("total_usd"));
  }
}

TEST(Api, IsBilledByTheTokenAndNeedsBothPrices) {
  const Doc bill = price(inference(), api(0.2, 0.6));
  EXPECT_CLOSE(bill.number("total_usd"), kMillionRequests * (3000 * 0.2 + 1000 * 0.6));
  EXPECT_CLOSE(bill.number("token_prices.usd_per_million_output_tokens"), 0.6);
  const Doc unpriced = price(inference(), api(0.2, 0.6).with(R"("usd_per_million_output_tokens": null)"));
  EXPECT_EQ(unpriced.text("status"), "incomplete");
  EXPECT_EQ(unpriced.text("missing"), "options.api.usd_per_million_output_tokens");
}

TEST(Api, LosesToANodeOnceTrafficPaysForIt) {
  const Doc scenario = bare(inference(R"("requests_per_second": 1)"),
                            {api(0.2, 0.6), rented("node", kTenReplies).with("usd_per_node_hour", 20)});
  Doc flip;
  for (const Doc& found : ask("insights", scenario).items("flips")) {
    if (found.text("kind") == "traffic") flip = found;
  }
  // A request costs $0.0012 through the API.
  EXPECT_EQ(flip.text("option"), "node");
  EXPECT_CLOSE(flip.number("value"), 20 / (0.0012 * 3600), 1e-6);
}

Doc chat() {
  return inference(R"("model": "llama3-70b", "precision": "fp8", "input_len": 1000, "requests_per_second": 50,
                      "tpot_ms": 50, "ttft_ms": 2000)");
}

TEST(ServingFleet, A70BModelMeetsItsTargetsOnAFewNodes) {
  const Doc bill = price(chat(), rented("a"));
  // Published rates for this model are 600 to 3,000 output tokens a second on each H100.
  EXPECT_GE(bill.number("nodes"), 2);
  EXPECT_LE(bill.number("nodes"), 10);
  EXPECT_LE(bill.number("serving.replica.tpot_ms"), 50);
  EXPECT_LE(bill.number("serving.replica.ttft_ms"), 2000);
  EXPECT_GE(bill.number("accelerators") * bill.number("serving.tokens_per_s_per_accelerator"), 50 * 1000);
}

TEST(ServingFleet, NoneBeatsMemoryBandwidth) {
  const Doc bill = price(
      inference(R"("model": "llama3-405b", "input_len": 1000, "requests_per_second": 1, "tpot_ms": 1)"), rented("a"));
  EXPECT_EQ(bill.text("status"), "infeasible");
  EXPECT_TRUE(mentions(bill.text("reason"), "latency"));
}

TEST(ServingFleet, AMillionTokensOfContextNeed328GbBesideTheWeights) {
  const Doc query =
      Doc::object(R"("kind": "inference", "model": "llama3-70b", "accelerator": "h100", "precision": "bf16",
                                   "input_len": 1000000, "output_len": 100, "concurrency": 1)");
  const Doc answers = ask("throughput", Doc::list({query.with("accelerators", 4), query.with("accelerators", 8)}));
  EXPECT_EQ(answers.text("0.status"), "infeasible");
  // The prompt is 1.45e18 FLOPs, nearly all attention: three minutes at the peak of eight chips.
  EXPECT_GT(answers.number("1.ttft_ms"), 1000 * 1.45e18 / (8 * 989e12));
  EXPECT_LT(answers.number("1.ttft_ms"), 2e6);
}

TEST(ServingCurves, ALooserLatencyTargetNeverCostsMoreAndALongerContextNeedsNoFewerChips) {
  const Doc curves = ask("serving-curves", bare(chat(), {rented("a")}))["options.a"];
  std::vector<double> per_request;
  for (const Doc& point : curves.items("by_latency")) {
    if (!point.has("prices")) continue;
    per_request.push_back(point.number("prices.usd_per_million_input_tokens") +
                          point.number("prices.usd_per_million_output_tokens"));
  }
  ASSERT_GT(per_request.size(), 2U);
  for (std::size_t i = 1; i < per_request.size(); ++i) EXPECT_LE(per_request[i], per_request[i - 1] * (1 + 1e-9));
  double chips = 1;
  for (const Doc& point : curves.items("by_context")) {
    EXPECT_GE(point.number("fewest_chips"), chips);
    chips = point.number("fewest_chips");
  }
  EXPECT_GT(chips, 2);
}

}  // namespace
}  // namespace flopcost::test
