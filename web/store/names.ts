/** What inputs and options are called. */

import { computed } from "@preact/signals";
import { keyOf, optionIdOf, partOf, workPartOf } from "../../wasm/paths.ts";
import type { Field, Input, OptionResult } from "../../wasm/types.ts";
import { unitShown } from "../../wasm/wording/currency.ts";
import { capitalised, uncapitalised } from "../../wasm/wording/format.ts";
import { findField, namesFor } from "../../wasm/wording/names.ts";
import { answered, engine, result, tab } from "./session.ts";

const described = computed(() => engine().describe());

/** Its units name the reader's currency. Its limits stay in dollars, as all values do. */
export const description = computed(() => ({
  ...described.value,
  fields: described.value.fields.map((field) => ({ ...field, unit: unitShown(field.unit) })),
}));

export const fieldAt = (path: string) => findField(description.value.fields, tab.value, path);

export const inputAt = (path: string): Input | undefined => result.value.inputs?.[path];

export const optionResult = (id: string): OptionResult | undefined =>
  result.value.options.find((option) => option.id === id);

export const labelOf = (id: string) => optionResult(id)?.label ?? id;

const spokenNames = computed(() => namesFor(answered.value, result.value));

/** For the middle of a sentence: "owning", "the mix". */
export const nameOf = (id: string) => spokenNames.value.get(id) ?? id;

/** As short as will tell it from the other options: "Trainium2", "Owning". */
export const shortLabelOf = (id: string) => capitalised(nameOf(id).replace(/^(an?|the) /, ""));

export function fieldName(path: string): string {
  const key = keyOf(path);
  // The box shows the estimate until it is typed over, and "Measured speed" would pass that off as a measurement.
  if (key === "tokens_per_s_per_accelerator") return "Speed";
  return fieldAt(path)?.label ?? capitalised(key.replaceAll("_", " "));
}

/** "Deadline", or for an option's input "Trainium2: price". */
export function labelOfPath(path: string): string {
  const label = fieldName(path);
  const id = optionIdOf(path);
  const work = workPartOf(path);
  if (work) return `${capitalised(work)}: ${uncapitalised(label)}`;
  if (!id) return label;
  const part = partOf(path);
  return `${shortLabelOf(id)}${part && `, ${part}`}: ${uncapitalised(label)}`;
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
