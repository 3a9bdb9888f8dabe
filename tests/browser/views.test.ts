import assert from "node:assert/strict";
import { test } from "node:test";
import { builtEngine } from "../../scripts/build/inputs.ts";
import { count, number, percent, rate, usd } from "../../wasm/wording/format.ts";
import { OPENING_EXAMPLES } from "../../web/store/examples.ts";
import {
  BUY_OR_RENT,
  bare,
  behind,
  byRow,
  cells,
  chart,
  MEASURED_SERVING,
  MEASURED_TRAINING,
  openScenario,
  p5,
  SERVER,
  unfold,
  upToDate,
} from "./analysis-support.ts";
import { axeViolations, openPage, openTab, showEverything, TABS } from "./support.ts";

const engine = await builtEngine();

test("training: cost against days, with the deadline marked", async (t) => {
  const page = await openScenario(t, MEASURED_TRAINING);
  const fleets = chart(page.locator("#views"), "What it costs to finish sooner");
  const rows = await cells(await behind(fleets));
  const fleet = (name, nodes) => rows.find((row) => row[0] === name && row[1] === nodes).slice(2);
  assert.deepEqual(fleet("First", "1"), ["10 days", "$2,400", "no"]);
  assert.deepEqual(fleet("Second", "2"), ["5 days", "$3,000", "yes"]);
  assert.match(await fleets.locator(".drawing").textContent(), /Deadline, 6 days/);
});

test("training: the layout, memory, step, evidence and port of an estimated option", async (t) => {
  const [{ training, porting, goodput }] = engine.evaluate(OPENING_EXAMPLES.training).options;
  const page = await openScenario(t, OPENING_EXAMPLES.training);
  const views = page.locator("#views");
  assert.ok(
    (await views.locator(".finding").first().innerText()).includes(
      `Porting the software costs about ${usd(porting.usd)}`,
    ),
  );
  const detail = await unfold(views, "Trainium2");
  const text = await detail.innerText();
  assert.ok(text.includes(`${count(training.layout.data)} copies of the model`));
  assert.ok(text.includes(training.evidence));
  assert.equal(
    (await byRow(await behind(chart(detail, "Each chip holds")))).Weights[0],
    number(training.memory_gb.weights),
  );
  assert.equal(
    (await byRow(await behind(chart(detail, "A step takes")))).Computing[0],
    number(training.step_seconds.compute),
  );
  assert.deepEqual(
    (await cells(detail.locator(".runs"))).map(([, speed]) => speed),
    training.nearest_runs.map((run) => number(run.tokens_per_s_per_accelerator)),
  );
  const failures = await byRow((await unfold(views, "Failures")).locator("table"));
  assert.equal(failures.Goodput[0], percent(goodput));
});

test("buy or rent: the finance table, the crossing and the cash flow agree with hand arithmetic", async (t) => {
  const page = await openScenario(t, BUY_OR_RENT);
  const views = page.locator("#views");
  const finance = await byRow(views.getByRole("group", { name: "The figures for finance" }));
  assert.deepEqual(finance["Present value"], ["$175,000", "$100,000"]);
  // 35,040 chip-hours are used.
  assert.deepEqual(finance["Levelised cost"], ["$5.00", "$2.85"]);
  // $100,000 / $14,600 is 6.85 months.
  assert.deepEqual(finance.Payback, ["–", "month 7"]);
  assert.deepEqual(finance["Capital spend"], ["$0", "$100,000"]);
  assert.deepEqual(finance["Cash committed"], ["$0", "$100,000"]);
  // Half the chips still take a whole node, so renting stays $75,200 dearer.
  assert.deepEqual(finance["Loss if demand halves"], ["$75,200", "none"]);
  // Renting would then have cost $98,112.
  assert.deepEqual(finance["Loss if rents fall 44%"], ["none", "$1,890"]);
  await views.getByText("before tax and financing").waitFor();

  const cumulative = chart(views, "Own overtakes Rent in month 7");
  assert.match(await cumulative.locator(".drawing").textContent(), /month 7/);
  assert.deepEqual((await byRow(await behind(cumulative)))["month 6"], ["$87,600", "$100,000"]);
  assert.match(await chart(views, "Cost against utilisation").locator(".drawing").textContent(), /29%/);
  const flow = await byRow(await behind((await unfold(views, "Monthly cash flow")).locator("figure")));
  assert.deepEqual(
    [flow[0], flow[12]],
    [
      ["$0", "$100,000"],
      ["$14,600", "$0"],
    ],
  );
});

test("buy or rent: the demand curve splits between base and burst", async (t) => {
  // A node that is busy a tenth of the year rents for $35,040, so only the one that is always busy is worth buying.
  const demand = [
    { accelerators: 24, share: 0.1 },
    { accelerators: 8, share: 0.9 },
  ];
  const mix = { id: "mix", label: "Mix", kind: "hybrid", base: SERVER, burst: p5({ usd_per_node_hour: 40 }) };
  const page = await openScenario(t, bare({ kind: "capacity", accelerator: "h100", months: 12, demand }, [mix]));
  const curve = chart(
    await unfold(page.locator("#views"), "The demand curve"),
    "Mix keeps 1 node and rents more 10% of the time",
  );
  assert.deepEqual(await cells(await behind(curve)), [
    ["10%", "1", "2"],
    ["90%", "1", "0"],
  ]);
});

