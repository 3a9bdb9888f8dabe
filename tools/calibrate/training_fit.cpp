#include "training_fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "fit.hpp"
#include "training_ranges.hpp"

namespace flopcost::calibrate {
namespace {

using std::size_t;

/// A constant of the model. With a `software_spread` each software gets a value of its own, drawn toward the pooled
/// one, and with a `family_spread` each family gets one, drawn toward that. Only runs that inform it bring one about.
struct Constant {
  const char* name;
  const char* label;
  const char* unit;
  double prior;
  double spread;
  double highest;
  double software_spread = 0;
  double family_spread = 0;
  RunTest informs = any_run;
};

bool is_team_tuning(const TrainingRun& run) { return is_team(run) && is_tuning(run); }

const std::vector<Constant>& constants() {
  static const std::vector<Constant> all{
      {"matmul_efficiency", "Speed of large matrix products", "share of peak", 0.68, 0.3, 0.95, 0.25, 0.1},
      {"attention_speed", "Speed of attention", "share of that of matrix products", 0.7, 0.15, 1, 0, 0.2},
      {"activation_passes", "Trips of an activation over the memory bus", "a step", 6, 0.5, 40, 0.3, 0.25},
      {"fp8_gain", "Gain from FP8", "power of the ratio of peaks", 0.8, 0.3, 1, 0, 0.1, is_fp8},
      {"layer_microseconds", "Fixed cost of a layer for each micro-batch", "microseconds", 300, 0.7, 5000},
      {"exposed_tensor", "Tensor, context and pipeline traffic not hidden", "share", 0.5, 0.4, 1},
      {"exposed_data", "Gradient and weight traffic not hidden", "share", 0.25, 0.5, 1},
      {"context_overhead", "Cost of splitting a sequence", "share of attention", 0.2, 0.5, 1},
      {"straggler_share", "Wait for the slowest chip", "share for each doubling of the fleet", 0.005, 0.7, 0.05},
      {"expert_speed", "Speed of wide experts", "share of that of matrix products", 0.85, 0.2, 1, 0.1, 0.1,
       has_experts},
      {"expert_half_width", "Width at which experts run at half speed", "columns", 500, 0.6, 1e4, 0.3, 0.4,
       has_experts},
      {"unaligned_expert_speed", "Speed of experts whose widths leave tiles part empty", "share", 0.75, 0.25, 1},
      {"exposed_expert", "Expert traffic not hidden", "share", 0.7, 0.4, 1, 0.3, 0.2, has_experts},
      {"routing_microseconds", "Fixed cost of routing a layer for each micro-batch", "microseconds", 300, 0.8, 1e4},
      {"routing_imbalance", "Excess load under real routing", "share for each doubling of the spread", 0.05, 0.5, 1},
      {"adapter_passes", "Further trips of an activation with adapters", "a step", 3, 0.7, 40},
      {"offload_nanoseconds", "Updating a parameter on the host", "nanoseconds", 1, 0.5, 10},
      {"team_speed", "Speed of a team's kernels", "share of the vendor's", 0.9, 0.1, 1, 0, 0.08, is_team},
      {"team_attention", "Further speed of a team's attention", "share of the vendor's", 0.7, 0.4, 1, 0, 0.2, is_team},
      {"team_experts", "Further speed of a team's experts", "share of the vendor's", 0.8, 0.3, 1},
      {"team_tuning", "Speed of a team's fine-tuning kernels", "multiple of its others", 1, 0.1, 2, 0.12, 0,
       is_team_tuning},
      {"team_images", "Speed of a team's training on images", "share of that on text", 1, 0.6, 1},
      {"team_fp8", "A team's gain from FP8", "share of the vendor's", 0.8, 0.3, 1},
      {"team_exposure", "A team's exposed communication", "multiple of the vendor's", 1.5, 0.3, 4},
      {"whole_run_overhead", "Evaluation, stalls and planned restarts in a whole run of a 70B model", "share of time",
       0.15, 0.5, 0.5},
      {"whole_run_size_power", "Growth of that overhead in smaller models", "power of the ratio of sizes", 0.15, 0.5,
       1},
  };
  return all;
}

/// Chips of one family differ in power and clocks.
constexpr Constant kChipSpeed{"chip_speed", "Speed of a chip's kernels", "multiple of its family's", 1, 0.05, 2};

/// A flag that marks a run as slow, or its figure as high, for a known cause. The fit allows for the cause, and no
/// estimate does.
const std::array<Parameter, 4> kHandicaps{{{.id = "untuned", .prior = 0.65, .spread = 0.1, .high = 1},
                                           {.id = "nonstandard_hardware", .prior = 0.85, .spread = 0.05, .high = 1},
                                           {.id = "unfused_attention", .prior = 0.7, .spread = 0.2, .high = 1},
                                           {.id = "upper_bound", .prior = 1.1, .spread = 0.05, .low = 1}}};

double weight_of(const TrainingRun& run) {
  const double trust = run.flag.empty() ? 1 : is_handicapped(run) ? 0.4 : 0.7;
  return run.whole ? 0.3 * trust : trust;
}

/// The figures come first among the parameters, in the same order; the handicaps follow.
class Unknowns {
 public:
  explicit Unknowns(const TrainingRuns& runs) {
    for (const Constant& constant : constants()) {
      const int pooled = add("any", constant);
      for (const TrainingRun& run : runs) {
        if (!constant.informs(run)) continue;
        const bool by_software = constant.software_spread > 0;
        const int parent = by_software ? add(run.chip.software, constant, pooled, constant.software_spread) : pooled;
        if (constant.family_spread > 0) add(run.chip.family, constant, parent, constant.family_spread);
      }
    }
    for (const TrainingRun& run : runs) add(run.chip.id, kChipSpeed);
    parameters.insert(parameters.end(), kHandicaps.begin(), kHandicaps.end());
  }

