import assert from "node:assert/strict";
import { test } from "node:test";
import Papa from "papaparse";
import { costOf, fieldOf, typeOver } from "./form-support.ts";
import { button, downloaded, linkFor, openDialog } from "./sharing-support.ts";
import {
  allInputs,
  axeViolations,
  card,
  control,
  editOptions,
  openPage,
  openView,
  PHONE,
  upToDate,
  VIEWS,
  verdict,
} from "./support.ts";

/** Two nodes, always busy for 36 months: 52,560 node-hours, or 420,480 chip-hours. The list price is $40 a node-hour. */
const url = linkFor({
  scenario: {
    version: 1,
    assume: "nothing",
    workload: { kind: "capacity", accelerator: "h100", accelerators: 16, utilization: 1, months: 36 },
    options: [{ id: "list", kind: "cloud", instance: "p5.48xlarge", region: "us-east-1", usd_per_node_hour: 40 }],
    every_option: { node_kw: 8, usd_per_kwh: 0.1, life_months: 36 },
  },
});

async function quoteForm(page) {
  await button(page, "Add an option").click();
  const dialog = page.getByRole("dialog");
  await button(dialog, "Type in a quote").click();
  await dialog.getByLabel("Seller").waitFor();
  return dialog;
}

async function addQuote(page, choices, answers) {
  const dialog = await quoteForm(page);
  for (const [label, choice] of Object.entries(choices))
    await dialog.getByRole("combobox", { name: label }).selectOption(choice);
  for (const [label, text] of Object.entries(answers))
    await dialog.getByRole("textbox", { name: new RegExp(`^${label}`) }).fill(text);
  await button(dialog, "Use this quote").click();
  await dialog.waitFor({ state: "detached" });
}

async function addFiveQuotes(page) {
  const whole = { "Priced for": "node" };
  await addQuote(page, {}, { Seller: "Acme", Price: "2.10", Term: "12", "Paid in advance": "25%" });
  await addQuote(
    page,
    { Currency: "EUR" },
    { Seller: "Nordvolt", "Exchange rate": "0.9", Price: "1,53", Term: "2 years", "One-time fees": "9k" },
  );
  await addQuote(page, whole, { Seller: "Cirrus", Price: "20" });
  await addQuote(page, { "It is for": "lease", ...whole }, { Seller: "Lessor", Price: "9,500", Term: "36" });
  await addQuote(page, { "It is for": "buy", ...whole }, { Seller: "Maker", Price: "300k" });
}

/** A row of the side-by-side table, by each option's id. */
async function rowOf(page, name) {
  await upToDate(page);
  const table = page.locator(".side-by-side table");
  const ids = await table.locator("th[data-option]").evaluateAll((all) => all.map(({ dataset }) => dataset.option));
  const row = table.locator("tr", { has: page.getByRole("rowheader", { name: new RegExp(`^${name}`) }) });
  const cells = await row.locator("td").allInnerTexts();
  return Object.fromEntries(ids.map((id, place) => [id, cells[place].split("\n")[0]]));
}

