// Recognises a file by its content and hands it to its reader.

import { readCapacityBlocks, readOnDemandFeed, readPriceList, readSpotFeed } from "./aws.ts";
import { azureItems, readAzure } from "./azure.ts";
import { at, listAt, looksLikeJson, parseJson, textAt } from "./json.ts";
import { LIMITS } from "./limits.ts";
import { isModelConfig, readModel } from "./model.ts";
import { PriceList } from "./price-list.ts";
import { isQuoteHeader } from "./quote-columns.ts";
import { readQuotes } from "./quotes.ts";
import { quoted, Refusal, type Work } from "./refusal.ts";
import { isSkyPilotHeader, readSkyPilot } from "./skypilot.ts";
import { DELIMITERS, parseRows, previewRows, Table } from "./table.ts";
import { binaryAdvice, decodeText } from "./text.ts";
import type { Imported, ImportOptions } from "./types.ts";
import { findUsageLayout, readUsage } from "./usage.ts";

const KNOWN_FORMATS =
  "Use a SkyPilot catalogue, an AWS or Azure price feed, a quote sheet with accelerator and price columns, " +
  "a Hugging Face config.json, a table of time and GPUs in use, or a saved scenario.";

/** Set as soon as the format is known, so that a refusal can name it. */
interface Recognised {
  format?: string;
}

type Test = (json: unknown) => unknown;

const FEEDS: [string, Test, (json: unknown, list: PriceList) => Work<void>][] = [
  ["AWS on-demand feed", (json) => at(json, "manifest") && at(json, "regions"), readOnDemandFeed],
  ["AWS spot feed", (json) => at(json, "config", "regions"), readSpotFeed],
  [
    "AWS Capacity Block prices",
    (json) => listAt(json, "instance_types").some((type) => at(type, "pricing")),
    readCapacityBlocks,
  ],
  [
    "AWS Price List",
    (json) => at(json, "PriceList") || (at(json, "terms") && (at(json, "product") || at(json, "products"))),
    readPriceList,
  ],
  [
    "Azure retail prices",
    (json) => at(json, "BillingCurrency") || azureItems(json).some((item) => textAt(item, "armSkuName")),
    readAzure,
  ],
];

const DECLINED: [string, Test, string][] = [
  [
    "AWS Spot Advisor data",
    (json) => at(json, "spot_advisor"),
    "The Spot Advisor gives bands of interruptions and savings, but no prices. Import AWS's spot feed instead.",
  ],
  [
    "AWS spot price history",
    (json) => at(json, "SpotPriceHistory"),
    "A spot price history is not read. Import AWS's spot feed, or put the price that you expect in a quote sheet.",
  ],
  [
    "gpurentalprices.com data",
    (json) => at(listAt(json, "offers")[0], "usd_hr"),
    "These prices are per GPU with no node size, and some are stale or leave out the host. Copy those you trust into a quote sheet.",
  ],
  [
    "Diffusers config",
    (json) => at(json, "_diffusers_version"),
    "A diffusion model cannot be counted as a language model. Price a measured run instead.",
  ],
];

function* readJson(written: string, options: ImportOptions, seen: Recognised): Work<Imported> {
  const { value, text } = yield* parseJson(written);
  if (at(value, "workload") || (at(value, "version") && at(value, "options"))) return { kind: "scenario", text };
  const feed = FEEDS.find(([, matches]) => matches(value));
  if (feed) {
    const [format, , read] = feed;
    seen.format = format;
    const list = new PriceList(format, options);
    yield* read(value, list);
    return list.finish();
  }
  const declined = DECLINED.find(([, matches]) => matches(value));
  seen.format = declined?.[0];
  if (declined) throw new Refusal(declined[2]);
  if (!isModelConfig(value)) throw new Refusal(`This JSON is not in a known format. ${KNOWN_FORMATS}`);
  seen.format = "Hugging Face config";
  return { ...readModel(value, options.name), format: seen.format };
}

