#pragma once

#include <optional>
#include <vector>

#include "plan/tariff.hpp"

namespace flopcost {

/// A book with its whole bill.
struct Trial {
  OrderBook book;
  Money present{kUnlimited};
  /// Why the book does not do the work or breaks a limit.
  std::optional<Reason> flaw;
  SourceSet used;
  /// What is left of each allowance.
  std::vector<Money> unspent;

  [[nodiscard]] bool over_cap() const { return flaw && flaw->why == Why::over_commitment; }
  [[nodiscard]] bool spends(std::size_t allowance) const {
    return unspent.empty() || unspent[allowance] <= Money(0.01);
  }
  [[nodiscard]] bool beats(const Trial& other) const;
};

/// Bills books in full, with the steps and the allowances that a tariff leaves out.
class Judge {
 public:
  Judge(const Planning& planning, const Market& market, PriceProbe& probe)
      : planning_(planning), market_(market), probe_(probe) {}

  Trial operator()(OrderBook book);
  /// From now on a book that commits more than the plan's cap is flawed. False if there is no cap.
  bool apply_cap();
  /// The best of the books that lie between two, in their orders and in the month at which their rates change over.
  Trial best_between(const Trial& from, const Trial& to);
  /// The book's orders, with its work shared out at the `eager` rates for just as long as it takes to spend an
  /// allowance, and at the `plain` ones from then on.
  Trial until_spent(OrderBook book, std::size_t allowance, const Grid<double>& eager, const Grid<double>& plain);
  /// Tries small changes to the orders that `prices` leaves open, for as long as a fixed amount of work allows. That is
  /// nearly all of them in a small plan, where a step in cost counts for most.
  void polish(Trial& best, const Grid<double>& prices);

 private:
  const Planning& planning_;
  const Market& market_;
  PriceProbe& probe_;
  Ledger ledger_;
  Money cap_{kUnknown};
  /// Entries billed and slices of months dispatched so far.
  std::size_t work_ = 0;
};

}  // namespace flopcost
