#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/units.hpp"
#include "catalog/provenance.hpp"

namespace flopcost {

/// One step of a table: a price from a volume on, or a resale share at an age.
struct Step {
  double from = 0;
  double value = 0;

  bool operator==(const Step&) const = default;
};

/// A sourced number or table, such as a service price, a server's power draw or a calibration constant.
struct Figure {
  double value = kUnknown;
  double low = kUnknown;
  double high = kUnknown;
  std::vector<Step> steps;
  Provenance provenance;
  /// For an assumption that is one of several named choices.
  std::string choice;

  [[nodiscard]] bool empty() const { return !known(value) && steps.empty() && choice.empty(); }
};

using FigureMap = std::map<std::string, Figure, std::less<>>;

/// Finds the figures of a map that no longer changes several times as fast as the map does. A copy starts afresh.
class FigureIndex {
 public:
  FigureIndex() = default;
  FigureIndex(const FigureIndex& /*other*/) {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it takes nothing from the other.
  FigureIndex& operator=(const FigureIndex& /*other*/) { return by_id_.clear(), *this; }
  ~FigureIndex() = default;

  const Figure* find(const FigureMap& all, std::string_view id) const;

 private:
  mutable std::unordered_map<std::string_view, const Figure*> by_id_;
};

/// Looks figures up by id, and can list those it was asked for so that a link may carry them.
class Figures {
 public:
  explicit Figures(const FigureMap& all, FigureMap* used = nullptr, const FigureIndex* index = nullptr)
      : all_(&all), used_(used), index_(index) {}

  [[nodiscard]] const Figure* find(std::string_view id) const;

  /// The figure's value, or `fallback` where the catalogue has none.
  [[nodiscard]] double value_or(std::string_view id, double fallback) const {
    if (const Figure* figure = find(id)) return known_or(figure->value, fallback);
    if (used_ != nullptr && known(fallback)) (*used_)[std::string(id)].value = fallback;
    return fallback;
  }

  /// The same figures, for a search whose steps are not worth listing.
  [[nodiscard]] Figures unlisted() const { return Figures(*all_, nullptr, index_); }

  /// Lists a figure that was found some other way; or, for null, that there was none, which a link must carry too.
  void note(std::string_view id, const Figure* figure) const {
    if (used_ != nullptr) (*used_)[std::string(id)] = figure != nullptr ? *figure : Figure{};
  }

 private:
  const FigureMap* all_;
  FigureMap* used_;
  const FigureIndex* index_;
};

}  // namespace flopcost
