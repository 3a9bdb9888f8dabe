#include "cost/sellers.hpp"
#include "cost/tiers.hpp"

namespace flopcost {
namespace {

constexpr LineKind kDisk{"disk", "Disks", Category::storage};
constexpr LineKind kSnapshots{"snapshots", "Snapshots", Category::storage};
constexpr LineKind kSharedFs{"shared_fs", "Shared file system", Category::storage};
constexpr LineKind kObjects{"object_storage", "Object storage", Category::storage};
constexpr LineKind kWrites{"object_writes", "Object writes", Category::storage};
constexpr LineKind kReads{"object_reads", "Object reads", Category::storage};
constexpr LineKind kEgress{"egress", "Internet traffic", Category::network};
constexpr LineKind kCrossZone{"cross_zone", "Cross-zone traffic", Category::network};
constexpr LineKind kCrossRegion{"cross_region", "Cross-region traffic", Category::network};
constexpr LineKind kNat{"nat_gateways", "NAT gateways", Category::network};
constexpr LineKind kNatTraffic{"nat_traffic", "Traffic through NAT", Category::network};
constexpr LineKind kEndpoints{"endpoints", "Interface endpoints", Category::network};
constexpr LineKind kEndpointTraffic{"endpoint_traffic", "Traffic through endpoints", Category::network};
constexpr LineKind kLogs{"logs", "Logs", Category::services};
constexpr LineKind kMetrics{"metrics", "Metrics", Category::services};

/// The user's one rate, or else the average over the provider's tiers.
template <class Q, class Charge>
Rate<Q> flat_or_tiered(const Rate<Q>& flat, const Figure* tiers, Gb volume, Charge charge) {
  if (known(flat) || tiers == nullptr || volume == Gb(0)) return flat;
  return {charge(*tiers) / volume.value(), &tiers->provenance};
}

/// `share` is this period's part of what the whole plan reads, writes and sends.
void post_objects(const Services& s, Gb stored, double share, When when, Ledger& ledger) {
  const auto monthly = [&](const Figure& tiers) { return tiered_charge(tiers, stored.value()); };
  ledger.add(kObjects, stored * when.length(),
             flat_or_tiered(s.object_usd_per_gb_month, s.object_tiers, stored, monthly), when);
  ledger.add(kWrites, ThousandRequests(s.object_writes * share / 1000), s.usd_per_thousand_writes, when);
  ledger.add(kReads, ThousandRequests(s.object_reads * share / 1000), s.usd_per_thousand_reads, when);
}

void post_network(const Services& s, Gb sent_out, double share, When when, Ledger& ledger) {
  const Gb egress = sent_out * share;
  const auto in_all = [&](const Figure& tiers) {
    return month_by_month(egress, when.length(), [&](Gb month) { return tiered_charge(tiers, month.value()); });
  };
  ledger.add(kEgress, egress, flat_or_tiered(s.egress_usd_per_gb, s.egress_tiers, egress, in_all), when);
  ledger.add(kCrossZone, s.cross_zone_gb * share, s.cross_zone_usd_per_gb, when);
  ledger.add(kCrossRegion, s.cross_region_gb * share, s.cross_region_usd_per_gb, when);
  ledger.add(kNat, when.hours() * s.nat_gateways, s.nat_usd_per_hour, when);
  ledger.add(kNatTraffic, s.nat_gb * share, s.nat_usd_per_gb, when);
  ledger.add(kEndpoints, when.hours() * s.endpoints, s.endpoint_usd_per_hour, when);
  ledger.add(kEndpointTraffic, s.endpoint_gb * share, s.endpoint_usd_per_gb, when);
}

}  // namespace

void post_services(const Pool& pool, const Services& s, const Period& period, NodeHours billed, Ledger& ledger) {
  const When when = period.when;
  const Months node_months = to_months(Hours(billed.value()));
  const Months disk_months = s.disks_kept.on() ? when.length() * period.held_nodes : node_months;
  ledger.add(kDisk, s.disk_gb_per_node * disk_months, s.disk_usd_per_gb_month, when);
  ledger.add(kSnapshots, s.snapshot_gb * when.length(), s.snapshot_usd_per_gb_month, when);
  ledger.add(kSharedFs, s.shared_fs_gb_per_node * period.held_nodes * when.length(), s.shared_fs_usd_per_gb_month,
             when);
  const double share = pool.data.share * (when.length() / pool.planned);
  post_objects(s, pool.data.stored * pool.data.share, share, when, ledger);
  post_network(s, pool.data.sent_out, share, when, ledger);
  ledger.add(kLogs, s.log_gb_per_node_day * (period.busy.value() / kHoursPerDay), s.log_usd_per_gb, when);
  ledger.add(kMetrics, MetricMonths(s.metrics_per_node * node_months.value()), s.usd_per_metric_month, when);
}

}  // namespace flopcost
