#include "cost/owned.hpp"

#include <algorithm>

#include "catalog/steps.hpp"
#include "cost/extras.hpp"
#include "scenario/context.hpp"

namespace flopcost {
namespace {

using Nodes = Quantity<Unit::node>;

constexpr LineKind kBuildout{"buildout", "Build-out", Category::facility, true};
constexpr double kSmallestPost = 0.25;

/// What is bought for a fleet.
struct Hardware {
  Hardware(const Option& o, double count) : option(o), nodes(count), fabric(fabric_rate(o, count)) {}

  const Option& option;
  double nodes;
  Rate<Unit::node> fabric;

  [[nodiscard]] double usd_per_node() const { return option.usd_per_node + fabric + option.storage_usd_per_node; }

  /// The share of the server price that comes back at this age.
  [[nodiscard]] double resale_share(double months) const {
    if (!option.resale_curve.empty()) return share_kept(option.resale_curve, months);
    const auto& market = option.machine.market_resale;
    const double lost_in_life = 1 - share_kept(market, option.life_months);
    const double progress =
        lost_in_life > 0 ? (1 - share_kept(market, months)) / lost_in_life : months / option.life_months;
    return 1 - (1 - option.resale_share) * progress;
  }

  void buy(double share, When when, Ledger& ledger) const {
    const Nodes bought{nodes * share};
    ledger.add({"servers", "Servers", Category::hardware, true}, bought, option.usd_per_node, when);
    ledger.add({"fabric", "Network fabric", Category::hardware, true}, bought, fabric, when);
    ledger.add({"storage", "Shared storage", Category::hardware, true}, bought, option.storage_usd_per_node, when);
  }

  /// Fabric and storage fetch nothing at the end of their life.
  void sell(double share, double age, When when, Ledger& ledger) const {
    const double rest = (fabric + option.storage_usd_per_node) * (1 - age / option.life_months);
    const Provenance* source = option.resale_curve.empty() ? option.resale_share.source : &user_source();
    ledger.add({"resale", "Resale and remaining value", Category::hardware, true}, Nodes{nodes * share},
               rate_of<Unit::node>(-(option.usd_per_node * resale_share(age) + rest), source), when);
  }

  void install(double share, When when, Ledger& ledger) const {
    ledger.add({"racking", "Racking", Category::hardware, true}, Nodes{nodes * share}, option.install_usd_per_node,
               when);
    ledger.add({"bring_up", "Bringing up the cluster", Category::hardware, true}, Quantity<Unit::once>{share},
               option.install_usd, when);
  }

