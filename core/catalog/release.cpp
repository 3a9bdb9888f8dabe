#include "catalog/release.hpp"

#include <array>

namespace flopcost {

std::span<const std::string_view> choices_in_release_1(std::string_view figure_id) {
  // Old links depend on these orders, whatever the engine's own have become.
  static constexpr std::array<std::string_view, 2> kDepreciation{"straight_line", "market"};
  static constexpr std::array<std::string_view, 3> kSupportPlan{"none", "business", "enterprise"};
  if (figure_id == "assumed/depreciation") return kDepreciation;
  if (figure_id == "assumed/support_plan") return kSupportPlan;
  return {};
}

std::vector<std::string> drop_outdated_speed_constants(FigureMap& figures, int release, SpeedReleases changed) {
  const auto outdated = [&](std::string_view id) {
    // A whole run's overhead is an assumption that applies to measured speeds too.
    if (id.starts_with("training/any/whole_run_")) return false;
    return (release < changed.training && id.starts_with("training/")) ||
           (release < changed.serving && id.starts_with("serving/"));
  };
  std::vector<std::string> dropped;
  for (const auto& [id, figure] : figures) {
    if (outdated(id)) dropped.push_back(id);
  }
  for (const std::string& id : dropped) figures.erase(id);
  return dropped;
}

}  // namespace flopcost
