import type { DateOrder } from "./types.ts";

export const ORDERS: readonly DateOrder[] = ["day_first", "month_first"];
export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;
export const MS_IN: Record<string, number> = {
  milliseconds: 1,
  seconds: 1000,
  minutes: 60_000,
  hours: HOUR_MS,
  days: DAY_MS,
};

/** A written time in milliseconds since 1970 under each order of day and month. NaN where that order cannot be. */
export interface Moment extends Record<DateOrder, number> {
  /** False for a wall-clock time, which is then counted as if it were UTC. */
  zoned: boolean;
}

/** The platform does the reading. The rest of this file spells a time in the one way that every browser takes. */
const instant = (day: string, clock = "0:00", zone = "UTC") => Date.parse(`${day} ${clock} ${zone}`);

const PAST_THE_HOUR = /:([0-5]\d)(?::([0-5]\d|60)(?:[.,](\d+))?)?/;
const HOURS_KEPT = 100_000;
const CLOCK = /(?:^|[ t_,]+|,? at )(\d\d?)(?::00|(?= ?[ap]\.?m))(?: ?([ap])\.?m\.?)? ?/;
const ZONE = /^(?:(z|utc|gmt|[ecmp][sd]t)|(?:utc|gmt)? ?([+-])(\d\d?):?(\d\d)?(?: .*)?)$/;
/** The platform knows no offset for these, so they stay wall-clock times. */
const OTHER_ZONE = /^(?:|[wcem]es?[tz]|[bijk]st|sgt|hkt|(?:ae|nz)[sd]t)$/;
const LANGUAGES = ["en", "de", "fr", "es", "it", "pt", "nl"];

const unaccented = (text: string) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
let monthNames: string[][] | undefined;

/** From 1, or 0 for a word that starts no month's name. */
function monthNamed(word: string): number {
  monthNames ??= LANGUAGES.map((language) => {
    const { format } = new Intl.DateTimeFormat(language, { month: "long", timeZone: "UTC" });
    return Array.from({ length: 12 }, (_, month) => unaccented(format(Date.UTC(2026, month))).toLowerCase());
  });
  const start = word.replace(/^mr[zt]$/, "mar");
  return monthNames.map((names) => names.findIndex((name) => name.startsWith(start)) + 1).find(Boolean) ?? 0;
}

/** "2026/3/14", or "" for a day that never was, which the platform would roll into the next month. */
function spelled(year: string, month: string, day: string): string {
  const text = `${year.padStart(4, "20")}/${/\d/.test(month) ? +month : monthNamed(month)}/${+day}`;
  const date = new Date(/^(?:(?:19[7-9]|2[01]\d)\d|\d\d)$/.test(year) && !text.includes("/0") ? instant(text) : "");
  return date.getUTCDate() === +day ? text : "";
}

/** The day under each order. */
function spellings(written: string): string[] {
  const parts = unaccented(written)
    .replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*| de(?= )/g, "")
    .replace(/(\d)(?:st|nd|rd|th)\b/, "$1")
    .replace(/^(\d{4})(\d\d)(\d\d)$/, "$1 $2 $3")
    .split(/[-\u2010-\u2013/., 年月日]+/)
    .filter(Boolean);
  if (!parts.every((part) => /^(?:\d\d?|\d{4}|[a-z]{3,10})$/.test(part))) return [];
  const [a, b, c] = parts;
  const isYear = (part: string) => /^\d{4}$/.test(part);
  if (parts.length === 2 && !/\d[.,]\d/.test(written) && parts.some(isYear)) {
    return [isYear(a) ? spelled(a, b, "1") : spelled(b, a, "1")];
  }
  if (parts.length !== 3) return [];
  if (isYear(a)) return [spelled(a, b, c)];
  if (/[a-z]/.test(a)) return [spelled(c, a, b)];
  // Nobody writes the month first with dots.
  return /[a-z]/.test(b) || written.includes(".") ? [spelled(c, b, a)] : [spelled(c, b, a), spelled(c, a, b)];
}

