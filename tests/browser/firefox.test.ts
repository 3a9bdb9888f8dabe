/** The saved page and the sandboxed embed in Firefox, over WebDriver BiDi. */

import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer, { type Browser } from "puppeteer-core";
import { encodeLink } from "../../wasm/share/link.ts";
import { iframeSnippet, RESIZE_SCRIPT } from "../../wasm/share/snippet.ts";
import { bars, setHours, until } from "./driven.ts";
import { folder, linkFor, plainRun, post, strictly } from "./sharing-support.ts";
import { findProgram } from "./support.ts";

let firefox: Browser;

before(async () => {
  firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? findProgram("firefox-esr", "firefox"),
    // Firefox refuses to run as root in a home folder that another user owns, as in a GitHub job's container.
    env: { ...process.env, HOME: folder },
    extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": folder },
  });
});

after(() => firefox?.close());

test("a page saved in Firefox reopens from disk, asks for nothing, and still calculates", async () => {
  const page = await firefox.newPage();
  await page.goto(linkFor({ scenario: plainRun() }));
  assert.deepEqual(await bars(page), ["$2,000", "$2,500"]);
  await setHours(page, 200);
  for (const name of ["Share", "Save this page"]) {
    const found = `[...document.querySelectorAll("button")].find(({ textContent }) => textContent === "${name}")`;
    await until(() => page.evaluate(`!!${found}`));
    await page.evaluate(`${found}.click()`);
  }
  const file = join(folder, "flopcost-first.html");
  await until(() => statSync(file, { throwIfNoEntry: false })?.size && !readdirSync(folder).join().includes(".part"));

  const copy = await firefox.newPage();
  const mishaps = [];
  copy.on("pageerror", (error) => mishaps.push(error.message));
  copy.on("request", (request) => /^(file|blob|data):/.test(request.url()) || mishaps.push(request.url()));
  await copy.goto(pathToFileURL(file).href);
  assert.deepEqual(await bars(copy), ["$4,000", "$5,000"]);
  await setHours(copy, 50);
  assert.deepEqual(await bars(copy), ["$1,000", "$1,250"]);
  assert.deepEqual(mishaps, []);
});

test('an embed works in Firefox under sandbox="allow-scripts" at 320 px', async () => {
  const embed = { view: "chart", inputs: ["workload.hours"], theme: "auto" };
  const snippet = iframeSnippet(`flopcost.html#${encodeLink({ scenario: plainRun(), embed })}`, "Costs", 2000);
  const code = strictly(snippet).replace('width="100%"', 'width="320"');
  const page = await firefox.newPage();
  await page.goto(post("firefox.html", `<script>${RESIZE_SCRIPT}</script>${code}`));
  await until(() => page.evaluate(`document.querySelector("iframe").height < 2000`));
  const [frame] = page.mainFrame().childFrames();
  assert.deepEqual(await bars(frame), ["$2,000", "$2,500"]);
  await setHours(frame, 200);
  assert.deepEqual(await bars(frame), ["$4,000", "$5,000"]);
  assert.ok(await frame.evaluate("document.documentElement.scrollWidth <= 320"));
});
