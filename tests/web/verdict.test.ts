import assert from "node:assert/strict";
import { test } from "node:test";
import { factsFor, withShortlist } from "../../wasm/cli/facts.ts";
import { withValue } from "../../wasm/paths.ts";
import { dateIn, usd } from "../../wasm/wording/format.ts";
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
const uniform = (low, high) => ({ low, high, shape: "uniform" });
const lowPrice = (low, high) => ({ ranges: { "options.Low.usd_per_node_hour": uniform(low, high) } });

/** 288M tokens on 8 chips take 10 hours at 1,000 tokens/s each. */
const smallJob = (changes, options, more) =>
  training({ model: "llama3-8b", tokens: 288e6, deadline_days: undefined, ...changes }, options, {
    ...plainly,
    ...more,
  });
const measured = (label, price, speed, more) =>
  quote(label, price, { nodes: 1, tokens_per_s_per_accelerator: speed, ...more });

const OPENED = EXAMPLES.map(({ scenario }) => withShortlist(scenario, engine.recommend(scenario)));
const SCENARIOS = [...OPENED, ...Array.from({ length: 40 }, (_, seed) => seeded(seed))];

test("the headline names the engine's winner before any other option", () => {
  for (const scenario of SCENARIOS) {
    const options = scenario.options.map((option) => ({ ...option, label: `<${option.id}>` }));
    const facts = { scenario: { ...scenario, options }, result: engine.evaluate({ ...scenario, options }) };
    const [headline] = verdictSentences(facts);
    assert.equal(headline.match(/<(.*?)>/)?.[1] ?? null, facts.result.decision.winner, headline);
  }
});

test("the first screen is plain, whole and within 130 words, and a winner's caveat is in its first sentence", () => {
  let caveated = 0;
  for (const scenario of SCENARIOS) {
    const facts = factsFor(engine, scenario);
    const { call, figures, detail, notes, followUps } = composeVerdict(facts);
    const all = verdictSentences(facts).join(" ");
    assert.doesNotMatch(all, /undefined|NaN|null|∞|\.\.| {2}|conditional|(?<![.\d])1 (month|day|node)s|\$\d+\.\d\b/);
    assert.ok([call + figures, detail, ...notes].join(" ").split(" ").length <= 130, all);
    assert.deepEqual(notes, followUps.slice(0, Math.min(3, notes.length)));
    const caveats = standingOf(facts).leader?.caveats !== undefined;
    assert.equal(figures.includes("; but "), caveats, figures);
    caveated += Number(caveats);
  }
  assert.ok(caveated > 0);
});

test("the answer says what to do, from whom, for how much and by when", () => {
  const alone = (scenario) => say(scenario)[0];
  const p5 = (more) => rented("a", { nodes: 2, usd_per_node_hour: 10, ...more });
  assert.equal(
    alone(run({ hours: 240 }, [p5()], plainly)),
    `Rent 16 H100s from AWS by the hour, for $4,800, done in 10 days (${dateIn(10)}).`,
  );
  assert.equal(
    alone(run({ hours: 24 }, [trainium("a", { nodes: 2, usd_per_node_hour: 10 })], plainly)),
    "Book 32 Trainium2 chips from AWS, for $480, done in 24 hours.",
  );
  const year = (option) => alone(capacity({ accelerators: 16, months: 12 }, [option], plainly));
  assert.equal(
    year(p5({ purchase: "commitment", term_months: 12 })),
    "Commit to 16 H100s from AWS, for $175,000 over a year.",
  );
  assert.equal(year(owned("a", { usd_per_node: 1e5, life_months: 12 })), "Buy 16 H100s, for $200,000 over a year.");
});

test("the date counts the port, and a note says when the job starts", () => {
  const port = { nodes: 1, usd_per_node_hour: 10, tokens_per_s_per_accelerator: 500, porting_days: 20 };
  const sentences = say(smallJob({ tokens: 24 * 288e6 }, [trainium("a", port)]));
  assert.ok(sentences[0].endsWith(`done in 30 days (${dateIn(30)}).`), sentences[0]);
  assert.ok(sentences.some((sentence) => sentence.startsWith(`The job starts on ${dateIn(20)}, after 20 days`)));
});

test("a clear winner comes with the price that would beat it, and the cause of its lead", () => {
  const [headline, detail, note] = say(quotes([quote("High", 80), quote("Low", 40)]));
  assert.equal(headline, "Clearly best: choose Low, for $800, done in 10 hours.");
  assert.match(detail, /^High would have to cost under \$(39\.99|40) a node-hour/);
  assert.equal(note, "High costs $800 more, because of a higher price ($10.00 a chip-hour against $5.00).");
});

