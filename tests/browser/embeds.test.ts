import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { decodeLink, encodeLink } from "../../wasm/share/link.ts";
import { iframeSnippet, RESIZE_SCRIPT } from "../../wasm/share/snippet.ts";
import {
  AWKWARD,
  addQuote,
  bars,
  button,
  downloaded,
  embedIn,
  linkFor,
  openDialog,
  plainRun,
  post,
  save,
  strictly,
} from "./sharing-support.ts";
import { axeViolations, control, dist, openPage, PHONE, settled, verdict } from "./support.ts";

const NARROWEST = { width: 320, height: 700 };
const embed = { view: "chart", inputs: ["workload.hours"], theme: "dark" };
const snippet = (shared) => strictly(iframeSnippet(`flopcost.html#${encodeLink(shared)}`, "Costs", 900));
const overflow = (frame) =>
  frame.evaluate(() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return [scrollWidth - innerWidth, scrollHeight - innerHeight].map((excess) => Math.max(0, excess));
  });

test("two sandboxed embeds share a post without interfering, and the script sizes each", async (t) => {
  const frames = [embed, { ...embed, view: "verdict", theme: "light" }].map((settings) =>
    snippet({ scenario: plainRun(), embed: settings }),
  );
  const url = post("two.html", `${frames.join("")}<script>${RESIZE_SCRIPT}</script>`);
  const page = await openPage(t, { url, settle: false, viewport: NARROWEST });
  const [first, second] = [await embedIn(page, 0), await embedIn(page, 1)];
  await control(first, "workload.hours").fill("200");
  assert.deepEqual(await bars(first), ["$4,000", "$5,000"]);
  assert.match(await verdict(second), /\$2,000/);
  assert.equal(await first.evaluate(() => document.documentElement.dataset.theme), "dark");
  for (const frame of [first, second]) {
    await frame.waitForFunction(() => Math.abs(document.querySelector("main").offsetHeight - innerHeight) <= 1);
    assert.deepEqual(await overflow(frame), [0, 0]);
  }
  await button(first, "Start again").click();
  assert.deepEqual(await bars(first), ["$2,000", "$2,500"]);
});

test("where the sandbox allows no new tab, the full calculator's address is shown instead", async (t) => {
  const url = post("strict.html", snippet({ scenario: plainRun(), embed }));
  const page = await openPage(t, { url, settle: false });
  const frame = await embedIn(page);
  // The browser logs the tab that it blocked.
  page.removeAllListeners("console");
  await control(frame, "workload.hours").fill("200");
  await frame.getByRole("link", { name: "Open the full calculator" }).click();
  const address = frame.getByRole("textbox", { name: /blocks new tabs/ });
  await frame.waitForFunction(() => !document.querySelector(".pending"));
  const { shared } = decodeLink(new URL(await address.inputValue()).hash);
  assert.equal(shared.embed, undefined);
  assert.equal(shared.scenario.workload.hours, 200);
});

test("a cut embed shows no figures", async (t) => {
  const page = await openPage(t, { url: linkFor({ scenario: plainRun(), embed }).slice(0, -9), settle: false });
  assert.match(await page.getByRole("alert").innerText(), /cut short or damaged/);
  assert.doesNotMatch(await page.locator("main").innerText(), /\$/);
});

test("every view passes axe", async (t) => {
  for (const view of ["chart", "curve", "bill", "verdict"]) {
    const page = await openPage(t, {
      url: linkFor({ scenario: plainRun(), embed: { ...embed, view } }),
      viewport: NARROWEST,
    });
    await page.waitForFunction(() => !document.querySelector('.pending, [aria-busy="true"]'));
    assert.deepEqual(await axeViolations(page), [], view);
    assert.equal((await overflow(page))[0], 0, view);
  }
});

test("the dialog's code is one line, takes the published address, and keeps a title as text", async (t) => {
  const page = await openPage(t, { url: linkFor({ scenario: plainRun(AWKWARD) }) });
  const dialog = await openDialog(page, "Embed");
  await dialog.getByLabel(/^Address at which/).fill("example.org/tools/");
  const code = await dialog.getByLabel("Embed code").inputValue();
  const parsed = await page.evaluate((html) => {
    const { children } = new DOMParser().parseFromString(html, "text/html").body;
    return { count: children.length, title: children[0].title, src: children[0].getAttribute("src") };
  }, code);
  assert.deepEqual([parsed.count, parsed.title], [1, AWKWARD]);
  assert.match(parsed.src, /^https:\/\/example\.org\/tools\/#embed-v2\.[\w.-]+$/);
  // A text box drops line breaks, so the dialog could not show one.
  assert.doesNotMatch(iframeSnippet("flopcost.html", "Two\nlines", 900), /\n/);
});

test("the example post has three live embeds", async (t) => {
  const url = pathToFileURL(join(dist, "example-post.html")).href;
  const page = await openPage(t, { url, settle: false, viewport: PHONE });
  assert.equal(await page.locator("iframe").count(), 3);
  for (const index of [0, 1, 2]) {
    const frame = await embedIn(page, index);
    const before = await verdict(frame);
    await frame.getByRole("slider").last().press("Home");
    assert.notEqual(await verdict(frame), before);
    assert.equal(await frame.locator("[data-notice]").count(), 0);
  }
});

test("put in a vendor's quote, embed it in a post with two sliders, save it, and reopen it offline", async (t) => {
  const author = await openPage(t);
  await addQuote(author);
  const costs = await bars(author);
  assert.match(await author.locator("main .cost-bars").textContent(), /Nordvolt/);
  const saved = await save(author);

  const dialog = await openDialog(author, "Embed");
  assert.deepEqual(await bars(await embedIn(author)), costs);
  const ruler = await (await author.locator(".embed-ruler").elementHandle()).contentFrame();
  await settled(ruler);
  const code = await dialog.getByLabel("Embed code").inputValue();
  (await downloaded(author, button(dialog, /^Download flopcost.html/))).url();

  // With no resize script, on the narrowest phone, under the strictest sandbox.
  const reader = await openPage(t, { url: post("quote.html", strictly(code)), settle: false, viewport: NARROWEST });
  const frame = await embedIn(reader);
  assert.deepEqual(await bars(frame), costs);
  assert.match(await frame.locator(".cost-bars").textContent(), /Nordvolt/);
  assert.deepEqual(await overflow(frame), [0, 0]);
  assert.equal(await frame.getByRole("slider").count(), 2);
  await frame.getByRole("slider").first().press("PageDown");
  assert.notDeepEqual(await bars(frame), costs);

  assert.deepEqual(await bars(await openPage(t, { url: saved.url() })), costs);
});
