import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import writeXlsxFile from "write-excel-file/node";
import { MEASURED_SERVING } from "./analysis-support.ts";
import {
  bars,
  button,
  chooseFile,
  copiedLink,
  downloaded,
  exportedScenario,
  linkFor,
  openDialog,
  plainRun,
  QUOTES,
} from "./sharing-support.ts";
import { axeViolations, control, openPage, openTab, settled, TABS } from "./support.ts";

const url = linkFor({ scenario: plainRun() });

/** Fires the event that the browser would for a dropped file or pasted text. */
async function hand(page, type, text) {
  await page.evaluate(
    ([type, text]) => {
      const data = new DataTransfer();
      const settings = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      if (type === "drop") data.items.add(new File([text], "dropped.txt"));
      else data.setData("text/plain", text);
      document.body.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, settings));
    },
    [type, text],
  );
  return page.getByRole("dialog");
}

test("dropped quotes are previewed with what was skipped, and change nothing until they are kept", async (t) => {
  const page = await openPage(t, { url });
  const text = `${QUOTES}Vague Ltd,H100,8,on demand,call us,GPU hour\n`;
  let dialog = await hand(page, "drop", text);
  await dialog.getByText("2 prices understood").waitFor();
  assert.match(await dialog.innerText(), /\$16\.00 a node-hour.*1 row skipped.*call us.*row 4/s);
  assert.deepEqual(await axeViolations(page), []);
  await page.keyboard.press("Escape");
  assert.equal((await exportedScenario(page)).catalog, undefined);

  dialog = await hand(page, "drop", text);
  await button(dialog, /^Compare .*Spare Racks/).click();
  // 2 nodes × 100 hours × 8 GPUs × $3.
  assert.deepEqual(await bars(page), ["$2,000", "$2,500", "$4,800"]);
  const { catalog, options } = await exportedScenario(page);
  assert.deepEqual([catalog, options.at(-1).quoted_on], [undefined, "undated"]);

  await button(await hand(page, "drop", text), "Keep these prices").click();
  assert.equal((await exportedScenario(page)).catalog.instances[0].offers[0].basis, "yours");
});

test("a sheet's quotes join the comparison with their terms, fees and dates", async (t) => {
  const page = await openPage(t);
  await openTab(page, "Buy or rent");
  const rows = [
    "Nord;8x H100;$2/GPU/hr, 1 year, 25% upfront;$0.02/GB;2026-12-01",
    "Racks;8x H100 server;$9,500/month, 36 month lease;;",
  ];
  await button(
    await hand(page, "paste", ["Vendor;GPU;Price;Egress;Date", ...rows].join("\n")),
    "Add them all to the comparison",
  ).click();
  await page.getByText("2 quotes are in the comparison").waitFor();
  const { options } = await exportedScenario(page);
  const [rented, leased] = [
    options.find(({ provider }) => provider === "Nord"),
    options.find(({ financing }) => financing === "lease"),
  ];
  // A quarter of $16 for 8,760 hours is paid at signing, and $12 an hour is left.
  const terms = ["usd_per_node_hour", "upfront_usd_per_node", "term_months", "egress_usd_per_gb", "quoted_on"];
  assert.deepEqual(
    terms.map((key) => rented[key]),
    [12, 35_040, 12, 0.02, "2026-12-01"],
  );
  assert.deepEqual([leased.lease_usd_per_node_month, leased.lease_months], [9500, 36]);
});

test("a column's role can be changed, and its control keeps the focus", async (t) => {
  const page = await openPage(t);
  const dialog = await hand(page, "paste", "time,Belegt\n2026-03-01 00:00,2\n2026-03-01 01:00,4");
  const role = dialog.getByLabel("Belegt", { exact: true });
  await role.focus();
  await role.selectOption("nodes");
  const size = dialog.getByRole("textbox", { name: "How many accelerators has a node?" });
  await size.waitFor();
  assert.ok(await role.evaluate((select) => select === document.activeElement));
  assert.deepEqual(await axeViolations(page), []);
  await size.fill("8");
  await size.press("Enter");
  await dialog.getByText("24 accelerators on average, and 32 at the peak").waitFor();
});

