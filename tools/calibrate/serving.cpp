#include "serving.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "fit.hpp"
#include "inputs.hpp"
#include "performance/serving/serving_constants.hpp"
#include "report.hpp"
#include "serving_validation.hpp"

namespace flopcost::calibrate {
namespace {

constexpr const char* kRunsCompiled = "2026-12-25";
constexpr double kMedianTarget = 0.2;
constexpr double kTailTarget = 0.5;

ServingRuns read_runs(const std::filesystem::path& root, const std::map<std::string, Chip>& chips) {
  const std::map<std::string, Precision> precisions{
      {"bf16", Precision::bf16}, {"fp8", Precision::fp8}, {"int8", Precision::int8}, {"fp4", Precision::fp4}};
  const auto document = nlohmann::json::parse(read_text(root / "pricing/runs/serving.json"));
  ServingRuns runs;
  for (const auto& row : document.at("serving_runs")) {
    runs.push_back({.id = row.at("id"),
                    .source_group = row.at("source_group"),
                    .model = row.at("model"),
                    .precision = row.at("precision"),
                    .job = {.model = read_architecture(row.at("architecture")),
                            .precision = precisions.at(row.at("precision")),
                            .input_len = row.at("input_len"),
                            .output_len = row.at("output_len")},
                    .chip = &chips.at(row.at("accelerator")),
                    .chips = row.at("accelerators"),
                    .concurrency = row.value("concurrency", 0.0),
                    .output_tokens_per_s = row.at("output_tokens_per_s"),
                    .ttft_ms = row.value("ttft_ms", kUnknown),
                    .tpot_ms = row.value("tpot_ms", kUnknown),
                    .flagged = row.contains("flag")});
  }
  return runs;
}

LabelledFigure labelled(const std::string& id, Figure figure) {
  const std::string name = id.substr(id.rfind('/') + 1);
  figure.provenance.source = figure.provenance.basis == Basis::derived ? "Published serving runs" : "Assumed";
  figure.provenance.as_of = kRunsCompiled;
  for (const FittedConstant& constant : fitted_serving_constants()) {
    if (name_of(constant.member) == name) return {id, std::string(constant.label), std::string(constant.unit), figure};
  }
  if (name == "range") return {id, "10th to 90th percentile of real throughput", "multiple of the estimate", figure};
  return {id, name == "runs" ? "Published serving runs" : "Published serving runs at this precision", "runs", figure};
}

std::string constants_file(const FigureMap& figures) {
  std::vector<LabelledFigure> entries;
  for (const auto& [id, figure] : figures) entries.push_back(labelled(id, figure));
  return figures_file(entries);
}

/// A name, then the count, the median and 90th percentile of the errors, and the median ratio.
Row error_row(const std::string& name, const Values& ratios) {
  Values errors;
  for (const double ratio : ratios) errors.push_back(std::abs(ratio - 1));
  return {name, std::to_string(ratios.size()), percent(quantile(errors, 0.5)), percent(quantile(errors, 0.9)),
          fixed(quantile(ratios, 0.5), 2)};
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
      ratios.push_back(each.ratio());
      if (each.evidence.low * each.ratio() <= 1 && each.evidence.high * each.ratio() >= 1) ++inside;
    }
    rows.push_back(error_row(name, ratios));
    rows.back().push_back(percent(inside / static_cast<double>(ratios.size()), 0));
  }
  return table(rows);
}

Groups grouped(const ServingPredictions& predictions, std::string (*key)(const ServingRun&)) {
  std::map<std::string, ServingPredictions> groups;
  for (const ServingPrediction& each : predictions) groups[key(each.run)].push_back(each);
  return {groups.begin(), groups.end()};
}

std::string latency_table(const Groups& tests) {
  std::vector<Row> rows{error_head("Latency")};
  for (const auto& [name, predictions] : tests) {
    Values first_token;
    Values each_token;
    for (const ServingPrediction& each : predictions) {
      if (known(each.run.ttft_ms)) first_token.push_back(each.replica.ttft_ms / each.run.ttft_ms);
      if (known(each.run.tpot_ms)) each_token.push_back(each.replica.tpot_ms / each.run.tpot_ms);
    }
    rows.push_back(error_row(name + ": first token", first_token));
    rows.push_back(error_row(name + ": each output token", each_token));
  }
  return table(rows);
}

std::string describe(const ServingRun& run) {
  return run.model + " " + run.precision + " on " + std::to_string(run.chips) + " × " + run.chip->name;
}

std::string misses_table(const ServingPredictions& predictions) {
  std::vector<Row> rows{{"Run", "Set-up", "Source", "Flagged", "Predicted ÷ measured", "Copies predicted"}};
  for (const ServingPrediction& each : predictions) {
    if (std::abs(each.ratio() - 1) <= kTailTarget) continue;
    rows.push_back({each.run.id, describe(each.run), each.run.source_group, each.run.flagged ? "yes" : "no",
                    fixed(each.ratio(), 2), std::to_string(each.replica.copies)});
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
  rows.push_back({"`range`"});
  for (const auto& [family, chip] : families) {
    auto row = rows.begin();
    (row++)->push_back(family);
    const ServingConstants constants = serving_constants(lookup, chip, Precision::bf16);
    for (const ServingConstantName& constant : kServingConstantNames) {
      const double value = constants.*constant.member;
      (row++)->push_back(fixed(value, value < 10 ? 2 : 0));
    }
    const Evidence evidence = serving_evidence(lookup, chip, Precision::bf16);
    row->push_back(fixed(evidence.low, 2) + "–" + fixed(evidence.high, 2));
  }
  return table(rows);
}

std::string plot(const ServingPredictions& predictions) {
  std::vector<PlotPoint> points;
  for (const ServingPrediction& each : predictions) {
    points.push_back({.measured = each.run.output_tokens_per_s / each.run.chips,
                      .predicted = each.replica.output_tokens_per_s / each.run.chips,
                      .series = each.run.chip->family,
                      .label = each.run.id + ": " + describe(each.run)});
  }
  return scatter_plot({.title = "Serving: each run predicted without its source",
                       .quantity = "output tokens a second for each chip",
                       .ticks = {1, 10, 100, 1000, 10'000, 50'000},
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
  const ServingRuns runs = read_runs(root, chips);
  const FigureMap figures = serving_figures(runs);
  const ServingPredictions held_out = holding_out_sources(runs);
  const Groups tests{{"Source held out", held_out},
                     {"A fifth of the runs held out", holding_out_fifths(runs)},
                     {"Nothing held out", predict_all(runs, figures)}};
  const std::map<std::string, std::string> tables{
      {"throughput", throughput_table("Test", tests)},
      {"sources",
       throughput_table("Source", grouped(held_out, [](const ServingRun& run) { return run.source_group; }))},
      {"chips", throughput_table("Chip", grouped(held_out, [](const ServingRun& run) { return run.chip->name; }))},
      {"misses", misses_table(held_out)},
      {"latency", latency_table(tests)},
      {"constants", constants_table(runs, figures)}};
  const std::string page = "docs/accuracy-serving.md";
  return {{"pricing/calibration/serving.json", constants_file(figures)},
          {"docs/accuracy-serving.svg", plot(held_out)},
          {page, with_tables(read_text(root / page), tables)}};
}

}  // namespace flopcost::calibrate
