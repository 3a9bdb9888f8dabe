#include "catalog/nearest_runs.hpp"

#include <algorithm>
#include <cmath>

namespace flopcost {

std::vector<const PublishedRun*> nearest_runs(const Catalog& catalog, std::span<const PublishedRun> runs,
                                              const PublishedRun& like) {
  constexpr std::size_t kShown = 3;
  const std::string& family = catalog.find_chip(like.accelerator)->family;
  const auto apart = [](double a, double b) { return std::abs(std::log((a + 1) / (b + 1))); };
  const auto is_narrow = [](const std::string& precision) { return precision.find("16") == std::string::npos; };
  std::vector<std::pair<double, const PublishedRun*>> scored;
  for (const PublishedRun& run : runs) {
    const Chip* chip = catalog.find_chip(run.accelerator);
    if (chip == nullptr || chip->family != family || run.tokens_per_s_per_accelerator == 0 || run.accelerators == 0)
      continue;
    scored.emplace_back((run.accelerator == like.accelerator ? 0 : 100) +
                            (is_narrow(run.precision) == is_narrow(like.precision) ? 0 : 2) +
                            (run.experts == like.experts ? 0 : 3) + (run.method == like.method ? 0 : 2) +
                            (run.flag.empty() ? 0 : 0.3) + apart(run.active_parameters, like.active_parameters) +
                            0.4 * apart(run.length, like.length) + 0.15 * apart(run.accelerators, like.accelerators),
                        &run);
  }
  std::sort(scored.begin(), scored.end());
  std::vector<const PublishedRun*> nearest;
  for (std::size_t i = 0; i < std::min(kShown, scored.size()); ++i) nearest.push_back(scored[i].second);
  return nearest;
}

}  // namespace flopcost
