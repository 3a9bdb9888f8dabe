/** Wherever the page names a winner, a reason or a break-even, it is the engine's. */
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  BUY_OR_RENT,
  bare,
  behind,
  byRow,
  cells,
  chart,
  dollars,
  MEASURED_TRAINING,
  openScenario,
  p5,
  SERVER,
  unfold,
  upToDate,
  winner,
} from "./analysis-support.ts";
import { bars, button, plainRun } from "./sharing-support.ts";
import { axeViolations, card, control, editOptions, openView, PHONE, verdict } from "./support.ts";

const { deadline_days: _, ...job } = MEASURED_TRAINING.workload;
const [first, second] = MEASURED_TRAINING.options.map((option) => ({ ...option, nodes: 2 }));

test("under a budget the chart, the bill, the odds, the map, the baseline and the offers all go by time", async (t) => {
  // Second takes half as long as First, at two and a half times the price.
  const quick = { ...second, usd_per_node_hour: 25, tokens_per_s_per_accelerator: 2000 };
  const page = await openScenario(t, { version: 1, workload: { ...job, budget_usd: 10_000 }, options: [first, quick] });
  assert.match(await verdict(page), /^[^.]*Second/);
  assert.equal(await page.locator(".cost-bars .winner .bar-name").textContent(), "Second fastest");
  const times = await bars(page);
  assert.ok(
    times.every((time) => /^[\d.]+ days$/.test(time)),
    String(times),
  );
  assert.ok(Number.parseFloat(times[0]) < Number.parseFloat(times[1]));
  await openView(page, "Bill");
  assert.equal(await page.locator('#bill [aria-pressed="true"]').innerText(), "Second");

  const odds = await byRow((await openView(page, "What if")).getByRole("group", { name: "The odds" }));
  assert.deepEqual(odds["Chance of being fastest"], ["100%", "0%"]);
  assert.match(odds["Chance of overspending"][0], /%$/);
  const map = await unfold(page.locator("#what-if"), "Map two inputs");
  await map.getByText("Fastest here: Second").waitFor();
  await map.getByLabel("Across").selectOption("workload.budget_usd");
  await map.getByLabel(/^Up/).selectOption("options.a.usd_per_node_hour");
  await upToDate(page);
  const squares = await cells(await behind(map.locator("figure")));
  assert.deepEqual(squares[20].slice(2, 3), ["Second"], "with the most money, and First at its cheapest");

  const baseline = await unfold(page.locator("#what-if"), "Compare with a baseline");
  await button(baseline, "Pin this as the baseline").click();
  await baseline.locator("table").waitFor();
  const [[, slower, quicker, best]] = await cells(baseline.locator("table"));
  assert.ok(dollars(slower) < dollars(quicker));
  assert.equal(best, "Second");
  await chart(await openView(page, "Market"), "is the fastest shown").waitFor();
});

test("with no winner each reason is beside the verdict, and a remedy's button makes its option work", async (t) => {
  // Two nodes take 5 days.
  const page = await openScenario(t, bare({ ...job, deadline_days: 2 }, [first, second]), { viewport: PHONE });
  const obstacles = page.locator(".verdict li");
  assert.equal(await obstacles.count(), 2);
  assert.match(await obstacles.first().innerText(), /^First\..*5 days/s);
  assert.doesNotMatch(await page.locator(".follow-ups").innerText(), /5 days/);
  assert.deepEqual(await axeViolations(page), []);

  const remedies = await obstacles.first().getByRole("button").all();
  assert.ok(remedies.length > 0);
  await editOptions(page);
  assert.equal(await card(page, "a").locator(".remedies button").count(), remedies.length);
  for (const remedy of remedies) {
    await remedy.click();
    assert.equal((await bars(page))[0], "$2,400");
    assert.equal(await page.evaluate(() => document.activeElement.id), "answer");
    await button(page, "Undo").first().click();
  }
});

const rent = p5({ usd_per_node_hour: 40 });
const WITH_A_MIX = bare(BUY_OR_RENT.workload, [
  ...BUY_OR_RENT.options,
  { id: "mix", label: "Mix", kind: "hybrid", base: SERVER, burst: rent },
]);

test("the explorer says where two options are equal, in the input's own units", async (t) => {
  const page = await openScenario(t, WITH_A_MIX, { view: "What if" });
  const explorer = await unfold(page.locator("#what-if"), "Chart any input");
  await explorer.getByLabel("Input to chart").selectOption("workload.utilization");
  await explorer.getByLabel("Break-even between").selectOption("mix");
  await explorer.getByLabel(/^and/).selectOption("rent");
  await upToDate(page);
  // Below $100,000 / (8,760 hours × $40), which is 28.5%, the mix buys nothing.
  assert.match(
    await explorer.locator(".tie").innerText(),
    /below 28%, the two cost the same; above 29%, Mix is cheaper/,
  );
});

test("a price that the mix follows is one row of a baseline", async (t) => {
  const page = await openScenario(t, WITH_A_MIX, { view: "What if" });
  const baseline = await unfold(page.locator("#what-if"), "Compare with a baseline");
  await button(baseline, "Pin this as the baseline").click();
  await control(page, "options.own.usd_per_node").fill("80,000");
  await upToDate(page);
  assert.deepEqual(Object.values(await byRow(baseline.locator("table"))), [
    ["$175,000", "$100,000", "$100,000", "Own"],
    ["no change", "−$20,000", "−$20,000", "Own"],
    ["$175,000", "$80,000", "$80,000", "Own"],
  ]);
});

test("options with awkward ids keep their sliders, colours and curves", async (t) => {
  const ids = ["my quote", "constructor"];
  const { options, ...rest } = plainRun();
  const page = await openScenario(t, { ...rest, options: options.map((option, at) => ({ ...option, id: ids[at] })) });
  await page.locator('input[type="range"][data-path="options.my quote.usd_per_node_hour"]').press("End");
  assert.equal(await winner(page), "constructor");
  await upToDate(page);
  const colours = (paths) => paths.map((path) => path.getAttribute("fill"));
  assert.deepEqual(
    await page.locator('[data-curve="options.my quote.usd_per_node_hour"]').locator("path").evaluateAll(colours),
    ["var(--option-1)", "var(--option-2)"],
  );
});
