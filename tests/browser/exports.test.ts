import assert from "node:assert/strict";
import { test } from "node:test";
import Papa from "papaparse";
import { AWKWARD, bars, button, chooseFile, downloaded, linkFor, openDialog, plainRun } from "./sharing-support.ts";
import { axeViolations, control, openPage, openTab, openView, PHONE, TABS, verdict } from "./support.ts";

const awkward = linkFor({ scenario: plainRun(AWKWARD) });

test("each export holds the figures on the screen", async (t) => {
  const page = await openPage(t, { url: awkward });
  await control(page, "workload.hours").fill("200");
  const dialog = await openDialog(page, "Export");
  const exported = (name) => downloaded(page, button(dialog, name));
  const rows = async (name) => Papa.parse((await exported(name)).text, { header: true, skipEmptyLines: true }).data;

  const comparison = await rows("Comparison (CSV)");
  assert.deepEqual(
    comparison.map((row) => [row.Option, row["Total (USD)"]]),
    [
      [`'${AWKWARD}`, "4000"],
      ["Second", "5000"],
    ],
  );
  const bill = (await rows("Bill (CSV)")).at(-1);
  assert.deepEqual([bill.Quantity, bill["Rate (USD per unit)"], bill["Amount (USD)"]], ["400", "12.5", "5000"]);
  const flow = await rows("Cash flow (CSV)");
  assert.equal(
    flow.reduce((sum, row) => sum + Number(row["Second (USD)"]), 0),
    5000,
  );

  const markdown = (await exported("Summary (Markdown)")).text.replaceAll("\\", "");
  assert.ok(markdown.includes(await page.locator(".verdict-headline").innerText()));
  const workbook = await exported("Workbook (xlsx)");
  assert.match(workbook.name, /\.xlsx$/);
  assert.equal(workbook.text.slice(0, 2), "PK");

  const other = await openPage(t);
  await button(await chooseFile(other, "s.json", (await exported("Scenario (JSON)")).bytes), "Open it").click();
  assert.deepEqual(await bars(other), ["$4,000", "$5,000"]);
});

test("a chart's SVG stands alone with its title, price date and labels as text, and its PNG is drawn", async (t) => {
  const page = await openPage(t, { url: awkward });
  const svg = await downloaded(page, button(page, /^SVG of Total cost/));
  assert.doesNotMatch(svg.text, /var\(/);
  const picture = await openPage(t, { url: svg.url(), settle: false });
  const words = (await picture.locator("text").allTextContents()).join(" ");
  for (const part of ["Total cost in US dollars", "$2,500", AWKWARD, "Prices "]) assert.ok(words.includes(part), part);
  assert.equal(await picture.locator("parsererror, script, #bold").count(), 0);

  const png = await downloaded(page, button(page, /^PNG of Total cost/));
  assert.equal(png.bytes.toString("latin1", 1, 4), "PNG");
  const width = Number(/^<svg[^>]* width="(\d+)"/.exec(svg.text)[1]);
  assert.equal(png.bytes.readUInt32BE(16), 3 * width);
  const colours = await page.evaluate(async (data) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${data}` });
    await image.decode();
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    return new Set(new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer)).size;
  }, png.bytes.toString("base64"));
  assert.ok(colours > 10, `${colours} colours`);
});

test("every chart in the first tab's views can be downloaded", async (t) => {
  const page = await openPage(t);
  let charts = 0;
  for (const name of ["What if", "Details"]) {
    const view = await openView(page, name);
    for (const figure of await view.locator("figure.chart:visible").all()) {
      const { text } = await downloaded(page, button(figure, /^SVG of/));
      assert.match(text, /Prices (as of|from) \d/);
      assert.doesNotMatch(text, /var\(/);
      charts++;
      // Chromium drops downloads that come faster than ten a second.
      await page.waitForTimeout(120);
    }
  }
  assert.ok(charts > 3, `${charts} charts`);
});

test("printing any tab gives a readable memo of two or three pages in place of the page", async (t) => {
  const page = await openPage(t);
  for (const name of TABS) {
    await openTab(page, name);
    const [headline] = (await verdict(page)).split("\n");
    for (const format of ["A4", "Letter"]) {
      const pages = (await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length;
      assert.ok(pages === 2 || pages === 3, `${name}: ${pages} pages of ${format}`);
    }
    await page.emulateMedia({ media: "print" });
    const memo = await page.locator("body").innerText();
    for (const part of [headline, "Cash in all", "Cost, as in the decision", "Assumptions that matter", "Sources"])
      assert.ok(memo.includes(part), `${name}: ${part}`);
    assert.doesNotMatch(
      memo,
      /github\.com|\.(json|csv|md)\b|@[\da-f]{7}|\$0(?![.\d])|(?<![.,\w])1 [a-z-]{3,}s\b|conditional/,
    );
    assert.doesNotMatch(memo, /\b(Give|State|Set|Click|Add) (a|an|it|one|each)\b/);
    const sizes = await page
      .locator(".memo :is(p, li, th, td):visible")
      .evaluateAll((all) => all.map((element) => Number.parseFloat(getComputedStyle(element).fontSize)));
    assert.ok(Math.min(...sizes) >= 12, "nine points");
    assert.ok(await page.locator(".memo .cost-bars .winner").first().isVisible());
    assert.equal(await page.locator("button:visible").count(), 0);
    await page.emulateMedia({ media: null });
  }
});

test("the comparison holds the payback and the break-even of the table on the screen", async (t) => {
  // $100,000 against $20 an hour for two years is 28.5% of the time; at half the time it is repaid in month 14.
  const workload = { kind: "capacity", accelerator: "h100", accelerators: 8, utilization: 0.5, months: 24 };
  const own = { id: "own", kind: "owned", accelerator: "h100", usd_per_node: 100_000, life_months: 24 };
  const rent = { ...plainRun("Renting").options[0], nodes: 1, usd_per_node_hour: 20 };
  const scenario = { version: 1, assume: "nothing", workload, options: [own, rent] };
  const page = await openPage(t, { url: linkFor({ scenario }) });
  const { text } = await downloaded(page, button(await openDialog(page, "Export"), "Comparison (CSV)"));
  const [row] = Papa.parse(text, { header: true }).data;
  assert.deepEqual(
    [row["Payback against Renting (month)"], row["Utilisation at which it beats Renting"]],
    ["14", "above 29%"],
  );
});

test("each dialog opens and closes by keyboard, fits a phone and passes axe", async (t) => {
  const page = await openPage(t, { viewport: { ...PHONE, width: 320 }, colorScheme: "dark" });
  for (const name of ["Share", "Export", "Import"]) {
    await button(page, name).press("Enter");
    const dialog = page.getByRole("dialog");
    await page.keyboard.press("Tab");
    assert.ok(await dialog.evaluate((box) => box.contains(document.activeElement)), name);
    assert.ok(await dialog.evaluate((box) => box.scrollWidth <= box.clientWidth), name);
    assert.deepEqual(await axeViolations(page), [], name);
    await page.keyboard.press("Escape");
    await dialog.waitFor({ state: "detached" });
    assert.equal(await page.evaluate(() => document.activeElement.textContent), name);
  }
});

test("the memo is dated by the reader's own calendar", async (t) => {
  const prepare = (opening) => opening.clock.setFixedTime("2040-01-02T03:00Z");
  const page = await openPage(t, { timezoneId: "America/Los_Angeles", prepare });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.match(await page.locator(".memo header").textContent(), /Printed 1 Jan 2040/);
});
