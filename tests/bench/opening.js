// How soon the built page shows its answer and takes an edit, and how large it is.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { inChromium, open, PAGE, settled } from "./browser.js";
import { quantile } from "./measure.js";

const OPENINGS = Number(process.env.OPENINGS ?? 9);

/** Runs in the page. The largest text is the answer or comes after it, so a header painted alone does not count. */
const largestPaint = () =>
  new Promise((resolve) => {
    const observer = new PerformanceObserver((list) => resolve(list.getEntries().at(-1).startTime));
    observer.observe({ type: "largest-contentful-paint", buffered: true });
  });

/** The two pages take turns, so that both meet the same load. Nothing is asked of a page while it starts. */
async function openings(browser, blank) {
  const times = { blank: [], drawn: [], ready: [] };
  for (let opening = 0; opening < OPENINGS; opening++) {
    const empty = await open(browser, blank);
    await empty.waitForTimeout(200);
    times.blank.push(await empty.evaluate(largestPaint));
    await empty.close();

    const page = await open(browser);
    await page.waitForTimeout(600);
    await settled(page);
    times.drawn.push(await page.evaluate(largestPaint));
    times.ready.push(await page.evaluate(() => performance.getEntriesByName("flopcost:verdict")[0].startTime));
    await page.close();
  }
  return Object.fromEntries(Object.entries(times).map(([name, samples]) => [name, quantile(samples, 0.5)]));
}

async function* timings(browser) {
  const folder = mkdtempSync(join(tmpdir(), "flopcost-"));
  writeFileSync(join(folder, "blank.html"), "<!doctype html><title>Blank</title><p>Blank");
  const { blank, drawn, ready } = await openings(browser, pathToFileURL(join(folder, "blank.html")).href);
  rmSync(folder, { recursive: true });
  yield { what: `A blank page drawn, Chromium ${Number.parseInt(browser.version(), 10)}`, unit: "ms", value: blank };
  yield { what: "The first answer drawn", unit: "ms", value: drawn };
  yield { what: "The same, over the blank page", unit: "x", target: 3, value: drawn / blank };
  yield { what: "Ready to answer an edit", unit: "ms", target: 350, value: ready };
}

export async function* opening() {
  yield* inChromium(timings);
  const html = readFileSync(PAGE, "utf8");
  const gzipped = (text) => gzipSync(text).length / 1000;
  yield { what: "`dist/flopcost.html`, gzipped", unit: "KB", target: 700, value: gzipped(html) };
  const drawn = html.slice(0, html.indexOf('id="flopcost-answers"'));
  yield { what: "Of that, to the end of the drawn page", unit: "KB", target: 30, value: gzipped(drawn) };
}
