/** A plan as an integer program, written from the documented rules alone, for HiGHS to solve. */
import loadHighs from "highs";

const highs = await loadHighs();
const HOURS = 730;
/** HiGHS stops when it has proved that no plan is cheaper by this share. */
export const PROVED_WITHIN = 5e-4;

const upTo = (count) => Array.from({ length: count }, (_, index) => index);
const sum = (values) => values.reduce((all, value) => all + value, 0);

/** The shares of time between the points at which any part's demand changes, and each part's demand in them. */
function slicesOf(parts) {
  const ends = parts.map(({ demand }) => demand.map((_, level) => sum(demand.slice(0, level + 1).map((l) => l.share))));
  const cuts = [...new Set([0, 1, ...ends.flat().map((end) => Number(end.toFixed(9)))])].sort((a, b) => a - b);
  return cuts.slice(1).map((to, index) => ({
    share: to - cuts[index],
    demand: parts.map(({ demand }, part) => demand[ends[part].findIndex((end) => end > to - 1e-7)]?.accelerators ?? 0),
  }));
}

class Program {
  costs = new Map();
  rows = [];
  whole = [];

  variable(name, cost = 0, isWhole = false) {
    this.costs.set(name, cost);
    if (isWhole) this.whole.push(name);
    return name;
  }

  atMost(terms, bound) {
    if (terms.length > 0) this.rows.push(`${Program.text(terms)} <= ${bound}`);
  }

  static text = (terms) =>
    terms.map(([name, times]) => `${times < 0 ? "-" : "+"} ${Math.abs(times)} ${name}`).join("\n");

  solve(settings) {
    const text = [
      "Minimize",
      Program.text([...this.costs]),
      "Subject To",
      ...this.rows,
      "General",
      ...this.whole,
      "End",
    ];
    const model = highs.createModel({ format: "lp", data: text.join("\n") });
    try {
      model.options.set({ output_flag: false, mip_rel_gap: PROVED_WITHIN, ...settings });
      model.run();
      return { bound: model.info.get("mip_dual_bound"), best: model.getObjectiveValue() };
    } finally {
      model.dispose();
    }
  }
}

/** The least present cost of a portfolio of `capacity` parts with stated speeds, where nothing is assumed. */
export function leastPresentCost({ workload: { months, parts, continues }, options: [plan], finance }, settings = {}) {
  const worth = (month) => (1 + finance.discount_rate) ** (-month / 12);
  const slices = slicesOf(parts);
  const program = new Program();
  const [owed] = finance.spend_commitments ?? [];
  const owedCharges = upTo(owed?.months ?? 0).map(() => []);
  const commitments = [];
  const port = program.variable("port", 0, true);

  const charge = (source, name, month, usd) => {
    program.costs.set(name, program.costs.get(name) + usd * worth(month + 1));
    if (source.provider === owed?.provider) owedCharges[month]?.push([name, -usd]);
  };

  const held = plan.sources.map((source) => {
    if (source.porting_weeks) program.costs.set(port, (source.porting_weeks / 52) * source.usd_per_engineer_year);
    const serving = upTo(months).map(() => []);
    const install = source.install_usd && program.variable(`install_${source.id}`, source.install_usd, true);
    if (install) commitments.push([install, source.install_usd]);
    const needed = [source.porting_weeks && port, install].filter(Boolean);
    for (const month of source.purchase === "on_demand" ? [] : upTo(months - (source.lead_months ?? 0))) {
      const order = program.variable(`x_${source.id}_${month}`, 0, true);
      const from = month + (source.lead_months ?? 0);
      const span = source.life_months ?? source.term_months;
      const age = Math.min(span, months - from);
      for (const served of upTo(age)) serving[from + served].push([order, -1]);
      if (source.kind === "owned") {
        const left = 1 - ((1 - source.resale_share) * age) / span;
        program.costs.set(order, source.usd_per_node * (worth(month) - left * worth(from + age)));
      } else {
        for (const paid of upTo(continues ? age : span))
          charge(source, order, month + paid, source.usd_per_node_hour * HOURS);
      }
      commitments.push([order, source.usd_per_node ?? source.usd_per_node_hour * HOURS * span]);
      for (const once of needed)
        program.atMost(
          [
            [order, 1],
            [once, -1000],
          ],
          0,
        );
    }
    for (const orders of source.max_nodes ? serving : [])
      program.atMost(
        orders.map(([name]) => [name, 1]),
        source.max_nodes,
      );
    return serving;
  });

  for (const month of upTo(months)) {
    const scale = ({ start_month = 0, end_month = months, growth_per_month = 0 }) =>
      month < start_month || month >= end_month ? 0 : (1 + growth_per_month) ** (month - start_month);
    const work = parts.map(() => slices.map(() => []));
    const overTheMonth = parts.map(() => []);
    // Hourly nodes are whole, but may be one seller's for part of the month and another's for the rest.
    const byTheHour = slices.map(() => ({ rented: [], used: [] }));
    for (const [s, source] of plan.sources.entries()) {
      const rate = (part) => part.speeds[source.accelerator] * source.accelerators_per_node;
      const hourly = source.purchase === "on_demand";
      for (const [k, { share }] of slices.entries()) {
        const place = `${source.id}_${month}_${k}`;
        const uses = parts.flatMap((part, p) => {
          if (scale(part) === 0 || rate(part) === 0) return [];
          const nodes = program.variable(`y_${p}_${place}`);
          work[p][k].push([nodes, -rate(part)]);
          overTheMonth[p].push([nodes, -rate(part) * share]);
          return [[nodes, 1]];
        });
        const rented = hourly && program.variable(`h_${place}`);
        if (rented) {
          charge(source, rented, month, source.usd_per_node_hour * HOURS * share);
          byTheHour[k].rented.push([rented, -1]);
          byTheHour[k].used.push(...uses);
        }
        program.atMost([...uses, ...(rented ? [[rented, -1]] : held[s][month])], 0);
      }
      // Work that can wait may rent a node for any part of the month.
      for (const [p, part] of parts.entries()) {
        if (!hourly || !part.can_wait) continue;
        const rented = program.variable(`w_${p}_${source.id}_${month}`);
        charge(source, rented, month, source.usd_per_node_hour * HOURS);
        overTheMonth[p].push([rented, -rate(part)]);
      }
    }
    for (const [k, { rented, used }] of byTheHour.entries()) {
      const whole = program.variable(`whole_${month}_${k}`, 0, true);
      program.atMost([...used, [whole, -1]], 0);
      program.atMost([...rented, [whole, 1]], 0);
    }
    for (const [p, part] of parts.entries()) {
      const wanted = slices.map(({ demand }) => demand[p] * scale(part));
      if (part.can_wait) program.atMost(overTheMonth[p], -sum(wanted.map((level, k) => level * slices[k].share)));
      else for (const [k, level] of wanted.entries()) program.atMost(work[p][k], -level);
    }
  }

  const met = owedCharges.map((charges, month) => {
    const name = program.variable(`met_${month}`, -worth(month + 1));
    program.atMost([[name, 1], ...charges], 0);
    return [name, 1];
  });
  program.atMost(met, owed?.usd);
  if (plan.max_committed_usd !== undefined) program.atMost(commitments, plan.max_committed_usd);
  return program.solve(settings);
}
