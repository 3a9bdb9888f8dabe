#include "training.hpp"

#include <algorithm>

#include "training_fit.hpp"
#include "training_report.hpp"

namespace flopcost::calibrate {

Outputs calibrate_training(const std::filesystem::path& root) {
  constexpr int kFolds = 5;
  const TrainingData data = read_training_data(root);
  const TrainingRuns& runs = data.runs;
  std::vector<LabelledFigure> figures = fit_training(runs, data.given);
  const FigureMap fitted = by_id(figures, data.given);

  const int newest = std::ranges::max(runs, {}, &TrainingRun::year).year;
  for (LabelledFigure& entry : figures) {
    Provenance& provenance = entry.figure.provenance;
    provenance.source = provenance.basis == Basis::derived ? "Published training runs" : "Cross-validated coverage";
    provenance.as_of = std::to_string(newest);
  }
  const TrainingAccuracy accuracy{.seen = predict_seen(runs, fitted),
                                  .new_rows = leave_out_rows(data, kFolds),
                                  .new_sources = leave_out_sources(data)};
  return {{"pricing/calibration/training.json", figures_file(figures)},
          {"docs/accuracy-training.md", training_report(accuracy, figures)},
          {"docs/accuracy-training.svg", training_plot(accuracy.new_sources)}};
}

}  // namespace flopcost::calibrate
