#include "performance/model/model.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "catalog/limits.hpp"
#include "performance/model/collectives.hpp"
#include "training_support.hpp"

namespace flopcost {
namespace {

// The counts of the released weights, as listed by keras-hub, less the norms: two in each layer and a final one.
TEST(ModelCounts, EqualThePublishedWeightsLessTheirNorms) {
  EXPECT_EQ(parameters(preset("llama2-7b")), 6738415616 - 65 * 4096);
  EXPECT_EQ(parameters(preset("llama3-8b")), 8030261248 - 65 * 4096);
  EXPECT_EQ(parameters(preset("llama3-70b")), 70553706496 - 161 * 8192);
  EXPECT_EQ(parameters(preset("mixtral-8x7b")), 46702792704 - 65 * 4096);
  EXPECT_EQ(active_parameters(preset("mixtral-8x7b")), 12879925248 - 65 * 4096);
}

TEST(ModelCounts, AreNearThePublishedOnesWithBiasesTiedTablesAndLatentAttention) {
  struct Row {
    const char* id;
    double published;
    double tolerance;
  };
  for (const Row& row : {Row{"qwen3-235b-a22b", 235093634560, 1e-5}, Row{"gemma3-27b", 27009002240, 1e-4},
                         Row{"gpt-oss-120b", 116829156672, 1e-3}, Row{"deepseek-v3", 671e9, 0.5 / 671},
                         Row{"gpt3-175b", 175e9, 0.5 / 175}, Row{"llama4-maverick", 400e9, 0.005}}) {
    EXPECT_NEAR(parameters(preset(row.id)) / row.published, 1, row.tolerance) << row.id;
  }
}

TEST(ModelCache, FollowsTheKindOfAttention) {
  EXPECT_EQ(kv_bytes_per_token(preset("llama3-70b")), 327680);
  EXPECT_EQ(kv_bytes_per_token(preset("deepseek-v3")), 61 * (512 + 64) * 2);
  // 12 of 24 layers keep 128 tokens, at 2 x 8 x 64 x 2 bytes each.
  EXPECT_EQ(sequence_bytes(preset("gpt-oss-20b"), 1000).cache, 2048 * (12 * 1000 + 12 * 128));
  EXPECT_EQ(sequence_bytes(preset("gpt-oss-20b"), 100).cache, 2048 * 24 * 100);
}

TEST(ModelFlops, AreSixForEachWeightPlusUnmaskedAttention) {
  const double weights = 8029995008.0 - 128256.0 * 4096;
  EXPECT_EQ(training_flops_per_token(preset("llama3-8b"), 8192), 6 * weights + 6.0 * 32 * 4096 * 8192);
  // An encoder masks nothing.
  EXPECT_EQ(attention_flops_per_token(preset("bert-large"), 128), 4.0 * 24 * 1024 * 128);
}

TEST(ModelFlops, AWindowMatchesACountOfThePairs) {
  double pairs = 0;
  for (int token = 0; token < 4096; ++token) pairs += 12 * (token + 0.5) + 12 * std::min(token + 0.5, 128.0);
  EXPECT_DOUBLE_EQ(attention_flops_per_token(preset("gpt-oss-20b"), 4096), 4 * 64 * 64 * pairs / 4096);
}

TEST(TypicalArchitecture, IsValidAndHasTheParametersAskedFor) {
  for (int step = 0; step <= 160; ++step) {
    const double count = std::pow(10, 6 + step / 20.0);
    const Architecture model = typical_architecture(count);
    EXPECT_NEAR(parameters(model) / count, 1, 0.002) << count;
    Architecture completed = model;
    EXPECT_TRUE(complete_architecture(completed).empty()) << count;
    // With one or two layers, the MLP has a large rounding to take up.
    if (model.layers < 3) continue;
    EXPECT_GT(model.ffn, 2 * model.hidden) << count;
    EXPECT_LT(model.ffn, 5 * model.hidden) << count;
  }
}

TEST(TypicalArchitecture, CostsWhatARealModelOfThatSizeDoes) {
  const Architecture& real = preset("llama3-70b");
  const Architecture typical = typical_architecture(parameters(real));
  EXPECT_NEAR(training_flops_per_token(typical, 8192) / training_flops_per_token(real, 8192), 1, 0.01);
}

TEST(Collectives, MatchTheRingFormulas) {
  EXPECT_NEAR(all_reduce_seconds(1e9, 8, {450e9}, 1, {}), 3.889e-3, 0.5e-6);
  EXPECT_EQ(all_reduce_seconds(1e9, 1, {450e9, 1}, 1, {}), 0);
  EXPECT_DOUBLE_EQ(all_reduce_seconds(0, 8, {450e9, 1e-6}, 1, {}), 14e-6);
  EXPECT_DOUBLE_EQ(all_reduce_seconds(8e9, 8, {400e9}, 4, {50e9}), 2 * 7.0 / 8 * 0.02 + 2 * 3.0 / 4 * 0.02);
}

}  // namespace
}  // namespace flopcost
