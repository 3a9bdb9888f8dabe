/** The answer on screen as a report. It is made at once, since printing cannot wait for the worker. */

import { keyOf, optionIdOf, partOf } from "../../../wasm/paths.ts";
import { date, fieldValue, number, plural } from "../../../wasm/wording/format.ts";
import { verdictSentences } from "../../../wasm/wording/sentences.ts";
import type { Facts } from "../../../wasm/wording/standing.ts";
import { SIMULATION } from "../../../wasm/wording/standing.ts";
import { analyseNow } from "../../store/analysis.ts";
import { answered, fieldAt, fieldName, inputsInOrder, result, shortLabelOf, titleOf } from "../../store/store.ts";
import type { Assumption, Report } from "./report.ts";

const ALL_OPTIONS = "All options";

export function priceDate(): string {
  const { oldest, newest } = result.value.prices;
  if (!oldest || !newest) return "Prices are undated";
  return oldest === newest ? `Prices as of ${date(newest)}` : `Prices from ${date(oldest)} to ${date(newest)}`;
}

function assumptions(): Assumption[] {
  const inputs = inputsInOrder().flatMap(([path, { value, ...input }]): Assumption[] => {
    if (value === null || keyOf(path) === "label") return [];
    const [field, id] = [fieldAt(path), optionIdOf(path)];
    const part = id && partOf(path);
    const row = {
      owner: id ? `${shortLabelOf(id)}${part && ` (${part})`}` : ALL_OPTIONS,
      label: fieldName(path),
      unit: field?.type === "share" ? "share of 1" : (field?.unit ?? ""),
      shown: fieldValue(field, value),
    };
    return [{ ...input, ...row, path, value: typeof value === "boolean" ? row.shown : value }];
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
  return [...inputs, ...levels];
}

export function currentReport(cheaperOffer?: Facts["cheaperOffer"]): Report & { facts: Facts } {
  const scenario = answered.value;
  const facts: Facts = {
    scenario,
    result: result.value,
    simulation: analyseNow("simulate", scenario, SIMULATION),
    insights: analyseNow("insights", scenario),
    sensitivity: analyseNow("sensitivity", scenario),
    cheaperOffer,
  };
  const words = { title: titleOf(), verdict: verdictSentences(facts), priceDate: priceDate() };
  return { ...words, scenario, result: result.value, simulation: facts.simulation, assumptions: assumptions(), facts };
}
