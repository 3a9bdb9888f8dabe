/** The shortlist, dates, margins and causes, on the frozen catalogue. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { reasonSentence } from "../../wasm/wording/reasons.ts";
import { ask, dice, evaluateAt, optionIn, seeds, typed } from "./support.ts";

const near = (got, want, tolerance = 1e-9) => assert.ok(Math.abs(got / want - 1) <= tolerance, `${got}, not ${want}`);
const typical = (workload, options, more) => ({ version: 1, workload, options, ...more });
const bare = (workload, options, more) => typical(workload, options, { assume: "nothing", ...more });
const first = (scenario) => ask("evaluate", scenario).options[0];
const line = ({ lines }, id) => lines.find((each) => each.id === id)?.amount_usd ?? 0;

const p5 = { id: "p5", kind: "cloud", instance: "p5.48xlarge", region: "us-east-1", purchase: "on_demand" };
const trn2 = { id: "trn2", kind: "cloud", instance: "trn2.48xlarge", region: "us-east-2", purchase: "capacity_block" };
const small = { id: "small", kind: "cloud", provider: "CoreWeave", instance: "8xH100" };
const own = { id: "own", kind: "owned", accelerator: "h100" };
const pretraining = { kind: "training", model: "llama3-70b", tokens: 1e12 };
/** Ten days at 40,000 tokens a second. */
const tenDays = { kind: "training", model: "llama3-8b", tokens: 34.56e9 };
const demand = { kind: "capacity", accelerator: "h100", accelerators: 64, utilization: 0.55, months: 36 };

test("a job starts when its port and its delivery are both over", () => {
  const ported = first(bare(tenDays, [{ ...trn2, nodes: 1, tokens_per_s_per_accelerator: 2500, porting_days: 28 }]));
  near(ported.start_day, 28);
  near(ported.finish_day, 38);
  const bought = first(typical(tenDays, [{ ...own, nodes: 1 }]));
  near(bought.start_day, (3 * 730) / 24);
  near(bought.finish_day, bought.start_day + bought.days);
});

test("a finishing date counts typical waits, which a deadline does not", () => {
  assert.equal(first(typical({ ...pretraining, deadline_days: 20 }, [own])).status, "ok");
  const scenario = typical({ ...pretraining, finish_by_days: 20 }, [own]);
  const { reason_code, remedies } = first(scenario);
  assert.equal(reason_code, "starts_too_late");
  assert.equal(remedies[0].input, "workload.finish_by_days");
  assert.equal(evaluateAt(scenario, [remedies[0].input], remedies[0].value).options[0].status, "ok");
});

test("a port that may well outlast the finishing date is named as the reason", () => {
  const option = first(typical({ ...pretraining, finish_by_days: 50, confidence: 0.8 }, [trn2]));
  const { reason_code, reason_figures } = option;
  assert.deepEqual([reason_code, reason_figures.confidence], ["starts_too_late", 0.8]);
  assert.ok(reason_figures.wait_days > 50);
  assert.match(reasonSentence(option), /^To be 80% sure, allow [\d.]+ days for delivery, porting and set-up alone, /);
});

test("a link keeps the total of every offer and quote", () => {
  const specs = ask("rank", typical(demand, []), { brief: true }).options.map(({ spec }) => spec);
  const quote = { kind: "cloud", accelerator: "h100", usd_per_node_hour: 20 };
  for (const spec of [quote, ...specs.filter(({ provider, region }) => provider !== "AWS" || region === "us-east-1")]) {
    const scenario = typical(demand, [{ id: "a", ...spec }]);
    assert.equal(first(ask("pin", scenario)).present_usd, first(scenario).present_usd, JSON.stringify(spec));
  }
});

test("waiting is a cost but no cash, and buys a larger fleet", () => {
  const option = { ...p5, nodes: 1, tokens_per_s_per_accelerator: 5000, usd_per_node_hour: 40 };
  const waited = first(bare({ ...tenDays, delay_usd_per_day: 2000 }, [option]));
  near(waited.total_usd, 240 * 40 + 10 * 2000);
  near(
    waited.payments_usd.reduce((sum, usd) => sum + usd),
    240 * 40,
  );
  const nodes = (delay_usd_per_day) =>
    first(typical({ ...pretraining, deadline_days: 60, delay_usd_per_day }, [p5])).nodes;
  assert.ok(nodes(50_000) > 2 * nodes(0));
});

test("a block is booked as stated, or by its seller's rule", () => {
  const block = { ...p5, purchase: "capacity_block", nodes: 4, usd_per_node_hour: 30 };
  const run = (hours) => ({ kind: "run", hours });
  near(first(bare(run(120), [{ ...block, booked_days: 7 }])).total_usd, 4 * 7 * 24 * 30);
  const short = first(bare(run(120), [{ ...block, booked_days: 4 }]));
  assert.deepEqual([short.reason_code, short.remedies[0].value], ["booking_too_short", 5]);
  assert.equal(first(bare(run(360), [block])).booked_days, 21);
  const byTheDay = { catalog: { figures: [{ id: "aws/any/block_whole_days", value: 90 }] } };
  assert.equal(first(bare(run(360), [block], byTheDay)).booked_days, 15);
});