  [[nodiscard]] Quantity<Unit::kw> room(double share) const { return {nodes * option.rated_kw * share}; }
};

/// PUE is applied once, to energy: never to the rent, and not at all where the rent includes power.
void add_power(const Option& option, double kwh, When when, Ledger& ledger) {
  ledger.add({"electricity", "Electricity", Category::facility}, Quantity<Unit::kwh>{kwh}, option.usd_per_kwh, when);
  ledger.add({"cooling", "Cooling and power losses", Category::facility}, Quantity<Unit::kwh>{kwh * (option.pue - 1)},
             option.usd_per_kwh, when);
  meter_energy(option, kwh * option.pue, ledger);
}

/// The cost of having the fleet for `hours`, of which `busy_node_hours` do work.
void add_running_costs(const Hardware& hardware, double hours, double busy_node_hours, When when, Ledger& ledger) {
  const Option& o = hardware.option;
  const double node_hours = hardware.nodes * hours;
  const double node_years = node_hours / kHoursPerYear;
  add_power(o, busy_node_hours * o.node_kw + (node_hours - busy_node_hours) * o.idle_node_kw, when, ledger);
  ledger.add({"colocation", "Colocation rent", Category::facility},
             Quantity<Unit::kw_month>{o.rated_kw * node_hours / kHoursPerMonth}, o.rent_usd_per_kw_month, when);
  ledger.add({"hardware_support", "Support and spares", Category::services},
             Quantity<Unit::usd>{hardware.usd_per_node() * node_years}, o.support_share_per_year, when);
  ledger.add({"repair_cover", "Spare capacity for repairs", Category::hardware},
             Quantity<Unit::node_hour>{node_hours * o.downtime_share},
             rate_of<Unit::node_hour>(hardware.usd_per_node() / (o.life_months * kHoursPerMonth), &derived_source()),
             when);
  ledger.add({"staff", "Staff", Category::people},
             Quantity<Unit::engineer_year>{staff_for(o, hardware.nodes) * hours / kHoursPerYear},
             o.usd_per_engineer_year, when);
  ledger.add({"security", "Security and compliance", Category::services}, Quantity<Unit::node_year>{node_years},
             o.security_usd_per_node_year, when);
  add_licences(o, node_hours, when, ledger);
}

}  // namespace

Rate<Unit::node> fabric_rate(const Option& option, double nodes) {
  const Figure* steps = option.machine.fabric_steps;
  if (known(option.fabric_usd_per_node) || steps == nullptr) return option.fabric_usd_per_node;
  return rate_of<Unit::node>(step_at(steps->steps, nodes, 0) * option.accelerators_per_node / 8, &steps->provenance);
}

double staff_for(const Option& option, double nodes) {
  if (known(option.staff)) return option.staff;
  return kSmallestPost *
         round_up(nodes * option.accelerators_per_node / option.accelerators_per_engineer / kSmallestPost);
}

void price_owned_job(const Workload& workload, const Option& option, const JobPlan& plan, double nodes,
                     Ledger& ledger) {
  const Ledger::Mark start = ledger.mark();
  const When when{0, plan.elapsed_hours / kHoursPerMonth};
  const double busy_node_hours = nodes * plan.elapsed_hours;
  if (option.already_owned.on()) {
    add_power(option, busy_node_hours * (option.node_kw - option.idle_node_kw), when, ledger);
    ledger.meters.paid_accelerator_hours += busy_node_hours * option.accelerators_per_node;
    add_extras(workload, option, when.months() / kMonthsPerYear, when, start, ledger);
    return;
  }
  // The job pays for its own hours and for its share of the idle ones.
  const double hours = plan.elapsed_hours / option.utilization;
  const double life_share = hours / (option.life_months * kHoursPerMonth);
  const Hardware hardware(option, nodes);
  hardware.buy(life_share, when, ledger);
  hardware.install(life_share, when, ledger);
  hardware.sell(life_share, option.life_months, when, ledger);
  ledger.add(kBuildout, hardware.room(hours / (option.buildout_life_months * kHoursPerMonth)),
             option.buildout_usd_per_kw, when);
  add_running_costs(hardware, hours, busy_node_hours, when, ledger);
  add_extras(workload, option, hours / kHoursPerYear, when, start, ledger);
  ledger.meters.purchase_usd += nodes * (hardware.usd_per_node() + option.install_usd_per_node) + option.install_usd +
                                known_or(hardware.room(1).value * option.buildout_usd_per_kw, 0);
}

void price_owned_standing(const Workload& workload, const Option& option, const Load& load, double end,
                          const Rents& rents, Ledger& ledger) {
  const Ledger::Mark start = ledger.mark();
  const Hardware hardware(option, load.nodes);
  const double arrival = std::min(end, known_or(option.lead_months, 0));
  for (int cycle = option.already_owned.on() ? 1 : 0;; ++cycle) {
    const double from = arrival + cycle * option.life_months;
    if (cycle > 0 && from >= end - 1e-9) break;
    const double age = std::min<double>(option.life_months, end - from);
    hardware.buy(1, When::at(cycle == 0 ? 0 : from), ledger);
    hardware.sell(1, age, When::at(from + age), ledger);
  }
  hardware.install(1, When::at(0), ledger);
  ledger.add(kBuildout, hardware.room(1), option.buildout_usd_per_kw, When::at(0));
  ledger.add({"buildout_left", "Remaining value of the build-out", Category::facility, true},
             hardware.room(std::max(0.0, 1 - (end - arrival) / option.buildout_life_months)),
             option.buildout_usd_per_kw.times(-1), When::at(end));

  each_year({0, arrival}, [&](std::size_t year, When when) {
    const double node_hours = load.years.at(year).busy_nodes * when.hours();
    ledger.add({"bridge", "Rent until the hardware arrives", Category::compute}, Quantity<Unit::node_hour>{node_hours},
               option.bridge_usd_per_node_hour.times(rents.in_month(when.from)), when);
    ledger.meters.paid_accelerator_hours += node_hours * option.accelerators_per_node;
  });
  each_year({arrival, end}, [&](std::size_t year, When when) {
    add_running_costs(hardware, when.hours(), load.years.at(year).busy_nodes * when.hours(), when, ledger);
  });
  add_extras(workload, option, end / kMonthsPerYear, {0, end}, start, ledger);
}

}  // namespace flopcost