  /// Whether a change in this parameter can move an estimate's steady rate on this chip.
  [[nodiscard]] bool reaches(size_t index, const Chip& chip) const {
    if (index >= scopes_.size()) return false;
    const std::string& scope = scopes_[index];
    return scope == "any" || scope == chip.software || scope == chip.family || scope == chip.id;
  }

  std::vector<Parameter> parameters;
  std::vector<LabelledFigure> figures;

 private:
  int add(const std::string& scope, const Constant& constant, int parent = -1, double spread = 0) {
    const std::string id = "training/" + scope + "/" + constant.name;
    const auto place = static_cast<int>(std::ranges::find(parameters, id, &Parameter::id) - parameters.begin());
    if (place < std::ssize(parameters)) return place;
    const bool own = parent >= 0;
    parameters.push_back({.id = id,
                          .prior = own ? 1 : constant.prior,
                          .spread = own ? spread : constant.spread,
                          .high = constant.highest,
                          .parent = parent});
    figures.push_back({id, constant.label + (scope == "any" ? "" : ", " + scope), constant.unit, {}});
    scopes_.push_back(scope);
    return place;
  }

  std::vector<std::string> scopes_;
};

double kept_share(const TrainingRun& run, const Figures& figures) {
  return run.whole ? run.goodput * (1 - whole_run_overhead(figures, run.job.model)) : 1;
}

/// The log errors of the runs. A search for layouts is slow beside the timing of one, so slopes keep the layouts, and
/// time only the runs that the moved parameter reaches.
class Errors {
 public:
  Errors(const TrainingRuns& runs, const Unknowns& unknowns, const FigureMap& given)
      : runs_(runs), unknowns_(unknowns), figures_(given), timed_(runs.size()) {}

  Values searched(const Values& values) {
    constexpr double kLikelyShare = 0.8;
    values_ = values;
    for (size_t i = 0; i < values.size(); ++i) figures_[unknowns_.parameters[i].id].value = values[i];
    Values errors;
    for (size_t i = 0; i < runs_.size(); ++i) {
      const TrainingRun& run = runs_[i];
      Timed& timed = timed_[i];
      timed.job = run.job;
      timed.job.routing = run.routing;
      timed.constants = training_constants(figures(), run.chip, timed.job);
      const auto best =
          best_layout(timed.job, usual_node(run.chip), run.chips, timed.constants, kLikelyShare * timed.rate);
      timed.rate = best ? best->tokens_per_s_per_chip : 0;
      if (best) timed.job.pinned = best->layout;
      errors.push_back(error(run, timed.rate));
    }
    return errors;
  }

