/** What the text in a number's box means. */
import { readNumber, readRange } from "../../pricing/import/number.ts";
import type { Field, Range } from "../../wasm/types.ts";
import { fieldText } from "../../wasm/wording/format.ts";

export type Reading =
  | { problem: string }
  /** An empty box has no value, which puts the default back. `echo` says how the text was read. */
  | { value: number | undefined; range?: Range; echo: string };

const LOOKS_LIKE_RANGE = /to\b|\dto|\.\.|…|[\d%a-df-z]\s*[-–—]/i;

/** The value that the totals take for a typed range. */
export function middleOf({ low, high }: Range, field: Pick<Field, "type"> | undefined): number {
  const middle = Number(((low + high) / 2).toPrecision(12));
  return field?.type === "whole" ? Math.round(middle) : middle;
}

/** The page prints numbers in the English manner everywhere, so it reads "1,234" that way too. */
export function readField(text: string, field: Pick<Field, "type"> | undefined, ranges = true): Reading {
  if (text.trim() === "") return { value: undefined, echo: "" };
  const options = { share: field?.type === "share" };
  const single = readNumber(text, options);
  if (!("error" in single)) {
    return { value: single.value, echo: `Read as ${single.reading}. ${single.hint ?? ""}`.trim() };
  }
  if (!ranges || !LOOKS_LIKE_RANGE.test(text)) return { problem: single.error };
  const span = readRange(text, options);
  if ("error" in span) return { problem: span.error };
  const value = middleOf(span, field);
  return {
    value,
    range: { low: span.low, high: span.high, shape: "uniform" },
    echo: `Read as anywhere from ${span.reading}. The totals use ${fieldText(field, value)}.`,
  };
}
