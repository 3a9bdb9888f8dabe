// Tells the kind of a table from the roles of its columns, and hands it to its reader.

import { billMeanings, readBill } from "./bill.ts";
import { findTable } from "./find-table.ts";
import { findUnnamedTimes, readJobs } from "./jobs.ts";
import { chosenMeanings, columnsOf, type Evidence, evidenceOf, Layout, type Meaning } from "./layout.ts";
import { PriceList } from "./price-list.ts";
import { quoteMeaning, settleQuotes } from "./quote-columns.ts";
import { readQuotes } from "./quotes.ts";
import { Refusal, type Work } from "./refusal.ts";
import { COLUMN_ROLES } from "./roles.ts";
import { isSkyPilotHeader, readSkyPilot } from "./skypilot.ts";
import { Table } from "./table.ts";
import { readTraffic } from "./traffic.ts";
import type { Imported, ImportOptions } from "./types.ts";
import { readUsage } from "./usage.ts";
import { settleUsage, usageMeaning } from "./usage-columns.ts";

/** Set as soon as each is known, so that a refusal can show it. */
export interface Recognised {
  format?: string;
  layout?: Layout;
}

const MEANINGS = {
  bill: billMeanings,
  quotes: (columns: Evidence[]) => columns.map(quoteMeaning),
  usage: (columns: Evidence[]) => columns.map(usageMeaning),
};
type Kind = keyof typeof MEANINGS;

const rolesIn = (meanings: Meaning[]) =>
  new Set(meanings.flatMap(({ role }) => (COLUMN_ROLES[role].table ? role : []))).size;

function knownHeadings(cells: string[]): number {
  const columns = cells.slice(0, 300).map((heading) => evidenceOf(heading.slice(0, 200)));
  return Math.max(...Object.values(MEANINGS).map((meaningsOf) => rolesIn(meaningsOf(columns))));
}

function layoutOf(table: Table, options: ImportOptions): [Kind, Layout] {
  const columns = columnsOf(table);
  const chosen = chosenMeanings(columns, options.columns);
  const as = (kind: Kind) => {
    const own = [...chosen].filter(([, { role }]) => (COLUMN_ROLES[role].table ?? kind) === kind);
    return new Layout(table, columns, MEANINGS[kind](columns), new Map(own), options);
  };
  const layouts = { bill: as("bill"), quotes: as("quotes"), usage: as("usage") };
  const { bill, quotes, usage } = layouts;
  settleQuotes(quotes);
  settleUsage(usage);
  findUnnamedTimes(usage);
  const said = [...chosen.values()].map(({ role }) => COLUMN_ROLES[role].table).findLast(Boolean);
  const isPriced = quotes.has("price") && quotes.has("chip", "instance");
  // Usage may have a column of what it cost, but has no price or rate.
  const isOnlyCost = quotes
    .all("price")
    .every((column) => /^(?:cost|amount|usd)(?: usd| \$)?$|^\$$/.test(columns[column].plain));
  const isTimed = usage.has("time", "start", "end");
  const isUsed = usage.has("accelerators", "accelerator_hours", "utilization", "resources", "input_tokens");
  const isQuotes = isPriced
    ? !(isTimed && isUsed && isOnlyCost)
    : quotes.has("price") && !isOnlyCost
      ? !(isTimed && isUsed) || quotes.has("provider")
      : !isTimed && !isUsed && rolesIn(quotes.meanings) > rolesIn(usage.meanings);
  const kind = said ?? (bill.has("billed") ? "bill" : isQuotes ? "quotes" : "usage");
  return [kind, layouts[kind]];
}

function readerOf(kind: Kind, layout: Layout): [string, (layout: Layout) => Work<Imported>] {
  if (kind === "bill") {
    if (layout.has("billed")) return ["Bill", readBill];
    throw new Refusal("A bill needs a column of billed cost.");
  }
  const unknown = layout.all("unknown");
  if (kind === "quotes") {
    if (layout.has("price") && layout.has("chip", "instance")) return ["Quote sheet", readQuotes];
    const [lacking, what] = layout.has("price") ? ["chip", "the accelerator"] : ["price", "a price"];
    const likeliest = unknown.find((column) => layout.columns[column].cells.some((cell) => /\d/.test(cell)));
    const message = `A quote sheet needs an accelerator and a price, and no column says that it is ${what}.`;
    throw likeliest === undefined ? new Refusal(message) : layout.ask([likeliest], message, [lacking, "ignore"]);
  }
  if (layout.has("input_tokens", "output_tokens")) return ["Request trace", readTraffic];
  const isSaidSeries = layout.all("time").some((column) => layout.isChosen(column)) && !layout.has("start");
  if (layout.has("start", "end", "duration", "job", "resources") && !isSaidSeries) return ["Job list", readJobs];
  if (layout.has("time")) return ["Usage table", readUsage];
  const dated = unknown.filter((column) => layout.columns[column].isDated);
  if (dated.length > 0)
    throw layout.ask([dated[0]], "Several columns hold times, and none says what of.", [
      "time",
      "start",
      "end",
      "ignore",
    ]);
  const needs = 'Usage needs times, such as "2026-01-31 14:00", and a quote sheet needs an accelerator and a price.';
  const message = `No row has both a time and a number. ${needs}`;
  throw new Refusal(
    layout.columns.some(({ plain }) => /time|date/.test(plain)) ? message : `No column holds times or prices. ${needs}`,
  );
}

/** Undefined for text that is no table. `isMade` says that the text is our own, with its header first. */
export function* readTable(
  text: string,
  options: ImportOptions,
  seen: Recognised,
  isMade = false,
): Work<Imported | undefined> {
  const table = isMade ? new Table(text, 0, "\t", options.decimal) : findTable(text, knownHeadings, options.decimal);
  if (!table) return undefined;
  if (table.isShort && table.head.length === 0) throw new Refusal("This table has headings but no rows.");
  if (isSkyPilotHeader(table.header)) {
    seen.format = "SkyPilot catalogue";
    const list = new PriceList(seen.format, options);
    yield* readSkyPilot(table, list);
    for (const note of table.notes) list.notes.add(note);
    return list.finish();
  }
  const [kind, layout] = layoutOf(table, options);
  seen.layout = layout;
  const [format, read] = readerOf(kind, layout);
  seen.format = format;
  return yield* read(layout);
}
