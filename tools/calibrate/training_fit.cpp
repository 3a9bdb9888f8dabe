#include "training_fit.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "fit.hpp"
#include "performance/model/model.hpp"

namespace flopcost::calibrate {
namespace {

using std::size_t;
using Informs = bool (*)(const TrainingRun&);

bool any_run(const TrainingRun& /*run*/) { return true; }
bool is_team(const TrainingRun& run) { return run.job.stack == Stack::team; }
bool is_vendor(const TrainingRun& run) { return !is_team(run); }
bool is_fp8(const TrainingRun& run) { return run.job.precision == Precision::fp8; }
bool has_experts(const TrainingRun& run) { return expert_layers(run.job.model) > 0; }

/// A constant of the model. One with a `family_spread` gets a value for each family that has a run to inform it,
/// drawn toward the pooled value or, with a `software_spread`, toward that of the families that share its software.
struct Constant {
  const char* name;
  const char* label;
  const char* unit;
  double prior;
  double spread;
  double highest;
  double family_spread = 0;
  Informs informs = any_run;
  double software_spread = 0;
};

const std::vector<Constant>& constants() {
  static const std::vector<Constant> all{
      {"matmul_efficiency", "Speed of large matrix products", "share of peak", 0.65, 0.3, 0.95, 0.12, any_run, 0.25},
      {"attention_speed", "Speed of attention", "share of that of matrix products", 0.7, 0.15, 1, 0.2},
      {"expert_speed", "Speed of wide experts", "share of that of matrix products", 0.7, 0.3, 1, 0.15, has_experts},
      {"expert_half_width", "Width at which experts run at half speed", "columns", 1500, 0.4, 1e4},
      {"fp8_gain", "Gain from FP8", "power of the ratio of peaks", 0.7, 0.3, 1, 0.1, is_fp8},
      {"team_speed", "Speed of a team's kernels", "share of the vendor's", 0.88, 0.1, 1, 0.08, is_team},
      {"team_attention", "Further speed of a team's attention", "share of the vendor's", 0.6, 0.4, 1, 0.2, is_team},
      {"team_fp8", "A team's gain from FP8", "share of the vendor's", 0.8, 0.3, 1},
      {"team_exposure", "A team's exposed communication", "multiple of the vendor's", 1.5, 0.3, 4},
      {"activation_passes", "Trips of an activation over the memory bus", "a step", 6, 0.5, 40},
      {"layer_microseconds", "Fixed cost of a layer for each micro-batch", "microseconds", 300, 0.7, 5000},
      {"exposed_tensor", "Tensor, context and pipeline traffic not hidden", "share", 0.5, 0.4, 1},
      {"exposed_expert", "Expert traffic not hidden", "share", 0.7, 0.4, 1},
      {"exposed_data", "Gradient and weight traffic not hidden", "share", 0.25, 0.5, 1},
      {"context_overhead", "Cost of splitting a sequence", "share of attention", 0.2, 0.5, 1},
      {"straggler_share", "Wait for the slowest chip", "share for each doubling of the fleet", 0.005, 0.7, 0.05},
  };
  return all;
}

/// These set the width of the ranges. They are chosen, and checked by the coverage of held-out runs.
std::vector<LabelledFigure> spreads() {
  const auto spread = [](const std::string& name, const char* label, double value) {
    return LabelledFigure{"training/any/" + name, label, "standard deviation of the logarithm", {.value = value}};
  };
  return {spread("run_spread", "Scatter between runs on a well-measured chip", 0.07),
          spread("family_spread", "Doubt about a family with no published run", 0.33),
          spread("chip_spread", "Further doubt about a chip with no run of its own", 0.15),
          spread("fp8_spread", "Further doubt about unmeasured FP8, for each doubling of the peak", 0.2),
          spread("expert_spread", "Further scatter between runs of mixtures of experts", 0.15)};
}

double weight_of(const TrainingRun& run) { return run.flag.empty() ? 1 : 0.5; }

/// A flag that marks a run as slow for a known cause. The fit allows for the cause; no estimate does.
struct Handicap {
  const char* flag;
  double prior;
  double spread;
};

const std::vector<Handicap> kHandicaps{{"untuned", 0.7, 0.1}, {"nonstandard_hardware", 0.85, 0.05}};

/// Whether a family's vendor has published nothing since fused attention, so that its runs lag a team's of today.
bool vendor_runs_are_dated(const TrainingRuns& runs) {
  constexpr int kFirstYearOfFusedAttention = 2023;
  const auto recent = [](const TrainingRun& run) { return is_vendor(run) && run.year >= kFirstYearOfFusedAttention; };
  return std::ranges::any_of(runs, is_vendor) && std::ranges::none_of(runs, recent);
}

std::map<std::string, TrainingRuns> by_family(const TrainingRuns& runs) {
  std::map<std::string, TrainingRuns> families;
  for (const TrainingRun& run : runs) families[run.chip.family].push_back(run);
  return families;
}

/// The figures come first among the parameters, in the same order; the handicaps follow.
struct Unknowns {
  std::vector<Parameter> parameters;
  std::vector<LabelledFigure> figures;

