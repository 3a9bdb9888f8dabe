import { listAt, numberAt, textAt } from "./json.ts";
import type { Price, PriceList } from "./price-list.ts";
import { quoted, RowFault, visit, type Work } from "./refusal.ts";
import { HOURS_PER_MONTH } from "./spread.ts";
import { isoDate } from "./time.ts";

/** One page of the API's answer, a list of pages, or a bare list of items. */
export function azureItems(feed: unknown): unknown[] {
  return (Array.isArray(feed) ? feed : [feed]).flatMap((part) =>
    textAt(part, "armSkuName") ? [part] : listAt(part, "Items"),
  );
}

function priceOf(item: unknown): Price {
  const type = textAt(item, "type").toLowerCase();
  const product = textAt(item, "productName");
  const meter = `${textAt(item, "skuName")} ${textAt(item, "meterName")}`;
  const currency = textAt(item, "currencyCode") || "USD";
  if (currency.toUpperCase() !== "USD") throw new RowFault(`It is priced in ${quoted(currency)}, not US dollars.`);
  if (type.startsWith("devtest")) throw new RowFault("Dev/Test prices are not for production use.");
  if (type !== "consumption" && type !== "reservation")
    throw new RowFault(`${quoted(type)} is not a known type of price.`);
  if (/windows/i.test(product)) throw new RowFault("The price includes a Windows licence.");
  if (/low priority/i.test(meter)) throw new RowFault("Low Priority prices are for Azure Batch only.");
  const service = textAt(item, "serviceName").toLowerCase() || "virtual machines";
  if (service !== "virtual machines" || /cloud ?services|dedicated ?host/i.test(product)) {
    throw new RowFault("It is not a virtual machine.");
  }
  if (!/^(?:1 ?\/? ?hour)?$/i.test(textAt(item, "unitOfMeasure"))) throw new RowFault("It is not priced by the hour.");
  const usd = numberAt(item, "retailPrice") ?? numberAt(item, "unitPrice");
  const common = {
    provider: "Azure",
    instance: textAt(item, "armSkuName"),
    region: textAt(item, "armRegionName"),
    as_of: isoDate(textAt(item, "effectiveStartDate")),
  };
  if (type === "consumption")
    return { ...common, purchase: /spot/i.test(meter) ? "spot" : "on_demand", usd_per_node_hour: usd };
  // A reservation's price is the total for its term, although its unit says "1 Hour".
  const [, length, unit = ""] = /^([1-9]\d?) (year|month)/i.exec(textAt(item, "reservationTerm")) ?? [];
  if (!length) throw new RowFault("A reservation has no term.");
  const term_months = Number(length) * (unit.toLowerCase() === "year" ? 12 : 1);
  const hours = term_months * HOURS_PER_MONTH;
  const note = `The term's total of ${usd}, spread over ${hours} hours.`;
  return {
    ...common,
    purchase: "commitment",
    term_months,
    plan: "Reserved VM",
    usd_per_node_hour: usd && usd / hours,
    note,
  };
}

export function* readAzure(feed: unknown, list: PriceList): Work<void> {
  const newest = new Map<string, Price>();
  yield* visit(azureItems(feed), (item, index) =>
    list.skipped.attempt(textAt(item, "armSkuName") || `item ${index + 1}`, () => {
      const price = priceOf(item);
      const key = [price.instance, price.region, price.purchase, price.term_months].join();
      const other = newest.get(key);
      if (other) list.skipped.add(price.instance, "The file lists this offer twice: the later price is kept.");
      if (!other || (price.as_of ?? "") > (other.as_of ?? "")) newest.set(key, price);
    }),
  );
  for (const price of newest.values()) list.skipped.attempt(price.instance, () => list.add(price));
  if (textAt(Array.isArray(feed) ? feed.at(-1) : feed, "NextPageLink")) {
    list.notes.add("This is one page of a longer answer: its NextPageLink leads to more prices.");
  }
}
