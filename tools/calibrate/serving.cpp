#include "serving.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "fit.hpp"
#include "inputs.hpp"
#include "performance/model/model.hpp"
#include "performance/serving/serving_constants.hpp"
#include "report.hpp"
#include "serving_validation.hpp"

namespace flopcost::calibrate {
namespace {

constexpr const char* kRunsCompiled = "2026-12-25";
constexpr double kMedianTarget = 0.2;
/// The page lists the runs that are missed by more than this factor.
constexpr double kListedMiss = 2;

LabelledFigure labelled(const std::string& id, Figure figure) {
  const std::string name = id.substr(id.rfind('/') + 1);
  figure.provenance.source = figure.provenance.basis == Basis::derived ? "Published serving runs" : "Assumed";
  figure.provenance.as_of = kRunsCompiled;
  for (const FittedConstant& constant : fitted_serving_constants()) {
    if (name_of(constant.member) == name) return {id, std::string(constant.label), std::string(constant.unit), figure};
  }
  if (name.starts_with("range"))
    return {id, "10th to 90th percentile of real throughput", "multiple of the estimate", figure};
  return {id, name == "runs" ? "Published serving runs" : "Published serving runs at this precision", "runs", figure};
}

std::string constants_file(const FigureMap& figures) {
  std::vector<LabelledFigure> entries;
  for (const auto& [id, figure] : figures) entries.push_back(labelled(id, figure));
  return figures_file(entries);
}

/// The median and 90th percentile of the errors, after their count.
void add_errors(const Values& ratios, Row& row) {
  Values errors;
  for (const double ratio : ratios) errors.push_back(std::abs(ratio - 1));
  row.insert(row.end(), {std::to_string(ratios.size()), percent(quantile(errors, 0.5)), percent(quantile(errors, 0.9)),
                         ratios.empty() ? "–" : fixed(quantile(ratios, 0.5), 2)});
}

Row error_head(const std::string& name) {
  return {name, "Runs", "Median error", "90th percentile", "Median predicted ÷ measured"};
}

using Groups = std::vector<std::pair<std::string, ServingPredictions>>;

std::string throughput_table(const std::string& heading, const Groups& groups) {
  std::vector<Row> rows{error_head(heading)};
  rows.back().emplace_back("Inside the range");
  for (const auto& [name, predictions] : groups) {
    Values ratios;
    double inside = 0;
    for (const ServingPrediction& each : predictions) {
      if (known(each.ratio())) ratios.push_back(each.ratio());
      if (each.evidence.low * each.ratio() <= 1 && each.evidence.high * each.ratio() >= 1) ++inside;
    }
    if (ratios.empty()) continue;
    add_errors(ratios, rows.emplace_back(Row{name}));
    rows.back().push_back(percent(inside / static_cast<double>(ratios.size()), 0));
  }
  return table(rows);
}

std::string latency_table(const Groups& groups, double Replica::*predicted, double ServingRun::*measured) {
  std::vector<Row> rows{error_head("Runs of")};
  for (const auto& [name, predictions] : groups) {
    Values ratios;
    for (const ServingPrediction& each : predictions) {
      if (known(each.run->*measured)) ratios.push_back(each.replica.*predicted / each.run->*measured);
    }
    add_errors(ratios, rows.emplace_back(Row{name}));
  }
  return table(rows);
}

Groups grouped(const ServingPredictions& predictions, std::string (*key)(const ServingRun&)) {
  std::map<std::string, ServingPredictions> groups;
  for (const ServingPrediction& each : predictions) groups[key(*each.run)].push_back(each);
  return {groups.begin(), groups.end()};
}

/// All the runs with their source held out, those of each kind, and last the fit itself.
Groups kinds_of_run(const ServingCalibration& calibration) {
  Groups groups;
  const auto add = [&](const char* name, bool (*holds)(const ServingRun&)) {
    ServingPredictions& kept = groups.emplace_back(name, ServingPredictions{}).second;
    for (const ServingPrediction& each : calibration.held_out) {
      if (holds(*each.run)) kept.push_back(each);
    }
  };
  using R = const ServingRun&;
  add("**All**", [](R) { return true; });
  add("Dense models", [](R run) { return expert_layers(run.job.model) == 0; });
  add("Mixtures of experts", [](R run) { return expert_layers(run.job.model) > 0; });
  add("Tuned", [](R run) { return run.job.tuned; });
  add("As installed", [](R run) { return !run.job.tuned; });
  add("GPUs and TPUs", [](R run) { return run.chip->software != "neuron"; });
  add("Trainium and Inferentia", [](R run) { return run.chip->software == "neuron"; });
  add("Community ports", [](R run) { return run.community_port; });
  add("Separate pools", [](R run) { return run.test.prefill_chips > 0; });
  add("Drafted tokens", [](R run) { return run.job.speculative_tokens > 0; });
  add("Cache hits", [](R run) { return run.job.prefix_hit_share > 0; });
  groups.emplace_back("All, with nothing held out", calibration.fitted);
  return groups;
}

std::string describe(const ServingRun& run) {
  return run.model + " " + run.precision + " on " + std::to_string(run.test.chips) + " × " + run.chip->name;
}

std::string misses_table(const ServingPredictions& predictions) {
  std::vector<Row> rows{{"Run", "Set-up", "Source", "Flagged", "Predicted ÷ measured"}};
  for (const ServingPrediction& each : predictions) {
    const ServingRun& run = *each.run;
    if (each.ratio() > kListedMiss || each.ratio() < 1 / kListedMiss)
      rows.push_back({run.id, describe(run), run.source_group, run.flags > 0 ? "yes" : "no", fixed(each.ratio(), 2)});
  }
  return table(rows);
}

std::string constants_table(const ServingRuns& runs, const FigureMap& figures) {
  std::map<std::string, Chip> families;
  for (const ServingRun& run : runs) families.try_emplace(run.chip->family, *run.chip);
  families.try_emplace("unknown");
  const Figures lookup(figures);
  std::vector<Row> rows{{"Constant"}};
  for (const ServingConstantName& constant : kServingConstantNames)
    rows.push_back({"`" + std::string(constant.name) + "`"});
  for (const bool tuned : {false, true}) rows.push_back({"`" + std::string(serving_range_name(tuned)) + "`"});
  for (const auto& [family, chip] : families) {
    auto row = rows.begin();
    (row++)->push_back(family);
    const ServingConstants constants = serving_constants(lookup, chip);
    for (const ServingConstantName& constant : kServingConstantNames) {
      const double value = constants.*constant.member;
      (row++)->push_back(fixed(value, value < 10 ? 2 : 0));
    }
    for (const bool tuned : {false, true}) {
      const Evidence evidence = serving_evidence(lookup, chip, Precision::bf16, tuned);
      (row++)->push_back(fixed(evidence.low, 2) + "–" + fixed(evidence.high, 2));
    }
  }
  return table(rows);
}

std::string plot(const ServingPredictions& predictions) {
  std::vector<PlotPoint> points;
  for (const ServingPrediction& each : predictions) {
    const ServingRun& run = *each.run;
    if (!known(run.output_tokens_per_s)) continue;
    points.push_back({.measured = run.output_tokens_per_s / run.test.chips,
                      .predicted = each.replica.output_tokens_per_s / run.test.chips,
                      .series = run.chip->family,
                      .label = run.id + ": " + describe(run)});
  }
  return scatter_plot({.title = "Serving: each run predicted without its source",
                       .quantity = "output tokens a second for each chip",
                       .ticks = {0.5, 10, 100, 1000, 10'000, 50'000},
                       .band = kMedianTarget},
                      points);
}

/// Replaces what stands between `<!-- NAME -->` and the next `<!-- end -->`, and keeps the prose.
std::string with_tables(std::string page, const std::map<std::string, std::string>& tables) {
  for (const auto& [name, text] : tables) {
    const std::string opening = "<!-- " + name + " -->";
    const auto start = page.find(opening);
    const auto end = page.find("<!-- end -->", start);
    if (end == std::string::npos) throw std::runtime_error("the accuracy page has no place marked " + opening);
    page.replace(start + opening.size(), end - start - opening.size(), "\n\n" + text + "\n");
  }
  return page;
}

}  // namespace

Outputs calibrate_serving(const std::filesystem::path& root) {
  const auto chips = read_chips(root);
  const ServingRuns runs = read_serving_runs(root, chips);
  const ServingCalibration calibration = calibrate_and_validate(runs);
  const FigureMap& figures = calibration.figures;
  const ServingPredictions& held_out = calibration.held_out;
  const Groups kinds = kinds_of_run(calibration);
  const std::map<std::string, std::string> tables{
      {"throughput", throughput_table("Runs of", kinds)},
      {"sources",
       throughput_table("Source", grouped(held_out, [](const ServingRun& run) { return run.source_group; }))},
      {"chips", throughput_table("Chip", grouped(held_out, [](const ServingRun& run) { return run.chip->name; }))},
      {"misses", misses_table(held_out)},
      {"first token", latency_table(kinds, &Replica::ttft_ms, &ServingRun::ttft_ms)},
      {"each token", latency_table(kinds, &Replica::tpot_ms, &ServingRun::tpot_ms)},
      {"constants", constants_table(runs, figures)}};
  const std::string page = "docs/accuracy-serving.md";
  return {{"pricing/calibration/serving.json", constants_file(figures)},
          {"docs/accuracy-serving.svg", plot(held_out)},
          {page, with_tables(read_text(root / page), tables)}};
}

}  // namespace flopcost::calibrate
