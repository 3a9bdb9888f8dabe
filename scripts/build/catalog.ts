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
