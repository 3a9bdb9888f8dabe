/** Running wasm cannot be interrupted, so the long analyses go in pieces that an urgent one can come between. */
import { isFaults } from "../../wasm/faults.ts";
import type { Faults, Sweep, WinnerMap } from "../../wasm/types.ts";

const SWEEP_STEPS = 13;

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
    whole.winner.push(...row.winner);
    whole.present_usd.push(...row.present_usd);
  }
  return whole;
}

function* sweepInRuns(args: { values: number[] }): Pieces {
  let soFar: Sweep | Faults | undefined;
  for (let from = 0; from < args.values.length && !isFaults(soFar); from += SWEEP_STEPS) {
    soFar = (yield { ...args, values: args.values.slice(from, from + SWEEP_STEPS), after: soFar }) as Sweep | Faults;
  }
  return soFar;
}

export function* inPieces(verb: string, args: { y?: number[]; values?: number[] }): Pieces {
  const { y = [], values = [] } = args;
  if (verb === "map" && y.length > 1) return yield* mapByRows({ ...args, y });
  if (verb === "sweep" && values.length > SWEEP_STEPS) return yield* sweepInRuns({ ...args, values });
  return yield args;
}
