/** Numbers, dates and lists, as the page, the memo and the command print them. */
import type { Field, Purchase, Scalar } from "../types.ts";
import { currencySign, fromUsd, isDollar } from "./currency.ts";

/** Making a formatter costs far more than using one, so each is made once, when first wanted. */
export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

function formatter(options: Intl.NumberFormatOptions): (value: number) => string {
  const made = once(() => new Intl.NumberFormat("en-US", options));
  return (value) => made().format(value === 0 ? 0 : value);
}

const whole = formatter({ maximumFractionDigits: 0 });
const cents = formatter({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
const threeFigures = formatter({ maximumSignificantDigits: 3 });
const fourFigures = formatter({ maximumSignificantDigits: 4 });
const sevenFigures = formatter({ maximumSignificantDigits: 7 });
const shortened = formatter({ notation: "compact", maximumSignificantDigits: 3 });
const shortenedInFull = formatter({ notation: "compact", maximumSignificantDigits: 14 });
const allFigures = formatter({ maximumSignificantDigits: 14 });

/** Every function for money takes US dollars, and prints them in the reader's currency. */
function dollars(value: number, digits: (size: number) => string): string {
  const text = digits(fromUsd(Math.abs(value)));
  return `${value < 0 && /[1-9]/.test(text) ? "−" : ""}${currencySign()}${text}`;
}

/** Three figures: 0.374, 330, 12,400, 70.6B. */
export const number = (value: number) => (Math.abs(value) >= 999_500 ? shortened : threeFigures)(value);

/** For an axis: 1K, 128K, 1M. */
export const compact = shortened;

/** A whole number in full: 1,024. */
export const count = whole;

/** A figure that has been rounded already, with all its digits: 366.4, 12,400, 1.86M. */
export const inFull = (value: number) => (value >= 1e6 && value % 1000 === 0 ? shortenedInFull : allFigures)(value);

const needsCents = (size: number) => size > 0 && (size < 10 || (size < 100 && size % 1 !== 0));

/** For headlines: $4.25, $96.60, $830, $12,400, $1.86M. */
export const usd = (value: number) => dollars(value, (size) => (needsCents(size) ? fine : number)(size));

export const usdInFull = (value: number) =>
  dollars(value, (size) => (size % 1 !== 0 && Number(size.toFixed(2)) === size ? cents : inFull)(size));

export const percentInFull = (share: number) => `${share < 0 ? "−" : ""}${allFigures(Math.abs(share) * 100)}%`;

/** For axes and tight spaces: $830, $12.4K, $1.86M. */
export const usdShort = (value: number) => dollars(value, (size) => (needsCents(size) ? fine : shortened)(size));

/** For a bill: $1,862,431. */
export const usdExact = (value: number) => dollars(value, whole);

export const usdCents = (value: number) => dollars(value, cents);

function fine(size: number): string {
  const text = threeFigures(size);
  return size < 1 && /\.\d{3}/.test(text) ? text : cents(size);
}

/** A unit price: $0.0045, $0.138, $5.97, $285,000. */
export const rate = (value: number) => dollars(value, (size) => (size >= 1000 ? whole(size) : fine(size)));

/** For the axis of a price: $4.25, $40, $285K. */
export const usdTick = (value: number) => (fromUsd(value) < 100 && fromUsd(value) % 1 !== 0 ? rate : usdShort)(value);

/** A share, to the nearest point unless that would say 0% or 100% of something that is neither. */
export function percent(share: number): string {
  const points = share * 100;
  const size = Math.abs(points);
  if (size > 0 && size < 1) return `${Number(points.toPrecision(1))}%`;
  if (size > 99 && size < 100) return `${Math.trunc(points * 10) / 10}%`;
  return `${whole(points).replace("-", "−")}%`;
}

/** "1 node", "1,024 nodes". */
export const plural = (amount: number, noun: string, nouns = `${noun}s`) =>
  `${amount % 1 === 0 ? whole(amount) : number(amount)} ${number(amount) === "1" ? noun : nouns}`;

/** "5.5 hours", "2.3 days", "56 days". */
export function duration(days: number): string {
  const rounded = (value: number) => (value < 10 ? Number(value.toFixed(1)) : Math.round(value));
  if (days * 24 < 1) return plural(Math.max(1, Math.round(days * 24 * 60)), "minute");
  return days < 2 ? plural(rounded(days * 24), "hour") : plural(rounded(days), "day");
}

/** "18 months", "3 years". */
export const months = (span: number) => (span % 12 === 0 ? plural(span / 12, "year") : plural(span, "month"));

// Not en-GB, whose September has four letters.
const monthName = once(() => new Intl.DateTimeFormat("en-US", { month: "short", timeZone: "UTC" }));

const calendar = (year: number, month: number, day?: number) =>
  `${day ? `${day} ` : ""}${monthName().format(Date.UTC(year, month - 1))} ${year}`;

/** "2026-10-29" as "29 Oct 2026". Anything else, such as "undated", stays as it is. */
export function date(iso: string): string {
  const [, year, month, day] = /^(\d{4})-(0[1-9]|1[0-2])(?:-(\d\d))?$/.exec(iso) ?? [];
  return year ? calendar(Number(year), Number(month), Number(day)) : iso;
}

/** The reader's calendar date so many days from now. */
export function dateIn(days: number): string {
  const then = new Date(Date.now() + days * 86_400_000);
  return calendar(then.getFullYear(), then.getMonth() + 1, then.getDate());
}

const LISTS = {
  and: once(() => new Intl.ListFormat("en-GB", { type: "conjunction" })),
  or: once(() => new Intl.ListFormat("en-GB", { type: "disjunction" })),
};

/** "a, b and c". */
export const list = (items: string[], joint: keyof typeof LISTS = "and") => LISTS[joint]().format(items);

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** For the middle of a sentence. An abbreviation keeps its capitals. */
export const uncapitalised = (text: string) => text.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase());

export const PURCHASES: Record<Purchase, string> = {
  on_demand: "on demand",
  spot: "spot",
  commitment: "commitment",
  capacity_block: "capacity block",
};

const CHOICES: Record<string, string> = {
  cuda: "CUDA",
  xla: "XLA",
  rocm: "ROCm",
  cpu: "CPU",
  optimizer: "Optimiser",
  bf16: "BF16",
  fp8: "FP8",
  fp4: "FP4",
  int8: "INT8 weights",
  int4: "INT4 weights",
  native: "As published",
  lora: "LoRA",
  qlora: "QLoRA",
  pretrain: "Pre-training",
  finetune: "Full fine-tuning",
  team: "A good team's",
  vendor: "Vendor-tuned",
  macrs5: "US five-year (MACRS)",
  colocation_all_in: "Colocation, power included",
};

/** An engine keyword in words. */
export const choiceLabel = (choice: string) => CHOICES[choice] ?? capitalised(choice.replaceAll("_", " "));

/** A number as it stands in its text box: 55%, 1T, 47.757. Figures that the engine worked out need fewer digits. */
export function fieldText(field: Partial<Field> | undefined, value: number, exact = true): string {
  if (field?.dimension === "money" && !isDollar()) {
    const shown = fromUsd(value);
    // Only a figure that was typed in this currency comes out short.
    return fieldText(undefined, shown, exact && Number(shown.toPrecision(7)) === shown);
  }
  const digits = exact ? sevenFigures : fourFigures;
  if (field?.type === "share") return `${digits(value * 100)}%`;
  if (Math.abs(value) >= 1e15) return value.toExponential().replace("+", "");
  if (Math.abs(value) >= 1e6 && (value % 1000 === 0 || !exact)) return (exact ? shortenedInFull : shortened)(value);
  return (Math.abs(value) >= (exact ? 1e7 : 1000) ? whole : digits)(value);
}

/** A unit, given in the plural, as it follows this figure: "1 node-hour", but "1 ms". */
export const unitAfter = (figure: string, unit: string) =>
  figure === "1" ? unit.replace(/^([\w-]{3,}|thousand \w+)s(?= |$)/, "$1") : unit;

function withUnit(field: Field | undefined, value: number, money: typeof usd, digits: typeof number): string {
  const unit = field?.unit ?? "";
  if (field?.dimension === "money") return `${money(value)}${unit.slice("USD".length)}`;
  return `${digits(value)} ${unitAfter(digits(value), unit)}`.trim();
}

/** A value with its unit, for a sentence: "55%", "60 days", "$47.76 per node-hour". */
export function fieldValue(field: Field | undefined, value: Scalar | null): string {
  if (value === null) return field?.when_empty ?? "not set";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string") return field?.type === "choice" ? choiceLabel(value) : value;
  if (field?.type === "share") return percentInFull(Number(value.toPrecision(3)));
  return withUnit(
    field,
    value,
    fromUsd(value) < 1000 ? rate : usd,
    Number.isInteger(value) && value < 1e6 ? whole : number,
  );
}

/** The same with all its digits, for a figure that may be typed back in. */
export const fieldValueInFull = (field: Field | undefined, value: number) =>
  field?.type === "share" ? percentInFull(value) : withUnit(field, value, usdInFull, inFull);
