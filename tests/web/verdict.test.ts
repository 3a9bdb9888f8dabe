import assert from "node:assert/strict";
import { test } from "node:test";
import { factsFor } from "../../wasm/cli/facts.ts";
import { composeVerdict, verdictSentences } from "../../wasm/wording/sentences.ts";
import { standingOf } from "../../wasm/wording/standing.ts";
import { EXAMPLES } from "../../web/store/examples.ts";
import { api, capacity, mix, owned, run, seeded, serving, training, trainium } from "../package/scenarios.js";
import { rented } from "../package/support.js";
import { engine } from "./support.ts";

const say = (scenario) => verdictSentences(factsFor(engine, scenario));
const plainly = { assume: "nothing" };
const quote = (label, usd_per_node_hour, more) => rented(label, { label, nodes: 2, usd_per_node_hour, ...more });
const quotes = (options, more) => run({ hours: 10 }, options, { ...plainly, ...more });

test("the headline names the engine's winner before any other option, and no sentence has a hole", () => {
  const scenarios = [
    ...EXAMPLES.map(({ scenario }) => scenario),
    ...Array.from({ length: 40 }, (_, seed) => seeded(seed)),
  ];
  for (const scenario of scenarios) {
    const options = scenario.options.map((option) => ({ ...option, label: `<${option.id}>` }));
    const facts = factsFor(engine, { ...scenario, options });
    const sentences = verdictSentences(facts);
    assert.equal(sentences[0].match(/<(.*?)>/)?.[1] ?? null, facts.result.decision.winner, sentences[0]);
    assert.doesNotMatch(sentences.join(" "), /undefined|NaN|null|∞|\.\.| {2}/);
  }
});

test("a clear winner is named with its margin, and the price that would beat it", () => {
  assert.deepEqual(say(quotes([quote("High", 50), quote("Low", 40)])).slice(0, 1), [
    "Low costs least: $800, 20% less than High.",
  ]);
  assert.match(
    say(quotes([quote("High", 50), quote("Low", 40)]))[1],
    /^High would have to cost under \$(39\.99|40) a node-hour/,
  );
});

test("only the simulation makes a call too close", () => {
  // Uniform from $40 to $60 is under $55 three times in four. High's own range, $44 to $66, is the wider.
  const ranges = { "options.Low.usd_per_node_hour": { low: 40, high: 60, shape: "uniform" } };
  const facts = factsFor(engine, quotes([quote("Low", 50), quote("High", 55)], { ranges }));
  const [headline, detail] = verdictSentences(facts);
  assert.equal(headline, "Too close to call: $1,000 for Low, $1,100 for High.");
  assert.match(detail, /cheapest in only 7\d% of simulated outcomes: pin down the hourly price for High first/);
  assert.equal(composeVerdict({ ...facts, simulation: undefined }).call, "");
});

test("a close call on speed names what to measure", () => {
  const [headline, detail] = say(EXAMPLES[0].scenario);
  assert.match(headline, /^Too close to call/);
  assert.match(detail, /^Trainium2 beats rented H100 if it sustains more than \d+ .* Measure that first: a pilot/);
});

test("an exact tie gets advice on the two that tie, and no pilot of a third", () => {
  const h100 = (label) => rented(label, { label, purchase: "capacity_block", usd_per_node_hour: 24 });
  const [headline, ...rest] = say(training({}, [trainium("trn2"), h100("First"), h100("Second")]));
  assert.match(headline, /^First and Second tie at \$/);
  assert.match(rest[0], /^Cost cannot choose between First and Second/);
  assert.doesNotMatch(rest.join(" "), /pilot/);
});

test("a conditional option is never crowned, and comes with the cash that it takes", () => {
  const sentences = say(training({}, [owned("own"), trainium("trn2")]));
  assert.match(sentences[0], /^Trainium2 costs .* the only firm answer/);
  assert.match(
    sentences.join("\n"),
    /^Owned H100 takes \$[\d.]+M up front.* only if other work keeps it busy\. It beats Trainium2 above/m,
  );
  assert.match(say(training({}, [owned("own")]))[0], /^No option can be recommended/);
});

