/** The form and the option cards. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { BUY_OR_RENT, bare, MEASURED_TRAINING, openScenario, p5, SERVER } from "./analysis-support.ts";
import { costOf, fieldOf } from "./form-support.ts";
import { bars, button, exportedScenario, plainRun } from "./sharing-support.ts";
import {
  allInputs,
  axeViolations,
  card,
  control,
  editOptions,
  reveal,
  showEverything,
  upToDate,
  verdict,
} from "./support.ts";

const ESTIMATED = bare({ kind: "training", model: "llama3-70b", tokens: 1e10, deadline_days: 30 }, [p5({ id: "p5" })]);

test("a value that the engine refuses is explained beside its field, whose group will not close", async (t) => {
  const page = await openScenario(t, BUY_OR_RENT);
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
  const page = await openScenario(t, ESTIMATED);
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
  const page = await openScenario(t, BUY_OR_RENT);
  await control(page, "workload.utilization").pressSequentially("x");
  await control(page, "workload.utilization").fill("20 to 80");
  await control(page, "workload.utilization").blur();
  assert.equal(await control(page, "workload.utilization").inputValue(), "20% to 80%");
  assert.equal(await costOf(page, "rent"), "$175,000");
  await fieldOf(page, "workload.utilization")
    .getByRole("button", { name: /^About/ })
    .click();
  assert.match(await fieldOf(page, "workload.utilization").innerText(), /Plausible range: 20% to 80%/);
});

test("a model can be a count or an architecture", async (t) => {
  const page = await openScenario(t, ESTIMATED);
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

test("the question's own inputs are in the open, and the margin and the price of delay one click away", async (t) => {
  const { deadline_days: _, ...job } = MEASURED_TRAINING.workload;
  const page = await openScenario(t, { ...MEASURED_TRAINING, workload: { ...job, finish_by_days: 6 } });
  const inputs = page.getByRole("group", { name: "Main inputs" });
  for (const key of ["model", "method", "precision", "tokens", "finish_by_days"]) {
    assert.ok(await control(inputs, `workload.${key}`).isVisible(), key);
  }
  assert.deepEqual(await control(inputs, "workload.precision").locator("option").allInnerTexts(), ["BF16", "FP8"]);
  await button(inputs, /cost of waiting$/i).click();
  await control(inputs, "workload.confidence").fill("80");
  await control(inputs, "workload.delay_usd_per_day").fill("$7k a week");
  const { workload } = await exportedScenario(page);
  assert.deepEqual([workload.confidence, workload.delay_usd_per_day], [0.8, 1000]);
  assert.deepEqual(await axeViolations(page), []);
});

test("a measured speed goes with its model, says so, and can be put back", async (t) => {
  const page = await openScenario(t, MEASURED_TRAINING);
  await control(page, "workload.model").selectOption("llama2-7b");
  assert.match(await page.locator(".cleared-speeds").innerText(), /speed for First and Second was measured before/);
  assert.notEqual(await costOf(page, "a"), "$2,400");
  await button(page, "It still holds").click();
  assert.equal(await costOf(page, "a"), "$2,400");
  assert.equal(await page.locator(".cleared-speeds").textContent(), "");
});

test("each kind of demand comes back as it was left", async (t) => {
  const demand = [
    { accelerators: 16, share: 0.25 },
    { accelerators: 8, share: 0.5 },
  ];
  const page = await openScenario(t, {
    ...BUY_OR_RENT,
    workload: { kind: "capacity", accelerator: "h100", months: 12, demand },
  });
  for (const label of ["One utilisation", "An hourly series", "A few levels"]) {
    await control(page, "workload.demand_shape").selectOption({ label });
  }
  assert.deepEqual((await exportedScenario(page)).workload.demand, demand);
});

test("a cost of the whole job is asked once, reaches every option, and names those set apart", async (t) => {
  const page = await openScenario(t, plainRun());
  const inputs = await allInputs(page);
  await inputs.getByLabel("Find an input").fill("sagemaker");
  assert.equal(await inputs.locator(".field-grid .field").count(), 1);
  await control(page, "every_option.managed_uplift").fill("20");
  assert.deepEqual(await bars(page), ["$2,400", "$3,000"]);
  await (await reveal(page, "options.b.managed_uplift")).fill("0");
  assert.deepEqual(await bars(page), ["$2,400", "$2,500"]);
  assert.match(await inputs.innerText(), /Set apart for Second/);
  await button(inputs, "Use this one for all").click();
  assert.deepEqual(await bars(page), ["$2,400", "$3,000"]);
});

test("a seller of single chips joins a cluster with as many, and a later difference is pointed out", async (t) => {
  const offers = [{ region: "eu-west-1", purchase: "on_demand", usd_per_node_hour: 2 }];
  const single = { provider: "Testcloud", name: "single", accelerator: "h100", accelerators: 1, offers };
  const page = await openScenario(t, { ...plainRun(), catalog: { instances: [single] } });
  await button(page, "Add an option").click();
  await page.getByRole("searchbox").fill("h100 sagemaker");
  await page.getByRole("dialog").getByRole("textbox", { name: "Managed-service uplift" }).waitFor();
  await page.getByRole("searchbox").fill("testcloud europe");
  await button(page, /^Choose/).click();
  // 16 chips for 100 hours at $2.
  assert.equal(await costOf(page, "single"), "$3,200");
  await control(page, "options.a.nodes").fill("4");
  await page.getByText(/This is 32 chips, but .* has 16 chips/).waitFor();
  await button(page, "Make them equal").click();
  assert.equal(await costOf(page, "single"), "$6,400");
});

test("a job measured in steps asks each card for its speed", async (t) => {
  const page = await openScenario(t, plainRun());
  await page.getByRole("button", { name: "Give steps instead" }).click();
  assert.match(await verdict(page), /No option can be priced yet/);
  await editOptions(page);
  await control(page, "options.a.steps_per_second").pressSequentially("0.25");
  assert.equal(await control(page, "options.a.steps_per_second").inputValue(), "0.25");
  // 100,000 steps at 0.25 a second are 111.1 hours, on two nodes at $10.
  assert.equal(await costOf(page, "a"), "$2,220");
});

test("one utilisation, levels and a series that say the same cost the same", async (t) => {
  const page = await openScenario(t, BUY_OR_RENT);
  await control(page, "workload.utilization").fill("50");
  const costs = () => bars(page);
  const steady = await costs();
  await control(page, "workload.demand_shape").selectOption({ label: "An hourly series" });
  await control(page, "workload.demand_series").fill("8\n0\n0\n8");
  assert.deepEqual(await costs(), steady);
  await control(page, "workload.demand_shape").selectOption({ label: "A few levels" });
  await control(page, "workload.demand.0.share").fill("50");
  assert.deepEqual(await costs(), steady);
  await page.getByRole("button", { name: "Add a level" }).click();
  await control(page, "workload.demand.1.share").fill("80");
  assert.match(await page.locator(".rows-editor .error").innerText(), /\w/);
  assert.match(await verdict(page), /out of date/);
});

async function addToPlan(page, runs) {
  await allInputs(page);
  await page.getByLabel("Runs a year").fill(runs);
  await button(page, "Add to the plan").click();
  await page.locator(".work-parts").waitFor();
  await upToDate(page);
  return exportedScenario(page);
}

test("a repeated job joins the plan with its prices, data, constraints and chips", async (t) => {
  const speed = { tokens_per_s_per_accelerator: 1000 };
  const block = { kind: "cloud", instance: "trn2.48xlarge", region: "us-east-2", purchase: "capacity_block" };
  const job = bare(
    { ...MEASURED_TRAINING.workload, data_gb: 300 },
    [
      p5({ id: "p5", purchase: "capacity_block", nodes: 2, usd_per_node_hour: 10, ...speed }),
      { id: "trn2", ...block, usd_per_node_hour: 35.76, ...speed },
    ],
    { constraints: { region: "us" }, every_option: { contingency_share: 0.1 } },
  );
  const sent = await addToPlan(await openScenario(t, job), "10");
  const [{ accelerators, utilization }] = sent.workload.parts;
  // Ten runs of five days on 16 chips.
  assert.deepEqual([accelerators, utilization, sent.workload.data_gb], [16, 0.137, 300]);
  assert.deepEqual([sent.constraints, sent.every_option], [job.constraints, job.every_option]);
  const terms = ({ instance, purchase, usd_per_node_hour }) => [instance, purchase, usd_per_node_hour];
  assert.deepEqual(sent.options.slice(1, 3).map(terms), job.options.map(terms));
});

test("a job of minutes, once a year, can be added too", async (t) => {
  const job = { version: 1, workload: { kind: "training", model: "llama3-8b", method: "lora", tokens: 5e7 } };
  const page = await openScenario(t, { ...job, options: [p5({ id: "p5", usd_per_node_hour: 10 })] });
  await addToPlan(page, "1");
  assert.match(await costOf(page, "p5"), /^\$\d/);
  assert.doesNotMatch(await verdict(page), /out of date|cannot be priced/);
});

test("a constraint rules options out", async (t) => {
  const page = await openScenario(t, BUY_OR_RENT);
  await control(page, "workload.utilization").fill("10");
  assert.equal(await costOf(page, "rent"), "$35,000");
  await (await reveal(page, "constraints.on_site")).check();
  assert.match(await page.locator(".follow-ups").innerText(), /constraints cost \$65,000/);
});

test("options are added from the catalogue, duplicated and removed", async (t) => {
  const page = await openScenario(t, BUY_OR_RENT);
  await page.getByRole("button", { name: "Add an option" }).click();
  await page.locator('input[type="search"]:focus').waitFor();
  await page.getByRole("button", { name: "Mix a base" }).click();
  await page.getByRole("searchbox").fill("p5.48 commitment 3 years");
  await page.getByRole("button", { name: /^Choose H100 on AWS, commitment/ }).click();
  await page.getByRole("searchbox").fill("p5.48 spot us-west-2");
  await page.getByRole("button", { name: /^Choose/ }).click();
  assert.match(await costOf(page, "hybrid"), /^\$\d/);
  await card(page, "own")
    .getByRole("button", { name: /^Duplicate/ })
    .click();
  assert.equal(await costOf(page, "own-2"), await costOf(page, "own"));
  await card(page, "own")
    .getByRole("button", { name: /^Remove/ })
    .click();
  assert.equal(await page.locator(".card").count(), 3);
});

test("a name with markup in it stays text everywhere", async (t) => {
  const page = await openScenario(t, ESTIMATED);
  const name = '<b id="bold">Ours</b> & "theirs"';
  await editOptions(page);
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
  const page = await openScenario(t, ESTIMATED);
  await (await reveal(page, "options.p5.instance")).selectText();
  await page.keyboard.type("p4d.24xlarge");
  assert.doesNotMatch(await verdict(page), /out of date/);
  assert.match(await card(page, "p5").locator("h3").innerText(), /^A100/);
});

test("a dearer server is dearer in the mix too", async (t) => {
  const mix = { id: "mix", kind: "hybrid", base: SERVER, burst: p5({ usd_per_node_hour: 40 }) };
  const page = await openScenario(t, { ...BUY_OR_RENT, options: [...BUY_OR_RENT.options, mix] });
  await control(page, "options.own.usd_per_node").fill("$15k per GPU");
  assert.deepEqual([await costOf(page, "own"), await costOf(page, "mix")], ["$120,000", "$120,000"]);
});

test("colocation rent can be taken from a place abroad", async (t) => {
  const page = await openScenario(t, { ...BUY_OR_RENT, assume: "typical" });
  await reveal(page, "options.own.rent_usd_per_kw_month");
  const places = card(page, "own").getByLabel("Colocation rent of a place");
  await places.selectOption("site/colocation/frankfurt");
  assert.match(await card(page, "own").getByRole("textbox", { name: "Colocation rent" }).inputValue(), /^250$/);
});

test("each place picked for electricity is a step of undo", async (t) => {
  const page = await openScenario(t, BUY_OR_RENT);
  await reveal(page, "options.own.usd_per_kwh");
  const places = card(page, "own").getByLabel("Electricity price of a place");
  const [first] = await places.selectOption({ index: 1 });
  await places.selectOption({ index: 2 });
  await page.getByRole("button", { name: "Undo" }).last().click();
  assert.equal(await places.inputValue(), first);
});
