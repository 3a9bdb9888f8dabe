// The committed constants against the runs they were fitted to. docs/accuracy-training.md has the held-out errors.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "accuracy/bundled.hpp"
#include "performance/model/model.hpp"
#include "performance/training/training.hpp"
#include "scenario/workload.hpp"

namespace flopcost {
namespace {

using nlohmann::json;

std::optional<TrainingEstimate> train(const TrainingJob& job, const NodeShape& node, int chips) {
  return best_layout(job, node, chips, training_constants(Figures(bundled().figures), *node.chip, job));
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
  job.method =
      static_cast<Method>(std::ranges::find(kMethodNames, run.value("method", "pretrain")) - kMethodNames.begin());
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
    // Two rows' MFU is against a peak of 1,300 TFLOPS, where the catalogue has 1,307.
    if (chip.id == "mi300x" && run.at("source_group") == "torchtitan") chip.bf16_tflops = 1300;
    const double mfu = measured(run) / tokens_per_s_at_peak(job, chip);
    EXPECT_EQ(run.value("has_experts", false), job.model.experts > 0) << run.at("id");
    EXPECT_EQ(active_parameters(job.model), run.at("active_parameters").get<double>()) << run.at("id");
    // The MFU is listed to three decimals, from a rate that is listed to as few as three digits.
    EXPECT_NEAR(mfu, run.at("mfu").get<double>(), 0.0005 + 0.05 * mfu / measured(run)) << run.at("id");
  }
}

/// What the `throughput` verb answers when it is told only what a user would know of the run.
json answer_for(const json& run) {
  static Engine engine(bundled());
  json query{{"kind", "training"},
             {"model", run.at("architecture")},
             {"accelerator", node_in(run).chip->id},
             {"accelerators", run.value("accelerators", run.at("active_parameters") < 4e9 ? 64 : 1024)},
             {"precision", job_of(run).precision == Precision::fp8 ? "fp8" : "bf16"}};
  for (const char* key : {"seq_len", "global_batch_seqs", "stack", "method", "lora_rank"}) {
    if (run.contains(key)) query[key] = run.at(key);
  }
  return json::parse(engine.call("throughput", json::array({query}).dump(), "{}")).at(0);
}

struct Score {
  std::vector<double> errors;
  double in_range = 0;

  void add(double truth, double estimate, double low, double high) {
    errors.push_back(std::abs(estimate / truth - 1));
    in_range += low <= truth && truth <= high ? 1 : 0;
  }
  [[nodiscard]] double coverage() const { return in_range / static_cast<double>(errors.size()); }
};

TEST(TrainingAccuracy, TheEngineExplainsTheSteadyRatesThatItWasFittedToAndRefusesNone) {
  std::map<std::string, Score> kinds;
  for (const json& run : published("training.json", "training_runs")) {
    const json answer = answer_for(run);
    ASSERT_EQ(answer.at("status"), "ok") << run.at("id");
    const std::string flag = run.value("flag", "");
    if (flag == "untuned" || flag == "nonstandard_hardware" || flag == "unfused_attention") continue;
    kinds[run.contains("method")        ? "tuning"
          : run.contains("has_experts") ? "experts"
                                        : "dense"]
        .add(measured(run), answer.at("tokens_per_s_per_accelerator"), answer.at("low"), answer.at("high"));
  }
  for (const auto& [kind, median] : {std::pair{"dense", 0.09}, {"experts", 0.15}, {"tuning", 0.12}}) {
    EXPECT_LE(at_share(kinds[kind].errors, 0.5), median) << kind;
    EXPECT_NEAR(kinds[kind].coverage(), 0.8, 0.1) << kind;
  }
  for (const char* kind : {"dense", "experts"}) EXPECT_LE(at_share(kinds[kind].errors, 0.9), 0.3) << kind;
}

TEST(TrainingAccuracy, TheEngineExplainsTheWholeRunsThatItWasFittedTo) {
  Score score;
  for (const json& run : published("whole.json", "whole_runs")) {
    if (run.value("flag", "") == "not_comparable" || job_of(run).model.vocab == 0) continue;
    const json answer = answer_for(run);
    score.add(measured(run), answer.at("sustained_tokens_per_s_per_accelerator"), answer.at("sustained_low"),
              answer.at("sustained_high"));
  }
  EXPECT_LE(at_share(score.errors, 0.5), 0.2);
  EXPECT_NEAR(score.coverage(), 0.8, 0.1);
}

TEST(TrainingAccuracy, TheVendorsStackIsNeverSlowerThanATeams) {
  for (const Chip& chip : bundled().chips) {
    if (!can_estimate(chip)) continue;
    for (const Method method : {Method::pretrain, Method::lora}) {
      TrainingJob job{.model = bundled().find_model("llama3-8b")->architecture,
                      .seq_len = 4096,
                      .global_batch_seqs = 512,
                      .method = method};
      const double team = training_rate(job, usual_node(chip), 64);
      job.stack = Stack::vendor;
      EXPECT_GT(training_rate(job, usual_node(chip), 64), team) << chip.id;
    }
  }
}

TEST(TrainingAccuracy, EveryModelInTheCatalogueTrainsByEveryMethod) {
  for (const Model& model : bundled().models) {
    for (const Method method : {Method::pretrain, Method::finetune, Method::lora, Method::qlora}) {
      const TrainingJob job{.model = model.architecture, .seq_len = 8192, .global_batch_seqs = 4096, .method = method};
      const auto estimate = train(job, bundled_node("gb300"), 1024);
      ASSERT_TRUE(estimate) << model.id;
      EXPECT_TRUE(estimate->mfu > 0.02 && estimate->mfu < 0.7) << model.id << " " << estimate->mfu;
    }
  }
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
