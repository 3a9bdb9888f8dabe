/** The answer on screen as a report. It is made at once, since printing cannot wait for the worker. */

import { keyOf, optionIdOf, partOf } from "../../../wasm/paths.ts";
import type { Field, Input } from "../../../wasm/types.ts";
import { date, fieldValue, months, number, plural } from "../../../wasm/wording/format.ts";
import { verdictSentences } from "../../../wasm/wording/sentences.ts";
import type { Facts } from "../../../wasm/wording/standing.ts";
import { analyseNow, SIMULATION } from "../../store/analysis.ts";
import {
  answered,
  catalog,
  chipName,
  description,
  fieldAt,
  fieldName,
  inputAt,
  result,
  shortLabelOf,
} from "../../store/store.ts";
import type { Assumption, Report } from "./report.ts";

const ALL_OPTIONS = "All options";

function modelName(): string {
  const { model } = answered.value.workload;
  if (typeof model === "string") return catalog.value.models.find(({ id }) => id === model)?.name ?? model;
  return result.value.model ? `a ${number(result.value.model.parameters)} model` : "a model";
}

export function titleOf(): string {
  const { title, workload } = answered.value;
  if (typeof title === "string" && title.trim()) return title;
  const amount = (key: string) => Number(inputAt(`workload.${key}`)?.value ?? workload[key] ?? 0);
  switch (workload.kind) {
    case "training": {
      const verb = (workload.method ?? "pretrain") === "pretrain" ? "Training" : "Fine-tuning";
      return `${verb} ${modelName()} on ${number(amount("tokens"))} tokens`;
    }
    case "capacity":
      return `Buying or renting ${chipName(workload.accelerator)} capacity for ${months(amount("months"))}`;
    case "inference":
      return `Serving ${modelName()} for ${months(amount("months"))}`;
    default:
      return amount("hours") ? `A cluster for ${plural(amount("hours"), "hour")}` : "The cost of a cluster";
  }
}

export function priceDate(): string {
  const { oldest, newest } = result.value.prices;
  if (!oldest || !newest) return "Prices are undated";
  return oldest === newest ? `Prices as of ${date(newest)}` : `Prices from ${date(oldest)} to ${date(newest)}`;
}

/** The workload's inputs and then each option's, in the order of the form. */
export function inputsInOrder(): [path: string, input: Input][] {
  const { fields } = description.value;
  const place = (path: string) => {
    const owner = result.value.options.findIndex(({ id }) => id === optionIdOf(path));
    return owner * fields.length + fields.indexOf(fieldAt(path) as Field);
  };
  return Object.entries(result.value.inputs ?? {}).sort(([a], [b]) => place(a) - place(b));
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
