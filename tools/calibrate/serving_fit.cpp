#include "serving_fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <map>
#include <stdexcept>

#include "fit.hpp"
#include "performance/serving/serving_constants.hpp"
#include "performance/serving/serving_layouts.hpp"
#include "performance/serving/serving_load.hpp"

namespace flopcost::calibrate {
namespace {

using Constants = ServingConstants;

/// The same model on the same chips differs by about this much between engines.
constexpr double kNoise = 0.3;
/// A source's rows share its habits, so beyond this many its weight grows only as their square root.
constexpr double kIndependentRows = 3;
constexpr double kWeightOfAFlag = 0.7;
/// Beside a throughput. Without one, the time per output token stands in for it.
constexpr double kEachTokenWeight = 0.4;
/// A benchmark's habits move this more than its chips do.
constexpr double kFirstTokenWeight = 0.15;
constexpr int kMostIterations = 12;
/// FP4 units have twice the FP8 peak at the most.
constexpr double kFp4Prior = 1.5;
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
  const Figure fp4 = figure(kFp4Prior, Basis::assumed, "It has FP4 units, with twice the FP8 peak.");
  return {{serving_figure_id("instinct", "mesh_peers"), mesh},
          {serving_figure_id("gaudi", "mesh_peers"), mesh},
          {serving_figure_id("blackwell", "fp4_speedup"), fp4},
          {serving_figure_id("mi355x", "fp4_speedup"), fp4}};
}

std::array<double, 3> measured_in(const ServingRun& run) { return {run.output_tokens_per_s, run.ttft_ms, run.tpot_ms}; }

/// The run on the workers that an earlier search chose, which is quicker and keeps it smooth in the constants.
Replica predict_on(const Replica& chosen, const ServingRun& run, const Constants& constants) {
  const ServingLayouts layouts(run.job, usual_node(*run.chip), constants);
  const Worker writer(layouts.work(), chosen.decode.layout);
  // It fitted only by taking more of the memory than usual.
  if (writer.largest_batch() == 0) return predict(run, constants);
  if (chosen.prefill.count == 0) return together_with_clients(writer, chosen.decode.count, run.test.concurrency);
  const Worker reader(layouts.work(), chosen.prefill.layout);
  if (reader.largest_batch() == 0) return predict(run, constants);
  const PromptQueue queue(reader, layouts.link_within(run.test.chips));
  return split_with_clients(queue, chosen.prefill.count, writer, chosen.decode.count, run.test.concurrency);
}

/// The fitting problem that a set of runs poses.
class ServingFit {
 public:
  explicit ServingFit(const ServingRuns& runs) {
    for (const ServingRun& run : runs) {
      add_parameters(run);
      const auto in_source = std::ranges::count(runs, run.source_group, &ServingRun::source_group);
      const double weight = std::pow(kWeightOfAFlag, run.flags) *
                            std::sqrt(std::min(1.0, kIndependentRows / static_cast<double>(in_source)));
      const std::array shares{1.0, kFirstTokenWeight, known(run.output_tokens_per_s) ? kEachTokenWeight : 1};
      for (std::size_t i = 0; i < shares.size(); ++i) {
        if (known(measured_in(run).at(i))) problem_.weights.push_back(weight * shares.at(i));
      }
    }
  }

