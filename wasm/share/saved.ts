/** The text of `#flopcost-saved`, the element in which a saved page keeps its scenario. */
import type { Scenario } from "../types.ts";
import { isRecord, type Reading, readShared, type Shared } from "./shared.ts";

/** Stands for the open tab's imported prices in another scenario, since they can run to megabytes. */
const SAME_CATALOG = "same";

function withCatalogsReplaced(shared: Shared, from: unknown, to: unknown): Shared {
  if (from === undefined || to === undefined) return shared;
  const replaced = (each: Scenario) => (each.catalog === from ? ({ ...each, catalog: to } as Scenario) : each);
  const { others, baselines } = shared;
  return {
    ...shared,
    ...(others && { others: others.map(replaced) }),
    ...(baselines && { baselines: baselines.map(replaced) }),
  };
}

export function savedText(whole: Shared): string {
  const shared = withCatalogsReplaced(whole, whole.scenario.catalog, SAME_CATALOG);
  // With no "<" in it, a user's text cannot close the script element.
  return JSON.stringify({ version: 1, ...shared }).replaceAll("<", "\\u003c");
}

/** Null if the page holds no scenario. */
export function readSaved(text: string): Reading | null {
  const damaged = { problem: "The scenario saved in this file is damaged." };
  if (text.trim() === "") return null;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return damaged;
  }
  if (value === null) return null;
  if (isRecord(value) && typeof value.version === "number" && value.version > 1) {
    return { problem: "The scenario in this file was saved by a newer flopcost." };
  }
  const shared = readShared(value);
  return shared ? { shared: withCatalogsReplaced(shared, SAME_CATALOG, shared.scenario.catalog) } : damaged;
}
