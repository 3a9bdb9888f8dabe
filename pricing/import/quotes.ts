import type { Accelerator } from "../types.ts";
import { chipId, type Hardware } from "./hardware.ts";
import { instanceKey } from "./merge.ts";
import { foreignCurrency } from "./number.ts";
import { HOURS_PER_MONTH, type Price, type PriceList, tidyUsd } from "./price-list.ts";
import { type QuoteColumns, quoteColumns } from "./quote-columns.ts";
import { type Deal, dealIn, HOURS_IN, type Per, type Period, perIn, periodIn, termIn } from "./quote-terms.ts";
import { quoted, Refusal, RowFault, visit, type Work } from "./refusal.ts";
import { type Row, type Table, words } from "./table.ts";
import { isoDate, ORDERS, parseMoment } from "./time.ts";

import type { DateOrder } from "./types.ts";

const USUAL_NODE = 8;
const PLAUSIBLE_USD_PER_CHIP = { low: 200, high: 500_000 };
const SPECIFICATION = ["bf16_tflops", "fp8_tflops", "memory_gb", "memory_gb_per_s", "scaleup_gb_per_s"] as const;
const MOST_PRICE_COLUMNS = 50;
const LONGEST_CELL = 500;
const MOST_RIVAL_QUOTES = 100;

/** One price cell, with everything that its row and heading say about it. */
interface Quote {
  usd: number;
  per: Per;
  period?: Period;
  deal: Deal;
  months?: number;
  /** The term is only the price's own period. */
  isTermImplied?: boolean;
}

class QuoteSheet {
  private readonly columns: QuoteColumns;
  private readonly dateOrders: DateOrder[];
  private readonly statesUnits: boolean;
  /** The hardware behind each instance name so far. */
  private readonly shapes = new Map<string, string>();

  constructor(
    private readonly table: Table,
    private readonly list: PriceList,
  ) {
    this.columns = quoteColumns(table);
    if (this.columns.prices.length > MOST_PRICE_COLUMNS)
      throw new Refusal(`A sheet may have ${MOST_PRICE_COLUMNS} price columns at most.`);
    this.statesUnits = table.rows.some((row) => perIn(this.text(row, "unit")));
    const dates = table.rows.map((row) => parseMoment(this.text(row, "date")));
    const fits = (order: DateOrder) => !dates.some((date) => Number.isNaN(date?.[order]));
    this.dateOrders = ORDERS.filter((order) => order === (list.options.dateOrder ?? order) && fits(order));
    const used = new Set(Object.values(this.columns).flat());
    const unused = table.header.filter((heading, index) => heading !== "" && !used.has(index)).slice(0, 20);
    if (unused.length > 0) list.notes.add(`Columns not read: ${unused.map(quoted).join(", ")}.`);
  }

  private text(row: Row, column: Exclude<keyof QuoteColumns, "prices">): string {
    return this.table.text(row, this.columns[column]).slice(0, LONGEST_CELL).replace(/\s+/g, " ");
  }

  private positive(row: Row, column: Exclude<keyof QuoteColumns, "prices">): number | undefined {
    const bare = this.text(row, column).replace(/ ?(?:x|gpus?|gbps|gi?b|kw)$/i, "");
    const value = this.table.number(row, this.columns[column], bare);
    if (value === undefined || value > 0) return value;
    throw new RowFault(`${quoted(this.table.header[this.columns[column]])} must be above zero.`);
  }

  private date(row: Row): string | undefined {
    const date = isoDate(this.text(row, "date"), this.dateOrders);
    if (!date && this.text(row, "date"))
      this.list.notes.add("Quotes whose date is unclear are undated: write dates as 2026-01-31.");
    return date;
  }

