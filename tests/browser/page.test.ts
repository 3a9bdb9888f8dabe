/** The shell and the first screen. Every page here opens from disk with the network off. */
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  axeViolations,
  card,
  control,
  jumpTo,
  openPage,
  openTab,
  PHONE,
  settled,
  showEverything,
  TABS,
  verdict,
} from "./support.ts";

const box = (page, selector) => page.locator(selector).first().boundingBox();

test("it opens answered, and the verdict follows an input", async (t) => {
  const page = await openPage(t);
  const before = await verdict(page);
  assert.match(before, /Trainium2/);
  assert.match(before, /\$\d/);
  assert.equal(await page.evaluate(() => performance.getEntriesByName("flopcost:verdict").length), 1);
  await control(page, "workload.tokens").fill("500B");
  assert.notEqual(await verdict(page), before);
  await page.getByText("Read as 500 billion").waitFor();
  await page.getByRole("status").getByText(/\$\d/).waitFor({ state: "attached" });
});

test("on a laptop the verdict, the inputs and the chart share the first screen", async (t) => {
  const page = await openPage(t);
  for (const name of TABS) {
    await openTab(page, name);
    assert.ok((await page.locator(".main-inputs .field").count()) <= 5, name);
    for (const selector of [".verdict", ".main-inputs", ".first-chart", ".first-figures"]) {
      const { y, height } = await box(page, selector);
      assert.ok(y + height <= 800, `${name}: ${selector} ends at ${y + height}`);
    }
  }
});

test("on a phone the answer comes first and stays in sight", async (t) => {
  const page = await openPage(t, { viewport: PHONE });
  assert.ok((await box(page, ".verdict")).y < (await box(page, ".cost-bars")).y);
  await control(page, "options.p5.usd_per_node_hour").fill("20");
  await page.locator(".main-links").evaluate((links) => links.scrollIntoView());
  await page.locator(".running-head").getByText("Rented H100 costs least").waitFor();
  assert.equal((await box(page, ".running-head")).y, 0);
});

test("each tab keeps its own scenario, and moving about leaves the link alone", async (t) => {
  const page = await openPage(t);
  await openTab(page, "Buy or rent");
  await control(page, "workload.months").fill("24");
  await openTab(page, "Serve a model");
  assert.equal(await control(page, "workload.months").count(), 0);
  await openTab(page, "Buy or rent");
  assert.equal(await control(page, "workload.months").inputValue(), "24");
  await page.waitForFunction(() => location.hash.length > 20);
  await page.getByRole("navigation", { name: "On this page" }).getByText("The bill").click();
  await page.locator(".bill").waitFor();
  assert.ok(new URL(page.url()).hash.length > 20);
});

test("a drag moves nothing on the page, and is undone in one step", async (t) => {
  const page = await openPage(t, { viewport: { width: 375, height: 1400 } });
  const slider = 'input[type="range"][data-path="options.p5.usd_per_node_hour"]';
  const price = await control(page, "options.p5.usd_per_node_hour").inputValue();
  const { x, y, width, height } = await box(page, slider);
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  const verdicts = new Set();
  for (const along of [0.02, 0.3, 0.95]) {
    await page.mouse.move(x + width * along, y + height / 2);
    verdicts.add(await verdict(page));
    assert.equal((await box(page, slider)).y, y);
  }
  await page.mouse.up();
  assert.equal(verdicts.size, 3);
  await page.getByRole("button", { name: "Undo" }).click();
  assert.equal(await control(page, "options.p5.usd_per_node_hour").inputValue(), price);
});

test("the keyboard alone changes tab, moves a slider and undoes it", async (t) => {
  const page = await openPage(t);
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.getByRole("tab", { selected: true }).innerText(), "Buy or rent");
  const slider = page.locator('input[type="range"][data-path="workload.utilization"]');
  for (let presses = 0; !(await slider.evaluate((input) => input === document.activeElement)); presses++) {
    assert.ok(presses < 30, "the slider is never reached");
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("ArrowRight");
  assert.equal(await slider.getAttribute("aria-valuetext"), "56%");
  await page.keyboard.press("Control+z");
  assert.equal(await control(page, "workload.utilization").inputValue(), "55%");
  await page.keyboard.press("Control+Shift+z");
  assert.equal(await control(page, "workload.utilization").inputValue(), "56%");
});

test("without a worker the verdict is the same", async (t) => {
  const prepare = (page) => page.addInitScript("delete window.Worker");
  assert.equal(await verdict(await openPage(t, { prepare })), await verdict(await openPage(t)));
});

test("the age of the prices and the finishing date count from today", async (t) => {
  const page = await openPage(t, { prepare: (opening) => opening.clock.setFixedTime("2040-01-01") });
  assert.match(await page.locator(".price-age").innerText(), /every option are up to .* old: get a quote/);
  await jumpTo(page, "Options");
  assert.match(await card(page, "p5").innerText(), /done by\s+\d+ Feb 2040/);
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing on any tab in the ${colorScheme} theme`, async (t) => {
    const page = await openPage(t, { colorScheme });
    for (const name of TABS) {
      await openTab(page, name);
      await showEverything(page);
      await page.locator(".card summary").first().click();
      await page.locator(".card .disclosure .disclosure summary").first().click();
      await page.evaluate(() => scrollTo(0, 0));
      await page.locator(".running-head").waitFor({ state: "detached" });
      assert.deepEqual(await axeViolations(page), [], name);
    }
    await page.getByRole("button", { name: "Add an option" }).click();
    await settled(page);
    assert.deepEqual(await axeViolations(page), [], "the picker");
  });
}

test("nothing scrolls sideways at 320 px", async (t) => {
  const page = await openPage(t, { viewport: { width: 320, height: 640 } });
  for (const name of TABS) {
    await openTab(page, name);
    await showEverything(page);
    for (let depth = 0; depth < 2; depth++) {
      await page.locator("details:not([open]) > summary").evaluateAll((all) => all.map((summary) => summary.click()));
      await page.evaluate(() => new Promise((resume) => setTimeout(() => requestAnimationFrame(resume))));
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, name);
  }
});
