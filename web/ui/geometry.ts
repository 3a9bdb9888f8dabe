/** Where things go on a chart. */

export interface Point {
  x: number;
  /** Null leaves a gap in the line. */
  y: number | null;
}

export interface Series {
  id: string;
  points: Point[];
}

/** Leaves out each mark that would sit on an earlier one. Stepped curves cross many times in a short stretch. */
export function spaced<T>(marks: T[], positionOf: (mark: T) => number, least: number): T[] {
  const kept: T[] = [];
  for (const mark of marks) {
    if (kept.every((other) => Math.abs(positionOf(other) - positionOf(mark)) >= least)) kept.push(mark);
  }
  return kept;
}

const ROUND_STEPS = [1, 1.5, 2, 3, 4, 5, 7, 10];

/** The next round figure at or above a positive one. */
export function roundedUp(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value));
  return decade * (ROUND_STEPS.find((step) => step * decade >= value) ?? 10);
}

/** At most `most` round ticks for a logarithmic axis. */
export function logTicks(low: number, high: number, most: number): number[] {
  const first = Math.floor(Math.log10(low));
  const powers = Array.from({ length: Math.ceil(Math.log10(high)) - first + 1 }, (_, step) => first + step);
  const within = (multiples: number[]) =>
    powers
      .flatMap((power) => multiples.map((multiple) => Number(`${multiple}e${power}`)))
      .filter((tick) => tick >= low && tick <= high);
  const fitting = [[1, 1.5, 2, 3, 4, 5, 7], [1, 2, 5], [1, 3], [1]].map(within).find((ticks) => ticks.length <= most);
  const decades = within([1]);
  const ticks = fitting ?? decades.filter((_, place) => place % Math.ceil(decades.length / most) === 0);
  return ticks.length >= 2 ? ticks : [...new Set([low, high])];
}

export function extent(values: number[]): [number, number] {
  return [Math.min(...values), Math.max(...values)];
}
