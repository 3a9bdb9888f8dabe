#include <algorithm>

#include "catalog/limits.hpp"
#include "catalog/steps.hpp"
#include "scenario/field.hpp"
#include "scenario/find_offer.hpp"

namespace flopcost {
namespace {

using C = const Context&;

constexpr std::array<std::string_view, 3> kSites{"colocation", "colocation_all_in", "own_room"};
constexpr std::array<std::string_view, 2> kDepreciations{"straight_line", "market"};
constexpr std::array<std::string_view, 3> kFinancings{"cash", "loan", "lease"};

bool to_be_bought(C c) { return !c.get<Owned>().already_owned.on(); }
bool ever_bought(C c) { return to_be_bought(c) || !c.has<Job>(); }
bool on_loan(C c) { return c.get<Owned>().financing.is(Financing::loan); }
bool on_lease(C c) { return c.get<Owned>().leased(); }
bool without_curve(C c) { return ever_bought(c) && !on_lease(c) && c.get<Owned>().resale_curve.empty(); }
bool metered(C c) { return !c.get<Owned>().site.is(Site::colocation_all_in); }
bool builds_room(C c) { return to_be_bought(c) && c.get<Owned>().site.is(Site::own_room); }

Fallback by_node_size(std::string_view name, double value) {
  return [name, value](C c) { return constant(c.assumed(name, value) * c.node_scale()); };
}

Number market_resale(C c) {
  const Figure* curve = c.figures.find("server/any/resale");
  if (curve == nullptr) return {};
  return with_range(sourced(share_kept(curve->steps, c.get<Owned>().life_months.value), &curve->provenance), 0.4, 1.6);
}

Number rated_power(C c) {
  const Number listed = c.server("rated_kw", c.node_scale());
  const Input& busy = c.get<Owned>().node_kw;
  if (!busy.stated || listed >= busy.given) return listed;
  return derived(busy.given / c.listed("server/any/busy_share"));
}

Number busy_power(C c) {
  const Number measured = c.server("busy_kw", c.node_scale());
  return known(measured) && !c.get<Owned>().rated_kw.stated
             ? measured
             : c.listed("server/any/busy_share", c.get<Owned>().rated_kw.value);
}

Number idle_power(C c) {
  const Owned& owned = c.get<Owned>();
  const Number idle = c.listed("server/any/idle_share", owned.rated_kw.value);
  return idle > owned.node_kw.value ? derived(owned.node_kw.value) : idle;
}

/// No all-in rent is published, so one is made of the wholesale rent and the power that a busy kilowatt draws.
Number rent(C c) {
  const Number wholesale = c.listed("site/colocation");
  if (metered(c)) return with_range(wholesale, 0.8, 1.4);
  const double kwh = kHoursPerMonth * c.listed("server/any/busy_share") * c.listed("site/pue");
  return with_range(constant(wholesale + kwh * c.listed("site/electricity")), 0.8, 1.4);
}

Number lead_time(C c) {
  const Number listed = c.catalog.release >= 2 ? c.server("lead_months") : Number{};
  return known(listed) ? listed : with_range(c.assumed("lead_months", 3), 0.6, 2.4);
}

/// A lease needs the price only to work out support and spares.
bool needs_server_price(C c) { return !on_lease(c) || c.get<Owned>().support_share_per_year > 0; }

const Measure<Months>& wait_for_fleet(C c) {
  return c.has<Owned>() ? c.get<Owned>().lead_months : c.get<Commitment>().start_month;
}

void add_financing_fields(FieldTable& t) {
  t.add(at<&Owned::financing>(), "financing", "Paid by",
        "A loan or a lease covers the servers. Their network, power, site and people are still yours to pay for.")
      .choice(kFinancings)
      .when(to_be_bought)
      .defaults_to(0);
  t.add(at<&Owned::loan_share>(), "loan_share", "Share borrowed",
        "Of the server price. Small operators could borrow up to 80% in 2026.")
      .share()
      .when(on_loan)
      .assume(0.8);
  t.add(at<&Owned::loan_rate>(), "loan_rate", "Interest rate",
        "Yearly; a twelfth of it is charged each month. Small operators paid 10 to 15% in 2026.")
      .share()
      .usual(0.05, 0.2)
      .when(on_loan)
      .assume(0.125)
      .uncertain(0.8, 1.2);
  t.add(at<&Owned::loan_months>(), "loan_months", "Loan term",
        "It is repaid in level sums. What is still owed when the servers are sold is repaid then.")
      .whole("months", 1, kMostMonths)
      .usual(12, 60)
      .when(on_loan)
      .assume(36);
  t.add(at<&Owned::lease_usd_per_node_month>(), "lease_usd_per_node_month", "Lease payment",
        "Paid at each month's end, from the day that the servers arrive. No published figure was found.")
      .number("USD per node-month", 0, kMostUsdPerNode)
      .usual(3000, 20'000)
      .when(on_lease)
      .required()
      .in_tornado();
  t.add(at<&Owned::lease_months>(), "lease_months", "Lease term",
        "Each term is owed in full, and is renewed at the same payment while the work lasts.")
      .whole("months", 1, kMostMonths)
      .usual(12, 60)
      .when(on_lease)
      .assume(36);
}

void add_hardware_fields(FieldTable& t) {
  t.group("Hardware");
  const auto price = [&](Place place, std::string_view key, std::string_view label, std::string_view help) -> Field& {
    return t.add(place, key, label, help).number("USD per node", 0, kMostUsdPerNode).usual(0, 60'000).when(ever_bought);
  };
  t.add(at<&Owned::already_owned>(), "already_owned", "Already owned",
        "The money is spent. One more job then costs only its extra power, if the nodes would otherwise stand idle.")
      .flag()
      .defaults_to(0);
  add_financing_fields(t);
  price(at<&Owned::usd_per_node>(), "usd_per_node", "Server price",
        "One whole server with its network cards. Under a lease it sets only the cost of support and spares.")
      .usual(1e5, 6e5)
      .from([](C c) { return c.server("price", c.node_scale()); })
      .required(needs_server_price)
      .in_tornado()
      .missing_is(Gap::server_price)
      .drawn_as([](const Source& source) { return "server/" + source.chip().id; });
  price(at<&Owned::fabric_usd_per_node>(), "fabric_usd_per_node", "Fabric",
        "Switches, optics and cables. Larger clusters pay more for each node.")
      .empty_means("by the size of the fleet")
      .typical_from([](C) { return Number{}; })
      .shows(Chosen::fabric);
  price(at<&Owned::storage_usd_per_node>(), "storage_usd_per_node", "Shared storage",
        "Each node's part of a parallel file system.")
      .typical_from(by_node_size("storage_usd_per_node", 8000));
  price(at<&Owned::install_usd_per_node>(), "install_usd_per_node", "Racking", "Delivery, racking and burn-in.")
      .when(to_be_bought)
      .typical(1500);
  t.add(at<&Owned::install_usd>(), "install_usd", "Bringing up the cluster", "Paid once, whatever its size.")
      .number("USD", 0, 1e10)
      .usual(0, 2e5)
      .when(to_be_bought)
      .typical(15'000);
  t.add(at<&Owned::life_months>(), "life_months", "Life", "How long it serves before it is sold and bought again.")
      .number("months", 1, kMostMonths)
      .usual(24, 72)
      .when(ever_bought)
      .assume(48)
      .in_tornado();
  t.add(at<&Owned::resale_share>(), "resale_share", "Resale value",
        "The share of the server price that comes back at the end of its life.")
      .share()
      .usual(0, 0.6)
      .when(without_curve)
      .typical_from(market_resale)
      .follows({"life_months"});
  t.add(at<&Owned::depreciation>(), "depreciation", "Loss of value",
        "How its value falls to the resale value: in a straight line, or fastest at first as on the used market.")
      .for_work<Ongoing>()
      .choice(kDepreciations)
      .when(without_curve)
      .typical_from([](C c) {
        return c.get<Owned>().resale_share.stated ? constant(0) : c.assumed("depreciation", kDepreciations, "market");
      });
  t.add(at<&Owned::lead_months>(), "lead_months", "Lead time",
        "From paying to a working cluster. For a job, it counts against the deadline once you state it.")
      .number("months", 0, 120)
      .usual(0, 12)
      .when(to_be_bought)
      .typical_from(lead_time);
  t.add(at<&Fixed::bridge_usd_per_node_hour>(), "bridge_usd_per_node_hour", "Rent while waiting",
        "Demand is rented at this price until the hardware arrives or the term starts. It starts at the lowest "
        "on-demand price for the chip among your options, quotes aside, or else at a large cloud's.")
      .for_work<Ongoing>()
      .number("USD per node-hour", 0, kMostUsdPerNodeHour)
      .usual(5, 120)
      .when([](C c) { return c.has<Owned>() || known(wait_for_fleet(c)); })
      .from(bridge_price)
      .since(2, large_cloud_price)
      .follows_other_options("usd_per_node_hour")
      .empty_means("not listed")
      .required([](C c) { return wait_for_fleet(c) > Months(0) && !c.owner.option->is<Planned>(); });
}

void add_site_fields(FieldTable& t) {
  t.group("Site and power");
  const auto power = [&](Place place, std::string_view key, std::string_view label, std::string_view help) -> Field& {
    return t.add(place, key, label, help).number("kW per node", 0, 2000).usual(1, 16);
  };
  t.add(at<&Owned::site>(), "site", "Site",
        "Colocation with metered power, colocation with power in the rent, or a room of your own.")
      .choice(kSites)
      .defaults_to(0);
  power(at<&Owned::rated_kw>(), "rated_kw", "Rated power",
        "The most that a node can draw. Rent and build-out are for this.")
      .from(rated_power)
      .required([](C c) {
        const Owned& o = c.get<Owned>();
        return o.rent_usd_per_kw_month.value > 0 || o.buildout_usd_per_kw.value > 0 || known(o.site_kw_limit);
      })
      .follows({"node_kw"});
  const Condition power_is_paid = [](C c) { return c.get<Owned>().usd_per_kwh.value > 0; };
  power(at<&Owned::node_kw>(), "node_kw", "Busy power", "What a node draws at work.")
      .from(busy_power)
      .required(power_is_paid)
      .follows({"rated_kw"});
  power(at<&Owned::idle_node_kw>(), "idle_node_kw", "Idle power", "What a node draws while it waits.")
      .from(idle_power)
      .required(power_is_paid)
      .follows({"rated_kw", "node_kw"});
  t.add(at<&Owned::pue>(), "pue", "Power usage effectiveness (PUE)",
        "What the building draws for each watt of the servers'. It covers cooling.")
      .number("times", 1, 3)
      .usual(1.1, 1.8)
      .typical_from([](C c) { return c.listed("site/pue"); }, 1);
  t.add(at<&Owned::usd_per_kwh>(), "usd_per_kwh", "Electricity price", "With delivery and demand charges.")
      .number("USD per kWh", 0, 10)
      .usual(0.04, 0.35)
      .when(metered)
      .typical_from([](C c) { return c.listed("site/electricity"); })
      .in_tornado();
  t.add(at<&Owned::rent_usd_per_kw_month>(), "rent_usd_per_kw_month", "Colocation rent",
        "For each kilowatt under contract.")
      .number("USD per kW-month", 0, 1e4)
      .usual(100, 450)
      .when([](C c) { return !c.get<Owned>().site.is(Site::own_room); })
      .typical_from(rent);
  t.add(at<&Owned::buildout_usd_per_kw>(), "buildout_usd_per_kw", "Build-out",
        "Power, cooling and racks for a room of your own.")
      .number("USD per kW", 0, 1e6)
      .usual(0, 20'000)
      .when(builds_room)
      .typical(10'000)
      .uncertain(0.5, 1.5);
  t.add(at<&Owned::buildout_life_months>(), "buildout_life_months", "Life of the build-out",
        "What is left of it at the end is credited.")
      .number("months", 1, 600)
      .usual(60, 240)
      .when(builds_room)
      .assume(120);
  t.add(at<&Owned::site_kw_limit>(), "site_kw_limit", "Site power limit",
        "The most rated power that the site can take.")
      .number("kW", 0, 1e7)
      .usual(20, 2000)
      .empty_means("no limit");
}

void add_upkeep_fields(FieldTable& t) {
  t.group("Upkeep");
  t.add(at<&Owned::support_share_per_year>(), "support_share_per_year", "Support and spares",
        "Each year, as a share of the hardware's price.")
      .share()
      .usual(0, 0.15)
      .when(ever_bought)
      .typical_from([](C c) { return c.listed("server/any/support_share"); });
  t.add(at<&Owned::downtime_share>(), "downtime_share", "Repair downtime",
        "The share of time that a node is out for repair. Spare capacity covers it.")
      .share(0, 0.5)
      .usual(0, 0.1)
      .when(ever_bought)
      .typical(0.02);
  t.add(at<&Owned::staff>(), "staff", "Staff",
        "Engineers who look after the hardware. Work that a cloud cluster needs too is left out.")
      .number("engineers", 0, 1e5)
      .usual(0, 10)
      .when(ever_bought)
      .empty_means("by the size of the fleet")
      .typical_from([](C) { return Number{}; })
      .shows(Chosen::staff);
  t.add(at<&Owned::accelerators_per_engineer>(), "accelerators_per_engineer", "Accelerators for each engineer",
        "Staff grow in quarters of a post.")
      .number("accelerators", 1, 1e6)
      .usual(50, 1000)
      .when([](C c) { return ever_bought(c) && !known(c.get<Owned>().staff); })
      .assume(200)
      .uncertain(0.5, 2);
  t.add(at<&Owned::security_usd_per_node_year>(), "security_usd_per_node_year", "Security and compliance",
        "Audits, insurance and tools.")
      .number("USD per node-year", 0, 1e7)
      .usual(0, 10'000)
      .when(ever_bought)
      .typical(2000);
}

}  // namespace

void add_owned_fields(FieldTable& table) {
  add_hardware_fields(table);
  add_site_fields(table);
  add_upkeep_fields(table);
}

}  // namespace flopcost
