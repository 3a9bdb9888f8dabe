import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatCatalogFile } from "../format.ts";
import { type ImportedOffer, importFile } from "../import/index.ts";
import type { Catalog } from "../types.ts";
import { download, type Network } from "./download.ts";
import { type Feed, feedsFor } from "./feeds.ts";
import { type Failure, report } from "./report.ts";
import { applyFeed, newOffers, type Outcome, type Rules } from "./update.ts";

export interface RefreshOptions extends Network, Rules {
  folder: string;
  dryRun: boolean;
}

async function readFeed(feed: Feed, catalog: Catalog, network: Network): Promise<ImportedOffer[]> {
  const read = importFile(await download(feed.url, network), { catalog });
  if (read.kind === "refused") throw new Error(read.errors[0].message);
  if (read.kind !== "prices" || read.format !== feed.format) throw new Error("its format has changed");
  return read.offers;
}

function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error instanceof SyntaxError) return "a page is cut short or is not JSON";
  return error.cause instanceof Error ? `${error.message}: ${error.cause.message}` : error.message;
}

function loadFile(path: string): Catalog {
  return JSON.parse(readFileSync(path, "utf8"));
}

function replaceFile(path: string, content: Catalog): void {
  writeFileSync(`${path}.new`, formatCatalogFile(content));
  renameSync(`${path}.new`, path);
}

/** Lays out files that were edited by hand as a refresh would write them. */
export function reformat(folder: string): void {
  const paths = readdirSync(folder).map((name) => join(folder, name));
  for (const path of paths.filter((name) => name.endsWith(".json"))) replaceFile(path, loadFile(path));
}

/** Updates the catalogue in a folder. A feed that fails changes nothing, and does not stop the others. */
export async function refresh(options: RefreshOptions): Promise<{ report: string; feedsRead: number }> {
  const [headPath, pricesPath] = ["catalog.json", "instances.json"].map((name) => join(options.folder, name));
  const [head, catalog] = [loadFile(headPath), loadFile(pricesPath)];
  const { instances = [] } = catalog;
  const feeds = feedsFor(catalog);
  const outcomes: Outcome[] = [];
  const failures: Failure[] = [];
  const sources = new Map<string, string>();
  for (const feed of feeds) {
    try {
      const found = await readFeed(feed, catalog, options);
      const own = applyFeed(instances, found, feed, options);
      outcomes.push(...own, ...newOffers(instances, found));
      if (own.some(({ kind }) => kind === "changed" || kind === "confirmed")) sources.set(...feed.source);
    } catch (error) {
      failures.push({ feed: feed.name, cause: causeOf(error) });
    }
  }
  if (sources.size > 0 && !options.dryRun) {
    const allSources = { ...head.sources, ...Object.fromEntries(sources) };
    replaceFile(headPath, { ...head, as_of: options.today, sources: allSources });
    replaceFile(pricesPath, catalog);
  }
  return { report: report(outcomes, failures, feeds.length), feedsRead: feeds.length - failures.length };
}
