import { plainText } from "./plain-text.ts";
import type { DecimalMark } from "./types.ts";

export interface NumberOptions {
  /** Settles "1,234" and formats the reading. English by default. */
  locale?: string;
  /** A field shown in percent: "55" and "55%" both give 0.55. */
  share?: boolean;
}

export interface NumberError {
  error: string;
}

/** `reading` shows how the text was read. `hint` is set where the user may have meant something else. */
export type NumberResult = { value: number; reading: string; hint?: string } | NumberError;
export type RangeResult = { low: number; high: number; reading: string } | NumberError;

/** A written number's value under each decimal mark that it allows. */
export interface Readings {
  point?: number;
  comma?: number;
  percent: boolean;
  /** The scale as written, such as "B". */
  suffix: string;
}

const POWERS = new Map(
  Object.entries({ k: 3, thousand: 3, m: 6, mn: 6, million: 6, b: 9, bn: 9, billion: 9, t: 12, tn: 12, trillion: 12 }),
);
const DOLLARS = /us\$|\$us|\$|usd|dollars?/gi;
const OTHER_MONEY =
  /(?!\$)\p{Sc}|\b(?:ca?|au?|nz|hk|s|r)\$|(?<![a-z])(?:eur|gbp|jpy|cny|inr|chf|cad|aud|sek|sgd)(?![a-z])/iu;
