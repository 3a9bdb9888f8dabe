// A sheet of quotes, or a history of them.

import { Exchange } from "./currency.ts";
import { type Hardware, USUAL_NODE } from "./hardware.ts";
import type { Layout } from "./layout.ts";
import { LIMITS } from "./limits.ts";
import { instanceKey } from "./merge.ts";
import { defined, type Price, PriceList, tidyUsd } from "./price-list.ts";
import { type Charges, chargesOf, splitAmount } from "./quote-charges.ts";
import { askAboutUnknown } from "./quote-columns.ts";
import { Deals, type Quoted } from "./quote-deal.ts";
import { hardwareOf, positive } from "./quote-hardware.ts";
import { isRemark, Remarks } from "./quote-remarks.ts";
import { HOURS_IN, termsIn } from "./quote-terms.ts";
import { figure, Refusal, RowFault, visit, type Work } from "./refusal.ts";
import type { Role } from "./roles.ts";
import { HOURS_PER_MONTH } from "./spread.ts";
import { type Row, squashed } from "./table.ts";
import { isoDay } from "./time.ts";
import { Timeline } from "./timeline.ts";
import type { ImportedPrices } from "./types.ts";

const PLAUSIBLE_USD_PER_CHIP = { low: 200, high: 500_000 };
const MOST_PRICE_COLUMNS = 50;
const LONGEST_CELL = 500;
const MOST_RIVAL_QUOTES = 100;
const MEANINGS_KEPT = 50_000;

/** All that is known of a price but its amount and its date. A long sheet says the same things many times. */
interface Meaning {
  terms: Quoted;
  charges: Charges;
  provider: string;
  hardware: Hardware;
  currency: string;
  /** US dollars for each one of the amount: for a node-hour, or for a server to buy. */
  scale: number;
  /** The latest prices of the offer that it is of. */
  offer: Latest;
}

interface Quote {
  row: Row;
  meaning: Meaning;
  amount: number;
}

interface Latest {
  time?: number;
  dated: Quote[];
  undated: Quote[];
}

const termHours = ({ months = 0 }: Quoted) => months * HOURS_PER_MONTH;

/** With any up-front fee, which a rental spreads over its term. */
const usdOf = ({ meaning, amount }: Quote) =>
  amount * meaning.scale +
  (meaning.charges.upfront && meaning.charges.upfront / (meaning.terms.deal === "buy" ? 1 : termHours(meaning.terms)));

class QuoteSheet {
  private readonly remarks: Remarks;
  private readonly deals: Deals;
  private readonly exchange: Exchange;
  /** The columns that say what a price is for. */
  private readonly describing: number[];
  private readonly meanings = new Map<string, Meaning | RowFault>();
  readonly offers = new Map<string, Latest>();
  /** The hardware behind each instance name so far. */
  private readonly shapes = new Map<string, string>();
  superseded = 0;

  constructor(
    private readonly layout: Layout,
    private readonly list: PriceList,
    private readonly timeline: Timeline,
  ) {
    this.remarks = new Remarks(layout);
    this.deals = new Deals(layout, this.remarks);
    this.exchange = new Exchange(layout.options, list.notes, layout.adjustments);
    this.describing = layout.meanings.flatMap(({ role }, column) =>
      /^(?:price|date|ignore)$/.test(role) ? [] : column,
    );
  }

  private text(row: Row, ...roles: Role[]): string {
    const cells = roles.flatMap((role) => this.layout.all(role)).map((column) => this.layout.table.text(row, column));
    return cells.filter(Boolean).join(", ").slice(0, LONGEST_CELL).replace(/\s+/g, " ");
  }

