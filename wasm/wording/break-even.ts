/** Where two options change places as one input moves. */
import type { BreakEven, Field, Stretch, SweepCrossing } from "../types.ts";
import { capitalised, fieldValue, fieldValueInFull } from "./format.ts";
import { withVerb } from "./names.ts";
import { fieldTowards, type Side } from "./rounding.ts";

/** The input that moves, and what to call things in the middle of a sentence. */
export interface Moved {
  /** Such as "utilisation", or "the hourly price for H100". */
  input: string;
  field: Field | undefined;
  name: (id: string) => string;
}

const MOST_STRETCHES_SAID = 5;
/** A search stops this near an edge, so that $55 comes back as 54.9999999. */
const SEARCH_DIGITS = 7;

/** An edge of a stretch, rounded into it: `side` is where the stretch lies, and `far` is its other edge. */
export function edgeFigure(field: Field | undefined, side: Side, edge: number, far?: number): string {
  const found = field?.type === "whole" ? edge : Number(edge.toPrecision(SEARCH_DIGITS));
  const middle = far === undefined ? undefined : (edge + far) / 2;
  return fieldValueInFull(field, fieldTowards(field, side, found, [middle]));
}

/** Where an option is the cheaper: from the last point after which it stays so, or else in its first stretch. */
export function whereCheaper({ stretches }: BreakEven, id: string, field: Field | undefined): string {
  const last = stretches.at(-1);
  const stretch = last?.cheaper === id ? last : stretches.find(({ cheaper }) => cheaper === id);
  if (!stretch) return "never";
  const low = edgeFigure(field, "above", stretch.from, stretch.to);
  const high = edgeFigure(field, "below", stretch.to, stretch.from);
  if (stretch === stretches[0]) return stretch === last ? "always" : `below ${high}`;
  return stretch === last ? `above ${low}` : `${low} to ${high}`;
}

function outcome({ cheaper, equal }: Stretch, { name }: Moved): string {
  if (cheaper !== null) return `${withVerb(name(cheaper), "is")} cheaper`;
  return equal ? "the two cost the same" : "one of the two has no price";
}

export function breakEvenSentence({ stretches }: BreakEven, moved: Moved): string {
  const low = ({ from, to }: Stretch) => edgeFigure(moved.field, "above", from, to);
  const high = ({ from, to }: Stretch) => edgeFigure(moved.field, "below", to, from);
  const span = (part: Stretch) =>
    part.from === part.to ? `at ${low(part)}` : `between ${low(part)} and ${high(part)}`;
  const [first, ...middle] = stretches;
  const last = middle.pop();
  if (!last) return `With ${moved.input} anywhere ${span(first)}, ${outcome(first, moved)}.`;
  const between =
    stretches.length > MOST_STRETCHES_SAID
      ? ["from there the order changes several times"]
      : middle.map((part) => `${span(part)}, ${outcome(part, moved)}`);
  // A whole number at a stretch's edge is in the stretch, and the next one is not.
  const whole = moved.field?.type === "whole";
  const lowest = first.from === first.to ? span(first) : `${whole ? "up to" : "below"} ${high(first)}`;
  const highest = last.from === last.to ? span(last) : whole ? `at ${low(last)} or more` : `above ${low(last)}`;
  const clauses = [`${lowest}, ${outcome(first, moved)}`, ...between, `${highest}, ${outcome(last, moved)}`];
  return `With ${moved.input} ${clauses.join("; ")}.`;
}

export function crossingSentence({ between: [first, second], value }: SweepCrossing, { input, field, name }: Moved) {
  return `${capitalised(name(first))} and ${name(second)} change places with ${input} at about ${fieldValue(field, value)}.`;
}
