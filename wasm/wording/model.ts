/** A model's shape in words. */
import type { ArchitectureInput, GroupInput, WeightsInput } from "../types.ts";
import { count, list, plural } from "./format.ts";

function attentionWords({ kind, window = 0, ratio }: NonNullable<GroupInput["attention"]>): string {
  if (kind === "state_space") return "a state-space mixer";
  if (kind === "compressed")
    return ratio ? `attention compressed ${ratio} to 1` : `a window of ${count(window)} tokens`;
  return `${kind} attention${window ? ` over ${count(window)} tokens` : ""}`;
}

function groupWords({ attention, mlp }: GroupInput): string {
  const feeding = mlp?.experts ? `${mlp.top_k} of ${count(mlp.experts)} experts` : mlp && "a dense MLP";
  return list([attention && attentionWords(attention), feeding].filter((part) => part !== undefined));
}

/** "45 layers with linear attention and 10 of 512 experts". Groups that read alike are joined. */
export function layerWords(groups: GroupInput[]): string[] {
  const layers = new Map<string, number>();
  for (const group of groups) layers.set(groupWords(group), (layers.get(groupWords(group)) ?? 0) + group.layers);
  return [...layers].map(([words, amount]) => `${plural(amount, "layer")} with ${words}`);
}

function weightWords(weights: WeightsInput): string {
  const narrow = Object.entries(weights).flatMap(([part, format]) =>
    format ? `${part} in ${format.toUpperCase()}` : [],
  );
  return list([...narrow, "the rest in BF16"]);
}

/** Each key with its value as text. */
export function shapeRows({ groups, weights, ...sizes }: ArchitectureInput): [string, string][] {
  const rows = Object.entries(sizes).map(([key, value]): [string, string] => [
    key,
    typeof value === "number" ? count(value) : value ? "yes" : "no",
  ]);
  if (weights) rows.push(["weights", weightWords(weights)]);
  if (groups) rows.push(["groups", layerWords(groups).join("; ")]);
  return rows;
}

/** The kinds of attention beyond the plain ones. */
export function mechanismsOf({ groups = [], kv_lora_rank }: ArchitectureInput): string[] {
  const kinds = new Set([
    kv_lora_rank ? "latent" : "full",
    ...groups.flatMap(({ attention }) => attention?.kind ?? []),
  ]);
  return [...kinds]
    .filter((kind) => kind !== "full" && kind !== "sliding")
    .map((kind) => (kind === "state_space" ? "state-space layers" : `${kind} attention`));
}
