#include "serving_fit.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <stdexcept>

#include "fit.hpp"
#include "performance/serving/serving_constants.hpp"
#include "performance/serving/serving_step.hpp"

namespace flopcost::calibrate {
namespace {

using Constants = ServingConstants;

/// The same model on the same chips differs by about this much between engines.
constexpr double kNoise = 0.15;
/// A source's rows share its habits, so beyond this many its weight grows only as their square root.
constexpr double kIndependentRows = 6;
constexpr double kFlaggedWeight = 0.5;
constexpr double kLatencyWeight = 0.3;
/// FP4 units have twice the FP8 peak at the most.
constexpr double kFp4Prior = 1.6;
constexpr double kFp4Spread = 0.15;
constexpr double kFp4Highest = 2;
constexpr int kDigits = 3;
/// Eight chips, each wired straight to the other seven.
constexpr double kMeshPeers = 7;

Figure figure(double value, Basis basis, std::string note = "") {
  Figure made;
  made.value = value;
  made.provenance.basis = basis;
  made.provenance.note = std::move(note);
  return made;
}

FigureMap assumed_figures() {
  const Figure mesh = figure(kMeshPeers, Basis::assumed, "Eight chips in a mesh: a pair has a seventh of the links.");
  return {{serving_figure_id("instinct", "mesh_peers"), mesh}, {serving_figure_id("gaudi", "mesh_peers"), mesh}};
}

/// The fitting problem that a set of runs poses.
class ServingFit {
 public:
  explicit ServingFit(const ServingRuns& runs) {
    for (const ServingRun& run : runs) {
      add_parameters(run);
      const auto in_source = std::ranges::count(runs, run.source_group, &ServingRun::source_group);
      const double weight = (run.flagged ? kFlaggedWeight : 1) *
                            std::sqrt(std::min(1.0, kIndependentRows / static_cast<double>(in_source)));
      problem_.weights.push_back(weight);
      for (const double latency : {run.ttft_ms, run.tpot_ms}) {
        if (known(latency)) problem_.weights.push_back(weight * kLatencyWeight);
      }
    }
  }

  FigureMap solve() {
    problem_.noise = kNoise;
    problem_.errors = [this](const Values& values) {
      search_layouts(values);
      return errors(values);
    };
    problem_.nearby_errors = [this](const Values& values) { return errors(values); };
    const Values values = fit(problem_);
    FigureMap figures = assumed_;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Parameter& fitted = problem_.parameters[i];
      const double value = round_to_digits(values[i], kDigits);
      const bool is_inherited =
          fitted.parent >= 0 && value == round_to_digits(values[static_cast<std::size_t>(fitted.parent)], kDigits);
      if (!is_inherited) figures[fitted.id] = figure(value, Basis::derived);
    }
    return figures;
  }

 private:
  struct Case {
    const ServingRun* run;
    Constants unfitted;
    std::vector<std::pair<double Constants::*, int>> parameters;
    Replica chosen;

    [[nodiscard]] Constants constants(const Values& values) const {
      Constants result = unfitted;
      for (const auto& [member, index] : parameters) result.*member = values[static_cast<std::size_t>(index)];
      return result;
    }
  };

  int parameter(Parameter wanted) {
    const auto [entry, is_new] = indices_.try_emplace(wanted.id, static_cast<int>(problem_.parameters.size()));
    if (is_new) problem_.parameters.push_back(std::move(wanted));
    return entry->second;
  }

  void add_parameters(const ServingRun& run) {
    const Chip& chip = *run.chip;
    Case added{&run, serving_constants(Figures(assumed_), chip, run.job.precision), {}, {}};
    for (const FittedConstant& constant : fitted_serving_constants()) {
      int index = -1;
      const auto level = [&](std::string_view scope, double spread) {
        if (spread == 0) return;
        index = parameter({.id = serving_figure_id(scope, name_of(constant.member)),
                           .prior = index < 0 ? Constants{}.*constant.member : 1,
                           .spread = spread,
                           .high = constant.highest,
                           .parent = index});
      };
      level("any", constant.shared_spread);
      level(chip.software, constant.software_spread);
      level(chip.family, constant.family_spread);
      if (index >= 0) added.parameters.emplace_back(constant.member, index);
    }
    // Of the families with published runs, only this one has FP4 units.
    if (chip.family == "blackwell") {
      const std::string id = serving_figure_id(chip.family, name_of(&Constants::fp4_speedup));
      added.parameters.emplace_back(
          &Constants::fp4_speedup,
          parameter({.id = id, .prior = kFp4Prior, .spread = kFp4Spread, .high = kFp4Highest}));
    }
    cases_.push_back(std::move(added));
  }

