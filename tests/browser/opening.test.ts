/** What the page shows before its program has started, and when that never starts. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { constants, gunzipSync, gzipSync } from "node:zlib";
import { transform } from "esbuild";
import { programParts } from "../../scripts/build/parts.ts";
import { withOptionsFixed } from "../../web/store/suggested.ts";
import { AWKWARD, bars, linkFor, plainRun, put, save } from "./sharing-support.ts";
import { control, dist, openPage, pageUrl, settled } from "./support.ts";

const built = readFileSync(join(dist, "flopcost.html"), "utf8");

/** The engine does not start until `letStart`. */
const holdStart = (page) =>
  page.addInitScript(`{
    const compile = WebAssembly.compile;
    const allowed = new Promise((allow) => { window.letStart = allow; });
    WebAssembly.compile = (bytes) => allowed.then(() => compile(bytes));
  }`);

const held = (t, url = pageUrl) => openPage(t, { url, prepare: holdStart, settle: false });

async function letStart(page) {
  await page.evaluate("letStart()");
  await settled(page);
}

const drawnBars = (page) => page.locator("main .cost-bars .bar-figure").allTextContents();

function pageFromCommand(scenario) {
  const file = fileURLToPath(put("scenario.json", JSON.stringify(withOptionsFixed(scenario))));
  const options = { maxBuffer: 1e8 };
  return put("from-command.html", execFileSync(process.execPath, [join(dist, "cli.js"), "page", file], options));
}

test("the first 30 KB of the gzipped file hold the whole answer and its chart", () => {
  const start = gunzipSync(gzipSync(built).subarray(0, 30_000), { finishFlush: constants.Z_SYNC_FLUSH }).toString();
  assert.match(start, /class="verdict-headline".*\$\d.*class="bar-figure".*id="flopcost-answers"/s);
});

test("the policy allows no address and nothing unhashed", () => {
  const [, policy] = /Content-Security-Policy" content="([^"]*)"/.exec(built);
  const allowed = new Set(policy.split("; ").flatMap((directive) => directive.split(" ").slice(1)));
  const unhashed = [...allowed].filter((source) => !source.startsWith("'sha256-"));
  assert.deepEqual(unhashed.sort(), ["'none'", "'wasm-unsafe-eval'", "blob:", "data:"]);
});

test("the chart library, the importers and the exports wait for their first use", async () => {
  const { sources, sourcesAtStart, parts } = await programParts({ notices: () => "" });
  const later = ["@observablehq/plot", "papaparse", "write-excel-file", "import/read.ts", "features/what-if/what-if"];
  for (const name of later) {
    const holds = (paths) => paths.some((path) => path.includes(name));
    assert.deepEqual([name, holds(sources), holds(sourcesAtStart)], [name, true, false]);
  }
  // Safari before 16.4 cannot so much as parse a look-behind.
  const inOldSafari = (code) =>
    transform(code, { target: "safari15", logOverride: { "unsupported-regexp": "error" }, logLevel: "silent" });
  await assert.rejects(inOldSafari("found = /(?<=a)b/"));
  for (const code of Object.values(parts)) await inOldSafari(code);
});

test("the live page takes over from the drawn one with no word changed and nothing moved", async (t) => {
  const page = await held(t);
  const look = () =>
    page.evaluate(() => ({
      words: document.querySelector("#answer .verdict").textContent + document.querySelector(".cost-bars").textContent,
      boxes: [...document.querySelectorAll(".cost-bars *, [data-path], [role=tab]")].map((each) =>
        JSON.stringify(each.getBoundingClientRect()),
      ),
    }));
  const drawn = await look();
  await page.evaluate(`{
    window.waits = 0;
    const count = () => { window.waits += document.querySelectorAll("#answer .pending").length; };
    new MutationObserver(count).observe(document.body, { subtree: true, attributes: true, childList: true });
  }`);
  await letStart(page);
  assert.deepEqual(await look(), drawn);
  assert.equal(await page.evaluate("waits"), 0);
});

test("what is typed before the program starts is kept, with the focus and the caret, and answered", async (t) => {
  const page = await held(t, pageFromCommand(plainRun()));
  await control(page, "options.a.usd_per_node_hour").fill("11");
  await control(page, "workload.hours").fill("35");
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await drawnBars(page), ["$2,000", "$2,500"]);
  await letStart(page);
  // 2 nodes × 35 hours, at $11 and $12.50.
  assert.deepEqual(await bars(page), ["$770", "$875"]);
  await page.keyboard.type("0");
  assert.equal(await control(page, "workload.hours").inputValue(), "305");
  assert.deepEqual(await bars(page), ["$6,710", "$7,630"]);
});

test("a tab that is chosen before the program starts opens when it has", async (t) => {
  const page = await held(t);
  await page.getByRole("tab", { name: "Buy or rent" }).click();
  await letStart(page);
  await page.getByRole("tab", { name: "Buy or rent", selected: true }).waitFor();
});

test("a link, an embed and a reload of changed work never show the example first", async (t) => {
  const embed = { view: "chart", inputs: [], theme: "auto" };
  for (const url of [linkFor({ scenario: plainRun() }), linkFor({ scenario: plainRun(), embed })]) {
    const page = await held(t, url);
    assert.equal(await page.locator("body").innerText(), "");
    await letStart(page);
    assert.deepEqual(await bars(page), ["$2,000", "$2,500"]);
  }
  const page = await held(t);
  await letStart(page);
  await control(page, "workload.tokens").fill("400B");
  await page.reload();
  assert.equal(await page.locator("body").innerText(), "");
});

test("with scripts off, the built page, a saved one and the command's show their own answers and a note", async (t) => {
  const saved = await save(await openPage(t, { url: linkFor({ scenario: plainRun(AWKWARD) }) }));
  for (const url of [pageUrl, saved.url(), pageFromCommand(plainRun(AWKWARD))]) {
    const page = await openPage(t, { url, javaScriptEnabled: false, settle: false });
    assert.match(await page.locator(".start-note").innerText(), /^Scripts are off/);
    assert.match(await page.locator(".verdict").innerText(), url === pageUrl ? /\$\d/ : /\$2,000/);
    if (url !== pageUrl) assert.deepEqual(await drawnBars(page), ["$2,000", "$2,500"]);
    assert.equal(await page.locator("#bold").count(), 0);
  }
});

const TOO_OLD = {
  "no WebAssembly": "delete window.WebAssembly",
  "no look-behind and no decompression, as Safari before 16.4": `
    delete window.DecompressionStream;
    window.RegExp = new Proxy(RegExp, {
      construct(Real, [pattern, flags]) {
        if (/\\(\\?<[=!]/.test(pattern)) throw new SyntaxError("invalid group specifier name");
        return new Real(pattern, flags);
      },
    })`,
};

for (const [lack, script] of Object.entries(TOO_OLD)) {
  test(`a browser with ${lack} keeps the file's answer with a note, but not in place of a link's`, async (t) => {
    const opening = { prepare: (page) => page.addInitScript(script), settle: false };
    const page = await openPage(t, opening);
    assert.match(await page.locator(".start-note").innerText(), /could not start\. The answer below/);
    assert.match(await page.locator(".verdict").innerText(), /\$\d/);
    assert.ok(await control(page, "workload.tokens").isDisabled());

    const linked = await openPage(t, { ...opening, url: linkFor({ scenario: plainRun() }) });
    assert.match(await linked.locator(".start-note").innerText(), /could not start\. It cannot show/);
    assert.equal(await linked.locator(".verdict").count(), 0);
  });
}