for (const [width, viewport] of Object.entries({ desktop: { width: 1280, height: 800 }, phone: PHONE })) {
  test(`three cloud quotes, one in euros, stand beside a leased and a bought server: ${width}`, async (t) => {
    const page = await openPage(t, { url, viewport });
    await addFiveQuotes(page);
    // Power is 52,560 × 8 kW × $0.10 = $42,048. Nordvolt's €1.53 is $1.70, for two whole terms, with $10,000 of fees.
    assert.deepEqual(await rowOf(page, "Cost"), {
      maker: "$642,000",
      lessor: "$726,000",
      acme: "$883,000",
      nordvolt: "$963,000",
      cirrus: "$1.05M",
      list: "$2.1M",
    });
    assert.match(await verdict(page), /Maker's H100 servers, for \$642,000/);
    const [due, owed] = [await rowOf(page, "Due on signing"), await rowOf(page, "Cash committed")];
    assert.deepEqual([due.acme, due.nordvolt, due.lessor, due.maker], ["$73,600", "$10,000", "–", "$600,000"]);
    assert.deepEqual([owed.acme, owed.nordvolt, owed.lessor], ["$294,000", "$487,000", "$684,000"]);
    const effective = await rowOf(page, "Effective rate");
    assert.deepEqual([effective.maker, effective.lessor, effective.nordvolt], ["$1.53", "$1.73", "$2.29"]);

    // $642,048 over 420,480 chip-hours; less the fees, over a third more; and $600,000 over 72 server-months.
    const ask = await rowOf(page, "Price to ask");
    assert.deepEqual(
      [ask.acme, ask.nordvolt, ask.lessor],
      ["$1.52 a chip-hour", "$1.12 a chip-hour", "$8,330 a server-month"],
    );
    await editOptions(page);
    await typeOver(control(card(page, "acme"), "options.acme.usd_per_node_hour"), "1.52 per GPU");
    assert.match(await verdict(page), /16 H100s from Acme, for \$639,000/);
    assert.equal(await costOf(page, "maker"), "$642,000");
    assert.deepEqual(await axeViolations(page), []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
  });
}

test("a bad term is refused at its field, and the quote is kept", async (t) => {
  const page = await openPage(t, { url });
  const dialog = await quoteForm(page);
  await dialog.getByLabel("It is for").selectOption("loan");
  const box = (name) => dialog.getByRole("textbox", { name: new RegExp(`^${name}`) });
  const answers = { Seller: "Bank", Price: "30k", "Share borrowed": "120", "Yearly interest": "12", Term: "36" };
  for (const [label, text] of Object.entries(answers)) await box(label).fill(text);
  await button(dialog, "Use this quote").click();
  assert.equal(await box("Share borrowed").getAttribute("aria-invalid"), "true");
  await dialog.getByText("It can be at most 100%.").waitFor();
  assert.deepEqual(await axeViolations(page), []);
  await box("Share borrowed").fill("80");
  await button(dialog, "Use this quote").click();
  assert.equal((await rowOf(page, "Due on signing")).bank, "$96,000");
  await typeOver(control(card(page, "bank"), "options.bank.loan_share"), "150");
  assert.match(await fieldOf(page, "options.bank.loan_share").innerText(), /at most 100%/);
});

test("credits show the price and the new money apart, and say that they changed the winner", async (t) => {
  const page = await openPage(t, { url });
  await addQuote(page, {}, { Seller: "Acme", Price: "4" });
  const inputs = await allInputs(page);
  await inputs.getByText("Credits and spend commitments").click();
  await button(inputs, "Add a credit").click();
  await typeOver(control(page, "finance.credits.0.usd"), "1M");
  // Twelve months of the list price are $700,800.
  assert.equal(await costOf(page, "list"), "$1.4M");
  await page.getByText("Your credits decide this: without them, Acme's H100s would win.").waitFor();
  assert.equal((await rowOf(page, "Left unspent")).list, "$299,000 of AWS credits");
  const bill = await (await openView(page, "Bill")).innerText();
  assert.match(
    bill,
    /Price\s+\$2,102,400\s+Paid with credits[^−]*−100%[^−]*−\$700,800\s+Total, in new money\s+\$1,401,600/,
  );
});

test("a currency and its rate reach every view, the exports and a link", async (t) => {
  const page = await openPage(t, { url });
  await addQuote(page, {}, { Seller: "Acme", Price: "2", Term: "36" });
  await allInputs(page);
  await control(page, "currency").selectOption("EUR");
  await typeOver(control(page, "currency.per_usd"), "0.5");
  await page.keyboard.press("Enter");
  assert.equal(await costOf(page, "acme"), "€420,000");
  await editOptions(page);
  await typeOver(control(card(page, "acme"), "options.acme.usd_per_node_hour"), "10");
  assert.equal(await costOf(page, "acme"), "€526,000");
  await allInputs(page).then((inputs) => inputs.locator("summary").first().click());

  // What is read aloud follows after a pause.
  await page.getByRole("status").filter({ hasText: "€526,000" }).waitFor({ state: "attached" });
  // The list of examples names other questions, which are asked in dollars.
  const examples = await page.locator("main select").first().innerText();
  assert.match(examples, /what do we sign/);
  for (const name of VIEWS) {
    await openView(page, name);
    const shown = (await page.locator("main").innerText()).replace(examples, "");
    assert.equal(/.{0,60}\$.{0,20}/.exec(shown)?.[0], undefined, name);
  }
  const { text } = await downloaded(page, button(await openDialog(page, "Export"), "Comparison (CSV)"));
  assert.equal(Papa.parse(text, { header: true }).data[1]["Total (EUR)"], "525600");
  await page.keyboard.press("Escape");

  const link = await (await openDialog(page, "Link")).getByRole("textbox").last().inputValue();
  assert.equal(await costOf(await openPage(t, { url: link }), "acme"), "€526,000");
});
