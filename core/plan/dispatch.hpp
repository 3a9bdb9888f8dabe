#pragma once

#include <array>
#include <span>
#include <vector>

#include "plan/order_book.hpp"

namespace flopcost {

using BySource = std::array<double, kMostSources>;

/// How one month's work falls on the sources.
struct MonthLoad {
  /// Whole nodes at work: the mean over the month, and the most at once.
  BySource busy{};
  BySource most{};
  /// The nodes of each source that work which nothing else can take would need: the mean, and the most in all.
  BySource beyond{};
  double most_beyond = 0;
};

/// Shares each month's work among the nodes that are held, and rents the rest in whole nodes by the hour.
///
/// Held nodes go first to the parts that save the most rent on them. Where parts differ in which chips suit them, they
/// then trade places while that saves rent. Work that can wait comes last, and fills what is idle.
class Dispatch {
 public:
  /// It reads the book's runs and rates.
  Dispatch(const Planning& planning, const OrderBook& book);

  /// `taken`, if given, gets the mean nodes that each part has of each source.
  MonthLoad load(std::size_t month, std::span<const double> held, Grid<double>* taken = nullptr);

 private:
  /// A part on a source.
  struct Pair {
    std::size_t part;
    std::size_t source;
    double work;
    double grain;
  };

  /// In the order of preference.
  struct Choices {
    std::vector<Pair> held;
    std::vector<Pair> hourly;
    std::vector<std::size_t> steady;
    std::vector<std::size_t> waiting;
    /// By part: the least rent for a unit of its work.
    std::vector<double> rent;
  };

  [[nodiscard]] Choices choices_in(std::size_t month) const;
  void add_stretch(std::size_t month, double share, const BySource& running, MonthLoad& load, Grid<double>* taken);
  [[nodiscard]] bool rank_sources_differently() const;
  void give(const Pair& pair, double nodes);
  void fill_held(bool in_replicas);
  bool trade_places(const Choices& choices, std::span<const double> rates);
  void rent_rest(const Choices& choices, std::span<const double> rates);
  void fit_waiting(std::size_t month, MonthLoad& load, Grid<double>* taken);
  void leave_unmet(std::size_t part, double share, MonthLoad& load) const;

  const Planning& planning_;
  const OrderBook& book_;
  std::size_t sources_;
  std::vector<Choices> choices_;

  /// Of the month's choices, those with nodes for work that cannot wait.
  std::vector<Pair> in_service_;
  /// The slice in hand: each source's nodes, those in use, each part's share of them, and the demand not yet met.
  BySource room_{};
  BySource used_{};
  Grid<double> shares_;
  std::vector<double> unmet_;
  /// The month in hand: the mean part of busy nodes that nothing uses.
  BySource spare_{};
};

}  // namespace flopcost
