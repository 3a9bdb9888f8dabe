import type { Layout } from "./layout.ts";
import { figure, question } from "./refusal.ts";

const LEAST_VALUES = 6;
const MOST_SHARE = 0.005;

/**
 * Points out the few values that are over `times` all the others, and offers to leave them out. Returns the greatest
 * value to keep.
 */
export function greatestKept(
  values: number[],
  times: number,
  what: string,
  { table, options, adjustments }: Layout,
): number {
  const rising = Float64Array.from(values.filter((value) => value > 0)).sort();
  const most = rising.length < LEAST_VALUES ? 0 : Math.max(rising.length < 20 ? 1 : 2, MOST_SHARE * rising.length);
  for (let count = Math.floor(most); count > 0; count--) {
    const usual = rising[rising.length - count - 1];
    if (rising[rising.length - count] <= times * usual) continue;
    const top = figure(rising[rising.length - 1]);
    const which = count === 1 ? `One ${what} of ${top} is` : `${count} ${what}s of up to ${top} are`;
    const isDropped = options.outliers === "drop";
    const effect = isDropped ? "That is left out." : "A fleet is sized to the peak, so check that it is real.";
    table.notes.add(`${which} far above the others, which reach ${figure(usual)}. ${effect}`);
    adjustments.push(question("outliers", `Keep the outlier of ${top}?`, { keep: "Keep it", drop: "Leave it out" }));
    return isDropped ? usual : Infinity;
  }
  return Infinity;
}
