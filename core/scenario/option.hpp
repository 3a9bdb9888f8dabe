#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/input.hpp"
#include "catalog/catalog.hpp"
#include "performance/serving.hpp"
#include "performance/training.hpp"

namespace flopcost {

enum class OptionKind : std::uint8_t { cloud, owned, hybrid, api };
enum class Site : std::uint8_t { colocation, colocation_all_in, own_room };
enum class Depreciation : std::uint8_t { straight_line, market };
enum class SupportPlan : std::uint8_t { none, business, enterprise };

/// The machine behind an option and the catalogue's tables for it, found when the scenario is resolved.
struct Machine {
  const Chip* chip = nullptr;
  /// Null for owned hardware and for a quote.
  const Instance* instance = nullptr;
  const Offer* offer = nullptr;
  NodeShape node;
  std::string area;

  const Figure* egress_tiers = nullptr;
  const Figure* object_tiers = nullptr;
  const Figure* support_tiers = nullptr;
  const Figure* fabric_steps = nullptr;
  std::span<const Step> market_resale;
  double support_minimum_usd = 0;
  double block_min_days = 1;
  double block_max_days = kUnlimited;
  double block_max_nodes = kUnlimited;
  /// Hardware and software failures alone, without spot reclaims.
  double failures_per_node_day = 0;
  /// For the energy report of a rented node.
  double busy_kw = kUnknown;
  double pue = kUnknown;

  TrainingConstants training;
  /// Those of the chip that a `capacity` workload counts its demand in.
  TrainingConstants demand_training;
  ServingConstants serving;
  Evidence evidence;
};

/// One way to get machines. The field table documents each input.
struct Option {
  std::string id;
  /// "options.ID", or "options.ID.base" for a part of a hybrid.
  std::string path;
  OptionKind kind = OptionKind::cloud;
  /// A hybrid's base and burst.
  std::vector<Option> parts;
  Machine machine;

  Name label, provider, instance, region, accelerator;
  Choice<Purchase> purchase;
  Flag flexible, marketplace;
  Input term_months, accelerators_per_node, network_gbps, nodes, max_nodes, utilization;

  Rate<Unit::node_hour> usd_per_node_hour, on_demand_usd_per_node_hour;
  Rate<Unit::node> upfront_usd_per_node;
  Rate<Unit::usd> discount_share, managed_uplift;
  Input on_demand_share;
  Choice<SupportPlan> support_plan;

  Input steps_per_second, tokens_per_s_per_accelerator, mfu, speed_factor, work_ratio, scaling_efficiency;
  Choice<Precision> precision;
  Choice<Stack> stack;
  Input tensor_parallel, pipeline_parallel, context_parallel, expert_parallel, micro_batch;
  Choice<Sharding> sharding;
  Choice<Recompute> recompute;

  Input setup_hours, interruptions_per_node_day, hours_between_interruptions;
  Input checkpoint_minutes, checkpoint_gb_per_s_per_node, restart_minutes, wait_minutes;

  Input disk_gb_per_node, snapshot_gb, shared_fs_gb_per_node, checkpoints_kept, object_writes, object_reads;
  Rate<Unit::gb_month> disk_usd_per_gb_month, snapshot_usd_per_gb_month, shared_fs_usd_per_gb_month;
  Rate<Unit::gb_month> object_usd_per_gb_month;
  Rate<Unit::thousand_requests> usd_per_thousand_writes, usd_per_thousand_reads;

  Input cross_zone_gb, cross_region_gb, nat_gateways, nat_gb, endpoints, endpoint_gb, data_move_gb;
  Rate<Unit::gb> egress_usd_per_gb, cross_zone_usd_per_gb, cross_region_usd_per_gb, nat_usd_per_gb;
  Rate<Unit::gb> endpoint_usd_per_gb, data_move_usd_per_gb, log_usd_per_gb;
  Rate<Unit::hour> nat_usd_per_hour, endpoint_usd_per_hour;
  Input log_gb_per_node_day, metrics_per_node;
  Rate<Unit::metric_month> usd_per_metric_month;

  Flag already_owned;
  Rate<Unit::node> usd_per_node, fabric_usd_per_node, storage_usd_per_node, install_usd_per_node;
  Rate<Unit::once> install_usd;
  Input life_months, resale_share, lead_months;
  Choice<Depreciation> depreciation;
  std::vector<Step> resale_curve;
  Rate<Unit::node_hour> bridge_usd_per_node_hour;

  Choice<Site> site;
  Input rated_kw, node_kw, idle_node_kw, pue, site_kw_limit, buildout_life_months, grams_co2e_per_kwh;
  Rate<Unit::kwh> usd_per_kwh;
  Rate<Unit::kw_month> rent_usd_per_kw_month;
  Rate<Unit::kw> buildout_usd_per_kw;

  Rate<Unit::usd> support_share_per_year;
  Input downtime_share, staff, accelerators_per_engineer;
  Rate<Unit::node_year> security_usd_per_node_year;

  Flag ported;
  Input porting_weeks, porting_days;
  Rate<Unit::engineer_year> usd_per_engineer_year;
  Rate<Unit::accelerator_year> licence_usd_per_accelerator_year;
  Rate<Unit::once> one_time_usd;
  Rate<Unit::year> other_usd_per_year;
  Rate<Unit::usd> contingency_share;

  Rate<Unit::million_tokens> usd_per_million_input_tokens, usd_per_million_output_tokens;

  [[nodiscard]] bool rents(Purchase how) const { return kind == OptionKind::cloud && purchase.is(how); }
  [[nodiscard]] bool by_the_hour() const { return rents(Purchase::on_demand) || rents(Purchase::spot); }
  [[nodiscard]] bool fixed() const { return kind == OptionKind::owned || rents(Purchase::commitment); }
  [[nodiscard]] bool hybrid() const { return kind == OptionKind::hybrid; }
  /// The options that hold its machines: a hybrid's parts, or itself.
  [[nodiscard]] std::span<const Option> members() const { return hybrid() ? parts : std::span<const Option>(this, 1); }
  [[nodiscard]] const Option& base() const { return members().front(); }
  [[nodiscard]] const Option& burst() const { return members().back(); }
};

}  // namespace flopcost
