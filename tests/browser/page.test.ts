/** The shell and the first screen. Every page here opens from disk with the network off. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { BUY_OR_RENT, bare, byRow, MEASURED_TRAINING, openScenario, p5, SERVER, winner } from "./analysis-support.ts";
import { bars, button, plainRun } from "./sharing-support.ts";
import {
  axeViolations,
  card,
  control,
  editOptions,
  openPage,
  openTab,
  openView,
  PHONE,
  settled,
  showEverything,
  TABS,
  upToDate,
  verdict,
} from "./support.ts";

const PRICE = "options.a.usd_per_node_hour";
const box = (page, selector) => page.locator(selector).first().boundingBox();

test("it opens answered, and the verdict follows an input", async (t) => {
  const page = await openPage(t);
  const before = await verdict(page);
  assert.match(await page.locator(".cost-bars").innerText(), /Trainium/);
  assert.match(before, /\$\d/);
  assert.equal(await page.evaluate(() => performance.getEntriesByName("flopcost:verdict").length), 1);
  await control(page, "workload.tokens").fill("500B");
  assert.notEqual(await verdict(page), before);
  await page.getByText("Read as 500 billion").waitFor();
  await page.getByRole("status").getByText(/\$\d/).waitFor({ state: "attached" });
});

/** The words that are drawn: a list counts by its chosen entry, and a box by its text. */
function visibleWords() {
  const texts = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text = walker.nextNode(); text; text = walker.nextNode()) {
    const holder = text.parentElement;
    if (holder.checkVisibility() && !holder.closest(".visually-hidden, select")) texts.push(text.data);
  }
  for (const each of document.querySelectorAll('select, input[type="text"]')) {
    if (each.checkVisibility()) texts.push(each.selectedOptions?.[0]?.text ?? each.value);
  }
  return texts
    .join(" ")
    .split(/\s+/)
    .filter((word) => /[\p{L}\d]/u.test(word));
}

for (const name of TABS) {
  test(`${name} opens in 650 plain words and 2,000 px, with the answer, inputs and chart on the first screen`, async (t) => {
    const page = await openPage(t);
    await openTab(page, name);
    await upToDate(page);
    const words = await page.evaluate(visibleWords);
    const height = await page.evaluate(() => document.documentElement.scrollHeight);
    t.diagnostic(`${words.length} words, ${height} px`);
    assert.ok(words.length > 150 && words.length <= 650, `${words.length} words`);
    assert.ok(height <= 2000, `${height} px`);
    assert.doesNotMatch(words.join(" "), /conditional|rings where|against the estimate|P[159]0\b/);
    assert.ok((await page.locator(".follow-ups li").count()) <= 3);
    assert.equal(await page.locator(".cost-bars li").first().getAttribute("class"), "winner");
    for (const selector of [".verdict", '.main-inputs input[type="text"] >> nth=-1', ".cost-bars"]) {
      const { y, height } = await box(page, selector);
      assert.ok(y + height <= 800, `${selector} ends at ${y + height}`);
    }
    for (const tool of ["Import", "Share", "Export"]) await button(page.getByRole("banner"), tool).waitFor();
  });
}

test("the chart and the table are sorted, and the mark follows the winner", async (t) => {
  const page = await openScenario(t, plainRun());
  assert.deepEqual([await bars(page), await winner(page)], [["$2,000", "$2,500"], "a"]);
  await control(page, PRICE).fill("20");
  assert.deepEqual([await bars(page), await winner(page)], [["$2,500", "$4,000"], "b"]);
  const table = await byRow(page.locator(".side-by-side"));
  assert.deepEqual(table.Cost, ["$2,500", "$4,000"]);
  assert.deepEqual(table["Against the winner"], ["–", "$1,500 more"]);
});

test("a caveat stands beside its figure in the chart and in the table", async (t) => {
  const spot = p5({ id: "a", purchase: "spot", nodes: 1, usd_per_node_hour: 5, interruptions_per_node_day: 0 });
  const page = await openScenario(t, bare({ kind: "run", hours: 100 }, [spot]));
  assert.match(await page.locator(".bar-line").innerText(), /can be taken back\s+\$500/);
  assert.match(await page.locator(".side-by-side td").first().innerText(), /\$500\s+can be taken back/);
});

