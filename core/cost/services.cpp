#include "cost/services.hpp"

#include <algorithm>
#include <cmath>

#include "catalog/steps.hpp"
#include "cost/extras.hpp"

namespace flopcost {
namespace {

double tiered_charge(const Figure& tiers, double volume) {
  return tiers.steps.empty() ? tiers.value * volume : marginal_charge(tiers.steps, volume);
}

/// Tiers start afresh each month, so an amount spread evenly is charged month by month, the last one in part.
template <class Charge>
double month_by_month(double amount, double months, Charge charge) {
  const double whole = std::floor(months * (1 + 1e-12));
  const double monthly = amount / months;
  return (whole > 0 ? whole * charge(monthly) : 0) +
         (months - whole > 1e-9 || whole == 0 ? charge(monthly * (months - whole)) : 0);
}

/// The user's one rate, or else the average over the provider's tiers.
template <Unit U, class Charge>
Rate<U> flat_or_tiered(const Rate<U>& flat, const Figure* tiers, double quantity, Charge charge) {
  if (known(flat) || tiers == nullptr || quantity == 0) return flat;
  return rate_of<U>(charge(*tiers) / quantity, &tiers->provenance);
}

void add_storage(const Workload& workload, const Option& o, const Usage& usage, Ledger& ledger) {
  using GbMonths = Quantity<Unit::gb_month>;
  using Requests = Quantity<Unit::thousand_requests>;
  const When when = usage.when;
  const double months = when.months();
  ledger.add({"disk", "Disks", Category::storage}, GbMonths{o.disk_gb_per_node * usage.node_hours / kHoursPerMonth},
             o.disk_usd_per_gb_month, when);
  ledger.add({"snapshots", "Snapshots", Category::storage}, GbMonths{o.snapshot_gb * months},
             o.snapshot_usd_per_gb_month, when);
  ledger.add({"shared_fs", "Shared file system", Category::storage},
             GbMonths{o.shared_fs_gb_per_node * usage.peak_nodes * months}, o.shared_fs_usd_per_gb_month, when);

  const double stored = (workload.data_gb + usage.checkpoint_gb) * usage.work_share;
  const auto monthly = [&](const Figure& tiers) { return tiered_charge(tiers, stored); };
  ledger.add({"object_storage", "Object storage", Category::storage}, GbMonths{stored * months},
             flat_or_tiered(o.object_usd_per_gb_month, o.machine.object_tiers, stored, monthly), when);
  const double thousands = usage.work_share * usage.time_share / 1000;
  ledger.add({"object_writes", "Object writes", Category::storage}, Requests{o.object_writes * thousands},
             o.usd_per_thousand_writes, when);
  ledger.add({"object_reads", "Object reads", Category::storage}, Requests{o.object_reads * thousands},
             o.usd_per_thousand_reads, when);
}

void add_network(const Workload& workload, const Option& o, const Usage& usage, Ledger& ledger) {
  using Hours = Quantity<Unit::hour>;
  const When when = usage.when;
  const auto part_of = [&](double gb) { return Quantity<Unit::gb>{gb * usage.work_share * usage.time_share}; };
  const Quantity egress = part_of(workload.egress_gb);
  const auto in_all = [&](const Figure& tiers) {
    return month_by_month(egress.value, when.months(), [&](double gb) { return tiered_charge(tiers, gb); });
  };
  ledger.add({"egress", "Internet traffic", Category::network}, egress,
             flat_or_tiered(o.egress_usd_per_gb, o.machine.egress_tiers, egress.value, in_all), when);
  ledger.add({"cross_zone", "Cross-zone traffic", Category::network}, part_of(o.cross_zone_gb), o.cross_zone_usd_per_gb,
             when);
  ledger.add({"cross_region", "Cross-region traffic", Category::network}, part_of(o.cross_region_gb),
             o.cross_region_usd_per_gb, when);
  ledger.add({"nat_gateways", "NAT gateways", Category::network}, Hours{o.nat_gateways * when.hours()},
             o.nat_usd_per_hour, when);
  ledger.add({"nat_traffic", "Traffic through NAT", Category::network}, part_of(o.nat_gb), o.nat_usd_per_gb, when);
  ledger.add({"endpoints", "Interface endpoints", Category::network}, Hours{o.endpoints * when.hours()},
             o.endpoint_usd_per_hour, when);
  ledger.add({"endpoint_traffic", "Traffic through endpoints", Category::network}, part_of(o.endpoint_gb),
             o.endpoint_usd_per_gb, when);
}

void add_monitoring(const Option& o, const Usage& usage, Ledger& ledger) {
  ledger.add({"logs", "Logs", Category::services},
             Quantity<Unit::gb>{o.log_gb_per_node_day * usage.busy_node_hours / kHoursPerDay}, o.log_usd_per_gb,
             usage.when);
  ledger.add({"metrics", "Metrics", Category::services},
             Quantity<Unit::metric_month>{o.metrics_per_node * usage.node_hours / kHoursPerMonth},
             o.usd_per_metric_month, usage.when);
}

}  // namespace

void add_support(const Option& option, double spend, When when, Ledger& ledger) {
  const Figure* bands = option.machine.support_tiers;
  if (option.support_plan.is(SupportPlan::none) || !(spend > 0)) return;
  const auto fee = [&](double monthly) {
    return std::max(option.machine.support_minimum_usd, tiered_charge(*bands, monthly));
  };
  const auto rate = bands == nullptr
                        ? Rate<Unit::usd>{}
                        : rate_of<Unit::usd>(month_by_month(spend, when.months(), fee) / spend, &bands->provenance);
  ledger.add({"support_plan", "Support plan", Category::services}, Quantity<Unit::usd>{spend}, rate, when);
}

void add_cloud_services(const Workload& workload, const Option& option, const Usage& usage,
                        const Ledger::Mark& bill_start, Ledger& ledger) {
  add_storage(workload, option, usage, ledger);
  add_network(workload, option, usage, ledger);
  add_monitoring(option, usage, ledger);
  add_support(option, ledger.total() - bill_start.total, usage.when, ledger);
  add_licences(option, usage.node_hours, usage.when, ledger);
  meter_energy(option, usage.busy_node_hours * option.machine.busy_kw * known_or(option.machine.pue, 1), ledger);
}

}  // namespace flopcost
