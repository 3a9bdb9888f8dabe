#include "performance/serving/serving_constants.hpp"

#include "base/text.hpp"

namespace flopcost {
namespace {

/// Without any calibration, the truth is taken to be within a factor of two.
constexpr double kUncalibratedFactor = 2;

const Figure* nearest_figure(const Figures& figures, const Chip& chip, std::string_view name) {
  const std::array<std::string_view, 4> scopes{chip.id, chip.family, chip.software, "any"};
  for (const std::string_view scope : scopes) {
    if (const Figure* found = figures.unlisted().find(serving_figure_id(scope, name))) return found;
  }
  return nullptr;
}

int count_of_runs(const Figures& figures, const Chip& chip, std::string_view name) {
  const Figure* figure = figures.find(serving_figure_id(chip.id, name));
  return figure != nullptr && figure->value > 0 && figure->value < 1e9 ? static_cast<int>(figure->value) : 0;
}

}  // namespace

std::string serving_figure_id(std::string_view scope, std::string_view name) {
  return join({"serving/", scope, "/", name});
}

std::string_view serving_runs_name(Precision precision) {
  constexpr std::array<std::string_view, 6> kNames{"runs_bf16", "runs_fp8",  "runs_int8",
                                                   "runs_fp4",  "runs_int4", "runs"};
  // Every run is of some checkpoint as it was published, so all count toward `native`.
  return kNames.at(static_cast<std::size_t>(precision));
}

std::string_view serving_range_name(bool tuned) { return tuned ? "range_vendor" : "range_team"; }

ServingConstants serving_constants(const Figures& figures, const Chip& chip) {
  // A link carries a chip's constants as one table, which is short, and which no later fit can come before.
  const std::string table_id = serving_figure_id(chip.id, "constants");
  const Figure* linked = figures.unlisted().find(table_id);
  Figure table;
  ServingConstants constants;
  for (const auto& [name, member] : kServingConstantNames) {
    const std::size_t place = table.steps.size();
    const Figure* figure = nearest_figure(figures, chip, name);
    const bool yours = figure != nullptr && figure->provenance.basis == Basis::yours;
    const double value = !yours && linked != nullptr && place < linked->steps.size() ? linked->steps[place].value
                         : figure != nullptr                                         ? figure->value
                                                                                     : kUnknown;
    if (value > 0) constants.*member = value;
    table.steps.push_back({static_cast<double>(place), constants.*member});
  }
  figures.note(table_id, &table);
  return constants;
}

Evidence serving_evidence(const Figures& figures, const Chip& chip, Precision precision, bool tuned) {
  const std::string_view name = serving_range_name(tuned);
  Evidence evidence{.low = 1 / kUncalibratedFactor,
                    .high = kUncalibratedFactor,
                    .runs = count_of_runs(figures, chip, "runs"),
                    .runs_at_precision = count_of_runs(figures, chip, serving_runs_name(precision))};
  // A chip without runs may be a new generation, so its family's record does not narrow its range.
  const Figure* range =
      evidence.runs > 0 ? nearest_figure(figures, chip, name) : figures.find(serving_figure_id("any", name));
  if (evidence.runs > 0) figures.note(serving_figure_id(chip.id, name), range);
  if (range != nullptr && range->low > 0 && range->high >= range->low) {
    evidence.low = range->low;
    evidence.high = range->high;
  }
  return evidence;
}

}  // namespace flopcost
