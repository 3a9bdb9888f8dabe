#pragma once

#include <cstdint>

#include "base/units.hpp"

namespace flopcost {

enum class Unit : std::uint8_t {
  node_hour,
  node,
  node_month,
  node_year,
  accelerator_year,
  hour,
  year,
  once,
  gb,
  gb_month,
  thousand_requests,
  metric_month,
  kwh,
  kw,
  kw_month,
  engineer_year,
  million_tokens,
  day,
  usd,
  minute,
  month,
  byte,
};

/// What a number measures, for those who show it.
enum class Dimension : std::uint8_t { money, time, power, energy, data, number };

constexpr Dimension dimension_of(Unit unit) {
  using enum Unit;
  if (unit == usd) return Dimension::money;
  if (unit == minute || unit == hour || unit == day || unit == month || unit == year) return Dimension::time;
  if (unit == gb || unit == byte) return Dimension::data;
  return unit == kw ? Dimension::power : unit == kwh ? Dimension::energy : Dimension::number;
}

/// An amount of one unit. Mixing units does not compile, but for the conversions and products below.
template <Unit U>
class Quantity {
 public:
  static constexpr Unit kUnit = U;

  constexpr Quantity() = default;
  constexpr explicit Quantity(double value) : value_(value) {}
  [[nodiscard]] constexpr double value() const { return value_; }

  constexpr Quantity& operator+=(Quantity other) { return *this = *this + other; }
  friend constexpr Quantity operator+(Quantity a, Quantity b) { return Quantity(a.value_ + b.value_); }
  friend constexpr Quantity operator-(Quantity a, Quantity b) { return Quantity(a.value_ - b.value_); }
  friend constexpr Quantity operator*(Quantity a, double times) { return Quantity(a.value_ * times); }
  friend constexpr Quantity operator/(Quantity a, double parts) { return Quantity(a.value_ / parts); }
  friend constexpr double operator/(Quantity a, Quantity b) { return a.value_ / b.value_; }
  friend constexpr bool operator==(Quantity a, Quantity b) { return a.value_ == b.value_; }
  friend constexpr bool operator<(Quantity a, Quantity b) { return a.value_ < b.value_; }
  friend constexpr bool operator>(Quantity a, Quantity b) { return a.value_ > b.value_; }
  friend constexpr bool operator<=(Quantity a, Quantity b) { return a.value_ <= b.value_; }
  friend constexpr bool operator>=(Quantity a, Quantity b) { return a.value_ >= b.value_; }

 private:
  double value_ = 0;
};

template <Unit U>
bool known(Quantity<U> quantity) {
  return known(quantity.value());
}

using Money = Quantity<Unit::usd>;
using Minutes = Quantity<Unit::minute>;
using Hours = Quantity<Unit::hour>;
using Days = Quantity<Unit::day>;
using Months = Quantity<Unit::month>;
using Years = Quantity<Unit::year>;
using Kw = Quantity<Unit::kw>;
using Kwh = Quantity<Unit::kwh>;
using KwMonths = Quantity<Unit::kw_month>;
using Bytes = Quantity<Unit::byte>;
/// Clouds bill storage and traffic in binary gigabytes.
using Gb = Quantity<Unit::gb>;
using GbMonths = Quantity<Unit::gb_month>;
using Nodes = Quantity<Unit::node>;
using NodeHours = Quantity<Unit::node_hour>;
using NodeMonths = Quantity<Unit::node_month>;
using NodeYears = Quantity<Unit::node_year>;
using AcceleratorYears = Quantity<Unit::accelerator_year>;
using EngineerYears = Quantity<Unit::engineer_year>;
using MetricMonths = Quantity<Unit::metric_month>;
using ThousandRequests = Quantity<Unit::thousand_requests>;
using MillionTokens = Quantity<Unit::million_tokens>;
using LumpSums = Quantity<Unit::once>;

constexpr Minutes to_minutes(Hours time) { return Minutes(time.value() * kMinutesPerHour); }
constexpr Hours to_hours(Days time) { return Hours(time.value() * kHoursPerDay); }
constexpr Hours to_hours(Months time) { return Hours(time.value() * kHoursPerMonth); }
constexpr Days to_days(Hours time) { return Days(time.value() / kHoursPerDay); }
constexpr Months to_months(Hours time) { return Months(time.value() / kHoursPerMonth); }
constexpr Years to_years(Hours time) { return Years(time.value() / kHoursPerYear); }
constexpr Gb to_gb(Bytes size) { return Gb(size.value() / (1024.0 * 1024.0 * 1024.0)); }

constexpr NodeHours operator*(Nodes nodes, Hours time) { return NodeHours(nodes.value() * time.value()); }
constexpr Kwh operator*(Kw each_node, NodeHours time) { return Kwh(each_node.value() * time.value()); }
constexpr KwMonths operator*(Kw power, Months time) { return KwMonths(power.value() * time.value()); }
constexpr GbMonths operator*(Gb size, Months time) { return GbMonths(size.value() * time.value()); }

}  // namespace flopcost
