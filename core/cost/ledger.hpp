#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "cost/plan.hpp"

namespace flopcost {

/// `relief` is what comes off the price: credits, money owed anyway and tax saved.
enum class Category : std::uint8_t { compute, hardware, facility, storage, network, people, services, other, relief };

/// What a line is spent on, for saying why one option costs more than another.
enum class Purpose : std::uint8_t { machines, idle, port, delay, interruptions, overheads, allowances, tax };

struct LineKind {
  std::string_view id;
  std::string_view label;
  Category category = Category::other;
  Purpose purpose = Purpose::overheads;
  bool capital = false;
};

enum class Payment : std::uint8_t {
  cash,
  /// Cash that is owed from the day of signing, whatever happens.
  binding,
  /// Your own people's time: paid for, but owed to no seller.
  labour,
  /// A cost or a credit that moves no money, such as the value left in hardware that is kept.
  none,
};

/// Something bought that is deducted from tax over its time in service, and not when it is paid for.
struct Asset {
  When in_service;
  Months life;
  bool sold = false;
  /// A building is always written off in a straight line.
  bool equipment = true;
};

inline constexpr std::uint16_t kNoAsset = UINT16_MAX;

/// The entries that share their terms.
struct Account {
  Part part = Part::whole;
  const Number* contingency = nullptr;
  /// For a seller's bill, which earns its discount and bears its support plan: the seller and the period.
  const Rental* seller = nullptr;
  When when;
  /// The cost of its entries so far.
  Money charged;
  /// Whose allowances may meet its entries.
  const Seller* payee = nullptr;
  std::uint16_t asset = kNoAsset;
  bool deductible = true;
};

/// Quantity × rate is the cost, which falls `when`. It is `share` of a sum of cash, which is paid `paid`.
struct Entry {
  const LineKind* kind;
  const Provenance* source;
  double quantity;
  double rate;
  When when;
  double share;
  When paid;
  std::uint16_t account;
  Unit unit;
  Payment payment;

  [[nodiscard]] Money cost() const { return Money(quantity * rate); }
  [[nodiscard]] Money whole() const { return cost() / share; }
  [[nodiscard]] Money cash() const { return payment == Payment::none ? Money(0) : whole(); }
  [[nodiscard]] bool due_on_signing() const { return paid == kAtStart && payment != Payment::labour; }
  [[nodiscard]] bool signed_for() const { return due_on_signing() || payment == Payment::binding; }
};

/// Quantities that are tallied beside the money.
struct Meters {
  double paid_accelerator_hours = 0;
  Kwh energy;
  double kg_co2e = 0;
};

struct Cost {
  Money total{kUnknown};
  Money present{kUnknown};
  /// The total before credits, money owed anyway and tax.
  Money price{kUnknown};
};

/// Charges are posted to it, and then `close` adds what is worked out from them. Use one again to spare its buffers.
class Ledger {
 public:
  void clear();
  /// Entries go to this account until the next is opened.
  void open(const Account& account) { accounts_.push_back(account); }
  void open(Account account, const Asset& asset) {
    account.asset = static_cast<std::uint16_t>(assets_.size());
    assets_.push_back(asset);
    open(account);
  }

  /// A rate that does not apply adds nothing; an unknown one makes the total unknown. `kind` must outlive the ledger.
  template <Unit U>
  void add(const LineKind& kind, Quantity<U> quantity, const Rate<Quantity<U>>& rate, When when,
           Payment payment = Payment::cash) {
    if (adds(quantity.value(), rate)) post(kind, U, quantity.value(), rate, when, payment);
  }
  void add_share_of(const LineKind& kind, Money sum, const Number& share, When when, Payment payment = Payment::cash) {
    if (adds(sum.value(), share)) post(kind, Unit::usd, sum.value(), share, when, payment);
  }
  void meter(double paid_accelerator_hours, Kwh energy = {}, double grams_co2e_per_kwh = 0);

  /// What `post_whole` posts is paid in full, but only this share of it is the plan's cost, which falls `when`.
  template <class Post>
  void take_share(double share, When when, Post post_whole) {
    share_ = {share, when};
    post_whole();
    share_ = {};
  }

  /// Runs the stages in order: discount, managed uplift, support plan, contingency, credits, spend commitments, tax and
  /// present value.
  void close(const Market& market);

  [[nodiscard]] Cost cost() const { return cost_; }
  /// The cash due to sellers on signing; and that with all later payments that cannot be cancelled.
  [[nodiscard]] Money upfront() const;
  [[nodiscard]] Money committed() const;
  /// What is left of each of the market's allowances.
  [[nodiscard]] std::span<const Money> unspent() const { return unspent_; }
  [[nodiscard]] std::span<const Entry> entries() const { return std::span(entries_).first(count_); }
  [[nodiscard]] const Account& account_of(const Entry& entry) const { return accounts_[entry.account]; }
  [[nodiscard]] const Meters& meters() const { return meters_; }

 private:
  struct Share {
    double of_whole = 1;
    std::optional<When> when;
  };

  static bool adds(double quantity, const Input& rate) { return quantity != 0 && rate.value != 0 && rate.applies; }

  void post(const LineKind& kind, Unit unit, double quantity, const Input& rate, When when, Payment payment) {
    const auto account = static_cast<std::uint16_t>(accounts_.size() - 1);
    record({&kind, rate.source, quantity * share_.of_whole, rate.value, share_.when.value_or(when), share_.of_whole,
            when, account, unit, payment});
  }

  /// The buffer only grows, so that an entry is written in place.
  void record(const Entry& entry) {
    if (count_ == entries_.size()) grow();
    entries_[count_++] = entry;
    accounts_[entry.account].charged += entry.cost();
  }

  void record_last(Entry entry) {
    entry.account = static_cast<std::uint16_t>(accounts_.size() - 1);
    record(entry);
  }

  void grow();
  template <class ShareOf>
  void surcharge(const LineKind& kind, ShareOf share_of);
  void add_support_plans();
  /// Only the first so many entries are `charges`: a contingency is owed to nobody.
  void spend_allowances(std::span<const Allowance> allowances, std::size_t charges);
  void spend_at(std::string_view provider, std::span<const Allowance> allowances, std::span<const std::size_t> owed);
  void save_tax(const Finance& finance);
  void sum(double discount_rate);

  std::vector<Entry> entries_;
  std::size_t count_ = 0;
  std::vector<Account> accounts_;
  std::vector<Asset> assets_;
  std::vector<Money> unspent_;
  Share share_;
  Meters meters_;
  Cost cost_;
};

}  // namespace flopcost
