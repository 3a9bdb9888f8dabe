#include "performance/training/layout_cost.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "performance/model/model.hpp"
#include "training_support.hpp"

namespace flopcost {
namespace {

/// Kernels at peak and no traffic hidden, so that times can be worked out by hand.
constexpr TrainingConstants kPeakKernels{.matmul_efficiency = 1,
                                         .attention_efficiency = 1,
                                         .expert_efficiency = 1,
                                         .fp8_gain = 1,
                                         .exposed_tensor = 1,
                                         .exposed_expert = 1,
                                         .exposed_data = 1};

/// 1 PFLOPS, with memory that neither fills nor takes time. Its links achieve 400 and 40 GB/s.
const Chip kRoundChip{.bf16_tflops = 1000,
                      .fp8_tflops = 2000,
                      .memory_gb = 1e6,
                      .memory_gb_per_s = 1e18,
                      .scaleup_gb_per_s = 500,
                      .scaleup_domain = 8,
                      .per_node = 8,
                      .network_gbps = 3200};

TrainingEstimate laid_out(TrainingJob job, Layout layout, const TrainingConstants& constants = kPeakKernels) {
  for (int* degree : {&layout.data, &layout.tensor, &layout.pipeline, &layout.context, &layout.expert,
                      &layout.micro_batch, &layout.interleave}) {
    *degree = std::max(*degree, 1);
  }
  if (layout.sharding == Sharding::automatic) layout.sharding = Sharding::none;
  if (layout.recompute == Recompute::automatic) layout.recompute = Recompute::none;
  job.pinned = layout;
  const int chips = layout.data * layout.tensor * layout.pipeline * layout.context;
  return best_layout(job, usual_node(kRoundChip), chips, constants).value();
}

TEST(LayoutTime, OneChipWithPerfectKernelsReachesPeak) {
  TrainingJob job = training_job("llama3-8b", 8192, 4);
  EXPECT_NEAR(laid_out(job, {}).mfu, 1, 1e-9);
  EXPECT_NEAR(laid_out(job, {}).tokens_per_s_per_chip, 1e15 / 51.470401536e9, 1e-3);
  job.model.vocab = 0;
  EXPECT_NEAR(laid_out(job, {.recompute = Recompute::full}).mfu, 0.75, 1e-9);
}

TEST(LayoutTime, Fp8SpeedsTheLayersButNotAttentionOrTheOutput) {
  TrainingJob job = training_job("llama3-8b", 8192, 1);
  job.precision = Precision::fp8;
  const double flops = 6 * 6979321856.0 / 2 + 6 * 525336576.0 + 6.0 * 32 * 4096 * 8192;
  EXPECT_NEAR(laid_out(job, {}).step.compute, 8192 * flops / 1e15, 1e-9);
}

TEST(LayoutTime, ThePipelineIdlesAsItsScheduleSays) {
  TrainingJob job = training_job("gpt3-175b", 1e7, 64);  // So long that messages weigh nothing.
  job.model.vocab = 0;
  for (const auto& [interleave, idle] : {std::pair{1, 0.0986}, std::pair{3, 0.0352}}) {
    const StepTime step = laid_out(job, {.pipeline = 8, .interleave = interleave}).step;
    EXPECT_NEAR(step.pipeline / total(step), idle, 1e-4) << interleave;
  }
}

TEST(LayoutTime, UnevenStagesWaitForTheFullest) {
  TrainingJob job = training_job("llama3-8b", 1 << 20, 1e6);
  job.model.vocab = 0;
  EXPECT_NEAR(laid_out(job, {.pipeline = 5}).mfu, 32.0 / (5 * 7), 1e-3);
}

TEST(LayoutTime, TensorParallelismAllReducesFourTimesALayer) {
  const double all_reduce = 2 * 7.0 / 8 * (2.0 * 8192 * 4096) / 400e9 + 2 * 3 * 5e-6;
  EXPECT_NEAR(laid_out(training_job("llama3-8b", 8192, 1), {.tensor = 8}).step.tensor, 32 * 4 * all_reduce, 1e-9);
}

TEST(LayoutTime, ReplicasExchangeGradientsOverBothLevels) {
  const TrainingJob job = training_job("llama3-8b", 8192, 64);
  const double bytes = 2 * parameters(job.model);
  const double gather = 7.0 / 8 * bytes / 400e9 + 3.0 / 4 * bytes / (8 * 40e9) + 32 * (3 * 5e-6 + 2 * 20e-6);
  EXPECT_NEAR(laid_out(job, {.data = 32}).step.data, 2 * gather, 1e-9);
  // Sharded weights are gathered twice and their gradients scattered, for each of two micro-batches.
  EXPECT_NEAR(laid_out(job, {.data = 32, .sharding = Sharding::full, .shard_group = 32}).step.data, 6 * gather, 1e-9);
}

TEST(LayoutTime, TokensVisitTheirExpertsFourTimesALayer) {
  const double all_to_all = 7.0 / 8 * (2 * 2.0 * 4096 * 4096) / 400e9 + 3 * 5e-6;
  const TrainingJob job = training_job("mixtral-8x7b", 4096, 8);
  EXPECT_NEAR(laid_out(job, {.data = 8, .expert = 8}).step.expert, 32 * 4 * all_to_all, 1e-9);
}

TEST(LayoutTime, ATokenCrossesTheNetworkOnceForEachDomainThatItReaches) {
  // Eight choices among four domains reach 4 (1 - 0.75^8) of them, and three in four of those are elsewhere.
  const double bytes = 0.75 * 4 * (1 - std::pow(0.75, 8)) * (2.0 * 4096 * 4096);
  const double all_to_all = bytes / 40e9 + 3 * 5e-6 + 2 * 20e-6;
  const TrainingJob job = training_job("qwen3-235b-a22b", 4096, 32);
  EXPECT_NEAR(laid_out(job, {.data = 32, .expert = 32}).step.expert, 94 * 4 * all_to_all, 1e-9);
}

TEST(LayoutTime, AnAllToAllGoesAQuarterOfTheWayRoundEachRingOfATorus) {
  NodeShape pod = usual_node(kRoundChip);
  pod.scaleup_domain = 512;
  const auto seconds = [&](double dimensions) { return Fabric(pod, dimensions).scatter(512, 1, 2).seconds_per_byte; };
  EXPECT_NEAR(seconds(3) / seconds(0), 3 * 8 / 4.0, 1e-9);
}

TEST(LayoutTime, EveryChipWaitsForTheBusiestExperts) {
  TrainingConstants uneven = kPeakKernels;
  uneven.routing_imbalance = 0.1;
  const TrainingJob job = training_job("mixtral-8x7b", 4096, 8);
  const Layout layout{.data = 8, .expert = 8};
  const double experts = 4096 * 6.0 * 32 * 2 * 3 * 4096 * 14336 / 1e15;
  const double traffic = 32 * 4 * 7.0 / 8 * (2 * 2.0 * 4096 * 4096) / 400e9;
  EXPECT_NEAR(laid_out(job, layout, uneven).step.expert - laid_out(job, layout).step.expert,
              3 * 0.1 * (experts + traffic), 1e-9);
}

TEST(LayoutTime, Fp8DoesNothingForWhatNarrowExpertsLose) {
  TrainingConstants narrow = kPeakKernels;
  narrow.expert_half_width = 14336;
  TrainingJob job = training_job("mixtral-8x7b", 4096, 1);
  const double experts = 4096 * 6.0 * 32 * 2 * 3 * 4096 * 14336 / 1e15;
  for (const Precision precision : {Precision::bf16, Precision::fp8}) {
    job.precision = precision;
    EXPECT_NEAR(laid_out(job, {}, narrow).step.compute - laid_out(job, {}).step.compute, experts, 1e-9);
  }
}

/// Four layers of width 1,024 with eight heads, and no vocabulary.
TrainingJob job_of_layers(const Attention& attention, const Mlp& mlp, double seq_len) {
  Architecture model{.layers = 4,
                     .hidden = 1024,
                     .heads = 8,
                     .kv_heads = 8,
                     .head_dim = 128,
                     .v_head_dim = 128,
                     .ffn = std::max(mlp.ffn, mlp.expert_ffn),
                     .experts = mlp.experts,
                     .top_k = mlp.top_k};
  model.groups = LayerGroups({{.layers = 4, .attention = attention, .mlp = mlp}});
  return {.model = model, .seq_len = seq_len, .global_batch_seqs = 8};
}

constexpr Softmax kFullAttention{.heads = 8, .kv_heads = 8, .head_dim = 128, .v_head_dim = 128};

TEST(LayerKinds, ChunkedAttentionCostsNoMoreInALongerSequence) {
  Softmax chunked = kFullAttention;
  chunked.reach = Reach::chunked;
  chunked.window = 2048;
  const auto step = [](const Attention& attention, double seq_len) {
    return laid_out(job_of_layers(attention, {.ffn = 4096}, seq_len), {.context = 2}).step;
  };
  EXPECT_NEAR(step(chunked, 65536).compute, 32 * step(kFullAttention, 2048).compute, 1e-9);
  EXPECT_NEAR(step(chunked, 65536).context, step(kFullAttention, 2048).context, 1e-9);
}

TEST(LayerKinds, RecurrentLayersTakeTimeByTheTokenAndPassOnlyTheirState) {
  for (const Attention& attention :
       {Attention(Linear{.heads = 8, .key_heads = 8, .head_dim = 128, .v_head_dim = 128, .conv = 4}),
        Attention(StateSpace{.heads = 16, .head_dim = 64, .state = 128, .state_groups = 8, .conv = 4})}) {
    const auto estimate = [&](double seq_len) {
      return laid_out(job_of_layers(attention, {}, seq_len), {.context = 2});
    };
    EXPECT_NEAR(estimate(65536).step.compute, 16 * estimate(4096).step.compute, 1e-9);
    EXPECT_NEAR(estimate(65536).step.context, estimate(4096).step.context, 1e-9);
    // Each keeps two values of the model's width and five of its own, for 2,048 tokens in four layers.
    EXPECT_EQ(estimate(4096).memory.activations, 2.0 * 7 * 1024 * 2048 * 4);
  }
}

TEST(LayerKinds, ALayerThatIsOnlyAnMlpAllReducesHalfAsOften) {
  const auto seconds = [](const Attention& attention) {
    return laid_out(job_of_layers(attention, {.ffn = 4096}, 4096), {.tensor = 8}).step.tensor;
  };
  EXPECT_NEAR(seconds(std::monostate()), seconds(kFullAttention) / 2, 1e-12);
}

TEST(LayerKinds, LatentExpertsAreSentTheLatent) {
  const TrainingJob job =
      job_of_layers(kFullAttention, {.experts = 8, .top_k = 2, .expert_ffn = 512, .expert_latent = 256}, 4096);
  const double all_to_all = 7.0 / 8 * (2 * 2.0 * 256 * 4096) / 400e9 + 3 * 5e-6;
  EXPECT_NEAR(laid_out(job, {.data = 8, .expert = 8}).step.expert, 4 * 4 * all_to_all, 1e-9);
}

TEST(LayerKinds, TablesTakeMemoryOnEveryChipAndNoTime) {
  TrainingJob job = job_of_layers(kFullAttention, {.ffn = 4096}, 4096);
  const TrainingEstimate plain = laid_out(job, {.data = 8});
  job.model.table_parameters = 8'000'000'000;
  const TrainingEstimate with_tables = laid_out(job, {.data = 8});
  EXPECT_EQ(total(with_tables.memory) - total(plain.memory), 16e9);
  EXPECT_EQ(total(with_tables.step), total(plain.step));
}

TEST(LayoutMemory, QloraHoldsTheLayersInFourBitsAndAQuarter) {
  TrainingJob job = training_job("llama3-8b", 2048, 1);
  job.method = Method::qlora;
  const double weights = 6979321856.0 * 4.25 / 8 + 2 * 2 * 525336576.0;
  EXPECT_NEAR(laid_out(job, {}).memory.weights, weights, 1);
  EXPECT_NEAR(training_state_bytes(job), weights + checkpoint_bytes(job), 1);
}

TEST(LayoutTime, KeysAndValuesCircleThreeTimesALayer) {
  const double gather = 3.0 / 4 * (32768 * 4096.0) / 400e9 + 2 * 5e-6;
  EXPECT_NEAR(laid_out(training_job("llama3-8b", 32768, 1), {.context = 4}).step.context, 32 * 3 * gather, 1e-9);
}

TEST(LayoutTime, AFixedBatchThatDoesNotDivideWaitsForTheFullestReplica) {
  const auto compute = [](double batch) {
    return laid_out(training_job("llama3-8b", 8192, batch), {.data = 8}).step.compute;
  };
  EXPECT_EQ(compute(9), compute(16));
  EXPECT_DOUBLE_EQ(compute(9), 2 * compute(8));
}

// Korthikanti et al., "Reducing Activation Recomputation in Large Transformer Models", as kept in Calculon's tables.
TEST(LayoutMemory, Gpt3KeepsThePublishedActivations) {
  const auto estimate = laid_out(training_job("gpt3-175b", 2048, 64), {.tensor = 8, .pipeline = 8, .interleave = 3});
  EXPECT_DOUBLE_EQ(estimate.memory.activations, 12.3515625 * (1 << 30));
}

TEST(LayoutMemory, ShardingDividesSixteenBytesAParameter) {
  const TrainingJob job = training_job("llama3-8b", 8192, 64);
  const double count = parameters(job.model);
  const auto state = [&](const Layout& layout) {
    const ChipMemory memory = laid_out(job, layout).memory;
    return (total(memory) - memory.activations) / count;
  };
  const double gathered_layers = 6.0 / 32;
  EXPECT_NEAR(state({.data = 64}), 16, 1e-9);
  EXPECT_NEAR(state({.data = 64, .sharding = Sharding::optimizer}), 4 + 12.0 / 64, 1e-9);
  EXPECT_NEAR(state({.data = 64, .sharding = Sharding::full, .shard_group = 64}), 0.25 + gathered_layers, 1e-9);
  EXPECT_NEAR(state({.data = 64, .sharding = Sharding::full, .shard_group = 8}), 2 + gathered_layers, 1e-9);
  EXPECT_EQ(training_state_bytes(job), 16 * count);
  EXPECT_EQ(checkpoint_bytes(job), 14 * count);
}

TEST(LayoutMemory, LoraTrainsOnlyItsAdapters) {
  TrainingJob job = training_job("llama3-8b", 2048, 1);
  job.method = Method::lora;
  job.lora_rank = 16;
  // Query and output, key and value, and the MLP's three matrices.
  const double adapters = 32 * 16 * (2 * (4096 + 4096) + 2 * (4096 + 1024) + 3 * (4096 + 14336));
  EXPECT_EQ(checkpoint_bytes(job), 14 * adapters);
  EXPECT_EQ(laid_out(job, {}).memory.optimizer, 12 * adapters);
  const double flops = 4 * (6979321856.0 + 525336576) + 6 * adapters + 6.0 * 32 * 4096 * 2048;
  EXPECT_NEAR(laid_out(job, {}).step.compute, 2048 * flops / 1e15, 1e-9);
}

}  // namespace
}  // namespace flopcost
