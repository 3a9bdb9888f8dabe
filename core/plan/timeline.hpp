#pragma once

#include <span>
#include <vector>

#include "cost/when.hpp"
#include "scenario/scenario.hpp"

namespace flopcost {

/// A portfolio's parts, or else the workload as its own only part.
std::span<const Workload> parts_of(const Workload& workload);
/// The months in which a part is at work.
When months_of(const Workload& part, const Workload& whole);

/// What ongoing parts ask for, month by month. The parts' peaks coincide, so each month's hours are cut into slices,
/// busiest first, in each of which every part's demand is level.
struct Timeline {
  struct Part {
    /// By slice. A training run has none.
    std::vector<double> levels;
    /// By month: the multiple of those levels that is asked for.
    std::vector<double> scales;
    bool can_wait = false;
  };

  /// The horizon that is planned for, and the month in which the work really stops.
  Months planned;
  Months end;
  std::size_t months = 0;
  std::vector<double> shares;
  std::vector<Part> parts;

  [[nodiscard]] When month(std::size_t index) const {
    return When{Months(static_cast<double>(index)), Months(static_cast<double>(index + 1))}.within(
        When::until(planned));
  }
  [[nodiscard]] double mean(std::size_t part, std::size_t month) const;
  [[nodiscard]] double peak(std::size_t part, std::size_t month) const {
    return parts[part].levels.empty() ? 0 : parts[part].levels.front() * parts[part].scales[month];
  }
};

Timeline timeline_of(const Workload& workload, double scale = 1);
/// The same in at most so many slices, for a search. It keeps the peak and each part's mean.
Timeline coarsened(Timeline timeline, std::size_t most_slices);

}  // namespace flopcost
