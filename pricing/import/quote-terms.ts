// The words in which vendors state a quote's unit, kind and term.

import type { Purchase } from "../types.ts";
import { HOURS_PER_MONTH } from "./price-list.ts";
import { words } from "./table.ts";

export type Per = "gpu" | "node";
export type Period = "hour" | "day" | "week" | "month" | "year" | "term";
export type Deal = Purchase | "buy";

export const HOURS_IN = { hour: 1, day: 24, week: 168, month: HOURS_PER_MONTH, year: 12 * HOURS_PER_MONTH };

const TERM = /(?<![\d.,])(\d{1,3}(?:[.,]\d)?)[ -]?(y|yrs?|years?|m|mos?|mths?|months?|w|wks?|weeks?)\b/i;

function firstMatch<T extends string>(text: string, patterns: [T, RegExp][]): T | undefined {
  const plain = words(text.replace(/GPU/g, "gpu "));
  return patterns.find(([, pattern]) => pattern.test(plain))?.[0];
}

export function perIn(text: string): Per | undefined {
  // "8-GPU node" is a node.
  return firstMatch<Per>(text, [
    ["node", /\b(?:node|server|instance|machine|system|host|vm)(?:s|hour|hr|month)?\b/],
    ["gpu", /\b(?:gpu|accelerator|chip|card|tpu)(?:s|hour|hr|h|month)?\b/],
  ]);
}

export function periodIn(text: string): Period | undefined {
  // In "1-year reserved, $/hour" the year is the term.
  return firstMatch<Period>(text.replace(TERM, " "), [
    ["hour", /\b(?:gpu|node)?(?:h|hrs?|hours?|hourly)\b/],
    ["day", /\b(?:days?|daily)\b/],
    ["week", /\b(?:wk|weeks?|weekly)\b/],
    ["month", /\b(?:gpu|node)?(?:mo|mth|months?|monthly)\b/],
    ["year", /\b(?:yr|years?|yearly|annum|annual|annually)\b/],
    ["term", /\b(?:term|contract)\b/],
  ]);
}

export function dealIn(text: string): Deal | undefined {
  return firstMatch<Deal>(text, [
    ["on_demand", /\b(?:on ?demand|payg|pay as you go|no commit\w*)\b/],
    ["spot", /\b(?:spot|pre ?emptible|interruptible)\b/],
    ["capacity_block", /\b(?:capacity)?block\b/],
    ["commitment", /\b(?:commit\w*|reserv\w*|contract|lease|savings plan)\b/],
    ["buy", /\b(?:buy|purchase|own|owned|capex|outright)\b/],
  ]);
}

/** Months, from "1 year", "3y" or "36 months". */
export function termIn(text: string): number | undefined {
  const [, length, unit = ""] = TERM.exec(text.replace(/_/g, " ")) ?? [];
  if (!length) return undefined;
  const hours = { y: HOURS_IN.year, w: HOURS_IN.week }[unit[0].toLowerCase()] ?? HOURS_PER_MONTH;
  return (Number(length.replace(",", ".")) * hours) / HOURS_PER_MONTH;
}
