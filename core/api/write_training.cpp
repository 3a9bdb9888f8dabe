#include "api/write_training.hpp"

#include <algorithm>

#include "api/write_parts.hpp"
#include "base/text.hpp"
#include "performance/model/model.hpp"
#include "performance/training/training_evidence.hpp"
#include "plan/job.hpp"

namespace flopcost {
namespace {

/// The features of this job that no published run on the chip has, in words.
std::vector<std::string_view> unmeasured_features(const TrainingJob& job, const Chip& chip, const Catalog& catalog) {
  std::vector<std::string_view> features;
  const auto check = [&](bool needed, std::string_view words, bool (*has)(const PublishedRun&)) {
    const auto shows = [&](const PublishedRun& run) { return run.accelerator == chip.id && has(run); };
    if (needed && std::ranges::none_of(catalog.training_runs, shows)) features.push_back(words);
  };
  using Run = const PublishedRun&;
  check(job.precision == Precision::fp8, "FP8", [](Run run) { return run.precision.ends_with("fp8"); });
  check(expert_layers(job.model) > 0, "experts", [](Run run) { return run.experts; });
  check(job.method == Method::finetune, "full fine-tuning", [](Run run) { return run.method == "finetune"; });
  check(job.method == Method::lora, "LoRA", [](Run run) { return run.method.ends_with("lora"); });
  check(job.method == Method::qlora, "QLoRA", [](Run run) { return run.method == "qlora"; });
  if (has_unmeasured_layers(job.model)) features.emplace_back("this model's kind of attention");
  return features;
}

std::string unmeasured_words(const TrainingJob& job, const Chip& chip, bool has_runs, const Catalog& catalog) {
  std::string words;
  const std::vector<std::string_view> features = unmeasured_features(job, chip, catalog);
  for (const std::string_view& feature : features) {
    words += words.empty()                  ? join({"No published run on ", chip.name, " uses "})
             : &feature == &features.back() ? " or "
                                            : ", ";
    words += feature;
  }
  if (!words.empty()) words += ".";
  if (!has_runs) words = join({"No training run on ", chip.name, " has been published."});
  if (job.samples == Samples::text) return words;
  return join({words, words.empty() ? "" : " ",
               job.samples == Samples::diffusion ? "Diffusion is unchecked on any chip."
                                                 : "Only two sources check training on images."});
}

}  // namespace

void write_training_evidence(const Workload& workload, const Source& source, const Catalog& catalog, double rate,
                             double kept, Json& into) {
  into["sustained_tokens_per_s_per_accelerator"] = number(rate * kept);
  if (!source.speed.estimated()) return;
  const Evidence& evidence = source.speed.evidence;
  const double reach = whole_run_reach(catalog.look_up(), evidence.high);
  // A run with no overhead is as certain as its steady rate, and none outruns that rate's own range.
  const bool has_overhead = workload.as<Training>()->overhead_share > 0;
  into.update(numbers(
      {{"sustained_low", rate * kept * (has_overhead ? 1 / reach : evidence.low)},
       {"sustained_high", rate * (has_overhead ? std::min(kept * reach, evidence.high) : kept * evidence.high)}}));
  const std::string unmeasured =
      unmeasured_words(training_job(workload, source), source.chip(), evidence.runs > 0, catalog);
  if (!unmeasured.empty()) into["unmeasured"] = unmeasured;
}

}  // namespace flopcost