  void add(const std::string& scope, const Constant& constant, int parent = -1, double spread = 0) {
    const std::string id = "training/" + scope + "/" + constant.name;
    const bool own = parent >= 0;
    parameters.push_back({.id = id,
                          .prior = own ? 1 : constant.prior,
                          .spread = own ? spread : constant.spread,
                          .high = constant.highest,
                          .parent = parent});
    figures.push_back({id, constant.label + (scope == "any" ? "" : ", " + scope), constant.unit, {}});
  }
};

Unknowns unknowns_of(const TrainingRuns& runs) {
  const auto families = by_family(runs);
  Unknowns unknowns;
  for (const Constant& constant : constants()) {
    const auto pooled = static_cast<int>(unknowns.parameters.size());
    unknowns.add("any", constant);
    std::map<std::string, int> by_software;
    for (const auto& [family, own] : families) {
      const bool informed = constant.family_spread > 0 && std::ranges::any_of(own, constant.informs);
      if (!informed) continue;
      int parent = pooled;
      if (constant.software_spread > 0) {
        const auto [entry, fresh] = by_software.try_emplace(own.front().chip.software, unknowns.parameters.size());
        if (fresh) unknowns.add(entry->first, constant, pooled, constant.software_spread);
        parent = entry->second;
      }
      unknowns.add(family, constant, parent, constant.family_spread);
    }
  }
  for (const auto& [family, own] : families) {
    if (!vendor_runs_are_dated(own)) continue;
    unknowns.add(family, {"vendor_speed", "Speed of the vendor's dated benchmarks", "share of today's", 0.8, 0.3, 1});
  }
  for (const Handicap& handicap : kHandicaps) {
    unknowns.parameters.push_back({.id = handicap.flag, .prior = handicap.prior, .spread = handicap.spread, .high = 1});
  }
  return unknowns;
}

/// The log errors of the runs. A search for layouts is slow beside the timing of one, so slopes keep the layouts.
class Errors {
 public:
  Errors(const TrainingRuns& runs, const Unknowns& unknowns) : runs_(runs), laid_out_(runs), unknowns_(unknowns) {}

