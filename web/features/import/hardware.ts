/** A chip and its server, from the text of a form. */
import { readNumber } from "../../../pricing/import/number.ts";
import type { Catalog } from "../../../pricing/types.ts";
import type { OptionSpec } from "../../../wasm/types.ts";
import { toUsd } from "../../../wasm/wording/currency.ts";

export interface Question {
  key: string;
  label: string;
  unit: string;
  optional?: boolean;
  whole?: boolean;
}

export const CHIP_QUESTIONS: Question[] = [
  { key: "bf16_tflops", label: "Peak speed at BF16", unit: "dense TFLOPS" },
  { key: "fp8_tflops", label: "Peak speed at FP8", unit: "dense TFLOPS", optional: true },
  { key: "memory_gb", label: "Memory", unit: "GB" },
  { key: "memory_gb_per_s", label: "Memory bandwidth", unit: "GB/s" },
  { key: "scaleup_gb_per_s", label: "Chip-to-chip link", unit: "GB/s, one way" },
  { key: "network_gbps", label: "Network of one server", unit: "Gbit/s" },
];

export const SERVER_QUESTIONS: Question[] = [
  { key: "per_node", label: "Chips in one server", unit: "", whole: true },
  { key: "usd_per_node", label: "Price to buy", unit: "USD a server" },
  { key: "rated_kw", label: "Rated power", unit: "kW a server" },
];

export const RENTAL_QUESTIONS: Question[] = [
  SERVER_QUESTIONS[0],
  { key: "usd_per_node_hour", label: "Price to rent", unit: "USD a server-hour" },
];

/** `chip` is a catalogue id, or empty for a new chip. `deal` is "buy" or "rent". The rest are the questions' keys. */
export type HardwareText = Record<string, string>;

export function readAnswer(
  text = "",
  { optional, whole, unit }: Question,
): { value?: number; said?: string; problem?: string } {
  if (optional && text.trim() === "") return {};
  const read = readNumber(text);
  if ("error" in read) return { problem: read.error };
  if (read.value <= 0) return { problem: "It must be above zero." };
  if (whole && !Number.isInteger(read.value)) return { problem: "It must be a whole number." };
  return {
    value: unit.startsWith("USD") ? toUsd(read.value) : read.value,
    said: `Read as ${read.reading}. ${read.hint ?? ""}`.trim(),
  };
}

export function questionsFor({ chip, deal }: HardwareText): Question[] {
  return [...(chip ? [] : CHIP_QUESTIONS), ...(deal === "rent" ? RENTAL_QUESTIONS : SERVER_QUESTIONS)];
}

/** Null while a name or an answer is wanting. */
export function hardwareFrom(text: HardwareText, today: string): { catalog: Catalog; option: OptionSpec } | null {
  const answers = questionsFor(text).map((question) => ({ ...question, ...readAnswer(text[question.key], question) }));
  const name = text.name.trim();
  if (name === "" || answers.some(({ problem }) => problem)) return null;
  const stated = answers.filter(({ value }) => value !== undefined).map(({ key, value }) => [key, value]);
  const { per_node, usd_per_node, rated_kw, usd_per_node_hour, ...specification } = Object.fromEntries(stated);

  const provenance = { basis: "yours", source: "Typed in by you", as_of: today } as const;
  // The prefix keeps a chip of one's own from replacing a listed one of the same name.
  const accelerator =
    text.chip ||
    `my-${name.toLowerCase().replace(/[^a-z0-9]/gu, (other) => (/\s/.test(other) ? "-" : (other.codePointAt(0) ?? 0).toString(36)))}`;
  const chip = { id: accelerator, name, software: text.software, per_node, scaleup_domain: per_node };
  const catalog: Catalog = text.chip ? {} : { accelerators: [{ ...chip, ...specification, ...provenance }] };

  if (text.deal !== "rent") {
    const server = { accelerators_per_node: per_node, usd_per_node, rated_kw };
    return { catalog, option: { kind: "owned", label: `${name}, owned`, accelerator, ...server } };
  }
  const offer = { region: "any", purchase: "on_demand" } as const;
  const provider = "Your supplier";
  const offers = [{ ...offer, usd_per_node_hour, ...provenance }];
  return {
    catalog: { ...catalog, instances: [{ provider, name, accelerator, accelerators: per_node, offers }] },
    option: { kind: "cloud", label: `${name}, rented`, provider, instance: name, ...offer },
  };
}
