#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

#include "accuracy/bundled.hpp"
#include "support/scenarios.hpp"

namespace flopcost::test {
namespace {

Doc ask_bundled(std::string_view verb, const Doc& document) {
  static Engine engine(bundled());
  return ask(engine, verb, document);
}

double share_within(const std::vector<double>& ratios, double error) {
  const auto count = std::ranges::count_if(ratios, [&](double ratio) { return std::abs(ratio - 1) <= error; });
  return static_cast<double>(count) / static_cast<double>(ratios.size());
}

nlohmann::json query_for(const nlohmann::json& run) {
  nlohmann::json query{{"kind", "inference"},
                       {"model", run.value("architecture", run.value("shaped_like", run["model"]))}};
  for (const char* key : {"accelerator", "accelerators", "precision", "stack", "input_len", "output_len", "concurrency",
                          "prefill_accelerators", "prefix_hit_share", "speculative_tokens", "acceptance_length"}) {
    if (run.contains(key)) query[key] = run[key];
  }
  return query;
}

// These runs made the constants, so this guards the verb against drifting from the fit. It does not measure accuracy.
TEST(ServingCalibration, CommittedConstantsExplainThePublishedRuns) {
  const auto document = nlohmann::json::parse(std::ifstream("pricing/runs/serving.json"));
  std::map<std::string, std::vector<double>> ratios;
  for (const auto& run : document.at("serving_runs")) {
    const Doc answer = ask_bundled("throughput", Doc::parse("[" + query_for(run).dump() + "]"));
    ASSERT_EQ(answer.text("0.status"), "ok") << run.at("id");
    for (const std::string key : {"output_tokens_per_s", "ttft_ms", "tpot_ms"}) {
      if (run.contains(key)) ratios[key].push_back(answer.number("0." + key) / run[key].get<double>());
    }
  }
  EXPECT_GE(share_within(ratios["output_tokens_per_s"], 0.2), 0.5);
  EXPECT_GE(share_within(ratios["output_tokens_per_s"], 0.65), 0.85);
  EXPECT_GE(share_within(ratios["tpot_ms"], 0.2), 0.5);
  // The fit's own median is 41%, which misses the aim of 30%: docs/accuracy-serving.md says why.
  EXPECT_GE(share_within(ratios["ttft_ms"], 0.45), 0.5);
}

// DeepSeek, "DeepSeek-V3/R1 Inference System Overview": one day of 608 billion prompt tokens, 56.3% of them cached, and
// 168 billion reply tokens at 20 to 22 a second, on a mean of 226.75 nodes of eight H800s. It is not among the runs.
TEST(ServingCalibration, DeepSeeksPublishedDayTakesAboutAsManyNodes) {
  const Doc day = inference(R"("model": "deepseek-v3", "requests_per_second": 1605.65, "input_len": 4383,
      "output_len": 1211, "precision": "fp8", "stack": "vendor", "prefix_hit_share": 0.563, "tpot_ms": 48,
      "traffic_shape": "flat")");
  const Doc option = Doc::object(R"("id": "a", "kind": "cloud", "accelerator": "h100", "purchase": "on_demand",
      "usd_per_node_hour": 16)");
  const Doc result = ask_bundled("evaluate", bare(day, {option}));
  EXPECT_GT(result.number("options.a.nodes"), 150);
  EXPECT_LT(result.number("options.a.nodes"), 400);
  EXPECT_GT(result.number("options.a.serving.replica.prefill.workers"), 0);
}

TEST(ServingCalibration, CacheHitsSaveThePrefillButNotTheAttention) {
  const auto rate = [](std::string_view prompt) {
    const Doc query = Doc::object(R"("kind": "inference", "model": "llama3-70b", "accelerator": "h200",
        "accelerators": 8, "precision": "fp8", "output_len": 500, "concurrency": 32)");
    return ask_bundled("throughput", Doc::parse("[" + query.with(prompt).dump() + "]")).number("0.output_tokens_per_s");
  };
  const double cached = rate(R"("input_len": 30000, "prefix_hit_share": 0.85)");
  EXPECT_GT(cached, 1.5 * rate(R"("input_len": 30000)"));
  EXPECT_GT(rate(R"("input_len": 4500)"), 1.15 * cached);
}

}  // namespace
}  // namespace flopcost::test
