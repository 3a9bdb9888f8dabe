/** Each claim that the engine makes of a random scenario is typed into that scenario, and must hold there. */
import { test } from "node:test";
import { WORKLOADS } from "./scenarios.ts";
import { ask, dice, evaluateAt, fieldAt, isNumeric, optionIn, seeds, Tally } from "./support.ts";
import { withTerms } from "./terms.ts";

/** How far from a crossing its sides are tried, as a share of its value. */
const STEP = 1e-6;
const EQUAL = 1e-9;
const POINTS = 4;

/** An input with those that are linked to it, in one scenario. */
class Lever {
  constructor(scenario, path, linked = []) {
    Object.assign(this, { scenario, paths: [path, ...linked], field: fieldAt(path) });
  }

  /** Which of two options is ahead at a value: its id, "equal", or "neither" if one of them has no answer. */
  ahead(value, [a, b], measure = "present_usd") {
    const result = evaluateAt(this.scenario, this.paths, value);
    const [first, second] = [a, b].map((id) => optionIn(result, id)?.[measure] ?? Number.NaN);
    if (Number.isNaN(first - second)) return "neither";
    return Math.abs(first - second) <= EQUAL * Math.abs(first) ? "equal" : first < second ? a : b;
  }

  /** An option also beats one that has no answer. */
  beats(value, option, against, measure, { orEquals = false } = {}) {
    const ahead = this.ahead(value, [option, against], measure);
    if (ahead !== "neither") return ahead === option || (orEquals && ahead === "equal");
    return optionIn(evaluateAt(this.scenario, this.paths, value), option)?.status === "ok";
  }

  /** The nearest value on one side (1 or -1), or nothing past the input's limit. */
  beside(value, side) {
    const next = value + side * (this.field.type === "whole" ? 1 : STEP * (Math.abs(value) || 1));
    return next >= this.field.min && next <= this.field.max ? [next] : [];
  }

  /** Random values strictly between two ends. Half are near `from`, where a staircase is likeliest to cross again. */
  within(d, from, to) {
    const values = Array.from({ length: POINTS }, (_, place) => {
      const along = d.share() ** (place % 2 === 0 ? 1 : 4);
      const value = from > 0 && to > 0 ? from * (to / from) ** along : from + (to - from) * along;
      return this.field.type === "whole" ? Math.round(value) : value;
    });
    return values.filter((value) => [from, to].every((end) => Math.abs(value - end) > STEP * Math.abs(end)));
  }
}

function* flipFaults(d, lever, { option, against, value, wins, until, unsettled_from }, measure) {
  const side = wins === "above" ? 1 : -1;
  const end = until ?? (side > 0 ? lever.field.max : lever.field.min);
  if (!lever.beats(value, option, against, measure, { orEquals: true })) yield "it does not win at the value";
  for (const inside of lever.within(d, value, end)) {
    if (!lever.beats(inside, option, against, measure)) yield `it does not win at ${inside}`;
  }
  for (const outside of lever.beside(unsettled_from ?? value, -side)) {
    if (lever.ahead(outside, [option, against], measure) === option) yield `it wins already at ${outside}`;
  }
}

function* neverFaults(d, lever, { option, against, from, to }, measure) {
  for (const value of [from, to, ...lever.within(d, from, to), ...lever.within(d, to, from)]) {
    if (lever.ahead(value, [option, against], measure) === option) yield `it wins at ${value}`;
  }
}

function* pilotFaults(lever, { option, must_reach, wins }) {
  const winsAt = (value) => evaluateAt(lever.scenario, lever.paths, value).decision?.winner === option;
  const side = wins === "above" ? 1 : -1;
  if (!lever.beside(must_reach, side).every(winsAt)) yield "reaching the speed does not make it the winner";
}

function* crossingFaults(lever, { value, cheaper_below, cheaper_above }) {
  for (const [side, cheaper, dearer] of [
    [-1, cheaper_below, cheaper_above],
    [1, cheaper_above, cheaper_below],
  ]) {
    for (const near of lever.beside(value, side)) {
      const ahead = lever.ahead(near, [cheaper, dearer]);
      if (ahead !== cheaper && ahead !== "equal") yield `at ${near} the cheaper is ${ahead}`;
    }
  }
}

function* stretchFaults(d, lever, { from, to, cheaper, equal }, between) {
  for (const value of [...lever.within(d, from, to), ...lever.within(d, to, from)].slice(1, -1)) {
    const ahead = lever.ahead(value, between);
    if (ahead !== (equal ? "equal" : (cheaper ?? "neither"))) yield `at ${value} the cheaper is ${ahead}`;
  }
}

function* sweepCrossingFaults(lever, { value, between }) {
  const sides = [...lever.beside(value, -1), value, ...lever.beside(value, 1)].map((at) => lever.ahead(at, between));
  if (new Set(sides).size === 1 && sides[0] !== "equal") yield `${sides[0]} is the cheaper on both sides`;
}

function* remedyFaults(scenario, id, { input, value }, linked) {
  for (const paths of [[input], [input, ...linked]]) {
    const result = evaluateAt(scenario, paths, value);
    if (optionIn(result, id)?.status !== "ok") yield optionIn(result, id)?.reason ?? JSON.stringify(result.errors);
  }
}

