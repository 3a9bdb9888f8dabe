/** The form and the option cards. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { card, control, jumpTo, openPage, openTab, reveal, showEverything, verdict } from "./support.ts";

const fieldOf = (page, path) => page.locator(".field", { has: page.locator(`[data-path="${path}"]`) }).first();

test("text that cannot be read stays, explains itself and marks the answer stale", async (t) => {
  const page = await openPage(t);
  const before = await verdict(page);
  const tokens = control(page, "workload.tokens");
  await tokens.fill("a lot");
  await tokens.blur();
  await openTab(page, "Buy or rent");
  await openTab(page, "Train a model");
  assert.equal(await tokens.inputValue(), "a lot");
  assert.equal(await tokens.getAttribute("aria-invalid"), "true");
  assert.match(await fieldOf(page, "workload.tokens").innerText(), /"a lot" is not a number/);
  assert.match(await verdict(page), /out of date/);
  await fieldOf(page, "workload.tokens")
    .getByRole("button", { name: /^Reset/ })
    .click();
  assert.equal(await verdict(page), before);
});

test("a value that the engine refuses is explained beside its field, whose group will not close", async (t) => {
  const page = await openPage(t);
  await (await reveal(page, "options.own.pue")).fill("0.5");
  assert.match(await fieldOf(page, "options.own.pue").locator(".error").innerText(), /\b1\b/);
  await card(page, "own").locator("summary").first().click();
  await control(page, "options.own.pue").waitFor();
  assert.match(await verdict(page), /out of date/);
  await control(page, "options.own.pue").fill("1,2");
  assert.doesNotMatch(await verdict(page), /out of date/);
  assert.match(await card(page, "own").locator("summary").first().innerText(), /1 edit/);
});

test("a price says where it came from, and can be put back", async (t) => {
  const page = await openPage(t);
  const path = "options.p5.usd_per_node_hour";
  const field = fieldOf(page, path);
  const listed = await control(page, path).inputValue();
  await field.getByRole("button", { name: /^About/ }).click();
  assert.match(await field.innerText(), /listed[\s\S]*\d{4}/);
  await control(page, path).fill("$30");
  assert.match(await field.innerText(), /yours/);
  await field.getByRole("button", { name: /^Reset/ }).click();
  assert.equal(await control(page, path).inputValue(), listed);
});

test("a typed range sets the odds' range, and its middle the totals", async (t) => {
  const page = await openPage(t);
  await openTab(page, "Buy or rent");
  const before = await page.locator(".cost-bars").textContent();
  await control(page, "workload.utilization").pressSequentially("x");
  await control(page, "workload.utilization").fill("20 to 90");
  await control(page, "workload.utilization").blur();
  assert.equal(await control(page, "workload.utilization").inputValue(), "20% to 90%");
  assert.equal(await page.locator(".cost-bars").textContent(), before);
  await fieldOf(page, "workload.utilization")
    .getByRole("button", { name: /^About/ })
    .click();
  assert.match(await fieldOf(page, "workload.utilization").innerText(), /Plausible range: 20% to 90%/);
});

test("a model can be a count or an architecture", async (t) => {
  const page = await openPage(t);
  const before = await verdict(page);
  await control(page, "workload.model").selectOption({ label: "Custom architecture" });
  assert.equal(await verdict(page), before);
  await page.getByText("Architecture", { exact: true }).click();
  await control(page, "workload.model.layers").fill("40");
  // Half of 80 layers of 0.856B, and 2.1B of embeddings.
  await page.getByText("36.3B parameters").waitFor();
  await control(page, "workload.model").selectOption({ label: "By parameter count" });
  assert.equal(await control(page, "workload.model.parameters").inputValue(), "36.3B");
  assert.match(await verdict(page), /\$\d/);
});

test("a budget takes the deadline's place", async (t) => {
  const page = await openPage(t);
  await page.getByRole("button", { name: "Set a budget instead" }).click();
  await control(page, "workload.budget_usd").fill("3M");
  assert.match(await verdict(page), /finishes first within \$3M/);
  await control(page, "workload.budget_usd").fill("1000");
  assert.match(await verdict(page), /^No option meets the budget/);
});

test("a job measured in steps asks each card for its speed", async (t) => {
  const page = await openPage(t);
  await openTab(page, "Price a cluster");
  await page.getByRole("button", { name: "Give steps instead" }).click();
  assert.match(await verdict(page), /No option can be priced yet/);
  await jumpTo(page, "Options");
  await control(page, "options.rent.steps_per_second").pressSequentially("0.25");
  assert.equal(await control(page, "options.rent.steps_per_second").inputValue(), "0.25");
  assert.match(await verdict(page), /Renting on demand costs \$/);
});

test("one utilisation, levels and a series that say the same cost the same", async (t) => {
  const page = await openPage(t);
  await openTab(page, "Buy or rent");
  await control(page, "workload.utilization").fill("50");
  const costs = () => page.locator(".key-figures td:nth-child(2)").allInnerTexts();
  const steady = await costs();
  await control(page, "workload.demand_shape").selectOption({ label: "An hourly series" });
  await control(page, "workload.demand_series").fill("64\n0\n0\n64");
  assert.deepEqual(await costs(), steady);
  await control(page, "workload.demand_shape").selectOption({ label: "A few levels" });
  await control(page, "workload.demand.0.share").fill("50");
  assert.deepEqual(await costs(), steady);
  await page.getByRole("button", { name: "Add a level" }).click();
  await control(page, "workload.demand.1.share").fill("80");
  assert.match(await page.locator(".rows-editor .error").innerText(), /\w/);
  assert.match(await verdict(page), /out of date/);
});

test("a job goes to Buy or rent as so many runs a year", async (t) => {
  const page = await openPage(t);
  await jumpTo(page, "All inputs");
  await page.getByLabel("Run this job").fill("3");
  const [, chips, days] = /keeps ([\d,]+) H100 chips busy for (\d+) days/.exec(
    await page.locator(".send-job").innerText(),
  );
  await page.getByRole("button", { name: "Send to Buy or rent" }).click();
  assert.equal(await control(page, "workload.accelerators").inputValue(), chips);
  const busy = Number.parseFloat(await control(page, "workload.utilization").inputValue());
  assert.ok(Math.abs(busy - (100 * 3 * days) / 365) < 0.5, `${busy}% for three runs of ${days} days`);
});

test("a constraint rules options out, and the verdict gives its cost", async (t) => {
  const page = await openPage(t);
  await control(page, "options.p5.usd_per_node_hour").fill("90");
  await (await reveal(page, "constraints.needs_cuda")).check();
  assert.match(await page.locator(".follow-ups").innerText(), /Your constraints cost \$.*rule out Trainium2/);
});

test("options are added from the catalogue, duplicated and removed", async (t) => {
  const page = await openPage(t);
  await openTab(page, "Buy or rent");
  await page.getByRole("button", { name: "Add an option" }).click();
  await page.locator('input[type="search"]:focus').waitFor();
  await page.getByRole("button", { name: "Mix a base" }).click();
  await page.getByRole("searchbox").fill("p5.48 commitment 3 years");
  await page.getByRole("button", { name: /^Choose H100 on AWS, commitment/ }).click();
  await page.getByRole("searchbox").fill("p5.48 spot us-west-2");
  await page.getByRole("button", { name: /^Choose/ }).click();
  assert.match(await card(page, "hybrid").innerText(), /base node/);
  await card(page, "own")
    .getByRole("button", { name: /^Duplicate/ })
    .click();
  assert.equal(
    await card(page, "own-2").locator(".card-total strong").innerText(),
    await card(page, "own").locator(".card-total strong").innerText(),
  );
  await card(page, "own")
    .getByRole("button", { name: /^Remove/ })
    .click();
  assert.equal(await page.locator(".card").count(), 5);
});

test("a name with markup in it stays text everywhere", async (t) => {
  const page = await openPage(t);
  const name = '<b id="bold">Ours</b> & "theirs"';
  await jumpTo(page, "Options");
  await card(page, "p5")
    .getByRole("button", { name: /^Rename/ })
    .click();
  await page.keyboard.type(name);
  await page.keyboard.press("Enter");
  await showEverything(page);
  assert.equal(await card(page, "p5").locator("h3").innerText(), name);
  assert.ok((await verdict(page)).includes(name));
  assert.equal(await page.locator("#bold").count(), 0);
});

test("an instance's name can be typed out, though it is wrong on the way", async (t) => {
  const page = await openPage(t);
  await (await reveal(page, "options.p5.instance")).selectText();
  await page.keyboard.type("p4d.24xlarge");
  assert.doesNotMatch(await verdict(page), /out of date/);
  assert.match(await card(page, "p5").locator("h3").innerText(), /^A100/);
});

test("a dearer server is dearer in the mix too", async (t) => {
  const page = await openPage(t);
  await openTab(page, "Buy or rent");
  const cost = (id) => page.locator(`.key-figures [data-option="${id}"] td`).first().innerText();
  const before = await cost("mix");
  await control(page, "options.own.usd_per_node").fill("");
  await page.keyboard.type("300k");
  assert.notEqual(await cost("mix"), before);
  assert.equal(await cost("mix"), await cost("own"));
});

test("colocation rent can be taken from a place abroad", async (t) => {
  const page = await openPage(t);
  await reveal(page, "options.own.rent_usd_per_kw_month");
  const places = card(page, "own").getByLabel("Colocation rent of a place");
  await places.selectOption("site/colocation/frankfurt");
  assert.match(await card(page, "own").getByRole("textbox", { name: "Colocation rent" }).inputValue(), /^250$/);
});

test("each place picked for electricity is a step of undo", async (t) => {
  const page = await openPage(t);
  await reveal(page, "options.own.usd_per_kwh");
  const places = card(page, "own").getByLabel("Electricity price of a place");
  const [first] = await places.selectOption({ index: 1 });
  await places.selectOption({ index: 2 });
  await page.getByRole("button", { name: "Undo" }).last().click();
  assert.equal(await places.inputValue(), first);
});