test("serving: the monthly bill and an API's token prices agree with hand arithmetic", async (t) => {
  const page = await openScenario(t, MEASURED_SERVING);
  const table = await byRow(page.locator("#views").getByRole("group", { name: "What a million tokens cost" }));
  assert.deepEqual(table["Monthly bill"], ["$7,300", "$3,940"]);
  assert.deepEqual([table["A million input tokens"][1], table["A million output tokens"][1]], ["$1.00", "$5.00"]);
});

test("serving: replicas, and cost against context and latency, are the engine's", async (t) => {
  const [{ serving }] = engine.evaluate(OPENING_EXAMPLES.inference).options;
  const curves = engine.servingCurves(OPENING_EXAMPLES.inference).options.find(({ id }) => id === "own");
  const page = await openScenario(t, OPENING_EXAMPLES.inference);
  const views = page.locator("#views");
  const ofOwned = async (title) =>
    (await cells(await behind(chart(views, title)))).filter(([name]) => name === "Owned H100");

  const longest = curves.by_context.at(-1);
  assert.ok(longest.input_len >= 1e6);
  assert.deepEqual((await ofOwned("What a longer prompt costs")).at(-1).slice(1, 5), [
    count(longest.input_len),
    rate(longest.prices.usd_per_million_input_tokens),
    rate(longest.prices.usd_per_million_output_tokens),
    count(longest.fewest_chips),
  ]);
  assert.equal(
    (await ofOwned("What a quicker reply costs")).at(-1)[3],
    rate(curves.by_latency.at(-1).prices.usd_per_million_output_tokens),
  );
  const detail = await unfold(views, "Trainium2");
  assert.ok((await detail.innerText()).includes(`on ${serving.replica.chips} chip`));
  assert.equal(
    (await byRow(await behind(chart(detail, "Each chip holds")))).Weights[0],
    number(serving.replica.memory_gb.weights),
  );
});

test("a cluster: from the sticker price to the all-in and useful rates", async (t) => {
  // 1,600 chip-hours at $16 a node-hour are $3,200; with $800 once, $2.50 each.
  const plain = p5({ id: "a", label: "Plain", nodes: 2, usd_per_node_hour: 16, one_time_usd: 800 });
  // The whole job stops once a day and loses an hour each time, so its goodput is under 24 / 25.
  const spot = p5({
    id: "b",
    label: "Cut",
    purchase: "spot",
    nodes: 2,
    usd_per_node_hour: 8,
    interruptions_per_node_day: 0.5,
    restart_minutes: 60,
    checkpoint_minutes: 1,
  });
  const scenario = bare({ kind: "run", hours: 100 }, [plain, spot]);
  const { goodput } = engine.evaluate(scenario).options[1];
  const page = await openScenario(t, scenario);
  const views = page.locator("#views");
  assert.deepEqual(await byRow(await behind(chart(views, "A useful chip-hour costs"))), {
    Plain: ["$2.00", "$2.50", "$2.50"],
    Cut: ["$1.00", "$1.00", rate(1 / goodput)],
  });
  assert.deepEqual((await byRow(views.locator(".comparison"))).Goodput, ["100%", percent(goodput)]);
  assert.match(
    await views.locator(".finding").innerText(),
    /so it is worth it\. A spot price is no promise of capacity/,
  );
});

/** Fails on a figure or a coordinate that is not a number. */
async function openEveryView(page) {
  for (const summary of await page.locator(".views .disclosure > summary, #offers summary").all())
    await summary.click();
  await page.waitForFunction(() => !document.querySelector(".views .disclosure:not(:has(.disclosure-body))"));
  await upToDate(page);
  assert.doesNotMatch(await page.locator("main").innerHTML(), /NaN|undefined|Infinity|could not be worked out/);
}

for (const name of TABS) {
  test(`${name}: every view, opened, fits 320 px and passes axe in the dark`, async (t) => {
    const page = await openPage(t, { viewport: { width: 320, height: 640 }, colorScheme: "dark" });
    await openTab(page, name);
    await showEverything(page);
    await openEveryView(page);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320);
    assert.deepEqual(await axeViolations(page), []);
  });
}

const AWKWARD_SCENARIOS = {
  "a deadline that nothing meets": {
    ...OPENING_EXAMPLES.training,
    workload: { ...OPENING_EXAMPLES.training.workload, deadline_days: 0.1 },
  },
  "a budget": {
    ...OPENING_EXAMPLES.training,
    workload: { kind: "training", model: "llama3-8b", tokens: 1e11, budget_usd: 1e5 },
  },
  "one option that costs nothing": bare({ ...BUY_OR_RENT.workload, months: 1 }, [
    { id: "own", ...SERVER, usd_per_node: 0 },
  ]),
  "an API with no price": { ...MEASURED_SERVING, options: [{ id: "api", kind: "api" }] },
  "a model that no chip serves in time": {
    ...OPENING_EXAMPLES.inference,
    workload: { ...OPENING_EXAMPLES.inference.workload, tpot_ms: 0.1 },
  },
};

for (const [name, scenario] of Object.entries(AWKWARD_SCENARIOS)) {
  test(`every view holds up with ${name}`, async (t) => {
    const page = await openScenario(t, scenario);
    await openEveryView(page);
  });
}
