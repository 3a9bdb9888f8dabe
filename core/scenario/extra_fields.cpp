#include "catalog/api_prices.hpp"
#include "scenario/field.hpp"

namespace flopcost {
namespace {

using C = const Context&;

bool other_software(C c) {
  return c.source().chip().software != kSoftwareNames.at(c.workload().current_software.get());
}

bool to_be_ported(C c) { return other_software(c) && !c.source().ported.on(); }

/// No credible figure is published. A job measured on the chip has been ported; serving engines mostly run as they are.
Number porting_weeks(C c) {
  if (c.has<Run>()) return constant(0);
  if (c.has<Inference>()) return c.assumed("serving_porting_weeks", 2);
  return c.assumed("porting_weeks", 8);
}

Number contingency(C c) {
  return c.owner.is_part() ? derived(c.owner.option->as<FleetBase>()->contingency_share) : constant(0);
}

Number listed_api_price(C c, std::string_view side) {
  const Name& provider = c.get<Api>().provider;
  const Model* model = c.workload().preset;
  return provider.stated && model != nullptr ? c.listed(api_price_id(model->id, provider.value, side)) : Number{};
}

/// With no discount listed, cached input costs what any input does.
Number cached_api_price(C c) {
  const Number listed = listed_api_price(c, "cached");
  const double input = c.get<Api>().usd_per_million_input_tokens.value;
  return listed <= input ? listed : known(input) ? derived(input) : Number{};
}

Number grid_carbon(C c) { return c.has<Owned>() ? c.listed("site/carbon") : input_from(c.own_service("carbon")); }

}  // namespace

void add_extra_fields(FieldTable& t) {
  t.group("Porting and people");
  t.add(at<&Source::ported>(), "ported", "Ported already", "Your code runs on this chip's software today.")
      .flag()
      .when(other_software)
      .defaults_to(0)
      .holds_for_chip();
  t.add(at<&Source::porting_weeks>(), "porting_weeks", "Porting effort",
        "Moving the code to this chip's software. No published figure exists.")
      .number("engineer-weeks", 0, 1e4)
      .usual(0, 52)
      .when(to_be_ported)
      .typical_from(porting_weeks)
      .uncertain(0.25, 3.25)
      .holds_for_chip()
      .drawn_as([](const Source& source) { return "port/" + source.chip().software; });
  t.add(at<&Source::porting_days>(), "porting_days", "Porting time",
        "Calendar days before the run can start. It counts against the deadline once you state it.")
      .for_work<Training, Portfolio>()
      .number("days", 0, 3650)
      .usual(0, 90)
      .when(to_be_ported)
      .typical_from([](C c) { return constant(c.source().porting_weeks * 7 / c.assumed("porting_engineers", 2)); })
      .follows({"porting_weeks"})
      .holds_for_chip();
  t.add(at<&Source::usd_per_engineer_year>(), "usd_per_engineer_year", "Cost of an engineer", "Salary with overheads.")
      .number("USD per year", 0, 1e7)
      .usual(8e4, 5e5)
      .when([](C c) { return c.has<Owned>() || to_be_ported(c); })
      .assume(200'000);

  t.group<Inference>("API prices");
  t.add(at<&Api::usd_per_million_input_tokens>(), "usd_per_million_input_tokens", "Input price",
        "What the API charges for prompts.")
      .number("USD per million tokens", 0, 1e5)
      .usual(0.05, 15)
      .required()
      .in_tornado()
      .from([](C c) { return listed_api_price(c, "input"); });
  t.add(at<&Api::usd_per_million_cached_tokens>(), "usd_per_million_cached_tokens", "Cached input price",
        "What the API charges for the cached share of prompts. With no discount listed, it is the input price.")
      .number("USD per million tokens", 0, 1e5)
      .usual(0.005, 5)
      .from(cached_api_price)
      .follows({"usd_per_million_input_tokens"});
  t.add(at<&Api::usd_per_million_output_tokens>(), "usd_per_million_output_tokens", "Output price",
        "What the API charges for replies.")
      .number("USD per million tokens", 0, 1e5)
      .usual(0.1, 75)
      .required()
      .in_tornado()
      .from([](C c) { return listed_api_price(c, "output"); });

  t.group("Other costs");
  t.add(at<&Source::licence_usd_per_accelerator_year>(), "licence_usd_per_accelerator_year", "Software licences",
        "Plain CUDA needs none. NVIDIA AI Enterprise lists at 4,500 US dollars for each GPU.")
      .number("USD per accelerator-year", 0, 1e6)
      .usual(0, 9000)
      .defaults_to(0);
  t.add(at<&FleetBase::data_move_gb>(), "data_move_gb", "Data to move", "Moved once, into or out of this option.")
      .number("GB", 0, 1e11)
      .usual(0, 1e6)
      .defaults_to(0);
  t.add(at<&FleetBase::data_move_usd_per_gb>(), "data_move_usd_per_gb", "Price of moving data",
        "It starts at the first paid tier of AWS's internet traffic.")
      .number("USD per GB", 0, 100)
      .usual(0, 0.15)
      .assume(0.09);
  t.add(at<&OptionBase::one_time_usd>(), "one_time_usd", "Other one-time cost",
        "For the whole option, paid at the start.")
      .number("USD", 0, 1e12)
      .usual(0, 1e6)
      .defaults_to(0);
  t.add(at<&OptionBase::other_usd_per_year>(), "other_usd_per_year", "Other yearly cost", "For the whole option.")
      .number("USD per year", 0, 1e12)
      .usual(0, 1e6)
      .defaults_to(0);
  t.add(at<&FleetBase::contingency_share>(), "contingency_share", "Contingency", "A reserve on top of all else.")
      .share(0, 5)
      .usual(0, 0.3)
      .from(contingency)
      .follows({"contingency_share"});
  t.add(at<&Source::grams_co2e_per_kwh>(), "grams_co2e_per_kwh", "Grid carbon",
        "For the report of emissions. It changes no cost.")
      .number("g CO2e per kWh", 0, 2000)
      .usual(0, 900)
      .from(grid_carbon)
      .empty_means("not known");
}

}  // namespace flopcost