test("a fleet sized to a confidence is on time that often, and seldom much more", () => {
  let [sized, close] = [0, 0];
  for (const seed of seeds(40)) {
    const { between, oneOf } = dice(seed);
    const confidence = oneOf(0.6, 0.8, 0.9, 0.95);
    const limit = oneOf({ deadline_days: between(15, 90) }, { finish_by_days: between(110, 250) });
    const workload = {
      kind: "training",
      model: oneOf("llama3-70b", "llama3-8b"),
      tokens: between(5e11, 4e12),
      confidence,
      ...limit,
    };
    const scenario = typical(workload, [oneOf(p5, trn2, { ...p5, purchase: "spot" }, { ...own, utilization: 0.6 })]);
    if (first(scenario).status !== "ok") continue;
    const onTime = 1 - ask("simulate", scenario, { draws: 10_000 }).options[0].chance_late;
    assert.ok(onTime >= confidence, `on time in ${onTime}: ${JSON.stringify(scenario)}`);
    sized++;
    if (1 - onTime > (1 - confidence) / 3) close++;
  }
  assert.ok(sized >= 25 && close > sized / 2, `${close} of ${sized} were near their confidence`);
});

test("the shortlist's winner is within 2% of the best dependable offer, and its specs give its totals", () => {
  const serving = {
    kind: "inference",
    model: "llama3-70b",
    input_len: 2000,
    output_len: 400,
    requests_per_second: 20,
    months: 12,
  };
  for (const workload of [{ ...pretraining, deadline_days: 60 }, { ...tenDays, method: "lora" }, demand, serving]) {
    const listed = ask("recommend", { version: 1, workload });
    const offers = ask("rank", typical(workload, []), { brief: true }).options.filter(({ dependable }) => dependable);
    assert.ok(optionIn(listed, listed.decision.winner).present_usd <= 1.02 * offers[0].present_usd);
    const roles = listed.options.flatMap((option) => option.roles);
    assert.deepEqual(roles.toSorted(), ["h100", "market", "owned", "same_software", "trainium"]);
    const options = listed.options.map(({ id, spec }) => ({ id, ...spec }));
    const totals = (result) => result.options.map(({ id, present_usd }) => [id, present_usd]);
    assert.deepEqual(totals(ask("evaluate", typical(workload, options))), totals(listed));
    assert.deepEqual(totals(ask("evaluate", ask("pin", typical(workload, options)))), totals(listed));
    assert.deepEqual(totals(ask("recommend", typical(workload, options))), totals(listed));
  }
});

test("the shortlist keeps the user's own options first, and to the sellers and areas allowed", () => {
  const listed = (constraints) => ask("recommend", typical(demand, [p5], { constraints })).options;
  const market = (constraints) => listed(constraints).find(({ roles }) => roles?.includes("market"));
  assert.equal(listed({})[0].id, "p5");
  assert.equal(market({ providers: "azure" }).provider, "Azure");
  assert.equal(listed({ providers: "Azure, GCP" })[0].reason_code, "wrong_provider");
  assert.equal(market({ region: "eu" }).region, "eu-north-1");
  assert.equal(market({ region: "eu, eastus", providers: "Azure" }).region, "eastus");
  assert.match(evaluateAt(typical(demand, [p5]), ["constraints.providers"], "AWS, Azur").errors[0].message, /"Azure"/);
});

test("an old price, an unknown fabric and unproven software are not dependable", () => {
  const caveats = (workload, option) => first(typical(workload, [option])).caveats;
  assert.equal(first(typical(demand, [p5])).dependable, true);
  assert.deepEqual(caveats(demand, own), ["old_price"]);
  assert.equal(caveats(demand, { ...own, usd_per_node: 250_000 }), undefined);
  assert.deepEqual(caveats(demand, small), ["unknown_fabric"]);
  assert.equal(caveats({ ...demand, needs_fabric: false }, small), undefined);
  assert.equal(caveats(demand, { ...small, network_gbps: 3200 }), undefined);
  const catalog = { figures: [{ id: "software/neuron/training/bf16", value: 1 }] };
  const unproven = (model, more) => first(typical({ ...tenDays, model }, [{ ...trn2, ...more }], { catalog })).unproven;
  assert.equal(unproven("llama3-8b"), undefined);
  assert.deepEqual(unproven("mixtral-8x7b"), ["experts"]);
  assert.equal(unproven("mixtral-8x7b", { tokens_per_s_per_accelerator: 1000 }), undefined);
});

