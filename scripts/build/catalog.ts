import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readText, root } from "./files.ts";

function catalogFiles(): string[] {
  const files = readdirSync(join(root, "pricing"), { recursive: true, encoding: "utf8" });
  return files.filter((file) => /^((runs|calibration)\/)?[^/]+\.json$/.test(file)).sort();
}

function merge(earlier: unknown, later: unknown): unknown {
  if (Array.isArray(earlier) && Array.isArray(later)) return [...earlier, ...later];
  return typeof earlier === "object" && typeof later === "object" ? { ...earlier, ...later } : later;
}

/** The files of pricing/ as one JSON text: lists under the same key are joined and objects merged. */
export function readCatalog(): string {
  const catalog: Record<string, unknown> = {};
  for (const file of catalogFiles()) {
    for (const [key, value] of Object.entries(JSON.parse(readText(`pricing/${file}`)))) {
      catalog[key] = merge(catalog[key], value);
    }
  }
  return JSON.stringify(catalog);
}

type Entry = Record<string, unknown>;

const SHOWN_OF_A_RUN = [
  ...["id", "model", "accelerator", "accelerators", "precision", "software", "source", "flag", "active_parameters"],
  ...["has_experts", "method", "seq_len", "input_len", "output_len", "tokens_per_s_per_accelerator"],
];

/** The catalogue less what only the fit and a reviewer read. All of it is parsed before the first answer. */
export function shippedCatalog(): string {
  const { whole_runs: _, ...catalog } = JSON.parse(readCatalog());
  const shown = (run: Entry) => Object.fromEntries(SHOWN_OF_A_RUN.map((key) => [key, run[key] || undefined]));
  // A run with only latencies is never listed, but it still shows that its chip runs its model.
  const ranOnly = ({ model, accelerator, active_parameters }: Entry) => ({ model, accelerator, active_parameters });
  const bare = ({ label, unit, ...figure }: Entry) =>
    String(figure.id).startsWith("site/") ? { label, unit, ...figure } : figure;
  return JSON.stringify({
    ...catalog,
    training_runs: catalog.training_runs.map(shown),
    serving_runs: catalog.serving_runs.map((run: Entry) => shown(run.output_tokens_per_s ? run : ranOnly(run))),
    figures: catalog.figures.map(bare),
    instances: catalog.instances.map(({ spec_source: _, offers, ...instance }: Entry & { offers: Entry[] }) => ({
      ...instance,
      offers: offers.map(({ plan: _, ...offer }) => offer),
    })),
  });
}