/** The inputs that people ask about. */
const ASKED =
  /\.(usd_per_node(_hour)?|utilization|requests_per_second|tokens|hours|steps_per_second|months|discount_rate|usd_per_kwh|growth_per_year|accelerators|tokens_per_s_per_accelerator|work_ratio|lease_usd_per_node_month|loan_(rate|share)|prepay_share|tax_rate)$/;

function checkWhatIfs(tally, d, scenario, { inputs, options }) {
  const priced = options.filter(({ status }) => status === "ok").map(({ id }) => id);
  if (priced.length < 2) return;
  const first = d.oneOf(...priced);
  const between = [first, d.oneOf(...priced.filter((id) => id !== first))];
  const movesThem = (path) => !path.startsWith("options.") || between.includes(path.split(".")[1]);
  const input = d.oneOf(
    ...Object.keys(inputs).filter(
      (path) => ASKED.test(path) && isNumeric(path) && movesThem(path) && inputs[path].value,
    ),
  );
  const asked = { input, with: inputs[input].linked ?? [] };
  const lever = new Lever(scenario, input, asked.with);

  const { crossings, stretches, value } = ask("break-even", scenario, { ...asked, between });
  const context = (claim) => ({ claim, ...asked, between, scenario });
  // A staircase may cross hundreds of times.
  const sample = (list) => (list.length <= 4 ? list : [list[0], d.oneOf(...list), list.at(-1)]);
  for (const crossing of sample(crossings))
    tally.check("break-even", crossingFaults(lever, crossing), context(crossing));
  for (const stretch of sample(stretches))
    tally.check("stretch", stretchFaults(d, lever, stretch, between), context(stretch));

  const middle = value || inputs[input].value;
  const [from, to] = [middle / 3, middle * 3].map((end) => Math.min(lever.field.max, Math.max(lever.field.min, end)));
  for (const crossing of sample(ask("sweep", scenario, { ...asked, from, to, steps: 8 }).crossings)) {
    tally.check("sweep crossing", sweepCrossingFaults(lever, crossing), {
      claim: crossing,
      ...asked,
      from,
      to,
      scenario,
    });
  }
}

function checkInsights(tally, d, scenario, { decision }) {
  const { flips, nevers, pilot } = ask("insights", scenario);
  const measure = decision.objective === "time" ? "days" : "present_usd";
  const leverOf = (claim) => new Lever(scenario, claim.path, claim.with);
  for (const claim of flips)
    tally.check(`${claim.kind} flip`, flipFaults(d, leverOf(claim), claim, measure), { claim, scenario });
  for (const claim of nevers) tally.check("never", neverFaults(d, leverOf(claim), claim, measure), { claim, scenario });
  if (pilot) tally.check("pilot", pilotFaults(leverOf(pilot), pilot), { pilot, scenario });
}

function checkRemedies(tally, scenario, { inputs, options }) {
  for (const { id, remedies = [] } of options) {
    for (const remedy of remedies) {
      const faults = remedyFaults(scenario, id, remedy, inputs[remedy.input]?.linked ?? []);
      tally.check("remedy", faults, { id, remedy, scenario });
    }
  }
}

const EVERYWHERE = { "break-even": 10, stretch: 20, "sweep crossing": 10, "price flip": 10, remedy: 3 };
const FEWEST = {
  run: { ...EVERYWHERE, "throughput flip": 5, "utilization flip": 5 },
  training: { ...EVERYWHERE, "throughput flip": 5, "utilization flip": 3, pilot: 2 },
  capacity: { ...EVERYWHERE, "throughput flip": 5, "utilization flip": 10, never: 3 },
  inference: { ...EVERYWHERE, "traffic flip": 10, never: 3 },
};

for (const [workload, randomScenario] of Object.entries(WORKLOADS)) {
  test(`every claim holds when it is typed in: ${workload}`, (t) => {
    const tally = new Tally();
    for (const seed of seeds(40)) {
      const d = dice(seed);
      const scenario = randomScenario(d);
      const result = ask("evaluate", scenario, { inputs: true });
      checkRemedies(tally, scenario, result);
      checkInsights(tally, d, scenario, result);
      checkWhatIfs(tally, d, scenario, result);
    }
    tally.finish(t, FEWEST[workload]);
  });
}

for (const workload of ["run", "training", "capacity", "inference"]) {
  test(`every claim holds under loans, leases, prepayments, credits and tax: ${workload}`, (t) => {
    const tally = new Tally();
    for (const seed of seeds(20)) {
      const d = dice(1000 + seed);
      const plain = WORKLOADS[workload](d);
      const scenario = withTerms(d, plain, ask("evaluate", plain));
      const result = ask("evaluate", scenario, { inputs: true });
      checkRemedies(tally, scenario, result);
      checkInsights(tally, d, scenario, result);
      checkWhatIfs(tally, d, scenario, result);
    }
    tally.finish(t, { "break-even": 3, stretch: 10, "price flip": 10 });
  });
}
