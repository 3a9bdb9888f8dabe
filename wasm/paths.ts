/** Reading and writing a scenario by the engine's dotted paths, in which an option goes by its id. */
import type { Scenario } from "./types.ts";

type Tree = Record<string, unknown>;

const isTree = (value: unknown): value is Tree => typeof value === "object" && value !== null && !Array.isArray(value);

export function valueAt(scenario: Scenario, path: string): unknown {
  let node: unknown = scenario;
  for (const key of path.split(".")) {
    if (node === scenario.options) node = scenario.options.find((option) => option.id === key);
    else node = isTree(node) && Object.hasOwn(node, key) ? node[key] : undefined;
  }
  return node;
}

/** A copy with one key changed. Undefined removes the key, and any object that this leaves empty. */
function withKey(node: unknown, [key, ...rest]: string[], value: unknown): Tree | undefined {
  const tree = isTree(node) ? node : {};
  const child = rest.length > 0 ? withKey(tree[key], rest, value) : value;
  const copy = { ...tree, [key]: child };
  if (child === undefined) delete copy[key];
  return Object.keys(copy).length > 0 ? copy : undefined;
}

export function withValue(scenario: Scenario, path: string, value: unknown): Scenario {
  const [head, id, ...rest] = path.split(".");
  if (head !== "options" || id === undefined) {
    return withKey(scenario, path.split("."), value) as unknown as Scenario;
  }
  const options = scenario.options.flatMap((option) => {
    if (option.id !== id) return [option];
    return (rest.length > 0 ? withKey(option, rest, value) : value) ?? [];
  });
  return { ...scenario, options } as Scenario;
}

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

/** "base" or "burst" for an input of a mix's part. Empty for an option's own input. */
export const partOf = (path: string) => path.split(".").slice(2, -1).join(" ");

/** An id that no option has yet. */
export function freshId(scenario: Scenario, hint: string): string {
  const stem = /^[a-z][a-z0-9_]*/.exec(hint.toLowerCase())?.[0].slice(0, 24) ?? "option";
  let id = stem;
  for (let copy = 2; scenario.options.some((option) => option.id === id); copy++) id = `${stem}-${copy}`;
  return id;
}

export const parentOf = (path: string) => path.slice(0, path.lastIndexOf("."));
