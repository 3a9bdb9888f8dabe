import assert from "node:assert/strict";
import { test } from "node:test";
import { builtEngine } from "../../scripts/build/inputs.ts";
import { usd } from "../../wasm/wording/format.ts";
import { OPENING_EXAMPLES } from "../../web/store/examples.ts";
import { bare, behind, cells, openScenario, p5, unfold, upToDate } from "./analysis-support.ts";
import { button } from "./sharing-support.ts";
import { TABS } from "./support.ts";

const engine = await builtEngine();

const offer = (region, usd_per_node_hour, more = {}) => ({ region, purchase: "on_demand", usd_per_node_hour, ...more });
const instance = (name, accelerator, offers) => ({ provider: "Testcloud", name, accelerator, accelerators: 8, offers });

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
  const page = await openScenario(t, SHOPPING);
  const offers = page.locator("#offers");
  await offers.getByLabel("Provider").selectOption("Testcloud");
  assert.deepEqual(await costs(offers), ["$400"]);
  await button(offers, "1 more region").click();
  assert.deepEqual(await costs(offers), ["$400", "$600"]);
  await button(offers, "1 more region").click();

  await offers.getByLabel("Show spot").check();
  assert.deepEqual(await costs(offers), ["$200", "$400"]);
  assert.deepEqual(await offers.locator(".offer-caveat").allTextContents(), ["spot"]);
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

test("the verdict mentions the dependable, equal-work offer, until one click adds it", async (t) => {
  const page = await openScenario(t, SHOPPING);
  const mention = page.locator(".follow-ups li", { hasText: "Outside this comparison" });
  assert.match(await mention.innerText(), /Testcloud.* \$400, 95% less/);
  await button(page.locator("#offers"), "Add Testcloud big, on demand, south").click();
  await upToDate(page);
  assert.match(await page.locator(".verdict").first().innerText(), /\$400/);
  assert.equal(await button(page.locator("#offers"), /^Added Testcloud big/).count(), 1);
  assert.equal(await mention.count(), 0);
});

for (const [place, scenario] of Object.values(OPENING_EXAMPLES).entries()) {
  test(`${TABS[place]}: the table and plot lead with the engine's cheapest dependable offer`, async (t) => {
    const best = engine
      .rank(scenario, { brief: true })
      .options.find(
        ({ status, purchase, marketplace, conditional, accelerator }) =>
          status === "ok" &&
          purchase !== "spot" &&
          !marketplace &&
          !conditional &&
          (scenario.workload.kind !== "run" || accelerator === "h100"),
      );
    const page = await openScenario(t, scenario);
    const offers = page.locator("#offers");
    assert.equal((await costs(offers))[0], usd(best.present_usd));
    assert.ok((await offers.locator(".offer").first().innerText()).includes(best.instance));
    const plotted = await cells(await behind(offers.locator("figure")));
    assert.equal(plotted.find(([name]) => name.includes(best.instance))[1], usd(best.present_usd));
    assert.equal(await offers.locator(".offer-caveat").count(), 0);
  });
}