  private months(row: Row): number | undefined {
    const cell = this.text(row, "term");
    const stated = termIn(cell) ?? termIn(this.text(row, "deal"));
    if (stated !== undefined || dealIn(cell)) return stated;
    const length = this.table.number(row, this.columns.term);
    if (!length) return undefined;
    if (length < 0) throw new RowFault("The term is negative.");
    const unit = periodIn(this.table.header[this.columns.term]);
    if (unit && unit !== "term") return (length * HOURS_IN[unit]) / HOURS_PER_MONTH;
    if (length <= 5) throw new RowFault(`A term of ${length} could be months or years: write the unit.`);
    return length;
  }

  private askUnit(row: Row, heading: string, per?: Per, period?: Period): Refusal {
    const units = (per ? [per] : ["gpu", "node"]).flatMap((each) =>
      (period ? [period] : ["hour", "month", "purchase"]).map((span) => `${each} ${span}`),
    );
    const message = `${quoted(heading)} does not say what the price is for. Add a price_per column, such as "GPU hour" or "node month".`;
    return new Refusal(message, `row ${row.number}`, {
      option: "priceUnit",
      prompt: `What is ${quoted(heading)} for?`,
      choices: units.map((value) => ({ value, label: `One ${value.replace("gpu", "GPU").replace(" ", ", per ")}` })),
    });
  }

  private quote(row: Row, column: number): Quote {
    const heading = this.table.header[column];
    const currency =
      foreignCurrency(heading) ?? this.text(row, "currency").replace(/^(?:usd|us\$|\$|us dollars?)$/i, "");
    if (currency) throw new RowFault(`Amounts are in US dollars: convert from ${quoted(currency)} first.`);
    const [amount, ...inCell] = this.table.text(row, column).split(/\/|\bper\b/i);
    const answer = this.list.options.priceUnit ?? "";
    const said = [inCell.join(" "), this.text(row, "unit"), this.text(row, "period"), heading, answer];
    const [per, period] = [said.map(perIn).find(Boolean), said.map(periodIn).find(Boolean)];
    const months = termIn(heading) ?? this.months(row);
    const kind = this.text(row, "deal");
    const named = dealIn(heading.replace(/\bcontract\b/i, "")) ?? dealIn(kind) ?? dealIn(this.text(row, "term"));
    if (!named && kind !== "" && !months && !/^(?:rent\w*|hourly|monthly)$/i.test(kind)) {
      throw new RowFault(`${quoted(kind)} is not one of on demand, spot, commitment, capacity block and buy.`);
    }
    const isBought = named === "buy" || (!named && !period && dealIn(answer) === "buy");
    if (isBought && period) throw new RowFault(`A server to buy has no price per ${period}.`);
    if (!per || (!period && !isBought)) {
      if (this.statesUnits && !this.list.options.priceUnit)
        throw new RowFault('The unit must name GPU or node, and a period: "GPU hour", "node month".');
      if (answer)
        throw new RowFault(`Neither the row nor ${quoted(answer)} gives a unit like "GPU hour" or "node month".`);
      throw this.askUnit(row, heading, per, isBought ? undefined : period);
    }
    const usd = this.table.number(row, column, amount.trim()) ?? 0;
    if (usd < 0) throw new RowFault("The price is negative.");
    if (isBought) return { usd, per, deal: "buy" };
    // A price by the month or year with no term binds for that long.
    const implied =
      !named && (period === "month" || period === "year") ? HOURS_IN[period] / HOURS_PER_MONTH : undefined;
    const deal = named ?? (months || implied ? "commitment" : "on_demand");
    if (deal !== "commitment" && deal !== "capacity_block" && months && !dealIn(heading)) {
      throw new RowFault("It has a term, but is not a commitment.");
    }
    return { usd, per, period, deal, months: months ?? implied, isTermImplied: !months && implied !== undefined };
  }

