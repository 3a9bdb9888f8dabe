import type { OptionResult, PricedOption, Result } from "../types.ts";
import { rate } from "../wording/format.ts";
import { reasonSentence, remedyLabel } from "../wording/reasons.ts";
import { verdictSentences } from "../wording/sentences.ts";
import type { Facts } from "../wording/standing.ts";
import type { FieldAt } from "./facts.ts";
import { blocks, money, number, tableOf } from "./format.ts";

const isPriced = (option: OptionResult): option is PricedOption => option.status === "ok";

const priced = (cell: (option: PricedOption) => string) => (option: OptionResult) =>
  isPriced(option) ? cell(option) : "-";

const TOTALS = {
  Nodes: priced((option) => number(option.nodes)),
  Days: priced((option) => number(option.days)),
  Total: priced((option) => money(option.total_usd)),
  "Present value": priced((option) => money(option.present_usd)),
  "If fast": priced((option) => (option.low_usd === option.high_usd ? "-" : money(option.low_usd))),
  "If slow": priced((option) => (option.low_usd === option.high_usd ? "-" : money(option.high_usd))),
};

function standing(option: OptionResult): string {
  if (!isPriced(option)) return option.status;
  return option.conditional ? "conditional" : "";
}

function reasonAndRemedies(option: OptionResult, fieldAt: FieldAt): string[] {
  if (!option.reason_code) return [];
  const remedies = (isPriced(option) ? [] : (option.remedies ?? [])).map(
    (remedy) => `  ${remedyLabel(remedy, fieldAt(remedy.input))} (${remedy.input} = ${JSON.stringify(remedy.value)}).`,
  );
  return [`${option.id}: ${reasonSentence(option)}`, ...remedies];
}

function bill(option: PricedOption): string {
  const lines = tableOf(option.lines, {
    Line: (line) => line.label,
    Quantity: (line) => number(line.quantity),
    Unit: (line) => line.unit,
    Rate: (line) => rate(line.rate_usd),
    Amount: (line) => money(line.amount_usd),
    From: (line) => [line.origin, line.as_of ?? []].flat().join(", "),
  });
  return `${option.id}: ${option.label}\n${[lines, ...(option.notes ?? [])].join("\n").replace(/^/gm, "  ")}`;
}

function footnotes({ warnings, prices: { oldest, newest } }: Result): string[] {
  const dates = oldest === newest ? oldest : `${oldest} to ${newest}`;
  return [...warnings.map((warning) => `Warning: ${warning}`), ...(dates ? [`Prices as of ${dates}.`] : [])];
}

export function resultText(facts: Facts, fieldAt: FieldAt, withBills: boolean): string {
  const { result } = facts;
  const { order } = result.decision;
  const options = [
    ...order.flatMap((id) => result.options.filter((option) => option.id === id)),
    ...result.options.filter((option) => !isPriced(option)),
  ];
  return blocks(
    verdictSentences(facts),
    tableOf(options, { Id: (option) => option.id, Option: (option) => option.label, ...TOTALS, Status: standing }),
    options.flatMap((option) => reasonAndRemedies(option, fieldAt)),
    ...(withBills ? options.filter(isPriced).map(bill) : []),
    footnotes(result),
  );
}

export function rankingText(result: Result, top: number): string {
  const offers = result.options.filter(isPriced);
  const shown = offers.slice(0, top);
  const unpriced = result.options.length - offers.length;
  return blocks(
    tableOf(shown, {
      "#": (_, index) => number(index + 1),
      Chip: (offer) => offer.accelerator_name ?? "",
      Provider: (offer) => offer.provider ?? "",
      Instance: (offer) => offer.instance ?? "",
      Region: (offer) => offer.region ?? "",
      Purchase: (offer) => `${offer.purchase ?? offer.kind}${offer.term_months ? `, ${offer.term_months} months` : ""}`,
      ...TOTALS,
      Status: standing,
    }),
    [
      `${shown.length} of ${number(offers.length)} priced offers; ${number(unpriced)} more are incomplete or infeasible.`,
      "A conditional offer is never the cheapest. --json gives every offer, with its reason.",
    ],
    footnotes(result),
  );
}
