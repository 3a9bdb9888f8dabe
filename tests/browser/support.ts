/** Opens the built page from disk in the system's Chromium. FLOPCOST_DIST names another folder than dist/. */
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join, resolve } from "node:path";
import { after, type TestContext } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const dist = resolve(process.env.FLOPCOST_DIST ?? fileURLToPath(new URL("../../dist", import.meta.url)));
export const pageUrl = pathToFileURL(join(dist, "flopcost.html")).href;

export const PHONE = { width: 375, height: 740 };
export const TABS = ["Train a model", "Buy or rent", "Serve a model", "Price a cluster"];

export function findProgram(...names: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

let launched: Promise<Browser> | undefined;

/** One browser for each test file. */
export function browser() {
  const executablePath = process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");
  launched ??= chromium.launch(executablePath ? { executablePath } : { channel: "chrome" });
  return launched;
}

after(async () => (await launched)?.close());

interface Opening extends BrowserContextOptions {
  url?: string;
  /** Runs before the page loads. */
  prepare?: (page: Page) => Promise<unknown>;
  /** False for a page with no verdict of its own. */
  settle?: boolean;
}

/** A new page with the network off. The test fails if it throws, logs an error or asks another machine for anything. */
export async function openPage(test: TestContext, { url = pageUrl, prepare, settle = true, ...options }: Opening = {}) {
  const offline = url.startsWith("file:");
  const context = await (await browser()).newContext({ viewport: { width: 1280, height: 800 }, offline, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(15_000);
  const mishaps: string[] = [];
  page.on("pageerror", (error) => mishaps.push(error.stack ?? error.message));
  page.on("console", (message) => message.type() === "error" && mishaps.push(message.text()));
  context.on("request", (request) => {
    if (!/^(file:|blob:|data:|http:\/\/127\.0\.0\.1[:/])/.test(request.url())) mishaps.push(`fetched ${request.url()}`);
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(mishaps, []);
  });
  await prepare?.(page);
  await page.goto(url);
  if (settle) await settled(page);
  return page;
}

/** Waits until the page is live and the verdict has all of its analyses. */
export const settled = (page: Page) => page.waitForSelector('html:not([data-start]) .verdict[aria-busy="false"]');

export async function verdict(page: Page) {
  await settled(page);
  return page.locator(".verdict").first().innerText();
}

export async function openTab(page: Page, name: string) {
  await page.getByRole("tab", { name }).click();
  await settled(page);
}

/** The text box, list or tick box for an input. */
export const control = (page: Page, path: string) => page.locator(`[data-path="${path}"]:not([type="range"])`).first();

export const VIEWS = ["Options", "What if", "Bill", "Market", "Details"];

/** Waits until nothing on the page is out of date and every chart is drawn. */
export const upToDate = (page: Page) =>
  page.waitForFunction(
    () => !document.querySelector('main [aria-busy="true"], main .pending, main .drawing:not(.off-stage):empty'),
  );

async function chooseView(page: Page, name: string) {
  await page.getByRole("tab", { name, exact: true }).click();
  const view = page.getByRole("tabpanel", { name, exact: true });
  await view.waitFor();
  return view;
}

/** Opens one of the views under the first screen, and waits for its analyses. */
export async function openView(page: Page, name: string) {
  const view = await chooseView(page, name);
  await upToDate(page);
  return view;
}

async function openFold(page: Page, id: string) {
  await chooseView(page, "Options");
  const closed = page.locator(`#${id} > details:not([open]) > summary`);
  if (await closed.count()) await closed.click();
  await page.locator(`#${id} > details > .disclosure-body`).waitFor();
  return page.locator(`#${id}`);
}

export const editOptions = (page: Page) => openFold(page, "cards");
export const allInputs = (page: Page) => openFold(page, "inputs");

/** Opens both folds of the Options view, which hold every input. */
export async function showEverything(page: Page) {
  await editOptions(page);
  await allInputs(page);
  await upToDate(page);
}

const axeSource = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** What axe finds against WCAG 2.2 AA and its own best practices, a line for each element. */
export async function axeViolations(page: Page): Promise<string[]> {
  await page.evaluate(axeSource);
  return page.evaluate(`axe
    .run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"], resultTypes: ["violations"] })
    .then(({ violations }) => violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => id + ": " + html)))`);
}

export const card = (page: Page, id: string) => page.locator(`#option-${id}`);

/** Goes to the options' cards, to all inputs, or to a view. */
export function jumpTo(page: Page, place: string) {
  if (place === "Options") return editOptions(page);
  return place === "All inputs" ? allInputs(page) : openView(page, place);
}

/** Opens groups, as somebody hunting for it would, until an input's control shows. */
export async function reveal(page: Page, path: string) {
  const [scope, id] = path.split(".");
  await jumpTo(page, scope === "options" ? "Options" : "All inputs");
  const within = scope === "options" ? card(page, id) : page.locator("#inputs");
  const wanted = within.locator(`[data-path="${path}"]`);
  while ((await wanted.count()) === 0) {
    const bodies = await within.locator(".disclosure-body").count();
    await within.locator("details:not([open]) > summary").first().click({ timeout: 5000 });
    await within.locator(".disclosure-body").nth(bodies).waitFor();
  }
  return wanted;
}
