import { isFaults } from "../faults.ts";
import type { Engine, Result, Scenario } from "../types.ts";

export const EMBED_VIEWS = ["chart", "verdict", "curve", "bill"] as const;
export const EMBED_THEMES = ["auto", "light", "dark"] as const;
export const MAX_EMBED_INPUTS = 5;

export interface EmbedSettings {
  view: (typeof EMBED_VIEWS)[number];
  /** Paths of the inputs that readers may move. */
  inputs: string[];
  theme: (typeof EMBED_THEMES)[number];
}

/** Each option's present cost by id; null where it had none. */
export type Totals = Record<string, number | null>;

/** What a link or a saved page carries. */
export interface Shared {
  scenario: Scenario;
  /** The sender's engine and its answer, so that a later engine can say where it differs. */
  engine?: string;
  totals?: Totals;
  embed?: EmbedSettings;
  /** The other tabs' scenarios. Links leave them out. */
  others?: Scenario[];
  /** The scenarios pinned as baselines, at most one for each tab. Links leave them out too. */
  baselines?: Scenario[];
  /** What each tab began as, which Reset goes back to. Only a reload keeps them. */
  starts?: Scenario[];
}

export type Reading = { shared: Shared } | { problem: string };

export function totalsOf(result: Result): Totals {
  const toCents = (usd: number | null) => (usd === null ? null : Math.round(usd * 100) / 100);
  return Object.fromEntries(result.options.map((option) => [option.id, toCents(option.present_usd)]));
}

/** A scenario and its answer, with no more of any catalogue than they use. */
export function pinForLink(engine: Pick<Engine, "pin">, scenario: Scenario, result: Result): Shared {
  const pinned = engine.pin(scenario);
  return isFaults(pinned)
    ? { scenario }
    : { scenario: pinned, engine: result.engine_version, totals: totalsOf(result) };
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const WORKLOAD_KINDS: unknown[] = ["run", "training", "capacity", "inference", "portfolio"];

/** Enough shape for the page to hold it; the engine judges the rest. */
export function isScenario(value: unknown): value is Scenario {
  return (
    isRecord(value) &&
    isRecord(value.workload) &&
    WORKLOAD_KINDS.includes(value.workload.kind) &&
    Array.isArray(value.options) &&
    value.options.every((option) => isRecord(option) && typeof option.id === "string")
  );
}

function readEmbed({ view, inputs, theme }: Record<string, unknown>): EmbedSettings {
  const paths = Array.isArray(inputs) ? inputs.filter((path) => typeof path === "string") : [];
  return {
    view: EMBED_VIEWS.find((known) => known === view) ?? "chart",
    inputs: [...new Set(paths)].slice(0, MAX_EMBED_INPUTS),
    theme: EMBED_THEMES.find((known) => known === theme) ?? "auto",
  };
}

/** Keeps only the parts that have the expected shape; null if there is no scenario. */
export function readShared(value: unknown): Shared | null {
  if (!isRecord(value) || !isScenario(value.scenario)) return null;
  const shared: Shared = { scenario: value.scenario };
  if (typeof value.engine === "string") shared.engine = value.engine;
  if (isRecord(value.totals)) {
    const amounts = Object.entries(value.totals).filter(([, usd]) => usd === null || typeof usd === "number");
    shared.totals = Object.fromEntries(amounts) as Totals;
  }
  if (isRecord(value.embed)) shared.embed = readEmbed(value.embed);
  if (Array.isArray(value.others)) shared.others = value.others.filter(isScenario);
  if (Array.isArray(value.baselines)) shared.baselines = value.baselines.filter(isScenario);
  if (Array.isArray(value.starts)) shared.starts = value.starts.filter(isScenario);
  return shared;
}