  private understand(row: Row, column: number, words: string): Meaning {
    const { layout, list, exchange } = this;
    const provider = list.known.provider(this.text(row, "provider") || list.options.provider || "Your quote");
    if (/^example (?:cloud|host|reseller)$/i.test(provider))
      throw new RowFault("It is one of the template's examples.");
    if (layout.columns[layout.one("provider")]?.cells.length && !this.text(row, "provider") && !list.options.provider) {
      throw new RowFault("It has no seller. If its cells are merged with those above, fill them in.");
    }
    const quote = this.deals.of(row, column, words);
    const hardware = hardwareOf(layout, row, list, provider, quote.per);
    const currency = exchange.settle(quote.currencies);
    const charges = chargesOf(layout, row, quote, hardware.accelerators, exchange);
    const { deal, period, per, months } = quote;
    const isPrepaid = charges.upfront || charges.prepaidUsd || charges.prepaidShare;
    if (isPrepaid && deal !== "commitment" && deal !== "buy") {
      // A row's fee belongs to its commitment, and not to the on-demand price beside that.
      if (layout.all("price").length === 1 || deal === "lease")
        throw new RowFault("An up-front fee needs a commitment to be spread over.");
      Object.assign(charges, { upfront: 0, prepaidUsd: 0, prepaidShare: undefined });
    }
    const hours = period === "term" ? termHours(quote) : period ? HOURS_IN[period] : 1;
    const scale = ((per === "gpu" ? hardware.accelerators : 1) * charges.kept) / exchange.perUsd(currency) / hours;
    const told = this.text(row, "instance", "region", "tier", "details", "quantity");
    const key = [squashed(provider), hardware.accelerator, hardware.accelerators, deal, months, squashed(told)].join();
    const offer = this.offers.get(key) ?? { dated: [], undated: [] };
    if (this.offers.set(key, offer).size > LIMITS.offers) {
      throw new Refusal(`A file may hold ${LIMITS.offers} prices at most. Keep the regions that you use.`);
    }
    return { terms: quote, charges, provider, hardware, currency, scale, offer };
  }

  private quote(row: Row, column: number, described: string[]): Quote {
    const { table } = this.layout;
    const [written, words] = splitAmount(table.text(row, column));
    if (written !== "" && !/\d/.test(written)) table.number(row, column);
    const key = [column, words, ...described].join("\n");
    let meaning = this.meanings.get(key);
    if (!meaning) {
      if (this.meanings.size > MEANINGS_KEPT) this.meanings.clear();
      try {
        meaning = this.understand(row, column, words);
      } catch (fault) {
        if (!(fault instanceof RowFault)) throw fault;
        meaning = fault;
      }
      this.meanings.set(key, meaning);
    }
    if (meaning instanceof RowFault) throw meaning;
    const amount = table.number(row, column, written) ?? 0;
    if (amount < 0) throw new RowFault("The price is negative.");
    if (amount === 0 && !meaning.charges.upfront)
      throw new RowFault("No price is given: empty and zero prices are not free.");
    return { row, meaning, amount };
  }

  /** Sheets often restate one price in several units, with a month of 720 to 744 hours, or rounded to a cent. */
  private withoutRestated(quotes: Quote[]): Quote[] {
    const restates = (a: Quote, b: Quote) =>
      Math.abs(usdOf(a) - usdOf(b)) <= 0.02 * usdOf(b) + 0.005 * Math.max(a.meaning.scale, b.meaning.scale);
    const stated = quotes.filter(
      (quote) =>
        !quote.meaning.terms.isTermImplied ||
        !quotes.some((other) => !other.meaning.terms.isTermImplied && restates(quote, other)),
    );
    return stated.filter((quote) => {
      const first = stated.find(({ meaning }) => meaning.offer === quote.meaning.offer) ?? quote;
      if (!restates(quote, first)) throw new RowFault("Its price columns disagree: keep one.");
      return first === quote;
    });
  }

