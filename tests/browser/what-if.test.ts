import assert from "node:assert/strict";
import { test } from "node:test";
import { builtEngine } from "../../scripts/build/inputs.ts";
import { usd } from "../../wasm/wording/format.ts";
import { SIMULATION } from "../../wasm/wording/standing.ts";
import {
  BUY_OR_RENT,
  bare,
  behind,
  byRow,
  cells,
  chart,
  dollars,
  MEASURED_SERVING,
  MEASURED_TRAINING,
  openScenario,
  p5,
  unfold,
  upToDate,
  winner,
} from "./analysis-support.ts";
import { bars, button, exportedScenario, plainRun, save } from "./sharing-support.ts";
import { control, openPage, openTab, openView, settled, TABS } from "./support.ts";

const engine = await builtEngine();
const WHAT_IF = { view: "What if" };
const PRICE = "options.a.usd_per_node_hour";

const TIES = [
  [
    "a cluster",
    plainRun(),
    PRICE,
    /below \$12\.50 per node-hour, First is cheaper; above \$12\.50 per node-hour, Second is cheaper/,
  ],
  [
    "training",
    MEASURED_TRAINING,
    "options.a.tokens_per_s_per_accelerator",
    /and 800 tokens[^;]*, Second is cheaper; between 800 tokens[^;]*, First is cheaper/,
  ],
  // $100,000 / (8,760 hours × $40)
  ["buy or rent", BUY_OR_RENT, "workload.utilization", /below 28%, Rent is cheaper; above 29%, Own is cheaper/],
  [
    "serving",
    MEASURED_SERVING,
    "workload.requests_per_second",
    /below 1\.85 requests a second, API is cheaper; (above|between) 1\.86 /,
  ],
];

for (const [name, scenario, path, tie] of TIES) {
  test(`the break-even finder gives the tie worked by hand: ${name}`, async (t) => {
    const page = await openScenario(t, scenario, WHAT_IF);
    const explorer = await unfold(page.locator("#what-if"), "Chart any input");
    await explorer.getByLabel("Input to chart").selectOption(path);
    await upToDate(page);
    assert.match(await explorer.locator(".tie").innerText(), tie);
  });
}

test("a slider's curve names its ends, changes colour above the break-even, and opens as a full chart", async (t) => {
  const page = await openScenario(t, BUY_OR_RENT, WHAT_IF);
  const curve = page.locator('.slider-curve[data-curve="workload.utilization"]');
  await curve.scrollIntoViewIfNeeded();
  assert.equal(await curve.locator("path").count(), 2);
  // 5% and 100% of 8,760 hours at $40 are $17,520 and $350,400, against the server's $100,000.
  assert.deepEqual(await curve.locator(".slider-labels span").allInnerTexts(), [
    "$17.5K at 5%",
    "new winner near 28.5%",
    "$100K at 100%",
  ]);
  const owning = await curve.locator('path[data-option="own"]').boundingBox();
  const track = await page.locator('input[type="range"][data-path="workload.utilization"]').boundingBox();
  await page.mouse.click(owning.x, track.y + track.height / 2);
  assert.ok(Math.abs(Number.parseFloat(await control(page, "workload.utilization").inputValue()) - 28.54) < 2);

  await button(page.locator(".first-screen"), "Chart of cost against Utilisation").first().click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Span").fill("20 to 56");
  await page.keyboard.press("Enter");
  await upToDate(page);
  const rows = await byRow(await behind(chart(dialog, "Cost against utilisation")));
  assert.deepEqual(rows["20%"], ["$70,100", "$100,000"]);
  assert.deepEqual(rows["50%"], ["$175,000", "$100,000"]);
  await button(dialog, "Go to the break-even").click();
  assert.equal(await control(page, "workload.utilization").inputValue(), "28.5388%");
});

test("a typed range drives the odds and the tornado, and bad text is kept and explained", async (t) => {
  const page = await openScenario(t, plainRun(), WHAT_IF);
  const section = page.locator("#what-if");
  const ranges = await unfold(section, "The ranges in use");
  await ranges.getByLabel("Add a range").selectOption(PRICE);
  const box = ranges.getByRole("textbox", { name: /^First: .*price/i });
  await box.fill("16 to 8");
  await box.press("Enter");
  await ranges.getByText("Put the lower number first.").waitFor();
  assert.equal(await box.inputValue(), "16 to 8");
  await box.fill("8 to 16");
  await box.press("Enter");
  await upToDate(page);

  // 200 node-hours at an even $8 to $16, against $2,500. The margins are four standard errors of 4,000 draws.
  const { First } = await byRow(await behind(chart(section, "cheapest in")));
  for (const [place, expected] of [1760, 2400, 3040].entries())
    assert.ok(Math.abs(dollars(First[place]) - expected) < 55, First[place]);
  assert.ok(Math.abs(Number.parseFloat(First[3]) - 56.25) < 3.7, First[3]);
  const [swing] = await cells(await behind(chart(section, "What moves the gap most")));
  assert.deepEqual(swing.slice(1), ["$8.00 per node-hour", "$900", "$16.00 per node-hour", "−$700"]);
  // A chart that is off screen is drawn again a moment later.
  await chart(section, "What moves the gap most").locator(".drawing", { hasText: "$16.00 per node-hour" }).waitFor();
});

