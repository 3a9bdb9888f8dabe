import assert from "node:assert/strict";
import { test } from "node:test";
import { builtEngine } from "../../scripts/build/inputs.ts";
import { count, number, percent, rate, usd } from "../../wasm/wording/format.ts";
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
import { axeViolations, openPage, openTab, openView, PHONE, TABS, VIEWS } from "./support.ts";

const engine = await builtEngine();
const DETAILS = { view: "Details" };

const TRAINIUM = { kind: "cloud", instance: "trn2.48xlarge", region: "us-east-2", purchase: "capacity_block" };
const estimated = (workload) => ({
  version: 1,
  workload: { model: "llama3-70b", ...workload },
  options: [
    { id: "trn2", label: "Trainium2", ...TRAINIUM, usd_per_node_hour: 36 },
    { id: "own", label: "Owned H100", ...SERVER, life_months: 48 },
    p5({ id: "p5", label: "Rented H100", usd_per_node_hour: 48 }),
  ],
});
const TRAINING = estimated({ kind: "training", tokens: 1e12, deadline_days: 60 });
const SERVING = estimated({
  kind: "inference",
  input_len: 2000,
  output_len: 400,
  requests_per_second: 20,
  tpot_ms: 50,
  months: 12,
});

test("training: cost against days, with the deadline marked", async (t) => {
  const page = await openScenario(t, MEASURED_TRAINING, DETAILS);
  const fleets = chart(page.locator("#details"), "What it costs to finish sooner");
  const rows = await cells(await behind(fleets));
  const fleet = (name, nodes) => rows.find((row) => row[0] === name && row[1] === nodes).slice(2);
  assert.deepEqual(fleet("First", "1"), ["10 days", "$2,400", "no"]);
  assert.deepEqual(fleet("Second", "2"), ["5 days", "$3,000", "yes"]);
  assert.match(await fleets.locator(".drawing").textContent(), /Deadline, 6 days/);
});

test("training: the layout, memory, step, evidence and port of an estimated option", async (t) => {
  const [{ training, porting, goodput }] = engine.evaluate(TRAINING).options;
  const page = await openScenario(t, TRAINING, DETAILS);
  const views = page.locator("#details");
  assert.ok((await page.locator("main").innerText()).includes(`costs about ${usd(porting.usd)}`));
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
  assert.equal(
    failures["Time that counts"][engine.evaluate(TRAINING).decision.order.indexOf("trn2")],
    percent(goodput),
  );
});

test("buy or rent: the finance table, the crossing and the cash flow agree with hand arithmetic", async (t) => {
  const page = await openScenario(t, BUY_OR_RENT, DETAILS);
  const views = page.locator("#details");
  const finance = await byRow(views.getByRole("group", { name: "The figures for finance" }));
  assert.deepEqual(finance["Total cost"], ["$100,000", "$175,000"]);
  // 35,040 chip-hours are used.
  assert.deepEqual(finance["Cost a chip-hour used"], ["$2.85", "$5.00"]);
  assert.deepEqual(finance["Capital spend"], ["$100,000", "$0"]);
  // Half the chips still take a whole node, so renting stays $75,200 dearer.
  assert.deepEqual(finance["Loss if demand halves"], ["none", "$75,200"]);
  // Renting would then have cost $98,112.
  assert.deepEqual(finance["Loss if rents fall 44%"], ["$1,890", "none"]);
  await views.getByText("In US dollars, before tax.").waitFor();

  // $100,000 / $14,600 is 6.85 months.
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
  const page = await openScenario(
    t,
    bare({ kind: "capacity", accelerator: "h100", months: 12, demand }, [mix]),
    DETAILS,
  );
  const curve = chart(
    await unfold(page.locator("#details"), "The demand curve"),
    "Mix: 1 node kept, and more rented 10% of the time",
  );
  assert.deepEqual(await cells(await behind(curve)), [
    ["10%", "1", "2"],
    ["90%", "1", "0"],
  ]);
});

test("buy or rent: the demand curve opens on the year that bursts, and names it from the others", async (t) => {
  // Demand doubles each year, from one node. The mix keeps two, so only the third year's four need more.
  const base = { ...SERVER, life_months: 36, nodes: 2 };
  const mix = { id: "mix", label: "Mix", kind: "hybrid", base, burst: p5({ usd_per_node_hour: 40 }) };
  const growing = { ...BUY_OR_RENT.workload, months: 36, growth_per_year: 1 };
  const page = await openScenario(t, bare(growing, [mix]), DETAILS);
  const fold = await unfold(page.locator("#details"), "The demand curve");
  const curve = chart(fold, "Mix: 2 nodes kept, and more rented 50% of the time in year 3");
  assert.deepEqual(await cells(await behind(curve)), [["50%", "2", "2"]]);
  await fold.getByLabel("Year").first().selectOption("Year 1");
  await chart(fold, "more rented only in year 3").waitFor();
});

test("the bill shows how tokens, speed and the whole-run overhead multiply out to its Compute line", async (t) => {
  // 6.912B tokens at 8,000 a second on a node is 240 node-hours, and with a fifth of the run lost it is 300.
  const workload = { ...MEASURED_TRAINING.workload, overhead_share: 0.2 };
  const page = await openScenario(t, { ...MEASURED_TRAINING, workload }, { view: "Bill" });
  assert.match(await page.locator(".bill-working").innerText(), /take 240 node-hours\. .* 20% .* makes 300 node-hours/);
  assert.match(await page.locator('[data-line="compute"]').innerText(), /300 node-hours × \$10\.00/);
});

