import { awsRegionCode } from "./aws-regions.ts";
import { chipId } from "./hardware.ts";
import { at, entriesAt, isObject, listAt, numberAt, textAt } from "./json.ts";
import type { PriceList } from "./price-list.ts";
import { quoted, Refusal, RowFault, visit, type Work } from "./refusal.ts";
import { HOURS_PER_MONTH } from "./spread.ts";
import { isoDate } from "./time.ts";

const provider = "AWS";
const NOT_PLAIN_LINUX = "Only Linux on shared hardware, with no added software, is read.";

/** "400 Gigabit", "Up to 15 Gigabit" or "3200000 Megabit". */
function networkGbps(text: string): number | undefined {
  const [, amount, unit] = /([\d.]{1,12}) ?([gm])(?:igabit|egabit|bps)/i.exec(text) ?? [];
  return Number(amount) / (unit?.toLowerCase() === "m" ? 1000 : 1) || undefined;
}

/** Fields that are absent do not disqualify a price. */
function requireValues(item: unknown, wanted: Record<string, string>): void {
  for (const [key, value] of Object.entries(wanted)) {
    const found = textAt(item, key).toLowerCase();
    if (found !== "" && found !== value) throw new RowFault(NOT_PLAIN_LINUX);
  }
}

export function* readOnDemandFeed(feed: unknown, list: PriceList): Work<void> {
  const currency = textAt(feed, "manifest", "currencyCode") || "USD";
  if (currency.toUpperCase() !== "USD") throw new Refusal(`These prices are in ${quoted(currency)}: use the USD feed.`);
  const as_of = isoDate(textAt(feed, "manifest", "hawkFilePublicationDate"));
  const items = entriesAt(feed, "regions").flatMap(([name, prices]) => {
    const region = awsRegionCode(name);
    return listAt(prices).map((item) => ({ region, item }));
  });
  yield* visit(items, ({ region, item }, index) => {
    const instance = textAt(item, "Instance Type");
    list.skipped.attempt(instance || `item ${index + 1}`, () => {
      requireValues(item, { "Operating System": "linux", "Pre Installed S/W": "na" });
      if (textAt(item, "LeaseContractLength"))
        throw new RowFault("It is a reserved price: import AWS's Price List for those.");
      const network_gbps = networkGbps(textAt(item, "Network Performance"));
      const usd_per_node_hour = numberAt(item, "price");
      list.add({ provider, instance, region, purchase: "on_demand", usd_per_node_hour, network_gbps, as_of });
    });
  });
}

export function* readSpotFeed(feed: unknown, list: PriceList): Work<void> {
  const items = listAt(feed, "config", "regions").flatMap((entry) => {
    const sizes = listAt(entry, "instanceTypes").flatMap((type) => listAt(type, "sizes"));
    return sizes.map((size) => ({ region: textAt(entry, "region"), size }));
  });
  list.notes.add("This feed has no date and one Linux price for each region, though zones can differ severalfold.");
  yield* visit(items, ({ region, size }) => {
    const instance = textAt(size, "size");
    list.skipped.attempt(`${instance} in ${region}`, () => {
      if (/-\d-[a-z]/i.test(region)) throw new RowFault("It is in a Local Zone, not a region.");
      const linux = listAt(size, "valueColumns").find((column) => textAt(column, "name").toLowerCase() === "linux");
      list.add({ provider, instance, region, purchase: "spot", usd_per_node_hour: numberAt(linux, "prices", "USD") });
    });
  });
}

export function* readCapacityBlocks(feed: unknown, list: PriceList): Work<void> {
  const as_of = isoDate(textAt(feed, "metadata", "last_updated"));
  const items = entriesAt(feed, "instance_types").flatMap(([instance, type]) =>
    listAt(type, "pricing").map((item) => ({ instance, type, item })),
  );
  yield* visit(items, ({ instance, type, item }) =>
    list.skipped.attempt(instance, () => {
      // The file calls both sizes of A100 "A100", so its own label is the last resort.
      const accelerator = chipId(textAt(type, "accelerator_type"));
      const accelerators = numberAt(type, "accelerator_count");
      const labelled = accelerator && accelerators ? { accelerator, accelerators } : undefined;
      list.add({
        ...{ provider, instance, as_of, standalone: false },
        hardware: list.known.hardware(provider, instance) ?? labelled,
        region: textAt(item, "region_code") || awsRegionCode(textAt(item, "region")),
        purchase: "capacity_block",
        plan: "Capacity Block, paid up front",
        usd_per_node_hour: numberAt(item, "hourly_rate_usd"),
      });
    }),
  );
}

