#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

#include "accuracy/bundled.hpp"
#include "performance/serving/serving.hpp"

namespace flopcost {
namespace {

double share_within(const std::vector<double>& ratios, double error) {
  const auto count = std::ranges::count_if(ratios, [&](double ratio) { return std::abs(ratio - 1) <= error; });
  return static_cast<double>(count) / static_cast<double>(ratios.size());
}

// These runs made the constants, so this guards the model against drifting from them. It does not measure accuracy.
TEST(ServingCalibration, CommittedConstantsExplainThePublishedRuns) {
  const std::map<std::string, Precision> precisions{
      {"bf16", Precision::bf16}, {"fp8", Precision::fp8}, {"int8", Precision::int8}, {"fp4", Precision::fp4}};
  const auto document = nlohmann::json::parse(std::ifstream("pricing/runs/serving.json"));
  std::vector<double> throughput;
  std::vector<double> first_token;
  std::vector<double> each_token;
  for (const auto& run : document.at("serving_runs")) {
    const ServingJob job{.model = bundled().find_model(run.at("model").get<std::string>())->architecture,
                         .precision = precisions.at(run.at("precision")),
                         .input_len = run.at("input_len"),
                         .output_len = run.at("output_len")};
    const NodeShape node = bundled_node(run.at("accelerator").get<std::string>());
    const auto served = serve_on(job, node, run.at("accelerators"), run.value("concurrency", 0.0),
                                 serving_constants(Figures(bundled().figures), *node.chip, job.precision));
    ASSERT_TRUE(served) << run.at("id");
    throughput.push_back(served->output_tokens_per_s / run.at("output_tokens_per_s").get<double>());
    if (!run.contains("ttft_ms")) continue;
    first_token.push_back(served->ttft_ms / run.at("ttft_ms").get<double>());
    each_token.push_back(served->tpot_ms / run.at("tpot_ms").get<double>());
  }
  EXPECT_GE(share_within(throughput, 0.2), 0.5);
  EXPECT_GE(share_within(throughput, 0.5), 0.9);
  EXPECT_GE(share_within(each_token, 0.2), 0.5);
  EXPECT_GE(share_within(first_token, 0.3), 0.5);
}

}  // namespace
}  // namespace flopcost