test("a gap is put down to the largest part of it", () => {
  const gap = (dearer) => {
    const base = { ...p5, nodes: 1, tokens_per_s_per_accelerator: 5000, usd_per_node_hour: 40 };
    return optionIn(ask("evaluate", bare(tenDays, [base, { ...base, id: "b", ...dearer }])), "b").gap;
  };
  for (const [dearer, cause, usd] of [
    [{ usd_per_node_hour: 50 }, "price", 2400],
    [{ tokens_per_s_per_accelerator: 2500 }, "speed", 9600],
    [{ purchase: "capacity_block", booked_days: 14 }, "idle", 4 * 24 * 40],
    [{ one_time_usd: 700, usd_per_node_hour: 41 }, "overheads", 700],
  ]) {
    assert.equal(gap(dearer).cause, cause);
    near(gap(dearer).cause_usd, usd);
  }
  const lora = typical({ ...tenDays, tokens: 5e7, method: "lora" }, [p5, trn2]);
  assert.equal(optionIn(ask("evaluate", lora), "trn2").gap.cause, "port");
});

test("a commitment that stands idle is not called slow, beside another chip", () => {
  const demand = { kind: "capacity", accelerator: "h100", accelerators: 8, utilization: 0.5, months: 12 };
  const rented = { id: "a", kind: "cloud", accelerator: "b200", work_ratio: 1, usd_per_node_hour: 40 };
  const committed = { ...p5, id: "b", purchase: "commitment", term_months: 12, usd_per_node_hour: 40 };
  const { gap } = optionIn(ask("evaluate", bare(demand, [rented, committed])), "b");
  assert.equal(gap.cause, "idle");
  near(gap.cause_usd, 4380 * 40);
});

test("overheads follow the size of the job, and a smaller cloud has none of a large one's fees", () => {
  const run = (hours, option) =>
    first(typical({ kind: "run", hours }, [{ ...option, nodes: 1, usd_per_node_hour: 40 }]));
  near(line(run(100, p5), "setup"), 4 * 40);
  near(line(run(10, p5), "setup"), 40);
  near(line(run(0.2, p5), "setup"), 10);
  for (const id of ["support_plan", "nat_gateways", "egress"]) {
    assert.ok(line(run(100, p5), id) > 0, id);
    assert.equal(line(run(100, small), id), 0, id);
  }
});

test("an input for every option reaches each one once, and ranked offers too", () => {
  const mix = {
    id: "mix",
    kind: "hybrid",
    base: { kind: "owned", accelerator: "h100" },
    burst: { ...p5, id: undefined },
  };
  const scenario = bare(demand, [p5, { ...own, one_time_usd: 1 }, mix], { every_option: { one_time_usd: 500 } });
  const oneTime = ({ lines }) => lines.filter(({ id }) => id.endsWith("one_time")).map(({ amount_usd }) => amount_usd);
  assert.deepEqual(ask("evaluate", scenario).options.map(oneTime), [[500], [1], [500]]);
  assert.deepEqual(oneTime(ask("rank", scenario).options[0]), [500]);
});

test("disks that outlast their nodes are billed while those are stopped", () => {
  const disks = (disks_kept) =>
    line(first(bare(demand, [{ ...p5, disk_gb_per_node: 100, disk_usd_per_gb_month: 0.1, disks_kept }])), "disk");
  near(disks(true), 8 * 100 * 0.1 * 36);
  near(disks(false), 0.55 * disks(true));
});

test("a resale value that decides the answer is a hinge, whose edits give the other winner", () => {
  // Owning: 8 x $300,000, of which half comes back. Renting: 8 x 26,280 hours x $8 = $1.68M.
  const bought = { ...own, usd_per_node: 300_000, life_months: 36, resale_share: 0.5 };
  const scenario = (usd_per_node_hour) => bare({ ...demand, utilization: 1 }, [bought, { ...p5, usd_per_node_hour }]);
  const [hinge] = ask("insights", scenario(8)).hinges;
  assert.deepEqual([hinge.kind, hinge.option, hinge.winner], ["resale", "own", "p5"]);
  near(hinge.present_usd, 8 * 26_280 * 8);
  const edited = hinge.edits.reduce((next, { input, value }) => typed(next, [input], value), scenario(8));
  assert.equal(ask("evaluate", edited).decision.winner, "p5");
  assert.deepEqual(ask("insights", scenario(20)).hinges, []);
});

test("the grade and the chance of overspending follow the draws", () => {
  const option = { ...p5, nodes: 1, tokens_per_s_per_accelerator: 5000, usd_per_node_hour: 40 };
  const ranges = { "options.p5.usd_per_node_hour": { low: 30, high: 50, shape: "uniform" } };
  const grade = (usd_per_node_hour) =>
    ask("simulate", bare(tenDays, [option, { ...option, id: "b", usd_per_node_hour }], { ranges }), { draws: 4000 })
      .grade;
  assert.deepEqual([41, 45, 49].map(grade), ["toss_up", "probable", "clear"]);
  // The budget pays for 240 hours at $45, which a quarter of the prices exceed.
  const odds = ask("simulate", bare({ ...tenDays, budget_usd: 240 * 45 }, [option], { ranges }), { draws: 10_000 });
  near(odds.options[0].chance_over_budget, 0.25, 0.06);
});
