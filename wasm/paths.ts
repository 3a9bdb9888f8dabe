/** Reading and writing a scenario by the engine's dotted paths, in which options, parts and sources go by their ids. */
import type { Scenario, Workload, WorkloadKind } from "./types.ts";

type Tree = Record<string, unknown>;

const isTree = (value: unknown): value is Tree => typeof value === "object" && value !== null && !Array.isArray(value);

/** The lists whose entries go by their ids. */
const isById = (key: string, node: unknown): node is Tree[] =>
  ["options", "parts", "sources"].includes(key) && Array.isArray(node);

export function valueAt(scenario: Scenario, path: string): unknown {
  let node: unknown = scenario;
  let parent = "";
  for (const key of path.split(".")) {
    if (isById(parent, node)) node = node.find((entry) => entry?.id === key);
    else node = isTree(node) && Object.hasOwn(node, key) ? node[key] : undefined;
    parent = key;
  }
  return node;
}

function withEntry(list: Tree[], [id, ...rest]: string[], value: unknown): unknown[] {
  return list.flatMap((entry) =>
    entry?.id !== id ? [entry] : ((rest.length > 0 ? withKey(entry, rest, value) : value) ?? []),
  );
}

/** A copy with one key changed. Undefined removes the key, and any object that this leaves empty. */
function withKey(node: unknown, [key, ...rest]: string[], value: unknown): Tree | undefined {
  const tree = isTree(node) ? node : {};
  const below = tree[key];
  const child =
    rest.length === 0 ? value : isById(key, below) ? withEntry(below, rest, value) : withKey(below, rest, value);
  const copy = { ...tree, [key]: child };
  if (child === undefined) delete copy[key];
  return Object.keys(copy).length > 0 ? copy : undefined;
}

export const withValue = (scenario: Scenario, path: string, value: unknown) =>
  withKey(scenario, path.split("."), value) as unknown as Scenario;

export function withRange(scenario: Scenario, path: string, range: object | undefined): Scenario {
  return withValue(scenario, "ranges", withKey(scenario.ranges, [path], range));
}

export const isWithin = (path: string, parent: string) => path === parent || path.startsWith(`${parent}.`);

/** Without the ranges on an input, or on any input of an option, that has gone. */
export function withoutRanges(scenario: Scenario, parent: string): Scenario {
  const gone = Object.keys(scenario.ranges ?? {}).filter((path) => isWithin(path, parent));
  return gone.reduce((rest, path) => withRange(rest, path, undefined), scenario);
}

export const keyOf = (path: string) => path.slice(path.lastIndexOf(".") + 1);

export const optionIdOf = (path: string) => (path.startsWith("options.") ? path.split(".")[1] : undefined);

/** "base" or "burst" for an input of a mix's part, or the id of a plan's source. Empty for an option's own input. */
export const partOf = (path: string) => path.split(".").slice(2, -1).at(-1) ?? "";

/** The id of the portfolio's part that an input belongs to. */
export const workPartOf = (path: string) => (path.startsWith("workload.parts.") ? path.split(".")[2] : undefined);

/** The tab that a workload opens in: a portfolio is Buy or rent. */
export const tabOf = (workload: Workload | undefined) =>
  (workload?.kind === "portfolio" ? "capacity" : workload?.kind) as WorkloadKind;

/** An id that no option has yet. */
export function freshId(scenario: { options: { id: string }[] }, hint: string): string {
  const stem = /^[a-z][a-z0-9_]*/.exec(hint.toLowerCase())?.[0].slice(0, 24) ?? "option";
  let id = stem;
  for (let copy = 2; scenario.options.some((option) => option.id === id); copy++) id = `${stem}-${copy}`;
  return id;
}

export const parentOf = (path: string) => path.slice(0, path.lastIndexOf("."));
