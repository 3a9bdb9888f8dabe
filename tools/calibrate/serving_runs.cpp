#include "serving_runs.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "api/engine.hpp"
#include "files.hpp"
#include "inputs.hpp"
#include "scenario/workload.hpp"

namespace flopcost::calibrate {
namespace {

Architecture shape_of(const nlohmann::json& row, const Catalog& models) {
  if (row.contains("architecture")) return read_architecture(row.at("architecture"));
  const std::string name = row.value("shaped_like", row.at("model").get<std::string>());
  const Model* model = models.find_model(name);
  if (model == nullptr) throw std::runtime_error("the catalogue has no model " + name);
  return model->architecture;
}

ServingJob job_of(const nlohmann::json& row, const Catalog& models) {
  const auto* const precision = std::ranges::find(kPrecisionNames, row.at("precision").get<std::string>());
  if (precision == kPrecisionNames.end()) throw std::runtime_error("unknown precision in " + row.at("id").dump());
  const int drafts = row.value("speculative_tokens", 0);
  return {.model = shape_of(row, models),
          .precision = static_cast<Precision>(precision - kPrecisionNames.begin()),
          .tuned = row.at("stack") == "vendor",
          .input_len = row.at("input_len"),
          .output_len = row.at("output_len"),
          .prefix_hit_share = row.value("prefix_hit_share", 0.0),
          .speculative_tokens = drafts,
          .acceptance_length = row.value("acceptance_length", typical_acceptance_length(drafts))};
}

}  // namespace

ServingRuns read_serving_runs(const std::filesystem::path& root, const std::map<std::string, Chip>& chips) {
  const Catalog models = parse_catalog(read_text(root / "pricing/models.json"));
  const auto document = nlohmann::json::parse(read_text(root / "pricing/runs/serving.json"));
  ServingRuns runs;
  for (const auto& row : document.at("serving_runs")) {
    const std::string flag = row.value("flag", "");
    // A short run ends with its last few clients, so fewer were in flight than it names.
    const double concurrency = std::round(row.value("mean_concurrency", row.value("concurrency", 0.0)));
    // Without a number of clients, latencies tell only of the server's settings.
    const auto latency = [&](const char* key) { return concurrency > 0 ? row.value(key, kUnknown) : kUnknown; };
    runs.push_back({.id = row.at("id"),
                    .source_group = row.at("source_group"),
                    .model = row.at("model"),
                    .precision = row.at("precision"),
                    .job = job_of(row, models),
                    .chip = &chips.at(row.at("accelerator")),
                    .test = {row.at("accelerators"), concurrency, row.value("prefill_accelerators", 0)},
                    .output_tokens_per_s = row.value("output_tokens_per_s", kUnknown),
                    .ttft_ms = latency("ttft_ms"),
                    .tpot_ms = latency("tpot_ms"),
                    .flags = flag.empty() ? 0 : 1 + static_cast<int>(std::ranges::count(flag, ' ')),
                    .community_port = flag.find("community_port") != std::string::npos});
  }
  return runs;
}

}  // namespace flopcost::calibrate
