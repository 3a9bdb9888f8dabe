#include "training_report.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <iterator>
#include <map>
#include <sstream>

#include "fit.hpp"
#include "performance/model/model.hpp"

namespace flopcost::calibrate {
namespace {

using Rate = double Prediction::*;
using Groups = std::map<std::string, Predictions>;

double error_of(const Prediction& prediction, Rate rate = &Prediction::rate) {
  return prediction.*rate / prediction.run->tokens_per_s_per_chip - 1;
}

std::string signed_percent(double share) { return (share < 0 ? "−" : "+") + percent(std::abs(share), 0); }

std::string median_and_tail(const Values& errors) {
  return percent(quantile(errors, 0.5)) + " / " + percent(quantile(errors, 0.9));
}

Values absolute_errors(const Predictions& predictions, Rate rate) {
  Values errors;
  for (const Prediction& prediction : predictions) errors.push_back(std::abs(error_of(prediction, rate)));
  return errors;
}

std::string errors_cell(const Predictions& predictions, Rate rate) {
  return median_and_tail(absolute_errors(predictions, rate));
}

std::string against_targets(const Predictions& predictions) {
  const Values errors = absolute_errors(predictions, &Prediction::rate);
  const auto outcome = [&](double share, double target) {
    return std::string(quantile(errors, share) <= target ? "meets" : "**misses**");
  };
  return "the median " + outcome(0.5, 0.1) + " its target and the 90th percentile " + outcome(0.9, 0.3) + " its own";
}

bool in_range(const Prediction& prediction) {
  const double measured = prediction.run->tokens_per_s_per_chip;
  return prediction.rate * prediction.evidence.low <= measured &&
         measured <= prediction.rate * prediction.evidence.high;
}

Row score_head(const std::string& first) { return {first, "Runs", "flopcost", "In range", "6·N·D", "Table"}; }

Row score_row(const std::string& name, const Predictions& predictions) {
  const auto held = static_cast<double>(std::ranges::count_if(predictions, in_range));
  return {name,
          std::to_string(predictions.size()),
          errors_cell(predictions, &Prediction::rate),
          percent(held / static_cast<double>(predictions.size()), 0),
          errors_cell(predictions, &Prediction::six_nd_rate),
          errors_cell(predictions, &Prediction::table_rate)};
}

/// Leaves out runs that are slow for a stated cause that no query describes.
Predictions without_handicap(Predictions predictions) {
  std::erase_if(predictions, [](const Prediction& prediction) { return is_handicapped(*prediction.run); });
  return predictions;
}

std::string summary_table(const TrainingAccuracy& accuracy) {
  return table({score_head("Held out"), score_row("A whole source at a time", accuracy.new_sources),
                score_row("The same, scoring no handicapped run", without_handicap(accuracy.new_sources)),
                score_row("Every fifth run at a time", accuracy.new_rows),
                score_row("Nothing (the fit itself)", accuracy.seen)});
}

std::string grouped_table(const std::string& head, const Predictions& predictions,
                          const std::function<std::string(const TrainingRun&)>& group_of) {
  Groups groups;
  for (const Prediction& prediction : predictions) groups[group_of(*prediction.run)].push_back(prediction);
  std::vector<Row> rows{score_head(head)};
  for (const auto& [name, group] : groups) rows.push_back(score_row(name, group));
  return table(rows);
}

std::string kind_of(const TrainingRun& run) {
  return std::string(expert_layers(run.job.model) > 0 ? "Experts" : "Dense") +
         (run.job.precision == Precision::fp8 ? ", FP8" : ", 16-bit") +
         (run.job.stack == Stack::team ? ", team" : ", vendor");
}

bool comparable(const TrainingJob& a, const TrainingJob& b) {
  return a.model == b.model && a.seq_len == b.seq_len && a.precision == b.precision && a.stack == b.stack;
}

/// Each comparable pair of runs on two chips gives one error in the ratio of their speeds.
std::string ratio_table(const Predictions& predictions) {
  constexpr std::array kRates{&Prediction::rate, &Prediction::six_nd_rate, &Prediction::table_rate};
  std::map<std::string, std::array<Values, kRates.size()>> pairs;
  for (const Prediction& a : predictions) {
    for (const Prediction& b : predictions) {
      if (a.run->chip.name <= b.run->chip.name || !comparable(a.run->job, b.run->job)) continue;
      for (std::size_t i = 0; i < kRates.size(); ++i) {
        const double error = std::abs((1 + error_of(a, kRates[i])) / (1 + error_of(b, kRates[i])) - 1);
        pairs[a.run->chip.name + " ÷ " + b.run->chip.name][i].push_back(error);
        pairs["**All**"][i].push_back(error);
      }
    }
  }
  std::vector<Row> rows{{"Ratio", "Pairs", "flopcost", "6·N·D", "Table"}};
  for (const auto& [name, errors] : pairs) {
    rows.push_back({name, std::to_string(errors[0].size())});
    std::ranges::transform(errors, std::back_inserter(rows.back()), median_and_tail);
  }
  return table(rows);
}

std::string whole_table(const Predictions& predictions) {
  std::vector<Row> rows{{"Run", "Chip", "Measured", "Predicted", "Error", "6·N·D"}};
  for (const Prediction& prediction : predictions) {
    const TrainingRun& run = *prediction.run;
    rows.push_back({run.model, run.chip.name, fixed(run.tokens_per_s_per_chip, 0), fixed(prediction.rate, 0),
                    signed_percent(error_of(prediction)),
                    signed_percent(error_of(prediction, &Prediction::six_nd_rate))});
  }
  rows.push_back({"**Median / 90th percentile**", "", "", "", errors_cell(predictions, &Prediction::rate),
                  errors_cell(predictions, &Prediction::six_nd_rate)});
  return table(rows);
}

std::string worst_table(Predictions predictions) {
  constexpr std::size_t kShown = 12;
  std::ranges::stable_sort(predictions, std::greater(), [](const Prediction& p) { return std::abs(error_of(p)); });
  predictions.resize(std::min(kShown, predictions.size()));
  std::vector<Row> rows{{"Run", "Model", "Chip", "Year", "Flag", "Error"}};
  for (const Prediction& prediction : predictions) {
    const TrainingRun& run = *prediction.run;
    rows.push_back(
        {run.id, run.model, run.chip.name, std::to_string(run.year), run.flag, signed_percent(error_of(prediction))});
  }
  return table(rows);
}

/// One row for each constant: its pooled value, then those of the scopes that have their own.
std::string constants_table(const std::vector<LabelledFigure>& figures) {
  std::vector<Row> rows{{"Constant", "Unit", "Pooled", "Own values"}};
  for (const LabelledFigure& entry : figures) {
    if (entry.unit == "count") continue;
    const std::size_t first = entry.id.find('/') + 1;
    const std::size_t last = entry.id.rfind('/');
    const std::string scope = entry.id.substr(first, last - first);
    const std::string name = "`" + entry.id.substr(last + 1) + "`";
    if (rows.back().front() != name) rows.push_back({name, entry.unit, "–", ""});
    std::ostringstream value;
    value << entry.figure.value;
    Row& row = rows.back();
    if (scope == "any") row[2] = value.str();
    if (scope != "any") row[3].append(row[3].empty() ? "" : ", ").append(scope).append(" ").append(value.str());
  }
  return table(rows);
}

}  // namespace

std::string training_report(const TrainingAccuracy& accuracy, const std::vector<LabelledFigure>& figures) {
  const Predictions& held_out = accuracy.new_sources;
  std::ostringstream page;
  page << R"(# Accuracy of training estimates

`./dev calibrate training` writes this page from the published runs in `pricing/runs/`, and `--check` tells whether it
is current. [The method](training.md) has its own page.

Errors are |predicted ÷ measured − 1|, as median / 90th percentile. The model is told the architecture, chip, number of
chips, precision, sequence length, batch and stack, but not the layout. The targets are 10% / 30%, with 70 to 90% of
runs between `low` and `high`, and a median of 20% for whole runs.

)" << summary_table(accuracy)
       << "\nWith a source held out, " << against_targets(held_out)
       << ".\nHeld-out runs called infeasible: " << std::ranges::count(held_out, 0.0, &Prediction::rate) << R"(.

- **6·N·D** is 6 FLOPs for each active parameter and token at 40% of peak. **Table** is the median MFU of the other
  runs on the same chip at the same precision, or on any chip if there are none.
- A **handicapped** run is one that is flagged as untuned or as on power-capped hardware.
- The model's form, its priors and the width of its ranges were chosen while looking at this same cross-validation, so
  expect somewhat larger errors on runs from elsewhere.
- Chips that are absent below, such as Trainium3, Gaudi and the PCIe cards, have no run at all. Nor has LoRA.

![Predicted against measured MFU, with each source held out](accuracy-training.svg)

## By chip, kind and source

From here on, each run is predicted by a fit that saw nothing of its source.

)" << grouped_table("Chip", held_out, [](const TrainingRun& run) { return run.chip.name; })
       << "\n"
       << grouped_table("Kind", held_out, kind_of) << "\n"
       << grouped_table("Source", held_out, [](const TrainingRun& run) { return run.source; }) << R"(
