#include "training_runs.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>
#include <stdexcept>

#include "api/engine.hpp"
#include "files.hpp"
#include "inputs.hpp"
#include "performance/model/model.hpp"
#include "performance/training/goodput.hpp"
#include "scenario/training_inputs.hpp"

namespace flopcost::calibrate {
namespace {

using nlohmann::json;

template <class Enum>
Enum choice_of(const json& row, const std::string& key, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, row.value(key, std::string(names.front())));
  if (found == names.end()) throw std::runtime_error(row.value("id", "a run") + " has an unknown " + key);
  return static_cast<Enum>(found - names.begin());
}

TrainingJob job_of(const json& row) {
  constexpr double kUsualSeqLen = 4096;
  TrainingJob job;
  job.model = read_architecture(row.at("architecture"));
  job.method = choice_of<Method>(row, "method", kMethodNames);
  job.lora_rank = row.value("lora_rank", 0);
  job.samples = job.model.vocab == 0 ? Samples::images : Samples::text;
  job.seq_len = row.value("seq_len", kUsualSeqLen);
  job.global_batch_seqs = row.value("global_batch_seqs", typical_batch_seqs(job.model, job.seq_len, job.method));
  job.flexible_batch = !row.contains("global_batch_seqs");
  job.precision = row.value("precision", "").ends_with("fp8") ? Precision::fp8 : Precision::bf16;
  job.stack = choice_of<Stack>(row, "stack", kStackNames);
  return job;
}

TrainingRun run_of(const json& row, const std::map<std::string, Chip>& chips) {
  constexpr int kUsualChips = 1024;
  constexpr int kSmallModelChips = 64;
  constexpr double kSmallModel = 4e9;
  const TrainingJob job = job_of(row);
  TrainingRun run{
      .id = row.at("id"),
      .model = row.at("model"),
      .source = row.at("source_group"),
      .flag = row.value("flag", ""),
      .year = row.at("year"),
      .chip = chips.at(row.value("stand_in", row.at("accelerator").get<std::string>())),
      .chips = row.value("accelerators", parameters(job.model) < kSmallModel ? kSmallModelChips : kUsualChips),
      .job = job,
      .routing = choice_of<Routing>(row, "routing", kRoutingNames),
      .tokens_per_s_per_chip = row.at("tokens_per_s_per_accelerator")};
  // An export model has its stand-in's arithmetic, and one node or two barely feel its slower links.
  if (row.contains("stand_in") && is_handicapped(run)) run.flag = "stand_in";
  // The architecture is CLIP's image tower alone, so the text tower's work counts as more images.
  if (row.contains("forward_gflops_per_sample")) {
    const double image_flops = job.seq_len * training_flops_per_token(job.model, job.seq_len) / 3;
    run.tokens_per_s_per_chip *= 1e9 * row.at("forward_gflops_per_sample").get<double>() / image_flops;
  }
  return run;
}

/// With the engine's typical times, in minutes. An accuracy test holds the result against the engine's own.
double typical_goodput(const TrainingRun& run, double failures_per_node_day) {
  const double nodes = run.chips / 8.0;
  const double writing = checkpoint_bytes(run.job) / (0.5e9 * nodes) / 60;
  return best_goodput({.mean_between = 24 * 60 / (nodes * failures_per_node_day),
                       .checkpoint = std::max(0.25, writing),
                       .restart = 15,
                       .wait = 10})
      .share;
}

double failure_rate(const std::filesystem::path& root) {
  const json file = json::parse(read_text(root / "pricing/onprem.json"));
  for (const json& figure : file.at("figures")) {
    if (figure.at("id") == "failure/any") return figure.at("value");
  }
  throw std::runtime_error("pricing/onprem.json has no failure rate");
}

}  // namespace

TrainingData read_training_data(const std::filesystem::path& root) {
  const auto chips = read_chips(root);
  const double failures = failure_rate(root);
  TrainingData data{.given = parse_catalog(read_text(root / "pricing/accelerators.json")).figures};
  for (const std::string name : {"training", "whole"}) {
    const json file = json::parse(read_text(root / "pricing/runs" / (name + ".json")));
    for (const json& row : file.at(name + "_runs")) {
      TrainingRun run = run_of(row, chips);
      if (run.flag == "not_comparable") continue;
      run.whole = name == "whole";
      if (run.whole) run.goodput = typical_goodput(run, failures);
      data.runs.push_back(std::move(run));
    }
  }
  return data;
}

}  // namespace flopcost::calibrate
