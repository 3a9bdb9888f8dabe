// How soon the built page follows an edit of its opening example.
import { inChromium, open, PAGE, settled } from "./browser.js";
import { quantile } from "./measure.js";

const KEYSTROKES = 100;
const SHORTLISTS = 20;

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
  await settled(page);
  const times = [];
  for (let index = 1; index <= KEYSTROKES; index++) {
    times.push(await page.evaluate(timeKeystroke, await edit(index, page)));
    await page.waitForTimeout(100);
  }
  await page.close();
  return quantile(times, 0.95);
}

/** The first hourly price among the main inputs. */
async function newPrice(index, page) {
  const path = await page.locator('[data-path$=".usd_per_node_hour"]').first().getAttribute("data-path");
  return [path, String(20 + index / 2)];
}

const newTokens = (index) => ["workload.tokens", `${300 + 13 * index}B`];

/** Runs in the page: notes the time from each input event until the worker has answered `recommend`. */
function watchShortlists() {
  let typedAt = 0;
  window.shortlistTimes = [];
  const noteInput = () => {
    typedAt = performance.now();
  };
  addEventListener("input", noteInput, true);
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    const note = ({ data }) => data.answer?.options && window.shortlistTimes.push(performance.now() - typedAt);
    if (message.verb === "recommend") this.addEventListener("message", note, { once: true });
    post.call(this, message);
  };
}

/** Each edit waits for the last to settle. The first also starts the worker. */
async function shortlists(browser) {
  const page = await open(browser, PAGE.href, watchShortlists);
  for (let index = 0; index < SHORTLISTS; index++) {
    await settled(page);
    await page.evaluate(timeKeystroke, newTokens(index * 5));
    await page.waitForFunction((done) => window.shortlistTimes.length > done, index);
  }
  const times = await page.evaluate(() => window.shortlistTimes);
  await page.close();
  return times;
}

async function* timings(browser) {
  const what = "A price to the new totals and chart, 95th percentile";
  yield { what, unit: "ms", target: 16, value: await keystrokes(browser, newPrice) };
  yield { what: "The same for the tokens", unit: "ms", target: 100, value: await keystrokes(browser, newTokens) };
  const times = await shortlists(browser);
  yield { what: "An edit to the worker's new shortlist", unit: "ms", target: 150, value: quantile(times, 0.5) };
  yield { what: "The same for the first edit of a visit", unit: "ms", value: times[0] };
}

export const typing = () => inChromium(timings);
