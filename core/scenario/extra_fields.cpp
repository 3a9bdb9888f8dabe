#include "scenario/field.hpp"

namespace flopcost {
namespace {

using O = Option;
using C = const Context&;

bool other_software(C c) {
  const auto current = static_cast<std::size_t>(c.workload().current_software.get());
  return c.option->machine.chip->software != kSoftwareNames.at(current);
}

bool to_be_ported(C c) { return other_software(c) && !c.option->ported.on(); }

/// No credible figure is published. A job measured on the chip has been ported; serving engines mostly run as they are.
Input porting_weeks(C c) {
  if (c.workload().is(WorkloadKind::run)) return plainly(0);
  if (c.workload().is(WorkloadKind::inference)) return c.assumed("serving_porting_weeks", 2);
  return c.assumed("porting_weeks", 8);
}

Input grid_carbon(C c) {
  return c.option->kind == OptionKind::owned ? c.listed("site/carbon") : input_from(c.own_service("carbon"));
}

}  // namespace

void add_extra_fields(FieldTable& t) {
  t.group("Porting and people");
  t.add(at<&O::ported>(), "ported", "Ported already", "Your code runs on this chip's software today.")
      .flag()
      .when(other_software)
      .starts(0);
  t.add(at<&O::porting_weeks>(), "porting_weeks", "Porting effort",
        "Moving the code to this chip's software. No published figure exists.")
      .number("engineer-weeks", 0, 1e4)
      .usual(0, 52)
      .when(to_be_ported)
      .typical_from(porting_weeks)
      .uncertain(0.25, 3.25);
  t.add(at<&O::porting_days>(), "porting_days", "Porting time",
        "Calendar days before the run can start. It counts against the deadline once you state it.")
      .in(kTraining)
      .number("days", 0, 3650)
      .usual(0, 90)
      .when(to_be_ported)
      .typical_from([](C c) { return plainly(c.option->porting_weeks * 7 / c.assumed("porting_engineers", 2)); });
  t.add(at<&O::usd_per_engineer_year>(), "usd_per_engineer_year", "Cost of an engineer", "Salary with overheads.")
      .number("USD per year", 0, 1e7)
      .usual(8e4, 5e5)
      .when([](C c) { return c.option->kind == OptionKind::owned || to_be_ported(c); })
      .assume(200'000);

  t.group("API prices", kInference, kApi);
  t.add(at<&O::usd_per_million_input_tokens>(), "usd_per_million_input_tokens", "Input price",
        "What the API charges for prompts.")
      .number("USD per million tokens", 0, 1e5)
      .usual(0.05, 15)
      .required()
      .drives();
  t.add(at<&O::usd_per_million_output_tokens>(), "usd_per_million_output_tokens", "Output price",
        "What the API charges for replies.")
      .number("USD per million tokens", 0, 1e5)
      .usual(0.1, 75)
      .required()
      .drives();

  t.group("Other costs");
  t.add(at<&O::licence_usd_per_accelerator_year>(), "licence_usd_per_accelerator_year", "Software licences",
        "Plain CUDA needs none. NVIDIA AI Enterprise lists at $4,500 for each GPU.")
      .number("USD per accelerator-year", 0, 1e6)
      .usual(0, 9000)
      .starts(0);
  t.add(at<&O::data_move_gb>(), "data_move_gb", "Data to move", "Moved once, into or out of this option.")
      .on(kMachines | kHybrid)
      .number("GB", 0, 1e11)
      .usual(0, 1e6)
      .starts(0);
  t.add(at<&O::data_move_usd_per_gb>(), "data_move_usd_per_gb", "Price of moving data",
        "It starts at the first paid tier of AWS's internet traffic.")
      .on(kMachines | kHybrid)
      .number("USD per GB", 0, 100)
      .usual(0, 0.15)
      .assume(0.09);
  t.add(at<&O::one_time_usd>(), "one_time_usd", "Other one-time cost", "For the whole option, paid at the start.")
      .on(kEveryOption)
      .number("USD", 0, 1e12)
      .usual(0, 1e6)
      .starts(0);
  t.add(at<&O::other_usd_per_year>(), "other_usd_per_year", "Other yearly cost", "For the whole option.")
      .on(kEveryOption)
      .number("USD per year", 0, 1e12)
      .usual(0, 1e6)
      .starts(0);
  t.add(at<&O::contingency_share>(), "contingency_share", "Contingency", "A reserve on top of all else.")
      .share(0, 5)
      .usual(0, 0.3)
      .starts(0);
  t.add(at<&O::grams_co2e_per_kwh>(), "grams_co2e_per_kwh", "Grid carbon",
        "For the report of emissions. It changes no cost.")
      .number("g CO2e per kWh", 0, 2000)
      .usual(0, 900)
      .from(grid_carbon)
      .empty("not known");
}

}  // namespace flopcost
