import type { Accelerator, Figure, Instance, Offer } from "../types.ts";
import { type Hardware, Known, softwareOf } from "./hardware.ts";
import { LIMITS } from "./limits.ts";
import { instanceKey, mergeCatalog, offerKey } from "./merge.ts";
import { Refusal, RowFault, SkipLog } from "./refusal.ts";
import { hourlyAfterUpfront } from "./spread.ts";
import type { Fees, ImportedOffer, ImportedPrices, ImportedServer, ImportOptions } from "./types.ts";

/** Outside these, a price for one accelerator is a placeholder or is in another unit. */
const PLAUSIBLE_USD_PER_CHIP_HOUR = { low: 0.001, high: 200 };
const MOST_CHIPS_IN_A_NODE = 16_384;

/** One price as a reader finds it. */
export interface Price extends Offer {
  provider: string;
  instance: string;
  /** Left out where the instance's name has to tell. */
  hardware?: Hardware;
  network_gbps?: number;
  standalone?: boolean;
  /** Prices of one offer in different zones become their median. */
  zone?: string;
  fees?: Fees;
}

interface Entry {
  price: Price;
  hardware: Hardware;
  byZone: Map<string, number>;
}

/** Drops the noise that arithmetic leaves in a price. */
export function tidyUsd(usd: number): number {
  return Number(usd.toPrecision(12));
}

/** A spot price that cannot fall further: a tenth of on demand at AWS, or one that the catalogue already marks. */
export function isSpotFloor(provider: string, spot: number, region: string, offers: Offer[]): boolean {
  return offers.some(({ region: where, purchase, floor, usd_per_node_hour: usd = 0 }) => {
    if (where !== region) return false;
    return floor ? spot <= usd * 1.01 : provider === "AWS" && purchase === "on_demand" && spot <= usd * 0.101;
  });
}

/** In the catalogue, an up-front fee comes on top of the hourly price. */
function asListed({ fees, ...offer }: Offer & { fees?: Fees }): Offer {
  return offer.upfront_usd_per_node ? { ...offer, usd_per_node_hour: hourlyAfterUpfront(offer) } : offer;
}

export function defined<T extends object>(object: T): T {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined && value !== "")) as T;
}

/** Gathers what the price readers find, checks it, and writes it in the catalogue's format. */
export class PriceList {
  readonly known: Known;
  readonly skipped = new SkipLog();
  readonly notes = new Set<string>();
  readonly servers: ImportedServer[] = [];
  readonly figures = new Map<string, Figure>();
  /** Specifications that the file gives for chips that the catalogue lacks. */
  readonly chips = new Map<string, Accelerator>();
  private readonly entries = new Map<string, Entry>();

  constructor(
    private readonly format: string,
    readonly options: ImportOptions,
  ) {
    this.known = new Known(options.catalog);
  }

  get source(): string {
    return this.options.name ? `${this.options.name} (${this.format})` : `Imported ${this.format}`;
  }

  get isEmpty(): boolean {
    return this.entries.size + this.servers.length === 0;
  }

  private key(price: Price): string {
    return instanceKey(price.provider, price.instance) + offerKey(price);
  }

  /** The price already listed for the same offer. */
  priceOf(price: Price): number | undefined {
    return this.entries.get(this.key(price))?.price.usd_per_node_hour;
  }

  /** Throws a `RowFault` for a price that cannot be used. */
  add(price: Price): void {
    const hardware = price.hardware ?? this.known.hardware(price.provider, price.instance);
    const usd = price.usd_per_node_hour;
    if (!hardware) throw new RowFault("It has no accelerator, or one that neither the file nor the catalogue names.");
    const count = hardware.accelerators;
    if (!Number.isInteger(count) || count < 1 || count > MOST_CHIPS_IN_A_NODE) {
      throw new RowFault("It is not a whole number of accelerators.");
    }
    if (!usd) throw new RowFault("No price is given: empty and zero prices are not free.");
    if (price.region === "") throw new RowFault("No region is given.");
    const { low, high } = PLAUSIBLE_USD_PER_CHIP_HOUR;
    if (!(usd / count >= low && usd / count <= high)) {
      throw new RowFault(`The price is outside $${low} to $${high} an accelerator-hour: check its unit.`);
    }
    const key = this.key(price);
    const entry = this.entries.get(key) ?? { price, hardware, byZone: new Map() };
    this.entries.set(key, entry);
    entry.byZone.set(`${price.zone} ${usd}`, usd);
    if (this.entries.size > LIMITS.offers) {
      throw new Refusal(`A file may hold ${LIMITS.offers} prices at most. Keep the regions that you use.`);
    }
  }

