// Recognises a file by its content and hands it to its reader.

import { checkAnswers } from "./answers.ts";
import { readCapacityBlocks, readOnDemandFeed, readPriceList, readSpotFeed } from "./aws.ts";
import { blockOfferings, readBlockOfferings, readSpotHistory } from "./aws-command.ts";
import { azureItems, readAzure } from "./azure.ts";
import { at, listAt, textAt } from "./json.ts";
import { LIMITS } from "./limits.ts";
import { measurementInJson, measurementInText } from "./measurement.ts";
import { isModelConfig, readModel } from "./model.ts";
import { looksLikeJson, parseJson, strictJson } from "./parse-json.ts";
import { PriceList } from "./price-list.ts";
import { type Recognised, readTable } from "./read-table.ts";
import { rowsInJson } from "./records.ts";
import { quoted, Refusal, RowFault, type Work } from "./refusal.ts";
import { asText } from "./table.ts";
import { bareText, binaryAdvice, decodeText } from "./text.ts";
import type { Imported, ImportOptions, Refused } from "./types.ts";

const KNOWN_FORMATS =
  "Use a quote sheet, a price feed, a table of usage, jobs or requests, a benchmark's result, a training log, a bill, " +
  "a Hugging Face config.json or a saved scenario.";

type Test = (json: unknown) => unknown;

const FEEDS: [string, Test, (json: unknown, list: PriceList) => Work<void>][] = [
  ["AWS on-demand feed", (json) => at(json, "manifest") && at(json, "regions"), readOnDemandFeed],
  ["AWS spot feed", (json) => at(json, "config", "regions"), readSpotFeed],
  [
    "AWS Capacity Block prices",
    (json) => listAt(json, "instance_types").some((type) => at(type, "pricing")),
    readCapacityBlocks,
  ],
  ["AWS spot price history", (json) => at(json, "SpotPriceHistory"), readSpotHistory],
  ["AWS Capacity Block offers", (json) => blockOfferings(json).length, readBlockOfferings],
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

function* readJson(text: string, options: ImportOptions, seen: Recognised): Work<Imported> {
  const value = parseJson(text);
  yield 0.4;
  if (at(value, "workload") || (at(value, "version") && at(value, "options")))
    return { kind: "scenario", text: strictJson(text) };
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
  if (isModelConfig(value)) {
    seen.format = "Hugging Face config";
    return { ...readModel(value, options.name), format: seen.format };
  }
  const measured = measurementInJson(value, options);
  const rows = measured ? undefined : rowsInJson(value);
  const read = measured ?? (rows && (yield* readTable(asText(rows), { decimal: "point", ...options }, seen, true)));
  if (read) return read;
  throw new Refusal(`This JSON is not in a known format. ${KNOWN_FORMATS}`);
}

function* readAny(input: Uint8Array | string, options: ImportOptions, seen: Recognised): Work<Imported> {
  checkAnswers(options);
  if (input.length > LIMITS.fileBytes) {
    throw new Refusal(
      `This file is ${Math.ceil(input.length / 1e6)} MB, and the limit is ${LIMITS.fileBytes / 1e6} MB.`,
    );
  }
  const advice = binaryAdvice(input);
  if (advice) throw new Refusal(advice);
  const text = bareText(typeof input === "string" ? input : decodeText(input));
  if (text.slice(0, 4096).includes("\0")) {
    throw new Refusal("This file holds NUL bytes, so it is not plain text. Save it as CSV or JSON, in UTF-8.");
  }
  if (text.trim() === "") throw new Refusal("This file is empty.");
  if (/^\s*<(?:!doctype|html|\?xml)/i.test(text.slice(0, 4096))) {
    throw new Refusal("This is a web page or XML. Download the raw CSV or JSON file.");
  }
  // A log may start with a bracket or a brace.
  const measured = measurementInText(text, options);
  if (measured) return measured;
  if (looksLikeJson(text)) return yield* readJson(text, options, seen);
  const read = yield* readTable(text, options, seen);
  if (read) return read;
  const first = text.slice(0, 4096).trim().split("\n", 1)[0];
  throw new Refusal(`A file that starts ${quoted(first)} is not in a known format. ${KNOWN_FORMATS}`);
}

export function refusedFor(fault: unknown, { format }: Recognised = {}): Refused {
  if (fault instanceof RowFault) return refusedFor(new Refusal(fault.reason), { format });
  if (!(fault instanceof Refusal)) throw fault;
  const { path, message, question } = fault;
  return { kind: "refused", ...(format && { format }), errors: [{ path, message }], ...(question && { question }) };
}

/** With the roles of a table's columns, whether or not it could be read. */
function withLayout(imported: Imported, { layout }: Recognised): Imported {
  if (!layout) return imported;
  const { adjustments } = layout;
  return Object.assign(imported, { columns: layout.preview() }, adjustments.length > 0 && { adjustments });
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
      if (step.done) return withLayout(step.value, seen);
    }
  } catch (fault) {
    return withLayout(refusedFor(fault, seen), seen);
  }
}
