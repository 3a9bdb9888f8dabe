import assert from "node:assert/strict";
import { test } from "node:test";
import { bare, openScenario, p5 } from "./analysis-support.ts";
import { costOf } from "./form-support.ts";
import { axeViolations, control, openView, PHONE, upToDate, VIEWS, verdict } from "./support.ts";

const button = (page, name) => page.getByRole("button", { name });
const ordersIn = (page, title) => page.getByRole("list", { name: title }).getByRole("listitem").allInnerTexts();

const lab = { kind: "capacity", accelerator: "h100", accelerators: 16 };
const OPTIONS = [
  p5({ id: "rent", usd_per_node_hour: 40 }),
  p5({ id: "term", purchase: "commitment", term_months: 6, usd_per_node_hour: 20 }),
];
const TWO_PARTS = bare(
  {
    kind: "portfolio",
    months: 12,
    parts: [
      { id: "lab", ...lab },
      { id: "peaks", ...lab, utilization: 0.1 },
    ],
  },
  [{ id: "plan", kind: "plan" }, ...OPTIONS],
);

test("a plan shows its orders and its regret, and is planned again around a fixed order and a cap", async (t) => {
  const page = await openScenario(t, TWO_PARTS);
  await upToDate(page);
  // Two nodes on terms all year, and two by the hour for a tenth of it.
  assert.match(await verdict(page), /commit to 16 H100s for 6 months now, decide on 1 order later.*\$420,000/i);
  assert.match((await ordersIn(page, "Decide later"))[0], /Month 6.*\$175,000/s);
  assert.match(await page.getByRole("row", { name: /^All on demand/ }).innerText(), /\$771,000\s+\$350,000/);
  // One of today's two terms idles, but for the peaks that it saves.
  assert.match(await page.getByRole("row", { name: /^Demand halves/ }).innerText(), /\$70,100/);

  await button(page, /^Fix the order of month 0/).click();
  await control(page, "options.plan.orders.0.nodes").fill("3");
  await upToDate(page);
  assert.match((await ordersIn(page, "Sign now"))[0], /24 H100s/);
  await control(page, "options.plan.max_committed_usd").fill("100000");
  await upToDate(page);
  assert.match(await page.locator(".plan .notice").innerText(), /commit at least \$263,000, and the cap is \$100,000/);
  await button(page, "Remove fixed order 1").click();
  await upToDate(page);
  assert.equal((await ordersIn(page, "Sign now")).length + (await ordersIn(page, "Decide later")).length, 1);
});

test("one demand takes other work, which can be edited and removed", async (t) => {
  const page = await openScenario(t, bare({ ...lab, months: 12 }, OPTIONS));
  await button(page, "Add other work").click();
  await button(page, "Add Standing demand").click();
  await page.locator(".work-parts summary", { hasText: "research" }).click();
  await control(page, "workload.parts.research.demand_shape").selectOption("always_on");
  await control(page, "workload.parts.research.accelerators").fill("8");
  await upToDate(page);
  assert.equal(await costOf(page, "plan"), "$526,000");
  await button(page, "Remove research").click();
  await upToDate(page);
  assert.equal(await costOf(page, "plan"), "$350,000");
});

test("every view works on a plan, on a phone", async (t) => {
  const page = await openScenario(t, TWO_PARTS, { viewport: PHONE });
  assert.match(await verdict(page), /decide on 1 order later/);
  for (const name of VIEWS) {
    assert.doesNotMatch(await (await openView(page, name)).innerText(), /could not be worked out|NaN|undefined/, name);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width, name);
  }
  await openView(page, "Options");
  assert.deepEqual(await axeViolations(page), []);
});