  Values operator()(const Values& values, bool search) {
    constexpr double kInfeasibleError = -3;
    for (size_t i = 0; i < values.size(); ++i) figures_[unknowns_.parameters[i].id].value = values[i];
    const Figures figures(figures_);
    std::map<std::tuple<std::string, Stack, Precision>, TrainingConstants> constants;
    Values errors;
    for (size_t i = 0; i < runs_.size(); ++i) {
      const TrainingRun& run = search ? runs_[i] : laid_out_[i];
      const auto [entry, fresh] = constants.try_emplace({run.chip.family, run.job.stack, run.job.precision});
      if (fresh) entry->second = training_constants(figures, run.chip, run.job.stack, run.job.precision);
      const auto estimate = best_layout(run.job, usual_node(run.chip), run.chips, entry->second);
      if (estimate && search) laid_out_[i].job.pinned = estimate->layout;
      const double handicap = figures.value_or(run.flag, 1);
      errors.push_back(estimate ? std::log(handicap * estimate->tokens_per_s_per_chip / run.tokens_per_s_per_chip)
                                : kInfeasibleError);
    }
    return errors;
  }

 private:
  const TrainingRuns& runs_;
  TrainingRuns laid_out_;
  const Unknowns& unknowns_;
  FigureMap figures_;
};

/// A source counts in full from two unflagged runs on. An untuned run says little of what a chip can do.
double sources_among(const TrainingRuns& runs, Informs informs) {
  std::map<std::string, double> sources;
  for (const TrainingRun& run : runs) {
    if (informs(run)) sources[run.source] += run.flag == "untuned" ? 0.1 : weight_of(run) / 2;
  }
  double sum = 0;
  for (const auto& [source, weight] : sources) sum += std::min(weight, 1.0);
  return sum;
}

void add_evidence(const TrainingRuns& runs, std::vector<LabelledFigure>& figures) {
  const auto add = [&](const std::string& scope, const std::string& name, const std::string& label, double value) {
    if (value > 0)
      figures.push_back({"training/" + scope + "/" + name, label + ", " + scope, "count", {.value = value}});
  };
  for (const auto& [family, own] : by_family(runs)) {
    add(family, "team_sources", "Weighted sources of teams' runs", sources_among(own, is_team));
    add(family, "vendor_sources", "Weighted sources of vendors' runs", sources_among(own, is_vendor));
    add(family, "fp8_sources", "Weighted sources of FP8 runs", sources_among(own, is_fp8));
  }
  std::map<std::string, std::pair<int, int>> counts;
  for (const TrainingRun& run : runs) {
    ++counts[run.chip.id].first;
    counts[run.chip.id].second += is_fp8(run) ? 1 : 0;
  }
  for (const auto& [chip, count] : counts) {
    add(chip, "runs", "Published training runs", count.first);
    add(chip, "fp8_runs", "Published FP8 training runs", count.second);
  }
}

}  // namespace

std::vector<LabelledFigure> fit_training(const TrainingRuns& runs) {
  const Unknowns unknowns = unknowns_of(runs);
  Errors errors(runs, unknowns);
  Problem problem{.parameters = unknowns.parameters,
                  .errors = [&](const Values& values) { return errors(values, true); },
                  .nearby_errors = [&](const Values& values) { return errors(values, false); }};
  for (const TrainingRun& run : runs) problem.weights.push_back(weight_of(run));
  const Values values = fit(problem);

  std::vector<LabelledFigure> figures = unknowns.figures;
  for (size_t i = 0; i < figures.size(); ++i) figures[i].figure.value = values[i];
  add_evidence(runs, figures);
  for (LabelledFigure& entry : figures) {
    entry.figure.value = round_to_digits(entry.figure.value, 3);
    entry.figure.provenance.basis = Basis::derived;
  }
  for (const LabelledFigure& spread : spreads()) figures.push_back(spread);
  return figures;
}

FigureMap by_id(const std::vector<LabelledFigure>& figures) {
  FigureMap map;
  for (const LabelledFigure& entry : figures) map[entry.id] = entry.figure;
  return map;
}

std::optional<TrainingEstimate> predict(const TrainingRun& run, const FigureMap& figures) {
  const TrainingConstants constants = training_constants(Figures(figures), run.chip, run.job.stack, run.job.precision);
  return best_layout(run.job, usual_node(run.chip), run.chips, constants);
}

}  // namespace flopcost::calibrate
