/** What to call each option and input in the middle of a sentence. */
import { keyOf, optionIdOf, partOf, workPartOf } from "../paths.ts";
import type { Field, OptionResult, Result, Scenario, Workload } from "../types.ts";
import { plural, uncapitalised } from "./format.ts";

/** The field behind a path. Some keys are declared once for each kind of workload. */
export function findField(fields: Field[], kind: Workload["kind"], path: string): Field | undefined {
  const scope =
    optionIdOf(path) || path.startsWith("every_option.")
      ? "option"
      : /^workload\.(parts\.[^.]+\.)?model\./.test(path)
        ? "model"
        : path.split(".")[0];
  const key = keyOf(path);
  const namesakes = fields.filter((field) => field.key === key && field.scope === scope);
  return namesakes.find((field) => field.workloads.includes(kind)) ?? namesakes[0];
}

/** "utilisation", or "base server price for the mix". */
export function inputName(path: string, label: string, name: (id: string) => string): string {
  const id = optionIdOf(path);
  const part = workPartOf(path);
  if (part) return `${uncapitalised(label)} for ${isolated(part)}`;
  return id ? `${partOf(path)} ${uncapitalised(label)} for ${name(id)}`.trimStart() : uncapitalised(label);
}

type OfAChip = Pick<OptionResult, "accelerator_name">;

/** Trade names that nobody puts in the plural, such as Trainium2 and MI300X, stay as they are. */
function chipsOf({ accelerator_name: chip = "machines" }: OfAChip): string {
  const [, model, memory] = /^([A-Z]+\d+)(?: (\d+ GB))?$/.exec(chip) ?? [];
  return model ? `${memory ? `${memory} ` : ""}${model}s` : chip;
}

/** "304 H100s", "1 B200", "512 Trainium2 chips". */
export function chipCount(option: OfAChip, chips: number): string {
  const { accelerator_name: chip = "" } = option;
  if (chip === "" || chipsOf(option) === chip || chip.includes(" ")) return plural(chips, `${chip} chip`.trimStart());
  return plural(chips, chip);
}

export const sellerOf = ({ provider, provider_name }: OptionResult) => provider_name ?? provider;

const whose = (option: OptionResult, otherwise: string) => (option.provider ? `${sellerOf(option)}'s` : otherwise);

function bySeller(option: OptionResult): string {
  if (option.kind === "api") return `${whose(option, "the")} API`;
  if (option.kind === "hybrid") return "the mix";
  if (option.kind === "plan") return "the plan";
  if (option.financing) return `${option.financing === "lease" ? "leased" : "loan-financed"} ${chipsOf(option)}`;
  return `${option.kind === "owned" ? "your own" : whose(option, "rented")} ${chipsOf(option)}`;
}

function byTerms(option: OptionResult): string {
  const { kind, purchase, term_months: term, accelerator_name: chip = "" } = option;
  if (kind === "hybrid") return `the ${chip} mix`;
  if (kind !== "cloud") return bySeller(option);
  const length = !term ? "" : term % 12 === 0 ? `${term / 12}-year` : `${term}-month`;
  const words = {
    on_demand: [whose(option, ""), "on-demand", chipsOf(option)],
    spot: [whose(option, ""), "spot", chipsOf(option)],
    capacity_block: [whose(option, "the"), chip, "block"],
    commitment: [whose(option, "the"), length, chip, "commitment"],
  };
  return words[purchase ?? "on_demand"].filter(Boolean).join(" ");
}

/** From the fewest words to the most. The engine's labels, which come after them, are never alike. */
const NAMINGS: ((option: OptionResult) => string)[] = [
  bySeller,
  byTerms,
  (option) => `${byTerms(option)}${option.region && option.region !== "any" ? ` in ${option.region}` : ""}`,
];

/** "one H100": what an equal-work ratio is measured against. */
export function demandChip({ workload }: Scenario, { options }: Result): string {
  const chip = options.find(({ accelerator }) => accelerator === workload.accelerator)?.accelerator_name;
  return chip ? `one ${chip}` : "one chip of the demand";
}

export const isLabelled = (scenario: Scenario, id: string) =>
  scenario.options.some((option) => option.id === id && option.label);

const TURNS_TEXT = /[\u200f\u202a-\u202e\u2066-\u2069\p{Script=Arabic}\p{Script=Hebrew}]/u;

/** Text that runs right to left is fenced off, or it would turn round the figures that follow it in a sentence. */
export const isolated = (text: string) =>
  TURNS_TEXT.test(text) ? `\u2068${text.replace(/[\u2066-\u2069]/g, "")}\u2069` : text;

/** The user's own label, or else the fewest words that tell the option from the others: "Lambda's H100s". */
export function namesFor(scenario: Scenario, { options }: Result): Map<string, string> {
  const names = new Map(options.map(({ id, label }) => [id, isolated(label)]));
  let unnamed = options.filter(({ id }) => !isLabelled(scenario, id));
  for (const naming of NAMINGS) {
    const tried = unnamed.map(naming);
    const isShared = (place: number) => tried.indexOf(tried[place]) !== tried.lastIndexOf(tried[place]);
    for (const [place, { id }] of unnamed.entries()) if (!isShared(place)) names.set(id, tried[place]);
    unnamed = unnamed.filter((_, place) => isShared(place));
  }
  return names;
}

const PLURAL_NAME = /\b(?:[A-Z]+\d+s|GPUs|TPUs|chips|machines|nodes|servers)(?: in \S+)?$|^They$/;
const PLURAL_VERBS: Record<string, string> = { is: "are", has: "have", does: "do", finishes: "finish", misses: "miss" };

/** A verb, given in the singular, as it goes after this name. */
export const agreeing = (name: string, verb: string) =>
  PLURAL_NAME.test(name) ? (PLURAL_VERBS[verb] ?? verb.replace(/s$/, "")) : verb;

/** "Lambda's H100s cost", "the mix costs". */
export const withVerb = (name: string, verb: string) => `${name} ${agreeing(name, verb)}`;

/** To open the next sentence. */
export const pronounFor = (name: string) => (PLURAL_NAME.test(name) ? "They" : "It");