## The largest errors

Every vendor run on A100 comes from one source and predates fused attention. With that source held out, nothing tells
the fit that those runs are slow.

)" << worst_table(held_out)
       << R"(
## The ratio between two chips

A choice between chips rests on this ratio. A pair is two runs of one model with the same sequence length, precision
and stack; fleets and batches may differ, and pairs share runs.

)" << ratio_table(held_out)
       << R"(
## Whole runs

Tokens a second on each chip, from published accelerator-hours, with the team stack and a goodput of 0.97. The overhead
is fitted without the run's own model family. Where the source is silent, the fleet is 1,024 chips (64 under 4B
parameters), sequences are 4,096 tokens, the precision is BF16 and the batch is the typical one. H100 stands in for
DeepSeek's H800, and the two distilled Llama 3.2 models are left out.

)" << whole_table(accuracy.whole_runs)
       << "\n## The constants\n\nFitted to all runs, but for the spreads, which are chosen.\n\n"
       << constants_table(figures);
  return page.str();
}

std::string training_plot(const Predictions& predictions) {
  std::vector<PlotPoint> points;
  for (const Prediction& prediction : predictions) {
    const TrainingRun& run = *prediction.run;
    points.push_back({.measured = 100 * mfu_of(run, run.tokens_per_s_per_chip),
                      .predicted = 100 * mfu_of(run, prediction.rate),
                      .series = run.chip.family,
                      .label = run.id + ": " + run.model + " on " + run.chip.name});
  }
  return scatter_plot({.title = "Training runs by chip family, each predicted without its source",
                       .quantity = "MFU (%)",
                       .ticks = {5, 10, 20, 30, 40, 60, 80},
                       .band = 0.3},
                      points);
}

}  // namespace flopcost::calibrate
