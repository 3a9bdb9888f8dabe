#include "performance/serving/serving_step.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "performance/model/model.hpp"
#include "performance/serving/serving_load.hpp"
#include "serving_support.hpp"

namespace flopcost {
namespace {

/// Every peak reached and nothing wasted, so that times can be worked out by hand.
constexpr ServingConstants kIdeal{.matmul_efficiency = 1,
                                  .bandwidth_efficiency = 1,
                                  .link_efficiency = 1,
                                  .cache_read_efficiency = 1,
                                  .attention_efficiency = 1,
                                  .expert_efficiency = 1,
                                  .layer_us = 0,
                                  .prompt_layer_us = 0,
                                  .hop_us = 0,
                                  .sequence_us = 0,
                                  .exchange_us = 0,
                                  .expert_width = 0,
                                  .mixed_step_share = 0,
                                  .draft_layers = 1,
                                  .request_ms = 0,
                                  .fp8_gain = 1};

Replica run(const ServingJob& job, const NodeShape& node, const ServingLayout& layout, double batch,
            const ServingConstants& constants = kIdeal) {
  const ServingWork work(job, node, constants);
  const Worker worker(work, layout);
  EXPECT_GE(worker.largest_batch(), batch);
  return Decoder(worker, Decoder::Prompts::own).at(batch);
}

/// An H100 with memory to spare, so that any layout fits.
NodeShape roomy_node() {
  static const Chip chip = [] {
    Chip roomy = *test_catalog().find_chip("h100");
    roomy.memory_gb = 1e4;
    return roomy;
  }();
  return usual_node(chip);
}

// Llama 3 8B has 6,979,321,856 parameters in its layers and 525,336,576 in each vocabulary table.
TEST(ServingMemory, NarrowsTheLayersButNotTheVocabulary) {
  const auto weights = [](Precision precision) {
    return run(serving_job("llama3-8b", precision, 10, 10), node_of("h100"), {}, 1).weight_bytes_per_chip;
  };
  EXPECT_DOUBLE_EQ(weights(Precision::bf16), 2 * 8'029'995'008.0);
  EXPECT_DOUBLE_EQ(weights(Precision::fp8), 6'979'321'856.0 + 4 * 525'336'576.0);
  EXPECT_DOUBLE_EQ(weights(Precision::int8), weights(Precision::fp8));
  EXPECT_DOUBLE_EQ(weights(Precision::fp4), 6'979'321'856.0 * 4.5 / 8 + 4 * 525'336'576.0);
}

TEST(ServingMemory, FourBitsAreForTheExpertsAndNativeIsTheCheckpoint) {
  // Mixtral has 45,097,156,608 parameters in experts, 1,343,225,856 in the rest of its layers and 262,144,000 in
  // tables.
  ServingJob job = serving_job("mixtral-8x7b", Precision::int4, 10, 10);
  const auto weights = [&] { return run(job, roomy_node(), {}, 1).weight_bytes_per_chip; };
  EXPECT_DOUBLE_EQ(weights(), 45'097'156'608.0 * 4.5 / 8 + 2 * (1'343'225'856.0 + 262'144'000.0));
  job.precision = Precision::native;
  job.model.weights = {WeightFormat::fp8, WeightFormat::fp8, WeightFormat::mxfp4};
  EXPECT_DOUBLE_EQ(weights(), 45'097'156'608.0 * 4.25 / 8 + 1'343'225'856.0 + 2 * 262'144'000.0);
}

TEST(ServingMemory, AnEngineAsInstalledKeepsAWideCache) {
  ServingJob job = serving_job("llama3-70b", Precision::fp8, 600, 400);
  job.tuned = false;
  EXPECT_DOUBLE_EQ(run(job, roomy_node(), {}, 1).cache_bytes_per_chip, 327'680'000);
}

TEST(ServingMemory, CacheWidthFollowsThePrecisionUnlessStated) {
  const auto cache = [](Precision precision, int kv_bits) {
    ServingJob job = serving_job("llama3-70b", precision, 600, 400);
    job.kv_bits = kv_bits;
    return run(job, roomy_node(), {}, 1).cache_bytes_per_chip;
  };
  EXPECT_DOUBLE_EQ(cache(Precision::bf16, 0), 327'680'000);
  EXPECT_DOUBLE_EQ(cache(Precision::int8, 0), 327'680'000);
  EXPECT_DOUBLE_EQ(cache(Precision::fp8, 0), 163'840'000);
  EXPECT_DOUBLE_EQ(cache(Precision::fp4, 0), 163'840'000);
  EXPECT_DOUBLE_EQ(cache(Precision::fp8, 16), 327'680'000);
}

TEST(ServingMemory, CacheSplitsNoFurtherThanItsHeads) {
  const ServingJob job = serving_job("llama3-70b", Precision::bf16, 600, 400);
  const auto cache = [&](ServingLayout layout) { return run(job, roomy_node(), layout, 1).cache_bytes_per_chip; };
  EXPECT_DOUBLE_EQ(cache({.tensor = 4}), 327'680'000.0 / 4);
  EXPECT_DOUBLE_EQ(cache({.tensor = 6}), 327'680'000.0 / 4);
  EXPECT_DOUBLE_EQ(cache({.tensor = 16}), 327'680'000.0 / 8);
  EXPECT_DOUBLE_EQ(cache({.tensor = 8, .pipeline = 2}), 327'680'000.0 / 16);
  EXPECT_DOUBLE_EQ(cache({.pipeline = 3}), 327'680'000.0 * 27 / 80);
}

TEST(ServingMemory, LatentCacheIsCopiedToTensorRanksButDividedAmongGroups) {
  const ServingJob job = serving_job("deepseek-v3", Precision::bf16, 600, 400);
  const double sequence = 61.0 * (512 + 64) * 2 * 1000;
  EXPECT_DOUBLE_EQ(run(job, roomy_node(), {.tensor = 8}, 16).cache_bytes_per_chip, 16 * sequence);
  EXPECT_DOUBLE_EQ(run(job, roomy_node(), {.expert = 8}, 16).cache_bytes_per_chip, 2 * sequence);
}

TEST(ServingMemory, GroupsHoldWholeExperts) {
  // Of Mixtral's eight experts, the fullest of three groups has three, and of four groups two.
  const ServingJob job = serving_job("mixtral-8x7b", Precision::bf16, 10, 10);
  const auto weights = [&](int groups) { return run(job, roomy_node(), {.expert = groups}, 1).weight_bytes_per_chip; };
  EXPECT_DOUBLE_EQ(weights(3) - weights(4), 2.0 * 32 * 3 * 4096 * 14336);
  EXPECT_DOUBLE_EQ(weights(7), weights(4));
}

TEST(ServingMemory, SlidingLayersHoldOnlyTheirWindow) {
  const ServingJob job = serving_job("gpt-oss-20b", Precision::bf16, 9000, 1000);
  EXPECT_DOUBLE_EQ(run(job, roomy_node(), {}, 1).cache_bytes_per_chip, 2048.0 * 12 * (10'000 + 128));
}

TEST(ServingMemory, BatchFillsWhatTheWeightsLeave) {
  // 0.9 x (76.8 - 16.06 GB) over 4096 x 131,072 bytes is 101.8.
  const ServingWork work(serving_job("llama3-8b", Precision::bf16, 2048, 2048), node_of("h100"), kIdeal);
  EXPECT_EQ(Worker(work, {}).largest_batch(), 101);
}

TEST(ServingSpeed, LoneRequestReadsWeightsAndCacheOnceAToken) {
  // 15.01 GB of weights, without the input table, and 1500 x 131,072 bytes of cache, at 3350 GB/s.
  const Replica replica = run(serving_job("llama3-8b", Precision::bf16, 1000, 1000), node_of("h100"), {}, 1);
  EXPECT_NEAR(replica.tpot_ms, 4.539, 0.003);
  EXPECT_NEAR(1000 * 1000 / replica.output_tokens_per_s, replica.ttft_ms + 999 * replica.tpot_ms, 1e-6);
}

TEST(ServingSpeed, LongPromptPaysForQuadraticAttention) {
  // At 989 TFLOPS: 1.396e15 in matrices and 32 x 16,384 x 1e10 / 2 = 2.621e15 in attention, 4062 ms. Activations add
  // 1e5 x 5.37 MB at 3350 GB/s, 160 ms, and the first step 8 ms.
  const ServingJob job = serving_job("llama3-8b", Precision::bf16, 100'000, 10);
  EXPECT_NEAR(run(job, node_of("h100"), {}, 1).ttft_ms, 4230, 2);
}

TEST(ServingSpeed, CacheHitsSaveThePrefillButNotTheAttention) {
  // The last tenth of the prompt above: a tenth of the matrices, 141.1 ms, and of the activations, 16.0 ms, but 19% of
  // the attention, 503.6 ms. The first step is 8.4 ms as before.
  ServingJob job = serving_job("llama3-8b", Precision::bf16, 100'000, 10);
  const Replica missed = run(job, node_of("h100"), {}, 1);
  job.prefix_hit_share = 0.9;
  const Replica hit = run(job, node_of("h100"), {}, 1);
  EXPECT_NEAR(hit.ttft_ms, 669.1, 1);
  EXPECT_EQ(hit.tpot_ms, missed.tpot_ms);
  EXPECT_EQ(hit.cache_bytes_per_chip, missed.cache_bytes_per_chip);
}

TEST(ServingSpeed, DraftsSpeedUpALoneRequestButNotAFullBatch) {
  // A step of 4.54 ms checks four tokens, and each of three drafts takes a layer, 0.13 ms, and the output table, 0.31.
  const ServingJob plain = serving_job("llama3-8b", Precision::bf16, 1000, 1000);
  ServingJob drafted = plain;
  drafted.speculative_tokens = 3;
  drafted.acceptance_length = 2.5;
  EXPECT_NEAR(run(drafted, roomy_node(), {}, 1).tpot_ms, (4.545 + 3 * (0.132 + 0.314)) / 2.5, 0.005);
  // With short contexts, a thousand requests are bound by arithmetic, and checking four tokens to keep 2.5 is a loss.
  ServingJob brief = serving_job("llama3-8b", Precision::bf16, 10, 100);
  const double undrafted = run(brief, roomy_node(), {}, 1000).output_tokens_per_s;
  brief.speculative_tokens = 3;
  brief.acceptance_length = 2.5;
  EXPECT_LT(run(brief, roomy_node(), {}, 1000).output_tokens_per_s, undrafted);
}

TEST(ServingSpeed, UsualAcceptanceIsAGeometricSeries) {
  EXPECT_EQ(typical_acceptance_length(0), 1);
  EXPECT_DOUBLE_EQ(typical_acceptance_length(3), 1 + 0.75 + 0.5625 + 0.421875);
}

TEST(ServingSpeed, AnEngineAsInstalledPaysItsFactors) {
  // Mixtral's lone step reads 2.95 GB outside its experts and 22.55 GB in them, which now takes twice as long.
  ServingJob job = serving_job("mixtral-8x7b", Precision::bf16, 1, 100);
  ServingConstants constants = kIdeal;
  constants.installed_kernels = 1;
  constants.installed_experts = 2;
  EXPECT_EQ(run(job, roomy_node(), {}, 1, constants).tpot_ms, run(job, roomy_node(), {}, 1).tpot_ms);
  job.tuned = false;
  EXPECT_NEAR(run(job, roomy_node(), {}, 1, constants).tpot_ms, 2 * (1.474 + 2 * 45.10 / 4) / 3.35, 0.01);
}

TEST(ServingSpeed, PromptsSlowOtherRequestsReplies) {
  // Both jobs have the same context halfway through the reply, so their decode steps are alike.
  const Replica chat = run(serving_job("llama3-8b", Precision::bf16, 100, 3900), node_of("h100"), {}, 64);
  const Replica summary = run(serving_job("llama3-8b", Precision::bf16, 2000, 100), node_of("h100"), {}, 64);
  EXPECT_LT(chat.prefill_share, 0.01);
  EXPECT_GT(summary.prefill_share, 0.6);
  EXPECT_GT(summary.tpot_ms, 2 * chat.tpot_ms);
  EXPECT_NEAR(1000 * 64 * 100 / summary.output_tokens_per_s, summary.ttft_ms + 99 * summary.tpot_ms, 1e-6)
      << "Little's law";
}

TEST(ServingSpeed, BatchReadsOnlyTheExpertsThatItTouches) {
  // Mixtral: 45.10e9 parameters in experts and 1.474e9 outside. One token touches 1/4 of the experts, two 7/16.
  const ServingJob job = serving_job("mixtral-8x7b", Precision::bf16, 1, 100);
  EXPECT_NEAR(run(job, roomy_node(), {}, 1).tpot_ms, 2 * (1.474 + 45.10 / 4) / 3.35, 0.01);
  // The other request's one-token prompt is one more pass, of 7.5 ms, in the 99 gaps of this reply.
  EXPECT_NEAR(run(job, roomy_node(), {}, 2).tpot_ms, 2 * (1.474 + 45.10 * 7 / 16) / 3.35 + 7.5 / 99, 0.02);
}

TEST(ServingSpeed, TensorRanksPayForTwoTreesALayer) {
  const ServingJob job = serving_job("llama3-70b", Precision::bf16, 100, 100);
  ServingConstants slow = kIdeal;
  slow.hop_us = 1;
  const double added_ms = run(job, roomy_node(), {.tensor = 8}, 1, slow).tpot_ms -  //
                          run(job, roomy_node(), {.tensor = 8}, 1).tpot_ms;
  EXPECT_NEAR(added_ms, 80 * 2 * 6 * 1e-3, 1e-9);
}

TEST(ServingSpeed, ScaleUpLinksBeatTheNetworkAndAMesh) {
  const ServingJob job = serving_job("llama3-70b", Precision::bf16, 4000, 100);
  NodeShape rack = roomy_node();
  rack.scaleup_domain = 64;
  EXPECT_LT(run(job, rack, {.tensor = 16}, 1).ttft_ms, 0.8 * run(job, roomy_node(), {.tensor = 16}, 1).ttft_ms);
  ServingConstants mesh = kIdeal;
  mesh.mesh_peers = 7;
  EXPECT_EQ(run(job, rack, {.tensor = 8}, 1, mesh).ttft_ms, run(job, rack, {.tensor = 8}, 1).ttft_ms);
  // A pair sends 160 x 16,384 bytes for each of 4001 tokens at a seventh of 450 GB/s.
  EXPECT_NEAR(run(job, rack, {.tensor = 2}, 1, mesh).ttft_ms - run(job, rack, {.tensor = 2}, 1).ttft_ms, 139.85, 0.01);
}

TEST(ServingSpeed, PipelineShortensALongPromptButNotAToken) {
  const ServingJob job = serving_job("llama3-70b", Precision::bf16, 500'000, 100);
  const Replica whole = run(job, roomy_node(), {}, 1);
  const Replica staged = run(job, roomy_node(), {.pipeline = 4}, 1);
  EXPECT_NEAR(staged.tpot_ms / whole.tpot_ms, 1, 1e-4);
  EXPECT_NEAR(staged.ttft_ms / whole.ttft_ms, 1.3 / 4, 1e-3);
}

TEST(ServingSpeed, WeightsWithoutAUnitAreWidened) {
  const auto compute = [](std::string_view chip, Precision precision) {
    const ServingJob job = serving_job("llama3-8b", precision, 10, 10);
    const NodeShape node = node_of(chip);
    return ServingWork(job, node, committed_constants(node)).dense_mlp.seconds_per_token;
  };
  EXPECT_EQ(compute("a100-80", Precision::fp8), compute("a100-80", Precision::bf16));
  EXPECT_EQ(compute("a100-80", Precision::fp4), compute("a100-80", Precision::bf16));
  EXPECT_EQ(compute("h100", Precision::int8), compute("h100", Precision::bf16));
  EXPECT_LT(compute("h100", Precision::fp8), compute("h100", Precision::bf16));
  EXPECT_EQ(compute("h100", Precision::fp4), compute("h100", Precision::bf16));
  EXPECT_EQ(compute("b200", Precision::int4), compute("b200", Precision::bf16));
  EXPECT_LT(compute("b200", Precision::fp4), compute("b200", Precision::fp8));
}

TEST(ServingSpeed, NoChipBeatsTheRoofline) {
  const ServingJob job = serving_job("llama3-8b", Precision::bf16, 500, 500);
  constexpr double kMultiplied = 6'979'321'856.0 + 525'336'576.0;
  for (const Chip& chip : test_catalog().chips) {
    if (!can_estimate(chip)) continue;
    const NodeShape node = usual_node(chip);
    for (const double batch : {1, 16, 64}) {
      const double bandwidth = 2 * chip.memory_gb_per_s * 1e9;
      const double bound =
          batch * sequence_bytes(job.model, 750).cache / bandwidth +
          std::max(2 * batch * kMultiplied / (2 * chip.bf16_tflops * 1e12), 2 * kMultiplied / bandwidth);
      EXPECT_GT(run(job, node, {.tensor = 2}, batch, committed_constants(node)).tpot_ms, 1000 * bound) << chip.id;
    }
  }
}

}  // namespace
}  // namespace flopcost
