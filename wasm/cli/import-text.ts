/** Each kind of import as the command prints it. */
import type {
  BillLine,
  Column,
  ImportedBill,
  ImportedMeasurement,
  ImportedModel,
  ImportedPrices,
  ImportedTraffic,
  ImportedUsage,
  Skipped,
} from "../index.ts";
import { rate } from "../wording/format.ts";
import { billSummary, measurementSummary, trafficSummary } from "../wording/imports.ts";
import { shapeRows } from "../wording/model.ts";
import { blocks, money, number, percent, table, tableOf } from "./format.ts";

const skippedLines = (skipped: Skipped[]) =>
  skipped.map(({ count, reason, where }) => `Skipped ${number(count)}: ${reason} (${where})`);

export function pricesText({ format, offers, servers, skipped, notes }: ImportedPrices): string {
  const seller = {
    Provider: (item: { provider: string }) => item.provider,
    Chips: (item: { accelerators: number; accelerator: string }) => `${item.accelerators} x ${item.accelerator}`,
  };
  return blocks(
    `${format}. Prices read: ${number(offers.length + servers.length)}.`,
    tableOf(offers, {
      ...seller,
      Instance: (offer) => offer.instance,
      Region: (offer) => offer.region,
      Purchase: (offer) => offer.purchase,
      Months: (offer) => number(offer.term_months),
      "Per node-hour": (offer) => rate(offer.usd_per_node_hour),
      "Of which at signing": (offer) => money(offer.upfront_usd_per_node),
      "Other charges": ({ fees = {} }) =>
        Object.entries(fees)
          .map((fee) => fee.join(" "))
          .join(", "),
    }),
    tableOf(servers, {
      ...seller,
      "Per server": (server) => money(server.lease_months ? undefined : server.usd_per_node),
      "Lease a month": (server) => money(server.lease_usd_per_node_month),
      Months: (server) => number(server.lease_months),
    }),
    skippedLines(skipped),
    notes,
  );
}

export function usageText({
  format,
  span,
  jobs,
  peak,
  mean,
  demand,
  trend,
  gaps,
  skipped,
  notes,
}: ImportedUsage): string {
  return blocks(
    `${format}: ${jobs ? `${number(jobs)} jobs` : `${number(span.samples)} samples`}, ${span.from} to ${span.to}. Peak ${number(peak)}, mean ${number(mean)}.`,
    tableOf(demand, { Accelerators: (level) => number(level.accelerators), Time: (level) => percent(level.share) }),
    trend && `The trend is ${percent(trend.growth_per_month)} a month.`,
    gaps.map((gap) => `No samples for ${number(gap.hours)} hours, ${gap.from} to ${gap.to}`),
    skippedLines(skipped),
    notes,
  );
}

export function architectureText({ format, name, architecture, notes }: ImportedModel): string {
  return blocks(`${format}: ${name}`, table(shapeRows(architecture)), notes);
}

export const trafficText = (traffic: ImportedTraffic) =>
  blocks(trafficSummary(traffic), skippedLines(traffic.skipped), traffic.notes);

export const measurementText = (measured: ImportedMeasurement) => blocks(measurementSummary(measured), measured.notes);

export function billText(bill: ImportedBill & { comparison: BillLine[] }): string {
  return blocks(
    billSummary(bill),
    tableOf(bill.comparison, {
      Line: (line) => line.label,
      Billed: (line) => money(line.billed_usd),
      "Our estimate": (line) => money(line.estimate_usd),
    }),
    skippedLines(bill.skipped),
    bill.notes,
  );
}

const MOST_COLUMNS = 40;

/** How each column was read, under the names that `--columns` takes. */
export function columnsText(columns: Column[] = []): string {
  const numbered = columns.map((column, at) => ({ ...column, place: at + 1 }));
  const shown = numbered.length > MOST_COLUMNS ? numbered.filter(({ role }) => role !== "ignore") : numbered;
  return tableOf(shown.slice(0, MOST_COLUMNS), {
    Column: ({ place }) => String(place),
    Heading: ({ heading }) => heading,
    "Read as": ({ role, unit }) => (unit ? `${role}:${unit}` : role),
    "First cell": ({ cells }) => cells[0]?.slice(0, 40) ?? "",
  });
}
