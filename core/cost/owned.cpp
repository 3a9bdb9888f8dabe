#include <algorithm>
#include <span>

#include "catalog/steps.hpp"
#include "cost/sellers.hpp"
#include "scenario/context.hpp"

namespace flopcost {
namespace {

constexpr double kSmallestPost = 0.25;

constexpr LineKind kServers{"servers", "Servers", Category::hardware, Purpose::machines, true};
constexpr LineKind kFabric{"fabric", "Network fabric", Category::hardware, Purpose::machines, true};
constexpr LineKind kStorage{"storage", "Shared storage", Category::hardware, Purpose::machines, true};
constexpr LineKind kResale{"resale", "Resale and remaining value", Category::hardware, Purpose::machines, true};
constexpr LineKind kRacking{"racking", "Racking", Category::hardware, Purpose::machines, true};
constexpr LineKind kBringUp{"bring_up", "Bringing up the cluster", Category::hardware, Purpose::machines, true};
constexpr LineKind kBuildout{"buildout", "Build-out", Category::facility, Purpose::machines, true};
constexpr LineKind kBuildoutLeft{"buildout_left", "Remaining value of the build-out", Category::facility,
                                 Purpose::machines, true};
constexpr LineKind kElectricity{"electricity", "Electricity", Category::facility, Purpose::machines};
constexpr LineKind kCooling{"cooling", "Cooling and power losses", Category::facility, Purpose::machines};
constexpr LineKind kColocation{"colocation", "Colocation rent", Category::facility, Purpose::machines};
constexpr LineKind kSpares{"hardware_support", "Support and spares", Category::services, Purpose::machines};
constexpr LineKind kRepairCover{"repair_cover", "Spare capacity for repairs", Category::hardware, Purpose::machines};
constexpr LineKind kStaff{"staff", "Staff", Category::people, Purpose::machines};
constexpr LineKind kSecurity{"security", "Security and compliance", Category::services, Purpose::machines};

/// PUE is applied once, to energy: never to the rent, and not at all where the rent includes power.
Kwh post_power(const Owned& owned, Kwh servers, When when, Ledger& ledger) {
  ledger.add(kElectricity, servers, owned.usd_per_kwh, when);
  ledger.add(kCooling, servers * (owned.pue - 1), owned.usd_per_kwh, when);
  return servers * owned.pue;
}

class Hardware {
 public:
  /// The whole fleet, bought today.
  Hardware(const Pool& pool, const Owned& owned, Ledger& ledger)
      : Hardware(pool, owned, {Months(0), pool.periods.front().held_nodes}, ledger) {}
  /// Some of its nodes. The fabric is for all that are ever ordered.
  Hardware(const Pool& pool, const Owned& owned, const Order& order, Ledger& ledger)
      : pool_(pool),
        owned_(owned),
        ledger_(ledger),
        order_(order),
        nodes_(order.nodes),
        fabric_(fabric_rate(*pool.source, pool.orders.empty() ? order.nodes : nodes_in(pool.orders))) {}

  /// It is bought again when its life ends. What is kept at the `end` is credited, but brings in no cash.
  void buy_and_sell(Months arrival, Months end, bool sold_at_end) const {
    const When ordered = When::at(order_.month);
    const Account expenses = own_account(pool_);
    if (owned_.leased()) post_lease(pool_, owned_, order_, {arrival, end}, ledger_);
    for (int cycle = owned_.already_owned.on() ? 1 : 0;; ++cycle) {
      const Months from = arrival + owned_.life_months * cycle;
      if (cycle > 0 && from >= end - kInstant) break;
      const When bought = cycle == 0 ? ordered : When::at(from);
      const Months age = std::min<Months>(owned_.life_months, end - from);
      const bool sold = sold_at_end || age > owned_.life_months - kInstant;
      ledger_.open(expenses, {{from, from + age}, owned_.life_months, sold});
      if (!owned_.leased()) ledger_.add(kServers, nodes_, owned_.usd_per_node, bought);
      ledger_.add(kFabric, nodes_, fabric_, bought);
      ledger_.add(kStorage, nodes_, owned_.storage_usd_per_node, bought);
      if (owned_.financing.is(Financing::loan))
        post_loan(pool_, owned_, owned_.usd_per_node.each() * nodes_.value(), {bought.from, from + age}, ledger_);
      ledger_.open(expenses);
      ledger_.add(kResale, nodes_, credit_at(age), When::at(from + age), sold ? Payment::cash : Payment::none);
    }
    ledger_.add(kRacking, nodes_, owned_.install_usd_per_node, ordered);
    if (pool_.orders.empty() || order_.month == pool_.orders.front().month)
      ledger_.add(kBringUp, LumpSums(1), owned_.install_usd, ordered);
    if (!owned_.buildout_usd_per_kw.applies) return;

    ledger_.open(expenses, {.in_service = {arrival, end}, .life = owned_.buildout_life_months, .equipment = false});
    const double worn = (end - arrival) / owned_.buildout_life_months;
    const Kw room = owned_.rated_kw * nodes_.value();
    // A job's share of the room goes by the room's own life, however short.
    ledger_.add(kBuildout, pool_.job ? room * std::max(1.0, worn) : room, owned_.buildout_usd_per_kw, ordered);
    ledger_.open(expenses);
    ledger_.add(kBuildoutLeft, room * std::max(0.0, 1 - worn), owned_.buildout_usd_per_kw.times(-1), When::at(end),
                Payment::none);
  }

