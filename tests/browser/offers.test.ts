import assert from "node:assert/strict";
import { test } from "node:test";
import { builtEngine } from "../../scripts/build/inputs.ts";
import { usd } from "../../wasm/wording/format.ts";
import { OPENING_EXAMPLES } from "../../web/store/examples.ts";
import { bare, behind, cells, openScenario, p5, unfold, upToDate } from "./analysis-support.ts";
import { focusOnScreen } from "./form-support.ts";
import { bars, button, exportedScenario } from "./sharing-support.ts";
import { axeViolations, control, openView, reveal, TABS } from "./support.ts";

const engine = await builtEngine();

const as_of = new Date().toISOString().slice(0, 10);
const offer = (region, usd_per_node_hour, more = {}) => ({
  region,
  purchase: "on_demand",
  usd_per_node_hour,
  as_of,
  ...more,
});
const instance = (name, accelerator, offers) => ({
  provider: "Testcloud",
  name,
  accelerator,
  accelerators: 8,
  network_gbps: 3200,
  offers,
});

/** 200 node-hours, for $8,000 in the comparison. Testcloud undercuts everything real. */
const SHOPPING = bare({ kind: "run", hours: 100 }, [p5({ id: "a", nodes: 2, usd_per_node_hour: 40 })], {
  catalog: {
    instances: [
      instance("big", "h100", [
        offer("north", 3),
        offer("south", 2),
        offer("south", 1, { purchase: "spot" }),
        offer("east", undefined),
      ]),
      instance("old", "a100-80", [offer("south", 0.5)]),
    ],
  },
});

const costs = async (scope) => (await cells(scope.locator(".offers").first())).map(([, cost]) => cost);

test("offers fold by region, hide spot and other chips at first, and give their reasons", async (t) => {
  const page = await openScenario(t, SHOPPING, { view: "Market" });
  const offers = page.locator("#market");
  await offers.getByLabel("Provider").selectOption("Testcloud");
  assert.deepEqual(await costs(offers), ["$400"]);
  await button(offers, "1 more region").click();
  assert.deepEqual(await costs(offers), ["$400", "$600"]);
  await button(offers, "1 more region").click();

  await offers.getByLabel(/^Show/).selectOption("spot");
  assert.deepEqual(await costs(offers), ["$200", "$400"]);
  assert.deepEqual(await offers.locator(".offer-caveat").allTextContents(), ["can be taken back"]);
  await offers.getByLabel(/^Chip/).selectOption("");
  assert.deepEqual(await costs(offers), ["$100", "$200", "$400"]);
  await offers.getByText("not the same work").waitFor();
  await offers.getByLabel(/^Purchase/).selectOption("on_demand");
  assert.deepEqual(await costs(offers), ["$100", "$400"]);

  const unpriced = await unfold(offers, "cannot be priced");
  assert.match(await unpriced.locator("tbody").innerText(), /east.*price/is);
  await offers.getByLabel(/^Region/).selectOption("north");
  assert.deepEqual(await costs(offers), ["$600"]);
});

test("an offer with a catch is hidden at first, and says what the catch is", async (t) => {
  const instances = [
    { ...instance("loose", "h100", [offer("north", 1)]), network_gbps: undefined },
    instance("stale", "h100", [offer("north", 2, { as_of: "2020-01-01" })]),
    instance("sound", "h100", [offer("north", 3)]),
  ];
  const page = await openScenario(t, { ...SHOPPING, catalog: { instances } }, { view: "Market" });
  const offers = page.locator("#market");
  await offers.getByLabel("Search").fill("testcloud");
  assert.deepEqual(await costs(offers), ["$600"]);
  assert.match(await offers.locator(".offer-count").innerText(), /not dependable: 2/);
  await offers.getByLabel(/^Show/).selectOption("all");
  assert.deepEqual(await offers.locator(".offer-caveat").allTextContents(), ["network unknown", "old price"]);
  assert.match(await (await unfold(offers, "What keeps an offer")).innerText(), /over a year old/);
  assert.deepEqual(await axeViolations(page), []);
});

/** Fifteen rows of 200 node-hours, from $200 to $3,000. */
const LONG_LIST = {
  ...SHOPPING,
  catalog: {
    instances: Array.from({ length: 15 }, (_, at) => instance(`n${at + 1}`, "h100", [offer("north", at + 1)])),
  },
};

test("a row that is added after Show more stays where it is, with the focus and its option's total", async (t) => {
  const page = await openScenario(t, LONG_LIST, { view: "Market" });
  const offers = page.locator("#market");
  await offers.getByLabel("Provider").selectOption("Testcloud");
  await button(offers, /^Show more/).click();
  const add = button(offers, /^Add(ed)? Testcloud n14,/);
  await add.focus();
  const before = await focusOnScreen(page);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await upToDate(page);
  assert.deepEqual(await focusOnScreen(page), before);
  assert.deepEqual([(await costs(offers))[13], await bars(page)], ["$2,800", ["$2,800", "$8,000"]]);

  await (await reveal(page, "options.n14.usd_per_node_hour")).fill("5");
  await openView(page, "Market");
  await offers.getByLabel("Search").fill("n14");
  assert.match(await offers.locator(".offer").innerText(), /\$1,000.*\$2,800 without your edits/s);
});

test("a full comparison takes no more, and says why", async (t) => {
  const options = Array.from({ length: 99 }, (_, at) => p5({ id: `o${at}`, nodes: 2, usd_per_node_hour: 40 }));
  const page = await openScenario(t, { ...LONG_LIST, options }, { view: "Market" });
  await button(page, /^Add Testcloud n1,/).click();
  await button(page, /^No room Testcloud n2,/).click({ force: true });
  await page.getByText("at most 100 options").waitFor();
  assert.equal((await exportedScenario(page)).options.length, 100);
});

test("a search finds Europe, and SageMaker as a cost that every offer then bears", async (t) => {
  const instances = [instance("big", "h100", [offer("eu-west-1", 3), offer("us-east-1", 2)])];
  const page = await openScenario(t, { ...SHOPPING, catalog: { instances } }, { view: "Market" });
  const offers = page.locator("#market");
  await offers.getByLabel("Search").fill("sagemaker");
  await control(offers, "every_option.managed_uplift").fill("15");
  await offers.getByLabel("Search").fill("testcloud europe");
  await upToDate(page);
  assert.deepEqual(await costs(offers), ["$690"]);
});

for (const [place, scenario] of Object.values(OPENING_EXAMPLES).entries()) {
  test(`${TABS[place]}: the table and plot lead with the engine's cheapest dependable offer`, async (t) => {
    const compared = engine.evaluate(scenario).options.map(({ accelerator }) => accelerator);
    const best = engine
      .rank(scenario, { brief: true })
      .options.find(
        ({ dependable, accelerator }) =>
          dependable && (scenario.workload.kind !== "run" || compared.includes(accelerator)),
      );
    const page = await openScenario(t, scenario, { view: "Market" });
    const offers = page.locator("#market");
    assert.equal((await costs(offers))[0], usd(best.present_usd));
    assert.ok((await offers.locator(".offer").first().innerText()).includes(best.instance));
    const plotted = await cells(await behind(offers.locator("figure")));
    assert.equal(plotted.find(([name]) => name.includes(best.instance))[1], usd(best.present_usd));
  });
}
