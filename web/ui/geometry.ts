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

export interface Meeting {
  x: number;
  y: number;
  /** The line that is the lower from here on, and the other. */
  lower: string;
  higher: string;
}

function meetingsOf(first: Series, second: Series): Meeting[] {
  const found: Meeting[] = [];
  let last: { x: number; y: number; gap: number } | undefined;
  for (const [place, { x, y }] of first.points.entries()) {
    const other = second.points[place]?.y ?? null;
    if (y === null || other === null) {
      last = undefined;
      continue;
    }
    const gap = y - other;
    // Lines that touch have not crossed until they part on the other side.
    if (Math.abs(gap) <= 1e-9 * Math.abs(y)) continue;
    if (last && last.gap > 0 !== gap > 0) {
      const along = last.gap / (last.gap - gap);
      const [lower, higher] = gap < 0 ? [first.id, second.id] : [second.id, first.id];
      found.push({ x: last.x + along * (x - last.x), y: last.y + along * (y - last.y), lower, higher });
    }
    last = { x, y, gap };
  }
  return found;
}

/** Where lines over the same x values change places, from left to right. */
export const meetings = (series: Series[]): Meeting[] =>
  series
    .flatMap((first, place) => series.slice(place + 1).flatMap((second) => meetingsOf(first, second)))
    .sort((a, b) => a.x - b.x);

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
