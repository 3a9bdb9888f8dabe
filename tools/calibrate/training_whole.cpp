#include "training_whole.hpp"

#include <algorithm>
#include <cmath>

#include "fit.hpp"

namespace flopcost::calibrate {

double predict_sustained(const TrainingRun& run, const FigureMap& figures) {
  const auto estimate = predict(run, figures);
  const double kept = (1 - whole_run_overhead(Figures(figures), run.job.model)) * kTypicalGoodput;
  return estimate ? estimate->tokens_per_s_per_chip * kept : 0;
}

std::vector<LabelledFigure> fit_whole_runs(const TrainingRuns& runs, const FigureMap& steady) {
  // The overhead that each run implies by itself.
  Values implied;
  for (const TrainingRun& run : runs) {
    const double rate = predict(run, steady).value().tokens_per_s_per_chip;
    implied.push_back(1 - run.tokens_per_s_per_chip / (rate * kTypicalGoodput));
  }

  Problem problem{.parameters = {{.id = "training/any/whole_run_overhead", .prior = 0.2, .spread = 0.5, .high = 0.5},
                                 {.id = "training/any/whole_run_size_power", .prior = 0.15, .spread = 0.5, .high = 1}},
                  .noise = 0.2};
  problem.errors = [&](const Values& values) {
    FigureMap figures;
    for (std::size_t i = 0; i < values.size(); ++i) figures[problem.parameters[i].id].value = values[i];
    Values errors;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      errors.push_back(std::log((1 - whole_run_overhead(Figures(figures), runs[i].job.model)) / (1 - implied[i])));
    }
    return errors;
  };
  const Values values = fit(problem);

  // A run cannot beat its own steady state: an overhead below zero is the steady estimate's error.
  const auto percentile = [&](double share) { return round_to_digits(std::max(0.0, quantile(implied, share)), 2); };
  const Provenance derived{.basis = Basis::derived};
  return {{problem.parameters[0].id,
           "Evaluation, stalls and planned restarts in a whole run of a 70B model",
           "share of time",
           {.value = round_to_digits(values[0], 3),
            .low = percentile(0.1),
            .high = percentile(0.9),
            .provenance = derived}},
          {problem.parameters[1].id,
           "Growth of that overhead in smaller models",
           "power of the ratio of sizes",
           {.value = round_to_digits(values[1], 3), .provenance = derived}}};
}

}  // namespace flopcost::calibrate