  /// For values that differ from those last searched in one place.
  Values nearby(const Values& values) {
    const auto moved = static_cast<size_t>(std::ranges::mismatch(values, values_).in1 - values.begin());
    double& value = figures_[unknowns_.parameters.at(moved).id].value;
    value = values[moved];
    Values errors;
    for (size_t i = 0; i < runs_.size(); ++i) {
      const TrainingRun& run = runs_[i];
      errors.push_back(error(run, unknowns_.reaches(moved, run.chip) ? retimed(run, timed_[i]) : timed_[i].rate));
    }
    value = values_[moved];
    return errors;
  }

 private:
  struct Timed {
    TrainingJob job;
    TrainingConstants constants;
    double rate = 0;
  };

  [[nodiscard]] Figures figures() const { return Figures(figures_, nullptr, &index_); }

  [[nodiscard]] double retimed(const TrainingRun& run, const Timed& timed) const {
    const TrainingConstants constants = training_constants(figures(), run.chip, timed.job);
    if (constants == timed.constants) return timed.rate;
    const auto estimate = best_layout(timed.job, usual_node(run.chip), run.chips, constants);
    return estimate ? estimate->tokens_per_s_per_chip : 0;
  }

  [[nodiscard]] double error(const TrainingRun& run, double rate) const {
    constexpr double kInfeasibleError = -3;
    const double handicap = run.flag.empty() ? 1 : figures().value_or(run.flag, 1);
    return rate > 0 ? std::log(handicap * kept_share(run, figures()) * rate / run.tokens_per_s_per_chip)
                    : kInfeasibleError;
  }

  const TrainingRuns& runs_;
  const Unknowns& unknowns_;
  FigureMap figures_;
  FigureIndex index_;
  Values values_;
  std::vector<Timed> timed_;
};

/// The overheads that the whole runs imply, each by itself. One below zero is the steady estimate's error.
void add_range_of_overhead(TrainingRuns runs, const FigureMap& figures, Figure& overhead) {
  std::erase_if(runs, [](const TrainingRun& run) { return !run.whole || on_images(run); });
  Values implied;
  for (TrainingRun& run : runs) {
    run.whole = false;
    implied.push_back(std::max(0.0, 1 - run.tokens_per_s_per_chip / (predict(run, figures) * run.goodput)));
  }
  overhead.low = round_to_digits(quantile(implied, 0.1), 2);
  overhead.high = round_to_digits(quantile(implied, 0.9), 2);
}

}  // namespace

std::vector<LabelledFigure> fit_training(const TrainingRuns& runs, const FigureMap& given) {
  const Unknowns unknowns(runs);
  Errors errors(runs, unknowns, given);
  Problem problem{.parameters = unknowns.parameters,
                  .errors = [&](const Values& values) { return errors.searched(values); },
                  .nearby_errors = [&](const Values& values) { return errors.nearby(values); },
                  .iterations = 8};
  for (const TrainingRun& run : runs) problem.weights.push_back(weight_of(run));
  const Values values = fit(problem);

  std::vector<LabelledFigure> figures = unknowns.figures;
  for (size_t i = 0; i < figures.size(); ++i)
    figures[i].figure = {.value = round_to_digits(values[i], 3), .provenance = {.basis = Basis::derived}};
  const auto overhead = std::ranges::find(figures, "training/any/whole_run_overhead", &LabelledFigure::id);
  add_range_of_overhead(runs, by_id(figures, given), overhead->figure);
  for (const LabelledFigure& entry : range_figures(runs)) figures.push_back(entry);
  return figures;
}

FigureMap by_id(const std::vector<LabelledFigure>& figures, FigureMap given) {
  for (const LabelledFigure& entry : figures) given[entry.id] = entry.figure;
  return given;
}

double predict(const TrainingRun& run, const FigureMap& figures) {
  const TrainingConstants constants = training_constants(Figures(figures), run.chip, run.job);
  const auto estimate = best_layout(run.job, usual_node(run.chip), run.chips, constants);
  return estimate ? estimate->tokens_per_s_per_chip * kept_share(run, Figures(figures)) : 0;
}

}  // namespace flopcost::calibrate
