/** Places on the map's grid, whose values ascend but need not be evenly spaced. */

/** A fractional index, held within the grid. */
export function placeAmong(values: number[], value: number): number {
  const above = values.findIndex((step) => step >= value);
  if (above < 0) return values.length - 1;
  return above === 0 ? 0 : above - (values[above] - value) / (values[above] - values[above - 1]);
}

/** The next grid value in a direction. It stays put at an edge, and starts in the middle for an input with no value. */
export function stepFrom(values: number[], value: number | undefined, direction: number): number {
  if (value === undefined) return values[Math.floor(values.length / 2)];
  return (direction > 0 ? values.find((step) => step > value) : values.findLast((step) => step < value)) ?? value;
}

/** The longest run of an option's squares along a row, which has most room for its name. Ties go to the middle row. */
export function widestStretch(grid: (string | null)[][], id: string): { row: number; from: number; to: number } {
  const stretches = grid.flatMap((winners, row) =>
    winners.flatMap((winner, from) => {
      if (winner !== id || winners[from - 1] === id) return [];
      const end = winners.findIndex((other, column) => column > from && other !== id);
      return { row, from, to: (end < 0 ? winners.length : end) - 1 };
    }),
  );
  const longest = Math.max(...stretches.map(({ from, to }) => to - from));
  const widest = stretches.filter(({ from, to }) => to - from === longest);
  return widest[Math.floor(widest.length / 2)];
}
