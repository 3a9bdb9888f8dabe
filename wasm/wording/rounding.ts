/** Rounding for figures that a reader may type back in: the claim must hold at the figure as printed. */
import type { Field } from "../types.ts";
import { fromUsd, toUsd } from "./currency.ts";

export type Side = "above" | "below";

const MOST_DIGITS = 14;

export const opposite = (side: Side): Side => (side === "above" ? "below" : "above");

/** The roundest figure near `value`, of at least so many digits, for which the claim holds. */
export function roundest(value: number, holds: (figure: number) => boolean, digits = 3): number {
  for (let kept = digits; kept <= MOST_DIGITS; kept++) {
    const nearest = Number(value.toPrecision(kept));
    const step = 10 ** (Math.floor(Math.log10(Math.abs(value))) - kept + 1);
    const other = Number((nearest + Math.sign(value - nearest) * step).toPrecision(kept));
    const figure = [nearest, other].find(holds);
    if (figure !== undefined) return figure;
  }
  return value;
}

/** Rounds to one side, and stops short of any of the `limits` that lie on that side. */
export function towards(side: Side, value: number, digits = 3, limits: Limits = []): number {
  const beyond = (figure: number) => (side === "above" ? figure - value : value - figure);
  const room = Math.min(...limits.map((limit) => beyond(limit ?? value)).filter((gap) => gap > 0));
  return roundest(value, (figure) => beyond(figure) >= 0 && beyond(figure) < room, digits);
}

type Limits = (number | null | undefined)[];

/** Dollars that are a round figure in the reader's currency. A price keeps its cents. */
export function moneyTowards(side: Side, usd: number, limits: Limits = []): number {
  const shown = fromUsd(usd);
  const ends = limits.map((limit) => limit && fromUsd(limit));
  return toUsd(towards(side, shown, shown >= 10 && shown < 100 ? 4 : 3, ends));
}

/** As many digits as suit the field: a share keeps whole points. */
export function fieldTowards(field: Partial<Field> | undefined, side: Side, value: number, limits: Limits = []) {
  if (field?.dimension === "money") return moneyTowards(side, value, limits);
  return towards(side, value, field?.type === "share" && Math.abs(value) < 1 ? 2 : 3, limits);
}
