/**
 * The ready-made examples, used as a reader would and checked by hand. Each test types the prices that its
 * arithmetic uses, so that it outlives a refresh of the catalogue.
 */
import assert from "node:assert/strict";
import { test } from "node:test";
import { card, control, jumpTo, openPage, PHONE, reveal, settled, verdict } from "./support.ts";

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

async function openExample(t, id, typed = {}, options = {}) {
  const page = await openPage(t, options);
  await page.getByLabel("Example").selectOption(id);
  await jumpTo(page, "Options");
  for (const [path, text] of Object.entries(typed)) await control(page, path).fill(text);
  await settled(page);
  return page;
}

async function assumeNothing(page) {
  await jumpTo(page, "All inputs");
  await control(page, "assume").selectOption({ label: "Assume nothing" });
}

const cost = async (page, id) => figure(await card(page, id).locator(".card-total strong").innerText());

async function answer(page) {
  return `${await verdict(page)}\n${await page.locator(".follow-ups").innerText()}`;
}

async function billOf(page, label) {
  await jumpTo(page, "Bill");
  await page.locator("#bill").getByRole("button", { name: label }).click();
  const amount = async (row) => figure(await page.locator(`.bill ${row} .number`).first().innerText());
  return { line: (id) => amount(`[data-line="${id}"]`), total: () => amount("tfoot") };
}

async function keyFigure(page, id, heading) {
  await page.waitForFunction(() => !document.querySelector(".key-figures .pending"));
  const headings = await page.locator(".key-figures thead th").allInnerTexts();
  return page.locator(`.key-figures [data-option="${id}"] > *`).nth(headings.indexOf(heading)).innerText();
}

test("70B on 1T tokens: Trainium2, H100 or buy?", async (t) => {
  const page = await openExample(t, "pretrain", {
    "options.trn2.usd_per_node_hour": "35.76",
    "options.p5.usd_per_node_hour": "47.76",
  });
  const said = await answer(page);
  assert.match(said, /Owned H100 takes \$[\d.]+M up front/);
  assert.match(said, /Porting to Trainium2 costs.*must be over before the 60 days start/);

  // A Trainium2 rents for (35.76 / 16) / (47.76 / 8) = 0.374 of an H100, so must be about that fast. The port adds a little.
  const h100 = figure(await keyFigure(page, "p5", "Tokens/s per chip"));
  const needed = figure(said, "sustains more than ");
  near(needed, 0.374 * h100, 0.12);
  await control(page, "options.trn2.tokens_per_s_per_accelerator").fill(String(Math.round(needed * 1.1)));
  assert.ok((await cost(page, "trn2")) < (await cost(page, "p5")));
  assert.match(await answer(page), /repaid after 1 run against/);

  // 1e12 tokens at 400 a second on each of 16 chips are 43,403 node-hours.
  await control(page, "options.trn2.tokens_per_s_per_accelerator").fill("400");
  await assumeNothing(page);
  near(await (await billOf(page, "Trainium2")).line("compute"), 43_403 * 35.76, 1e-4);
});

test("fine-tuning 8B: the cheaper hour makes the cheaper model only if the chip keeps up", async (t) => {
  const page = await openExample(
    t,
    "finetune",
    { "options.trn1n.usd_per_node_hour": "24.78", "options.p5.usd_per_node_hour": "55.04" },
    { viewport: PHONE },
  );
  await (await reveal(page, "options.p5.tokens_per_s_per_accelerator")).fill("8000");
  await control(page, "options.trn1n.tokens_per_s_per_accelerator").fill("1200");
  await assumeNothing(page);
  near(await cost(page, "p5"), (5e9 / (8 * 8000) / 3600) * 55.04, PRINTED);
  near(await cost(page, "trn1n"), (5e9 / (16 * 1200) / 3600) * 24.78, PRINTED);
  const said = await answer(page);
  assert.match(said, /^H100 costs least/);
  assert.match(said, /Trainium1? has the cheaper chip-hour, \$1\.55 against \$6\.88/);
  near(figure(said, "sustains more than "), 8000 * (24.78 / 16 / 6.88), 0.01);
});

