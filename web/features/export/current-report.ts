/** The answer on screen as a report. It is made at once, since printing cannot wait for the worker. */

import type { AllowanceInput, FinanceInput } from "../../../wasm/inputs.generated.ts";
import { keyOf, optionIdOf, partOf } from "../../../wasm/paths.ts";
import { whereCheaper } from "../../../wasm/wording/break-even.ts";
import { currency, fromUsd } from "../../../wasm/wording/currency.ts";
import { date, fieldValue, number, plural, usd } from "../../../wasm/wording/format.ts";
import { verdictSentences } from "../../../wasm/wording/sentences.ts";
import type { Facts } from "../../../wasm/wording/standing.ts";
import { pricedIn, SIMULATION } from "../../../wasm/wording/standing.ts";
import { analyseNow } from "../../store/analysis.ts";
import {
  answered,
  catalog,
  fieldAt,
  fieldName,
  inputsInOrder,
  result,
  shortLabelOf,
  titleOf,
} from "../../store/store.ts";
import { type Assumption, inputCell, type Report } from "./report.ts";

const ALL_OPTIONS = "All options";
const NOT_ASSUMPTIONS = ["label", "suggested"];
const UTILIZATION = "workload.utilization";

export function priceDate(): string {
  const { oldest, newest } = result.value.prices;
  if (!oldest || !newest) return "Prices are undated";
  return oldest === newest ? `Prices as of ${date(newest)}` : `Prices from ${date(oldest)} to ${date(newest)}`;
}

function catalogName(path: string, value: unknown): string | undefined {
  const { models, accelerators } = catalog.value;
  const entries = path === "workload.model" ? models : keyOf(path) === "accelerator" ? accelerators : [];
  return entries.find(({ id }) => id === value)?.name;
}

function assumptions(): Assumption[] {
  const inputs = inputsInOrder().flatMap(([path, { value, ...input }]): Assumption[] => {
    if (value === null || NOT_ASSUMPTIONS.includes(keyOf(path))) return [];
    const [field, id] = [fieldAt(path), optionIdOf(path)];
    const part = id && partOf(path);
    const row = {
      owner: id ? `${shortLabelOf(id)}${part && ` (${part})`}` : ALL_OPTIONS,
      label: fieldName(path),
      unit: field?.type === "share" ? "share of 1" : (field?.unit ?? ""),
      shown: catalogName(path, value) ?? fieldValue(field, value),
    };
    return [{ ...input, ...row, path, value: typeof value === "boolean" ? row.shown : inputCell(field, value) }];
  });
  const levels = (answered.value.workload.demand ?? []).map(({ accelerators, share }): Assumption => {
    const label = `Time with ${plural(accelerators, "accelerator")} in use`;
    const shown = `${number(share * 100)}%`;
    return {
      path: "workload.demand",
      owner: ALL_OPTIONS,
      label,
      value: share,
      unit: "share of 1",
      shown,
      origin: "yours",
    };
  });
  return [...inputs, ...levels, ...allowances()];
}

function allowances(): Assumption[] {
  const { credits, spend_commitments: owed }: FinanceInput = answered.value.finance ?? {};
  const rows = (given: AllowanceInput[] | undefined, key: string, noun: string) =>
    (given ?? []).map(
      ({ provider, usd: sum, months: length }, place): Assumption => ({
        ...{ path: `finance.${key}.${place}.usd`, owner: ALL_OPTIONS, origin: "yours" },
        label: `${noun} at ${provider}, for ${plural(length, "month")}`,
        ...{ value: fromUsd(sum), unit: currency().code, shown: usd(sum) },
      }),
    );
  return [...rows(credits, "credits", "Credits"), ...rows(owed, "spend_commitments", "Spend commitment")];
}

function cheaperAt({ scenario, result: answer }: Facts): Map<string, string> {
  const against = answer.payback_against;
  if (!against || typeof answer.inputs?.[UTILIZATION]?.value !== "number") return new Map();
  const rivals = pricedIn(answer).filter(({ id, kind }) => id !== against && kind !== "hybrid" && kind !== "plan");
  return new Map(
    rivals.flatMap(({ id }): [string, string][] => {
      const tie = analyseNow("break-even", scenario, { input: UTILIZATION, between: [id, against] });
      return tie ? [[id, whereCheaper(tie, id, fieldAt(UTILIZATION))]] : [];
    }),
  );
}

export function currentReport(): Report {
  const scenario = answered.value;
  const facts: Facts = {
    scenario,
    result: result.value,
    simulation: analyseNow("simulate", scenario, SIMULATION),
    insights: analyseNow("insights", scenario),
    sensitivity: analyseNow("sensitivity", scenario),
  };
  const words = { title: titleOf(), verdict: verdictSentences(facts), priceDate: priceDate() };
  return { ...facts, ...words, cheaperAt: cheaperAt(facts), assumptions: assumptions(), fieldAt };
}
