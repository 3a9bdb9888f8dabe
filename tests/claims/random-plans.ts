/** Random plans whose every price and speed is stated. Each takes the dice of support.ts. */

const node = (accelerator, size = 8) => ({ accelerator, accelerators_per_node: size });
const hourly = (id, machine, usd, more = {}) => ({
  id,
  kind: "cloud",
  ...machine,
  purchase: "on_demand",
  usd_per_node_hour: usd,
  ...more,
});
const term = (id, machine, usd, months, more = {}) => ({
  ...hourly(id, machine, usd, more),
  purchase: "commitment",
  term_months: months,
});

function part(d, index, months, size, varied) {
  const peak = d.whole(size / 4, size);
  const shares = d.oneOf([1], [0.3, 0.7], [0.3, 0.4], [0.1, 0.2, 0.7]);
  const start = index > 0 && d.chance(0.5) ? d.whole(1, months - 2) : 0;
  return {
    ...{ id: `part${index}`, kind: "capacity", accelerator: "h100", start_month: start },
    demand: shares.map((share, level) => ({ accelerators: Math.ceil(peak / (1 + level * 1.5)), share })),
    growth_per_month: d.oneOf(0, d.between(0.01, 0.07), d.between(0.01, 0.07), -d.between(0.01, 0.05)),
    speeds: {
      h100: 1,
      h200: varied ? d.between(1.1, 1.7) : 1.4,
      trainium2: varied ? d.oneOf(0, d.between(0.4, 1), d.between(0.4, 1)) : 0.65,
    },
    ...(index > 0 && d.chance(0.4) && { end_month: d.whole(start + 1, months) }),
    ...(index > 0 && d.chance(0.2) && { can_wait: true }),
  };
}

/**
 * `twist` is "chips", "speeds" for parts that rank the chips differently, "owed", "cap", "entry" for a cap
 * and hardware with a cost to bring up, or nothing.
 */
export function randomPlan(d, twist, horizons) {
  const months = d.oneOf(...horizons);
  const size = d.oneOf(24, 64, 200, 800);
  const parts = Array.from({ length: d.oneOf(1, 2, 3, 4) }, (_, index) =>
    part(d, index, months, size, twist === "speeds"),
  );
  const h100 = node("h100");
  const sources = [
    hourly("hourly", h100, d.between(32, 55)),
    term("short", h100, d.between(22, 30), d.oneOf(3, 6, 12), d.chance(0.2) && { max_nodes: d.whole(1, size / 8) }),
    term("long", h100, d.between(16, 24), d.oneOf(18, 24, 36)),
    {
      ...{ id: "buy", kind: "owned", ...h100, usd_per_node: d.between(35e4, 7e5), life_months: d.oneOf(24, 48) },
      ...{ lead_months: d.oneOf(0, 2, 4), resale_share: d.oneOf(0, 0.2) },
    },
  ].filter((_, index) => index < 2 || d.chance(0.6));
  if (twist === "chips" || twist === "speeds") {
    const port = d.chance(0.5) && { porting_weeks: d.between(4, 60), usd_per_engineer_year: 2e5 };
    sources.push(term("trainium", node("trainium2", 16), d.between(22, 34), d.oneOf(6, 12), port));
    if (d.chance(0.5)) sources.push(term("h200", node("h200"), d.between(26, 36), d.oneOf(12, 24)));
  }
  // About what the work would cost on commitments that were never idle.
  const usd = parts.reduce((all, { demand }) => all + demand[0].accelerators, 0) * months * 730;
  const finance = { discount_rate: d.oneOf(0, 0.08, 0.15) };
  if (twist === "owed") {
    const aws = { provider: "AWS" };
    sources.push(term("aws", h100, d.between(28, 38), 12, aws), hourly("awshourly", h100, d.between(50, 70), aws));
    finance.spend_commitments = [
      { ...aws, usd: Math.round(usd * d.between(0.1, 1.5)), months: d.oneOf(Math.min(12, months), months) },
    ];
  }
  if (twist === "entry") {
    const server = { usd_per_node: d.between(2e5, 4e5), life_months: 48, resale_share: 0 };
    sources.push({ id: "cluster", kind: "owned", ...h100, ...server, install_usd: d.between(1e4, 2e5) });
    // Without discounting it does not matter in which month the cluster is brought up.
    finance.discount_rate = 0;
  }
  const cap = (twist === "cap" || twist === "entry") && { max_committed_usd: Math.round(usd * d.between(0.2, 1.2)) };
  return {
    ...{ version: 1, assume: "nothing", finance },
    workload: { kind: "portfolio", months, parts, continues: d.chance(0.5) },
    options: [{ id: "best", kind: "plan", sources, ...cap }],
  };
}
