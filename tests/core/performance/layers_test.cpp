#include <gtest/gtest.h>

#include <cmath>

#include "performance/model/model.hpp"

// The sizes are those of the named models' configs, and each expected figure is worked out beside it or from the shapes
// of that model's matrices in transformers 5.17.0.

namespace flopcost {
namespace {

Architecture stack_of(int layers, const Attention& attention, int hidden) {
  return {.layers = layers, .hidden = hidden, .groups = LayerGroups({{.layers = layers, .attention = attention}})};
}

constexpr Softmax kDeepSeekSparse{.reach = Reach::sparse,
                                  .heads = 128,
                                  .kv_heads = 128,
                                  .head_dim = 192,
                                  .v_head_dim = 128,
                                  .q_lora_rank = 1536,
                                  .kv_lora_rank = 512,
                                  .rope_dim = 64,
                                  .window = 2048,
                                  .index_heads = 64,
                                  .index_dim = 128};
constexpr Softmax kLlama4Local{
    .reach = Reach::chunked, .heads = 40, .kv_heads = 8, .head_dim = 128, .v_head_dim = 128, .window = 8192};
constexpr Compressed kV4Picking{.heads = 64,
                                .head_dim = 512,
                                .q_lora_rank = 1024,
                                .o_lora_rank = 1024,
                                .o_groups = 8,
                                .window = 128,
                                .ratio = 4,
                                .top_k = 512,
                                .index_heads = 64,
                                .index_dim = 128};
constexpr Linear kQwenDelta{.heads = 64, .key_heads = 16, .head_dim = 128, .v_head_dim = 128, .conv = 4};

TEST(RecurrentLayers, HoldTheirMatricesAndAStateThatDoesNotGrow) {
  struct Row {
    const char* name;
    Architecture model;
    double parameters_in_a_layer;
    double state_bytes;
  };
  const Linear kimi{.heads = 96, .key_heads = 96, .head_dim = 128, .v_head_dim = 128, .conv = 4, .decay_rank = 128};
  const StateSpace mamba{.heads = 64, .head_dim = 64, .state = 128, .state_groups = 8, .conv = 4};
  for (const Row& row : {Row{"Qwen3.5 397B", stack_of(45, kQwenDelta, 4096), 118'013'952, 192'061'440},
                         Row{"Kimi K3", stack_of(69, kimi, 7168), 443'727'872, 449'372'160},
                         Row{"Nemotron 3 Nano", stack_of(23, mamba, 2688), 38'731'776, 49'082'368}}) {
    EXPECT_EQ(parameters(row.model), row.model.layers * row.parameters_in_a_layer) << row.name;
    for (const double context : {1.0, 1e6}) {
      EXPECT_EQ(sequence_bytes(row.model, context).total(), row.state_bytes) << row.name;
      EXPECT_EQ(decode_bytes(row.model, context).total(), 2 * row.state_bytes) << row.name;
    }
  }
  EXPECT_EQ(decode_attention_flops(stack_of(1, kQwenDelta, 4096), 1e6), 7 * 64 * 128 * 128);
}

TEST(SparseAttention, StoresEveryTokenAndScoresThemAllButReadsTheBest) {
  const Architecture layer = stack_of(1, kDeepSeekSparse, 7168);
  Softmax dense = kDeepSeekSparse;
  dense.reach = Reach::full;
  dense.index_heads = 0;
  EXPECT_EQ(parameters(layer) - parameters(stack_of(1, dense, 7168)), 13'959'168);
  EXPECT_EQ(61 * kv_bytes_per_token(layer), 85'888);
  EXPECT_EQ(decode_bytes(layer, 131'072).cache, 2 * (128 * 131'072 + 576 * 2048));
  EXPECT_NEAR(decode_attention_flops(layer, 131'072), 2.72e9, 0.005e9);
  EXPECT_NEAR(decode_attention_flops(stack_of(1, dense, 7168), 131'072), 36.5e9, 0.05e9);
}

TEST(CompressedAttention, KeepsAWindowAndOneEntryForEveryFewTokens) {
  Compressed layer = kV4Picking;
  EXPECT_EQ(sequence_bytes(stack_of(1, layer, 4096), 32'768).cache, 2 * (128 * 512 + 8192 * (512 + 128)));
  EXPECT_EQ(decode_attention_flops(stack_of(1, layer, 4096), 32'768), 4 * 64 * 512 * (128 + 512) + 2 * 64 * 128 * 8192);
  layer.shares_cache = true;
  EXPECT_EQ(sequence_bytes(stack_of(1, layer, 4096), 32'768).cache, 2 * 128 * 512);
  EXPECT_EQ(decode_bytes(stack_of(1, layer, 4096), 32'768).cache, 2 * ((128 + 512) * 512 + 8192 * 128));
  layer.ratio = 0;
  EXPECT_EQ(parameters(stack_of(1, layer, 4096)), 106'954'752);
}

TEST(ChunkedAttention, KeepsOneChunkAndReadsHalfOfItOnAverage) {
  const Architecture layer = stack_of(1, kLlama4Local, 5120);
  EXPECT_EQ(sequence_bytes(layer, 32'768).cache, 4096 * 8192);
  EXPECT_EQ(decode_bytes(layer, 32'768).cache, 4096 * 4096);
  EXPECT_EQ(attention_flops_per_token(layer, 32'768), 2 * 40 * 128 * 8192);
}

TEST(PromptAttention, EqualsTheSumOverItsTokens) {
  struct Row {
    Attention attention;
    double (*flops_at)(double position);
  };
  Softmax sliding = kLlama4Local;
  sliding.reach = Reach::sliding;
  for (const Row& row : {Row{kLlama4Local, [](double at) { return 20'480 * std::fmod(at, 8192); }},
                         Row{sliding, [](double at) { return 20'480 * std::min(at, 8192.0); }},
                         Row{kDeepSeekSparse, [](double at) { return 278'528 * std::min(at, 2048.0) + 16'384 * at; }},
                         Row{kV4Picking, [](double at) {
                               return 131'072 * (std::min(at, 128.0) + std::min(at / 4, 512.0)) + 4096 * at;
                             }}}) {
    for (const auto& [from, to] : {std::pair{0, 1000}, {0, 30'000}, {25'500, 30'000}}) {
      double sum = 0;
      for (int token = from; token < to; ++token) sum += row.flops_at(token + 0.5);
      EXPECT_NEAR(prompt_attention_flops(stack_of(1, row.attention, 4096), from, to) / sum, 1, 1e-9)
          << from << " " << to;
    }
  }
}

TEST(SplitByHeads, DividesACacheUpToItsHeadsAndALatentNotAtAll) {
  const auto share = [](const Attention& attention, int chips) {
    const Architecture layer = stack_of(1, attention, 4096);
    return sequence_bytes(layer, 1000, chips).total() / sequence_bytes(layer, 1000).total();
  };
  EXPECT_EQ(share(kLlama4Local, 4), 0.25);
  EXPECT_EQ(share(kLlama4Local, 16), 0.125);
  EXPECT_EQ(share(kQwenDelta, 16), 1.0 / 16);
  EXPECT_EQ(share(kDeepSeekSparse, 8), 1);
  EXPECT_EQ(share(kV4Picking, 8), 1);
}

TEST(LatentExperts, WorkAtTheirOwnWidth) {
  const Mlp experts{.experts = 512, .top_k = 22, .expert_ffn = 2688, .expert_latent = 1024, .gated = false};
  const Architecture model{.layers = 40, .hidden = 4096, .groups = LayerGroups({{.layers = 40, .mlp = experts}})};
  EXPECT_EQ(parameter_parts(model).routed_experts, 40.0 * 512 * 2 * 1024 * 2688);
  EXPECT_EQ(parameter_parts(model).dense_mlp, 40.0 * 4096 * (512 + 2 * 1024));
  EXPECT_EQ(routed_width(model), 1024);
  EXPECT_EQ(sublayers(model), 40);
}

}  // namespace
}  // namespace flopcost
