import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import Papa from "papaparse";
import { EXCHANGE } from "../../pricing/exchange.ts";
import { factsFor, fieldsOf } from "../../wasm/cli/facts.ts";
import { resultText } from "../../wasm/cli/result-text.ts";
import { withValue } from "../../wasm/paths.ts";
import { askFor, askWords, effectiveRate, paymentsOf } from "../../wasm/wording/contracts.ts";
import { fieldText, rate, usd, usdExact } from "../../wasm/wording/format.ts";
import { verdictSentences } from "../../wasm/wording/sentences.ts";
import { comparisonTable } from "../../web/features/export/comparison.ts";
import { toCsv } from "../../web/features/export/csv.ts";
import { currentReport } from "../../web/features/export/current-report.ts";
import { toMarkdown } from "../../web/features/export/markdown.ts";
import { reconciledBill } from "../../web/features/export/memo-tables.ts";
import { billTable } from "../../web/features/export/report.ts";
import { optionFrom } from "../../web/features/options/quote.ts";
import { EXAMPLES } from "../../web/store/examples.ts";
import { chooseCurrency, fieldAt, listedCurrency, replaceScenario, scenarios } from "../../web/store/store.ts";
import { readField } from "../../web/ui/reading.ts";
import { CONTRACTS } from "./contracts.ts";
import { engine, rented } from "./support.ts";

const EURO = { code: "EUR", per_usd: 0.8 };
afterEach(() => chooseCurrency(listedCurrency("USD")));

const fieldOf = (key) => fieldAt(`options.a.${key}`);
const figureIn = (text) => Number(text.replace("−", "-").replace(/[^\d.-]/g, ""));

test("the listed rates are the European Central Bank's rates for a euro, divided by the dollar's", () => {
  const perEuro = { USD: 1.1165, EUR: 1, GBP: 0.83415, JPY: 176.77, INR: 104.86, CAD: 1.5705, AUD: 1.625 };
  Object.assign(perEuro, { CHF: 0.9143, CNY: 7.4485, KRW: 1517.02 });
  for (const [code, listed] of Object.entries(EXCHANGE.per_usd))
    assert.ok(Math.abs(listed / (perEuro[code] / perEuro.USD) - 1) < 5e-5, code);
});

test("money is printed in the chosen currency, on every tab", () => {
  chooseCurrency(EURO);
  assert.deepEqual([usd(2e6), usdExact(-1250), rate(2.5)], ["€1.6M", "−€1,000", "€2.00"]);
  assert.equal(fieldOf("usd_per_node").unit, "EUR per node");
  assert.ok(Object.values(scenarios.value).every(({ currency }) => currency.code === "EUR"));
  chooseCurrency({ code: "JPY", per_usd: 150 });
  assert.equal(usd(1e7), "¥1.5B");
});

test("a sum is typed in the chosen currency unless it names another, and comes back as it was typed", () => {
  const typed = (text) => readField(text, fieldOf("usd_per_node_hour"), { chipsPerNode: 8 });
  assert.equal(typed("€2 per GPU").value, 16 / 0.89566);
  assert.match(typed("€2 per GPU").echo, /^Read as \$17.86\d* per node-hour. Converted at the rate of 6 Nov 2026/);
  chooseCurrency(EURO);
  for (const text of ["16", "€16", "16 EUR", "2 euros per GPU", "$20", "20 USD"])
    assert.equal(typed(text).value, 20, text);
  assert.equal(typed("16").echo, "Read as €16 per node-hour.");
  assert.deepEqual(typed("€8 to €16").range, { low: 10, high: 20, shape: "uniform" });
  assert.equal(typed("1e9").problem, "It can be at most €80,000 per node-hour.");
  for (const code of Object.keys(EXCHANGE.per_usd)) {
    chooseCurrency(listedCurrency(code));
    assert.equal(fieldText(fieldOf("usd_per_node_hour"), typed("1,234.57").value), "1,234.57", code);
    assert.equal(typed(rate(1000 / EXCHANGE.per_usd[code])).value, 1000 / EXCHANGE.per_usd[code], code);
  }
  chooseCurrency({ code: "CAD", per_usd: 2 });
  assert.deepEqual(
    ["$20", "US$20", "A$14.554"].map((text) => Number(typed(text).value.toFixed(9))),
    [10, 20, 10],
  );
});

test("no sentence or export of an example has a dollar in it when the currency is another", () => {
  for (const scenario of [...EXAMPLES.map((example) => example.scenario), CONTRACTS]) {
    replaceScenario({ ...scenario, currency: EURO });
    const report = currentReport();
    const texts = [
      toMarkdown(report, null),
      toCsv(comparisonTable(report)),
      toCsv(billTable(report)),
      resultText(report, fieldsOf(engine, scenario), true),
    ];
    for (const text of texts) assert.equal(/.{0,60}(\$|\bUSD\b).{0,20}/.exec(text)?.[0], undefined);
    const { data } = Papa.parse(texts[1], { header: true, skipEmptyLines: true });
    const first = report.result.options.findIndex(({ status }) => status === "ok");
    assert.ok(Math.abs(data[first]["Total (EUR)"] / report.result.options[first].total_usd - 0.8) < 1e-9);
  }
});

