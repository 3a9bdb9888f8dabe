/**
 * The ready-made examples, used as a reader would and checked by hand. Each test types the prices that its
 * arithmetic uses and reads only the options that the example names, so that it outlives a refresh of the catalogue.
 */
import assert from "node:assert/strict";
import { test } from "node:test";
import { byRow } from "./analysis-support.ts";
import { allInputs, control, editOptions, openPage, openView, PHONE, reveal, settled, verdict } from "./support.ts";

const SCALES = { K: 1e3, M: 1e6, B: 1e9 };

/** The figure that follows some words on the page. */
function figure(text, before = "") {
  const [, digits, scale] =
    new RegExp(`${before}\\$?(\\d[\\d,]*(?:\\.\\d+)?)([KMB]\\b)?`).exec(text) ??
    assert.fail(`no "${before}" in: ${text}`);
  return Number(digits.replaceAll(",", "")) * (SCALES[scale] ?? 1);
}

function near(actual, expected, share) {
  assert.ok(Math.abs(actual / expected - 1) <= share, `${actual} is not within ${share * 100}% of ${expected}`);
}

/** Three significant figures are off by half a percent at most. */
const PRINTED = 0.005;

async function type(page, values) {
  await editOptions(page);
  for (const [path, text] of Object.entries(values)) {
    const shown = control(page, path);
    await ((await shown.count()) > 0 ? shown : await reveal(page, path)).fill(text);
  }
  await settled(page);
}

async function openExample(t, id, options = {}) {
  const page = await openPage(t, options);
  await page.getByLabel("Example").selectOption(id);
  await settled(page);
  return page;
}

async function assumeNothing(page) {
  await allInputs(page);
  await control(page, "assume").selectOption({ label: "Assume nothing" });
  await settled(page);
}

const bar = (page, id) => page.locator(`.cost-bars [data-option="${id}"]`);
const cost = async (page, id) => figure(await bar(page, id).locator(".bar-figure").innerText());
const winner = (page) => page.locator(".cost-bars .winner").first().getAttribute("data-option");

/** The id of a suggested option, by the words on its bar. */
const idOf = (page, words) => page.locator(".cost-bars > li", { hasText: words }).first().getAttribute("data-option");

async function cell(page, id, row) {
  const table = (await openView(page, "Options")).locator(".side-by-side table");
  const ids = await table.locator("th[data-option]").evaluateAll((heads) => heads.map((head) => head.dataset.option));
  return (await byRow(table))[row][ids.indexOf(id)];
}

async function billOf(page, label) {
  const view = await openView(page, "Bill");
  await view.getByRole("button", { name: label }).first().click();
  return async (line) => figure(await view.locator(`[data-line="${line}"] .number`).first().innerText());
}

test("training 70B: a measured speed decides between Trainium2 and AWS's H100", async (t) => {
  const page = await openExample(t, "pretrain");
  await type(page, {
    "options.trn2.usd_per_node_hour": "35.76",
    "options.p5.usd_per_node_hour": "47.76",
    "options.p5.tokens_per_s_per_accelerator": "1000",
    "options.trn2.tokens_per_s_per_accelerator": "340",
  });
  await assumeNothing(page);
  // A Trainium2 rents for (35.76 / 16) / (47.76 / 8) = 0.374 of an H100, so it must be that fast.
  assert.ok((await cost(page, "trn2")) > (await cost(page, "p5")));
  await type(page, { "options.trn2.tokens_per_s_per_accelerator": "400" });
  assert.ok((await cost(page, "trn2")) < (await cost(page, "p5")));
  // 1e12 tokens at 400 a second on each of 16 chips are 43,403 node-hours.
  near(await (await billOf(page, "Trainium2"))("compute"), 43_403 * 35.76, 1e-4);
});

test("fine-tuning 32B: the port is why Trainium loses", async (t) => {
  const page = await openExample(t, "finetune", { viewport: PHONE });
  assert.match(
    await page.locator("#answer").innerText(),
    /Trainium\d costs \$[\d,]+ more, (mostly )?because of porting/,
  );
});

test("a smaller budget buys a later finish", async (t) => {
  const page = await openExample(t, "budget");
  const hours = async () => {
    const said = await bar(page, await winner(page)).innerText();
    const [, amount, unit] = /([\d.]+) (hour|day)/.exec(said);
    return [Number(amount) * (unit === "day" ? 24 : 1), figure(said, "(?=\\$)")];
  };
  const [soon, spent] = await hours();
  assert.ok(spent <= 250_000);
  await control(page, "workload.budget_usd").fill("200,000");
  await settled(page);
  const [later, less] = await hours();
  assert.ok(less <= 200_000 && later > soon, `${later} hours for $${less}`);
});

