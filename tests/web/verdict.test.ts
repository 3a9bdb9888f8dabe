import assert from "node:assert/strict";
import { test } from "node:test";
import { verdictSentences } from "../../wasm/wording/sentences.ts";

const priced = (id, chip, cost, more = {}) => ({
  id,
  label: `${chip} (${id})`,
  kind: "cloud",
  purchase: "on_demand",
  status: "ok",
  accelerator: chip,
  accelerator_name: chip,
  present_usd: cost,
  total_usd: cost,
  ...more,
});
const unpriced = (id, chip, status, more) =>
  priced(id, chip, null, { status, reason: "it misses the deadline", ...more });

const trainium = priced("trn", "Trainium2", 1.8e6);
const h100 = priced("p5", "H100", 2e6);
const odds = (chances) => ({
  options: Object.entries(chances).map(([id, chance_cheapest]) => ({ id, chance_cheapest })),
});

function say(options, { workload = {}, result = {}, ...analyses } = {}) {
  const scenario = { workload: { kind: "training", ...workload }, options: options.map(({ id }) => ({ id })) };
  return verdictSentences({ scenario, result: { options, ...result }, ...analyses });
}

test("a clear winner is named with its margin", () => {
  const [headline] = say([h100, trainium], { simulation: odds({ trn: 0.8, p5: 0.2 }) });
  assert.equal(headline, "Trainium2 costs least: $1.8M, 10% less than H100.");
});

test("a close call names what to measure", () => {
  const path = "options.trn.tokens_per_s_per_accelerator";
  const flip = { kind: "throughput", option: "trn", against: "p5", path, value: 330, current: 366, wins: "above" };
  const insights = { flips: [flip], pilot: { option: "trn", path, cost_usd: 3400 } };
  assert.deepEqual(say([trainium, h100], { simulation: odds({ trn: 0.79, p5: 0.21 }), insights }), [
    "Too close to call: $1.8M for Trainium2, $2M for H100.",
    "Trainium2 wins if it sustains more than 330 tokens/s per chip; the estimate is 366. Measure that first: a pilot would cost about $3,400.",
  ]);
});

test("a conditional option is never crowned, and comes with the cash that it takes", () => {
  const owned = priced("own", "H100", 1e6, { kind: "owned", conditional: true, upfront_usd: 8e6 });
  const [headline, followUp] = say([owned, h100, trainium]);
  assert.match(headline, /^Trainium2 costs least.*than rented H100/);
  assert.match(followUp, /^Owned H100 takes \$8M up front.*\$1M only if/);
  assert.match(say([owned])[0], /^No option can be recommended/);
});

test("a mix that repeats a pure option does not make a tie", () => {
  const options = [
    priced("mix", "H100", 1e6, { kind: "hybrid", base_nodes: 8 }),
    priced("own", "H100", 1e6, { kind: "owned", lines: [] }),
    h100,
  ];
  const sentences = say(options, {
    workload: { kind: "capacity", months: 36 },
    simulation: odds({ mix: 0.5, own: 0.45 }),
  });
  assert.equal(sentences[0], "Owning costs least: $1M over 3 years, 50% less than renting on demand.");
  assert.match(sentences[1], /^The mix is the same as owning/);
});

test("a constraint is given its price", () => {
  const ruledOut = unpriced("trn", "Trainium2", "infeasible", { ruled_out_present_usd: 1.8e6 });
  assert.equal(say([ruledOut, h100])[1], "Your constraints cost $200,000: they rule out Trainium2, at $1.8M.");
});

test("under a budget the fastest wins", () => {
  const options = [
    { ...trainium, days: 50 },
    { ...h100, days: 21 },
  ];
  assert.deepEqual(say(options, { workload: { budget_usd: 2.1e6 }, result: { fastest: "p5" } }), [
    "H100 finishes first within $2.1M: 21 days for $2M.",
    "Trainium2 takes 50 days for $1.8M.",
  ]);
});

test("with nothing feasible it says so, and why", () => {
  assert.deepEqual(say([unpriced("p5", "H100", "infeasible")]), [
    "None of these options can do this.",
    "H100 is out. It misses the deadline.",
  ]);
});

test("the flip that leads concerns the leader, and is followed by what winning ties up", () => {
  const owned = priced("own", "H100", 1e6, {
    kind: "owned",
    monthly_usd: 3e4,
    upfront_usd: 9e5,
    payback_month: 20,
    lines: [],
  });
  const committed = priced("term", "H100", 1.5e6, { purchase: "commitment", term_months: 36 });
  const flip = (option, value) => ({ kind: "utilization", option, against: "p5", value, wins: "above" });
  const insights = { flips: [flip("term", 0.48), flip("own", 0.33)], pilot: null };
  assert.equal(
    say([h100, committed, owned], { insights })[1],
    "Owning beats renting on demand above 33% utilisation. It takes $900,000 up front and pays back in month 20.",
  );
});

test("a real chance of missing the deadline is said", () => {
  const late = (chance_late) => ({ options: [{ id: "trn", chance_cheapest: 1, chance_late }] });
  assert.match(
    say([{ ...trainium, nodes: 42 }], { simulation: late(0.4) })[1],
    /on 42 nodes misses the deadline in 40%/,
  );
  assert.equal(say([trainium], { simulation: late(0.02) }).length, 1);
});

test("a job's share that wins says what must be bought, and that it would come too late", () => {
  const own = priced("own", "H100", 1e6, { kind: "owned", purchase: undefined, days: 57, upfront_usd: 9e6 });
  const inputs = { "options.own.utilization": { value: 0.6 }, "options.own.lead_months": { value: 3 } };
  const detail = (deadline_days) => say([own, trainium], { workload: { deadline_days }, result: { inputs } })[1];
  assert.match(detail(60), /takes \$9M up front and 3 months to arrive: too late for this deadline/);
  // Three months are 91.25 days.
  assert.match(detail(149), /takes \$9M up front and 3 months to arrive\.$/);
});

test("an API that no traffic can beat is said to be so", () => {
  const api = priced("api", undefined, 1e6, { kind: "api", purchase: undefined });
  const said = (flips) => say([api, h100], { workload: { kind: "inference" }, insights: { flips } }).join(" ");
  assert.match(said([]), /does not pay at any level of traffic/);
  const traffic = { kind: "traffic", option: "p5", against: "api", path: "workload.requests_per_second", value: 90 };
  assert.doesNotMatch(said([{ ...traffic, current: 20, wins: "above" }]), /any level/);
});