const NUMBER = /^([+-]?) ?([\d.,][\d.,' _]*?)(?:e([+-]?\d{1,4}))? ?([a-z]*|%)$/i;
const LONGEST = 64;

/** The other currency that this text names, if any. */
export function foreignCurrency(text: string): string | undefined {
  return OTHER_MONEY.exec(text)?.[0];
}

/** Plain digits with a point, or undefined where the grouping is misplaced under this mark. */
function plainDigits(digits: string, mark: "." | ","): string | undefined {
  const [whole = "", fraction = "", extra] = digits.split(mark);
  if (extra !== undefined || !/^\d*$/.test(fraction) || whole + fraction === "") return undefined;
  const grouped = /^\d*$|^[1-9]\d{0,2}(\D)\d{3}(?:\1\d{3})*$|^[1-9]\d?(?:,\d\d)+,\d{3}$/;
  return grouped.test(whole) ? `${whole.replace(/\D/g, "") || "0"}.${fraction || "0"}` : undefined;
}

/** Shared by form fields and table cells, which differ only in how they choose the decimal mark. */
export function scanNumber(text: string): Readings | NumberError {
  const typed = plainText(text);
  if (typed === "") return { error: "Enter a number." };
  if (typed.length > LONGEST) return { error: "This is too long for a number." };
  const currency = foreignCurrency(typed);
  if (currency) return { error: `Amounts are in US dollars: convert from ${currency} first.` };
  const bare = typed
    .replace(/[\u2212\u2013]/g, "-")
    .replace(/\u2019/g, "'")
    .replace(/\s+/g, " ")
    .replace(DOLLARS, " ")
    .replace(/ +/g, " ")
    .trim()
    .replace(/^\( ?(.*?) ?\)$/, "-$1")
    .replace(/^'/, "");
  const [, sign, digits, exponent = "0", suffix = ""] = NUMBER.exec(bare) ?? [];
  const power = suffix === "" ? 0 : suffix === "%" ? -2 : POWERS.get(suffix.toLowerCase());
  if (digits === undefined || power === undefined) {
    return { error: `"${typed}" is not a number. Write it like 1200, 0.12, 1.5e12 or 70B.` };
  }
  // Shifting the exponent keeps 8.2M exact, where multiplying would not.
  const under = (mark: "." | ",") => {
    const plain = plainDigits(digits, mark);
    return plain === undefined ? undefined : Number(`${sign}${plain}e${Number(exponent) + power}`) + 0;
  };
  const [point, comma] = [under("."), under(",")];
  const either = point ?? comma;
  if (either === undefined) return { error: `The separators in "${typed}" are misplaced.` };
  if (![either, comma ?? 0].every(Number.isFinite)) return { error: `"${typed}" is too large.` };
  return { point, comma, percent: suffix === "%", suffix };
}

/** The value under the preferred mark, or under the other where only that one fits. */
export function valueUnder(readings: Readings, mark: DecimalMark): number {
  return readings[mark] ?? readings.point ?? readings.comma ?? Number.NaN;
}

function newFormatter(locale: string | undefined, options: Intl.NumberFormatOptions): Intl.NumberFormat {
  try {
    return new Intl.NumberFormat(locale ?? "en", options);
  } catch {
    return new Intl.NumberFormat("en", options);
  }
}

/** Making one costs far more than using it, and a field is read at each keystroke. */
const formatters = new Map<string, Intl.NumberFormat>();

function formatter(locale: string | undefined, options: Intl.NumberFormatOptions): Intl.NumberFormat {
  const key = JSON.stringify([locale, options]);
  const made = formatters.get(key) ?? newFormatter(locale, options);
  formatters.set(key, made);
  return made;
}

function describe(value: number, { locale, share }: NumberOptions): string {
  const digits = { maximumSignificantDigits: 15 };
  if (share) return formatter(locale, { ...digits, style: "percent" }).format(value);
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-9)) return value.toExponential().replace("e+", "e");
  if (size < 1e6) return formatter(locale, digits).format(value);
  // Scale words are English like the rest of the page: a German "Billion" is an English trillion.
  const [scale, word] = size >= 1e12 ? [1e12, "trillion"] : size >= 1e9 ? [1e9, "billion"] : [1e6, "million"];
  const scaled = value / scale;
  const round = Number(scaled.toFixed(2)) === scaled;
  return round ? `${formatter(locale, digits).format(scaled)} ${word}` : formatter(locale, digits).format(value);
}

/** Reads a form field: 70B, 2T, 1.5e12, $1,200, 55% or 0,12. */
export function readNumber(text: string, options: NumberOptions = {}): NumberResult {
  const readings = scanNumber(text);
  if ("error" in readings) return readings;
  const parts = formatter(options.locale, {}).formatToParts(1.5);
  const mark = parts.some(({ type, value }) => type === "decimal" && value === ",") ? "comma" : "point";
  const written = valueUnder(readings, mark);
  const barePercent = options.share && !readings.percent;
  const value = barePercent ? Number((written / 100).toPrecision(15)) : written;
  const reading = describe(value, options);
  if (barePercent && written > 0 && written < 1) {
    const meant = describe(written, options);
    return { value, reading, hint: `This field is in percent. For ${meant}, type ${meant}.` };
  }
  const other = valueUnder(readings, mark === "point" ? "comma" : "point");
  if (other >= written || written < 0) return { value, reading };
  return { value, reading, hint: `Read as a whole number, with no decimals: ${written}.` };
}

/** Reads "40 to 70", "40-70%" or "1..2T". A scale written only at the end applies to both. */
export function readRange(text: string, options: NumberOptions = {}): RangeResult {
  const separator = /\bto\b|(?<=\d)to|\.{2,3}|\u2026|(?<=[^\se(]\s*|[a-z]e\s*)[-\u2013\u2014]/i;
  const typed = text.trim();
  const found = typed.length > 2 * LONGEST ? null : separator.exec(typed);
  if (!found) return { error: 'Write a range like "40 to 70".' };
  const [from, to] = [typed.slice(0, found.index), typed.slice(found.index + found[0].length)];
  const [first, second] = [scanNumber(from), scanNumber(to)];
  const high = readNumber(to, options);
  if ("error" in first) return first;
  if ("error" in second) return second;
  if ("error" in high) return high;
  const shared = readNumber(first.suffix === "" ? from + second.suffix : from, options);
  // In "500 to 2k" the scale belongs to the second number alone.
  const low = "error" in shared || shared.value > high.value ? readNumber(from, options) : shared;
  if ("error" in low) return low;
  if (low.value > high.value) return { error: "Put the lower number first." };
  return { low: low.value, high: high.value, reading: `${low.reading} to ${high.reading}` };
}
