import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { MEASURED_SERVING } from "./analysis-support.ts";
import {
  addQuote,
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
  assert.equal((await exportedScenario(page)).catalog.instances[0].offers[0].basis, "yours");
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
  await addQuote(page);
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
