/** Rounding for figures that a reader may type back in: the claim must hold at the figure as printed. */
import type { Field } from "../types.ts";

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
export function towards(side: Side, value: number, digits = 3, limits: (number | null | undefined)[] = []): number {
  const beyond = (figure: number) => (side === "above" ? figure - value : value - figure);
  const room = Math.min(...limits.map((limit) => beyond(limit ?? value)).filter((gap) => gap > 0));
  return roundest(value, (figure) => beyond(figure) >= 0 && beyond(figure) < room, digits);
}

/** A share keeps whole points and a price its cents. */
export function digitsFor(field: Pick<Field, "type" | "dimension"> | undefined, value: number): number {
  if (field?.type === "share") return Math.abs(value) < 1 ? 2 : 3;
  return field?.dimension === "money" && value >= 10 && value < 100 ? 4 : 3;
}
