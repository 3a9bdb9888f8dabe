#include "serving_validation.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <set>

#include "fit.hpp"
#include "performance/serving/serving_constants.hpp"

namespace flopcost::calibrate {
namespace {

/// A group's own errors count for half of its range once it has this many.
constexpr double kErrorsToTrust = 12;
/// How much wider than all errors together those of a chip without runs are taken to be, in logarithms.
constexpr double kUntriedWidening = 1.3;
/// No range is narrower on either side than this, which is what one engine's releases differ by.
constexpr double kLeastDoubt = 0.1;

/// Logarithms of measured over predicted speed. Where a run gives no throughput, its time per token stands in.
template <class Counts>
Values log_errors(const ServingPredictions& predictions, const Counts& counts) {
  Values errors;
  for (const ServingPrediction& each : predictions) {
    const double ratio = known_or(each.ratio(), each.run->tpot_ms / each.replica.tpot_ms);
    if (counts(*each.run)) errors.push_back(-std::log(ratio));
  }
  return errors;
}

/// A range for each software and stack: the percentiles of its own errors, drawn toward those of all errors.
void add_ranges(const ServingPredictions& held_out, const std::string& without_source, FigureMap& figures) {
  const Values all = log_errors(held_out, [&](const ServingRun& run) { return run.source_group != without_source; });
  std::set<std::string> scopes{"any"};
  for (const ServingPrediction& each : held_out) scopes.insert(each.run->chip->software);
  for (const std::string& scope : scopes) {
    for (const bool tuned : {false, true}) {
      const Values own = log_errors(held_out, [&](const ServingRun& run) {
        return run.source_group != without_source && run.chip->software == scope && run.job.tuned == tuned;
      });
      const auto count = static_cast<double>(own.size());
      const auto end = [&](double share) {
        if (own.empty()) return kUntriedWidening * quantile(all, share);
        return std::lerp(quantile(all, share), quantile(own, share), count / (count + kErrorsToTrust));
      };
      Figure& range = figures[serving_figure_id(scope, serving_range_name(tuned))];
      range.value = 1;
      range.low = round_to_digits(std::exp(std::min(-kLeastDoubt, end(0.1))), 3);
      range.high = round_to_digits(std::exp(std::max(kLeastDoubt, end(0.9))), 3);
      range.provenance.basis = Basis::derived;
    }
  }
}

FigureMap fit_and_count(const ServingRuns& runs) {
  FigureMap figures = fit_serving(runs);
  for (const ServingRun& run : runs) {
    for (const std::string_view name : std::set<std::string_view>{"runs", serving_runs_name(run.job.precision)}) {
      Figure& count = figures[serving_figure_id(run.chip->id, name)];
      count.value = known_or(count.value, 0) + 1;
      count.provenance.basis = Basis::derived;
    }
  }
  return figures;
}

ServingPrediction predict_by(const FigureMap& figures, const ServingRun& run) {
  const Figures lookup(figures);
  return {.run = &run,
          .replica = predict(run, serving_constants(lookup, *run.chip)),
          .evidence = serving_evidence(lookup, *run.chip, run.job.precision, run.job.tuned)};
}

}  // namespace

ServingCalibration calibrate_and_validate(const ServingRuns& runs) {
  std::map<std::string, FigureMap> without;
  for (const ServingRun& run : runs) {
    if (without.contains(run.source_group)) continue;
    ServingRuns kept;
    std::ranges::copy_if(runs, std::back_inserter(kept),
                         [&](const ServingRun& other) { return other.source_group != run.source_group; });
    without[run.source_group] = fit_and_count(kept);
  }
  ServingPredictions errors;
  for (const ServingRun& run : runs) errors.push_back(predict_by(without.at(run.source_group), run));
  for (auto& [source, figures] : without) add_ranges(errors, source, figures);

  ServingCalibration result{.figures = fit_and_count(runs)};
  add_ranges(errors, "", result.figures);
  for (const ServingRun& run : runs) {
    result.fitted.push_back(predict_by(result.figures, run));
    result.held_out.push_back(predict_by(without.at(run.source_group), run));
  }
  return result;
}

}  // namespace flopcost::calibrate
