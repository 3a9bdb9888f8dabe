// Puts a table's rows on one line of elapsed time.

import type { Layout } from "./layout.ts";
import { question, quoted, Refusal, RowFault, type Work } from "./refusal.ts";
import type { Row } from "./table.ts";
import { DAY_MS, HOUR_MS, type Moment, MS_IN, ORDERS, parseMoment } from "./time.ts";
import type { DateOrder } from "./types.ts";

const orderName = (order: DateOrder) => order.replace("_", " ");

/** The order of day and month that a date proves. */
const onlyOrder = (moment: Moment) => ORDERS.find((_, index) => Number.isNaN(moment[ORDERS[1 - index]]));

interface Written {
  row: Row;
  text: string;
  moment: Moment;
}

/** Reads the times in some columns of a table, in one order of day and month. */
export class Timeline {
  private order?: DateOrder;
  private readonly clock: number;
  /** How many times were read, and how many of them named a zone. */
  private read = 0;
  private zones = 0;

  private constructor(private readonly layout: Layout) {
    this.order = layout.options.dateOrder;
    this.clock = layout.one("clock");
  }

  static *of(layout: Layout, columns: number[]): Work<Timeline> {
    const timeline = new Timeline(layout);
    const dated = columns.filter((column) => column >= 0 && !timeline.elapsedUnit(column));
    yield* timeline.settleOrder(dated);
    return timeline;
  }

  get isZoned(): boolean {
    return this.zones > 0;
  }

  /** Milliseconds in the unit of a column that counts from any moment, and 0 for dates. */
  private elapsedUnit(column: number): number {
    const { role } = this.layout.meanings[column];
    const isTime = role === "time" || role === "start" || role === "end";
    return isTime ? (MS_IN[this.layout.unit(column)] ?? 0) : 0;
  }

  private textAt(row: Row, column: number): string {
    const text = row.cells[column] ?? "";
    return this.clock < 0 || text.includes(":") ? text : `${text} ${row.cells[this.clock] ?? ""}`.trim();
  }

  private *settleOrder(columns: number[]): Work<void> {
    const { table } = this.layout;
    const ends = ORDERS.map(() => ({ low: Infinity, high: -Infinity }));
    let unsure: Written | undefined;
    let isIntraday = false;
    const weigh = (row: Row) => {
      for (const column of this.order ? [] : columns) {
        const text = this.textAt(row, column);
        const moment = parseMoment(text);
        if (!moment) continue;
        this.order ??= onlyOrder(moment);
        if (moment.day_first !== moment.month_first) unsure ??= { row, text, moment };
        isIntraday ||=
          moment.day_first % DAY_MS !== 0 &&
          unsure !== undefined &&
          (moment.day_first - unsure.moment.day_first) % DAY_MS !== 0;
        for (const [index, order] of ORDERS.entries()) {
          ends[index] = {
            low: Math.min(ends[index].low, moment[order]),
            high: Math.max(ends[index].high, moment[order]),
          };
        }
      }
    };
    table.head.forEach(weigh);
    // Another column, such as a bill's last day, may show the order.
    for (const { isDated, cells } of this.layout.columns) {
      const proof = isDated && cells.map((cell) => parseMoment(cell)).find((moment) => moment && onlyOrder(moment));
      if (proof) this.order ??= onlyOrder(proof);
    }
    // A long file may spend all of its first rows on a day such as 01/01.
    const mayDiffer = unsure || columns.some((column) => /^\d\d?[-/]/.test(this.layout.columns[column].cells[0]));
    if (!this.order && mayDiffer && !table.isShort) yield* table.scan(weigh, [0, 0.3]);
    if (this.order || !unsure) return;
    // Samples through the day that run on past midnight have not jumped a month.
    const spans = ends.map(({ low, high }) => high - low);
    this.order = ORDERS.find((_, index) => isIntraday && spans[index] * 5 < spans[1 - index]);
    if (!this.order) throw whichDay(unsure);
    table.notes.add(`Dates are read ${orderName(this.order)}: the other way, the samples would be months apart.`);
  }

  /** Milliseconds, or undefined where the cell holds no time. */
  find(row: Row, column: number): number | undefined {
    const unit = this.elapsedUnit(column);
    const elapsed = unit ? this.layout.table.number(row, column) : undefined;
    if (unit) return elapsed !== undefined && Math.abs(elapsed * unit) < 1e14 ? elapsed * unit : undefined;
    const text = this.textAt(row, column);
    const moment = parseMoment(text, true);
    if (!moment) return undefined;
    this.read += 1;
    this.zones += Number(moment.zoned);
    if (!this.order && moment.day_first !== moment.month_first) {
      this.order = onlyOrder(moment);
      if (!this.order) throw whichDay({ row, text, moment });
    }
    const time = moment[this.order ?? "day_first"];
    if (!this.order || !Number.isNaN(time)) return time;
    const [here, others] = (this.order === "day_first" ? ORDERS.toReversed() : ORDERS).map(orderName);
    const cause = this.layout.options.dateOrder
      ? `is not written ${others}`
      : `has the ${here}, but other dates have the ${others}`;
    throw new Refusal(`${quoted(text)} ${cause}.`, `row ${row.number}`);
  }

  at(row: Row, column: number): number {
    const time = this.find(row, column);
    if (time === undefined) throw new RowFault("Its time cannot be read.");
    return time;
  }

  /** Says what was assumed, once all the rows are read. */
  finish(): void {
    const { notes } = this.layout.table;
    if (this.read === 0) notes.add("The times have no date, so they are shown from the start of 1970.");
    if (this.zones > 0 && this.zones < this.read) notes.add("Only some times name a zone. The others are read as UTC.");
  }
}

function whichDay({ row, text, moment }: Written): Refusal {
  const { format } = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });
  const [day_first, month_first] = ORDERS.map((order) => format(moment[order]));
  const message = `${quoted(text)} could be ${day_first} or ${month_first}: say which, or write dates as 2026-01-31.`;
  const asked = question("dateOrder", `Which day is ${quoted(text)}?`, { day_first, month_first });
  return new Refusal(message, `row ${row.number}`, asked);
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
