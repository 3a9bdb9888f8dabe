/** The page's store on the real engine, without a browser. */
import { builtEngine, readCatalog } from "../../scripts/build/inputs.ts";
import { catalogText, setEngine } from "../../web/store/store.ts";

export const engine = await builtEngine();
setEngine(engine);
catalogText.value = readCatalog();

export const rented = (more = {}) => ({
  kind: "cloud",
  instance: "p5.48xlarge",
  region: "us-east-1",
  purchase: "on_demand",
  ...more,
});

const server = { kind: "owned", accelerator: "h100" };

/** The mix comes first, and copies both of the others. */
export const WITH_A_MIX = {
  version: 1,
  workload: { kind: "capacity", accelerator: "h100", accelerators: 128, utilization: 0.65, months: 36 },
  options: [
    { id: "mix", kind: "hybrid", base: server, burst: rented() },
    { id: "own", ...server },
    rented({ id: "rent" }),
  ],
};

export const cluster = (...sizes) => ({
  version: 1,
  workload: { kind: "run", hours: 10 },
  options: sizes.map((nodes, place) => rented({ id: "abcd"[place], nodes })),
});

/** 6.912B tokens at 1,000 a second on each of 8 chips are 240 node-hours: $2,400 slowly, or $3,000 on twice the speed. */
export const UNDER_A_BUDGET = {
  version: 1,
  assume: "nothing",
  workload: { kind: "training", model: "llama3-8b", tokens: 6.912e9, budget_usd: 5000 },
  options: [
    rented({ id: "slow", label: "Slow", nodes: 2, usd_per_node_hour: 10, tokens_per_s_per_accelerator: 1000 }),
    rented({ id: "quick", label: "Quick", nodes: 2, usd_per_node_hour: 25, tokens_per_s_per_accelerator: 2000 }),
  ],
};
