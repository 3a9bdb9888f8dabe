/** Random scenarios on the frozen catalogue. Each takes the dice of support.ts. */

export const rented = (purchase, more = {}) => ({
  ...{ kind: "cloud", instance: "p5.48xlarge", region: "us-east-1", purchase },
  ...more,
});
export const trainium = (more = {}) =>
  rented("capacity_block", { instance: "trn2.48xlarge", region: "us-east-2", ...more });
export const owned = (more = {}) => ({ kind: "owned", accelerator: "h100", ...more });
export const mix = (base, burst) => ({ kind: "hybrid", base, burst });

export function scenarioOf(workload, options, more = {}) {
  return { version: 1, workload, options: Object.entries(options).map(([id, spec]) => ({ id, ...spec })), ...more };
}

const perhaps = (d, odds, members) => (d.chance(odds) ? members : {});

/** Two to four of the candidates, and those that are always there. */
function someOf(d, candidates, always = {}) {
  const shuffled = Object.entries(candidates)
    .map((entry) => ({ entry, place: d.share() }))
    .sort((a, b) => a.place - b.place);
  return { ...Object.fromEntries(shuffled.slice(0, d.oneOf(2, 3, 4)).map(({ entry }) => entry)), ...always };
}

function sellers(d, speed = {}) {
  const rent = rented("on_demand", { ...speed, ...perhaps(d, 0.6, { usd_per_node_hour: d.between(18, 60) }) });
  const own = owned({ ...speed, ...perhaps(d, 0.6, { usd_per_node: d.between(15e4, 4e5) }) });
  const commit = rented("commitment", { ...speed, term_months: d.oneOf(12, 36) });
  return { rent, own, commit };
}

function settings(d) {
  return {
    ...perhaps(d, 0.25, { assume: "nothing" }),
    ...perhaps(d, 0.2, { finance: { discount_rate: d.between(0.02, 0.2) } }),
    ...perhaps(d, 0.12, { constraints: d.oneOf({ needs_cuda: true }, { no_interruptions: true }, { on_site: true }) }),
  };
}

const limits = (d) => perhaps(d, 0.2, { max_nodes: d.whole(1, 24) });

function run(d) {
  const nodes = d.whole(1, 48);
  const inSteps = d.chance(0.4);
  const fleet = () => ({ nodes, ...(inSteps && { steps_per_second: d.between(0.6, 1.6) }) });
  const { rent, own, commit } = sellers(d);
  const options = someOf(d, {
    rent: { ...rent, ...fleet(), ...limits(d) },
    spot: rented("spot", { ...fleet(), hours_between_interruptions: d.between(1, 40) }),
    block: rented("capacity_block", fleet()),
    commit: { ...commit, ...fleet() },
    own: { ...own, ...fleet(), ...perhaps(d, 0.5, { utilization: d.between(0.2, 0.95) }) },
    trn: trainium(fleet()),
  });
  const work = inSteps ? { steps: d.between(1e5, 5e6) } : { hours: d.between(10, 2000) };
  return scenarioOf({ kind: "run", ...work }, options, settings(d));
}

function training(d) {
  const [model, rate] = d.oneOf(["llama3-8b", 7000], ["llama3-70b", 850], ["mixtral-8x7b", 2400]);
  const tokens = d.between(3e6, 3e8) * rate;
  const measured = d.chance(0.6);
  const speed = (share) => (measured ? { tokens_per_s_per_accelerator: Math.round(rate * share) } : {});
  const { rent, own } = sellers(d, speed(1));
  const busy = { ...own, utilization: d.between(0.15, 0.9) };
  const options = someOf(
    d,
    {
      rent: { ...rent, ...limits(d) },
      block: rented("capacity_block", speed(1)),
      own: d.oneOf(own, busy),
      a100: rented("on_demand", { instance: "p4d.24xlarge", ...speed(0.35) }),
      mix: mix(busy, rent),
    },
    perhaps(d, 0.6, { trn: trainium({ ...(d.chance(0.3) && speed(0.45)), ...perhaps(d, 0.5, { ported: true }) }) }),
  );
  const costAtListPrice = (tokens / rate / 3600) * 6.88;
  const limit = d.chance(0.25)
    ? { budget_usd: costAtListPrice * d.between(0.7, 3) }
    : { deadline_days: d.between(2, 90) };
  return scenarioOf({ kind: "training", model, tokens, ...limit }, options, settings(d));
}

function horizon(d) {
  return {
    months: d.oneOf(12, 24, 36, 48),
    ...perhaps(d, 0.3, { growth_per_year: d.between(0.1, 0.6) }),
    ...perhaps(d, 0.1, { exit_month: d.whole(4, 11) }),
  };
}

function capacity(d) {
  const accelerators = d.whole(8, 400);
  const { rent, own, commit } = sellers(d);
  const options = someOf(
    d,
    {
      own: { ...own, ...perhaps(d, 0.2, { site_kw_limit: d.between(20, 300) }) },
      commit: { ...commit, ...limits(d) },
      mix: mix(d.oneOf(own, commit), rent),
      trn: trainium(perhaps(d, 0.5, { work_ratio: d.between(0.3, 0.9) })),
      h200: owned({ accelerator: "h200" }),
    },
    { rent },
  );
  const demand = d.chance(0.75)
    ? { accelerators, utilization: d.between(0.15, 0.95) }
    : { demand: [1, 2, 4].map((part) => ({ accelerators: Math.ceil(accelerators / part), share: 0.3 * d.share() })) };
  return scenarioOf({ kind: "capacity", accelerator: "h100", ...demand, ...horizon(d) }, options, settings(d));
}

function inference(d) {
  const [model, rate] = d.oneOf(["llama3-8b", 2000], ["llama3-70b", 250]);
  const { rent, own, commit } = sellers(d, perhaps(d, 0.4, { tokens_per_s_per_accelerator: rate }));
  const price = d.between(0.3, 3) * (250 / rate);
  const api = { kind: "api", usd_per_million_input_tokens: price, usd_per_million_output_tokens: 2 * price };
  const options = someOf(d, { rent, own, commit, mix: mix(own, rent), trn: trainium() }, perhaps(d, 0.7, { api }));
  const workload = {
    ...{ kind: "inference", model, precision: d.oneOf("bf16", "fp8"), requests_per_second: d.between(0.5, 200) },
    ...{ input_len: d.oneOf(500, 2000, 8000), output_len: d.oneOf(100, 300), ...horizon(d) },
    ...perhaps(d, 0.35, { tpot_ms: d.between(2, 80) }),
    ...perhaps(d, 0.35, { ttft_ms: d.between(20, 3000) }),
  };
  return scenarioOf(workload, options, settings(d));
}

export const WORKLOADS = { run, training, capacity, inference };
