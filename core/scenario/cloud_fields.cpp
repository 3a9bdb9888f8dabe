#include <algorithm>

#include "base/text.hpp"
#include "catalog/limits.hpp"
#include "scenario/field.hpp"
#include "scenario/find_offer.hpp"
#include "scenario/proportion.hpp"

namespace flopcost {
namespace {

using C = const Context&;

constexpr std::array<std::string_view, 3> kSupportPlans{"none", "business", "enterprise"};
constexpr double kMostGb = 1e11;
/// Objects are taken to be read and written in parts of 8 MB.
constexpr double kRequestsPerGb = 128;

Number offer_price(C c) {
  const Offer* offer = c.source().offer();
  if (offer == nullptr) return {};
  const double doubt = offer->provenance.basis == Basis::yours ? 0
                       : c.has<Spot>()                         ? c.assumed("spot_price_doubt", 0.35)
                                                               : c.assumed("list_price_doubt", 0.1);
  return with_range(sourced(offer->usd_per_node_hour, &offer->provenance), 1 / (1 + doubt), 1 + doubt);
}

Number offer_upfront(C c) {
  const Offer* offer = c.source().offer();
  return offer == nullptr ? constant(0) : sourced(offer->upfront_usd_per_node, &offer->provenance);
}

/// Small nodes get their part of what a full node typically has.
Fallback for_a_full_node(std::string_view name, double value) {
  return [name, value](C c) { return constant(c.assumed(name, value) * std::min(1.0, c.node_scale())); };
}

Number requests(C c) { return derived(std::round(c.workload().data_gb.value * kRequestsPerGb)); }

std::string price_of_instance(const Source& source) {
  const Rental& rental = *source.as<Rental>();
  return join({source.is<Spot>() ? "spot/" : "rent/", rental.provider.value, "/", rental.instance.value});
}

/// A smaller cloud that lists no price for traffic is charged none, until the user says that there is traffic.
Number egress_price(C c) {
  const bool charged = c.workload().egress_gb.stated || at_large_cloud(c) || c.own_service("egress") != nullptr;
  return charged ? Number{} : constant(0);
}

void add_price_fields(FieldTable& t) {
  t.group("Price");
  t.add(at<&Rental::usd_per_node_hour>(), "usd_per_node_hour", "Hourly price", "For one whole node.")
      .number("USD per node-hour", 0, kMostUsdPerNodeHour)
      .usual(5, 120)
      .from(offer_price)
      .required()
      .in_tornado()
      .missing_is(Gap::price)
      .shows(Chosen::hourly_price)
      .drawn_as(price_of_instance);
  t.add(at<&Commitment::upfront_usd_per_node>(), "upfront_usd_per_node", "Up-front fee",
        "Paid at the start of each term.")
      .number("USD per node", 0, kMostUsdPerNode)
      .usual(0, 1e6)
      .from(offer_upfront);
  t.add(at<&Commitment::prepay_share>(), "prepay_share", "Paid in advance",
        "The share of a term's hourly charges that is due at its start. The rest is paid month by month.")
      .share()
      .defaults_to(0);
  t.add(at<&Commitment::start_month>(), "start_month", "Term starts in",
        "From today. A job waits for it, and ongoing work is rented by the hour until then.")
      .number("months", 0, 120)
      .usual(0, 12)
      .empty_means("at once");
  t.add(at<&Spot::on_demand_share>(), "on_demand_share", "Share on demand",
        "The share of the nodes rented on demand, not as spot.")
      .for_work<Job>()
      .share()
      .defaults_to(0);
  t.add(at<&BesideOnDemand::on_demand_usd_per_node_hour>(), "on_demand_usd_per_node_hour", "On-demand price",
        "For the on-demand part of a spot fleet, and for demand that outgrows a fixed fleet in a simulation.")
      .number("USD per node-hour", 0, kMostUsdPerNodeHour)
      .usual(5, 120)
      .when([](C c) { return c.has<Job>() == c.has<Spot>(); })
      .from(on_demand_price)
      .empty_means("not listed")
      .required([](C c) { return c.has<Spot>() && c.get<Spot>().on_demand_share > 0; });
  t.add(at<&Rental::discount_share>(), "discount_share", "Negotiated discount", "Taken off the compute charges.")
      .share()
      .usual(0, 0.5)
      .defaults_to(0);
  t.add(at<&Rental::managed_uplift>(), "managed_uplift", "Managed-service uplift",
        "Added to the compute charges. SageMaker adds about 15% for training jobs and 20% for HyperPod.")
      .share(0, 5)
      .usual(0, 0.3)
      .defaults_to(0);
  t.add(at<&Services::support_plan>(), "support_plan", "Support plan",
        "A share of each month's bill, in bands. Smaller clouds charge none; AWS's bands stand in for the other large "
        "ones'.")
      .choice(kSupportPlans)
      .typical_from([](C c) { return c.assumed("support_plan", kSupportPlans, "business"); })
      .adjusted(at_large_clouds);
}

void add_storage_fields(FieldTable& t) {
  t.group("Storage");
  const auto price = [&](Place place, std::string_view key, std::string_view label, std::string_view help) -> Field& {
    return t.add(place, key, label, help).number("USD per GB-month", 0, 100).usual(0, 0.6);
  };
  t.add(at<&Services::disk_gb_per_node>(), "disk_gb_per_node", "Disk", "Block storage attached to each node.")
      .number("GB per node", 0, 1e7)
      .usual(0, 8000)
      .typical_from(for_a_full_node("disk_gb_per_node", 500));
  price(at<&Services::disk_usd_per_gb_month>(), "disk_usd_per_gb_month", "Disk price", "General-purpose SSD.")
      .service("disk");
  t.add(at<&Services::disks_kept>(), "disks_kept", "Disks outlast their nodes",
        "They are billed while their nodes are stopped too.")
      .for_work<Ongoing>()
      .flag()
      .when([](C c) { return c.has<Hourly>(); })
      .defaults_to(0);
  t.add(at<&Services::snapshot_gb>(), "snapshot_gb", "Snapshots",
        "Machine images and disk copies, for the whole fleet.")
      .number("GB", 0, kMostGb)
      .usual(0, 1e4)
      .typical(200);
  price(at<&Services::snapshot_usd_per_gb_month>(), "snapshot_usd_per_gb_month", "Snapshot price", "Standard tier.")
      .service("snapshot");
  t.add(at<&Services::shared_fs_gb_per_node>(), "shared_fs_gb_per_node", "Shared file system",
        "Sized for the peak fleet, and kept throughout.")
      .number("GB per node", 0, 1e7)
      .usual(0, 1e4)
      .typical_from(
          [](C c) { return c.has<Inference>() ? constant(0) : for_a_full_node("shared_fs_gb_per_node", 1200)(c); });
  price(at<&Services::shared_fs_usd_per_gb_month>(), "shared_fs_usd_per_gb_month", "Shared file system price",
        "Managed Lustre.")
      .service("shared_fs");
  t.add(at<&Services::checkpoints_kept>(), "checkpoints_kept", "Checkpoints kept",
        "Held in object storage during the run.")
      .for_work<Training>()
      .whole("checkpoints", 0, 1e5)
      .usual(0, 100)
      .typical(10);
  price(at<&Services::object_usd_per_gb_month>(), "object_usd_per_gb_month", "Object storage price",
        "One rate in place of the tiers.")
      .empty_means("the provider's tiers");
  t.add(at<&Services::object_writes>(), "object_writes", "Object writes", "Requests in all.")
      .number("requests", 0, 1e15)
      .usual(0, 1e8)
      .typical_from(requests)
      .follows({"data_gb"});
  t.add(at<&Services::usd_per_thousand_writes>(), "usd_per_thousand_writes", "Write price", "Standard tier.")
      .number("USD per 1,000", 0, 100)
      .usual(0, 0.02)
      .service("object_put");
  t.add(at<&Services::object_reads>(), "object_reads", "Object reads", "Requests in all.")
      .number("requests", 0, 1e15)
      .usual(0, 1e9)
      .typical_from(requests)
      .follows({"data_gb"});
  t.add(at<&Services::usd_per_thousand_reads>(), "usd_per_thousand_reads", "Read price", "Standard tier.")
      .number("USD per 1,000", 0, 100)
      .usual(0, 0.002)
      .service("object_get");
}

void add_network_fields(FieldTable& t) {
  t.group("Network and monitoring");
  const auto volume = [&](Place place, std::string_view key, std::string_view label, std::string_view help) -> Field& {
    return t.add(place, key, label, help).number("GB", 0, kMostGb).usual(0, 1e6);
  };
  const auto price = [&](Place place, std::string_view key, std::string_view label, std::string_view help) -> Field& {
    return t.add(place, key, label, help).number("USD per GB", 0, 100).usual(0, 1);
  };
  price(at<&Services::egress_usd_per_gb>(), "egress_usd_per_gb", "Internet traffic price",
        "One rate in place of the tiers and the free allowance.")
      .empty_means("the provider's tiers")
      .from(egress_price);
  volume(at<&Services::cross_zone_gb>(), "cross_zone_gb", "Cross-zone traffic",
         "In all. A cluster's own traffic stays in one zone and is free.")
      .defaults_to(0);
  price(at<&Services::cross_zone_usd_per_gb>(), "cross_zone_usd_per_gb", "Cross-zone price",
        "For each GB moved, both ends' charges together.")
      .service("cross_zone");
  volume(at<&Services::cross_region_gb>(), "cross_region_gb", "Cross-region traffic", "In all.").defaults_to(0);
  price(at<&Services::cross_region_usd_per_gb>(), "cross_region_usd_per_gb", "Cross-region price",
        "To a region on the same continent.")
      .service("cross_region");
  t.add(at<&Services::nat_gateways>(), "nat_gateways", "NAT gateways",
        "They give private nodes a way out to the internet.")
      .whole("gateways", 0, 1000)
      .usual(0, 4)
      .typical(1)
      .adjusted(at_large_clouds);
  t.add(at<&Services::nat_usd_per_hour>(), "nat_usd_per_hour", "NAT gateway price", "For each hour that one exists.")
      .number("USD per hour", 0, 100)
      .usual(0, 0.1)
      .service("nat_hour");
  volume(at<&Services::nat_gb>(), "nat_gb", "Traffic through NAT",
         "In all: images and packages. A free gateway endpoint carries object storage.")
      .typical(500)
      .adjusted(in_proportion)
      .adjusted(at_large_clouds)
      .follows({"hours"});
  price(at<&Services::nat_usd_per_gb>(), "nat_usd_per_gb", "NAT traffic price", "For each GB through a gateway.")
      .service("nat_gb");
  t.add(at<&Services::endpoints>(), "endpoints", "Interface endpoints",
        "Private links to the provider's services, counted in each zone.")
      .whole("endpoints", 0, 1000)
      .usual(0, 10)
      .defaults_to(0);
  t.add(at<&Services::endpoint_usd_per_hour>(), "endpoint_usd_per_hour", "Endpoint price",
        "For each hour that one exists.")
      .number("USD per hour", 0, 100)
      .usual(0, 0.1)
      .service("endpoint_hour");
  volume(at<&Services::endpoint_gb>(), "endpoint_gb", "Traffic through endpoints", "In all.").defaults_to(0);
  price(at<&Services::endpoint_usd_per_gb>(), "endpoint_usd_per_gb", "Endpoint traffic price",
        "For each GB through an endpoint.")
      .service("endpoint_gb");
  t.add(at<&Services::log_gb_per_node_day>(), "log_gb_per_node_day", "Logs",
        "Sent to the provider's monitoring service.")
      .number("GB per node-day", 0, 1e5)
      .usual(0, 20)
      .typical_from(for_a_full_node("log_gb_per_node_day", 1))
      .adjusted(at_large_clouds);
  price(at<&Services::log_usd_per_gb>(), "log_usd_per_gb", "Log price", "For each GB taken in.").service("log_gb");
  t.add(at<&Services::metrics_per_node>(), "metrics_per_node", "Metrics", "Custom metrics that each node reports.")
      .number("per node", 0, 1e5)
      .usual(0, 500)
      .typical_from(for_a_full_node("metrics_per_node", 48))
      .adjusted(at_large_clouds);
  t.add(at<&Services::usd_per_metric_month>(), "usd_per_metric_month", "Metric price", "The first tier.")
      .number("USD per metric-month", 0, 100)
      .usual(0, 0.5)
      .service("metric");
}

}  // namespace

void add_cloud_fields(FieldTable& table) {
  add_price_fields(table);
  add_storage_fields(table);
  add_network_fields(table);
}

}  // namespace flopcost