test("the cause of the gap is the port or the speed, whichever the bill shows", () => {
  const against = (rival) => say(smallJob({}, [measured("Low", 40, 1000), rival])).join("\n");
  assert.match(
    against(measured("Slow", 40, 500, { instance: "p4de.24xlarge" })),
    /^Slow costs \$400 more, because of slower chips \(500 tokens\/s each against 1,000\)\.$/m,
  );
  const port = { porting_weeks: 8, usd_per_engineer_year: 200_000 };
  const ported = trainium("t", { label: "Ported", purchase: "capacity_block", nodes: 1, ...port });
  assert.match(
    against({ ...ported, usd_per_node_hour: 30, tokens_per_s_per_accelerator: 400 }),
    /^Ported costs \$31,\d00 more, mostly because of porting the software\.$/m,
  );
});

test("the grade is the simulation's: probably, with the odds, or a toss-up", () => {
  // Uniform from $40 to $60 is under $55 three times in four. High's own range, $44 to $66, is the wider.
  const facts = factsFor(engine, quotes([quote("Low", 50), quote("High", 55)], lowPrice(40, 60)));
  const [headline, detail] = verdictSentences(facts);
  assert.match(headline, /^Probably best \(7\d% odds\): choose Low, for \$1,000, done in 10 hours\.$/);
  assert.match(detail, /Pin down the hourly price for High first\.$/);
  assert.match(verdictSentences({ ...facts, simulation: undefined })[0], /^Choose Low, for \$1,000/);
  const another = { ...facts.simulation, winner: "High" };
  assert.equal(composeVerdict({ ...facts, simulation: another }).call, "");

  assert.equal(
    say(quotes([quote("Low", 50), quote("High", 51)], lowPrice(40, 60)))[0],
    "A toss-up: choose Low, for $1,000, done in 10 hours; or choose High, for $1,020.",
  );
});

test("a lucky estimate has the middle outcome beside it", () => {
  // The middle of $40 to $80 is $60, which for 20 node-hours is $1,200.
  assert.match(
    say(quotes([quote("Low", 41)], lowPrice(40, 80)))[0],
    /^Choose Low, for \$820 \(\$1,(19|20|21)0 in the middle outcome\)/,
  );
  assert.doesNotMatch(say(quotes([quote("Low", 60)], lowPrice(40, 80)))[0], /middle/);
});

test("under a budget the answer is the fastest, with its chance of overspending", () => {
  // Five hours cost more than $1,000 above $200 an hour, which is a quarter of $50 to $250.
  const options = [measured("Slow", 40, 1000), measured("Low", 150, 2000)];
  const sentences = say(smallJob({ budget_usd: 1000 }, options, lowPrice(50, 250)));
  assert.match(sentences[0], /fastest within \$1,000.*: choose Low, for \$750, done in 5 hours\.$/);
  assert.match(sentences.join("\n"), /^The job overspends the \$1,000 in 2[3-7]% of simulated outcomes\.$/m);
  assert.ok(sentences.includes("Slow takes 10 hours for $400."));
});

test("a close call on speed names what to measure, and counts the port in the pilot", () => {
  const h100 = rented("p5", { purchase: "capacity_block", usd_per_node_hour: 48 });
  const facts = factsFor(engine, training({}, [trainium("trn2", { usd_per_node_hour: 36 }), h100]));
  const { cost_usd, porting_usd } = facts.insights.pilot;
  const said = verdictSentences(facts).join("\n");
  assert.match(said, /^AWS's Trainium2 beats AWS's H100s if it sustains more than \d+ .* Measure that first/m);
  assert.ok(said.includes(`about ${usd(cost_usd)}, ${usd(porting_usd)} of it for the port.`), said);
});

test("a resale value that decides the answer comes first, with the answer without it", () => {
  // $200,000 less half is $100,000, and a year at $15 an hour is $131,400.
  const server = owned("own", { usd_per_node: 200_000, life_months: 12, resale_share: 0.5 });
  const options = [server, rented("rent", { usd_per_node_hour: 15 })];
  const scenario = capacity({ accelerators: 8, utilization: 1, months: 12 }, options, plainly);
  assert.equal(
    say(scenario)[1],
    "This counts on $100,000 of resale. If the hardware ends up worth nothing, AWS's H100s win, at $131,000.",
  );
  assert.match(say(withValue(scenario, "options.own.resale_share", 0))[0], /from AWS by the hour, for \$131,000/);
});

test("a spot winner and software that is not known to run are said in the answer", () => {
  assert.match(say(quotes([quote("Spot", 10, { purchase: "spot" })]))[0], /; but spot nodes can be taken back/);
  const figures = [{ id: "software/trainium2/training/experts", value: 0 }];
  assert.match(
    say(training({ model: "mixtral-8x7b", tokens: 1e10 }, [trainium("a")], { catalog: { figures } }))[0],
    /; but Trainium2's software is not known to handle a mixture of experts\.$/,
  );
});

test("an exact tie gets advice on the two that tie, and no pilot of a third", () => {
  const h100 = (label) => rented(label, { label, purchase: "capacity_block", usd_per_node_hour: 24 });
  const [headline, ...rest] = say(training({}, [trainium("trn2"), h100("First"), h100("Second")]));
  assert.match(headline, /^First and Second tie at \$/);
  assert.match(rest[0], /^Cost cannot choose between First and Second/);
  assert.doesNotMatch(rest.join(" "), /pilot/);
});