test("a trace becomes the traffic, and a benchmark an option's speed once its chips are counted", async (t) => {
  const page = await openPage(t, { url: linkFor({ scenario: MEASURED_SERVING }) });
  const trace = "time,prompt_tokens,completion_tokens\n2026-03-01 10:00:00,900,40\n2026-03-01 10:00:01,300,80";
  await button(await hand(page, "drop", trace), "Use it in Serve a model").click();
  const dialog = await hand(page, "drop", JSON.stringify({ output_throughput: 1200 }));
  await dialog.getByRole("textbox", { name: "How many accelerators did it run on?" }).fill("8");
  await button(dialog, "Use this").click();
  await dialog.getByRole("group", { name: "Which option was it measured on?" }).getByRole("button").first().click();
  const { workload, options } = await exportedScenario(page);
  const set = [
    workload.requests_per_second,
    workload.input_len,
    workload.output_len,
    options[0].tokens_per_s_per_accelerator,
  ];
  assert.deepEqual(set, [2, 600, 60, 150]);
});

test("a bill is set beside our estimate, a workbook is read, and a pasted link opens", async (t) => {
  const page = await openPage(t);
  let dialog = await hand(
    page,
    "drop",
    readFileSync(new URL("../pricing/fixtures/focus.csv", import.meta.url), "utf8"),
  );
  assert.match(await dialog.getByRole("row", { name: /3 hours in us-east-1/ }).innerText(), /\$150\s+\$\d/);
  await page.keyboard.press("Escape");
  dialog = await chooseFile(
    page,
    "quotes.xlsx",
    await writeXlsxFile([
      ["GPU", "$/GPU/hr"],
      ["H100", 2.5],
    ]).toBuffer(),
  );
  await dialog.getByText("$20.00 a node-hour").waitFor();
  await page.keyboard.press("Escape");
  await button(await hand(page, "paste", url), "Open it").click();
  assert.deepEqual(await bars(page), ["$2,000", "$2,500"]);
});

test("files are read in a worker, or on the page where none will start", async (t) => {
  const page = await openPage(t, { url });
  const started = page.waitForEvent("worker", (worker) =>
    worker.evaluate("typeof serve").then(
      (type) => type === "function",
      () => false,
    ),
  );
  const rows = Array.from({ length: 300_000 }, (_, minute) => `${1_772_438_400 + 60 * minute},8`);
  await chooseFile(page, "usage.csv", `time,gpus\n${rows.join("\n")}`);
  await started;
  const alone = await openPage(t, { url, prepare: (blank) => blank.addInitScript("window.Worker = undefined") });
  await (await hand(alone, "drop", QUOTES)).getByText("2 prices understood").waitFor();
});

test("a pasted sheet whose unit is unclear is asked about", async (t) => {
  const page = await openPage(t, { url });
  const dialog = await hand(page, "paste", "Vendor\tGPU\tPrice\nNordvolt\tH100\t2.50\n");
  await button(dialog, /GPU.*hour/i).click();
  await dialog.getByText("$20.00 a node-hour").waitFor();
});

test("a file that is refused says why and loses nothing", async (t) => {
  const page = await openPage(t, { url });
  const before = await exportedScenario(page);
  const wrong = { ...plainRun(), workload: { kind: "run", hours: -1 } };
  for (const [text, reason] of [
    ["Dear Sam, lunch?", /Nothing has changed/],
    [JSON.stringify(wrong), /workload\.hours/],
  ]) {
    const dialog = await chooseFile(page, "file.txt", text);
    assert.match(await dialog.getByRole("alert").innerText(), reason);
    await page.keyboard.press("Escape");
  }
  assert.deepEqual(await exportedScenario(page), before);
});

