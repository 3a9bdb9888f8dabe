#pragma once

#include <initializer_list>
#include <string_view>

#include "base/text.hpp"
#include "catalog/chip.hpp"
#include "catalog/figures.hpp"

namespace flopcost {

/// The figure `training/SCOPE/NAME` of the first scope that has it. A link carries it under the narrowest, so that no
/// later fit can come before it.
inline double training_figure(const Figures& figures, std::initializer_list<std::string_view> scopes,
                              std::string_view name) {
  const auto id = [&](std::string_view scope) { return join({"training/", scope, "/", name}); };
  const Figure* found = nullptr;
  for (const std::string_view scope : scopes) {
    if (found == nullptr || found->value < 0) found = figures.unlisted().find(id(scope));
  }
  figures.note(id(*scopes.begin()), found);
  return found != nullptr && found->value >= 0 ? found->value : kUnknown;
}

inline double pooled_training_figure(const Figures& figures, std::string_view name) {
  return training_figure(figures, {"any"}, name);
}

/// The fitted figures, as one chip sees them.
class TrainingFigures {
 public:
  TrainingFigures(const Figures& figures, const Chip& chip) : figures_(figures), chip_(chip) {}

  [[nodiscard]] double pooled(std::string_view name) const { return pooled_training_figure(figures_, name); }
  /// The family's own where its runs gave it one, or else that of its software, or else the pooled one.
  [[nodiscard]] double of_family(std::string_view name) const {
    return training_figure(figures_, {chip_.family.empty() ? chip_.id : chip_.family, chip_.software, "any"}, name);
  }
  [[nodiscard]] double of_chip(std::string_view name, double absent) const {
    return known_or(training_figure(figures_, {chip_.id}, name), absent);
  }
  /// A count of the evidence on the family.
  [[nodiscard]] double sources(std::string_view name) const {
    return known_or(training_figure(figures_, {chip_.family}, name), 0);
  }

 private:
  const Figures& figures_;
  const Chip& chip_;
};

}  // namespace flopcost
