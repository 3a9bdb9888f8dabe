/** Numbers and dates as the page prints them. Rounding happens here and nowhere else. */
import type { Field, Purchase, Scalar } from "../types.ts";

/** Making a formatter costs far more than using one, so each is made once, when first wanted. */
function formatter(options: Intl.NumberFormatOptions): (value: number) => string {
  let made: Intl.NumberFormat | undefined;
  return (value) => {
    made ??= new Intl.NumberFormat("en-US", options);
    return made.format(value === 0 ? 0 : value);
  };
}

const whole = formatter({ maximumFractionDigits: 0 });
const cents = formatter({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
const threeFigures = formatter({ maximumSignificantDigits: 3 });
const fourFigures = formatter({ maximumSignificantDigits: 4 });
const sevenFigures = formatter({ maximumSignificantDigits: 7 });
const shortened = formatter({ notation: "compact", maximumSignificantDigits: 3 });
const shortenedInFull = formatter({ notation: "compact", maximumSignificantDigits: 7 });

function dollars(value: number, digits: (size: number) => string): string {
  const text = digits(Math.abs(value));
  return `${value < 0 && /[1-9]/.test(text) ? "−" : ""}$${text}`;
}

/** Three figures: 0.374, 330, 12,400, 70.6B. */
export const number = (value: number) => (Math.abs(value) >= 999_500 ? shortened : threeFigures)(value);

/** For an axis: 1K, 128K, 1M. */
export const compact = shortened;

/** A whole number in full: 1,024. */
export const count = whole;

/** For headlines: $4.25, $830, $12,400, $1.86M. */
export const usd = (value: number) => dollars(value, (size) => (size > 0 && size < 10 ? fine(size) : number(size)));

/** For axes and tight spaces: $830, $12.4K, $1.86M. */
export const usdShort = (value: number) => dollars(value, (size) => (size > 0 && size < 10 ? fine : shortened)(size));

/** For a bill: $1,862,431. */
export const usdExact = (value: number) => dollars(value, whole);

export const usdCents = (value: number) => dollars(value, cents);

function fine(size: number): string {
  const text = threeFigures(size);
  return size < 1 && /\.\d{3}/.test(text) ? text : cents(size);
}

/** A unit price: $0.0045, $0.138, $5.97, $285,000. */
export const rate = (value: number) => dollars(value, (size) => (size >= 1000 ? whole(size) : fine(size)));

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
  `${amount % 1 === 0 ? whole(amount) : number(amount)} ${amount === 1 ? noun : nouns}`;

/** "5.5 hours", "2.3 days", "56 days". */
export function duration(days: number): string {
  const rounded = (value: number) => (value < 10 ? Number(value.toFixed(1)) : Math.round(value));
  if (days * 24 < 1) return plural(Math.max(1, Math.round(days * 24 * 60)), "minute");
  return days < 2 ? plural(rounded(days * 24), "hour") : plural(rounded(days), "day");
}

/** "18 months", "3 years". */
export const months = (span: number) => (span % 12 === 0 ? plural(span / 12, "year") : plural(span, "month"));

const MONTH_NAMES = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** "2026-10-29" as "29 Oct 2026". Anything else, such as "undated", stays as it is. */
export function date(iso: string): string {
  const [, year, month, day] = /^(\d{4})-(\d\d)(?:-(\d\d))?$/.exec(iso) ?? [];
  const name = MONTH_NAMES[Number(month) - 1];
  return name ? `${day ? `${Number(day)} ` : ""}${name} ${year}` : iso;
}

/** The reader's calendar date so many days from now. */
export function dateIn(days: number): string {
  const then = new Date(Date.now() + days * 86_400_000);
  return `${then.getDate()} ${MONTH_NAMES[then.getMonth()]} ${then.getFullYear()}`;
}

/** "a, b and c". */
export const list = (items: string[], joint = "and") =>
  items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${joint} ${items.at(-1)}`;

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
  lora: "LoRA",
  pretrain: "Pre-training",
  finetune: "Full fine-tuning",
  team: "A good team's",
  vendor: "Vendor-tuned",
  colocation_all_in: "Colocation, power included",
};

/** An engine keyword in words. */
export const choiceLabel = (choice: string) => CHOICES[choice] ?? capitalised(choice.replaceAll("_", " "));

/** A number as it stands in its text box: 55%, 1T, 47.757. Figures that the engine worked out need fewer digits. */
export function fieldText(field: Pick<Field, "type"> | undefined, value: number, exact = true): string {
  const digits = exact ? sevenFigures : fourFigures;
  if (field?.type === "share") return `${digits(value * 100)}%`;
  if (Math.abs(value) >= 1e15) return value.toExponential().replace("+", "");
  if (Math.abs(value) >= 1e6 && (value % 1000 === 0 || !exact)) return (exact ? shortenedInFull : shortened)(value);
  return (Math.abs(value) >= (exact ? 1e7 : 1000) ? whole : digits)(value);
}

/** A value with its unit, for a sentence: "55%", "60 days", "$47.76 per node-hour". */
export function fieldValue(field: Field | undefined, value: Scalar | null): string {
  if (value === null) return field?.when_empty ?? "not set";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string") return field?.type === "choice" ? choiceLabel(value) : value;
  if (field?.type === "share") return `${threeFigures(value * 100).replace("-", "−")}%`;
  const unit = field?.unit ?? "";
  if (unit.startsWith("USD")) return `${value < 1000 ? rate(value) : usd(value)}${unit.slice("USD".length)}`;
  return `${Number.isInteger(value) && value < 1e6 ? whole(value) : number(value)} ${unit}`.trim();
}
