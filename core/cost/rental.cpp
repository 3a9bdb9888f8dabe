#include <algorithm>

#include "catalog/steps.hpp"
#include "cost/sellers.hpp"

namespace flopcost {
namespace {

constexpr LineKind kCompute{"compute", "Compute", Category::compute, Purpose::machines};
constexpr LineKind kInterruptions{"interruptions", "Time lost to interruptions", Category::compute,
                                  Purpose::interruptions};
constexpr LineKind kSetup{"setup", "Set-up and debugging", Category::compute, Purpose::overheads};
constexpr LineKind kUnusedBlock{"unused_block", "Booked but not used", Category::compute, Purpose::idle};
constexpr LineKind kIdleShare{"idle_share", "Share of the term's idle time", Category::compute, Purpose::idle};
constexpr LineKind kOnDemand{"on_demand", "On-demand nodes", Category::compute, Purpose::machines};
constexpr LineKind kUpfront{"upfront", "Up-front fee", Category::compute, Purpose::machines};
constexpr LineKind kStranded{"stranded", "Commitment owed after the end", Category::compute, Purpose::idle};

/// Calls `visit(start)` for each back-to-back term that runs during the span.
template <class Visit>
void each_term(Months length, When span, Visit visit) {
  for (double term = std::floor(span.from / length); length * term < span.to - kInstant; ++term) visit(length * term);
}

/// One period's charges for nodes. Each function gives the node-hours that the period pays for.
struct NodeCharges {
  const Pool& pool;
  const Rental& rental;
  const Period& period;
  const Market& market;
  Ledger& ledger;

  NodeHours operator()(const OnDemand&) const { return by_the_hour(period.busy); }

  NodeHours operator()(const Spot& spot) const {
    const double dependable = on_demand_nodes(*pool.source, period.held_nodes, pool.rounded);
    const NodeHours on_demand = dependable > 0 ? period.busy * (dependable / period.held_nodes) : NodeHours(0);
    by_the_hour(period.busy - on_demand);
    ledger.add(kOnDemand, on_demand, spot.on_demand_usd_per_node_hour, period.when);
    return period.busy;
  }

  NodeHours operator()(const Commitment& commitment) const {
    if (pool.job) {
      ledger.take_share(pool.job->billed / to_hours(commitment.term_months), period.when,
                        [&] { add_terms(commitment, When::until(commitment.term_months)); });
    } else {
      add_terms(commitment, period.when);
    }
    return held();
  }

  /// Blocks follow one another for as long as was planned, each paid when it begins.
  NodeHours operator()(const Block& block) const {
    each_term(std::min(pool.planned, to_months(pool.booking)), period.when, [&](Months start) {
      if (start < period.when.from) return;
      const Hours booked = std::min(pool.booking, booked_hours(block, to_hours(pool.planned - start)));
      add_compute(nodes() * booked, market.rent_for_term_from(start), When::at(start), kUnusedBlock);
    });
    return held();
  }

 private:
  [[nodiscard]] Nodes nodes() const { return Nodes(period.held_nodes); }
  [[nodiscard]] NodeHours held() const { return nodes() * (pool.job ? pool.job->billed : period.when.hours()); }

  NodeHours by_the_hour(NodeHours busy) const {
    add_compute(busy, market.rent_in(period.when.from), period.when, kCompute);
    return busy;
  }

  void add_terms(const Commitment& commitment, When span) const {
    each_term(commitment.term_months, span, [&](Months start) {
      const double rent = market.rent_for_term_from(start);
      const When during = span.within({start, start + commitment.term_months});
      if (start >= span.from)
        ledger.add(kUpfront, nodes(), commitment.upfront_usd_per_node.times(rent), When::at(start));
      add_compute(nodes() * during.hours(), rent, during, kIdleShare,
                  start == Months(0) ? Payment::binding : Payment::cash);
    });
  }

  /// A job's bill shows what of the time that it pays for is not the work itself.
  void add_compute(NodeHours paid, double rent, When when, const LineKind& idle,
                   Payment payment = Payment::cash) const {
    const Rate rate = hourly_rate(rental, period.held_nodes).times(rent);
    if (!pool.job) return ledger.add(kCompute, paid, rate, when, payment);
    const JobHours& job = *pool.job;
    const Nodes sharing(paid.value() / job.billed.value());
    ledger.add(kCompute, sharing * job.working, rate, when, payment);
    ledger.add(kInterruptions, sharing * job.lost, rate, when, payment);
    ledger.add(kSetup, sharing * job.setup, rate, when, payment);
    ledger.add(idle, sharing * (job.billed - job.elapsed), rate, when, payment);
  }
};

Account bill_for(const Pool& pool, const Rental& rental, When when) {
  return {pool.part, &pool.source->contingency_share, &rental, when};
}

void post_stranded_term(const Pool& pool, const Rental& rental, Months term, const Market& market, Ledger& ledger) {
  const Months start = term * (round_up(pool.end() / term) - 1);
  const When left{pool.end(), start + term};
  if (left.length() <= kInstant) return;
  const double nodes = pool.periods.back().held_nodes;
  ledger.open(bill_for(pool, rental, left));
  ledger.add(kStranded, Nodes(nodes) * left.hours(), hourly_rate(rental, nodes).times(market.rent_for_term_from(start)),
             left, start == Months(0) ? Payment::binding : Payment::cash);
}

}  // namespace

Hours booked_hours(const Block& block, Hours time) {
  const Days days = std::max(block.shortest, Days(round_up(to_days(time).value())));
  return to_hours(days <= block.longest_by_the_day ? days : Days(7 * round_up(days.value() / 7)));
}

Rate<NodeHours> hourly_rate(const Rental& rental, double nodes) {
  const Offer* offer = rental.offer;
  if (offer == nullptr || offer->volume_rates.empty() || rental.usd_per_node_hour.stated ||
      offer->usd_per_node_hour == 0)
    return rental.usd_per_node_hour;
  return rental.usd_per_node_hour.times(step_at(offer->volume_rates, nodes, offer->usd_per_node_hour) /
                                        offer->usd_per_node_hour);
}

double on_demand_nodes(const Source& source, double nodes, bool rounded) {
  const double share = source.is<Spot>() ? known_or(source.as<Spot>()->on_demand_share, 0) : 0;
  return rounded ? round_up(nodes * share) : nodes * share;
}

void post_charges(const Pool& pool, const Rental& rental, const Market& market, Ledger& ledger) {
  for (const Period& period : pool.periods) {
    ledger.open(bill_for(pool, rental, period.when));
    const NodeHours billed = std::visit(NodeCharges{pool, rental, period, market, ledger}, rental.billing);
    post_services(pool, rental.services, period, billed, ledger);
    ledger.open(own_account(pool));
    post_licences(*pool.source, billed, rental.reported_kw * period.busy, period.when, ledger);
  }
  if (const auto* commitment = std::get_if<Commitment>(&rental.billing); commitment != nullptr && !pool.job)
    post_stranded_term(pool, rental, commitment->term_months, market, ledger);
}

}  // namespace flopcost
