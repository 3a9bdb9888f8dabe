#include "scenario/traffic_fields.hpp"

#include "performance/model/model.hpp"

namespace flopcost {
namespace {

constexpr std::array<std::string_view, 4> kTrafficShapes{"flat", "daily", "office_hours", "spiky"};

const Inference& traffic_of(const Context& context) { return context.get<Inference>(); }
bool varies(const Context& context) { return !traffic_of(context).traffic_shape.is(TrafficShape::flat); }
bool is_spiky(const Context& context) { return traffic_of(context).traffic_shape.is(TrafficShape::spiky); }

Number requests_from_tokens(const Context& context) {
  const Inference& traffic = traffic_of(context);
  const double an_hour = known_or(traffic.tokens_per_day / kHoursPerDay, traffic.tokens_per_month / kHoursPerMonth);
  return known(an_hour) ? derived(an_hour / kSecondsPerHour / (traffic.input_len + traffic.output_len)) : Number{};
}

Number typical_peak(const Context& context) {
  return is_spiky(context) ? context.assumed("spiky_peak_to_average", 3) : context.assumed("peak_to_average", 1.5);
}

Number typical_start(const Context& context) {
  const double gb = native_weight_bytes(context.workload().architecture) / 1e9;
  return constant(context.assumed("replica_boot_minutes", 5) + gb / context.assumed("weights_gb_per_minute", 60));
}

}  // namespace

void add_volume_fields(FieldTable& t) {
  t.add(at<&Inference::input_len>(), "input_len", "Prompt length", "Tokens in a typical prompt.")
      .whole("tokens", 1, 1e7)
      .usual(100, 1e6)
      .required()
      .changes_layout();
  t.add(at<&Inference::output_len>(), "output_len", "Reply length", "Tokens in a typical reply.")
      .whole("tokens", 1, 1e6)
      .usual(50, 8000)
      .required()
      .changes_layout();
  t.add(at<&Inference::tokens_per_day>(), "tokens_per_day", "Tokens a day",
        "Prompts and replies together, in place of requests a second.")
      .number("tokens a day", 1e3, 1e16)
      .usual(1e7, 1e12)
      .when([](const Context& c) { return !traffic_of(c).requests_per_second.stated; })
      .empty_means("not used")
      .doubted_if_stated(0.25);
  t.add(at<&Inference::tokens_per_month>(), "tokens_per_month", "Tokens a month",
        "Prompts and replies together in 730 hours, in place of requests a second.")
      .number("tokens a month", 1e4, 1e18)
      .usual(3e8, 3e13)
      .when([](const Context& c) {
        return !traffic_of(c).requests_per_second.stated && !traffic_of(c).tokens_per_day.stated;
      })
      .empty_means("not used")
      .doubted_if_stated(0.25);
  t.add(at<&Inference::requests_per_second>(), "requests_per_second", "Requests a second",
        "The average over the whole day.")
      .number("requests a second", 1e-6, 1e6)
      .usual(0.1, 1000)
      .required()
      .from(requests_from_tokens)
      .follows({"tokens_per_day", "tokens_per_month"})
      .doubted_if_stated(0.25)
      .in_tornado();
}

void add_shape_fields(FieldTable& t) {
  t.add(at<&Inference::traffic_shape>(), "traffic_shape", "Shape of traffic",
        "Flat: the same all day. Daily: one smooth wave a day. Office hours: the peak for 50 hours a week. Spiky: "
        "peaks that come without warning.")
      .choice(kTrafficShapes)
      .defaults_to(1)
      .warns_if_null();
  t.add(at<&Inference::peak_to_average>(), "peak_to_average", "Peak over average",
        "The busiest hour's traffic, or a spike's, over the average.")
      .number("times", 1, 100)
      .usual(1, 4)
      .when(varies)
      .typical_from(typical_peak, 1)
      .warns_if_null();
  t.add(at<&Inference::spikes_per_day>(), "spikes_per_day", "Spikes a day", "How often traffic jumps to its peak.")
      .number("spikes a day", 0.001, 1440)
      .usual(1, 24)
      .when(is_spiky)
      .assume(6);
  t.add(at<&Inference::spike_minutes>(), "spike_minutes", "Length of a spike", "How long traffic stays at its peak.")
      .number("minutes", 0.1, 1440)
      .usual(5, 120)
      .when(is_spiky)
      .assume(30);
  t.add(at<&Inference::spike_rise_minutes>(), "spike_rise_minutes", "Rise of a spike",
        "How long traffic takes to reach its peak. What can arrive while a replica starts must be kept running.")
      .number("minutes", 0.01, 1440)
      .usual(1, 60)
      .when(is_spiky)
      .assume(15);
  t.add(at<&Inference::replica_start_minutes>(), "replica_start_minutes", "Time to start a replica",
        "From renting its nodes to its first reply, all of it billed. The default is 5 minutes, and a second for each "
        "GB of weights.")
      .number("minutes", 0, 1440)
      .usual(0, 60)
      .when(varies)
      .typical_from(typical_start)
      .uncertain(0.4, 2.5)
      .since(2);
}

}  // namespace flopcost
