// The longest that the built page keeps its main thread from the reader.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { encodeLink } from "../../wasm/share/link.ts";
import { hundredHybrids, twentyThousandPrices } from "../browser/large.ts";
import { box, inChromium, open, PAGE, settled } from "./browser.js";

/** Time for the address and the page's own copy to be brought up to date, which follows an answer. */
const KEEPING_MS = 1500;

/** Runs in the page. Chromium reports only tasks of over 50 ms. */
function watchTasks() {
  window.tasks = [];
  const note = (list) => window.tasks.push(...list.getEntries().map(({ duration }) => duration));
  new PerformanceObserver(note).observe({ type: "longtask" });
}

/** The totals are in, though the analyses behind the verdict may take much longer. */
const answered = (page) => page.waitForSelector("html:not([data-start]) #panel:not([data-working]) .cost-bars");

async function longest(page, what, act) {
  await act();
  await answered(page);
  await page.waitForTimeout(KEEPING_MS);
  const value = await page.evaluate(() => Math.max(50, ...window.tasks.splice(0)));
  return { what: `Longest block of the main thread: ${what}`, unit: "ms", target: 200, value };
}

async function importPrices(page) {
  await page.getByRole("button", { name: "Import" }).click();
  // Playwright would decode a buffer on the page's main thread, which takes longer than any task of the import.
  const folder = mkdtempSync(join(tmpdir(), "flopcost-"));
  const file = join(folder, "prices.csv");
  writeFileSync(file, twentyThousandPrices());
  await page.locator('input[type="file"]').setInputFiles(file);
  await page.locator(".import-actions .primary").click();
  rmSync(folder, { recursive: true });
}

async function* timings(browser) {
  const page = await open(browser, PAGE.href, watchTasks);
  yield await longest(page, "opening", () => settled(page));
  yield await longest(page, "importing 20,000 prices", () => importPrices(page));
  yield await longest(page, "an edit after that", () => box(page, "workload.tokens").fill("400B"));
  yield await longest(page, "a reload after that", () => page.reload());
  await page.close();

  const crowded = await open(browser, `${PAGE.href}#${encodeLink({ scenario: hundredHybrids() })}`, watchTasks);
  yield await longest(crowded, "opening 100 hybrids over 240 months", () => {});
  yield await longest(crowded, "an edit of those", () => box(crowded, "workload.accelerators").fill("128"));
}

export const blocking = () => inChromium(timings);
