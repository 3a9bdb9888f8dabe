/** The workbook, opened in LibreOffice Calc with every stored value removed, so that Calc must work each one out. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import readXlsxFile from "read-excel-file/node";
import { withValue } from "../../wasm/paths.ts";
import { pricedIn } from "../../wasm/wording/standing.ts";
import { chartedTables } from "../../web/features/export/charted.ts";
import { currentReport } from "../../web/features/export/current-report.ts";
import { toWorkbook } from "../../web/features/export/workbook.ts";
import { startAnalyses } from "../../web/store/analysis.ts";
import { EXAMPLES, OPENING_EXAMPLES } from "../../web/store/examples.ts";
import { onMainThread } from "../../web/store/runner.ts";
import { replaceScenario } from "../../web/store/store.ts";
import { CONTRACTS } from "./contracts.ts";
import { engine } from "./support.ts";

startAnalyses(onMainThread(engine));

const folder = mkdtempSync(join(tmpdir(), "flopcost-workbook-"));
after(() => rmSync(folder, { recursive: true }));

function reportOn(scenario) {
  replaceScenario(scenario);
  return currentReport();
}

const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

/** Each sheet's rows, by the sheet's name. */
const sheetsOf = async (bytes) =>
  Object.fromEntries((await readXlsxFile(Buffer.from(bytes))).map(({ sheet, data }) => [sheet, data]));

function rewritten(bytes, change) {
  const files = unzipSync(bytes);
  for (const name of Object.keys(files).filter((each) => each.includes("worksheets/sheet")))
    files[name] = strToU8(change(strFromU8(files[name])));
  return zipSync(files);
}

/** Calc starts once for them all. */
function recalculated(workbooks) {
  const paths = workbooks.map((bytes, place) => {
    const path = join(folder, `${place}.xlsx`);
    writeFileSync(
      path,
      rewritten(bytes, (xml) => xml.replace(/<\/f><v>[^<]*<\/v>/g, "</f>")),
    );
    return path;
  });
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, "profile"))}`;
  execFileSync("soffice", [profile, "--headless", "--convert-to", "xlsx", "--outdir", join(folder, "out"), ...paths], {
    stdio: "pipe",
  });
  return Promise.all(workbooks.map((_, place) => sheetsOf(readFileSync(join(folder, "out", `${place}.xlsx`)))));
}

function column([headers, ...rows], start) {
  const at = headers.findIndex((header) => header?.startsWith(start));
  return rows.map((row) => row[at]).filter((cell) => cell !== null);
}

function assertClose(got, wanted, what) {
  assert.equal(got.length, wanted.length, what);
  for (const [place, figure] of wanted.entries())
    assert.ok(Math.abs(got[place] - figure) <= 1e-6 + 1e-9 * Math.abs(figure), `${what}: ${got[place]}, not ${figure}`);
}

function assertAgrees(sheets, result, rate, what) {
  const figures = (pick) =>
    pricedIn(result)
      .flatMap(pick)
      .map((usd) => usd * rate);
  assertClose(
    column(sheets.Summary, "Total ("),
    figures(({ total_usd }) => total_usd),
    `${what}, total`,
  );
  assertClose(
    column(sheets.Summary, "Present value ("),
    figures(({ present_usd }) => present_usd),
    `${what}, present`,
  );
  assertClose(
    column(sheets.Bill, "Amount"),
    figures(({ lines }) => lines.map(({ amount_usd }) => amount_usd)),
    what,
  );
  const cash = figures(({ payments_usd }) => payments_usd.reduce((sum, paid) => sum + paid));
  assertClose(sheets["Cash flow"].at(-1).slice(-cash.length), cash, `${what}, cash to date`);
}

test("recalculated, every example's workbook and one of contracts in euros give the engine's figures", async () => {
  const scenarios = [
    ...EXAMPLES.map(({ scenario }) => scenario),
    { ...CONTRACTS, currency: { code: "EUR", per_usd: 0.9 } },
  ];
  const workbooks = [];
  for (const scenario of scenarios) workbooks.push(await bytesOf(await toWorkbook(reportOn(scenario))));
  for (const [place, sheets] of (await recalculated(workbooks)).entries()) {
    const [result, rate] = [engine.evaluate(scenarios[place]), scenarios[place].currency?.per_usd ?? 1];
    assertAgrees(sheets, result, rate, `workbook ${place}`);
    // A preview shows the stored values, and computes nothing.
    assertAgrees(await sheetsOf(workbooks[place]), result, rate, `stored in workbook ${place}`);
  }
});

test("a discount rate typed into the workbook gives the present values that the engine gives at that rate", async () => {
  const at = (rate) => withValue(CONTRACTS, "finance.discount_rate", rate);
  const workbook = await bytesOf(await toWorkbook(reportOn(at(0.0731))));
  const [sheets] = await recalculated([rewritten(workbook, (xml) => xml.replace("<v>0.0731</v>", "<v>0.19</v>"))]);
  assertAgrees(sheets, engine.evaluate(at(0.19)), 1, "at 19%");
});

test("the workbook holds the sweeps, the map and the fleet sizes, and each is what typing it gives", async () => {
  const scenario = OPENING_EXAMPLES.training;
  const report = reportOn(scenario);
  const sheets = await sheetsOf(await bytesOf(await toWorkbook(report, await chartedTables(report))));
  const costs = (edited) => engine.evaluate(edited).options.map(({ present_usd }) => present_usd);

  const [input, tokens, , , ...swept] = sheets.Sweeps[10];
  assert.equal(input, report.fieldAt("workload.tokens").label);
  assertClose(swept, costs(withValue(scenario, "workload.tokens", tokens)), "sweep");

  assert.equal(sheets.Map.length, 1 + 21 * 15);
  assert.ok(column(sheets.Map, "Winner").every((name) => report.result.options.some(({ label }) => label === name)));

  const [first] = report.result.options;
  const [, nodes, , , present] = sheets["Fleet sizes"].findLast((row) => row[0] === first.label && row[5] === "yes");
  assertClose([present], costs(withValue(scenario, `options.${first.id}.nodes`, nodes)).slice(0, 1), "fleet");
});