test("a share that rests on other work is never crowned, and comes with the cash that it takes", () => {
  const sentences = say(training({}, [owned("own"), trainium("trn2")]));
  assert.match(sentences[0], /^Book \d+ Trainium2 chips from AWS/);
  assert.match(
    sentences.join("\n"),
    /^Your own H100s take \$[\d.]+M up front.* only if other work keeps the nodes busy\. They beat AWS's Trainium2 above/m,
  );
  assert.match(say(training({}, [owned("own")]))[0], /^No option can be recommended/);
});

test("a firm mix wins though a share that rests on other work costs the same", () => {
  const [headline, detail] = say(training({}, [rented("rent"), owned("own"), mix({ utilization: 0.52 })]));
  assert.match(headline, /choose the mix, for/);
  assert.match(detail, /^That is this job's share\. The mix takes/);
});

test("a mix that repeats a pure option makes no tie", () => {
  const sentences = say(capacity({ utilization: 1 }, [mix(), owned("own"), rented("rent")]));
  assert.match(sentences[0], /: buy 1\d\d H100s, for .* over 3 years/);
  assert.match(sentences.join("\n"), /^The mix is the same as your own H100s here: its best base is all 1\d nodes/m);
});

test("a true mix says how many to buy", () => {
  const demand = [
    { accelerators: 16, share: 0.99 },
    { accelerators: 64, share: 0.01 },
  ];
  const scenario = capacity({ accelerators: undefined, utilization: undefined, demand }, [mix()], plainly);
  assert.match(say(scenario)[0], /^Buy 16 H100s and rent more at the peaks, for/);
});

test("an early exit is costed over its own months", () => {
  assert.match(say(capacity({ exit_month: 12 }, [owned("own"), rented("rent")]))[0], / over 12 months/);
});

test("what winning ties up is a note, and the resale that it rests on is said", () => {
  const options = [
    owned("own", { usd_per_node: 200_000, life_months: 36, resale_share: 0.25 }),
    rented("rent", { usd_per_node_hour: 55.04 }),
  ];
  const facts = factsFor(engine, capacity({ accelerators: 8 }, options, plainly));
  const { detail, notes, followUps } = composeVerdict(facts);
  // $150,000 net against $55.04 an hour for 26,280 hours is 10.4%.
  assert.equal(detail, "Your own H100s beat AWS's H100s above 11% utilisation.");
  assert.match(notes[1], /^Your own H100s take \$200,000 up front and pay back in month 8, against AWS's H100s/);
  assert.ok(followUps.includes("This assumes that your own H100s are worth $50,000 at the end."));
});

test("more cash up front than the whole cost is reconciled in its note", () => {
  const options = [owned("own", { usd_per_node: 200_000, life_months: 48 })];
  assert.ok(
    say(capacity({ accelerators: 8, months: 12 }, options, plainly)).includes(
      "Your own H100s take $200,000 up front; the cost is net of $150,000 of resale.",
    ),
  );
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
  assert.match(detail, /^AWS's H100s are out\. Each output token takes [\d.]+ ms at best, and the target is 1 ms\.$/);
  assert.match(next, /^The API: /);
  const [, slow] = say(serving({ model: "llama3-405b", input_len: 32_000 }, options));
  assert.match(slow, /The first token takes [\d,]+ ms at best, and the target is 2,000 ms/);
});

test("a real chance of missing the deadline is said", () => {
  assert.match(say(training({}, [trainium("trn2")])).join(" "), /is late in \d\d% of simulated outcomes/);
  assert.doesNotMatch(say(training({}, [trainium("trn2", { nodes: 256 })])).join(" "), /is late/);
});

test("a job's share that wins says what must be bought, and whether it would come too late", () => {
  const detail = (deadline_days) =>
    say(training({ deadline_days }, [owned("own", { utilization: 0.9, nodes: 64 })]))[1];
  assert.match(detail(60), /up front and 3 months to arrive: too late for this deadline/);
  assert.match(detail(200), /up front and 3 months to arrive\.$/);
});

test("self-hosting is said never to pay only where the engine has searched and found so", () => {
  const own = owned("own", { usd_per_node: 300_000 });
  const dear = say(serving({ requests_per_second: 2 }, [own, api(2, 4)])).join(" ");
  assert.match(dear, /Self-hosting on your own H100s pays above [\d.]+ requests a second/);
  assert.doesNotMatch(dear, /never/);

  const facts = factsFor(engine, serving({}, [own, api(0.001, 0.001)]));
  assert.match(verdictSentences(facts).join(" "), /self-hosting on your own H100s never pays/);
  assert.doesNotMatch(
    verdictSentences({ ...facts, insights: { flips: [], nevers: [], hinges: [], pilot: null } }).join(" "),
    /never/,
  );
});

test("an option may be called what an object's own methods are", () => {
  const standing = standingOf(factsFor(engine, quotes([quote("constructor", 40)])));
  assert.equal(standing.twinOf(standing.leader), undefined);
});
