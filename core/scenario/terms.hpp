#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "base/input.hpp"
#include "base/text.hpp"
#include "catalog/catalog.hpp"

// The terms on which nodes are had. The field table documents each input.

namespace flopcost {

enum class Site : std::uint8_t { colocation, colocation_all_in, own_room };
enum class Depreciation : std::uint8_t { straight_line, market };
enum class Financing : std::uint8_t { cash, loan, lease };
enum class SupportPlan : std::uint8_t { none, business, enterprise };

/// Paid only while busy.
struct Hourly {};

/// Paid for a life or a term, busy or not.
struct Fixed {
  Number utilization;
  Rate<NodeHours> bridge_usd_per_node_hour;
};

/// A rental that can be topped up on demand.
struct BesideOnDemand {
  Rate<NodeHours> on_demand_usd_per_node_hour;
};

struct OnDemand : Hourly {};

struct Spot : Hourly, BesideOnDemand {
  Number on_demand_share;
};

struct Commitment : Fixed, BesideOnDemand {
  Measure<Months> term_months, start_month;
  Number prepay_share;
  Flag flexible;
  Rate<Nodes> upfront_usd_per_node;
};

struct Block : BesideOnDemand {
  Measure<Days> booked_days;
  /// Longer blocks than this come in whole weeks.
  Days longest_by_the_day{14};
  Days shortest{1};
  Days longest{kUnlimited};
  double most_nodes = kUnlimited;
};

/// What a cloud charges beside its nodes.
struct Services {
  Measure<Gb> disk_gb_per_node, snapshot_gb, shared_fs_gb_per_node;
  Flag disks_kept;
  Number checkpoints_kept, object_writes, object_reads;
  Rate<GbMonths> disk_usd_per_gb_month, snapshot_usd_per_gb_month, shared_fs_usd_per_gb_month, object_usd_per_gb_month;
  Rate<ThousandRequests> usd_per_thousand_writes, usd_per_thousand_reads;

  Measure<Gb> cross_zone_gb, cross_region_gb, nat_gb, endpoint_gb, log_gb_per_node_day;
  Number nat_gateways, endpoints, metrics_per_node;
  Rate<Gb> egress_usd_per_gb, cross_zone_usd_per_gb, cross_region_usd_per_gb, nat_usd_per_gb;
  Rate<Gb> endpoint_usd_per_gb, log_usd_per_gb;
  Rate<Hours> nat_usd_per_hour, endpoint_usd_per_hour;
  Rate<MetricMonths> usd_per_metric_month;
  Choice<SupportPlan> support_plan;

  const Figure* egress_tiers = nullptr;
  const Figure* object_tiers = nullptr;
  const Figure* support_tiers = nullptr;
  Money support_minimum;
};

struct Seller {
  Name provider;
  /// The provider whose bill it is on, if that is another: Bedrock is part of AWS.
  std::string billed_by;

  [[nodiscard]] bool goes_by(std::string_view name) const {
    return same_name(provider.value, name) || (!billed_by.empty() && same_name(billed_by, name));
  }
};

struct Rental : Seller {
  using Billing = std::variant<OnDemand, Spot, Commitment, Block>;

  Rental() : Rental(Purchase::on_demand) {}
  explicit Rental(Purchase how);

  Billing billing;
  Name instance, region;
  Choice<Purchase> purchase;
  Flag marketplace;
  Rate<NodeHours> usd_per_node_hour;
  Number discount_share, managed_uplift;
  Services services;

  /// Null for a quote that names only a chip.
  const Instance* listing = nullptr;
  const Offer* offer = nullptr;
  std::string area;
  /// What a busy node draws, with its share of the building's losses.
  Kw reported_kw{kUnknown};
};

struct Owned : Fixed {
  Flag already_owned;
  Rate<Nodes> usd_per_node, fabric_usd_per_node, storage_usd_per_node, install_usd_per_node;
  Rate<LumpSums> install_usd;
  Measure<Months> life_months, lead_months;
  Number resale_share;
  Choice<Depreciation> depreciation;
  std::vector<Step> resale_curve;

  Choice<Financing> financing;
  Number loan_share, loan_rate;
  Measure<Months> loan_months, lease_months;
  Rate<NodeMonths> lease_usd_per_node_month;

  Choice<Site> site;
  Measure<Kw> rated_kw, node_kw, idle_node_kw, site_kw_limit;
  Number pue;
  Rate<Kwh> usd_per_kwh;
  Rate<KwMonths> rent_usd_per_kw_month;
  Rate<Kw> buildout_usd_per_kw;
  Measure<Months> buildout_life_months;

  Number support_share_per_year, downtime_share, staff, accelerators_per_engineer;
  Rate<NodeYears> security_usd_per_node_year;

  const Figure* fabric_steps = nullptr;
  std::span<const Step> market_resale;
  /// What a used server of this chip sells for today. None will fetch more.
  Money used_price{kUnlimited};

  [[nodiscard]] bool leased() const { return financing.is(Financing::lease); }
  /// How long one order of servers lasts.
  [[nodiscard]] Months life() const { return leased() ? lease_months : life_months; }
};

}  // namespace flopcost
