#include "training_report.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <iterator>
#include <map>
#include <sstream>

#include "fit.hpp"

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

bool in_range(const Prediction& prediction) {
  const double measured = prediction.run->tokens_per_s_per_chip;
  return prediction.rate * prediction.evidence.low <= measured &&
         measured <= prediction.rate * prediction.evidence.high;
}

Row score_head(const std::string& first) { return {first, "Runs", "flopcost", "In range", "6·N·D", "Table"}; }

double share_in_range(const Predictions& predictions) {
  return static_cast<double>(std::ranges::count_if(predictions, in_range)) / static_cast<double>(predictions.size());
}

Row score_row(const std::string& name, const Predictions& predictions) {
  return {name,
          std::to_string(predictions.size()),
          errors_cell(predictions, &Prediction::rate),
          percent(share_in_range(predictions), 0),
          errors_cell(predictions, &Prediction::six_nd_rate),
          errors_cell(predictions, &Prediction::table_rate)};
}

Predictions only(Predictions predictions, RunTest kept) {
  std::erase_if(predictions, [&](const Prediction& prediction) { return !kept(*prediction.run); });
  return predictions;
}

bool is_whole(const TrainingRun& run) { return run.whole && !on_images(run); }
bool is_steady(const TrainingRun& run) { return !run.whole && !on_images(run); }
bool is_pretraining(const TrainingRun& run) { return is_steady(run) && !is_tuning(run); }
bool is_fair(const TrainingRun& run) { return is_steady(run) && !is_handicapped(run); }

/// A kind of run, with the median and the 90th percentile that it aims for.
struct Kind {
  const char* name;
  RunTest holds;
  double median = kUnknown;
  double tail = kUnknown;
};

constexpr std::array kKinds{
    Kind{"Pre-training", [](const TrainingRun& run) { return is_fair(run) && !is_tuning(run); }, 0.09, 0.3},
    Kind{"… dense", [](const TrainingRun& run) { return is_fair(run) && !is_tuning(run) && !has_experts(run); }},
    Kind{"… experts", [](const TrainingRun& run) { return is_fair(run) && !is_tuning(run) && has_experts(run); }, 0.15},
    Kind{"… with handicapped runs", is_pretraining},
    Kind{"Fine-tunes", [](const TrainingRun& run) { return is_fair(run) && is_tuning(run); }, 0.12, 0.45},
    Kind{"Whole runs", is_whole, 0.15}};

std::string against_target(const Predictions& predictions, double share, double target) {
  if (!known(target)) return "–";
  return percent(target, 0) +
         (quantile(absolute_errors(predictions, &Prediction::rate), share) <= target ? " met" : " **missed**");
}

std::string kinds_table(const Predictions& all) {
  std::vector<Row> rows{score_head("Kind")};
  rows.back().emplace_back("Target");
  for (const Kind& kind : kKinds) {
    const Predictions predictions = only(all, kind.holds);
    rows.push_back(score_row(kind.name, predictions));
    const std::string tail = known(kind.tail) ? " / " + against_target(predictions, 0.9, kind.tail) : "";
    rows.back().push_back(against_target(predictions, 0.5, kind.median) + tail);
  }
  return table(rows);
}

std::string known_sources_table(const TrainingAccuracy& accuracy) {
  std::vector<Row> rows{{"Kind", "Every fifth run held out", "In range", "The fit itself", "In range"}};
  for (const Kind& kind : kKinds) {
    rows.push_back({kind.name});
    for (const Predictions& predictions : {only(accuracy.new_rows, kind.holds), only(accuracy.seen, kind.holds)}) {
      rows.back().push_back(errors_cell(predictions, &Prediction::rate));
      rows.back().push_back(percent(share_in_range(predictions), 0));
    }
  }
  return table(rows);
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
  return std::string(uses_adapters(run.job.method) ? "LoRA"
                     : is_tuning(run)              ? "Full fine-tune"
                     : has_experts(run)            ? "Experts"
                                                   : "Dense") +
         (run.job.precision == Precision::fp8 ? ", FP8" : ", 16-bit") +
         (run.job.stack == Stack::team ? ", team" : ", vendor");
}

bool comparable(const TrainingJob& a, const TrainingJob& b) {
  return a.model == b.model && a.seq_len == b.seq_len && a.precision == b.precision && a.stack == b.stack &&
         a.method == b.method;
}

/// Each comparable pair of runs on two chips gives one error in the ratio of their speeds.
std::string ratio_table(const Predictions& predictions) {
  constexpr std::size_t kFewestPairs = 5;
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
    if (errors[0].size() < kFewestPairs && name.find("Trainium") == std::string::npos) continue;
    rows.push_back({name, std::to_string(errors[0].size())});
    std::ranges::transform(errors, std::back_inserter(rows.back()), median_and_tail);
  }
  return table(rows);
}