const fixed = (time: number, zoned: boolean): Moment => ({ day_first: time, month_first: time, zoned });

/** Seconds, milliseconds, microseconds or nanoseconds since 1970, for the years 2001 to 2096. */
function sinceEpoch(text: string): number | undefined {
  const grouped = /^\d{1,3}([,. '])\d{3}(?:\1\d{3}){2,}$/.test(text);
  const count = Number(grouped ? text.replace(/\D/g, "") : text.replace(",", "."));
  const scale = [1e3, 1, 1e-3, 1e-6].find((each) => count * each >= 1e12 && count * each < 4e12);
  return scale && Math.round(count * scale);
}

/** A day, or a time on the hour. */
function readHour(written: string): Moment | undefined {
  const text = written
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/^(.*) (\d\d:00(?: [a-z]+)?) (\d{4})$/, "$1 $3 $2");
  const clock = CLOCK.exec(text);
  const [dayFirst, monthFirst = dayFirst] = spellings(clock ? text.slice(0, clock.index) : text);
  const after = clock ? text.slice(clock.index + clock[0].length) : "";
  const zone = ZONE.exec(after);
  if (!zone && !OTHER_ZONE.test(after)) return undefined;
  const time = clock ? `${clock[1]}:00${clock[2] ? ` ${clock[2]}m` : ""}` : undefined;
  const offset = zone?.[2]
    ? `GMT${zone[2]}${zone[3].padStart(2, "0")}${zone[4] ?? "00"}`
    : zone?.[1].replace("z", "UTC");
  const [day_first, month_first] = [dayFirst, monthFirst].map((day) => (day ? instant(day, time, offset) : Number.NaN));
  return Number.isNaN(day_first) && Number.isNaN(month_first) ? undefined : { day_first, month_first, zoned: !!zone };
}

/** Rows mostly share their hour with others, so each hour is read once. */
const hours = new Map<string, Moment | undefined>();

/** `serials` also accepts a spreadsheet's count of days since 1900, which could otherwise be any number. */
export function parseMoment(written: string, serials = false): Moment | undefined {
  if (written.length > 80 || written.length < 5) return undefined;
  let text = written;
  if (!text.includes(":") && !hours.get(text)) {
    const epoch = sinceEpoch(text);
    if (epoch) return fixed(epoch, true);
    if (serials && /^[3-7]\d{4}(?:[.,]\d+)?$/.test(text)) {
      return fixed(Math.round((Number(text.replace(",", ".")) - 25_569) * 86_400) * 1000, false);
    }
    text = text.replace(/^(20\d{6})[tT_-]?(\d\d)(\d\d)(\d\d)/, "$1 $2:$3:$4");
  }
  const past = PAST_THE_HOUR.exec(text);
  const hour = past ? `${text.slice(0, past.index)}:00${text.slice(past.index + past[0].length)}` : text;
  if (hours.size > HOURS_KEPT) hours.clear();
  const known = hours.get(hour) ?? hours.set(hour, readHour(hour)).get(hour);
  if (!known || !past) return known;
  const ms = Math.round(60_000 * +past[1] + 1000 * (+(past[2] ?? 0) + (past[3] ? +`.${past[3]}` : 0)));
  return { day_first: known.day_first + ms, month_first: known.month_first + ms, zoned: known.zoned };
}

/** ISO 8601, with a Z only where the zone is known. */
export function isoTime(time: number, zoned: boolean): string {
  return new Date(time).toISOString().slice(0, 19) + (zoned ? "Z" : "");
}

export const isoDay = (time: number) => isoTime(time, false).slice(0, 10);

/** The date, or undefined where it is missing or could be two dates. */
export function isoDate(text: string): string | undefined {
  const moment = parseMoment(text, true);
  const [only, other] = new Set(ORDERS.map((order) => moment?.[order]).filter(Number.isFinite));
  return only !== undefined && other === undefined ? isoDay(only) : undefined;
}
