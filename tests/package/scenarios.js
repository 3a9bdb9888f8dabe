/** Scenarios for the tests that hold the engine's answers against their schema and their wording. */
import { rented } from "./support.js";

export const owned = (id, more) => ({ id, kind: "owned", accelerator: "h100", ...more });
export const trainium = (id, more) =>
  rented(id, { instance: "trn2.48xlarge", region: "us-east-2", purchase: "capacity_block", ...more });
export const api = (input, output) => ({
  id: "api",
  kind: "api",
  usd_per_million_input_tokens: input,
  usd_per_million_output_tokens: output,
});
export const mix = (base) => ({ id: "mix", kind: "hybrid", base: owned(undefined, base), burst: rented(undefined) });

const scenario = (workload) => (changes, options, more) => ({
  version: 1,
  workload: { ...workload, ...changes },
  options,
  ...more,
});

export const run = scenario({ kind: "run", hours: 48 });
export const training = scenario({ kind: "training", model: "llama3-70b", tokens: 1e12, deadline_days: 60 });
export const capacity = scenario({
  kind: "capacity",
  accelerator: "h100",
  accelerators: 128,
  utilization: 0.65,
  months: 36,
});
export const serving = scenario({
  kind: "inference",
  model: "llama3-70b",
  input_len: 2000,
  output_len: 300,
  requests_per_second: 20,
  ttft_ms: 2000,
  tpot_ms: 50,
  months: 12,
});

/** By the reason code of the first option. */
export const FAILING = {
  no_price: training({}, [
    rented("a", { instance: "Trn3 Gen1 UltraServer", region: "any", purchase: "capacity_block" }),
  ]),
  missing_input: serving({}, [api()]),
  on_site_only: capacity({}, [rented("a"), owned("b")], { constraints: { on_site: true } }),
  no_interruptions: run({}, [rented("a", { nodes: 2, purchase: "spot" })], { constraints: { no_interruptions: true } }),
  needs_cuda: training({}, [trainium("a"), rented("b")], { constraints: { needs_cuda: true } }),
  wrong_region: capacity({}, [rented("a")], { constraints: { region: "eu" } }),
  wrong_provider: capacity({}, [rented("a")], { constraints: { providers: "Lambda" } }),
  booking_too_short: run({}, [rented("a", { nodes: 2, purchase: "capacity_block", booked_days: 1 })]),
  no_fp8: training({ precision: "fp8" }, [rented("a", { instance: "p4de.24xlarge" })]),
  beyond_peak: training({}, [rented("a", { tokens_per_s_per_accelerator: 1e6 })]),
  out_of_memory: training({}, [rented("a", { nodes: 1, instance: "p4d.24xlarge" })]),
  no_layout: training({ model: "llama3-8b" }, [rented("a", { nodes: 262_144 })]),
  too_few_nodes: capacity({}, [owned("a", { nodes: 2 })]),
  site_power: capacity({}, [owned("a", { site_kw_limit: 50 })]),
  above_supply: capacity({}, [rented("a", { max_nodes: 4 })]),
  misses_deadline: training({}, [rented("a", { nodes: 16 })]),
  starts_too_late: training({}, [owned("a", { lead_months: 6 })]),
  over_budget: training({ deadline_days: undefined, budget_usd: 50_000 }, [rented("a")]),
  arrives_too_late: capacity({ months: 6 }, [owned("a", { lead_months: 8 })]),
  first_token_too_slow: serving({ input_len: 32_000, ttft_ms: 100 }, [rented("a")]),
  tokens_too_slow: serving({ tpot_ms: 1 }, [rented("a")]),
  latency: serving({ tpot_ms: 1, ttft_ms: 1 }, [rented("a")]),
  needs_other_work: training({}, [owned("a")]),
};

/** The same scenario for the same seed, of each kind of workload in turn. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const within = (low, high) => Number((low * (high / low) ** random()).toPrecision(3));
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const model = pick("llama3-8b", "llama3-70b");
  const hourly = () => ({ usd_per_node_hour: within(12, 70) });
  const server = { usd_per_node: within(150_000, 400_000) };
  const committed = rented("commit", { purchase: "commitment", term_months: pick(12, 36), ...hourly() });
  const nodes = Math.round(within(1, 64));
  return [
    () => {
      const limit = pick({ deadline_days: within(10, 90) }, { deadline_days: undefined, budget_usd: within(1e5, 3e6) });
      const options = [
        trainium("trn2", hourly()),
        rented("rent", hourly()),
        owned("own", { ...server, utilization: pick(undefined, 0.7) }),
      ];
      return training({ model, tokens: within(1e10, 1e12), ...limit }, options);
    },
    () => {
      const demand = { accelerators: 8 * nodes, utilization: within(0.2, 0.95), growth_per_year: pick(0, 0.3) };
      return capacity(demand, [rented("rent"), committed, owned("own", server), mix(server)]);
    },
    () => {
      const traffic = { model, requests_per_second: within(0.5, 100), precision: pick("bf16", "fp8") };
      return serving(traffic, [committed, owned("own", server), api(within(0.1, 2), within(0.3, 4))]);
    },
    () => {
      const options = ["on_demand", "spot", "capacity_block"].map((purchase) =>
        rented(purchase, { purchase, nodes, ...hourly() }),
      );
      return run({ hours: within(5, 500) }, options);
    },
  ][seed % 4]();
}