std::string runs_table(const Predictions& predictions) {
  std::vector<Row> rows{{"Run", "Chip", "Measured", "Predicted", "Error", "In range", "6·N·D"}};
  for (const Prediction& prediction : predictions) {
    const TrainingRun& run = *prediction.run;
    rows.push_back({run.model, run.chip.name, fixed(run.tokens_per_s_per_chip, 0), fixed(prediction.rate, 0),
                    signed_percent(error_of(prediction)), in_range(prediction) ? "yes" : "no",
                    signed_percent(error_of(prediction, &Prediction::six_nd_rate))});
  }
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
  const Predictions held_out = only(accuracy.new_sources, is_steady);
  const Predictions fair = only(held_out, is_fair);
  std::ostringstream page;
  page << R"(# Accuracy of training estimates

`./dev calibrate training` writes this page from the published runs in `pricing/runs/`, and `--check` tells whether it
is current. [The method](training.md) has its own page.

Errors are |predicted ÷ measured − 1|, as median / 90th percentile. The model is told the architecture, chip, number of
chips, precision, sequence length, batch, method and stack, but not the layout or the routing. For each kind, 70 to 90%
of runs should lie in the range.

## Runs from a new source

Each run is predicted by a fit that saw nothing of its source. Expect these errors for software that is new to flopcost.

)" << kinds_table(accuracy.new_sources)
       << "\nHeld-out runs called infeasible: " << std::ranges::count(accuracy.new_sources, 0.0, &Prediction::rate)
       << R"(.

- A **handicapped** run is flagged as untuned, as on power-capped hardware or as older than fused attention. No estimate
  describes such a run, so only the row that names them scores them.
- **6·N·D** is 6 FLOPs for each active parameter and token at 40% of peak. **Table** is the median MFU of the other
  runs on the same chip at the same precision, or on any chip if there are none.
- The model's form, its priors and the width of its ranges were chosen while looking at this same cross-validation, so
  expect somewhat larger errors on runs from elsewhere.

![Predicted against measured MFU, with each source held out](accuracy-training.svg)

## New runs from a known source

)" << known_sources_table(accuracy)
       << R"(
## By chip, kind and source

From here on, each run is again predicted without its source. These three tables count handicapped runs too. Chips that
are absent, such as Trainium3, Gaudi3 and the PCIe cards, have no run at all.

)" << grouped_table("Chip", held_out, [](const TrainingRun& run) { return run.chip.name; })
       << "\n"
       << grouped_table("Kind", held_out, kind_of) << "\n"
       << grouped_table("Source", held_out, [](const TrainingRun& run) { return run.source; }) << R"(
## The largest errors

Handicapped runs are left out.

)" << worst_table(fair)
       << R"(
## The ratio between two chips

A choice between chips rests on this ratio. A pair is two runs of one model with the same sequence length, precision,
method and stack, neither of them handicapped. Fleets and batches may differ, and pairs share runs. Ratios with under
five pairs are listed only for Trainium.

)" << ratio_table(fair)
       << R"(
## Whole runs

These are tokens a second on each chip, from published accelerator-hours, predicted with the team stack and typical
failures. Where the source is silent, the fleet is 1,024 chips (64 under 4B parameters), sequences are 4,096 tokens, the
precision is BF16 and the batch is the typical one. H100 stands in for DeepSeek's H800, and the two distilled Llama 3.2
models are left out.

)" << runs_table(only(accuracy.new_sources, is_whole))
       << R"(
## Images

The tables above leave these runs out. The OpenCLIP ones are whole runs of 2022, with the text tower's work counted as
more image tokens. They alone set `team_images`, so without them the estimate is that for text. No published run checks
diffusion.

)" << runs_table(only(accuracy.new_sources, on_images))
       << "\nWith the constants that flopcost uses, their errors are "
       << errors_cell(only(accuracy.seen, on_images), &Prediction::rate) << ".\n"
       << "\n## The constants\n\nThey are fitted to all runs, but for the spreads, which are chosen.\n\n"
       << constants_table(figures);
  return page.str();
}

std::string training_plot(const Predictions& predictions) {
  std::vector<PlotPoint> points;
  for (const Prediction& prediction : only(predictions, is_steady)) {
    const TrainingRun& run = *prediction.run;
    points.push_back({.measured = 100 * mfu_of(run, run.tokens_per_s_per_chip),
                      .predicted = 100 * mfu_of(run, prediction.rate),
                      .series = run.chip.software,
                      .label = run.id + ": " + run.model + " on " + run.chip.name});
  }
  return scatter_plot({.title = "Training runs by software, each predicted without its source",
                       .quantity = "MFU (%)",
                       .ticks = {5, 10, 20, 30, 40, 60, 80},
                       .band = 0.3},
                      points);
}

}  // namespace flopcost::calibrate