test("a rate is cited by publisher and date with a link, and the copy that was read is folded away", async (t) => {
  const scenario = bare({ kind: "run", hours: 1 }, [p5({ id: "a", nodes: 1 })]);
  const { source } = engine.evaluate(scenario).options[0].lines[0];
  const page = await openScenario(t, scenario, { view: "Bill" });
  const cited = page.locator('[data-line="compute"] .cited');
  assert.match(await cited.innerText(), /^[^/@]+, \d+ \w{3} 20\d\d$/);
  assert.match(await cited.getByRole("link").getAttribute("href"), /^https:/);
  assert.ok(!(await page.locator("#bill").innerText()).includes(source));
  assert.ok((await (await unfold(page.locator("#bill"), "The copies that were read")).innerText()).includes(source));
});

test("serving: the monthly bill and an API's token prices agree with hand arithmetic", async (t) => {
  const page = await openScenario(t, MEASURED_SERVING);
  const table = await byRow(page.locator(".side-by-side"));
  assert.deepEqual(table["A month"], ["$3,940", "$7,300"]);
  assert.deepEqual([table["A million input tokens"][0], table["A million output tokens"][0]], ["$1.00", "$5.00"]);
});

test("serving: replicas, and cost against context and latency, are the engine's", async (t) => {
  const [{ serving }] = engine.evaluate(SERVING).options;
  const curves = engine.servingCurves(SERVING).options.find(({ id }) => id === "own");
  const page = await openScenario(t, SERVING, DETAILS);
  const views = page.locator("#details");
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
  const page = await openScenario(t, scenario, DETAILS);
  const views = page.locator("#details");
  assert.deepEqual(await byRow(await behind(chart(views, "A useful chip-hour costs"))), {
    Plain: ["$2.00", "$2.50", "$2.50"],
    Cut: ["$1.00", "$1.00", rate(1 / goodput)],
  });
  assert.deepEqual((await byRow(views.locator(".comparison")))["Time that counts"], [percent(goodput), "100%"]);
  assert.match(
    await views.locator(".finding").innerText(),
    /so it is worth it\. A spot price is no promise of capacity/,
  );
});

/** Opens each view and its folds, and fails on a figure or a coordinate that is not a number. */
async function inEveryView(page, check = async (_view) => {}) {
  for (const name of VIEWS) {
    const view = await openView(page, name);
    await view.locator("details:not([open]) > summary").evaluateAll((all) => all.map((summary) => summary.click()));
    await page.waitForFunction(() => !document.querySelector(".view .disclosure[open]:not(:has(.disclosure-body))"));
    await upToDate(page);
    assert.doesNotMatch(await page.locator("main").innerHTML(), /NaN|undefined|Infinity|could not be worked out/, name);
    await check(name);
  }
}

const pageWidth = (page) => page.evaluate("document.documentElement.scrollWidth");

for (const [place, name] of TABS.entries()) {
  const colorScheme = place % 2 === 0 ? "dark" : "light";
  test(`${name}: every view, opened, fits 320 px and passes axe in the ${colorScheme} theme`, async (t) => {
    const page = await openPage(t, { viewport: { width: 320, height: 640 }, colorScheme });
    await openTab(page, name);
    await inEveryView(page, async (view) => {
      assert.equal(await pageWidth(page), 320, view);
      assert.deepEqual(await axeViolations(page), [], view);
    });
  });
}

/** The figures that are drawn right to left, with their first digit after their last. */
function reversedFigures() {
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const reversed = [];
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    for (const { 0: figure, index } of text.data.matchAll(/\d[\d,.]*\d/g)) {
      const [first, last] = [index, index + figure.length - 1].map((at) => {
        const range = new Range();
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        return range.getBoundingClientRect();
      });
      if (first.top === last.top && first.left > last.left) reversed.push(text.data);
    }
  }
  return reversed;
}

test("a label stays in its place: it turns no figure round, and a long word widens nothing", async (t) => {
  const labels = ["Vendor \u202eA", "W".repeat(150)];
  const options = BUY_OR_RENT.options.map((option, place) => ({ ...option, label: labels[place] }));
  const page = await openScenario(t, { ...BUY_OR_RENT, title: labels[1], options }, { viewport: PHONE });
  await inEveryView(page, async (view) => {
    assert.equal(await pageWidth(page), PHONE.width, view);
    assert.deepEqual(await page.evaluate(reversedFigures), [], view);
  });
});

const AWKWARD_SCENARIOS = {
  "a deadline that nothing meets": {
    ...TRAINING,
    workload: { ...TRAINING.workload, deadline_days: 0.1 },
  },
  "a budget": {
    ...TRAINING,
    workload: { kind: "training", model: "llama3-8b", tokens: 1e11, budget_usd: 1e5 },
  },
  "one option that costs nothing": bare({ ...BUY_OR_RENT.workload, months: 1 }, [
    { id: "own", ...SERVER, usd_per_node: 0 },
  ]),
  "an API with no price": { ...MEASURED_SERVING, options: [{ id: "api", kind: "api" }] },
  "a model that no chip serves in time": {
    ...SERVING,
    workload: { ...SERVING.workload, tpot_ms: 0.1 },
  },
};

for (const [name, scenario] of Object.entries(AWKWARD_SCENARIOS)) {
  test(`every view holds up with ${name}`, async (t) => {
    const page = await openScenario(t, scenario);
    await inEveryView(page);
  });
}
