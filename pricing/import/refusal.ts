import type { Question, Skipped } from "./types.ts";

/** Thrown inside a reader, and returned to the caller as a `Refused`. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly path = "",
    readonly question?: Question,
  ) {
    super(message);
  }
}

/** A fault that spoils one row, which is skipped while the rest are read. */
export class RowFault {
  constructor(readonly reason: string) {}
}

/** Work that reports the share of it that is done. */
export type Work<T> = Generator<number, T>;

/** Visits every item, reporting progress over a part of the import. Parsing JSON takes the first half. */
export function* visit<T>(
  items: readonly T[],
  each: (item: T, index: number) => void,
  [from, to] = [0.5, 0.95],
): Work<void> {
  for (const [index, item] of items.entries()) {
    each(item, index);
    if (index % 256 === 255) yield from + ((to - from) * index) / items.length;
  }
}

/** A user's text for a message, cut to a readable length. */
export function quoted(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
}

/** A figure for a message. */
export const figure = (value: number) => value.toLocaleString("en", { maximumSignificantDigits: 7 });

/** A question. Its choices are labels by their values, and with none the answer is free text. */
export function question(option: Question["option"], prompt: string, choices: Record<string, string> = {}): Question {
  return { option, prompt, choices: Object.entries(choices).map(([value, label]) => ({ value, label })) };
}

const MOST_UNREADABLE = 0.2;
const PLACES_NAMED = 5;
const REASONS_NAMED = 100;

/** Groups what was left out by its reason, so that a large file's report stays short. */
export class SkipLog {
  private readonly groups = new Map<string, { places: Set<string>; more: boolean; count: number }>();

  add(where: string, reason: string): void {
    const key = this.groups.has(reason) || this.groups.size < REASONS_NAMED ? reason : "Other faults.";
    const group = this.groups.get(key) ?? { places: new Set(), more: false, count: 0 };
    this.groups.set(key, group);
    group.count += 1;
    if (group.places.size < PLACES_NAMED) group.places.add(where.slice(0, 80));
    else group.more ||= !group.places.has(where);
  }

  /** Reads one row, which is named or numbered, and logs its fault if it has one. */
  attempt(where: string | number, read: () => void): void {
    try {
      read();
    } catch (fault) {
      if (!(fault instanceof RowFault)) throw fault;
      this.add(typeof where === "number" ? `row ${where}` : where, fault.reason);
    }
  }

  take(other: SkipLog): void {
    for (const [reason, group] of other.groups) this.groups.set(reason, group);
  }

  /** Refuses a file in which so many rows are unreadable that the rest would mislead. */
  insistOnMost(read: number): void {
    const lost = [...this.groups.values()].reduce((sum, { count }) => sum + count, 0);
    if (read > 0 && lost <= Math.max(3, MOST_UNREADABLE * (read + lost))) return;
    throw this.refusal(`${lost} of ${read + lost} rows cannot be read.`);
  }

  list(): Skipped[] {
    return [...this.groups].map(([reason, { places, more, count }]) => ({
      where: [...places].join(", ") + (more ? " and others" : ""),
      reason,
      count,
    }));
  }

  /** The refusal of a file that has too little left. */
  refusal(summary: string): Refusal {
    const causes = this.list().slice(0, PLACES_NAMED);
    return new Refusal([summary, ...causes.map(({ where, reason }) => `${where}: ${reason}`)].join(" "));
  }
}