  read(row: Row): void {
    const { layout, list } = this;
    layout.table.checkWidth(row, layout.columns.length);
    const priced = layout.all("price").filter((column) => layout.table.text(row, column) !== "");
    if (priced.length === 0 && isRemark(row) && this.remarks.counts(row)) return;
    if (priced.length === 0 && !layout.text(row, "upfront")) throw new RowFault("No price is given.");
    const described = this.describing.map((column) => row.cells[column]);
    described.push(String(this.remarks.over(row)?.row ?? ""));
    const quotes: Quote[] = [];
    for (const column of priced.length > 0 ? priced : layout.all("price").slice(0, 1)) {
      list.skipped.attempt(row.number, () => quotes.push(this.quote(row, column, described)));
    }
    const isDated = layout.text(row, "date") !== "";
    const time = isDated ? this.timeline.find(row, layout.one("date")) : undefined;
    if (isDated && time === undefined)
      list.notes.add("Quotes whose date is unclear are undated: write dates as 2026-01-31.");
    for (const quote of quotes.length > 1 ? this.withoutRestated(quotes) : quotes) this.keep(quote, time);
  }

  /** Of one offer's prices, those of the latest time stand. */
  private keep(quote: Quote, time?: number): void {
    const { offer } = quote.meaning;
    if (time !== undefined && time !== offer.time) {
      const [rival] = offer.dated;
      const differs =
        rival && this.layout.all("unknown").find((column) => rival.row.cells[column] !== quote.row.cells[column]);
      if (differs !== undefined) {
        const message = `${this.layout.names([differs])} may tell apart two offers, where otherwise the later price would stand.`;
        throw this.layout.ask([differs], message, ["ignore", "tier", "provider", "region"], `row ${quote.row.number}`);
      }
      const isOlder = time < (offer.time ?? -Infinity);
      this.superseded += isOlder ? 1 : offer.dated.length;
      if (isOlder) return;
      offer.time = time;
      offer.dated = [];
    }
    const rivals = time === undefined ? offer.undated : offer.dated;
    if (rivals.some(({ amount, meaning }) => amount === quote.amount && meaning === quote.meaning)) return;
    if (rivals.length === MOST_RIVAL_QUOTES)
      throw new RowFault(`Over ${MOST_RIVAL_QUOTES} different quotes have one name.`);
    rivals.push(quote);
  }

  private rental(quote: Quote, as_of?: string): Price {
    const { row, meaning, amount } = quote;
    const {
      provider,
      hardware,
      terms: { deal },
    } = meaning;
    const { fees, upfront, prepaidUsd, prepaidShare = 0 } = meaning.charges;
    const network_gbps = positive(this.layout, row, "network_gbps");
    const termUsd = amount * meaning.scale * termHours(meaning.terms);
    if (prepaidUsd > termUsd) throw new RowFault("The prepaid part is more than the whole price.");
    const atSigning = tidyUsd(upfront + prepaidUsd + prepaidShare * termUsd);
    const chipName = this.list.known.chip(hardware.accelerator)?.name ?? hardware.accelerator.toUpperCase();
    const tier = this.text(row, "tier");
    const marketplace = /marketplace|community/i.test(tier) && !/secure/i.test(tier);
    const kind = termsIn(tier).rest === "" ? "" : `, ${tier}`;
    const sum = meaning.currency === "USD" ? `$${amount}` : `${amount} ${meaning.currency}`;
    const fee = upfront ? `, plus $${tidyUsd(upfront)} a node up front` : "";
    return {
      ...{ provider, hardware, network_gbps, as_of },
      instance: this.text(row, "instance") || `${hardware.accelerators}x${chipName} (${provider}${kind})`,
      region: this.text(row, "region") || "any",
      purchase: deal as Price["purchase"],
      term_months: deal === "commitment" ? meaning.terms.months : undefined,
      usd_per_node_hour: usdOf(quote),
      upfront_usd_per_node: atSigning || undefined,
      fees: Object.keys(fees).length > 0 ? fees : undefined,
      marketplace: marketplace || undefined,
      standalone: (hardware.accelerators === 1 || marketplace) && !network_gbps,
      note: `Quoted at ${sum} per ${meaning.terms.per === "gpu" ? "GPU" : "node"} per ${meaning.terms.period}${fee}. ${this.text(row, "note")}`.trim(),
    };
  }