test("a model's config becomes the model, keeps its name, and ends the speeds measured on another", async (t) => {
  const page = await openPage(t, { url: linkFor({ scenario: MEASURED_SERVING }) });
  const config = JSON.parse(readFileSync(new URL("../pricing/fixtures/config.json", import.meta.url), "utf8"));
  const text = JSON.stringify({ ...config, _name_or_path: "Orion-9" });
  await button(await chooseFile(page, "config.json", text), "Serve this model").click();
  await page.getByText("was measured before this change").waitFor();
  const { workload, catalog, options } = await exportedScenario(page);
  assert.equal(catalog.models.find(({ id }) => id === workload.model).hidden, config.hidden_size);
  assert.equal(options[0].tokens_per_s_per_accelerator, undefined);
  const reader = await openPage(t, { url: await copiedLink(page) });
  assert.match(await control(reader, "workload.model").locator("option:checked").textContent(), /^Orion-9/);
});

test("one Undo takes prices out of all four tabs", async (t) => {
  const page = await openPage(t, { url });
  await button(await chooseFile(page, "quotes.csv", QUOTES), "Keep these prices").click();
  await button(page, "Undo").first().click();
  assert.deepEqual(await bars(page), ["$2,000", "$2,500"]);
  for (const name of TABS) {
    await openTab(page, name);
    assert.equal((await exportedScenario(page)).catalog, undefined, name);
  }
});

test("usage becomes the demand of Buy or rent, and its gap is reported", async (t) => {
  const page = await openPage(t);
  const hours = [0, 1, 2, 3, 16, 17, 18, 19].map(
    (hour) => `2026-03-01 ${String(hour).padStart(2, "0")}:00,${hour < 4 ? 8 : 32}`,
  );
  const dialog = await chooseFile(page, "usage.csv", ["Time,GPUs in use", ...hours].join("\n"));
  await dialog.getByText("The samples have gaps, 12 hours in all").waitFor();
  await button(dialog, "Use it in Buy or rent").click();
  await settled(page);
  const { workload } = await exportedScenario(page);
  const levels = workload.demand.map(({ accelerators, share }) => [accelerators, share]).sort(([a], [b]) => a - b);
  assert.deepEqual(levels, [
    [8, 0.5],
    [32, 0.5],
  ]);
  assert.equal(workload.utilization, undefined);
});

test("a large file shows its progress, and can be given up", async (t) => {
  const page = await openPage(t, { url });
  const start = Date.UTC(2025, 0, 1);
  const rows = Array.from({ length: 525_600 }, (_, minute) => `${new Date(start + minute * 60_000).toISOString()},8`);
  const dialog = await chooseFile(page, "year.csv", `Time,GPUs\n${rows.join("\n")}`);
  await page.waitForFunction(() => {
    const share = document.querySelector("progress")?.value;
    return share > 0 && share < 1;
  });
  await page.keyboard.press("Escape");
  await dialog.waitFor({ state: "detached" });
  assert.deepEqual(await bars(page), ["$2,000", "$2,500"]);
});

test("the template downloads, and a chip of one's own joins the comparison", async (t) => {
  const page = await openPage(t, { url });
  const dialog = await openDialog(page, "Import");
  assert.match((await downloaded(page, button(dialog, "Download the template"))).text, /^provider,/);
  await button(dialog, "Define your own chip or server").click();
  await dialog.getByLabel("You would").selectOption("rent");
  await button(dialog, "Add it to the comparison").click();
  await dialog.getByText("Give it a name.").waitFor();
  assert.deepEqual(await axeViolations(page), []);

  const answers = { Name: "Zeta 1", "Peak speed at BF16": "900", "Memory GB": "96", "Memory bandwidth": "3k" };
  const more = { "Chip-to-chip": "400", Network: "1600", "Price to rent": "$7,50" };
  for (const [label, text] of Object.entries({ ...answers, ...more })) await dialog.getByLabel(label).fill(text);
  await button(dialog, "Add it to the comparison").click();
  assert.deepEqual(await bars(page), ["$1,500", "$2,000", "$2,500"]);
});