  void search_layouts(const Values& values) {
    for (Case& each : cases_) {
      each.chosen = predict(*each.run, each.constants(values));
    }
  }

  /// With the layouts last chosen, which is quicker and keeps the errors smooth in the constants.
  [[nodiscard]] Values errors(const Values& values) const {
    Values result;
    for (const Case& each : cases_) {
      const ServingRun& run = *each.run;
      const Replica& chosen = each.chosen;
      const ServingWork work(run.job, usual_node(*run.chip), each.constants(values));
      const ReplicaModel model(work, {.tensor = chosen.tensor, .pipeline = chosen.pipeline, .expert = chosen.expert});
      const Replica one =
          run.concurrency > 0 ? model.with_clients(run.concurrency / chosen.copies) : model.at(model.largest_batch());
      result.push_back(std::log(one.output_tokens_per_s * chosen.copies / run.output_tokens_per_s));
      if (known(run.ttft_ms)) result.push_back(std::log(one.ttft_ms / run.ttft_ms));
      if (known(run.tpot_ms)) result.push_back(std::log(one.tpot_ms / run.tpot_ms));
    }
    return result;
  }

  FigureMap assumed_ = assumed_figures();
  Problem problem_;
  std::map<std::string, int> indices_;
  std::vector<Case> cases_;
};

}  // namespace

std::string_view name_of(double ServingConstants::*member) {
  return std::ranges::find(kServingConstantNames, member, &ServingConstantName::member)->name;
}

const std::vector<FittedConstant>& fitted_serving_constants() {
  static const std::vector<FittedConstant> constants = {
      {&Constants::matmul_efficiency, "Matrix arithmetic achieved", "share of peak", 0.9, 0.2, 0.3, 0.18},
      {&Constants::bandwidth_efficiency, "Memory bandwidth achieved", "share of peak", 0.92, 0.15, 0.2, 0.15},
      {&Constants::link_efficiency, "Link bandwidth achieved", "share of peak", 0.9, 0.25, 0.25, 0.15},
      {&Constants::cache_read_efficiency, "Speed of reading the cache", "share of that for weights", 1.08, 0.2, 0.6,
       0.3},
      {&Constants::attention_efficiency, "Speed of attention arithmetic", "share of that for matrices", 1.1, 0.2, 0.45,
       0},
      {&Constants::expert_efficiency, "Speed of expert kernels", "share of that for dense matrices", 1, 0.3, 0, 0.3},
      {&Constants::cache_reread_share, "Query heads that read a shared cache again", "share", 1, 0.5, 0, 1.5},
      {&Constants::layer_us, "Fixed time for each layer of a step", "microseconds", 1e3, 0.5, 0.6, 0.3},
      {&Constants::hop_us, "Latency of one hop between chips", "microseconds", 1e3, 0.5, 0.75, 0.45},
      {&Constants::sequence_us, "Host time for each sequence in a step", "microseconds", 1e3, 0.7, 0.5, 0.4},
      {&Constants::fp8_gain, "FP8's lead over BF16 that is realised", "share", 1, 0.2, 0, 0},
      {&Constants::fp4_speedup, "Speed of FP4 arithmetic", "multiple of FP8", kFp4Highest, 0, 0, 0},
      {&Constants::burst_prompts, "Prompts that arrive together in a load test", "prompts", 64, 0.5, 0, 0},
      {&Constants::mesh_peers, "Peers needed to use every link of a mesh", "chips", kMeshPeers, 0, 0, 0},
  };
  return constants;
}

Replica predict(const ServingRun& run, const ServingConstants& constants) {
  const auto served = serve_on(run.job, usual_node(*run.chip), run.chips, run.concurrency, constants);
  if (!served) throw std::runtime_error("the serving model calls " + run.id + " infeasible");
  return *served;
}

FigureMap fit_serving(const ServingRuns& runs) {
  FigureMap figures = ServingFit(runs).solve();
  if (const auto fp4 = figures.find(serving_figure_id("blackwell", "fp4_speedup")); fp4 != figures.end()) {
    figures[serving_figure_id("mi355x", "fp4_speedup")] =
        figure(fp4->second.value, Basis::assumed, "It has FP4 units but no published run here: Blackwell's stands in.");
  }
  return figures;
}

}  // namespace flopcost::calibrate
