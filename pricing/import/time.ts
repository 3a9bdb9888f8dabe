import type { DateOrder } from "./types.ts";

export const ORDERS: readonly DateOrder[] = ["day_first", "month_first"];
export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

/** A written time in milliseconds since 1970 under each order of day and month. NaN where that order cannot be. */
export interface Moment extends Record<DateOrder, number> {
  /** False for a wall-clock time, which is then counted as if it were UTC. */
  zoned: boolean;
}

/** English, with the German, French, Spanish, Italian, Portuguese and Dutch that differ. */
const MONTHS = [
  /^(?:jan|ene|gen)/,
  /^(?:fe[bv])/,
  /^(?:mar|mrz|mrt|maa)/,
  /^(?:a[pvb]r)/,
  /^(?:ma[yig]|mei)/,
  /^(?:jun|juin|giu)/,
  /^(?:jul|juil|lug)/,
  /^(?:aug|aou|ago)/,
  /^(?:se[pt])/,
  /^(?:o[ck]t|ott|out)/,
  /^nov/,
  /^(?:de[cz]|dic)/,
];
/** Hours ahead of UTC. Where an abbreviation has two meanings, a whole file is merely shifted. */
const ZONES = new Map(
  Object.entries({
    ...{ z: 0, utc: 0, gmt: 0, wet: 0, west: 1, bst: 1, cet: 1, cest: 2, mez: 1, mesz: 2, eet: 2, eest: 3, ist: 5.5 },
    ...{ sgt: 8, hkt: 8, jst: 9, kst: 9, aest: 10, aedt: 11, nzst: 12, nzdt: 13 },
    ...{ est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7 },
  }),
);
const CLOCK =
  /(?:^|[ t_,]+|,? at )(\d\d?)(?::(\d\d)(?::(\d\d(?:[.,]\d+)?))?|(?= ?[ap]\.?m))(?: ?([ap])\.?m\.?)? ?([a-z]{1,4})? ?(?:([+-])(\d\d?):?(\d\d)?)?(?: \(.*\)| utc)?$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;

function utcDay(year: number, month: number, day: number): number {
  const full = year < 100 ? 2000 + year : year;
  const time = Date.UTC(full, month - 1, day);
  const isReal = month >= 1 && month <= 12 && new Date(time).getUTCDate() === day && full >= 1970 && full < 2200;
  return isReal ? time : Number.NaN;
}

type Day = [dayFirst: number, monthFirst: number];

function parseDay(text: string): Day | undefined {
  const plain = text
    .replace(WEEKDAY, "")
    .replace(/(\d)(?:st|nd|rd|th)\b/, "$1")
    .replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3")
    .normalize("NFD")
    .replace(/[\u0300-\u036f]| de(?= )/g, "");
  const parts = plain.split(/[-\u2010-\u2013/., 年月日]+/).filter(Boolean);
  if (parts.length === 2 && parts.some((part) => /^\d{4}$/.test(part)) && !/\d[.,]\d/.test(plain)) {
    parts.splice(parts[0].length === 4 && /\d/.test(parts[0]) ? 2 : 0, 0, "1");
    if (/^\d+$/.test(parts.join("")) && parts[2].length === 4) return sure(utcDay(+parts[2], +parts[1], 1));
  }
  if (parts.length !== 3 || !parts.every((part) => /^(?:\d\d?|\d{4}|[a-z]{3,10})$/.test(part))) return undefined;
  const [a, b, c] = parts.map((part) =>
    /\d/.test(part) ? Number(part) : MONTHS.findIndex((name) => name.test(part)) + 1,
  );
  if (/^\d{4}$/.test(parts[0])) return sure(utcDay(a, b, c));
  if (!/^(?:\d\d){1,2}$/.test(parts[2])) return undefined;
  if (/[a-z]/.test(parts[0])) return sure(utcDay(c, a, b));
  // Nobody writes the month first with dots.
  if (/[a-z]/.test(parts[1]) || plain.includes(".")) return sure(utcDay(c, b, a));
  const day: Day = [utcDay(c, b, a), utcDay(c, a, b)];
  return day.every(Number.isNaN) ? undefined : day;
}

