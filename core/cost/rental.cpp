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
constexpr LineKind kPrepaid{"prepaid", "Compute paid in advance", Category::compute, Purpose::machines};
constexpr LineKind kTermLeft{"term_left", "Term left for later work", Category::compute, Purpose::idle};
constexpr LineKind kAdvanceLeft{"advance_left", "Advance left for later work", Category::compute, Purpose::machines};

/// Calls `visit(start)` for each of the terms, back to back from `first`, that runs during the span.
template <class Visit>
void each_term(Months first, Months length, When span, Visit visit) {
  for (double term = std::max(0.0, std::floor((span.from - first) / length));
       first + length * term < span.to - kInstant; ++term)
    visit(first + length * term);
}

Months first_term(const Commitment& commitment) { return commitment.start_month.or_else(Months(0)); }

struct Term {
  When when;
  /// As a multiple of today's price.
  double rent;
  Payment payment;
  Nodes nodes;
};

Term term_of(const Order& order, Months start, const Commitment& commitment, const Market& market) {
  return {{start, start + commitment.term_months},
          market.rent_for_term_from(order.month),
          owed_from(order.month),
          Nodes(order.nodes)};
}

/// The first term is signed today, and a renewal when it starts.
Term term_from(Months start, Months first, const Pool& pool, const Commitment& commitment, const Market& market) {
  return term_of({start == first ? Months(0) : start, pool.periods.front().held_nodes}, start, commitment, market);
}

void post_advance(const Term& term, const Pool& pool, const Commitment& commitment, Ledger& ledger) {
  const Nodes nodes = term.nodes;
  const When start = When::at(term.when.from);
  ledger.add(kUpfront, nodes, commitment.upfront_usd_per_node.times(term.rent), start, term.payment);
  if (pool.job) return;
  ledger.add(kPrepaid, nodes * term.when.hours() * commitment.prepay_share,
             hourly_rate(*pool.source->as<Rental>(), nodes.value()).times(term.rent), start, term.payment);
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
    for (const Order& order : pool.orders) {
      const Term term = term_of(order, order.month + first_term(commitment), commitment, market);
      const When during = period.when.within(term.when);
      if (during.length() <= kInstant) continue;
      if (during.from == term.when.from) post_advance(term, pool, commitment, ledger);
      ledger.add(kCompute, term.nodes * during.hours() * (1 - commitment.prepay_share),
                 hourly_rate(rental, order.nodes).times(term.rent), during, term.payment);
    }
    if (!pool.orders.empty()) return held();
    const Months first = first_term(commitment);
    if (pool.job) {
      ledger.take_share(pool.job->billed / to_hours(commitment.term_months), period.when, [&] {
        add_terms(commitment, first, {first, first + commitment.term_months});
      });
      return held();
    }
    add_terms(commitment, first, period.when);
    return nodes() * to_hours(std::max(Months(0), period.when.within({first, period.when.to}).length()));
  }

  /// Blocks follow one another for as long as was planned, each paid when it begins.
  NodeHours operator()(const Block& block) const {
    for (const Order& order : pool.orders) {
      if (order.month >= period.when.from && order.month < period.when.to)
        ledger.add(kCompute, Nodes(order.nodes) * order.booked,
                   hourly_rate(rental, order.nodes).times(market.rent_for_term_from(order.month)),
                   When::at(order.month));
    }
    if (!pool.orders.empty()) return held();
    each_term(Months(0), std::min(pool.planned, to_months(pool.booking)), period.when, [&](Months start) {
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

  /// The first term starts at `first`.
  void add_terms(const Commitment& commitment, Months first, When span) const {
    const double prepaid = commitment.prepay_share;
    each_term(first, commitment.term_months, span, [&](Months start) {
      const Term term = term_from(start, first, pool, commitment, market);
      if (start >= span.from) post_advance(term, pool, commitment, ledger);
      if (pool.job) add_compute(nodes() * span.hours() * prepaid, term.rent, When::at(start), kIdleShare, term.payment);
      const When during = span.within(term.when);
      add_compute(nodes() * during.hours() * (1 - prepaid), term.rent, during, kIdleShare, term.payment);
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
  return {.part = pool.part,
          .contingency = &pool.source->contingency_share,
          .seller = &rental,
          .when = when,
          .payee = &rental};
}

Term last_term(const Pool& pool, const Commitment& commitment, const Market& market) {
  const Months first = first_term(commitment);
  const double terms_before = std::max(0.0, round_up((pool.end() - first) / commitment.term_months) - 1);
  return term_from(first + commitment.term_months * terms_before, first, pool, commitment, market);
}

/// What is owed for a term after the end. If the work goes on, that part of the term is the later work's cost.
void post_stranded_term(const Term& term, const Pool& pool, const Commitment& commitment, Ledger& ledger) {
  const Rental& rental = *pool.source->as<Rental>();
  const Months length = commitment.term_months;
  const When left = term.when.within({pool.end(), term.when.to});
  if (left.length() <= kInstant) return;
  const Nodes nodes = term.nodes;
  const Rate rate = hourly_rate(rental, nodes.value()).times(term.rent);
  const NodeHours unpaid = nodes * left.hours() * (1 - commitment.prepay_share);
  ledger.open(bill_for(pool, rental, left));
  if (term.when.from >= pool.end() - kInstant) post_advance(term, pool, commitment, ledger);
  ledger.add(kStranded, unpaid, rate, left, term.payment);
  if (!pool.continues) return;
  ledger.add(kTermLeft, unpaid, rate.times(-1), left, Payment::none);
  const Money advance = rate.each() * (to_hours(length).value() * commitment.prepay_share) +
                        commitment.upfront_usd_per_node.each() * term.rent;
  ledger.add(kAdvanceLeft, nodes * (left.length() / length), {advance * -1, rate.source}, When::at(pool.end()),
             Payment::none);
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
  const Commitment* commitment = pool.job ? nullptr : std::get_if<Commitment>(&rental.billing);
  for (const Period& period : pool.periods) {
    if (commitment != nullptr && pool.orders.empty())
      post_bridge(pool, period, first_term(*commitment), market, ledger);
    ledger.open(bill_for(pool, rental, period.when));
    const NodeHours billed = std::visit(NodeCharges{pool, rental, period, market, ledger}, rental.billing);
    post_services(pool, rental.services, period, billed, ledger);
    ledger.open(own_account(pool));
    post_licences(*pool.source, billed, rental.reported_kw * period.busy, period.when, ledger);
  }
  if (commitment == nullptr) return;
  if (pool.orders.empty()) post_stranded_term(last_term(pool, *commitment, market), pool, *commitment, ledger);
  for (const Order& order : pool.orders)
    post_stranded_term(term_of(order, order.month + first_term(*commitment), *commitment, market), pool, *commitment,
                       ledger);
}

}  // namespace flopcost
