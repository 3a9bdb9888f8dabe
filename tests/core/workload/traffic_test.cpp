#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

/// A node that serves ten requests a second.
constexpr std::string_view kTenASecond = R"("tokens_per_s_per_accelerator": 1250)";

/// 300 requests a second for four hours a day leave 60 for the other twenty: 30 nodes and 6.
Doc spiky(double start_minutes) {
  return inference(R"("traffic_shape": "spiky", "peak_to_average": 3, "spikes_per_day": 4, "spike_minutes": 60,
                      "spike_rise_minutes": 24)")
      .with("replica_start_minutes", start_minutes);
}

double mean_nodes_rented(const Doc& workload) {
  return price(workload, rented("a", kTenASecond)).number("total_usd") / 730 / 40;
}

TEST(SpikyTraffic, KeepsRunningWhatCanArriveDuringAStart) {
  EXPECT_CLOSE(mean_nodes_rented(spiky(0)), (4 * 30 + 20 * 6) / 24.0);
  // A quarter of the rise of 24 nodes arrives in six minutes, so 12 stay up. The rest start 24 minutes a day early.
  EXPECT_CLOSE(mean_nodes_rented(spiky(6)), (4.4 * 30 + 19.6 * 12) / 24);
  EXPECT_CLOSE(mean_nodes_rented(spiky(24)), 30);
  EXPECT_CLOSE(mean_nodes_rented(spiky(1440)), 30);
}

TEST(SpikyTraffic, CostsAnApiAndAFixedFleetNoMore) {
  for (const Doc& option : {api(0.2, 0.6), committed("a", kTenASecond),
                            owned("a", R"("tokens_per_s_per_accelerator": 1250, "usd_per_kwh": 0.1)")})
    EXPECT_CLOSE(price(spiky(6), option).number("total_usd"), price(spiky(0), option).number("total_usd"));
}

TEST(ForeseenTraffic, PaysOnlyForTheStart) {
  // 20 nodes for 50 hours a week and 6 for the rest. Five starts of twelve minutes add an hour.
  EXPECT_CLOSE(mean_nodes_rented(inference(R"("traffic_shape": "office_hours", "peak_to_average": 2,
                                              "replica_start_minutes": 12)")),
               (51 * 20 + 117 * 6) / 168.0);
  // A wave that peaks at four times its average rises from nothing to 40 nodes once a day.
  const Doc wave = inference(R"("peak_to_average": 4)");
  EXPECT_CLOSE(mean_nodes_rented(wave.with("replica_start_minutes", 36)) - mean_nodes_rented(wave), 40 * 36 / 1440.0);
}

TEST(ReplicaStart, GrowsWithTheWeightsAndIsZeroForAnOlderLink) {
  const auto minutes = [](std::string_view members) {
    const Doc scenario = typical(inference(R"("model": "llama3-70b")"), {rented("a")}, members);
    return ask("evaluate", scenario, R"("inputs": true)")["inputs"]["workload.replica_start_minutes"].number("value");
  };
  EXPECT_CLOSE(minutes(""), 5 + 141.1 / 60, 1e-4);
  EXPECT_EQ(minutes(R"("pinned": {"release": 1})"), 0);
}

TEST(TrafficInTokens, IsPromptsAndRepliesTogether) {
  const auto cost = [](std::string_view key, double tokens) {
    return price(inference(R"("requests_per_second": null)").with(key, tokens), api(1, 1)).number("total_usd");
  };
  EXPECT_CLOSE(cost("tokens_per_month", 5e9), 5000);
  EXPECT_CLOSE(cost("tokens_per_day", 24e6), 730);
}

TEST(TrafficInTokens, MovesWithItsSliderAndGivesWayToRequests) {
  const Doc scenario = bare(inference(R"("requests_per_second": null, "tokens_per_month": 5e9)"), {api(1, 1)});
  EXPECT_CLOSE(costs_over(scenario, "workload.tokens_per_month", {1e9, 2e9}, "api").at(1), 2000);
  const Doc both = evaluate(scenario.with("workload.requests_per_second", 1));
  EXPECT_CLOSE(both.number("options.api.total_usd"), 730.0 * 3600 * 4000 / 1e6);
  EXPECT_TRUE(mentions(both.text("warnings.0"), "Tokens a month"));
  const Doc neither = bare(inference(R"("requests_per_second": null)"), {api(1, 1)});
  EXPECT_EQ(ask_text("evaluate", neither.dump()).text("errors.0.path"), "workload.requests_per_second");
}

TEST(CachedInput, IsBilledAtItsOwnPriceOrElseAsInput) {
  const Doc agent =
      inference(R"("requests_per_second": 1, "input_len": 10000, "output_len": 200, "prefix_hit_share": 0.9)");
  // 2.628M requests, each of 1,000 new tokens at $2, 9,000 cached at $0.20 and 200 out at $8 a million.
  const Doc bill = price(agent, api(2, 8).with("usd_per_million_cached_tokens", 0.2));
  EXPECT_CLOSE(bill.number("total_usd"), 14'191.2);
  EXPECT_CLOSE(line(bill, "cached_tokens"), 2.628 * 9000 * 0.2);
  EXPECT_CLOSE(bill.number("token_prices.usd_per_million_input_tokens"), 0.38);
  EXPECT_CLOSE(bill.number("token_prices.usd_per_million_output_tokens"), 8);
  EXPECT_CLOSE(price(agent, api(2, 8)).number("total_usd"), 2.628 * (10'000 * 2 + 200 * 8));
}

}  // namespace
}  // namespace flopcost::test
