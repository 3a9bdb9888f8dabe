#include "performance/training/training.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "performance/training/training_evidence.hpp"
#include "training_support.hpp"

namespace flopcost {
namespace {

TrainingJob llama_70b() { return training_job("llama3-70b", 8192, 1024); }

Evidence evidence_of(std::string_view chip, Precision precision = Precision::bf16) {
  return training_evidence(Figures(test_catalog().figures), *node_of(chip).chip, {.precision = precision});
}

TEST(TrainingPhysics, AFixedBatchScalesAtALoss) {
  double previous = kUnlimited;
  for (const int chips : {64, 512, 4096, 32768, 100000}) {
    const double rate = training_rate(llama_70b(), node_of("h100"), chips);
    EXPECT_LT(rate, previous) << chips;
    previous = rate;
  }
  EXPECT_LT(previous, 0.4 * training_rate(llama_70b(), node_of("h100"), 512));
}

TEST(TrainingPhysics, OneMoreNodeChangesNoMoreThanAnIdleNodeInSeventeen) {
  TrainingJob job = llama_70b();
  job.flexible_batch = true;
  for (int nodes = 16; nodes < 200; ++nodes) {
    const double change =
        training_rate(job, node_of("h100"), 8 * nodes + 8) / training_rate(job, node_of("h100"), 8 * nodes);
    EXPECT_NEAR(change, 1, 1.0 / 16) << nodes;
  }
}

TEST(TrainingPhysics, AWeakerNetworkSlowsAFleetButNotOneNode) {
  const TrainingJob small = training_job("llama3-8b", 8192, 64);
  NodeShape node = node_of("h100");
  const double alone = training_rate(small, node, 8);
  double previous = kUnlimited;
  for (const double gbps : {3200, 400, 100, 25}) {
    node.network_gbps = gbps;
    EXPECT_LT(training_rate(llama_70b(), node, 512), previous) << gbps;
    previous = training_rate(llama_70b(), node, 512);
    EXPECT_EQ(training_rate(small, node, 8), alone);
  }
  EXPECT_LT(previous, 0.6 * training_rate(llama_70b(), node_of("h100"), 512));
}

TEST(TrainingPhysics, PcieCardsAvoidTensorParallelism) {
  TrainingJob job = training_job("llama3-8b", 4096, 256);
  const double best = training_rate(job, node_of("l40s"), 8);
  job.pinned.tensor = 8;
  EXPECT_LT(training_rate(job, node_of("l40s"), 8), 0.5 * best);
}

TEST(TrainingPhysics, LongSequencesAreSlowerAndAreSplit) {
  const auto long_run = train(training_job("llama3-70b", 1 << 20, 8), node_of("h100"), 1024).value();
  EXPECT_GT(long_run.layout.context, 1);
  EXPECT_LT(long_run.tokens_per_s_per_chip, 0.1 * training_rate(llama_70b(), node_of("h100"), 1024));
}

TEST(TrainingPhysics, LargeMixturesSpreadTheirExperts) {
  TrainingJob job = training_job("deepseek-v3", 4096, 4096);
  job.stack = Stack::vendor;
  EXPECT_GE(train(job, node_of("gb200"), 256).value().layout.expert, 8);
}

TEST(TrainingPhysics, MemoryDecidesWhatRuns) {
  TrainingJob job = llama_70b();
  EXPECT_FALSE(train(training_job("llama3-405b", 8192, 1024), node_of("h100"), 8));
  EXPECT_FALSE(train(job, node_of("h100"), 8));
  EXPECT_TRUE(train(job, node_of("tpu-v6e"), 32).value().compact_optimizer);
  EXPECT_FALSE(train(job, node_of("h100"), 64).value().compact_optimizer);
  job.method = Method::lora;
  EXPECT_TRUE(train(job, node_of("h100"), 4));
}

TEST(TrainingPhysics, Fp8AndLoraAreFasterButNotTwice) {
  TrainingJob fp8 = llama_70b();
  fp8.precision = Precision::fp8;
  TrainingJob lora = llama_70b();
  lora.method = Method::lora;
  lora.pinned.recompute = Recompute::none;
  for (const TrainingJob& job : {fp8, lora}) {
    const double gain = training_rate(job, node_of("h100"), 256) / training_rate(llama_70b(), node_of("h100"), 256);
    EXPECT_GT(gain, 1.2);
    EXPECT_LT(gain, 1.7);
  }
}

TEST(TrainingPhysics, ATeamsFineTuneRecomputesWholeLayersUnlessToldNotTo) {
  TrainingJob job = training_job("llama3-8b", 2048, 8);
  job.method = Method::lora;
  const auto policy = [&] { return train(job, node_of("h100"), 8).value().layout.recompute; };
  EXPECT_EQ(policy(), Recompute::full);
  job.pinned.recompute = Recompute::none;
  EXPECT_EQ(policy(), Recompute::none);
  job.pinned = {};
  job.stack = Stack::vendor;
  EXPECT_EQ(policy(), Recompute::none);
}

TEST(TrainingPhysics, OnlyAFullFineTuneThatCannotFitUpdatesOnTheHost) {
  TrainingJob job = training_job("llama3-70b", 2048, 16);
  job.method = Method::finetune;
  const TrainingEstimate squeezed = train(job, node_of("h100"), 8).value();
  EXPECT_TRUE(squeezed.offloaded_optimizer);
  EXPECT_EQ(squeezed.memory.optimizer, 0);
  // An eighth of 70.55B parameters, at a nanosecond each.
  EXPECT_NEAR(squeezed.step.optimizer, 8.82, 0.1);
  EXPECT_FALSE(train(job, node_of("h100"), 32).value().offloaded_optimizer);
  EXPECT_FALSE(train(job, node_of("h100"), 2));
}

TEST(TrainingPhysics, PaddingCostsAsMuchAsTokensDo) {
  TrainingJob padded = llama_70b();
  padded.filled_share = 0.25;
  const NodeShape node = node_of("h100");
  const double rate = training_rate(padded, node, 256);
  EXPECT_DOUBLE_EQ(rate, training_rate(llama_70b(), node, 256) / 4);
  const TrainingConstants constants = fitted_constants(padded, node);
  EXPECT_DOUBLE_EQ(tokens_per_s_bound(padded, node, 128, 256, constants),
                   tokens_per_s_bound(llama_70b(), node, 128, 256, constants) / 4);
}

TEST(TrainingConstants, RoutingIsBalancedOnlyForTheVendorUnlessStated) {
  const auto imbalance = [](Stack stack, Routing routing) {
    const TrainingJob job{.model = preset("mixtral-8x7b"), .stack = stack, .routing = routing};
    return fitted_constants(job, node_of("h100")).routing_imbalance;
  };
  EXPECT_GT(imbalance(Stack::team, Routing::automatic), 0);
  EXPECT_GT(imbalance(Stack::vendor, Routing::real), 0);
  EXPECT_EQ(imbalance(Stack::vendor, Routing::automatic), 0);
  EXPECT_EQ(imbalance(Stack::team, Routing::balanced), 0);
}

TEST(TrainingEvidence, DiffusionIsLessCertainThanImagesAndImagesThanText) {
  const auto high = [](Samples samples) {
    return training_evidence(Figures(test_catalog().figures), *node_of("h100").chip, {.samples = samples}).high;
  };
  EXPECT_GT(high(Samples::images), 1.2 * high(Samples::text));
  EXPECT_GT(high(Samples::diffusion), high(Samples::images));
}

TEST(TrainingConstants, TheVendorIsFasterOnEveryChip) {
  TrainingJob vendor = llama_70b();
  vendor.stack = Stack::vendor;
  for (const Chip& chip : test_catalog().chips) {
    if (!can_estimate(chip)) continue;
    const NodeShape node = usual_node(chip);
    EXPECT_GT(training_rate(vendor, node, 512), training_rate(llama_70b(), node, 512)) << chip.id;
  }
}

TEST(TrainingConstants, ComeFromTheFamilyThenItsSoftwareThenAll) {
  FigureMap map;
  map["training/hopper/matmul_efficiency"].value = 0.7;
  map["training/cuda/matmul_efficiency"].value = 0.6;
  map["training/any/matmul_efficiency"].value = 0.5;
  const auto efficiency = [&](std::string_view chip) {
    return training_constants(Figures(map), *node_of(chip).chip, {.stack = Stack::vendor}).matmul_efficiency;
  };
  EXPECT_EQ(efficiency("h200"), 0.7);
  EXPECT_EQ(efficiency("l40s"), 0.6);
  EXPECT_EQ(efficiency("gaudi3"), 0.5);
  map["training/hopper/matmul_efficiency"].value = -1;
  EXPECT_EQ(efficiency("h200"), 0.6);
}

TEST(TrainingEvidence, RangesWidenAsRunsGrowScarce) {
  double previous = 1;
  for (const char* chip : {"h100", "trainium2", "trainium3", "mi300x", "gaudi3"}) {
    EXPECT_GT(evidence_of(chip).high, previous) << chip;
    EXPECT_LT(evidence_of(chip).low, 1 / previous) << chip;
    previous = evidence_of(chip).high;
  }
  EXPECT_EQ(evidence_of("trainium3").runs, 0);
  EXPECT_EQ(evidence_of("trainium2").runs_at_precision, 5);
  EXPECT_EQ(evidence_of("trainium2", Precision::fp8).runs_at_precision, 0);
  EXPECT_GT(evidence_of("trainium2", Precision::fp8).high, 1.1 * evidence_of("trainium2").high);
  const Evidence experts =
      training_evidence(Figures(test_catalog().figures), *node_of("h100").chip, training_job("mixtral-8x7b", 4096, 8));
  EXPECT_GT(experts.high, evidence_of("h100").high);
}

TEST(TrainingDefaults, TheBatchGrowsWithTheModel) {
  EXPECT_EQ(typical_batch_seqs(preset("llama2-7b"), 4096, Method::pretrain), 1024);
  EXPECT_EQ(typical_batch_seqs(preset("llama3-405b"), 8192, Method::pretrain), 2048);
  EXPECT_EQ(typical_batch_seqs(preset("llama3-405b"), 8192, Method::lora), 64);
  EXPECT_EQ(typical_batch_seqs(preset("llama2-7b"), 1e7, Method::finetune), 1);
}

TEST(TrainingDefaults, TheOverheadOfAWholeRunStaysInItsRange) {
  const Figures figures(test_catalog().figures);
  const Figure& range = *figures.find("training/any/whole_run_overhead");
  for (const Model& model : test_catalog().models) {
    EXPECT_GT(whole_run_overhead(figures, model.architecture), range.low) << model.id;
    EXPECT_LT(whole_run_overhead(figures, model.architecture), range.high) << model.id;
  }
  EXPECT_GT(whole_run_overhead(figures, preset("llama3-8b")), whole_run_overhead(figures, preset("llama3-70b")));
}

}  // namespace
}  // namespace flopcost
