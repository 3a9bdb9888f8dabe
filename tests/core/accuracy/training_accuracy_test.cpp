// The committed constants against the runs they were fitted to. docs/accuracy-training.md has the held-out errors.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

#include "accuracy/bundled.hpp"
#include "performance/model/model.hpp"
#include "performance/training/training.hpp"

namespace flopcost {
namespace {

using nlohmann::json;

/// The share of a published run's hours that the fit takes to have survived failures.
constexpr double kTypicalGoodput = 0.97;

std::optional<TrainingEstimate> train(const TrainingJob& job, const NodeShape& node, int chips) {
  return best_layout(job, node, chips,
                     training_constants(Figures(bundled().figures), *node.chip, job.stack, job.precision));
}

double training_rate(const TrainingJob& job, const NodeShape& node, int chips) {
  return train(job, node, chips).value().tokens_per_s_per_chip;
}

json published(const std::string& file, const char* key) {
  return json::parse(std::ifstream("pricing/runs/" + file)).at(key);
}

TrainingJob job_of(const json& run) {
  json model = run.at("architecture");
  model["id"] = "run";
  TrainingJob job{.model = parse_catalog(json{{"models", {model}}}.dump()).models.at(0).architecture,
                  .seq_len = run.value("seq_len", 4096.0),
                  .precision = run.value("precision", "").ends_with("fp8") ? Precision::fp8 : Precision::bf16,
                  .stack = run.value("stack", "team") == "team" ? Stack::team : Stack::vendor};
  job.global_batch_seqs = run.value("global_batch_seqs", typical_batch_seqs(job.model, job.seq_len, job.method));
  return job;
}

NodeShape node_in(const json& run) {
  return bundled_node(run.value("stand_in", run.at("accelerator").get<std::string>()));
}
double measured(const json& run) { return run.at("tokens_per_s_per_accelerator"); }

double at_share(std::vector<double> errors, double share) {
  std::ranges::sort(errors);
  return errors.at(static_cast<std::size_t>(share * static_cast<double>(errors.size())));
}

TEST(TrainingAccuracy, CountsAndMfuAgreeWithEveryPublishedRun) {
  for (const json& run : published("training.json", "training_runs")) {
    const TrainingJob job = job_of(run);
    Chip chip = *node_in(run).chip;
    // These rows' MFU is against a peak of 1,300 TFLOPS, where the catalogue has 1,307.
    if (chip.id == "mi300x") chip.bf16_tflops = 1300;
    const double mfu = measured(run) / tokens_per_s_at_peak(job, chip);
    EXPECT_EQ(active_parameters(job.model), run.at("active_parameters").get<double>()) << run.at("id");
    // The MFU is listed to three decimals, from a rate that is listed to as few as three digits.
    EXPECT_NEAR(mfu, run.at("mfu").get<double>(), 0.0005 + 0.05 * mfu / measured(run)) << run.at("id");
  }
}

TEST(TrainingAccuracy, CommittedConstantsExplainTheSteadyRatesTheyWereFittedTo) {
  std::vector<double> errors;
  double in_range = 0;
  for (const json& run : published("training.json", "training_runs")) {
    const TrainingJob job = job_of(run);
    const auto estimate = train(job, node_in(run), run.at("accelerators"));
    ASSERT_TRUE(estimate) << run.at("id");
    const double truth = measured(run) / estimate->tokens_per_s_per_chip;
    const Evidence evidence = training_evidence(Figures(bundled().figures), *node_in(run).chip, job);
    errors.push_back(std::abs(1 / truth - 1));
    in_range += evidence.low <= truth && truth <= evidence.high ? 1 : 0;
  }
  EXPECT_LE(at_share(errors, 0.5), 0.1);
  EXPECT_LE(at_share(errors, 0.9), 0.3);
  EXPECT_NEAR(in_range / static_cast<double>(errors.size()), 0.8, 0.1);
}

TEST(TrainingAccuracy, CommittedOverheadExplainsTheWholeRunsItWasFittedTo) {
  std::vector<double> errors;
  for (const json& run : published("whole.json", "whole_runs")) {
    if (run.value("flag", "") == "not_comparable") continue;
    const TrainingJob job = job_of(run);
    const double kept = kTypicalGoodput * (1 - whole_run_overhead(Figures(bundled().figures), job.model));
    const double rate = training_rate(job, node_in(run), run.value("accelerators", 512));
    errors.push_back(std::abs(kept * rate / measured(run) - 1));
  }
  EXPECT_LE(at_share(errors, 0.5), 0.2);
}

// AXLearn (arXiv:2507.05411, Table 3) has one Trainium2 at 0.41 of an H100 on Llama 2 70B, or 0.35 against Megatron-LM.
// Tuned Trainium2 runs lie between 21 and 27% MFU.
TEST(TrainingAccuracy, Trainium2AgreesWithItsEvidence) {
  const TrainingJob job{
      .model = bundled().find_model("llama3-70b")->architecture, .seq_len = 8192, .global_batch_seqs = 1024};
  const auto trainium = train(job, bundled_node("trainium2"), 1024).value();
  EXPECT_NEAR(trainium.mfu, 0.24, 0.03);
  EXPECT_NEAR(trainium.tokens_per_s_per_chip / training_rate(job, bundled_node("h100"), 256), 0.38, 0.03);
}

}  // namespace
}  // namespace flopcost