test("one view is open at a time, and the address remembers which", async (t) => {
  const page = await openScenario(t, plainRun());
  assert.equal(await page.locator(".bill, .what-if, .all-offers, .workload-views").count(), 0);
  await openView(page, "Bill");
  assert.equal(await page.locator(".side-by-side").count(), 0);
  const before = page.url();
  await control(page, "workload.hours").fill("200");
  await page.waitForFunction((old) => location.href !== old, before);
  assert.match(page.url(), /#v2\..*\?view=bill$/);
  const reopened = await openPage(t, { url: page.url() });
  assert.match(await reopened.locator(".bill tfoot").innerText(), /\$4,000/);
  await openView(reopened, "Options");
  assert.doesNotMatch(reopened.url(), /view=/);
});

test("an option keeps its colour through an edit, a removal, an undo and a reload", async (t) => {
  const { options, ...rest } = plainRun();
  const third = { ...options[1], id: "c", label: "Third", usd_per_node_hour: 15 };
  const page = await openScenario(t, { ...rest, options: [...options, third] });
  const colours = () =>
    page
      .locator("main .cost-bars li")
      .evaluateAll((rows) =>
        Object.fromEntries(rows.map((row) => [row.dataset.option, row.querySelector("rect").getAttribute("fill")])),
      );
  const { a, b, c } = await colours();
  assert.equal(new Set([a, b, c]).size, 3);
  await control(page, PRICE).fill("99");
  await editOptions(page);
  const remove = button(card(page, "a"), /^Remove/);
  await remove.click();
  assert.deepEqual(await colours(), { b, c });
  await button(page, "Undo").first().click();
  assert.deepEqual(await colours(), { a, b, c });
  await remove.click();
  await page.waitForFunction(() => location.hash.includes("?colours="));
  await page.reload();
  await settled(page);
  assert.deepEqual(await colours(), { b, c });
});

test("typing moves neither the focus nor the box, even when the winner changes", async (t) => {
  for (const viewport of [{ width: 1280, height: 800 }, PHONE]) {
    const page = await openScenario(t, plainRun(), { viewport });
    const price = control(page, PRICE);
    await price.click();
    const { y } = await price.boundingBox();
    for (const text of ["12.5", "20", "soon", "1"]) {
      await price.fill(text);
      await settled(page);
      assert.ok(Math.abs((await price.boundingBox()).y - y) < 1, `${text} at ${viewport.width} px`);
      assert.ok(await price.evaluate((input) => input === document.activeElement));
    }
  }
});

/** The cell of the table, with the words under its figure. */
const cellText = async (page, row, id) => {
  const ids = await page
    .locator(".side-by-side th[data-option]")
    .evaluateAll((all) => all.map((th) => th.dataset.option));
  const cells = page.locator(".side-by-side tr", { has: page.getByRole("rowheader", { name: row }) }).locator("td");
  return (await cells.nth(ids.indexOf(id)).innerText()).replace(/\s+/g, " ");
};

test("a figure that looks impossible is reconciled beside it", async (t) => {
  const workload = { ...BUY_OR_RENT.workload, months: 24, growth_per_year: 1 };
  const own = { id: "own", ...SERVER, life_months: 24, resale_share: 0.25 };
  const scenario = bare(workload, [BUY_OR_RENT.options[0], own], { finance: { rent_change_per_year: -0.3 } });
  const page = await openScenario(t, scenario);
  // One node at $5 a chip-hour, then two at $3.50, is $4 on average.
  assert.equal(await cellText(page, "All in", "rent"), "$4.00 as rents fall 30% a year");
  assert.equal(await cellText(page, "Fleet", "own"), "2 nodes 16 chips, after 100% growth a year");
  assert.equal(await cellText(page, "Due on signing", "own"), "$200,000 before $50,000 of resale");
});

test("on a phone the table shows whole columns wherever it is scrolled to, so no figure is cut", async (t) => {
  const servers = [1, 2, 3, 4, 5].map((n) => ({ id: `own${n}`, label: `Own ${n}`, ...SERVER, usd_per_node: n * 3e4 }));
  const page = await openScenario(
    t,
    { ...BUY_OR_RENT, options: [BUY_OR_RENT.options[0], ...servers] },
    { viewport: PHONE },
  );
  await page.getByText("Scroll sideways for all 6 options").waitFor();
  for (const left of [0, 60, 130, 9999]) {
    const cut = await page.locator(".side-by-side .scroller").evaluate(async (scroller, to) => {
      scroller.scrollLeft = to;
      await new Promise(requestAnimationFrame);
      const edges = [scroller.querySelector("th"), scroller].map((each) => each.getBoundingClientRect().right);
      return [...scroller.querySelectorAll("td")]
        .filter((cell) => {
          const { left: from, right } = cell.getBoundingClientRect();
          return cell.scrollWidth > cell.clientWidth || edges.some((edge) => from < edge - 2 && right > edge + 2);
        })
        .map((cell) => cell.textContent);
    }, left);
    assert.deepEqual(cut, [], `scrolled to ${left}`);
  }
});

test("on a phone the answer comes first and stays in sight", async (t) => {
  const page = await openScenario(t, plainRun(), { viewport: PHONE });
  await page.evaluate(() => scrollTo(0, 0));
  assert.ok((await box(page, ".verdict")).y < (await box(page, ".cost-bars")).y);
  await control(page, PRICE).fill("20");
  await page.locator(".view-tabs").evaluate((tabs) => tabs.scrollIntoView());
  await page.locator(".running-head").getByText("$2,500").waitFor();
  assert.equal((await box(page, ".running-head")).y, 0);
});

test("each tab keeps its own scenario, and moving about leaves the link alone", async (t) => {
  const page = await openPage(t);
  await openTab(page, "Buy or rent");
  await control(page, "workload.months").fill("24");
  await openTab(page, "Serve a model");
  assert.equal(await control(page, "workload.months").count(), 0);
  await openTab(page, "Buy or rent");
  assert.equal(await control(page, "workload.months").inputValue(), "24");
  await page.waitForFunction(() => location.hash.length > 20);
  await openView(page, "Bill");
  assert.match(new URL(page.url()).hash, /^#v2\./);
});

test("a drag moves nothing on the page, and is undone in one step", async (t) => {
  const page = await openScenario(t, plainRun(), { viewport: { width: 375, height: 1400 } });
  const slider = `input[type="range"][data-path="${PRICE}"]`;
  await page.evaluate(() => scrollTo(0, 0));
  const price = await control(page, PRICE).inputValue();
  const { x, y, width, height } = await box(page, slider);
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  const verdicts = new Set();
  for (const along of [0.02, 0.3, 0.95]) {
    await page.mouse.move(x + width * along, y + height / 2);
    verdicts.add(await verdict(page));
    assert.equal((await box(page, slider)).y, y);
  }
  await page.mouse.up();
  assert.equal(verdicts.size, 3);
  await page.getByRole("button", { name: "Undo" }).click();
  assert.equal(await control(page, PRICE).inputValue(), price);
});

test("the keyboard alone changes tab, moves a slider and undoes it", async (t) => {
  const page = await openPage(t);
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.getByRole("banner").getByRole("tab", { selected: true }).innerText(), "Buy or rent");
  const slider = page.locator('input[type="range"][data-path="workload.utilization"]');
  for (let presses = 0; !(await slider.evaluate((input) => input === document.activeElement)); presses++) {
    assert.ok(presses < 30, "the slider is never reached");
    await page.keyboard.press("Tab");
  }
  const start = Number.parseFloat(await slider.getAttribute("aria-valuetext"));
  await page.keyboard.press("ArrowRight");
  assert.equal(await slider.getAttribute("aria-valuetext"), `${start + 1}%`);
  await page.keyboard.press("Control+z");
  assert.equal(await control(page, "workload.utilization").inputValue(), `${start}%`);
  await page.keyboard.press("Control+Shift+z");
  assert.equal(await control(page, "workload.utilization").inputValue(), `${start + 1}%`);
});

test("without a worker the verdict is the same", async (t) => {
  const prepare = (page) => page.addInitScript("delete window.Worker");
  assert.equal(await verdict(await openPage(t, { prepare })), await verdict(await openPage(t)));
});

test("the age of the prices and the dates count from today", async (t) => {
  const prepare = (opening) => opening.clock.setFixedTime("2040-01-01T12:00");
  const trainium = { instance: "trn1n.32xlarge", nodes: 1, tokens_per_s_per_accelerator: 1000 };
  const options = [p5({ id: "a", ...trainium, porting_weeks: 1, porting_days: 10 })];
  const page = await openScenario(
    t,
    { ...MEASURED_TRAINING, workload: { ...MEASURED_TRAINING.workload, deadline_days: 20 }, options },
    { prepare },
  );
  assert.match(await page.locator(".price-age").innerText(), /old: get a quote/);
  const { Starts, "Runs for": runs, "Done by": done } = await byRow(page.locator(".side-by-side"));
  assert.deepEqual([Starts, runs, done], [["11 Jan 2040"], ["5 days"], ["16 Jan 2040"]]);
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing on any tab in the ${colorScheme} theme`, async (t) => {
    const page = await openPage(t, { colorScheme });
    for (const name of TABS) {
      await openTab(page, name);
      await showEverything(page);
      await page.locator(".card summary").first().click();
      await page.locator(".card .disclosure .disclosure summary").first().click();
      await page.evaluate(() => scrollTo(0, 0));
      await page.locator(".running-head").waitFor({ state: "detached" });
      assert.deepEqual(await axeViolations(page), [], name);
    }
    await page.getByRole("button", { name: "Add an option" }).click();
    await settled(page);
    assert.deepEqual(await axeViolations(page), [], "the picker");
  });
}
