/** Saved pages, reopened from disk with the network off. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { AWKWARD, addQuote, bars, exportedScenario, linkFor, plainRun, put, save } from "./sharing-support.ts";
import { control, openPage, openTab, settled } from "./support.ts";

test("a saved page holds every tab and every imported price, and can be saved again", async (t) => {
  const page = await openPage(t, { url: linkFor({ scenario: plainRun(AWKWARD) }) });
  await addQuote(page);
  await openTab(page, "Buy or rent");
  await control(page, "workload.months").fill("18");
  await openTab(page, "Price a cluster");

  const copy = await openPage(t, { url: (await save(page)).url() });
  // The quote is 2 nodes × 100 hours × $16.
  assert.deepEqual(await bars(copy), ["$2,000", "$2,500", "$3,200"]);
  assert.equal(await copy.locator("#bold").count(), 0);
  await control(copy, "workload.hours").fill("50");

  const second = await openPage(t, { url: put("second.html", (await save(copy)).bytes) });
  assert.deepEqual(await bars(second), ["$1,000", "$1,250", "$1,600"]);
  const { title, catalog, pinned } = await exportedScenario(second);
  assert.equal(title, AWKWARD);
  assert.match(JSON.stringify(catalog), /Spare Racks/);
  assert.match(JSON.stringify(pinned), /p5\.48xlarge/);
  await openTab(second, "Buy or rent");
  assert.equal(await control(second, "workload.months").inputValue(), "18");
});

test("the document as the browser's own Save writes it reopens on the same figures, drawn once", async (t) => {
  const page = await openPage(t, { url: linkFor({ scenario: plainRun() }) });
  // The policy refuses the old rendering's style attributes, and logs that, before start-up clears it away.
  const prepare = async (copy) => copy.removeAllListeners("console");
  const untouched = await openPage(t, { url: put("untouched.html", await page.content()), prepare });
  assert.deepEqual(await bars(untouched), ["$2,000", "$2,500"]);

  await control(page, "workload.hours").fill("300");
  await page.waitForFunction(() => history.state.work);
  const copy = await openPage(t, { url: put("browser-save.html", await page.content()), prepare });
  assert.deepEqual(await bars(copy), ["$6,000", "$7,500"]);
  assert.equal(await copy.locator(".verdict").count(), 1);
});

test("a page opened years later shows its prices' age and a warning", async (t) => {
  const url = (await save(await openPage(t))).url();
  const later = await openPage(t, { url, prepare: (page) => page.clock.setFixedTime("2040-01-01") });
  await settled(later);
  assert.match(await later.locator(".price-warning").innerText(), /every option .*\d+ months old/);
});

test("a saved page's address, once it names a tab, still opens all four and every imported price", async (t) => {
  const typed = {
    "Train a model": ["workload.tokens", "400B"],
    "Buy or rent": ["workload.months", "18"],
    "Serve a model": ["workload.input_len", "777"],
  };
  const page = await openPage(t, { url: linkFor({ scenario: plainRun() }) });
  await addQuote(page);
  for (const [tab, [path, text]] of Object.entries(typed)) {
    await openTab(page, tab);
    await control(page, path).fill(text);
  }
  const first = await openPage(t, { url: (await save(page)).url() });
  await openTab(first, "Price a cluster");
  await first.waitForURL(/#v2\./);

  const reopened = await openPage(t, { url: first.url() });
  const again = await openPage(t, { url: put("again.html", (await save(reopened)).bytes) });
  assert.deepEqual(await bars(again), ["$2,000", "$2,500", "$3,200"]);
  assert.match(JSON.stringify((await exportedScenario(again)).catalog), /Spare Racks/);
  for (const [tab, [path, text]] of Object.entries(typed)) {
    await openTab(again, tab);
    assert.equal(await control(again, path).inputValue(), text);
  }
});
