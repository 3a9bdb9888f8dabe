/** What to call each option and input in the middle of a sentence. */
import { keyOf, optionIdOf, partOf } from "../paths.ts";
import type { Field, OptionResult, Result, Scenario, WorkloadKind } from "../types.ts";
import { uncapitalised } from "./format.ts";

/** The field behind a path. Some keys are declared once for each kind of workload. */
export function findField(fields: Field[], kind: WorkloadKind, path: string): Field | undefined {
  const scope = optionIdOf(path) ? "option" : path.startsWith("workload.model.") ? "model" : path.split(".")[0];
  const key = keyOf(path);
  const namesakes = fields.filter((field) => field.key === key && field.scope === scope);
  return namesakes.find((field) => field.workloads.includes(kind)) ?? namesakes[0];
}

/** "utilisation", or "base server price for the mix". */
export function inputName(path: string, label: string, name: (id: string) => string): string {
  const id = optionIdOf(path);
  return id ? `${partOf(path)} ${uncapitalised(label)} for ${name(id)}`.trimStart() : uncapitalised(label);
}

function wayOfPaying({ kind, purchase, term_months: term }: OptionResult): string {
  if (kind === "owned") return "owning";
  if (kind === "hybrid") return "the mix";
  if (purchase === "spot") return "spot";
  if (purchase === "capacity_block") return "a capacity block";
  if (purchase !== "commitment") return "renting on demand";
  return term && term % 12 === 0 ? `the ${term / 12}-year commitment` : "the commitment";
}

function plainName(option: OptionResult, all: OptionResult[]): string {
  if (option.kind === "api") return "the API";
  const chip = option.accelerator_name;
  if (!chip) return option.label;
  const machines = all.filter(({ kind }) => kind !== "api");
  const sameChip = machines.filter(({ accelerator }) => accelerator === option.accelerator);
  if (sameChip.length === machines.length && machines.length > 1) return wayOfPaying(option);
  if (option.kind === "owned") return `owned ${chip}`;
  if (option.kind === "hybrid") return `the ${chip} mix`;
  return sameChip.length === 1 ? chip : `rented ${chip}`;
}

/** The user's own label, or else the fewest words that tell the option from the others. */
export function namesFor(scenario: Scenario, { options }: Result): Map<string, string> {
  const plain = options.map((option) => plainName(option, options));
  return new Map(
    options.map((option, place) => {
      const labelled = scenario.options.some(({ id, label }) => id === option.id && label);
      const shared = plain.filter((name) => name === plain[place]).length > 1;
      return [option.id, labelled || shared ? option.label : plain[place]];
    }),
  );
}