  private hardware(row: Row, provider: string, per: Per): Hardware {
    const listed = this.list.known.hardware(provider, this.text(row, "instance"));
    const written = this.text(row, "chip") || (listed || this.columns.chip >= 0 ? "" : this.text(row, "instance"));
    const [, before, name = written, after] = /^(?:(\d+) ?[xX×*] ?)?(.*?)(?: [x×*] ?(\d+))?$/.exec(written) ?? [];
    const memory = this.positive(row, "memory_gb") ?? (listed?.accelerator === "a100-80" ? 80 : listed && 40);
    const accelerator = name ? chipId(name, memory) : (listed?.accelerator ?? "");
    if (accelerator === undefined) throw new RowFault('An A100 has 40 or 80 GB: write "A100 40GB" or "A100 80GB".');
    if (accelerator === "") throw new RowFault("No accelerator is named.");
    const chip = this.list.known.chip(accelerator);
    if (!chip) this.define(row, accelerator, name);
    const stated = Number(before ?? after) || this.positive(row, "count") || listed?.accelerators;
    const saysPerNode = perIn(this.table.header[this.columns.count] ?? "") === "node";
    const isFleet = !saysPerNode && (stated ?? 0) > Math.max(16, chip?.scaleup_domain ?? 72);
    if (stated && !isFleet) {
      if (!Number.isInteger(stated)) throw new RowFault("It is not a whole number of accelerators.");
      return { accelerator, accelerators: stated };
    }
    if (per === "node") throw new RowFault("A price per node needs the number of accelerators in one node.");
    this.list.notes.add("Where a price per GPU gives no node size, the chip's usual node is assumed.");
    return { accelerator, accelerators: chip?.per_node ?? USUAL_NODE };
  }

  /** A chip of the user's own, where the row gives its speed. */
  private define(row: Row, id: string, name: string): void {
    if (this.positive(row, "bf16_tflops") === undefined) return;
    const chip: Accelerator = {
      id,
      name,
      per_node: this.positive(row, "count"),
      network_gbps: this.positive(row, "network"),
    };
    for (const key of SPECIFICATION) chip[key] = this.positive(row, key);
    if (chip.scaleup_gb_per_s) chip.scaleup_domain = chip.per_node;
    this.list.chips.set(id, chip);
  }

  private upfrontPerNode(row: Row, quote: Quote, hardware: Hardware): number {
    const usd = this.table.number(row, this.columns.upfront) ?? 0;
    if (usd === 0) return 0;
    const heading = this.table.header[this.columns.upfront];
    if (usd < 0 || words(heading).includes("%") || foreignCurrency(heading)) {
      throw new RowFault("The up-front fee must be an amount in US dollars.");
    }
    if (quote.deal !== "commitment") throw new RowFault("An up-front fee needs a commitment to be spread over.");
    const per = perIn(heading) ?? (quote.per === "node" ? "node" : undefined);
    if (!per) throw new RowFault("The up-front fee's heading must say whether it is per GPU or per node.");
    return per === "gpu" ? usd * hardware.accelerators : usd;
  }

