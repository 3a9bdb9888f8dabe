// Puts a usage file's rows on one line of elapsed time.

import { quoted, Refusal } from "./refusal.ts";
import type { Row } from "./table.ts";
import { DAY_MS, HOUR_MS, type Moment, ORDERS } from "./time.ts";
import type { DateOrder } from "./types.ts";

export interface DatedRow {
  row: Row;
  text: string;
  moment: Moment;
}

const orderName = (order: DateOrder) => order.replace("_", " ");

function spanOf(rows: DatedRow[], order: DateOrder): number {
  const end = (pick: (a: number, b: number) => number) =>
    rows.map(({ moment }) => moment[order]).reduce((a, b) => pick(a, b));
  return end(Math.max) - end(Math.min);
}

export function dateOrderOf(rows: DatedRow[], answer: DateOrder | undefined, notes: Set<string>): DateOrder {
  const misfits = ORDERS.map((order) => rows.find(({ moment }) => Number.isNaN(moment[order])));
  const possible = ORDERS.filter((order, index) => !misfits[index] && order === (answer ?? order));
  if (possible.length === 1) return possible[0];
  const misfit = misfits[ORDERS.indexOf(answer ?? "month_first")];
  if (misfit) {
    const cause = answer
      ? `is not written ${orderName(answer)}`
      : "has the day first, but other dates have the month first";
    throw new Refusal(`${quoted(misfit.text)} ${cause}.`, `row ${misfit.row.number}`);
  }
  const unsure = rows.find(({ moment }) => moment.day_first !== moment.month_first);
  if (!unsure) return "day_first";
  // Samples through the day that run on past midnight have not jumped a month.
  const isIntraday = rows.some(({ moment }) => (moment.day_first - unsure.moment.day_first) % DAY_MS !== 0);
  const spans = ORDERS.map((order) => spanOf(rows, order));
  const shorter = ORDERS.find((_, index) => isIntraday && spans[index] * 5 < spans[1 - index]);
  if (shorter) {
    notes.add(`Dates are read ${orderName(shorter)}: the other way, the samples would be months apart.`);
    return shorter;
  }
  const spell = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });
  const choices = ORDERS.map((value) => ({ value, label: spell.format(unsure.moment[value]) }));
  const message = `${quoted(unsure.text)} could be ${choices[0].label} or ${choices[1].label}: say which, or write dates as 2026-01-31.`;
  throw new Refusal(message, `row ${unsure.row.number}`, {
    option: "dateOrder",
    prompt: `Which day is ${quoted(unsure.text)}?`,
    choices,
  });
}

/** The small hours of a Sunday in spring or autumn, in either hemisphere. */
export function isClockChangeNight(time: number): boolean {
  const date = new Date(time);
  return date.getUTCDay() === 0 && date.getUTCHours() <= 4 && [2, 3, 8, 9, 10].includes(date.getUTCMonth());
}

/** Elapsed times for one series' wall-clock times, in the file's order, where an hour repeats or is skipped. */
export function undoClockChanges(written: number[], notes: Set<string>): number[] {
  if (written[0] > written[written.length - 1]) return elapse(written.toReversed(), notes).reverse();
  return elapse(written, notes);
}

function elapse(written: number[], notes: Set<string>): number[] {
  let shift = 0;
  return written.map((time, index) => {
    const step = index >= 2 ? written[index - 1] - written[index - 2] : written[index + 1] - time;
    const jump = time - written[index - 1] - step;
    if (Math.abs(jump) === HOUR_MS && step > 0 && step <= HOUR_MS && isClockChangeNight(time)) {
      // Unevenly spaced samples can jump by an hour by chance.
      const isSteadyAfter = index + 1 === written.length || written[index + 1] - time === step;
      if (isSteadyAfter) {
        shift -= jump;
        notes.add(`The clocks are taken to have changed by an hour on ${new Date(time).toISOString().slice(0, 10)}.`);
      }
    }
    return time + shift;
  });
}