  /** Rival quotes under one name are all kept: the later ones are numbered. */
  private addRental(price: Price): void {
    const shape = JSON.stringify(price.hardware);
    for (let copy = 1; copy <= MOST_RIVAL_QUOTES; copy++) {
      const named = { ...price, instance: copy === 1 ? price.instance : `${price.instance} #${copy}` };
      const key = instanceKey(named.provider, named.instance);
      const rival = this.list.priceOf(named) ?? price.usd_per_node_hour;
      if (rival !== price.usd_per_node_hour || (this.shapes.get(key) ?? shape) !== shape) continue;
      this.list.add(named);
      this.shapes.set(key, shape);
      return;
    }
    throw new RowFault(`Over ${MOST_RIVAL_QUOTES} different quotes have one name.`);
  }

  private addServer(quote: Quote, as_of?: string): void {
    const { list } = this;
    const { provider, hardware, terms, charges } = quote.meaning;
    const { deal, months } = terms;
    const { accelerator, accelerators } = hardware;
    const usd = tidyUsd(usdOf(quote) * (deal === "lease" ? termHours(quote.meaning.terms) : 1));
    const { low, high } = PLAUSIBLE_USD_PER_CHIP;
    if (!(usd / accelerators >= low && usd / accelerators <= high))
      throw new RowFault(`The price is outside $${low} to $${high} an accelerator.`);
    const kw = positive(this.layout, quote.row, "node_kw");
    const lease = deal === "lease" && {
      lease_usd_per_node_month: tidyUsd(usdOf(quote) * HOURS_PER_MONTH),
      lease_months: months,
    };
    list.servers.push(
      defined({ provider, ...hardware, usd_per_node: usd, ...lease, one_time_usd: charges.fees.one_time_usd, as_of }),
    );
    if (lease) return;
    const id = `server/${accelerator}/price`;
    const value = tidyUsd((usd / accelerators) * USUAL_NODE);
    const rival = list.figures.get(id)?.value;
    if (rival) list.notes.add("Of several quotes to buy the same chip, the cheapest is used.");
    if (rival && rival <= value) return;
    const note = `${provider}: $${usd} for a server with ${accelerators}.`;
    const provenance = { source: list.source, as_of: as_of ?? "undated", basis: "yours" as const, note };
    list.figures.set(id, { id, label: "Server with 8 accelerators", unit: "USD/server", value, ...provenance });
    const power = { id: `server/${accelerator}/rated_kw`, label: "Rated power for 8 accelerators", unit: "kW" };
    if (kw) list.figures.set(power.id, { ...power, value: (kw * USUAL_NODE) / accelerators, ...provenance });
    else list.figures.delete(power.id);
  }

  add(quote: Quote): void {
    const {
      terms: { deal },
      offer,
    } = quote.meaning;
    const as_of = offer.time !== undefined && offer.dated.includes(quote) ? isoDay(offer.time) : undefined;
    if (deal === "buy" || deal === "lease") this.addServer(quote, as_of);
    else this.addRental(this.rental(quote, as_of));
  }
}

export function* readQuotes(layout: Layout): Work<ImportedPrices> {
  if (layout.all("price").length > MOST_PRICE_COLUMNS)
    throw new Refusal(`A sheet may have ${MOST_PRICE_COLUMNS} price columns at most.`);
  askAboutUnknown(layout);
  const list = new PriceList("Quote sheet", layout.options);
  const sheet = new QuoteSheet(layout, list, yield* Timeline.of(layout, [layout.one("date")]));
  yield* layout.table.scan((row) => list.skipped.attempt(row.number, () => sheet.read(row)));
  const quotes = [...sheet.offers.values()]
    .flatMap(({ dated, undated }) => [...dated, ...undated])
    .sort((a, b) => a.row.number - b.row.number);
  yield* visit(quotes, (quote) => list.skipped.attempt(quote.row.number, () => sheet.add(quote)), [0.9, 0.98]);
  if (sheet.superseded > 0)
    list.notes.add(
      `Of each offer's prices the latest stands, so older ones are left out: ${figure(sheet.superseded)}.`,
    );
  for (const note of layout.table.notes) list.notes.add(note);
  return list.finish();
}
