#pragma once

#include <map>
#include <vector>

#include "plan/order_book.hpp"

namespace flopcost {

/// The present cost of one more node.
struct Tariff {
  /// By source, then by month: ordered. Unlimited where it cannot be.
  Grid<double> orders;
  /// By month, then by source: busy throughout the month.
  Grid<double> rates;
};

/// Finds what a search needs to know of prices by having small plans priced, so it holds no arithmetic of its own.
class PriceProbe {
 public:
  /// Allowances are left out, but for those that are asked for.
  PriceProbe(const Planning& planning, const Market& market);

  /// `ample`, if given, is taken to meet every charge that it may.
  Tariff tariff(const Allowance* ample = nullptr);
  /// The present cost of having so many idle nodes of a source for a month: space, staff, disks and the like.
  double holding(std::size_t source, std::size_t month, double nodes);
  /// What a node costs for each month, if it is ordered today and is never idle.
  double full_use_rate(std::size_t source, const Tariff& tariff);
  /// What using a source at all costs beyond that, such as its port.
  Money entry(std::size_t source);
  /// The money that one of a source's orders binds. The earliest also bears what is paid once, whatever the size.
  Money commitment(std::size_t source, const Order& order, const std::vector<Order>& orders);
  /// The nodes of a source that the mean demand would keep busy.
  [[nodiscard]] double usual_nodes(std::size_t source) const { return usual_[source]; }

 private:
  [[nodiscard]] Order order_behind(std::size_t source, double nodes) const;
  [[nodiscard]] Period bare_months(std::size_t source, std::size_t month) const;
  Money present(std::size_t source, std::span<const Order> orders, const Period& period, const Market& market);
  Money held(std::size_t source, std::size_t month, double nodes, double busy_share, const Market& market);

  const Planning& planning_;
  Finance finance_;
  Market market_;
  Ledger ledger_;
  std::vector<double> usual_;
  std::vector<double> month_weights_;
  std::vector<std::map<double, double>> holdings_;
};

}  // namespace flopcost
