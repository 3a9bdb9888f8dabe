import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { encodeLink } from "../../wasm/share/link.ts";
import { withOptionsFixed } from "../../web/store/suggested.ts";
import { dist, pageUrl, settled } from "./support.ts";

/** A folder that stands for a site or a disk, with the calculator in it. */
export const folder = mkdtempSync(join(tmpdir(), "flopcost-"));
copyFileSync(join(dist, "flopcost.html"), join(folder, "flopcost.html"));
after(() => rmSync(folder, { recursive: true }));

export function put(name, content) {
  writeFileSync(join(folder, name), content);
  return pathToFileURL(join(folder, name)).href;
}

export const post = (name, body) =>
  put(
    name,
    `<!doctype html><html lang="en"><meta charset="utf-8"><title>A post</title><body style="margin:0">${body}</body></html>`,
  );

/** Its options are fixed, so that an edit brings in no offer from the market. */
export const linkFor = (shared) =>
  `${pageUrl}#${encodeLink({ ...shared, scenario: withOptionsFixed(shared.scenario) })}`;

/** Text that would be markup, a formula or a template wherever it was not kept as text. */
export const AWKWARD = `=1+1 </script><b id="bold">"it's"</b> | $& [x](y)`;

/** By hand: 2 nodes × 100 hours, at $10 and at $12.50, is $2,000 and $2,500. */
export function plainRun(label = "First") {
  const p5 = { kind: "cloud", instance: "p5.48xlarge", region: "us-east-1", purchase: "on_demand", nodes: 2 };
  const options = [
    { id: "a", label, ...p5, usd_per_node_hour: 10 },
    { id: "b", label: "Second", ...p5, usd_per_node_hour: 12.5 },
  ];
  return { version: 1, title: label, assume: "nothing", workload: { kind: "run", hours: 100 }, options };
}

/** $2 a GPU-hour is $16 for a node of eight. */
export const QUOTES = `provider,accelerator,accelerators_per_node,purchase,price_usd,price_per
Nordvolt,H100,8,on demand,2,GPU hour
Spare Racks,H200,8,on demand,3,GPU hour
`;

export const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });

export async function openDialog(page, name) {
  if (name === "Link" || name === "Embed") await button(page, "Share").click();
  await button(page, name).click();
  return page.getByRole("dialog");
}

export async function downloaded(page, trigger) {
  const [download] = await Promise.all([page.waitForEvent("download"), trigger.click()]);
  const bytes = readFileSync(await download.path());
  const name = basename(download.suggestedFilename());
  return { name, bytes, text: bytes.toString("utf8"), url: () => put(name, bytes) };
}

export async function save(page) {
  const file = await downloaded(page, button(await openDialog(page, "Share"), "Save this page"));
  await page.keyboard.press("Escape");
  return file;
}

export async function chooseFile(page, name, content) {
  const dialog = await openDialog(page, "Import");
  await dialog
    .locator('input[type="file"]')
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  return dialog;
}

/** Keeps both quotes as prices, and compares one. */
export async function addQuote(page) {
  await button(await chooseFile(page, "quotes.csv", QUOTES), "Keep these prices").click();
  const dialog = await chooseFile(page, "quotes.csv", QUOTES);
  await button(dialog, /^Compare .*Nordvolt/).click();
  await settled(page);
}

export async function copiedLink(page) {
  const dialog = await openDialog(page, "Link");
  const link = await dialog.getByRole("textbox", { name: /^Link/ }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}

export async function exportedScenario(page) {
  const dialog = await openDialog(page, "Export");
  const { text } = await downloaded(page, button(dialog, "Scenario (JSON)"));
  await page.keyboard.press("Escape");
  return JSON.parse(text);
}

/** Each option's cost, as the main chart shows it. */
export async function bars(scope) {
  await settled(scope);
  return scope.locator("main .cost-bars .bar-figure").allTextContents();
}

export const strictly = (code) => code.replace(/sandbox="[^"]*"/, 'sandbox="allow-scripts"');

export async function embedIn(page, index = 0) {
  const element = page.locator("iframe").nth(index);
  await element.scrollIntoViewIfNeeded();
  const frame = await (await element.elementHandle()).contentFrame();
  await settled(frame);
  return frame;
}
