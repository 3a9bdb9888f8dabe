#include "cost/extras.hpp"

namespace flopcost {
namespace {

constexpr double kWeeksPerYear = 52;

double porting_years(const Option& option) { return known_or(option.porting_weeks, 0) / kWeeksPerYear; }

}  // namespace

double porting_usd(const Option& option) { return porting_years(option) * known_or(option.usd_per_engineer_year, 0); }

void add_extras(const Workload& workload, const Option& option, double years, When when,
                const Ledger::Mark& option_start, Ledger& ledger) {
  const When start = When::at(0);
  if (porting_years(option) > 0 && ledger.ported != option.machine.chip->software) {
    ledger.ported = option.machine.chip->software;
    ledger.add({"porting", "Porting the software", Category::people},
               Quantity<Unit::engineer_year>{porting_years(option) / known_or(workload.runs, 1)},
               option.usd_per_engineer_year, start);
  }
  ledger.add({"data_move", "Moving the data", Category::network}, Quantity<Unit::gb>{option.data_move_gb},
             option.data_move_usd_per_gb, start);
  ledger.add({"one_time", "Other one-time cost"}, Quantity<Unit::once>{1}, option.one_time_usd, start);
  ledger.add({"other", "Other yearly cost"}, Quantity<Unit::year>{years}, option.other_usd_per_year, when);
  ledger.surcharge({"contingency", "Contingency"}, option_start, option.contingency_share);
}

void add_licences(const Option& option, double node_hours, When when, Ledger& ledger) {
  const double accelerator_hours = node_hours * option.accelerators_per_node;
  ledger.meters.paid_accelerator_hours += accelerator_hours;
  ledger.add({"licences", "Software licences", Category::services},
             Quantity<Unit::accelerator_year>{accelerator_hours / kHoursPerYear},
             option.licence_usd_per_accelerator_year, when);
}

void meter_energy(const Option& option, double kwh, Ledger& ledger) {
  ledger.meters.kwh += kwh;
  ledger.meters.kg_co2e += kwh * option.grams_co2e_per_kwh / 1000;
}

}  // namespace flopcost