const PRICE_TABLES = [
  { format: "SkyPilot catalogue", isHeader: isSkyPilotHeader, read: readSkyPilot },
  { format: "Quote sheet", isHeader: isQuoteHeader, read: readQuotes },
];

function* readTable(text: string, options: ImportOptions, seen: Recognised): Work<Imported> {
  const previews = DELIMITERS.map((delimiter) => ({ delimiter, rows: previewRows(text, delimiter) }));
  for (const { format, isHeader, read } of PRICE_TABLES) {
    const found = previews.find(({ rows }) => rows.some(isHeader));
    if (!found) continue;
    seen.format = format;
    const rows = yield* parseRows(text, found.delimiter);
    const table = new Table(rows, found.rows.findIndex(isHeader), found.delimiter, options.decimal);
    const list = new PriceList(format, options);
    yield* read(table, list);
    for (const note of table.notes) list.notes.add(note);
    return list.finish();
  }
  for (const { delimiter, rows } of previews) {
    const layout = findUsageLayout(rows);
    if (!layout) continue;
    seen.format = "Usage table";
    const table = new Table(yield* parseRows(text, delimiter), layout.headerIndex, delimiter, options.decimal);
    return { ...(yield* readUsage(table, layout, options)), format: seen.format };
  }
  const first = text.slice(0, 4096).trim().split("\n", 1)[0];
  const advice = /time|date/i.test(first)
    ? 'No row has both a time, such as "2026-01-31 14:00", and a number.'
    : KNOWN_FORMATS;
  throw new Refusal(`A file that starts ${quoted(first)} is not in a known format. ${advice}`);
}

function checkAnswers({ decimal, dateOrder }: ImportOptions): void {
  if (decimal && decimal !== "point" && decimal !== "comma")
    throw new Refusal('The decimal mark is "point" or "comma".', "decimal");
  if (dateOrder && dateOrder !== "day_first" && dateOrder !== "month_first") {
    throw new Refusal('The date order is "day_first" or "month_first".', "dateOrder");
  }
}

function* readAny(input: Uint8Array | string, options: ImportOptions, seen: Recognised): Work<Imported> {
  checkAnswers(options);
  if (input.length > LIMITS.fileBytes) {
    throw new Refusal(
      `This file is ${Math.ceil(input.length / 1e6)} MB, and the limit is ${LIMITS.fileBytes / 1e6} MB.`,
    );
  }
  const decoded = typeof input === "string" ? input : decodeText(input);
  const advice = binaryAdvice(decoded);
  if (advice) throw new Refusal(advice);
  // Text copied from a chat or a manual comes in a code fence, and old Windows tools end a file with Ctrl-Z.
  const marked = decoded.replace(/^(?:\ufeff|ï»¿)+/, "").replace(/\r\n?/g, "\n");
  const text = (marked.endsWith("\u001a") ? marked.slice(0, -1) : marked).replace(/^```\w*$/gm, "");
  if (text.trim() === "") throw new Refusal("This file is empty.");
  if (/^\s*<(?:!doctype|html|\?xml)/i.test(text.slice(0, 4096))) {
    throw new Refusal("This is a web page or XML. Download the raw CSV or JSON file.");
  }
  return yield* (looksLikeJson(text) ? readJson : readTable)(text, options, seen);
}

/** Progress only rises, though a reader may pass over the rows more than once. */
export function* readFile(input: Uint8Array | string, options: ImportOptions): Work<Imported> {
  const seen: Recognised = {};
  const work = readAny(input, options, seen);
  try {
    for (let done = 0; ; ) {
      const step = work.next();
      done = step.done ? 1 : Math.max(done, step.value);
      yield done;
      if (step.done) return step.value;
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { path, message, question } = error;
    return { kind: "refused", ...(seen.format && seen), errors: [{ path, message }], ...(question && { question }) };
  }
}
