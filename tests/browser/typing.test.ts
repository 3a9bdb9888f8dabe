/** What typing does, and what it must leave alone. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { OPENING_EXAMPLES } from "../../web/store/examples.ts";
import { BUY_OR_RENT, bare, MEASURED_TRAINING, openScenario, p5 } from "./analysis-support.ts";
import { costOf, fieldOf, focusOnScreen, reload, typeOver } from "./form-support.ts";
import { button, exportedScenario, plainRun } from "./sharing-support.ts";
import { control, openPage, openTab, PHONE, reveal, upToDate, verdict } from "./support.ts";

const DEADLINE = "workload.deadline_days";

test("units are read, echoed and stored in the field's own", async (t) => {
  const page = await openScenario(t, MEASURED_TRAINING);
  for (const [path, text, echo] of [
    [DEADLINE, "4 weeks", "Read as 28 days."],
    ["workload.tokens", "13.824B tokens", "Read as 13.824 billion tokens."],
    ["options.a.usd_per_node_hour", "$1.50 per GPU", "Read as $12 per node-hour."],
  ]) {
    await typeOver(control(page, path), text);
    assert.equal(await fieldOf(page, path).locator(".field-echo").innerText(), echo);
  }
  // Twice the tokens are 480 node-hours, at $12.
  assert.equal(await costOf(page, "a"), "$5,760");
  await typeOver(await reveal(page, "workload.data_gb"), "2 TB");
  const { workload } = await exportedScenario(page);
  assert.deepEqual([workload.deadline_days, workload.data_gb], [28, 2000]);
  assert.equal(await control(page, DEADLINE).inputValue(), "28");
});

test("refused text stays and explains itself, and changes nothing even after a reload", async (t) => {
  const page = await openScenario(t, MEASURED_TRAINING);
  await typeOver(control(page, DEADLINE), "4 apples");
  await typeOver(control(page, "workload.tokens"), "3e20");
  await typeOver(await reveal(page, "options.a.instance"), "p4d.24xlarger");
  await openTab(page, "Buy or rent");
  await openTab(page, "Train a model");
  assert.equal(await control(page, DEADLINE).inputValue(), "4 apples");
  assert.equal(await control(page, DEADLINE).getAttribute("aria-invalid"), "true");
  assert.match(await verdict(page), /out of date\. Deadline: “apples” does not fit here/);
  const tooMany = await fieldOf(page, "workload.tokens").locator(".error").innerText();
  assert.equal(tooMany, "It can be at most 10,000 trillion tokens.");
  assert.equal(await costOf(page, "a"), "$2,400");
  assert.equal(await button(page, "Undo").first().getAttribute("aria-disabled"), "true");
  await reload(page);
  assert.equal(await control(page, DEADLINE).inputValue(), "6");
  assert.equal(await costOf(page, "a"), "$2,400");
});

test("a large scenario, which is answered later, takes back what is refused too", async (t) => {
  const options = Array.from({ length: 30 }, (_, at) => p5({ id: `o${at}`, nodes: 1, usd_per_node_hour: 10 + at }));
  const page = await openScenario(t, bare({ kind: "run", hours: 100 }, options));
  await (await reveal(page, "options.o0.instance")).fill("nothing");
  await fieldOf(page, "options.o0.instance").locator(".error").waitFor();
  assert.equal((await exportedScenario(page)).options[0].instance, "p5.48xlarge");
  await reload(page);
  assert.doesNotMatch(await verdict(page), /out of date|cannot be priced/);
});

test("an emptied budget keeps its box, and the deadline comes back as it was", async (t) => {
  const page = await openScenario(t, MEASURED_TRAINING);
  await button(page, "Set a budget instead").click();
  const budget = control(page, "workload.budget_usd");
  await budget.fill("");
  await budget.blur();
  await budget.pressSequentially("2.5k");
  assert.equal((await focusOnScreen(page))[0], "workload.budget_usd");
  const { workload } = await exportedScenario(page);
  assert.deepEqual([workload.budget_usd, workload.deadline_days], [2500, undefined]);
  await button(page, "Set a deadline instead").click();
  assert.equal(await control(page, DEADLINE).inputValue(), "6");
});

test("after a reload only what was changed is yours, and Reset gives the example's value", async (t) => {
  const page = await openPage(t);
  const example = await control(page, "workload.tokens").inputValue();
  await control(page, "workload.tokens").fill("123B");
  await openTab(page, "Buy or rent");
  await control(page, "workload.months").fill("17");
  await reload(page);
  await reload(page);
  await openTab(page, "Train a model");
  assert.equal(await page.locator(".main-inputs .origin-yours").count(), 1);
  await button(fieldOf(page, "workload.tokens"), /^Reset/).click();
  assert.equal(await control(page, "workload.tokens").inputValue(), example);
  assert.equal(await fieldOf(page, "workload.tokens").locator(".tag").innerText(), "example");
  assert.deepEqual((await exportedScenario(page)).workload, OPENING_EXAMPLES.training.workload);
});

test("after a reload, Reset gives the value that a link came with", async (t) => {
  const page = await openScenario(t, plainRun());
  await control(page, "workload.hours").fill("7");
  await reload(page);
  await button(fieldOf(page, "workload.hours"), /^Reset/).click();
  assert.equal(await control(page, "workload.hours").inputValue(), "100");
});

for (const viewport of [{ width: 1280, height: 800 }, PHONE]) {
  test(`at ${viewport.width} px a box keeps the focus and its place on the screen, whatever is typed`, async (t) => {
    const page = await openScenario(t, BUY_OR_RENT, { viewport });
    for (const path of ["workload.utilization", "options.own.pue", "workload.egress_gb"]) {
      const box = path === "workload.utilization" ? control(page, path) : await reveal(page, path);
      await box.evaluate((element) => element.scrollIntoView({ block: "center" }));
      await box.focus();
      await upToDate(page);
      const [, top] = await focusOnScreen(page);
      for (const text of ["2", "2 apples", "", "1.5"]) {
        await box.fill(text);
        await page.waitForSelector('.verdict[aria-busy="false"]');
        const [focused, now] = await focusOnScreen(page);
        assert.equal(focused, path);
        assert.ok(Math.abs(now - top) <= 1, `${path} moved from ${top} to ${now} at "${text}"`);
      }
    }
  });
}