function sure(time: number): Day | undefined {
  return Number.isNaN(time) ? undefined : [time, time];
}

/** Seconds, milliseconds, microseconds or nanoseconds since 1970, for the years 2001 to 2096. */
function parseEpoch(text: string): number | undefined {
  const grouped = /^\d{1,3}([,. '])\d{3}(?:\1\d{3}){2,}$/.test(text);
  const digits = grouped ? text.replace(/\D/g, "") : text.replace(",", ".");
  if (!/^\d+(?:\.\d+)?(?:e\+?\d+)?$/.test(digits)) return undefined;
  return [1e3, 1, 1e-3, 1e-6].map((scale) => Number(digits) * scale).find((ms) => ms >= 1e12 && ms < 4e12);
}

/** Consecutive samples mostly share their date. */
let lastDay: { text: string; day: Day | undefined } = { text: "", day: undefined };

/** `serials` also accepts a spreadsheet's count of days since 1900, which could otherwise be any number. */
export function parseMoment(written: string, serials = false): Moment | undefined {
  if (written.length > 80) return undefined;
  const text = written
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/^(\d{8})t?(\d\d)(\d\d)(\d\d)/, (whole, day, h, m, s) =>
      /^20\d{6}$/.test(day) ? `${day} ${h}:${m}:${s}` : whole,
    )
    .replace(/^(.*) (\d\d:\d\d:\d\d(?: [a-z]+)?) (\d{4})$/, "$1 $3 $2");
  const epoch = text.includes(":") ? undefined : parseEpoch(text);
  if (epoch !== undefined) return { day_first: Math.round(epoch), month_first: Math.round(epoch), zoned: true };
  if (serials && /^[3-7]\d{4}(?:[.,]\d+)?$/.test(text)) {
    const time = Math.round(((Number(text.replace(",", ".")) - 25_569) * DAY_MS) / 1000) * 1000;
    return { day_first: time, month_first: time, zoned: false };
  }
  const clock = CLOCK.exec(text);
  const dayText = clock ? text.slice(0, clock.index) : text;
  if (dayText !== lastDay.text) lastDay = { text: dayText, day: parseDay(dayText) };
  const { day } = lastDay;
  const [, hour = "0", minute = "0", second = "0", half, zone, sign, zoneHour = "0", zoneMinute = "0"] = clock ?? [];
  const seconds = Number(second.replace(",", "."));
  const isClock = +hour <= (half ? 12 : 24) && +minute < 60 && seconds < 61;
  if (!day || !isClock || (zone && !ZONES.has(zone))) return undefined;
  const hours = half ? (+hour % 12) + (half === "p" ? 12 : 0) : +hour;
  const ahead = sign ? Number(`${sign}1`) * (+zoneHour + +zoneMinute / 60) : (ZONES.get(zone) ?? 0);
  const time = Math.round((hours - ahead) * HOUR_MS + +minute * 60_000 + seconds * 1000);
  return { day_first: day[0] + time, month_first: day[1] + time, zoned: Boolean(zone || sign) };
}

/** ISO 8601, with a Z only where the zone is known. */
export function isoTime(time: number, zoned: boolean): string {
  return new Date(time).toISOString().slice(0, 19) + (zoned ? "Z" : "");
}

/** The date, or undefined where it is missing or could be two dates. */
export function isoDate(text: string, orders: readonly DateOrder[] = ORDERS): string | undefined {
  const moment = parseMoment(text, true);
  const dates = new Set(orders.map((order) => moment?.[order]).filter((time) => Number.isFinite(time)));
  const [only] = dates;
  return only !== undefined && dates.size === 1 ? isoTime(only, false).slice(0, 10) : undefined;
}
