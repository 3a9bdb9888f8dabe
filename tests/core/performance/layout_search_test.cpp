#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "performance/training/layout_cost.hpp"
#include "training_support.hpp"

namespace flopcost {
namespace {

/// The standard fixes this generator's output, but not that of its distributions.
class Dice {
 public:
  explicit Dice(unsigned seed) : bits_(seed) {}
  int below(std::size_t count) { return static_cast<int>(bits_() % count); }
  /// From 1 to `most`, evenly in the logarithm.
  int size(double most) { return static_cast<int>(std::pow(most, below(1001) / 1000.0)); }
  int sometimes(int value) { return below(8) == 0 ? value : 0; }

 private:
  std::mt19937 bits_;
};

struct Case {
  TrainingJob job;
  NodeShape node;
  int chips = 0;
};

Case random_case(Dice& dice) {
  const Catalog& catalog = test_catalog();
  const Chip* chip = &catalog.chips[dice.below(catalog.chips.size())];
  if (!can_estimate(*chip)) chip = catalog.find_chip("h100");
  Case drawn{.job = {.model = catalog.models[dice.below(catalog.models.size())].architecture,
                     .seq_len = 128.0 * dice.size(1024),
                     .global_batch_seqs = 1.0 * dice.size(16384),
                     .flexible_batch = dice.below(2) == 0,
                     .precision = static_cast<Precision>(dice.below(2)),
                     .stack = static_cast<Stack>(dice.below(2)),
                     .method = static_cast<Method>(dice.below(4))},
             .node = usual_node(*chip),
             .chips = dice.size(4096) * (dice.below(4) == 0 ? 1 : 8)};
  if (dice.below(4) == 0) drawn.node.network_gbps = 25;
  drawn.job.pinned = {.data = dice.sometimes(dice.size(16)),
                      .tensor = dice.sometimes(dice.size(12)),
                      .pipeline = dice.sometimes(dice.size(12)),
                      .context = dice.sometimes(dice.size(4)),
                      .expert = dice.sometimes(dice.size(4)),
                      .micro_batch = dice.sometimes(dice.size(6)),
                      .sharding = static_cast<Sharding>(dice.sometimes(dice.below(4))),
                      .recompute = static_cast<Recompute>(dice.sometimes(dice.below(4)))};
  return drawn;
}

void expect_pins_honoured(const Layout& pinned, const Layout& layout) {
  for (const auto degree :
       {&Layout::data, &Layout::tensor, &Layout::pipeline, &Layout::context, &Layout::expert, &Layout::micro_batch}) {
    EXPECT_TRUE(pinned.*degree == 0 || pinned.*degree == layout.*degree);
  }
  EXPECT_TRUE(pinned.sharding == Sharding::automatic || pinned.sharding == layout.sharding);
  EXPECT_TRUE(pinned.recompute == Recompute::automatic || pinned.recompute == layout.recompute);
}

void expect_consistent(const Case& drawn, const TrainingEstimate& found) {
  const auto& [job, node, chips] = drawn;
  const Layout& layout = found.layout;
  const double rate = found.tokens_per_s_per_chip;
  expect_pins_honoured(job.pinned, layout);
  EXPECT_EQ(layout.data * layout.tensor * layout.pipeline * layout.context + found.idle_chips, chips);
  EXPECT_GE(found.idle_chips, 0);
  EXPECT_LE(layout.tensor, job.model.heads);
  EXPECT_LE(layout.pipeline, job.model.layers);
  EXPECT_EQ(layout.data * layout.context % layout.expert, 0);
  EXPECT_LE(total(found.memory), 1e9 * node.chip->memory_gb);
  EXPECT_NEAR(found.global_batch_seqs * job.seq_len / total(found.step) / chips / rate, 1, 1e-12);
  EXPECT_LE(rate, tokens_per_s_ceiling(job, node, fitted_constants(job, node)));
  EXPECT_TRUE(found.mfu > 0 && found.mfu < 1) << found.mfu;
  const double moved = std::abs(std::log2(found.global_batch_seqs / job.global_batch_seqs));
  EXPECT_LE(moved, job.flexible_batch ? 0.5 + 1e-9 : 0);
}

TEST(LayoutSearch, FindsWhatAnExhaustiveSearchDoes) {
  Dice dice(1);
  int feasible = 0;
  for (int trial = 0; trial < 600; ++trial) {
    SCOPED_TRACE(trial);
    const Case drawn = random_case(dice);
    const auto pruned = train(drawn.job, drawn.node, drawn.chips);
    const auto all =
        best_layout_exhaustive(drawn.job, drawn.node, drawn.chips, fitted_constants(drawn.job, drawn.node));
    ASSERT_EQ(pruned.has_value(), all.has_value());
    if (!pruned) continue;
    ++feasible;
    EXPECT_EQ(pruned->tokens_per_s_per_chip, all->tokens_per_s_per_chip);
    EXPECT_EQ(pruned->layout, all->layout);
    expect_consistent(drawn, *pruned);
  }
  EXPECT_GT(feasible, 300);
}

TEST(LayoutSearch, PinningTheChosenLayoutGivesTheSameSpeed) {
  Dice dice(2);
  for (int trial = 0; trial < 300; ++trial) {
    auto [job, node, chips] = random_case(dice);
    const auto chosen = train(job, node, chips);
    if (!chosen) continue;
    job.pinned = chosen->layout;
    EXPECT_EQ(training_rate(job, node, chips), chosen->tokens_per_s_per_chip) << trial;
  }
}

TEST(LayoutSearch, AnyShapeGivesAConsistentAnswerOrNone) {
  Dice dice(3);
  int feasible = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    SCOPED_TRACE(trial);
    Case drawn = random_case(dice);
    Architecture& model = drawn.job.model;
    for (int* size : {&model.layers, &model.hidden, &model.heads, &model.kv_heads, &model.head_dim, &model.v_head_dim,
                      &model.ffn, &model.vocab, &model.experts, &model.top_k, &model.dense_layers, &model.kv_lora_rank,
                      &model.sliding_window, &model.sliding_layers}) {
      if (dice.below(4) == 0) *size = dice.size(1e6);
    }
    drawn.job.seq_len = dice.size(1e7);
    drawn.job.global_batch_seqs = dice.size(1e9);
    drawn.chips = dice.size(2e9);
    const auto found = train(drawn.job, drawn.node, drawn.chips);
    if (found) expect_consistent(drawn, *found);
    feasible += found ? 1 : 0;
  }
  EXPECT_GT(feasible, 300);
}

TEST(LayoutSearch, ImpossiblePinsGiveNothing) {
  TrainingJob job = training_job("llama3-8b", 8192, 512);
  for (const Layout& pinned : {Layout{.tensor = 64}, Layout{.pipeline = 33}, Layout{.expert = 2}, Layout{.data = 513},
                               Layout{.data = 256, .tensor = 8}, Layout{.micro_batch = 1024}, Layout{.tensor = -1},
                               Layout{.data = -1}, Layout{.tensor = 1, .pipeline = 1, .sharding = Sharding::none}}) {
    job.pinned = pinned;
    EXPECT_FALSE(train(job, node_of("h100"), 1024));
  }
}

TEST(LayoutSearch, MalformedJobsGiveNothing) {
  EXPECT_FALSE(train(training_job("llama3-8b", 8192, 512), node_of("h100"), 0));
  EXPECT_FALSE(train(training_job("llama3-8b", 8192, 512), node_of("axion"), 8));
  EXPECT_FALSE(train(training_job("llama3-8b", kUnknown, 512), node_of("h100"), 8));
  EXPECT_FALSE(train(training_job("llama3-8b", 8192, 0), node_of("h100"), 8));
  EXPECT_FALSE(train({.seq_len = 8192, .global_batch_seqs = 512}, node_of("h100"), 8));
}

}  // namespace
}  // namespace flopcost