  FigureMap solve() {
    problem_.noise = kNoise;
    problem_.iterations = kMostIterations;
    problem_.errors = [this](const Values& values) {
      for (Case& each : cases_) {
        each.searched_with = each.constants(values);
        each.chosen = predict(*each.run, each.searched_with);
      }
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
    Constants searched_with;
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
    Case added{.run = &run, .unfitted = serving_constants(Figures(assumed_), chip)};
    for (const FittedConstant& constant : fitted_serving_constants()) {
      int index = -1;
      const auto level = [&](std::string_view scope, double spread) {
        if (spread == 0) return;
        index = parameter({.id = serving_figure_id(scope, name_of(constant.member)),
                           .prior = index < 0 ? Constants{}.*constant.member : 1,
                           .spread = spread,
                           .low = constant.lowest,
                           .high = constant.highest,
                           .parent = index});
      };
      level("any", constant.shared_spread);
      level(chip.software, constant.software_spread);
      level(chip.family, constant.family_spread);
      if (index >= 0) added.parameters.emplace_back(constant.member, index);
    }
    if (added.unfitted.fp4_speedup > 0) {
      const std::string_view scope = chip.family == "blackwell" ? chip.family : chip.id;
      const std::string id = serving_figure_id(scope, name_of(&Constants::fp4_speedup));
      added.parameters.emplace_back(
          &Constants::fp4_speedup,
          parameter({.id = id, .prior = kFp4Prior, .spread = kFp4Spread, .low = 1, .high = kFp4Highest}));
    }
    cases_.push_back(std::move(added));
  }

  /// Most parameters belong to other chips than a run's, and then its last prediction stands.
  [[nodiscard]] Values errors(const Values& values) const {
    Values result;
    for (const Case& each : cases_) {
      const Constants constants = each.constants(values);
      const Replica one = constants == each.searched_with ? each.chosen : predict_on(each.chosen, *each.run, constants);
      const std::array predicted{one.output_tokens_per_s, one.ttft_ms, one.tpot_ms};
      for (std::size_t i = 0; i < predicted.size(); ++i) {
        const double measured = measured_in(*each.run).at(i);
        if (known(measured)) result.push_back(std::log(predicted.at(i) / measured));
      }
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
  constexpr std::string_view kOfPeak = "share of peak";
  constexpr std::string_view kOfDense = "share of that for dense matrices";
  constexpr std::string_view kMicroseconds = "microseconds";
  constexpr std::string_view kOfTuned = "multiple of a tuned engine's";
  static const std::vector<FittedConstant> constants = {
      {&Constants::matmul_efficiency, "Matrix arithmetic achieved", kOfPeak, 0.9, 0.4, 0.25, 0.18},
      {&Constants::bandwidth_efficiency, "Memory bandwidth achieved", kOfPeak, 0.92, 0.3, 0.15, 0.15},
      {&Constants::link_efficiency, "Link bandwidth achieved", kOfPeak, 0.9, 0.5, 0.3, 0.15},
      {&Constants::cache_read_efficiency, "Speed of reading the cache", kOfDense, 1.08, 0.4, 0.5, 0.3},
      {&Constants::attention_efficiency, "Speed of attention arithmetic", kOfDense, 1.1, 0.4, 0.35, 0},
      {&Constants::expert_efficiency, "Speed of experts' arithmetic", kOfDense, 1, 0.6, 0.65, 0.3},
      {&Constants::layer_us, "Fixed time for each layer of a step", kMicroseconds, 1e3, 1, 0.5, 0.3},
      {&Constants::prompt_layer_us, "Least time for each layer of a prompt", kMicroseconds, 1e5, 1, 0.5, 0.2},
      {&Constants::hop_us, "Latency of one hop between chips", kMicroseconds, 1e3, 1, 0.6, 0.3},
      {&Constants::sequence_us, "Host time for each sequence in a step", kMicroseconds, 1e4, 1.4, 0.65, 0.3},
      {&Constants::exchange_us, "Fixed time for each exchange between groups", kMicroseconds, 1e4, 1, 0.4, 0},
      {&Constants::expert_width, "Slice of an expert that runs at half speed", "columns", 1e5, 1, 0.8, 0},
      {&Constants::mixed_step_share, "Decode step hidden behind prompts", "share", 1, 0.8, 0.3, 0},
      {&Constants::extra_kernels, "What routing or an intricate attention adds", "layers", 10, 1, 0, 0},
      {&Constants::draft_layers, "Cost of drafting a token", "layers", 100, 1, 0, 0},
      {&Constants::request_ms, "Front end's time for a request", "milliseconds", 1e3, 1, 0, 0},
      {&Constants::handoff_ms, "Passing a request between pools", "milliseconds", 1e4, 1, 0, 0},
      {&Constants::fp8_gain, "FP8's lead over BF16 that is realised", "share", 1, 0.4, 0.15, 0},
      {&Constants::fp4_speedup, "Speed of FP4 arithmetic", "multiple of FP8", kFp4Highest, 0, 0, 0},
      {&Constants::installed_overhead, "Fixed times as installed", kOfTuned, 10, 0.5, 0.2, 0, 1},
      {&Constants::installed_experts, "Time of expert kernels as installed", kOfTuned, 10, 0.5, 0.3, 0, 1},
      {&Constants::installed_kernels, "Time of other kernels as installed", kOfTuned, 10, 0.3, 0.1, 0, 1},
      {&Constants::burst_prompts, "Prompts ahead of one in a load test", "prompts", 1e3, 1.4, 0.95, 0},
      {&Constants::mesh_peers, "Peers needed to use every link of a mesh", "chips", kMeshPeers, 0, 0, 0},
  };
  return constants;
}

Replica predict(const ServingRun& run, const ServingConstants& constants) {
  const auto served = serve_on(run.job, usual_node(*run.chip), run.test, constants);
  if (!served) throw std::runtime_error("the serving model calls " + run.id + " infeasible");
  return *served;
}

FigureMap fit_serving(const ServingRuns& runs) { return ServingFit(runs).solve(); }

}  // namespace flopcost::calibrate
