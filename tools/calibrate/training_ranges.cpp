#include "training_ranges.hpp"

#include <algorithm>
#include <map>

#include "fit.hpp"

namespace flopcost::calibrate {
namespace {

/// They are chosen, and checked by the coverage of held-out runs.
std::vector<LabelledFigure> spreads() {
  const auto spread = [](const std::string& name, const char* label, double value) {
    return LabelledFigure{"training/any/" + name, label, "standard deviation of the logarithm", {.value = value}};
  };
  return {spread("run_spread", "Scatter between vendors' runs on a well-measured chip", 0.08),
          spread("team_spread", "Scatter between teams' runs on a well-measured chip", 0.12),
          spread("family_spread", "Doubt about a family with no published run", 0.3),
          spread("chip_spread", "Further doubt about a chip with no run of its own", 0.15),
          spread("fp8_spread", "Further doubt about unmeasured FP8, for each doubling of the peak", 0.2),
          spread("kind_spread", "Further doubt about unmeasured experts, fine-tuning or kinds of layer", 0.4),
          spread("expert_spread", "Further scatter between runs of mixtures of experts", 0.1),
          spread("tuning_spread", "Further scatter between fine-tunes", 0.14),
          spread("image_spread", "Further doubt about training on images", 0.35),
          spread("diffusion_spread", "Further doubt about diffusion, which no run checks", 0.5),
          spread("sustained_spread", "Further scatter between whole runs", 0.3)};
}

/// A source counts in full from two unflagged runs on. An untuned run says little of what a chip can do.
double sources_among(const TrainingRuns& runs, RunTest counts) {
  std::map<std::string, double> sources;
  for (const TrainingRun& run : runs) {
    if (counts(run)) sources[run.source] += run.flag == "untuned" ? 0.1 : run.flag.empty() ? 0.5 : 0.25;
  }
  double sum = 0;
  for (const auto& [source, weight] : sources) sum += std::min(weight, 1.0);
  return round_to_digits(sum, 3);
}

}  // namespace

std::vector<LabelledFigure> range_figures(const TrainingRuns& runs) {
  std::map<std::string, TrainingRuns> families;
  std::map<std::string, TrainingRuns> chips;
  for (const TrainingRun& run : runs) {
    if (run.whole) continue;
    families[run.chip.family].push_back(run);
    chips[run.chip.id].push_back(run);
  }
  std::vector<LabelledFigure> figures;
  const auto add = [&](const std::string& scope, const std::string& name, const std::string& label, double value) {
    const Figure figure{.value = value, .provenance = {.basis = Basis::derived}};
    if (value > 0) figures.push_back({"training/" + scope + "/" + name, label + ", " + scope, "count", figure});
  };
  for (const auto& [family, own] : families) {
    add(family, "team_sources", "Weighted sources of teams' runs", sources_among(own, is_team));
    add(family, "vendor_sources", "Weighted sources of vendors' runs", sources_among(own, is_vendor));
    add(family, "fp8_sources", "Weighted sources of FP8 runs", sources_among(own, is_fp8));
    add(family, "expert_sources", "Weighted sources of runs with experts", sources_among(own, has_experts));
    add(family, "tuning_sources", "Weighted sources of fine-tunes", sources_among(own, is_tuning));
  }
  for (const auto& [chip, own] : chips) {
    add(chip, "runs", "Published training runs", static_cast<double>(own.size()));
    add(chip, "fp8_runs", "Published FP8 training runs", static_cast<double>(std::ranges::count_if(own, is_fp8)));
  }
  for (const LabelledFigure& spread : spreads()) figures.push_back(spread);
  return figures;
}

}  // namespace flopcost::calibrate
