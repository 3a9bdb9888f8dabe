/** The fleet that the search chooses, against every size that could be had. */
import { test } from "node:test";
import { mix, owned, rented, scenarioOf, trainium } from "./scenarios.ts";
import { ask, dice, seeds, Tally } from "./support.ts";

const CLOSE_ENOUGH = 1.02;
const ROUNDING = 1 + 1e-9;
const MOST_OPTIONS = 100;
const STATE_BYTES = 16;
const H100_BYTES = 80e9;

const MODELS = [
  { model: "llama3-8b", rate: 7000 },
  { model: "llama3-70b", rate: 850 },
  { model: "llama3-405b", rate: 150 },
  { model: "mixtral-8x7b", rate: 2400 },
  { model: "qwen3-235b-a22b", rate: 900 },
  { model: "deepseek-v3", rate: 600 },
];

const SELLERS = {
  hourly: (d, node) => rented(d.oneOf("on_demand", "spot"), node),
  block: (d, node) =>
    node.tokens_per_s_per_accelerator || d.chance(0.5) ? rented("capacity_block", node) : trainium(node),
  committed: (d, node) => rented("commitment", { ...node, utilization: d.between(0.4, 1) }),
  owned: (d, node) => owned({ ...node, utilization: d.between(0.3, 1) }),
  mix: (d, node) => mix(SELLERS[d.oneOf("owned", "committed")](d, node), rented("on_demand", node)),
  "mix on a stated base": (d, node) =>
    mix(owned({ ...node, utilization: 0.8, nodes: d.whole(2, 12) }), rented("on_demand", node)),
};

/** The option at each size. A job keeps all its nodes equally busy, so a free base is none of them or all. */
function everySize(option, most) {
  const upTo = (first, last) => Array.from({ length: last - first + 1 }, (_, place) => first + place);
  if (option.kind !== "hybrid") return upTo(1, most).map((nodes) => ({ ...option, nodes }));
  const { base } = option;
  if (base.nodes) return upTo(base.nodes, base.nodes + most).map((nodes) => ({ ...option, nodes }));
  return upTo(1, most).flatMap((nodes) =>
    [0, nodes].map((own) => ({ ...option, nodes, base: { ...base, nodes: own } })),
  );
}

function pricedFleets(workload, sizes, settings) {
  const fleets = [];
  for (let first = 0; first < sizes.length; first += MOST_OPTIONS) {
    const some = sizes.slice(first, first + MOST_OPTIONS).map((size, place) => [`n${place}`, size]);
    fleets.push(...ask("evaluate", scenarioOf(workload, Object.fromEntries(some), settings)).options);
  }
  return fleets.filter(({ status }) => status === "ok");
}

function* deadlineFaults(chosen, fleets, { deadline_days }) {
  const allowed = fleets.filter(({ days }) => days <= deadline_days);
  const cheapest = Math.min(...allowed.map(({ present_usd }) => present_usd));
  const near = allowed.find(({ present_usd }) => present_usd * ROUNDING <= cheapest * CLOSE_ENOUGH);
  if (chosen.status !== "ok") return near && (yield `none is chosen, but ${near.nodes} nodes are in time`);
  if (chosen.days > deadline_days * ROUNDING) yield `${chosen.nodes} nodes are late`;
  if (chosen.present_usd > cheapest * CLOSE_ENOUGH * ROUNDING) {
    yield `${chosen.nodes} nodes cost ${chosen.present_usd / cheapest} times the cheapest; ${near.nodes} are near it`;
  }
  if (near?.nodes < chosen.nodes) yield `${chosen.nodes} nodes are chosen, but ${near.nodes} are near the cheapest`;
}

/** A fleet that is chosen must also afford its purchase or its term, unless the user gave its base. */
const moneyNeeded = (fleet, option) => Math.max(fleet.total_usd, option.base?.nodes ? 0 : fleet.committed_usd);

function* budgetFaults(chosen, fleets, { budget_usd }, option) {
  const allowed = fleets.filter((fleet) => moneyNeeded(fleet, option) <= budget_usd);
  const [fastest] = allowed.sort((a, b) => a.days - b.days);
  if (chosen.status !== "ok") return fastest && (yield `none is chosen, but ${fastest.nodes} nodes are affordable`);
  if (chosen.total_usd > budget_usd) yield `${chosen.nodes} nodes are over the budget`;
  if (fastest?.days * ROUNDING < chosen.days) {
    yield `${chosen.nodes} nodes take ${chosen.days} days, and ${fastest.nodes} take ${fastest.days}`;
  }
}

/** `settingsFor` is given the dice and about what the job costs at the list price. */
function checkFleets(t, count, settingsFor) {
  const tally = new Tally();
  for (const seed of seeds(count)) {
    const d = dice(seed);
    const { model, rate } = d.oneOf(...MODELS);
    const [seller, make] = Object.entries(SELLERS)[seed % 6];
    const measured = d.chance(0.35);
    const most = d.whole(40, 250);
    const option = make(d, { max_nodes: most, ...(measured && { tokens_per_s_per_accelerator: rate }) });
    const job = { kind: "training", model, tokens: rate * d.between(2e7, 2e9), seq_len: d.oneOf(4096, 8192, 65536) };
    // A measured speed may be typed for any fleet, but a chosen one must hold the training state.
    const fewest = measured ? (ask("model", JSON.stringify(model)).parameters * STATE_BYTES) / H100_BYTES : 0;
    const settings = settingsFor(d, (job.tokens / rate / 3600) * 6.88);
    const fleets = pricedFleets(job, everySize(option, most), settings).filter(
      ({ accelerators }) => accelerators >= fewest,
    );
    if (fleets.length === 0) continue;
    // Limits near those of a real fleet, so that they rule some sizes out and leave some in.
    const limits = [1, 2].flatMap(() => [
      { deadline_days: Math.min(3650, d.oneOf(...fleets).days * d.between(0.97, 1.3)) },
      { budget_usd: Math.max(1, moneyNeeded(d.oneOf(...fleets), option) * d.between(0.98, 1.05)) },
    ]);
    for (const limit of limits) {
      const scenario = scenarioOf({ ...job, ...limit }, { a: option }, settings);
      const [chosen] = ask("evaluate", scenario).options;
      const faults = (limit.budget_usd ? budgetFaults : deadlineFaults)(chosen, fleets, limit, option);
      tally.check(`${seller}, ${limit.budget_usd ? "budget" : "deadline"}`, faults, scenario);
    }
  }
  const kinds = Object.keys(SELLERS).flatMap((seller) => [`${seller}, budget`, `${seller}, deadline`]);
  tally.finish(t, Object.fromEntries(kinds.map((kind) => [kind, count / 5])));
}

test("no size of fleet does better than the one that is chosen", (t) => checkFleets(t, 60, () => ({})));

test("nor does any when credits or money owed anyway meet part of the bill", (t) =>
  checkFleets(t, 30, (d, bill) => {
    const allowance = { provider: "AWS", usd: bill * d.between(0.2, 1.2), months: d.oneOf(1, 2, 12) };
    return { finance: { [d.oneOf("credits", "spend_commitments")]: [allowance] } };
  }));
