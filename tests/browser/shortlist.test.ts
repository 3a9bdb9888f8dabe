/** The comparison follows the market, stops following, and travels in a link. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { decodeLink, encodeLink } from "../../wasm/share/link.ts";
import { axeViolations, card, control, editOptions, openPage, PHONE, pageUrl, settled } from "./support.ts";

const seller = (provider, region, usd_per_node_hour) => ({
  provider,
  name: `${provider}-8x`,
  accelerator: "h100",
  accelerators: 8,
  network_gbps: 3200,
  offers: [{ region, purchase: "on_demand", usd_per_node_hour, as_of: "2099-01-01" }],
});

const MINE = { kind: "cloud", instance: "p5.48xlarge", region: "us-east-1", purchase: "on_demand" };

/** Two sellers far under any list price. Over 24 months, two nodes are busy for 17,520 hours: $1,752 at Acme. */
const ASKED = {
  version: 1,
  assume: "nothing",
  workload: { kind: "capacity", accelerator: "h100", accelerators: 16, utilization: 0.5, months: 12 },
  options: [{ id: "mine", ...MINE, usd_per_node_hour: 50 }],
  catalog: { instances: [seller("Acme", "us-east-1", 0.1), seller("Bolt", "eu-west-1", 0.2)] },
};

const open = (t, scenario = ASKED, more = {}) =>
  openPage(t, { url: `${pageUrl}#${encodeLink({ scenario })}`, ...more });

async function bars(page) {
  await settled(page);
  return page.locator(".cost-bars > li").evaluateAll((rows) => rows.map((row) => row.dataset.option));
}

async function best(page) {
  await settled(page);
  return page.locator(".cost-bars > .winner").innerText();
}

async function typeMonths(page, months) {
  await control(page, "workload.months").fill(String(months));
  await settled(page);
}

const press = (within, name) => within.getByRole("button", { name }).first().click();

test("a link opens as it was sent, and the first edit brings a better offer into the chart", async (t) => {
  const page = await open(t);
  assert.deepEqual(await bars(page), ["mine"]);
  const colour = () => page.locator('.cost-bars [data-option="mine"] rect').getAttribute("fill");
  const months = control(page, "workload.months");
  await months.focus();
  const before = [await colour(), await page.evaluate(() => scrollY)];

  await typeMonths(page, 24);
  assert.match(await best(page), /Acme[\s\S]*\$1,75\d/);
  assert.ok(await months.evaluate((box) => box === document.activeElement));
  assert.deepEqual([await colour(), await page.evaluate(() => scrollY)], before);

  await press(page, "Undo");
  assert.deepEqual(await bars(page), ["mine"]);
  assert.match(await months.inputValue(), /^12\b/);
});

test("sellers and places narrow the market, on a phone too", async (t) => {
  const page = await open(t, ASKED, { viewport: PHONE });
  await press(page, "Any seller, anywhere");
  await page.getByLabel("European Union").check();
  assert.match(await best(page), /Bolt/);
  await page.getByLabel("United States").check();
  assert.match(await best(page), /Acme/);
  await page.getByLabel("Bolt", { exact: true }).check();
  assert.match(await best(page), /Bolt/);
  assert.deepEqual(await axeViolations(page), []);
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(":focus").innerText(), "Bolt, 2 places");
});

test("a kept option outlasts the shortlist, and a removed one stays away until asked for", async (t) => {
  const page = await open(t);
  await typeMonths(page, 24);
  const [acme] = await bars(page);
  await editOptions(page);
  await press(card(page, acme), /^Remove/);
  await typeMonths(page, 36);
  assert.ok(!(await bars(page)).includes(acme));
  await press(page, "Follow the market");
  assert.match(await best(page), /Acme/);

  await press(card(page, acme), /^Keep/);
  assert.ok(await card(page, acme).evaluate((element) => element.contains(document.activeElement)));
  await press(page, "Any seller, anywhere");
  await page.getByLabel("Bolt", { exact: true }).check();
  assert.match(await best(page), /Bolt/);
  assert.ok((await bars(page)).includes(acme));
});

async function linkOnceIt(page, holds) {
  await page.waitForURL((url) => holds(decodeLink(url.hash).shared.scenario));
  return page.url();
}

test("a link holds the offers that its sender saw, and whether they still follow", async (t) => {
  const sender = await open(t, { ...ASKED, catalog: undefined });
  await typeMonths(sender, 24);
  const seen = await bars(sender);
  assert.ok(seen.length > 1);
  const following = await linkOnceIt(sender, ({ options }) => options.length === seen.length);
  const reader = await openPage(t, { url: following });
  assert.deepEqual([await bars(reader), await best(reader)], [seen, await best(sender)]);

  await press(sender, "Keep these");
  const fixed = await linkOnceIt(sender, ({ options }) => options.every(({ suggested }) => suggested === false));
  const other = await openPage(t, { url: fixed });
  for (const page of [reader, other]) {
    await press(page, "Any seller, anywhere");
    await page.getByLabel("Azure", { exact: true }).check();
  }
  assert.match(await best(reader), /Azure|Own/);
  assert.notDeepEqual((await bars(reader)).sort(), seen.toSorted());
  assert.deepEqual((await bars(other)).sort(), seen.toSorted());
});

test("work with no instance named is answered as it opens", async (t) => {
  const page = await open(t, { ...ASKED, options: [] });
  assert.match(await best(page), /Acme[\s\S]*\$876/);
});

test("an embed keeps its author's options", async (t) => {
  const embed = { view: "chart", inputs: ["workload.months"], theme: "auto" };
  const page = await openPage(t, { url: `${pageUrl}#${encodeLink({ scenario: ASKED, embed })}` });
  await typeMonths(page, 24);
  assert.deepEqual(await bars(page), ["mine"]);
});
