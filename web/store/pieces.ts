/** Running wasm cannot be interrupted, so the long analyses go in pieces that an urgent one can come between. */
import { isFaults } from "../../wasm/faults.ts";
import type { Faults, Sweep, WinnerMap } from "../../wasm/types.ts";

const SWEEP_STEPS = 12;

/** Yields the arguments of each engine call, is given its answer, and returns the whole answer. */
export type Pieces = Generator<object, unknown, unknown>;

function* mapByRows(args: { y: number[] }): Pieces {
  const whole: WinnerMap = { x: [], y: [], cheapest: [], winner: [], present_usd: [] };
  for (const y of args.y) {
    const row = (yield { ...args, y: [y] }) as WinnerMap | Faults;
    if (isFaults(row)) return row;
    whole.x = row.x;
    whole.y.push(...row.y);
    whole.cheapest.push(...row.cheapest);
    whole.present_usd.push(...row.present_usd);
  }
  return whole;
}

/** Neighbouring pieces share a value, so that no crossing falls between them. */
function* sweepInRuns(args: { values: number[] }): Pieces {
  let whole: Sweep | undefined;
  for (let from = 0; from < args.values.length - 1; from += SWEEP_STEPS) {
    const part = (yield { ...args, values: args.values.slice(from, from + SWEEP_STEPS + 1) }) as Sweep | Faults;
    if (isFaults(part)) return part;
    if (!whole) {
      whole = part;
      continue;
    }
    whole.values.push(...part.values.slice(1));
    whole.cheapest.push(...part.cheapest.slice(1));
    whole.crossings.push(...part.crossings);
    for (const [place, curve] of whole.options.entries()) {
      curve.present_usd.push(...part.options[place].present_usd.slice(1));
    }
  }
  return whole;
}

export function* inPieces(verb: string, args: { y?: number[]; values?: number[] }): Pieces {
  const { y = [], values = [] } = args;
  if (verb === "map" && y.length > 1) return yield* mapByRows({ ...args, y });
  if (verb === "sweep" && values.length > SWEEP_STEPS + 1) return yield* sweepInRuns({ ...args, values });
  return yield args;
}
