import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Catalog } from "./types.ts";

export const PRICING_FOLDER = fileURLToPath(new URL(".", import.meta.url));

/** Each catalogue file in a folder and those below it, by its path from there. For Node only. */
export function readCatalogFiles(folder = PRICING_FOLDER): Map<string, Catalog> {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".json"));
  return new Map(paths.sort().map((path) => [path, JSON.parse(readFileSync(join(folder, path), "utf8"))]));
}

/** The files as one catalogue: arrays under one key are joined, and objects merged. */
export function joinCatalogFiles(files: Iterable<Catalog>): Catalog {
  const whole: Record<string, unknown> = {};
  for (const [key, value] of [...files].flatMap((file) => Object.entries(file))) {
    const before = whole[key];
    if (Array.isArray(before)) whole[key] = before.concat(value);
    else whole[key] = typeof before === "object" ? { ...before, ...value } : value;
  }
  return whole;
}