test("16 p5 nodes for 48 hours, and spot at two interruptions a day", async (t) => {
  const page = await openExample(t, "cluster", {
    "options.rent.usd_per_node_hour": "55.04",
    "options.spot.usd_per_node_hour": "20",
  });
  const bill = await billOf(page, "on demand");
  assert.equal(await bill.line("compute"), Math.round(16 * 48 * 55.04));
  assert.equal(await bill.line("setup"), Math.round(16 * 4 * 55.04));
  assert.ok((await bill.total()) > 16 * 52 * 55.04);

  // Young's rule: checkpoints of 2 minutes every sqrt(2 × 2 × 720) = 54 cost 7.5%, and 45 minutes a stop 6.3% more.
  const spot = await billOf(page, "spot");
  near(await spot.line("interruptions"), 16 * 48 * 20 * (1.075 * 1.063 - 1), 0.1);
  assert.match(
    await answer(page),
    /^Spot costs least[\s\S]*Spot needs a discount of 1?\d% [\s\S]*no promise of capacity/,
  );

  await control(page, "options.rent.nodes").fill("32");
  assert.match(await card(page, "spot").innerText(), /32 nodes/);
});

test("24 A100 nodes for a year: a commitment pays above the ratio of the two prices", async (t) => {
  const page = await openExample(t, "a100s", {
    "options.rent.usd_per_node_hour": "27.45",
    "options.commit.usd_per_node_hour": "17.40",
  });
  assert.match(await keyFigure(page, "commit", "Break-even utilisation"), /^above 6\d%/);
  await assumeNothing(page);
  near(await cost(page, "rent"), 24 * 8760 * 0.7 * 27.45, PRINTED);
  near(await cost(page, "commit"), 24 * 8760 * 17.4, PRINTED);
  // 17.40 / 27.45 is 63.4%, and at 63% the commitment still loses.
  assert.equal(await keyFigure(page, "commit", "Break-even utilisation"), "above 64%");
});

test("64 H100s with eight months' lead time: the wait is rented, and the memo prints", async (t) => {
  const page = await openExample(t, "lead-time", {
    "options.own.usd_per_node": "255,000",
    "options.commit.usd_per_node_hour": "23.78",
  });
  await (await reveal(page, "options.own.bridge_usd_per_node_hour")).fill("55.04");
  const bill = await billOf(page, /^Owned H100$/);
  assert.equal(await bill.line("servers"), 8 * 255_000);
  near(await bill.line("bridge"), 8 * 8 * 730 * 0.55 * 55.04, 1e-5);
  near(figure(await keyFigure(page, "commit", "Cash committed")), 8 * 36 * 730 * 23.78, PRINTED);

  const [headline] = (await verdict(page)).split("\n");
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator(".memo-decision").innerText(), headline);
});

test("70B at a million tokens of context", async (t) => {
  const page = await openExample(t, "long-context");
  // 141 GB of weights and 328 GB of cache overflow five H100s of 80 GB, so it takes at least six.
  assert.ok(figure(await card(page, "p5").innerText(), "nodes? \\(") >= 6);
  assert.match(await answer(page), /One request needs at least \d+ chips/);

  // 0.01 requests a second are 26,280 a month, each of a million tokens in and a thousand out.
  const [monthly, input, output] = await Promise.all(
    ["A month", "Per million input tokens", "Per million output tokens"].map(async (heading) =>
      figure(await keyFigure(page, "p5", heading)),
    ),
  );
  near(26_280 * (input + output / 1000), monthly, 2 * PRINTED);
});

test("Trainium3 ties at the price that the verdict gives", async (t) => {
  const page = await openExample(t, "trainium3");
  assert.match(await card(page, "trn3").innerText(), /needs a figure/);
  const tie = figure(await verdict(page), "Trainium3 would have to rent for under ");
  await control(page, "options.trn3.usd_per_node_hour").fill(String(tie));
  near(await cost(page, "trn3"), Math.min(await cost(page, "tpu"), await cost(page, "b200")), 2 * PRINTED);
});

test("a typed API price gives the traffic at which self-hosting pays", async (t) => {
  const page = await openExample(t, "chat", {
    "options.api.usd_per_million_input_tokens": "0.9",
    "options.api.usd_per_million_output_tokens": "2",
  });
  const requests = figure(await control(page, "workload.requests_per_second").inputValue()) * 730 * 3600;
  near(figure(await keyFigure(page, "api", "A month")), (requests * (2000 * 0.9 + 400 * 2)) / 1e6, PRINTED);
  assert.match(await answer(page), /Self-hosting on .* pays above [\d.,]+ requests? a second/);
});
