/** Each figure is read from the sentence as printed, and typed back in as a reader would. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { readNumber } from "../../pricing/import/number.ts";
import { factsFor, fieldsOf, movedIn } from "../../wasm/cli/facts.ts";
import { withValue } from "../../wasm/paths.ts";
import { breakEvenSentence } from "../../wasm/wording/break-even.ts";
import { flipSentence, pilotTarget } from "../../wasm/wording/flips.ts";
import { date, fieldValue, list, plural, usd } from "../../wasm/wording/format.ts";
import { namesFor, withVerb } from "../../wasm/wording/names.ts";
import { reasonSentence, remedyLabel } from "../../wasm/wording/reasons.ts";
import { towards } from "../../wasm/wording/rounding.ts";
import { citationOf, citationsOf } from "../../wasm/wording/sources.ts";
import { standingOf } from "../../wasm/wording/standing.ts";
import { lineWords } from "../../wasm/wording/words.ts";
import { EXAMPLES } from "../../web/store/examples.ts";
import { api, capacity, FAILING, mix, owned, seeded, serving, training, trainium } from "../package/scenarios.js";
import { quotes, rented } from "../package/support.js";
import { engine } from "./support.ts";

const FIGURE = String.raw`\$?\d(?:[\d,.]*\d)?[%MBT]?`;
const SPAN = new RegExp(`\\b(?:between (${FIGURE}) and|above|below|under|up to|than|at least|at) (${FIGURE})`);

const figuresIn = (text) =>
  SPAN.exec(text)
    .slice(1)
    .filter(Boolean)
    .map((figure) => readNumber(figure).value);

const typed = (scenario, paths, value) =>
  engine.evaluate(paths.reduce((changed, path) => withValue(changed, path, value), scenario));

function assertBeats(scenario, claim, value, sentence) {
  const { decision, options } = typed(scenario, [claim.path, ...claim.with], value);
  const measure = (id) =>
    options.find((option) => option.id === id)[decision.objective === "time" ? "finish_day" : "present_usd"] ??
    Infinity;
  const holds = measure(claim.option) <= measure(claim.against) && measure(claim.option) < Infinity;
  assert.ok(holds, `${sentence} At ${value}: ${JSON.stringify(scenario)}`);
}

test("every flip and pilot holds at the figure printed", () => {
  const kinds = new Set();
  const seeds = Array.from({ length: 80 }, (_, seed) => seeded(seed));
  for (const scenario of [...EXAMPLES.map((example) => example.scenario), ...seeds]) {
    const facts = factsFor(engine, scenario);
    const { flips, pilot } = facts.insights;
    for (const flip of flips) {
      const sentence = flipSentence(flip, standingOf(facts));
      const farEnd = /as far as (\S+)\)/.exec(sentence)?.[1];
      const figures = [...figuresIn(sentence), ...(farEnd ? [readNumber(farEnd).value] : [])];
      for (const value of figures) assertBeats(scenario, flip, value, sentence);
      assert.equal(/several times/.test(sentence), flip.unsettled_from !== null, sentence);
      const unsaid = flip.until !== null && flip.kind === "throughput" && flip.wins === "above";
      assert.equal(figures.length, flip.until === null || unsaid ? 1 : 2, sentence);
      if (unsaid) {
        const beyond = typed(scenario, [flip.path, ...flip.with], flip.until * 1.01).options;
        assert.equal(beyond.find(({ id }) => id === flip.option).reason_code, "beyond_peak", sentence);
      }
      assert.doesNotMatch(sentence, /above 100%/);
      kinds.add(flip.kind);
    }
    if (!pilot) continue;
    assertBeats(scenario, pilot, figuresIn(`at ${pilotTarget(pilot)}`)[0], "The pilot.");
    kinds.add("pilot");
  }
  for (const kind of ["pilot", "price", "throughput", "traffic", "utilization"]) assert.ok(kinds.has(kind), kind);
});

test("the traffic from which self-hosting pays does not move with the traffic typed", () => {
  const said = (requests_per_second) => {
    const facts = factsFor(engine, serving({ precision: "fp8", requests_per_second }, [owned("own"), api(0.6, 0.8)]));
    return flipSentence(
      facts.insights.flips.find(({ kind }) => kind === "traffic"),
      standingOf(facts),
    );
  };
  assert.match(said(2), /^Self-hosting on your own H100s pays above/);
  assert.deepEqual([said(15), said(100)], [said(2), said(2)]);
});

function breakEven(scenario, input, between) {
  return breakEvenSentence(engine.breakEven(scenario, { input, between }), movedIn(engine, scenario, input));
}

test("every clause of a break-even holds at the figures printed", () => {
  let checked = 0;
  for (let seed = 1; seed < 60; seed += 4) {
    const options = seeded(seed).options.map((option) => ({ ...option, label: option.id }));
    const scenario = { ...seeded(seed), options };
    for (const pair of [
      ["own", "rent"],
      ["mix", "commit"],
      ["mix", "rent"],
    ]) {
      for (const clause of breakEven(scenario, "workload.utilization", pair).split("; ")) {
        const cheaper = /(\w+) is cheaper/.exec(clause)?.[1];
        if (!cheaper) continue;
        const claim = {
          path: "workload.utilization",
          with: [],
          option: cheaper,
          against: pair.find((id) => id !== cheaper),
        };
        for (const value of figuresIn(clause)) assertBeats(scenario, claim, value, clause);
        checked++;
      }
    }
  }
  assert.ok(checked > 45);
});

test("two options that are equal over a stretch are said to be so", () => {
  const scenario = capacity({ growth_per_year: 0.3 }, [
    mix({ usd_per_node: 260_000, usd_per_kwh: 0.11 }),
    rented("rent"),
  ]);
  assert.match(
    breakEven(scenario, "workload.utilization", ["mix", "rent"]),
    /^With utilisation below [23]\d%, the two cost the same; above [23]\d%, the mix is cheaper\.$/,
  );
});

test("a break-even in whole nodes leaves none out", () => {
  // At $40 against $55 on two nodes, two are cheaper and three are not.
  const options = quotes.options.map((option) => ({ ...option, label: option.id }));
  assert.match(
    breakEven({ ...quotes, options }, "options.low.nodes", ["low", "high"]),
    /between 1 node and 2 nodes, low is cheaper; at 3 nodes or more, high is cheaper\.$/,
  );
});

test("every reason is a whole sentence, and every remedy works at the figure on its label", () => {
  let numeric = 0;
  for (const [code, scenario] of Object.entries(FAILING)) {
    const [option] = engine.evaluate(scenario).options;
    assert.match(reasonSentence(option), /^[A-Z\d].*[.]$/, code);
    assert.doesNotMatch(reasonSentence(option), /undefined|NaN/, code);
    for (const remedy of (option.remedies ?? []).filter(({ value }) => typeof value === "number")) {
      const label = remedyLabel(remedy, fieldsOf(engine, scenario)(remedy.input));
      const { value } = readNumber(new RegExp(`(?:to|Use) (${FIGURE})`).exec(label)[1]);
      assert.equal(typed(scenario, [remedy.input], value).options[0].status, "ok", label);
      numeric++;
    }
  }
  assert.ok(numeric >= 8);
});

test("the latency that is said to be reachable is reached", () => {
  for (const [code, path] of [
    ["tokens_too_slow", "workload.tpot_ms"],
    ["first_token_too_slow", "workload.ttft_ms"],
  ]) {
    const sentence = reasonSentence(engine.evaluate(FAILING[code]).options[0]);
    const { value } = readNumber(/takes (\S+) ms/.exec(sentence)[1]);
    assert.equal(typed(FAILING[code], [path], value).options[0].status, "ok", sentence);
  }
});

test("a figure is rounded to its side, with more digits where a limit is near", () => {
  assert.deepEqual([towards("above", 330.1), towards("below", 330.9), towards("above", 330)], [331, 330, 330]);
  assert.deepEqual([towards("below", 999.7), towards("above", -0.1234), towards("below", 0)], [999, -0.123, 0]);
  assert.equal(towards("above", 366.21, 3, [366.4]), 366.3);
  assert.equal(towards("above", 0.9931, 2, [1]), 0.994);
});

test("money, dates, lists and single units", () => {
  assert.deepEqual([4.25, 96.6, 96, 12_440, -1_862_000].map(usd), ["$4.25", "$96.60", "$96", "$12,400", "−$1.86M"]);
  assert.deepEqual(["2026-09-01", "2026-12", "undated"].map(date), ["1 Sep 2026", "Dec 2026", "undated"]);
  assert.deepEqual([list(["a", "b", "c"]), list(["a", "b"], "or"), list([])], ["a, b and c", "a or b", ""]);
  const fieldAt = fieldsOf(engine, serving());
  assert.deepEqual(
    [fieldValue(fieldAt("workload.months"), 1), fieldValue(fieldAt("workload.tpot_ms"), 1)],
    ["1 month", "1 ms"],
  );
});

test("a figure that prints as 1 takes the singular", () => {
  const line = (quantity, unit, dimension = "number") => lineWords({ quantity, unit, dimension, rate_usd: 0.08 });
  assert.deepEqual(
    [
      line(1.0001, "GB-months"),
      line(1, "gateways"),
      line(2, "days"),
      line(5000, "USD", "money"),
      plural(1.0001, "month"),
    ],
    ["1 GB-month × $0.08", "1 gateway × $0.08", "2 days × $0.08", "8% of $5,000", "1 month"],
  );
});

test("options are named by seller, and by terms or region only where that is needed", () => {
  const names = (...options) => {
    const scenario = capacity({}, options);
    return [...namesFor(scenario, engine.evaluate(scenario)).values()];
  };
  assert.deepEqual(names(rented("a"), trainium("b"), owned("c"), mix(), rented("d", { label: "My quote" })), [
    "AWS's H100s",
    "AWS's Trainium2",
    "your own H100s",
    "the mix",
    "My quote",
  ]);
  const committed = rented("c", { purchase: "commitment", term_months: 36 });
  assert.deepEqual(names(rented("a"), rented("b", { region: "us-west-2" }), committed), [
    "AWS's on-demand H100s in us-east-1",
    "AWS's on-demand H100s in us-west-2",
    "AWS's 3-year H100 commitment",
  ]);
  assert.equal(new Set(names(owned("a"), owned("b"), rented("c"), rented("d"))).size, 4);
  assert.deepEqual(
    ["Lambda's H100s", "AWS's H100s in us-east-1", "AWS's Trainium2", "the mix"].map((name) => withVerb(name, "is")),
    ["Lambda's H100s are", "AWS's H100s in us-east-1 are", "AWS's Trainium2 is", "the mix is"],
  );
});

test("a source is a publisher, a date and a link, and a user's text makes no link of another kind", () => {
  const copy = "Lambda, via github.com/some/mirror data/List prices.csv @ab12cd3; not confirmed";
  assert.deepEqual(citationOf({ source: copy, as_of: "2026-10-29" }), {
    publisher: "Lambda, via a public copy",
    date: "29 Oct 2026",
    link: "https://github.com/some/mirror/blob/ab12cd3/data/List%20prices.csv",
    copy,
  });
  const brief = (source) => [citationOf({ source }).publisher, citationOf({ source }).link];
  assert.deepEqual(brief("https://www.cbre.com/a"), ["CBRE", "https://www.cbre.com/a"]);
  for (const text of ["quotes.csv", "javascript:alert(1)", "Our buyer's notes"])
    assert.deepEqual(brief(text), [text, undefined]);
  assert.equal(citationsOf([{ source: copy }, {}, { source: copy }]).length, 1);
});

test("a limit on time is said as it was set", () => {
  const reason = (changes, more) => reasonSentence(engine.evaluate(training(changes, [rented("a", more)])).options[0]);
  assert.match(reason({ deadline_days: undefined, finish_by_days: 30 }, { nodes: 16 }), /must be done within 30 days/);
  assert.match(reason({}, { nodes: 16 }), /the deadline is 60 days/);
  const { days } = engine.evaluate(training({ deadline_days: undefined }, [rented("a", { nodes: 64 })])).options[0];
  assert.match(
    reason({ deadline_days: days * 1.01, confidence: 0.9 }, { max_nodes: 64 }),
    /margin to be 90% sure, which takes [\d.]+ days\./,
  );
});