test("Trainium3 ties at the price that the first screen gives", async (t) => {
  const page = await openExample(t, "trainium3");
  assert.match(await bar(page, "trn3").innerText(), /needs a figure/);
  const toBeat = await cost(page, await winner(page));
  const tie = figure(await page.locator(".follow-ups").first().innerText(), "Trainium3 would have to cost under ");
  await type(page, { "options.trn3.usd_per_node_hour": String(tie) });
  // The price is rounded down, by one part in a hundred at most.
  near(await cost(page, "trn3"), toBeat, 0.01 + PRINTED);
  assert.equal(await winner(page), "trn3");
});

test("64 H100s: on demand pays for the busy hours, and a commitment for them all", async (t) => {
  const page = await openExample(t, "h100s");
  await type(page, { "options.rent.usd_per_node_hour": "55.04", "options.commit.usd_per_node_hour": "23.78" });
  await assumeNothing(page);
  near(await cost(page, "rent"), 8 * 36 * 730 * 0.55 * 55.04, PRINTED);
  near(await cost(page, "commit"), 8 * 36 * 730 * 23.78, PRINTED);
  near(figure(await cell(page, "commit", "Cash committed")), 8 * 36 * 730 * 23.78, PRINTED);
});

test("B200s with six months' delivery: the wait is rented, and the memo prints", async (t) => {
  const page = await openExample(t, "lead-time");
  await type(page, { "options.own.usd_per_node": "400,000", "options.own.bridge_usd_per_node_hour": "100" });
  const line = await billOf(page, /^(Your )?own(ed)? B200s?$/i);
  assert.equal(await line("servers"), 16 * 400_000);
  // 16 nodes for a tenth of the time and 6 for the rest are 7 on average.
  near(await line("bridge"), 7 * 6 * 730 * 100, 1e-5);

  const [headline] = (await verdict(page)).split("\n");
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator(".memo-decision").innerText(), headline);
});

test("chat: a price typed over the listed API makes it an option of our own", async (t) => {
  const page = await openExample(t, "chat");
  const api = await idOf(page, "API");
  await type(page, {
    [`options.${api}.usd_per_million_input_tokens`]: "2",
    [`options.${api}.usd_per_million_cached_tokens`]: "1",
    [`options.${api}.usd_per_million_output_tokens`]: "5",
  });
  // Half of each prompt of 2,000 tokens is cached.
  const requests = 10 * 730 * 3600;
  near(figure(await cell(page, api, "A month")), (requests * (1000 * 2 + 1000 * 1 + 400 * 5)) / 1e6, PRINTED);
  // The listed price is still on the market, and comes back beside the typed one.
  const listed = await winner(page);
  assert.notEqual(listed, api);
  assert.match(await bar(page, listed).innerText(), /API/);
});

test("agents in the EU: the prices for each token add up to the month's cost", async (t) => {
  const page = await openExample(t, "agents");
  const id = await winner(page);
  const read = async (row) => figure(await cell(page, id, row));
  const [input, output] = [await read("A million input tokens"), await read("A million output tokens")];
  // Five requests a second are 13.14M a month, each of 30,000 tokens in and 1,000 out.
  near(13.14 * (30_000 * input + 1000 * output), await read("A month"), 2 * PRINTED);
});

test("128 H100s for 48 hours, and spot at two interruptions a day", async (t) => {
  const page = await openExample(t, "cluster");
  await type(page, { "options.rent.usd_per_node_hour": "55.04", "options.spot.usd_per_node_hour": "20" });
  assert.equal(await (await billOf(page, /AWS.*on.demand/))("compute"), Math.round(16 * 48 * 55.04));
  // Young's rule: checkpoints of 2 minutes every sqrt(2 × 2 × 720) = 54 cost 7.5%, and 45 minutes a stop 6.3% more.
  near(await (await billOf(page, "spot"))("interruptions"), 16 * 48 * 20 * (1.075 * 1.063 - 1), 0.1);
  assert.match(await verdict(page), /spot price[\s\S]*can be taken back[\s\S]*a discount of 1?\d% /);

  await type(page, { "options.rent.nodes": "32" });
  assert.match(await cell(page, "spot", "Fleet"), /32 nodes/);
});
