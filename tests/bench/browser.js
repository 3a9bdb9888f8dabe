// Opening pages from disk in Chromium. FLOPCOST_DIST names another folder than dist/, such as an earlier build's.
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const dist = resolve(process.env.FLOPCOST_DIST ?? fileURLToPath(new URL("../../dist", import.meta.url)));
export const PAGE = pathToFileURL(join(dist, "flopcost.html"));

export async function* inChromium(measure) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  try {
    yield* measure(browser);
  } finally {
    await browser.close();
  }
}

export const settled = (page) => page.waitForSelector('html:not([data-start]) .verdict[aria-busy="false"]');

/** A new context shares no compiled code or cache with the last. `watch` runs in the page before it is read. */
export async function open(browser, url = PAGE.href, watch = undefined) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(60_000);
  if (watch) await page.addInitScript(watch);
  await page.goto(url);
  return page;
}

export const box = (page, path) => page.locator(`[data-path="${path}"]:not([type="range"])`).first();