test("a range typed under The ranges in use gives what the form gives", async (t) => {
  const scenario = { ...BUY_OR_RENT, workload: { ...BUY_OR_RENT.workload, utilization: 0.65 } };
  const page = await openScenario(t, scenario, WHAT_IF);
  const ranges = await unfold(page.locator("#what-if"), "The ranges in use");
  await ranges.getByLabel("Add a range").selectOption("workload.utilization");
  await ranges.getByRole("textbox", { name: "Utilisation" }).fill("40 to 70");
  await page.keyboard.press("Enter");
  // 55% of 8,760 hours at $40 is $192,720.
  assert.deepEqual(await bars(page), ["$100,000", "$193,000"]);

  const typed = await openScenario(t, scenario);
  await control(typed, "workload.utilization").fill("40 to 70");
  assert.deepEqual(await exportedScenario(page), await exportedScenario(typed));
});

test("a box that shows a range names the value in use, where that is not its middle", async (t) => {
  const ranges = { "workload.utilization": { low: 0.4, high: 0.7 } };
  const page = await openScenario(t, { ...BUY_OR_RENT, ranges }, WHAT_IF);
  assert.match(await page.locator(".main-inputs").innerText(), /The totals use 50%/);
});

test("the map names the winner of each square, and a click or an arrow key moves there", async (t) => {
  const page = await openScenario(t, BUY_OR_RENT, WHAT_IF);
  const map = await unfold(page.locator("#what-if"), "Map two inputs");
  await map.getByLabel("Across").selectOption("workload.utilization");
  await map.getByLabel(/^Up/).selectOption("options.own.usd_per_node");
  await upToDate(page);
  const squares = await cells(await behind(chart(map, "Where each option is the cheapest")));
  assert.equal(squares.length, 21 * 15);
  for (const [use, price, best] of squares) {
    const rent = (Number.parseFloat(use) / 100) * 8760 * 40;
    assert.equal(best, rent < dollars(price.split(" ")[0]) ? "Rent" : "Own", `${use} and ${price}`);
  }

  await map.locator('[data-cell="0 14"]').click();
  assert.equal(await control(page, "workload.utilization").inputValue(), squares[0][0]);
  assert.equal(await control(page, "options.own.usd_per_node").inputValue(), "250,000");
  await map.getByText("Cheapest here: Rent").waitFor();
  await page.keyboard.press("ArrowRight");
  assert.equal(await control(page, "workload.utilization").inputValue(), squares[1][0]);
});

test("a baseline shows what each change did, and can be gone back to", async (t) => {
  const page = await openScenario(t, plainRun(), WHAT_IF);
  const baseline = await unfold(page.locator("#what-if"), "Compare with a baseline");
  await button(baseline, "Pin this as the baseline").click();
  await control(page, "workload.hours").fill("150");
  await control(page, PRICE).fill("20");
  await upToDate(page);
  const rows = await cells(baseline.locator("table"));
  assert.equal(rows[1][0], "Useful hours, 100 hours → 150 hours");
  assert.deepEqual(
    rows.map((row) => row.slice(1)),
    [
      ["$2,000", "$2,500", "First"],
      ["+$1,000", "+$1,250", "First"],
      ["+$3,000", "no change", "Second"],
      ["$6,000", "$3,750", "Second"],
    ],
  );
  await button(baseline, "Go back to the baseline").click();
  assert.equal(await control(page, "workload.hours").inputValue(), "100");
});

test("a baseline comes back after a reload, and in a saved page", async (t) => {
  const page = await openScenario(t, plainRun(), WHAT_IF);
  await button(await unfold(page.locator("#what-if"), "Compare with a baseline"), "Pin this as the baseline").click();
  await control(page, "workload.hours").fill("150");
  const saved = await openPage(t, { url: (await save(page)).url() });
  await page.reload();
  for (const reopened of [page, saved]) {
    await settled(reopened);
    await openView(reopened, "What if");
    assert.deepEqual(await cells(reopened.locator(".baseline table")), [
      ["Baseline", "$2,000", "$2,500", "First"],
      ["Useful hours, 100 hours → 150 hours", "+$1,000", "+$1,250", "First"],
      ["Now", "$3,000", "$3,750", "First"],
    ]);
  }
});

