import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { readWasm } from "../../scripts/build/inputs.ts";
import { createEngine } from "../../wasm/engine.ts";
import { withValue } from "../../wasm/paths.ts";
import { seeded } from "../pricing/support.ts";

const engine = await createEngine({
  wasm: readWasm(),
  catalog: readFileSync(new URL("../core/support/catalog.json", import.meta.url), "utf8"),
});

/** The answer, which must not be a refusal. */
export function ask(verb, scenario, args = {}) {
  const answer = engine.call(verb, scenario, args);
  if (answer.errors) assert.fail(JSON.stringify({ errors: answer.errors, verb, args, scenario }));
  return answer;
}

/** The scenario with a value typed into each of these inputs. */
export const typed = (scenario, paths, value) => paths.reduce((next, path) => withValue(next, path, value), scenario);

/** What the form gives with that value typed in. Where it refuses the value, there are `errors` and no options. */
export const evaluateAt = (scenario, paths, value) => ({
  options: [],
  ...engine.evaluate(typed(scenario, paths, value)),
});

export const optionIn = ({ options }, id) => options.find((option) => option.id === id);

const { fields } = ask("describe", {});

export function fieldAt(path) {
  const [head, ...rest] = path.split(".");
  const scope = head === "options" ? "option" : rest.length > 1 ? "model" : head;
  return fields.find((field) => field.scope === scope && field.key === rest.at(-1));
}

export const isNumeric = (path) => fieldAt(path)?.min !== undefined;

/** `count` seeds, or CLAIMS_ROUNDS times as many. */
export function seeds(count) {
  const rounds = Number(process.env.CLAIMS_ROUNDS ?? 1);
  assert.ok(Number.isInteger(rounds) && rounds >= 1, "CLAIMS_ROUNDS must be a whole number, 1 or more");
  return Array.from({ length: count * rounds }, (_, place) => place + 1);
}

export function dice(seed) {
  const below = seeded((seed * 2654435761) % 2147483647);
  const share = () => (below(1e6) + 0.5) / 1e6;
  return {
    share,
    chance: (odds) => share() < odds,
    oneOf: (...choices) => choices[below(choices.length)],
    /** Evenly over the ratios between two positive ends, to three figures. */
    between: (low, high) => Number((low * (high / low) ** share()).toPrecision(3)),
    whole: (low, high) => Math.round(low * (high / low) ** share()),
  };
}

/** Counts the claims of each kind that were tried, and gathers those that failed, so that one run shows them all. */
export class Tally {
  counts = {};
  failures = [];

  check(kind, faults, context) {
    this.counts[kind] = (this.counts[kind] ?? 0) + 1;
    const [fault] = faults;
    if (fault) this.failures.push(`${kind}: ${fault}\n  ${JSON.stringify(context)}`);
  }

  /** `fewest` has the least number of times that each kind must have been met. */
  finish(t, fewest) {
    t.diagnostic(JSON.stringify(this.counts));
    assert.ok(this.failures.length === 0, `${this.failures.length} failed:\n${this.failures.slice(0, 30).join("\n")}`);
    for (const [kind, least] of Object.entries(fewest)) {
      assert.ok(this.counts[kind] >= least, `only ${this.counts[kind] ?? 0} of "${kind}" were met, not ${least}`);
    }
  }
}
