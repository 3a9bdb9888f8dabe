#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

Doc agent(std::string_view members = "") {
  return inference(R"("model": "llama3-70b", "precision": "fp8", "input_len": 2000, "output_len": 300,
                      "requests_per_second": 400, "ttft_ms": 1500, "tpot_ms": 50)")
      .with(members);
}

Doc query(std::string_view members) {
  return Doc::list({Doc::object(R"("kind": "inference", "model": "llama3-70b", "accelerator": "h100",
      "accelerators": 8, "precision": "fp8", "input_len": 2000, "output_len": 300, "concurrency": 8)")
                        .with(members)});
}

TEST(ServingStack, IsAsInstalledUnlessStatedAndSaysWhatTuningSaves) {
  const Doc installed = price(agent(), rented("a"));
  const Doc tuned = price(agent(R"("stack": "vendor")"), rented("a"));
  EXPECT_LT(tuned.number("nodes"), installed.number("nodes"));
  EXPECT_EQ(installed.number("serving.tuned.nodes"), tuned.number("nodes"));
  EXPECT_CLOSE(installed.number("serving.tuned.present_usd"), tuned.number("present_usd"));
  EXPECT_CLOSE(installed.number("serving.tuned.saving_usd"),
               installed.number("present_usd") - tuned.number("present_usd"));
  EXPECT_FALSE(tuned.has("serving.tuned"));
  EXPECT_FALSE(price(agent(), rented("a", R"("tokens_per_s_per_accelerator": 500)")).has("serving.tuned"));
  EXPECT_EQ(price(agent(), rented("a", R"("stack": "vendor")")).number("nodes"), tuned.number("nodes"));
}

TEST(ServingTargets, NinetyFiveInAHundredNeedMoreNodesThanTheMean) {
  const Doc strict = price(agent(R"("latency_percentile": 0.95)"), rented("a"));
  EXPECT_LE(strict.number("serving.replica.ttft_ms"), 1500);
  EXPECT_LE(strict.number("serving.replica.tpot_ms"), 50);
  EXPECT_GT(strict.number("nodes"), price(agent(), rented("a")).number("nodes"));
  const Doc light =
      agent(R"("latency_percentile": 0.95, "precision": "bf16", "requests_per_second": 40, "tpot_ms": null)");
  EXPECT_EQ(price(light, rented("a")).text("status"), "ok");
}

TEST(ServingPools, AreSeparateOnlyWhereTheTrafficFillsThem) {
  const Doc heavy = agent(R"("model": "deepseek-v3", "stack": "vendor", "ttft_ms": 5000, "requests_per_second": 2000)");
  const Doc replica = price(heavy, rented("a"))["serving.replica"];
  EXPECT_EQ(replica.number("prefill.chips") + replica.number("decode.chips"), replica.number("chips"));
  EXPECT_GE(replica.number("decode.expert"), 8);
  const Doc light = price(heavy.with("requests_per_second", 0.5), rented("a"));
  EXPECT_EQ(light.number("nodes"), 2);
  EXPECT_FALSE(light.has("serving.replica.prefill"));
}

TEST(ServingQuery, SplitsItsChipsAsItIsTold) {
  const Doc layout = ask("throughput", query(R"("prefill_accelerators": 2)"))["0.layout"];
  EXPECT_EQ(layout.number("prefill.chips"), 2);
  EXPECT_LE(layout.number("decode.chips"), 6);
  EXPECT_EQ(ask_text("throughput", query(R"("prefill_accelerators": 8)").dump()).text("errors.0.path"),
            "0.prefill_accelerators");
}

TEST(ServingQuery, TakesDraftsOrWhatTheyYieldButNoMoreThanTheyCan) {
  const auto tpot_ms = [](std::string_view members) { return ask("throughput", query(members)).number("0.tpot_ms"); };
  EXPECT_LT(tpot_ms(R"("speculative_tokens": 3)"), tpot_ms(""));
  EXPECT_EQ(tpot_ms(R"("acceptance_length": 2.5)"), tpot_ms(R"("speculative_tokens": 3, "acceptance_length": 2.5)"));
  const Doc refused = ask_text("throughput", query(R"("speculative_tokens": 1, "acceptance_length": 3)").dump());
  EXPECT_EQ(refused.text("errors.0.path"), "0.acceptance_length");
}

}  // namespace
}  // namespace flopcost::test
