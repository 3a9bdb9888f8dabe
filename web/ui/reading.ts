/** What the text in a number's box means. */
import { readNumber, readRange } from "../../pricing/import/number.ts";
import type { Currency, Field, Range } from "../../wasm/types.ts";
import { currency, fromUsd, toUsd } from "../../wasm/wording/currency.ts";
import { date, fieldText, fieldValueInFull, once } from "../../wasm/wording/format.ts";
import { withoutCurrency } from "./typed-money.ts";
import { conversion } from "./units.ts";

export type Reading =
  | { problem: string }
  /** An empty box has no value, which puts the default back. `echo` says how the text was read. */
  | { value: number | undefined; range?: Range; echo: string };

/** As much of a field as the box has. */
export type Measure = Pick<Field, "type"> & Partial<Pick<Field, "unit" | "dimension" | "min" | "max">>;

export interface ReadingSettings {
  /** False for a box that takes one number only. */
  ranges?: boolean;
  /** Lets a figure for each chip stand for one for each node, and the other way about. */
  chipsPerNode?: number;
  /** What a sum is in unless it says otherwise. By default, the page's currency. */
  currency?: Currency;
}

const LOOKS_LIKE_RANGE = /\bto\b|\dto|\.\.|…|[\d%a-df-z]\s*[-–—]\s*[$\d.]/i;
const LONGEST = 128;

const tidied = (value: number) => Number(value.toPrecision(12));

/** The value that the totals take for a typed range. */
export function middleOf({ low, high }: Range, field: Pick<Field, "type"> | undefined): number {
  const middle = tidied((low + high) / 2);
  return field?.type === "whole" ? Math.round(middle) : middle;
}

const spelledOut = once(
  () =>
    new Intl.NumberFormat("en-US", {
      notation: "compact",
      compactDisplay: "long",
      useGrouping: true,
      maximumSignificantDigits: 7,
    }),
);

/** "28 days", "300 billion tokens", "$20 per node-hour". */
function inWords(value: number, field: Measure): string {
  const money = field.dimension === "money";
  const shown = money ? fromUsd(value) : value;
  const figure = Number.isInteger(shown) ? shown : Number(shown.toPrecision(6));
  const said = fieldValueInFull(field as Field, money ? toUsd(figure) : figure);
  const large = Math.abs(figure) >= 1e6 && figure % 1000 === 0 && field.type !== "share";
  return large ? said.replace(/\d[\d,.]*[MBT]?/, spelledOut().format(Math.abs(figure))) : said;
}

/** Why the field cannot have this value, if it cannot. */
export function limitProblem(value: number, field: Measure): string | undefined {
  const { min = -Infinity, max = Infinity } = field;
  if (value < min) return `It must be at least ${inWords(min, field)}.`;
  if (value > max) return `It can be at most ${inWords(max, field)}.`;
  if (field.type === "whole" && !Number.isInteger(value))
    return `That is ${inWords(value, field)}, and it must be a whole number.`;
  return undefined;
}

interface Span {
  low: number;
  high: number;
  hint?: string;
}

function readBare(text: string, field: Measure, ranges: boolean): Span | { error: string } {
  const options = { share: field.type === "share" };
  const single = readNumber(text, options);
  if (!("error" in single)) return { low: single.value, high: single.value, hint: single.hint };
  return ranges && LOOKS_LIKE_RANGE.test(text) ? readRange(text, options) : single;
}

function examplesFor({ unit = "", dimension }: Measure): string {
  if (dimension === "time") return ", or give another unit of time, as in “4 weeks”";
  if (dimension === "data") return ", or give another unit, as in “2 TB”";
  return /per node/.test(unit) ? ", or add “per GPU”" : "";
}

/** A number or a range, then perhaps a unit. The longest number that leaves a unit is the one meant: "2 M tokens". */
function readWithUnit(text: string, field: Measure, { ranges = true, chipsPerNode }: ReadingSettings) {
  if (field.dimension === "time" && /\d\s*m\s*$/.test(text)) return { error: "Say whether it is minutes or months." };
  const whole = readBare(text, field, ranges);
  if (!("error" in whole) || !field.unit || text.length > LONGEST) return whole;
  let unknown: string | undefined;
  for (const { index } of [...text.matchAll(/\p{L}+|[/¢×]/gu)].reverse()) {
    const amount = readBare(text.slice(0, index), field, ranges);
    if ("error" in amount) continue;
    const unit = text.slice(index).trim();
    const factor = conversion(unit, field.unit, chipsPerNode);
    if (factor !== undefined) return { low: tidied(amount.low * factor), high: tidied(amount.high * factor) };
    unknown ??= unit;
  }
  return unknown
    ? { error: `“${unknown}” does not fit here. This box is in ${field.unit}${examplesFor(field)}.` }
    : whole;
}

/** Each end of a range may have a unit of its own: "2 weeks to 1 month". */
function readSpan(text: string, field: Measure, settings: ReadingSettings): Span | { error: string } {
  const span = readWithUnit(text, field, settings);
  const ends = text.split(/\bto\b/i);
  if (!("error" in span) || settings.ranges === false || ends.length !== 2) return span;
  const [from, to] = ends.map((end) => readWithUnit(end, field, { ...settings, ranges: false }));
  if ("error" in from || "error" in to) return span;
  return from.low > to.high ? { error: "Put the lower number first." } : { low: from.low, high: to.high };
}

/** In US dollars, whatever it was typed in. */
function readMoney(text: string, field: Measure, settings: ReadingSettings): Span | { error: string } {
  const own = settings.currency ?? currency();
  const [bare, typedIn] = withoutCurrency(text, own);
  const span = readSpan(bare, field, settings);
  if ("error" in span) return span;
  const listed =
    typedIn === own || typedIn.per_usd === 1 ? "" : `Converted at the rate of ${date(typedIn.as_of ?? "")}.`;
  return { low: toUsd(span.low, typedIn), high: toUsd(span.high, typedIn), hint: span.hint ?? listed };
}

/** The page prints numbers in the English manner everywhere, so it reads "1,234" that way too. */
export function readField(text: string, field: Measure = { type: "number" }, settings: ReadingSettings = {}): Reading {
  if (text.trim() === "") return { value: undefined, echo: "" };
  const span = (field.dimension === "money" ? readMoney : readSpan)(text, field, settings);
  if ("error" in span) return { problem: span.error };
  const { low, high, hint = "" } = span;
  const problem = limitProblem(low, field) ?? limitProblem(high, field);
  if (problem) return { problem };
  if (low === high) return { value: low, echo: `Read as ${inWords(low, field)}. ${hint}`.trim() };
  const value = middleOf(span, field);
  return {
    value,
    range: { low, high, shape: "uniform" },
    echo: `Read as anywhere from ${fieldText(field, low)} to ${inWords(high, field)}. The totals use ${fieldText(field, value)}.`,
  };
}