  void run(When when, NodeHours busy) const {
    const Source& source = *pool_.source;
    const NodeHours held = nodes_ * when.hours();
    const double years = to_years(when.hours()).value();
    const Money each_node = owned_.usd_per_node.each() + other_hardware();
    const Kwh energy = post_power(owned_, owned_.node_kw * busy + owned_.idle_node_kw * (held - busy), when, ledger_);
    ledger_.add(kColocation, owned_.rated_kw * nodes_.value() * when.length(), owned_.rent_usd_per_kw_month, when);
    ledger_.add_share_of(kSpares, each_node * nodes_.value() * years, owned_.support_share_per_year, when);
    const double life_hours = to_hours(owned_.life_months).value();
    const Money each_hour =
        owned_.leased() ? owned_.lease_usd_per_node_month.each() / kHoursPerMonth + other_hardware() / life_hours
                        : each_node / life_hours;
    ledger_.add(kRepairCover, held * owned_.downtime_share, {each_hour, &derived_source()}, when);
    ledger_.add(kStaff, EngineerYears(staff_for(source, nodes_.value(), pool_.rounded) * years),
                source.usd_per_engineer_year, when);
    ledger_.add(kSecurity, NodeYears(nodes_.value() * years), owned_.security_usd_per_node_year, when);
    post_licences(source, held, energy, when, ledger_);
  }

 private:
  [[nodiscard]] Money other_hardware() const { return fabric_.each() + owned_.storage_usd_per_node.each(); }

  /// The share of the server price that comes back at this age.
  [[nodiscard]] double resale_share(Months age) const {
    if (!owned_.resale_curve.empty()) return share_kept(owned_.resale_curve, age.value());
    const auto lost_by = [&](Months month) { return 1 - share_kept(owned_.market_resale, month.value()); };
    const double lost_in_life = lost_by(owned_.life_months);
    return 1 - (1 - owned_.resale_share) * (lost_in_life > 0 ? lost_by(age) / lost_in_life : age / owned_.life_months);
  }

  /// Fabric and storage fetch nothing at the end of their life.
  [[nodiscard]] Rate<Nodes> credit_at(Months age) const {
    const Money rest = other_hardware() * (1 - age / owned_.life_months);
    if (owned_.leased()) return {rest * -1, &derived_source()};
    const Money value = std::min(owned_.usd_per_node.each() * resale_share(age), owned_.used_price) + rest;
    return {value * -1, owned_.resale_curve.empty() ? owned_.resale_share.source : &user_source()};
  }

  const Pool& pool_;
  const Owned& owned_;
  Ledger& ledger_;
  Order order_;
  Nodes nodes_;
  Rate<Nodes> fabric_;
};

/// One more job on nodes that would otherwise stand idle costs only its extra power.
void post_extra_power(const Source& source, const Owned& owned, const Period& period, Ledger& ledger) {
  const Kwh energy = post_power(owned, (owned.node_kw - owned.idle_node_kw) * period.busy, period.when, ledger);
  ledger.meter(period.busy.value() * source.node.accelerators_per_node, energy, source.grams_co2e_per_kwh);
}

/// The job pays for its own hours of the fleet's whole life, and for its share of the idle ones.
void post_share_of_life(const Pool& pool, const Owned& owned, Ledger& ledger) {
  const Period& period = pool.periods.front();
  const When life = When::until(pool.source->life());
  const Hardware hardware(pool, owned, ledger);
  ledger.take_share(pool.job->billed / life.hours(), period.when, [&] {
    hardware.buy_and_sell(life.from, life.to, true);
    hardware.run(life, Nodes(period.held_nodes) * life.hours() * owned.utilization);
  });
}

/// Each order serves for one life, or until the end.
void post_orders(const Pool& pool, const Owned& owned, Ledger& ledger) {
  for (const Order& order : pool.orders) {
    const Months arrival = std::min(pool.end(), order.month + owned.lead_months.or_else(Months(0)));
    Hardware(pool, owned, order, ledger)
        .buy_and_sell(arrival, std::min(pool.end(), arrival + owned.life()), pool.end() < pool.planned);
  }
  ledger.open(own_account(pool));
  for (const Period& period : pool.periods) {
    if (period.held_nodes > 0)
      Hardware(pool, owned, {period.when.from, period.held_nodes}, ledger).run(period.when, period.busy);
  }
}

}  // namespace

Rate<Nodes> fabric_rate(const Source& source, double nodes) {
  const Owned& owned = *source.as<Owned>();
  if (owned.fabric_steps == nullptr || !owned.fabric_usd_per_node.applies) return owned.fabric_usd_per_node;
  return {Money(step_at(owned.fabric_steps->steps, nodes, 0) * source.node.accelerators_per_node / 8),
          &owned.fabric_steps->provenance};
}

double staff_for(const Source& source, double nodes, bool rounded) {
  const Owned& owned = *source.as<Owned>();
  const double posts = nodes * source.node.accelerators_per_node / owned.accelerators_per_engineer;
  return known_or(owned.staff, rounded ? kSmallestPost * round_up(posts / kSmallestPost) : posts);
}

void post_charges(const Pool& pool, const Owned& owned, const Market& market, Ledger& ledger) {
  ledger.open(own_account(pool));
  if (pool.job && owned.already_owned.on()) return post_extra_power(*pool.source, owned, pool.periods.front(), ledger);
  if (pool.job) return post_share_of_life(pool, owned, ledger);
  if (!pool.orders.empty()) return post_orders(pool, owned, ledger);
  const Hardware hardware(pool, owned, ledger);
  const Months arrival = std::min(pool.end(), owned.lead_months.or_else(Months(0)));
  hardware.buy_and_sell(arrival, pool.end(), pool.end() < pool.planned);
  for (const Period& period : pool.periods) {
    post_bridge(pool, period, arrival, market, ledger);
    if (const When running = period.when.within({arrival, pool.end()}); running.length() > kInstant)
      hardware.run(running, busy_in(period, running));
  }
}

}  // namespace flopcost
