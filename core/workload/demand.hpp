#pragma once

#include <array>
#include <span>
#include <vector>

#include "scenario/scenario.hpp"

namespace flopcost {

inline constexpr std::size_t kMostYears = 20;
inline constexpr std::size_t kMostFoldedLevels = 64;

/// What a standing workload asks for: accelerators, or requests a second.
struct Demand {
  /// In the first year, highest first.
  std::vector<Level> levels;
  double growth = 0;
  /// The years planned for, and the month in which the work really stops.
  std::size_t years = 1;
  double end = 0;

  [[nodiscard]] double scale_in(std::size_t year) const;
  [[nodiscard]] double peak() const;
  [[nodiscard]] double average() const;
};

Demand demand_of(const Workload& workload, double scale = 1);
/// Turns an hourly series into levels. Where there would be too many, values are rounded up.
std::vector<Level> fold_series(std::span<const double> series);

/// Machines come in units of so many nodes, each meeting so much demand.
struct Supply {
  double nodes = 1;
  double work = 0;

  [[nodiscard]] double nodes_for(double demand) const { return demand > 0 ? nodes * round_up(demand / work) : 0; }
};

/// The nodes of each kind that one level of demand keeps busy.
struct Service {
  double base_nodes = 0;
  double burst_nodes = 0;
};

Service serve(double demand, Supply base, double base_nodes, Supply burst);

/// How busy one kind of node is, year by year.
struct Load {
  struct Year {
    double busy_nodes = 0;
    double peak_nodes = 0;
  };
  std::array<Year, kMostYears> years{};
  /// The fixed fleet, or the most nodes ever rented.
  double nodes = 0;
  /// Its part of the option's work.
  double share = 0;
};

struct Split {
  Load base;
  Load burst;
};

/// Fills the base first; what is left bursts.
Split split_demand(const Demand& demand, Supply base, double base_nodes, Supply burst);

}  // namespace flopcost