test("each price to ask wins when it is typed as printed, in any currency", () => {
  for (const code of ["USD", "EUR", "JPY"]) {
    replaceScenario({ ...CONTRACTS, currency: listedCurrency(code) });
    const { result, insights } = currentReport();
    const losers = result.options.filter(({ id }) => id !== result.decision.winner);
    assert.equal(losers.length, 5);
    for (const { id } of losers) {
      const ask = askFor(id, result, insights);
      for (const words of askWords(ask)) {
        const text = words.replace("server-month", "node-month");
        const { value } = readField(text, fieldAt(ask.path), { chipsPerNode: 8 });
        const winnerAt = (price) => engine.evaluate(withValue(CONTRACTS, ask.path, price)).decision.winner;
        assert.equal(winnerAt(value), id, words);
        assert.notEqual(winnerAt(value * 1.02), id, words);
      }
    }
  }
});

/** One node all year: $350,400 at AWS and $262,800 at Acme. */
const TWO_CLOUDS = {
  version: 1,
  assume: "nothing",
  workload: { kind: "capacity", accelerator: "h100", accelerators: 8, utilization: 1, months: 12 },
  options: [
    rented({ id: "aws", usd_per_node_hour: 40 }),
    { id: "acme", kind: "cloud", accelerator: "h100", provider: "Acme", usd_per_node_hour: 30 },
  ],
};

test("the verdict says whether credits changed the winner, the price behind the new money, and what is left", () => {
  const said = (usd, months) =>
    verdictSentences(factsFor(engine, { ...TWO_CLOUDS, finance: { credits: [{ provider: "AWS", usd, months }] } }));
  assert.ok(
    said(200_000, 5).includes(
      "Your credits decide this: without them, Acme's H100s would win. AWS's H100s are priced at $350,000, of which $204,000 is new money. That leaves $54,000 of AWS credits unspent.",
    ),
  );
  assert.ok(
    said(50_000, 5).includes("Your credits do not change the winner. That leaves $50,000 of AWS credits unspent."),
  );
});

test("a prepayment raises the effective rate by what paying early costs, and is in the cash at the start", () => {
  const commit = (id, prepay_share) => ({ ...TWO_CLOUDS.options[1], id, purchase: "commitment", prepay_share });
  const scenario = {
    ...TWO_CLOUDS,
    options: [commit("monthly", 0), commit("ahead", 1)],
    finance: { discount_rate: 0.1 },
  };
  const [monthly, ahead] = engine.evaluate(scenario).options;
  const worth =
    Array.from({ length: 12 }, (_, month) => 1.1 ** (-(month + 1) / 12)).reduce((sum, each) => sum + each) / 12;
  assert.ok(Math.abs(effectiveRate(monthly) - 3.75) < 1e-9);
  assert.ok(Math.abs(effectiveRate(ahead) - 3.75 / worth) < 1e-9);
  const rounded = (option) =>
    paymentsOf(option).map(({ period, paid, signedFor }) => [period, Math.round(paid), Math.round(signedFor)]);
  assert.deepEqual(rounded(ahead)[0], ["At the start", 262_800, 262_800]);
  assert.deepEqual(rounded(monthly), [
    ["At the start", 0, 0],
    ["Year 1", 262_800, 262_800],
  ]);
});

test("the memo's bill shows money owed anyway as cash and not as cost", () => {
  const finance = { tax_rate: 0.25, spend_commitments: [{ provider: "AWS", usd: 200_000, months: 12 }] };
  const { rows } = reconciledBill(engine.evaluate({ ...TWO_CLOUDS, finance }).options[0]);
  assert.deepEqual(
    rows.slice(-3).map((row) => figureIn(row[2])),
    [0.75 * 150_400, 0.75 * 200_000, 0.75 * 350_400],
  );
});

test("a typed quote becomes an option in dollars for a node", () => {
  const quote = {
    deal: "rent",
    seller: " Acme ",
    chip: { id: "h100", per_node: 8 },
    date: "",
    currency: EURO,
    per: "chip",
  };
  const typed = (answers, more = {}) => optionFrom({ ...quote, answers, ...more }, fieldOf);
  assert.deepEqual(typed({ usd_per_node_hour: "2", term_months: "2 years", prepay_share: "25", one_time_usd: "8k" }), {
    ...{
      id: "Acme",
      kind: "cloud",
      provider: "Acme",
      accelerator: "h100",
      quoted_on: "undated",
      purchase: "commitment",
    },
    ...{ usd_per_node_hour: 20, term_months: 24, prepay_share: 0.25, one_time_usd: 10_000 },
  });
  assert.equal(typed({ usd_per_node_hour: "2", accelerators_per_node: "4" }).usd_per_node_hour, 10);
  assert.equal(typed({ usd_per_node_hour: "16 per node" }).usd_per_node_hour, 20);
  assert.equal(typed({ usd_per_node_hour: "16" }, { per: "node" }).usd_per_node_hour, 20);
  assert.equal(typed({ usd_per_node_hour: "2", prepay_share: "25" }).prepay_share, undefined);
  assert.equal(typed({ usd_per_node_hour: "2", term_months: "12", prepay_share: "120" }), undefined);
  assert.equal(typed({}), undefined);
  const lease = typed({ lease_usd_per_node_month: "950", lease_months: "36" }, { deal: "lease" });
  assert.deepEqual([lease.kind, lease.financing, lease.lease_usd_per_node_month], ["owned", "lease", 9500]);
});
