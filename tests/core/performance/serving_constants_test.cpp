#include "performance/serving_constants.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

#include "serving_support.hpp"

namespace flopcost {
namespace {

TEST(ServingConstants, ComeFromTheNearestScope) {
  FigureMap map;
  map["serving/h100/layer_us"].value = 1;
  map["serving/hopper/layer_us"].value = 2;
  map["serving/cuda/layer_us"].value = 3;
  map["serving/any/layer_us"].value = 4;
  const auto layer_us = [&](std::string_view chip) {
    return serving_constants(Figures(map), *test_catalog().find_chip(chip), Precision::bf16).layer_us;
  };
  EXPECT_EQ(layer_us("h100"), 1);
  EXPECT_EQ(layer_us("h200"), 2);
  EXPECT_EQ(layer_us("l40s"), 3);
  EXPECT_EQ(layer_us("gaudi3"), 4);
}

TEST(ServingConstants, AnUnusableFigureIsIgnored) {
  FigureMap map;
  map["serving/any/matmul_efficiency"].value = 0;
  map["serving/any/hop_us"].value = kUnknown;
  EXPECT_EQ(serving_constants(Figures(map), Chip{}, Precision::bf16), ServingConstants{});
}

TEST(ServingEvidence, CountsRunsAndWidensWhereTheyAreFew) {
  const Figures figures(test_catalog().figures);
  const Evidence h100 = serving_evidence(figures, *test_catalog().find_chip("h100"), Precision::fp8);
  const Evidence trainium = serving_evidence(figures, *test_catalog().find_chip("trainium2"), Precision::fp8);
  const Evidence unknown = serving_evidence(figures, Chip{}, Precision::fp8);
  EXPECT_EQ(h100.runs, 9);
  EXPECT_EQ(h100.runs_at_precision, 6);
  EXPECT_EQ(trainium.runs, 4);
  EXPECT_EQ(trainium.runs_at_precision, 0);
  EXPECT_EQ(unknown.runs, 0);
  EXPECT_LT(h100.low, 1);
  EXPECT_GT(h100.high, 1);
  EXPECT_GT(trainium.high / trainium.low, h100.high / h100.low);
  EXPECT_GT(unknown.high / unknown.low, trainium.high / trainium.low);
  EXPECT_EQ(serving_evidence(figures, *test_catalog().find_chip("trainium3"), Precision::fp8).low, unknown.low);
}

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
    const ServingJob job = serving_job(run.at("model").get<std::string>(), precisions.at(run.at("precision")),
                                       run.at("input_len"), run.at("output_len"));
    const auto served =
        serve(job, run.at("accelerator").get<std::string>(), run.at("accelerators"), run.value("concurrency", 0.0));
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
