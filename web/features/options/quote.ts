/** A seller's quote, from the text of a form to an option. */
import type { Currency, Field, OptionSpec } from "../../../wasm/types.ts";
import { limitProblem, type Reading, readField } from "../../ui/reading.ts";

export const DEALS = {
  rent: "A cloud rental",
  buy: "Servers to buy",
  loan: "A server loan",
  lease: "A server lease",
};

export type Deal = keyof typeof DEALS;

export interface Question {
  /** The inputs that its answer sets. The first gives its limits. */
  keys: string[];
  label: string;
  /** It is for one chip or for one node, as the quote says. */
  isPrice?: true;
  /** What an empty box means. Without this it must be filled. */
  ifEmpty?: string;
  /** It applies only once this other question is answered. */
  needs?: string;
}

const NODE: Question = { keys: ["accelerators_per_node"], label: "Node size", ifEmpty: "the usual" };
const SERVER: Question = { keys: ["usd_per_node"], label: "Price", isPrice: true };
const DELIVERY: Question = { keys: ["lead_months"], label: "Delivered in", ifEmpty: "the typical time" };
const FEES: Question = { keys: ["one_time_usd"], label: "One-time fees", ifEmpty: "none" };
const STORAGE = ["shared_fs", "disk", "snapshot", "object"].map((kind) => `${kind}_usd_per_gb_month`);

const QUESTIONS: Record<Deal, Question[]> = {
  rent: [
    { keys: ["usd_per_node_hour"], label: "Price", isPrice: true },
    { keys: ["term_months"], label: "Term", ifEmpty: "on demand" },
    { keys: ["prepay_share"], label: "Paid in advance", ifEmpty: "nothing", needs: "term_months" },
    { keys: ["start_month"], label: "Starts in", ifEmpty: "at once", needs: "term_months" },
    FEES,
    { keys: STORAGE, label: "Storage", ifEmpty: "list prices" },
    { keys: ["egress_usd_per_gb"], label: "Traffic out", ifEmpty: "list prices" },
    NODE,
  ],
  buy: [SERVER, DELIVERY, FEES, NODE],
  loan: [
    SERVER,
    { keys: ["loan_share"], label: "Share borrowed" },
    { keys: ["loan_rate"], label: "Yearly interest" },
    { keys: ["loan_months"], label: "Term" },
    ...[DELIVERY, FEES, NODE],
  ],
  lease: [
    { keys: ["lease_usd_per_node_month"], label: "Price", isPrice: true },
    { keys: ["lease_months"], label: "Term" },
    ...[DELIVERY, FEES, NODE],
  ],
};

export interface Quote {
  deal: Deal;
  seller: string;
  chip: { id: string; name?: string; per_node?: number };
  date: string;
  currency: Currency;
  per: "chip" | "node";
  /** By each question's first key. */
  answers: Record<string, string>;
}

const USUAL_SERVER = 8;

export const questionsIn = ({ deal, answers }: Quote) =>
  QUESTIONS[deal].filter(({ needs }) => !needs || answers[needs]?.trim());

export type FieldOf = (key: string) => Field | undefined;

function chipsInNode(quote: Quote, fieldOf: FieldOf): number {
  const typed = readField(quote.answers[NODE.keys[0]] ?? "", fieldOf(NODE.keys[0]), { ranges: false });
  return ("value" in typed && typed.value) || (quote.deal === "rent" && quote.chip.per_node) || USUAL_SERVER;
}

export function readAnswer(quote: Quote, { keys: [key], isPrice, ifEmpty }: Question, fieldOf: FieldOf): Reading {
  const text = quote.answers[key] ?? "";
  if (text.trim() === "" && !ifEmpty) return { problem: "This is needed." };
  const settings = { ranges: false, currency: quote.currency, chipsPerNode: chipsInNode(quote, fieldOf) };
  const field = fieldOf(key);
  if (!field || !isPrice || quote.per === "node") return readField(text, field, settings);
  const forOneChip = readField(text, { ...field, unit: field.unit.replace("node", "chip") }, settings);
  if ("problem" in forOneChip || forOneChip.value === undefined) return forOneChip;
  const value = forOneChip.value * settings.chipsPerNode;
  const problem = limitProblem(value, field);
  return problem ? { problem } : { ...forOneChip, value };
}

/** Undefined while an answer is wanting. */
export function optionFrom(quote: Quote, fieldOf: FieldOf): OptionSpec | undefined {
  const { deal, chip, date } = quote;
  const seller = quote.seller.trim();
  const stated: Record<string, number> = {};
  for (const question of questionsIn(quote)) {
    const reading = readAnswer(quote, question, fieldOf);
    if ("problem" in reading) return undefined;
    for (const key of question.keys) if (reading.value !== undefined) stated[key] = reading.value;
  }
  if (seller === "") return undefined;
  const common = { id: seller, accelerator: chip.id, quoted_on: date || "undated", ...stated };
  if (deal === "rent") {
    return { kind: "cloud", provider: seller, purchase: stated.term_months ? "commitment" : "on_demand", ...common };
  }
  const label = `${seller}'s ${chip.name ?? chip.id} ${{ buy: "servers", loan: "servers on a loan", lease: "lease" }[deal]}`;
  return { kind: "owned", label, ...(deal !== "buy" && { financing: deal }), ...common };
}
