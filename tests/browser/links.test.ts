import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { decodeLink } from "../../wasm/share/link.ts";
import { addQuote, bars, button, copiedLink, exportedScenario, linkFor, plainRun } from "./sharing-support.ts";
import { axeViolations, control, openPage, openTab, pageUrl, settled, verdict } from "./support.ts";

const sharedBy = (link) => decodeLink(new URL(link).hash).shared;
const notice = (page, kind) => page.locator(`[data-notice="${kind}"]`);

test("a link shows the sender's figures in another browser, with only the quote in use", async (t) => {
  const sender = await openPage(t);
  await control(sender, "workload.tokens").fill("400B");
  await addQuote(sender);
  const link = await copiedLink(sender);
  const carried = JSON.stringify(sharedBy(link));
  assert.match(carried, /Nordvolt/);
  assert.doesNotMatch(carried, /Spare Racks/);

  const reader = await openPage(t, { url: link });
  assert.equal(await verdict(reader), await verdict(sender));
  assert.deepEqual(await bars(reader), await bars(sender));
  assert.equal(await reader.locator("[data-notice]").count(), 0);
  await sender.waitForURL(link);
});

test("reloading, even straight after a change, keeps every tab and every imported price", async (t) => {
  const page = await openPage(t);
  await control(page, "workload.tokens").fill("400B");
  await addQuote(page);
  await openTab(page, "Buy or rent");
  await control(page, "workload.months").fill("18");
  await page.reload();
  await settled(page);
  assert.equal(await control(page, "workload.months").inputValue(), "18");
  await openTab(page, "Train a model");
  assert.equal(await control(page, "workload.tokens").inputValue(), "400B");
  assert.match(JSON.stringify((await exportedScenario(page)).catalog), /Spare Racks/);
});

test("a link opened over one's own work takes nothing from it, and Back returns to it", async (t) => {
  const page = await openPage(t);
  await addQuote(page);
  await control(page, "workload.tokens").fill("400B");
  const own = await bars(page);

  await page.goto(linkFor({ scenario: plainRun() }));
  await control(page, "workload.hours").waitFor();
  assert.deepEqual(await bars(page), ["$2,000", "$2,500"]);
  assert.equal((await exportedScenario(page)).catalog, undefined);

  await page.goBack();
  await control(page, "workload.tokens").waitFor();
  assert.deepEqual(await bars(page), own);
});

test("Reset goes back to the sender's figure and range, not to the default", async (t) => {
  const price = "options.a.usd_per_node_hour";
  const scenario = { ...plainRun(), ranges: { [price]: { low: 8, high: 12, shape: "uniform" } } };
  const page = await openPage(t, { url: linkFor({ scenario }) });
  const field = page.locator(".main-inputs .field", { has: page.locator(`[data-path="${price}"]`) });
  assert.equal(await field.locator(".tag").innerText(), "as shared");
  assert.equal(await field.getByRole("button", { name: "Reset" }).count(), 0);
  await control(page, price).fill("20");
  assert.deepEqual(await bars(page), ["$2,500", "$4,000"]);
  await field.getByRole("button", { name: "Reset" }).click();
  assert.deepEqual(await bars(page), ["$2,000", "$2,500"]);
  assert.equal(await control(page, price).inputValue(), "8 to 12");
});

test("a cut link says so, and says whose figures are shown", async (t) => {
  const page = await openPage(t, { url: linkFor({ scenario: plainRun() }).slice(0, -20) });
  assert.match(await page.getByRole("alert").innerText(), /cut short or damaged.*not the sender's/s);
  assert.deepEqual(await axeViolations(page), []);
  await page.reload();
  await notice(page, "damaged").waitFor();
});

test("after a price has moved, the link shows the sender's figure and offers to re-price", async (t) => {
  const scenario = plainRun();
  delete scenario.options[0].usd_per_node_hour;
  const today = await openPage(t, { url: linkFor({ scenario }) });
  const old = sharedBy(await copiedLink(today));
  old.scenario.pinned.instances[0].offers[0].usd_per_node_hour = 7;
  old.totals.a = 1400;

  const page = await openPage(t, { url: `${linkFor(old)}#?secret=aB3` });
  assert.deepEqual(await bars(page), ["$1,400", "$2,500"]);
  await notice(page, "moved").locator("summary").click();
  const listed = await notice(page, "moved").locator("tbody").innerText();
  assert.match(listed, /\$7\.00 per node-hour/);
  assert.match(listed, /First: cost\s+\$1,400/);
  assert.equal(await notice(page, "engine").count(), 0);
  assert.deepEqual(await axeViolations(page), []);

  await button(page, "Re-price").click();
  assert.deepEqual(await bars(page), await bars(today));
  assert.equal(await notice(page, "moved").count(), 0);
  await button(page, "Undo").first().click();
  assert.deepEqual(await bars(page), ["$1,400", "$2,500"]);
});

test("where this engine's total is not the sender's, both totals and the cause are in the open", async (t) => {
  const page = await openPage(t, {
    url: linkFor({ scenario: plainRun(), engine: "0.9.0", totals: { a: 2000, b: 2400 } }),
  });
  assert.match(
    await notice(page, "engine").innerText(),
    /0\.9\.0.*For Second the sender saw \$2,400, and this page gets \$2,500: a result has been corrected/s,
  );
});

test("version 1 links and embeds open in the page", async (t) => {
  const fixtures = JSON.parse(readFileSync(new URL("../web/fixtures/v1/links.json", import.meta.url), "utf8"));
  for (const name of ["quote", "embed"]) {
    const page = await openPage(t, { url: `${pageUrl}#${fixtures[name].fragment}` });
    const costs = await bars(page);
    assert.equal(costs.length, fixtures[name].shared.scenario.options.length);
    for (const cost of costs) assert.match(cost, /^(conditional\s+)?\$\d/);
    assert.equal(await page.locator("main.embed").count(), name === "embed" ? 1 : 0);
  }
});
