#include "training_runs.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "files.hpp"
#include "inputs.hpp"
#include "performance/model/model.hpp"

namespace flopcost::calibrate {
namespace {

TrainingRuns read_runs(const std::filesystem::path& root, const std::string& file, const std::string& key) {
  constexpr double kUsualSeqLen = 4096;
  constexpr int kUsualChips = 1024;
  constexpr int kSmallModelChips = 64;
  constexpr double kSmallModel = 4e9;
  const auto chips = read_chips(root);
  const auto document = nlohmann::json::parse(read_text(root / "pricing/runs" / file));
  TrainingRuns runs;
  for (const auto& row : document.at(key)) {
    TrainingJob job;
    job.model = read_architecture(row.at("architecture"));
    job.seq_len = row.value("seq_len", kUsualSeqLen);
    job.global_batch_seqs = row.value("global_batch_seqs", typical_batch_seqs(job.model, job.seq_len, job.method));
    job.flexible_batch = !row.contains("global_batch_seqs");
    job.precision = row.value("precision", "").ends_with("fp8") ? Precision::fp8 : Precision::bf16;
    job.stack = row.value("stack", "") == "vendor" ? Stack::vendor : Stack::team;
    runs.push_back(
        {.id = row.at("id"),
         .model = row.at("model"),
         .source = row.at("source_group"),
         .flag = row.value("flag", ""),
         .year = row.at("year"),
         .chip = chips.at(row.value("stand_in", row.at("accelerator").get<std::string>())),
         .chips = row.value("accelerators", parameters(job.model) < kSmallModel ? kSmallModelChips : kUsualChips),
         .job = job,
         .tokens_per_s_per_chip = row.at("tokens_per_s_per_accelerator")});
  }
  return runs;
}

}  // namespace

TrainingRuns read_training_runs(const std::filesystem::path& root) {
  return read_runs(root, "training.json", "training_runs");
}

TrainingRuns read_whole_runs(const std::filesystem::path& root) {
  TrainingRuns runs = read_runs(root, "whole.json", "whole_runs");
  std::erase_if(runs, [](const TrainingRun& run) { return run.flag == "not_comparable"; });
  return runs;
}

}  // namespace flopcost::calibrate
