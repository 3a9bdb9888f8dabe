import assert from "node:assert/strict";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import Papa from "papaparse";
import { factsFor, fieldsOf } from "../../wasm/cli/facts.ts";
import { standingOf } from "../../wasm/wording/standing.ts";
import { comparisonTable } from "../../web/features/export/comparison.ts";
import { toCsv } from "../../web/features/export/csv.ts";
import { toMarkdown } from "../../web/features/export/markdown.ts";
import { cashNotes, cashTable, reconciledBill } from "../../web/features/export/memo-tables.ts";
import { breakEvenTable, cashFlowTable, headerOf } from "../../web/features/export/report.ts";
import { toWorkbook } from "../../web/features/export/workbook.ts";
import { EXAMPLES } from "../../web/store/examples.ts";
import { capacity, owned, seeded } from "../package/scenarios.js";
import { rented } from "../package/support.js";
import { engine, UNDER_A_BUDGET } from "./support.ts";

function reportOf(scenario, title = "Costs") {
  const result = engine.evaluate(scenario);
  return {
    title,
    verdict: [title],
    priceDate: "",
    scenario,
    result,
    assumptions: [],
    fieldAt: fieldsOf(engine, scenario),
  };
}

const labelled = (label) => {
  const { scenario } = EXAMPLES[0];
  return reportOf({ ...scenario, options: [{ ...scenario.options[0], label }] }, label);
};

async function filesOf(report) {
  const files = unzipSync(new Uint8Array(await (await toWorkbook(report)).arrayBuffer()));
  return Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, strFromU8(bytes)]));
}

test("a label that looks like a formula or markup is a text cell in the workbook", async () => {
  const files = await filesOf(labelled("=SUM(A1:A2)</f><b>"));
  assert.match(files["xl/sharedStrings.xml"], />=SUM\(A1:A2\)&lt;\/f&gt;&lt;b&gt;</);
  for (const [name, xml] of Object.entries(files)) assert.doesNotMatch(xml, /<f>=?SUM\(A1:A2|<b>/, name);
});

test("in CSV, text that starts like a formula is marked as text, and negative numbers stay numbers", () => {
  const texts = ["=1+1", "+1", "-1+1", "@A1", " =1", "\t=1", "=1\n+1"];
  const csv = toCsv({ columns: ["=h"], rows: [...texts.map((text) => [text]), [-1200.5], ['a;=1 "b", c']] });
  const cells = Papa.parse(csv, { delimiter: ",", skipEmptyLines: true }).data.flat();
  assert.deepEqual(cells, ["'=h", ...texts.map((text) => `'${text}`), "-1200.5", 'a;=1 "b", c']);
});

test("in Markdown, a label makes no link, tag or column", () => {
  const markdown = toMarkdown(labelled("a|b <i> [x](y) *c*"), null);
  assert.ok(markdown.includes(String.raw`| a\|b \<i\> \[x\](y) \*c\* |`));
  assert.doesNotMatch(markdown, /<i>|\[x\]\(|a\|b/);
});

test("under a budget the comparison marks the fastest, not the cheapest", () => {
  assert.deepEqual(
    comparisonTable(reportOf(UNDER_A_BUDGET)).rows.map((row) => row.slice(0, 3)),
    [
      ["Slow", "priced", 2400],
      ["Quick", "fastest", 3000],
    ],
  );
});

test("the cash flow holds a whole purchase, not a job's share of it", () => {
  const own = { id: "own", kind: "owned", accelerator: "h100", nodes: 2, usd_per_node: 1e5, life_months: 48 };
  const report = reportOf({ version: 1, assume: "nothing", workload: { kind: "run", hours: 730 }, options: [own] });
  assert.ok(report.result.options[0].total_usd < 2e4);
  assert.equal(cashFlowTable(report).rows[0][1].toFixed(2), "200000.00");
});

/** By hand: the server is $200,000 and is worth $100,000 after two of its four years. Renting is $7,300 a month. */
const BUY_OR_RENT = capacity(
  { accelerators: 8, utilization: 0.5, months: 24 },
  [owned("own", { usd_per_node: 200_000, life_months: 48 }), rented("rent", { usd_per_node_hour: 20 })],
  { assume: "nothing" },
);

test("the exports hold the payback, the cash and the break-evens", () => {
  const report = { ...reportOf(BUY_OR_RENT), ...factsFor(engine, BUY_OR_RENT) };
  const { columns, rows } = comparisonTable(report);
  const cell = (start) => rows[0][columns.findIndex((column) => headerOf(column).startsWith(start))];
  assert.deepEqual(["Total", "Cash in all", "Payback against AWS's H100s"].map(cell).map(Math.round), [1e5, 2e5, 24]);
  const utilisation = breakEvenTable(report).rows.find((row) => row[2] === "workload.utilization");
  assert.ok(Math.abs(utilisation[4] - 100_000 / (20 * 730 * 24)) < 1e-4);
  assert.match(toMarkdown(report, null), /## Break-evens\n\n[^#]*above 29% utilisation/);
});

test("the memo keeps cash apart from cost, and says why they differ", () => {
  const standing = standingOf(factsFor(engine, BUY_OR_RENT));
  const { columns, rows } = cashTable(standing);
  const cell = (heading) => rows[0][columns.indexOf(heading)];
  assert.deepEqual(["Due on signing", "Cash in all", "Cost in today's money"].map(cell), [
    "$200,000",
    "$200,000",
    "$100,000",
  ]);
  assert.match(cashNotes(standing)[0], /net of \$100,000 that the hardware is still worth/);
});

test("the memo's bill adds up to the decision's figure and then to the cash, with no row of nothing", () => {
  const dollars = (text) => Number(text.replace("−", "-").replace(/[$,]/g, ""));
  const delayed = { ...seeded(0), workload: { ...seeded(0).workload, delay_usd_per_day: 1000 } };
  for (const scenario of [...EXAMPLES.map((example) => example.scenario), delayed, BUY_OR_RENT]) {
    for (const option of engine.evaluate(scenario).options.filter(({ status }) => status === "ok")) {
      const { rows, totals } = reconciledBill(option);
      let running = 0;
      for (const [place, [name, , amount]] of rows.entries()) {
        assert.notEqual(dollars(amount), 0, name);
        if (!totals.includes(place)) running += dollars(amount);
        // Each row is rounded by up to half a dollar.
        else assert.ok(Math.abs(running - dollars(amount)) <= rows.length / 2, JSON.stringify(rows));
      }
      const row = (start) => rows.find(([name]) => name.startsWith(start))?.[2];
      const cash = option.payments_usd.reduce((sum, paid) => sum + paid);
      assert.ok(Math.abs(dollars(row("Cost, as in")) - option.present_usd) <= 0.5);
      assert.ok(Math.abs(dollars(row("Cash in all") ?? row("Cost, as in")) - cash) <= 1);
    }
  }
});
