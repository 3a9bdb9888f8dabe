// dist/flopcost.html, opened from disk in Chromium.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { quantile } from "./measure.js";

const PAGE = new URL("../../dist/flopcost.html", import.meta.url);
const OPENINGS = 9;
const KEYSTROKES = 100;

/** A new context shares no compiled code or cache with the last. */
async function open(browser) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(PAGE.href);
  await page.waitForSelector('.verdict[aria-busy="false"]');
  return page;
}

async function firstVerdict(browser) {
  const times = [];
  for (let opening = 0; opening < OPENINGS; opening++) {
    const page = await open(browser);
    times.push(await page.evaluate(() => performance.getEntriesByName("flopcost:verdict")[0].startTime));
    await page.close();
  }
  return quantile(times, 0.5);
}

/** Runs in the page: the time from an input event until the main chart shows new figures and is laid out. */
async function timeKeystroke([path, text]) {
  const box = document.querySelector(`[data-path="${path}"]:not([type="range"])`);
  const chart = document.querySelector(".cost-bars");
  const before = chart.textContent;
  const redrawn = new Promise((resolve, reject) => {
    const observer = new MutationObserver(() => chart.textContent !== before && resolve(observer.disconnect()));
    observer.observe(chart, { subtree: true, childList: true, characterData: true });
    setTimeout(reject, 10_000, new Error(`${path} = ${text} did not change the chart`));
  });
  box.focus();
  const started = performance.now();
  box.value = text;
  box.dispatchEvent(new InputEvent("input", { bubbles: true }));
  await redrawn;
  document.body.getBoundingClientRect();
  return performance.now() - started;
}

/** Types at a quick typist's pace, so the worker is still busy with the last value when the next arrives. */
async function keystrokes(browser, edit) {
  const page = await open(browser);
  const times = [];
  for (let index = 1; index <= KEYSTROKES; index++) {
    times.push(await page.evaluate(timeKeystroke, edit(index)));
    await page.waitForTimeout(100);
  }
  await page.close();
  return quantile(times, 0.95);
}

const newPrice = (index) => ["options.p5.usd_per_node_hour", String(25 + index / 2)];
const newWork = (index) =>
  index % 2 ? ["workload.tokens", `${500 + 23 * index}B`] : ["workload.deadline_days", String(40 + ((index * 7) % 61))];

export async function* page() {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  try {
    yield {
      what: `Opening the file to the first verdict, Chromium ${Number.parseInt(browser.version(), 10)}`,
      unit: "ms",
      target: 300,
      value: await firstVerdict(browser),
    };
    yield {
      what: "A price to the new totals and main chart, 95th percentile",
      unit: "ms",
      target: 16,
      value: await keystrokes(browser, newPrice),
    };
    yield {
      what: "The same for tokens and the deadline",
      unit: "ms",
      target: 100,
      value: await keystrokes(browser, newWork),
    };
  } finally {
    await browser.close();
  }
  yield {
    what: "`dist/flopcost.html`, gzipped",
    unit: "KB",
    target: 600,
    value: gzipSync(readFileSync(PAGE)).length / 1000,
  };
}