  private offer({ price, byZone }: Entry): Offer & { usd_per_node_hour: number } {
    const prices = [...byZone.values()].sort((a, b) => a - b).map(tidyUsd);
    const varies = prices[0] !== prices.at(-1);
    const range =
      varies && `The middle of ${prices.length} prices in the region, from ${prices[0]} to ${prices.at(-1)}.`;
    if (varies) this.notes.add("Where a region has several prices for one offer, the middle one is used.");
    const { region, purchase, term_months, flexible, plan, marketplace, upfront_usd_per_node, fees } = price;
    return defined({
      ...{ region, purchase, term_months, flexible, plan, marketplace, upfront_usd_per_node, fees },
      usd_per_node_hour: prices[prices.length >> 1],
      source: this.source,
      as_of: price.as_of || "undated",
      basis: "yours",
      note: [price.note, range].filter(Boolean).join(" "),
    });
  }

  private instance({ price, hardware }: Entry): Instance {
    const listed = this.known.instance(price.provider, price.instance);
    const isSame = listed?.accelerator === hardware.accelerator && listed.accelerators === hardware.accelerators;
    const { provider, instance: name, network_gbps } = price;
    if (listed && isSame) {
      const { scaleup_gb_per_s, scaleup_domain, standalone, slice_nodes } = listed;
      const links = { network_gbps: listed.network_gbps ?? network_gbps, scaleup_gb_per_s, scaleup_domain };
      const names = { provider: listed.provider, name: listed.name };
      return defined({ ...names, ...hardware, ...links, standalone, slice_nodes, offers: [] });
    }
    // With no known network, a job must not be spread over several of them.
    const standalone = price.standalone ?? network_gbps === undefined;
    return defined({ provider, name, ...hardware, network_gbps, standalone: standalone || undefined, offers: [] });
  }

  private newChips(ids: string[]): Accelerator[] {
    const chips = [...new Set(ids)]
      .filter((id) => this.known.isNewChip(id) || this.chips.has(id))
      .map((id): Accelerator => {
        const provenance = { source: this.source, as_of: "undated", basis: "yours" as const };
        return defined({ id, name: id.toUpperCase(), software: softwareOf(id), ...this.chips.get(id), ...provenance });
      });
    const bare = chips.filter((chip) => chip.bf16_tflops === undefined).map(({ name }) => name);
    if (bare.length > 0) {
      const names = bare.slice(0, 30).join(", ");
      this.notes.add(`The catalogue has no specification for ${names}: training and serving need a measured speed.`);
    }
    return chips;
  }

  finish(): ImportedPrices {
    if (this.isEmpty)
      throw this.skipped.refusal(
        this.skipped.list().length > 0 ? "No usable price was found." : "The file lists no prices.",
      );
    const instances = new Map<string, Instance>();
    for (const entry of this.entries.values()) {
      const key = instanceKey(entry.price.provider, entry.price.instance);
      const instance = instances.get(key) ?? this.instance(entry);
      instances.set(key, instance);
      instance.offers.push(this.offer(entry));
    }
    const offers = [...instances.values()].flatMap((instance) => this.flatten(instance));
    const accelerators = this.newChips([...offers, ...this.servers].map(({ accelerator }) => accelerator));
    const listed = [...instances.values()].map((instance) => ({ ...instance, offers: instance.offers.map(asListed) }));
    const catalog = mergeCatalog({}, { accelerators, instances: listed, figures: [...this.figures.values()] });
    const { format, servers } = this;
    return { kind: "prices", format, offers, servers, skipped: this.skipped.list(), notes: [...this.notes], catalog };
  }

  /** Also marks spot floors, which need the instance's other offers. */
  private flatten({ provider, name, accelerator, accelerators, offers }: Instance): ImportedOffer[] {
    const listed = this.known.instance(provider, name)?.offers ?? [];
    const onDemand = new Map(offers.filter((offer) => offer.purchase === "on_demand").map((o) => [o.region, [o]]));
    return offers.map((offer) => {
      const { region, usd_per_node_hour = 0 } = offer;
      const others = [...listed, ...(onDemand.get(region) ?? [])];
      if (offer.purchase === "spot" && isSpotFloor(provider, usd_per_node_hour, region, others)) offer.floor = true;
      return { provider, instance: name, accelerator, accelerators, ...offer, usd_per_node_hour };
    });
  }
}