function sumOfUnit(term: unknown, unit: string): number {
  return listAt(term, "priceDimensions")
    .filter((part) => textAt(part, "unit").toLowerCase() === unit)
    .reduce((sum: number, part) => sum + (numberAt(part, "pricePerUnit", "USD") ?? 0), 0);
}

function addProduct(product: unknown, onDemand: unknown[], reserved: unknown[], list: PriceList): void {
  const facts = at(product, "attributes");
  const plain = { operatingSystem: "linux", tenancy: "shared", preInstalledSw: "na", capacitystatus: "used" };
  requireValues(facts, plain);
  const market = textAt(facts, "marketoption").toLowerCase();
  if (market !== "" && market !== "ondemand") throw new RowFault("Capacity Blocks have no price in this list.");
  const common = (term: unknown) => ({
    provider,
    instance: textAt(facts, "instanceType"),
    region: textAt(facts, "regionCode") || awsRegionCode(textAt(facts, "location")),
    network_gbps: networkGbps(textAt(facts, "networkPerformance")),
    as_of: isoDate(textAt(term, "effectiveDate")),
  });
  for (const term of onDemand)
    list.add({ ...common(term), purchase: "on_demand", usd_per_node_hour: sumOfUnit(term, "hrs") });
  for (const term of reserved.toSorted((a, b) => sumOfUnit(a, "quantity") - sumOfUnit(b, "quantity"))) {
    const attribute = (key: string) => textAt(term, "termAttributes", key);
    const term_months = 12 * Number(/^\d/.exec(attribute("LeaseContractLength"))?.[0]);
    if (!term_months) throw new RowFault("A reservation has no term.");
    const offer = {
      ...common(term),
      purchase: "commitment" as const,
      term_months,
      flexible: attribute("OfferingClass").toLowerCase() === "convertible" || undefined,
      plan: `Reserved Instance, ${attribute("OfferingClass")}, ${attribute("PurchaseOption").toLowerCase()}`,
      upfront_usd_per_node: sumOfUnit(term, "quantity") || undefined,
      usd_per_node_hour: sumOfUnit(term, "hrs") + sumOfUnit(term, "quantity") / (term_months * HOURS_PER_MONTH),
    };
    if (list.priceOf(offer) === undefined) list.add(offer);
    else list.skipped.add(offer.instance, "Of the payment plans for one term, the one with least up front is kept.");
  }
}

/** A bulk offer file, the output of `aws pricing get-products`, or one product from it. */
export function* readPriceList(feed: unknown, list: PriceList): Work<void> {
  const add = (product: unknown, terms: (kind: string) => unknown[]) => {
    const where = textAt(product, "attributes", "instanceType") || "other products";
    list.skipped.attempt(where, () => addProduct(product, terms("OnDemand"), terms("Reserved"), list));
  };
  if (isObject(at(feed, "products"))) {
    // Looked up directly: `at` would search every key for each product that has no reserved price.
    const bySku = new Map(["OnDemand", "Reserved"].map((kind) => [kind, new Map(entriesAt(feed, "terms", kind))]));
    yield* visit(entriesAt(feed, "products"), ([sku, product]) =>
      add(product, (kind) => listAt(bySku.get(kind)?.get(sku))),
    );
    return;
  }
  yield* visit(at(feed, "PriceList") ? listAt(feed, "PriceList") : [feed], (item, index) => {
    let entry = item;
    try {
      if (typeof item === "string") entry = JSON.parse(item);
    } catch {
      list.skipped.add(`item ${index + 1}`, "It is not valid JSON.");
      return;
    }
    add(at(entry, "product"), (kind) => listAt(entry, "terms", kind));
  });
}
