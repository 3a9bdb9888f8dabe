#pragma once

#include <string>

#include "report.hpp"
#include "training_validation.hpp"

namespace flopcost::calibrate {

struct TrainingAccuracy {
  Predictions seen;
  Predictions new_rows;
  Predictions new_sources;
};

/// The whole of docs/accuracy-training.md.
std::string training_report(const TrainingAccuracy& accuracy, const std::vector<LabelledFigure>& figures);
std::string training_plot(const Predictions& predictions);

}  // namespace flopcost::calibrate