  private rental(row: Row, quote: Quote, provider: string, hardware: Hardware): Price {
    const { deal, period = "hour", months } = quote;
    if (!months && (deal === "commitment" || period === "term")) throw new RowFault("It needs a term in months.");
    if (months && months > 120) throw new RowFault("The term is over ten years.");
    const termHours = (months ?? 0) * HOURS_PER_MONTH;
    const upfront = this.upfrontPerNode(row, quote, hardware);
    const perNode = quote.usd * (quote.per === "gpu" ? hardware.accelerators : 1);
    const network_gbps = this.positive(row, "network");
    const fee = upfront ? `, plus $${upfront} a node up front, spread over the term` : "";
    const chipName = this.list.known.chip(hardware.accelerator)?.name ?? hardware.accelerator.toUpperCase();
    return {
      ...{ provider, hardware, network_gbps },
      instance: this.text(row, "instance") || `${hardware.accelerators}x${chipName} (${provider})`,
      region: this.text(row, "region") || "any",
      purchase: deal === "buy" ? "on_demand" : deal,
      term_months: deal === "commitment" ? months : undefined,
      usd_per_node_hour:
        perNode / (period === "term" ? termHours : HOURS_IN[period]) + (upfront && upfront / termHours),
      standalone: hardware.accelerators === 1 && !network_gbps,
      as_of: this.date(row),
      note: `Quoted at $${quote.usd} per ${quote.per === "gpu" ? "GPU" : "node"} per ${period}${fee}. ${this.text(row, "note")}`.trim(),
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

  private addServer(row: Row, quote: Quote, provider: string, hardware: Hardware): void {
    const { accelerator, accelerators } = hardware;
    const perChip = quote.per === "gpu" ? quote.usd : quote.usd / accelerators;
    const { low, high } = PLAUSIBLE_USD_PER_CHIP;
    if (perChip < low || perChip > high) throw new RowFault(`The price is outside $${low} to $${high} an accelerator.`);
    const kw = this.positive(row, "kw");
    this.list.servers.push({ provider, ...hardware, usd_per_node: tidyUsd(perChip * accelerators) });
    const id = `server/${accelerator}/price`;
    const value = tidyUsd(perChip * USUAL_NODE);
    const rival = this.list.figures.get(id)?.value;
    if (rival) this.list.notes.add("Of several quotes to buy the same chip, the cheapest is used.");
    if (rival && rival <= value) return;
    const note = `${provider}: $${tidyUsd(perChip * accelerators)} for a server with ${accelerators}.`;
    const provenance = {
      source: this.list.source,
      as_of: this.date(row) ?? "undated",
      basis: "yours" as const,
      note,
    };
    this.list.figures.set(id, { id, label: "Server with 8 accelerators", unit: "USD/server", value, ...provenance });
    const power = { id: `server/${accelerator}/rated_kw`, label: "Rated power for 8 accelerators", unit: "kW" };
    if (kw) this.list.figures.set(power.id, { ...power, value: (kw * USUAL_NODE) / accelerators, ...provenance });
    else this.list.figures.delete(power.id);
  }

  read(row: Row): void {
    this.table.checkWidth(row);
    const provider = this.list.known.provider(this.text(row, "provider") || this.list.options.provider || "Your quote");
    if (/^example (?:cloud|host|reseller)$/i.test(provider))
      throw new RowFault("It is one of the template's examples.");
    const priced = this.columns.prices.filter((column) => this.table.text(row, column) !== "");
    if (priced.length === 0 && !this.text(row, "upfront")) throw new RowFault("No price is given.");
    const seen = new Map<string, number>();
    const rentals: Price[] = [];
    for (const column of priced.length > 0 ? priced : this.columns.prices.slice(0, 1)) {
      const quote = this.quote(row, column);
      const hardware = this.hardware(row, provider, quote.per);
      if (quote.deal === "buy") {
        this.addServer(row, quote, provider, hardware);
        continue;
      }
      const price = this.rental(row, quote, provider, hardware);
      const usd = price.usd_per_node_hour ?? 0;
      // Sheets often restate one price in several units, with a month of 720 to 744 hours.
      const key = `${price.purchase} ${price.term_months}`;
      const restates = (other?: number) => other !== undefined && Math.abs(usd / other - 1) <= 0.02;
      if (quote.isTermImplied && [...seen.values()].some(restates)) continue;
      const first = seen.get(key);
      if (first && !restates(first)) throw new RowFault("Its price columns disagree: keep one.");
      if (!first) rentals.push(price);
      seen.set(key, first || usd);
    }
    for (const price of rentals) this.addRental(price);
  }
}

export function* readQuotes(table: Table, list: PriceList): Work<void> {
  const sheet = new QuoteSheet(table, list);
  yield* visit(table.rows, (row) => list.skipped.attempt(`row ${row.number}`, () => sheet.read(row)));
}