test("a firm mix wins though a conditional option costs the same", () => {
  const [headline, detail] = say(training({}, [rented("rent"), owned("own"), mix({ utilization: 0.52 })]));
  assert.match(headline, /^The mix costs least/);
  assert.match(detail, /^That is this job's share\. The mix takes/);
});

test("a mix that repeats a pure option makes no tie", () => {
  const sentences = say(capacity({ utilization: 1 }, [mix(), owned("own"), rented("rent")]));
  assert.match(sentences[0], /^Owning costs least: .* over 3 years, \d+% less than renting on demand\.$/);
  assert.match(sentences.join("\n"), /^The mix is the same as owning here: its best base is all 1\d nodes/m);
});

test("an early exit is costed over its own months", () => {
  assert.match(say(capacity({ exit_month: 12 }, [owned("own"), rented("rent")]))[0], / over 12 months/);
});

test("what winning ties up follows the flip, and the resale that it rests on is said", () => {
  const scenario = capacity(
    { accelerators: 8 },
    [owned("own", { usd_per_node: 200_000, life_months: 36, resale_share: 0.25 }), rented("rent")],
    plainly,
  );
  const sentences = say(scenario);
  // $150,000 net against $55.04 an hour for 26,280 hours is 10.4%.
  assert.match(
    sentences[1],
    /^Owning beats renting on demand above 11% utilisation\. It takes \$200,000 up front and pays back in month/,
  );
  assert.ok(sentences.includes("This assumes that owning gets $50,000 back for its hardware."));
});

test("a constraint is given its price", () => {
  const options = [quote("Spot", 10, { purchase: "spot" }), quote("Firm", 40)];
  const sentences = say(quotes(options, { constraints: { no_interruptions: true } }));
  assert.ok(sentences.includes("Your constraints cost $600: they rule out Spot, at $200."));
});

test("a target that nothing meets is said, with what can be reached, before the API's missing price", () => {
  const options = [api(), rented("p5")];
  const [headline, detail, next] = say(serving({ tpot_ms: 1 }, options));
  assert.equal(headline, "No option that can be priced meets the target for the time per output token.");
  assert.match(detail, /^H100 is out\. Each output token takes [\d.]+ ms at best, and the target is 1 ms\.$/);
  assert.match(next, /^The API: /);
  const [, slow] = say(serving({ model: "llama3-405b", input_len: 32_000 }, options));
  assert.match(slow, /The first token takes [\d,]+ ms at best, and the target is 2,000 ms/);
});

test("a real chance of missing the deadline is said", () => {
  assert.match(say(training({}, [trainium("trn2")])).join(" "), /misses the deadline in \d\d% of simulated outcomes/);
  assert.doesNotMatch(say(training({}, [trainium("trn2", { nodes: 256 })])).join(" "), /misses the deadline/);
});

test("a job's share that wins says what must be bought, and whether it would come too late", () => {
  const detail = (deadline_days) =>
    say(training({ deadline_days }, [owned("own", { utilization: 0.9, nodes: 64 })]))[1];
  assert.match(detail(60), /up front and 3 months to arrive: too late for this deadline/);
  assert.match(detail(200), /up front and 3 months to arrive\.$/);
});

test("self-hosting is said never to pay only where the engine has searched and found so", () => {
  const own = owned("own", { usd_per_node: 300_000 });
  const dear = say(serving({ requests_per_second: 2 }, [own, api(1, 2)])).join(" ");
  assert.match(dear, /Self-hosting on owned H100 pays above [\d.]+ requests a second/);
  assert.doesNotMatch(dear, /never/);

  const facts = factsFor(engine, serving({}, [own, api(0.001, 0.001)]));
  assert.match(verdictSentences(facts).join(" "), /self-hosting on owned H100 never pays/);
  assert.doesNotMatch(
    verdictSentences({ ...facts, insights: { flips: [], nevers: [], pilot: null } }).join(" "),
    /never/,
  );
});

test("an option may be called what an object's own methods are", () => {
  const standing = standingOf(factsFor(engine, quotes([quote("constructor", 40)])));
  assert.equal(standing.twinOf(standing.leader), undefined);
});
