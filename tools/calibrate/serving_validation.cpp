#include "serving_validation.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <set>

#include "fit.hpp"
#include "performance/serving/serving_constants.hpp"

namespace flopcost::calibrate {
namespace {

/// `fold_of` names the fold of a run's index. The answer is in the order of the runs.
template <class FoldOf>
ServingPredictions cross_validate(const ServingRuns& runs, FigureMap (*calibrate)(const ServingRuns&),
                                  const FoldOf& fold_of) {
  std::map<decltype(fold_of(0)), FigureMap> folds;
  ServingPredictions predictions;
  for (std::size_t held = 0; held < runs.size(); ++held) {
    const auto [fold, is_new] = folds.try_emplace(fold_of(held));
    if (is_new) {
      ServingRuns kept;
      for (std::size_t i = 0; i < runs.size(); ++i) {
        if (fold_of(i) != fold->first) kept.push_back(runs[i]);
      }
      fold->second = calibrate(kept);
    }
    predictions.push_back(predict_all({runs[held]}, fold->second).front());
  }
  return predictions;
}

ServingPredictions by_source(const ServingRuns& runs, FigureMap (*calibrate)(const ServingRuns&)) {
  return cross_validate(runs, calibrate, [&](std::size_t i) { return runs[i].source_group; });
}

/// How much wider errors are taken to be, in logarithms, for a family with few runs: 1.7 times with none.
double thinness(const ServingRuns& runs, const std::string& family, const std::string& without_source = "") {
  const auto count = std::ranges::count_if(
      runs, [&](const ServingRun& run) { return run.chip->family == family && run.source_group != without_source; });
  return std::sqrt(1 + 2 / (1 + static_cast<double>(count)));
}

void add_ranges(const ServingRuns& runs, FigureMap& figures) {
  Values errors;
  for (const ServingPrediction& held : by_source(runs, fit_serving)) {
    errors.push_back(-std::log(held.ratio()) / thinness(runs, held.run.chip->family, held.run.source_group));
  }
  std::set<std::string> scopes{"any"};
  for (const ServingRun& run : runs) scopes.insert(run.chip->family);
  for (const std::string& scope : scopes) {
    Figure& range = figures[serving_figure_id(scope, "range")];
    range.value = 1;
    range.low = round_to_digits(std::exp(thinness(runs, scope) * std::min(0.0, quantile(errors, 0.1))), 3);
    range.high = round_to_digits(std::exp(thinness(runs, scope) * std::max(0.0, quantile(errors, 0.9))), 3);
    range.provenance.basis = Basis::derived;
  }
}

void add_counts(const ServingRuns& runs, FigureMap& figures) {
  for (const ServingRun& run : runs) {
    for (const std::string_view name : {std::string_view("runs"), serving_runs_name(run.job.precision)}) {
      Figure& count = figures[serving_figure_id(run.chip->id, name)];
      count.value = known_or(count.value, 0) + 1;
      count.provenance.basis = Basis::derived;
    }
  }
}

}  // namespace

FigureMap serving_figures(const ServingRuns& runs) {
  FigureMap figures = fit_serving(runs);
  add_ranges(runs, figures);
  add_counts(runs, figures);
  return figures;
}

ServingPredictions predict_all(const ServingRuns& runs, const FigureMap& figures) {
  const Figures lookup(figures);
  ServingPredictions predictions;
  for (const ServingRun& run : runs) {
    predictions.push_back({.run = run,
                           .replica = predict(run, serving_constants(lookup, *run.chip, run.job.precision)),
                           .evidence = serving_evidence(lookup, *run.chip, run.job.precision)});
  }
  return predictions;
}

ServingPredictions holding_out_sources(const ServingRuns& runs) { return by_source(runs, serving_figures); }

ServingPredictions holding_out_fifths(const ServingRuns& runs) {
  return cross_validate(runs, serving_figures, [](std::size_t i) { return i % 5; });
}

}  // namespace flopcost::calibrate
