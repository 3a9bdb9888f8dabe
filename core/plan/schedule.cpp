#include "plan/schedule.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "base/random.hpp"
#include "scenario/address.hpp"
#include "scenario/spread.hpp"

namespace flopcost {
namespace {

constexpr std::size_t kDraws = 256;
/// So few outcomes misjudge a share by a point or two, so it aims this much higher, or halfway to certainty.
constexpr double kCaution = 0.025;

/// The unknowns that move a job's finish.
enum Axis : std::uint8_t { kSpeed, kPort, kOverhead, kInterruptions, kDelivery, kTokens, kAxes };

struct Point {
  double share;
  double normal;
};

/// Multiples of the square roots of primes fill a cube more evenly than random draws do.
const std::array<std::array<Point, kDraws>, kAxes>& even_points() {
  static const auto points = [] {
    constexpr std::array<double, kAxes> kPrimes{2, 3, 5, 7, 11, 13};
    std::array<std::array<Point, kDraws>, kAxes> all{};
    for (std::size_t axis = 0; axis < kAxes; ++axis) {
      for (std::size_t i = 0; i < kDraws; ++i) {
        const double middle = static_cast<double>(i) + 0.5;
        const double share = axis == kSpeed ? middle / kDraws : std::fmod(middle * std::sqrt(kPrimes.at(axis)), 1);
        all.at(axis).at(i) = {share, normal_quantile(share)};
      }
    }
    return all;
  }();
  return points;
}

/// One offer after another has the same spreads, and drawing them anew would be a tenth of the time of a ranking.
const std::array<double, kDraws>& even_draws(const Spread& spread, Axis axis) {
  struct Drawn {
    std::tuple<double, double, double, bool> of{kUnknown, kUnknown, kUnknown, false};
    std::array<double, kDraws> values{};
  };
  thread_local std::array<Drawn, kAxes> latest;
  Drawn& drawn = latest.at(axis);
  if (const std::tuple of(spread.low, spread.median, spread.high, spread.uniform); of != drawn.of) {
    drawn.of = of;
    std::transform(even_points().at(axis).begin(), even_points().at(axis).end(), drawn.values.begin(),
                   [&](const Point& point) { return spread.at(point.share, point.normal); });
  }
  return drawn.values;
}

/// Calls `visit(draw, value, present value, typed)` for each draw of an input, if it is uncertain.
template <class Visit>
void each_draw(const Field* field, const Owner& owner, Axis axis, Visit visit) {
  const std::optional<Spread> spread = spread_of(*field, owner);
  if (!spread) return;
  const Input& input = *field->input(owner);
  const std::array<double, kDraws>& values = even_draws(*spread, axis);
  for (std::size_t i = 0; i < kDraws; ++i)
    visit(i, snap(*field, values[i]), input.value, input.stated || spread->yours);
}

const Field* option_field(std::string_view key) { return find_field(Scope::option, key); }

void add_wait(Waits& waits, Hours wait, bool stated) {
  waits.all = std::max(waits.all, wait);
  if (stated) waits.stated = std::max(waits.stated, wait);
}

Hours limit_of(const Workload& workload, Measure<Days> Training::*limit) {
  const auto* training = workload.as<Training>();
  return training != nullptr ? to_hours((training->*limit).or_else(Days(kUnlimited))) : Hours(kUnlimited);
}

Hours left_by_limits(const Workload& workload, const Waits& waits) {
  return std::min(limit_of(workload, &Training::deadline_days) - waits.stated,
                  limit_of(workload, &Training::finish_by_days) - waits.all);
}

Hours stated_booking(const Source& source) {
  return source.is<Block>() ? to_hours(source.as<Block>()->booked_days.or_else(Days(kUnlimited))) : Hours(kUnlimited);
}

}  // namespace

Waits waits_of(const Option& option, const Fleet& fleet) {
  Waits waits;
  for (const Source& source : option.sources()) {
    if (fleet.nodes_of(option, source) == 0) continue;
    add_wait(waits, to_hours(source.porting_days.or_else(Days(0))), source.porting_days.stated);
    if (const auto* owned = source.as<Owned>())
      add_wait(waits, to_hours(owned->lead_months.or_else(Months(0))), owned->lead_months.stated);
    if (const auto* term = source.as<Commitment>())
      add_wait(waits, to_hours(term->start_month.or_else(Months(0))), true);
  }
  return waits;
}

bool is_late(const Workload& workload, Waits waits, Hours elapsed) {
  return elapsed > left_by_limits(workload, waits) * (1 + 1e-12);
}

bool has_time_limit(const Workload& workload) { return left_by_limits(workload, {}) < Hours(kUnlimited); }

Schedule::Schedule(const Owner& leading, const Fleet& fleet, double lost)
    : workload_(leading.scenario->workload),
      source_(*leading.source),
      waits_(waits_of(*leading.option, fleet)),
      setup_(source_.downtime.setup_hours),
      longest_(time_left(workload_, source_, waits_) * (1 + 1e-12)),
      longest_with_margin_(longest_) {
  if (const auto* training = workload_.as<Training>()) confidence_ = training->confidence;
  if (!known(confidence_)) return;
  draw(leading, fleet, lost);
  if (source_.is<Block>()) stretch_ = std::max(1.0, confident([](const Draw& one) { return one.slowdown; }));
  const Hours running(-confident(
      [&](const Draw& one) { return -(time_left(workload_, source_, one.waits) - setup_).value() / one.slowdown; }));
  longest_with_margin_ = std::min(longest_, (setup_ + running) * (1 + 1e-12));
}

Hours Schedule::time_left(const Workload& workload, const Source& source, const Waits& waits) {
  return std::min(left_by_limits(workload, waits), stated_booking(source));
}

template <class Value>
double Schedule::confident(Value value) const {
  std::array<double, kDraws> values{};
  std::transform(draws_.begin(), draws_.end(), values.begin(), value);
  const double share = confidence_ + std::min(kCaution, (1 - confidence_) / 2);
  auto* nth = values.data() + std::min(kDraws - 1, static_cast<std::size_t>(share * kDraws));
  std::nth_element(values.data(), nth, values.data() + kDraws);
  return *nth;
}

void Schedule::draw(const Owner& leading, const Fleet& fleet, double lost) {
  static const std::array speeds{option_field("speed_factor"), option_field("tokens_per_s_per_accelerator"),
                                 option_field("mfu")};
  static const Field* const tokens = workload_input("tokens").field;
  static const Field* const overhead = workload_input("overhead_share").field;
  static const Field* const interruptions = option_field("interruptions_per_node_day");
  static const Field* const between = option_field("hours_between_interruptions");
  static const Field* const weeks = option_field("porting_weeks");
  static const Field* const days = option_field("porting_days");
  static const Field* const lead = option_field("lead_months");
  static const Field* const start = option_field("start_month");

  draws_.resize(kDraws);
  const auto slow_by = [&](const Field* field, const Owner& owner, Axis axis, auto multiple) {
    each_draw(field, owner, axis, [&](std::size_t i, double drawn, double now, bool) {
      draws_[i].slowdown *= known_or(multiple(drawn, now), 1);
    });
  };
  const Scenario& scenario = *leading.scenario;
  for (const Field* speed : speeds)
    slow_by(speed, leading, kSpeed, [](double drawn, double now) { return now / drawn; });
  slow_by(tokens, scenario, kTokens, [](double drawn, double now) { return drawn / now; });
  slow_by(overhead, scenario, kOverhead, [](double drawn, double now) { return (1 - now) / (1 - drawn); });
  slow_by(interruptions, leading, kInterruptions,
          [&](double drawn, double now) { return std::exp(lost * (drawn / now - 1)); });
  slow_by(between, leading, kInterruptions,
          [&](double drawn, double now) { return std::exp(lost * (now / drawn - 1)); });

  for (const Source& source : leading.option->sources()) {
    if (fleet.nodes_of(*leading.option, source) == 0) continue;
    const Owner owner(scenario, *leading.option, source);
    const auto wait_for = [&](const Field* drawn_field, const Input& wait, Hours each, Axis axis) {
      if (!spread_of(*drawn_field, owner)) {
        for (Draw& one : draws_) add_wait(one.waits, each * known_or(wait.value, 0), wait.stated);
      }
      each_draw(drawn_field, owner, axis, [&](std::size_t i, double drawn, double now, bool typed) {
        const bool itself = drawn_field->input(owner) == &wait;
        add_wait(draws_[i].waits, each * known_or(itself ? drawn : wait.value * drawn / now, 0), itself && typed);
      });
    };
    // Unless the user has a figure of their own, a port's time follows its effort.
    wait_for(source.porting_days.stated || spread_of(*days, owner) ? days : weeks, source.porting_days,
             to_hours(Days(1)), kPort);
    if (const auto* owned = source.as<Owned>()) wait_for(lead, owned->lead_months, to_hours(Months(1)), kDelivery);
    if (const auto* term = source.as<Commitment>()) wait_for(start, term->start_month, to_hours(Months(1)), kDelivery);
  }
}

Reason Schedule::why_late(double nodes, Hours elapsed, bool with_margin) const {
  const bool margin = with_margin && known(confidence_);
  const auto needed = [&](Hours Waits::*wait) {
    const auto finish = [&](const Draw& one) {
      return ((wait != nullptr ? one.waits.*wait : Hours(0)) + setup_ + (elapsed - setup_) * one.slowdown).value();
    };
    return std::max(Hours(finish({waits_})), Hours(margin ? confident(finish) : 0));
  };
  const Hours deadline = limit_of(workload_, &Training::deadline_days);
  const Hours finish_by = limit_of(workload_, &Training::finish_by_days);
  const bool by_date = needed(&Waits::all) - finish_by > needed(&Waits::stated) - deadline;
  const Hours wait = by_date ? waits_.all : waits_.stated;
  const Hours limit = by_date ? finish_by : deadline;
  const Hours needs = needed(by_date ? &Waits::all : &Waits::stated);
  const auto days = [](Hours time) { return to_days(time).value(); };

  Reason reason{Why::misses_deadline, &source_};
  if (needed(nullptr) - stated_booking(source_) > needs - limit) {
    reason.why = Why::booking_too_short;
    reason.figures = {{"days", days(needed(nullptr))}, {"booked_days", days(stated_booking(source_))}};
    return reason;
  }
  const auto start = [&](const Draw& one) { return ((by_date ? one.waits.all : one.waits.stated) + setup_).value(); };
  const Hours likely_start(margin ? confident(start) : 0);
  if (std::max(wait + setup_, likely_start) >= limit) {
    reason.why = Why::starts_too_late;
    reason.figures = {{"wait_days", days(wait + setup_ < limit ? likely_start : wait + setup_)}};
    if (wait + setup_ < limit) reason.figures.emplace_back("confidence", confidence_);
  } else {
    reason.figures = {{"nodes", nodes}, {"days", days(elapsed)}, {"wait_days", days(wait)}};
    if (wait + elapsed <= limit) reason.figures.emplace_back("confidence", confidence_);
  }
  reason.figures.emplace_back("deadline_days", days(limit));
  reason.figures.emplace_back("needs_days", days(needs));
  if (by_date) reason.figures.emplace_back("finish_by", 1);
  return reason;
}

}  // namespace flopcost
