/** Work that is too large to answer on the main thread. How long that is held is in the benchmark. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { builtEngine } from "../../scripts/build/inputs.ts";
import { usd } from "../../wasm/wording/format.ts";
import { hundredHybrids, twentyThousandPrices } from "./large.ts";
import { button, chooseFile, linkFor, plainRun } from "./sharing-support.ts";
import { control, openPage } from "./support.ts";

/** The analyses behind the verdict take far longer than the totals, and are not waited for. */
async function totals(page) {
  await page.waitForSelector("html:not([data-start]) #panel:not([data-working]) .cost-bars");
  return page.locator("main .cost-bars .bar-figure").allTextContents();
}

/** Notes the size of the longest text that the main thread hands to the engine. */
const watchEngine = (page) =>
  page.addInitScript(`{
    window.longestRequest = 0;
    const encode = TextEncoder.prototype.encode;
    TextEncoder.prototype.encode = function (text) {
      if (text.includes('"workload"') && !text.includes('"scenario"')) longestRequest = Math.max(longestRequest, text.length);
      return encode.call(this, text);
    };
  }`);

test("20,000 prices and the edit after them survive a reload at once, and never reach the main thread's engine", async (t) => {
  const page = await openPage(t, { url: linkFor({ scenario: plainRun() }), prepare: watchEngine });
  page.setDefaultTimeout(60_000);
  await button(await chooseFile(page, "prices.csv", twentyThousandPrices()), "Keep these prices").click();
  const dialog = await chooseFile(page, "prices.csv", twentyThousandPrices());
  await button(dialog, /^Compare .*Seller 0.*region-0,/).click();
  await dialog.waitFor({ state: "hidden" });
  assert.ok((await page.evaluate("longestRequest")) < 20_000);
  await control(page, "workload.hours").fill("50");
  await page.reload();
  // 2 nodes × 50 hours, at 8 × $1, $10 and $12.50.
  assert.deepEqual(await totals(page), ["$800", "$1,000", "$1,250"]);
  assert.equal(await control(page, "workload.hours").inputValue(), "50");
  assert.ok((await page.evaluate("longestRequest")) < 20_000);
});

test("100 hybrids over 240 months are answered in a worker: the last edit wins, and a refusal changes nothing", async (t) => {
  const scenario = hundredHybrids();
  const page = await openPage(t, { url: linkFor({ scenario }), prepare: watchEngine, settle: false });
  page.setDefaultTimeout(60_000);
  await totals(page);
  await control(page, "workload.accelerators").fill("96");
  await control(page, "workload.accelerators").fill("128");
  const { options } = (await builtEngine()).evaluate({
    ...scenario,
    workload: { ...scenario.workload, accelerators: 128 },
  });
  const cheapest = usd(Math.min(...options.map(({ present_usd }) => present_usd)));
  assert.equal((await totals(page))[0], cheapest);
  assert.ok((await page.evaluate("longestRequest")) < JSON.stringify(scenario).length / 2);

  await control(page, "workload.months").fill("100000");
  await page.locator('[data-path="workload.months"][aria-invalid="true"]').waitFor();
  await page.reload();
  assert.equal((await totals(page))[0], cheapest);
  assert.equal(await control(page, "workload.months").inputValue(), "240");
});