test("a close call proposes a pilot, whose result goes into the answer", async (t) => {
  const workload = { kind: "training", model: "llama3-8b", tokens: 1e11 };
  const doubtful = p5({ id: "a", label: "First", instance: "trn1n.32xlarge", nodes: 4, usd_per_node_hour: 10 });
  const rival = p5({ id: "b", label: "Second", nodes: 4 });
  const [speed, rivalSpeed] = engine
    .evaluate(bare(workload, [doubtful, rival]))
    .options.map(({ training }) => training.tokens_per_s_per_accelerator);
  // Cost goes as price over a node's speed, and the nodes have 16 and 8 chips. This price makes them tie at `target`.
  const target = Math.round(speed * 0.99);
  const price = (10 * 8 * rivalSpeed) / (16 * target);
  const page = await openScenario(t, bare(workload, [doubtful, { ...rival, usd_per_node_hour: price }]), WHAT_IF);
  const pilot = page.locator(".pilot");
  // The figure to reach is rounded up, and must still be told from the estimate.
  const said = /must reach ([\d,.]+) tokens\/s per chip to beat Second; the estimate is ([\d,.]+)\./;
  const [mustReach, estimate] = said
    .exec(await pilot.innerText())
    .slice(1)
    .map(dollars);
  assert.ok(target <= mustReach && mustReach < estimate, `${target}, ${mustReach}, ${estimate}`);

  await pilot.getByRole("textbox").fill("fast");
  await button(pilot, "Use this result").click();
  assert.match(await pilot.getByRole("alert").innerText(), /not a number/);
  await pilot.getByRole("textbox").fill(String(target / 2));
  await button(pilot, "Use this result").click();
  await upToDate(page);
  assert.equal(await winner(page), "b");
  await button(pilot, "Go back to the estimate").click();
  await pilot.getByText("must reach").waitFor();
});

test("an old answer is dimmed and labelled until the new one is in, and while an input is unreadable", async (t) => {
  const page = await openScenario(t, plainRun(), WHAT_IF);
  const odds = page.locator("#what-if .fresh:has(.odds)");
  const meanwhile = await control(page, "workload.hours").evaluate(async (box) => {
    box.value = "200";
    box.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((resume) => setTimeout(resume));
    const view = document.querySelector("#what-if .fresh:has(.odds)");
    return [view.classList.contains("pending"), view.querySelector(".fresh-status").textContent];
  });
  assert.deepEqual(meanwhile, [true, "Updating…"]);
  await upToDate(page);
  assert.equal((await byRow(await behind(odds.locator("figure")))).First[1], "$4,000");
  await control(page, "workload.hours").fill("soon");
  await odds.getByText("Out of date").first().waitFor();
});

for (const name of TABS) {
  test(`${name}: the break-evens, tornado, odds and map are the engine's`, async (t) => {
    const page = await openPage(t);
    await openTab(page, name);
    await openView(page, "What if");
    const { pinned: _, ...scenario } = await exportedScenario(page);
    const section = page.locator("#what-if");
    assert.equal(await section.locator(".break-evens li").count(), engine.insights(scenario).flips.length);

    const { options } = engine.simulate(scenario, SIMULATION);
    const drawn = engine.evaluate(scenario).decision.order.map((id) => options.find((odds) => odds.id === id));
    assert.deepEqual(
      (await cells(await behind(chart(section, "cheapest in")))).map((row) => row.slice(1, 4)),
      drawn.map(({ p10_usd, p50_usd, p90_usd }) => [p10_usd, p50_usd, p90_usd].map(usd)),
    );
    const [largest] = await cells(await behind(chart(section, "What moves the gap most")));
    const { gap_at_low_usd: low, gap_at_high_usd: high } = engine.sensitivity(scenario).inputs[0];
    assert.deepEqual(
      [largest[2], largest[4]],
      [low, high].map((gap) => (gap === null ? "an option drops out" : usd(gap))),
    );

    const map = await unfold(section, "Map two inputs");
    const [x_input, y_input] = await map.locator("select").evaluateAll((lists) => lists.map(({ value }) => value));
    const square = map.locator('[data-cell="6 7"]');
    const best = (await square.textContent()).split(": ").at(-1);
    await square.click({ force: true });
    assert.notEqual(x_input, y_input);
    await map.getByText(`Cheapest here: ${best}.`).waitFor();
    await settled(page);
    await upToDate(page);
    assert.equal(await page.locator(".slider-curve:has(path)").count(), await page.getByRole("slider").count());
  });
}
