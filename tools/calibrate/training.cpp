#include "training.hpp"

#include <algorithm>

#include "training_report.hpp"
#include "training_whole.hpp"

namespace flopcost::calibrate {

Outputs calibrate_training(const std::filesystem::path& root) {
  constexpr int kFolds = 5;
  const TrainingRuns runs = read_training_runs(root);
  const TrainingRuns whole_runs = read_whole_runs(root);
  std::vector<LabelledFigure> figures = fit_training(runs);
  const FigureMap steady = by_id(figures);
  for (const LabelledFigure& entry : fit_whole_runs(whole_runs, steady)) figures.push_back(entry);

  const int newest = std::ranges::max(runs, {}, &TrainingRun::year).year;
  for (LabelledFigure& entry : figures) {
    Provenance& provenance = entry.figure.provenance;
    provenance.source = provenance.basis == Basis::derived ? "Published training runs" : "Cross-validated coverage";
    provenance.as_of = std::to_string(newest);
  }
  const TrainingAccuracy accuracy{.seen = predict_seen(runs, steady),
                                  .new_rows = leave_out_rows(runs, kFolds),
                                  .new_sources = leave_out_sources(runs),
                                  .whole_runs = leave_out_whole_sources(whole_runs, steady)};
  return {{"pricing/calibration/training.json", figures_file(figures)},
          {"docs/accuracy-training.md", training_report(accuracy, figures)},
          {"docs/accuracy-training.svg", training_plot(accuracy.new_sources)}};
}

}  // namespace flopcost::calibrate
