#include "plan/software.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "catalog/layer_keys.hpp"
#include "performance/model/model.hpp"

namespace flopcost {
namespace {

/// By the narrowest scope that says.
const Figure* software_fact(const Chip& chip, std::string_view work, std::string_view feature, const Catalog& catalog) {
  for (const std::string_view scope :
       {std::string_view(chip.id), std::string_view(chip.family), std::string_view(chip.software)}) {
    if (const Figure* figure = catalog.look_up().find(join({"software/", scope, "/", work, "/", feature})))
      return figure;
  }
  return nullptr;
}

/// Open models are written for CUDA first, so there it takes a figure to say no.
bool known_to_run(const Chip& chip, std::string_view work, std::string_view feature, const Catalog& catalog) {
  const Figure* fact = software_fact(chip, work, feature, catalog);
  return fact != nullptr ? fact->value == 1 : chip.software == "cuda" && feature != "fp4";
}

std::string_view precision_of(WeightFormat format) {
  constexpr std::array<std::string_view, kWeightFormatNames.size()> kPrecisions{"bf16", "fp8", "fp8", "int8",
                                                                                "int4", "fp4", "fp4"};
  return kPrecisions.at(static_cast<std::size_t>(format));
}

/// Revisions of a model go by many names, so a run is matched by its size.
bool has_been_served(const Architecture& model, const Chip& chip, const Catalog& catalog, bool by_community) {
  const double active = active_parameters(model);
  return std::any_of(catalog.serving_runs.begin(), catalog.serving_runs.end(), [&](const PublishedRun& run) {
    return run.accelerator == chip.id && std::abs(run.active_parameters / active - 1) < 0.002 &&
           (run.flag.find("community_port") != std::string::npos) == by_community;
  });
}

}  // namespace

void add_unproven(const Workload& workload, const Source& source, const Catalog& catalog,
                  std::vector<std::string_view>& list) {
  // A speed that the user has measured shows that it runs.
  if (!source.speed.estimated()) return;
  const Architecture& model = workload.architecture;
  const bool serving = workload.is<Inference>();
  const std::string_view work = serving ? "serving" : "training";
  const auto runs = [&](std::string_view feature) { return known_to_run(source.chip(), work, feature, catalog); };
  const auto add = [&](std::string_view what) {
    if (std::find(list.begin(), list.end(), what) == list.end()) list.push_back(what);
  };
  const auto check_precision = [&](std::string_view precision) {
    if (!runs(precision)) add(runs("bf16") || runs("fp8") ? precision : work);
  };
  bool layers_run = true;
  const auto check_layers = [&](std::string_view feature) {
    if (runs(feature)) return;
    layers_run = false;
    add(feature);
  };

  if (source.speed.precision.is(Precision::native)) {
    check_precision(precision_of(model.weights.attention));
    check_precision(precision_of(model.weights.dense_mlp));
    if (expert_layers(model) > 0) check_precision(precision_of(model.weights.routed_experts));
  } else {
    check_precision(kPrecisionNames.at(static_cast<std::size_t>(source.speed.precision.get())));
  }
  if (expert_layers(model) > 0) check_layers("experts");
  // In training a latent is expanded, and its attention is then of the ordinary kind.
  if (serving && model.kv_lora_rank > 0) check_layers("latent");
  for (const LayerGroup& group : model.groups.all()) {
    const std::string_view kind = kind_of(group.attention);
    if (kind == "sparse" || kind == "compressed" || kind == "linear" || kind == "state_space") check_layers(kind);
  }
  if (workload.is<Training>() && uses_adapters(workload.as<Training>()->method.get()) && !runs("lora")) add("lora");

  const Figure* by_model = serving ? software_fact(source.chip(), work, "by_model", catalog) : nullptr;
  const bool plain = model.groups.empty() && expert_layers(model) == 0;
  if (by_model != nullptr && by_model->value == 1 && layers_run && !plain &&
      !has_been_served(model, source.chip(), catalog, false))
    add("model");
  const bool doubts_model = !layers_run || std::find(list.begin(), list.end(), "model") != list.end();
  if (serving && doubts_model && has_been_served(model, source.chip(), catalog, true)) add("community_port");
}

}  // namespace flopcost
