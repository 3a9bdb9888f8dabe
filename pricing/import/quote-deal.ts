// What one price is for, from everything that its cell, its heading, its row and the sheet say of it.

import { KNOWN_CHIP } from "./hardware.ts";
import type { Layout } from "./layout.ts";
import type { Remarks } from "./quote-remarks.ts";
import {
  type Deal,
  HOURS_IN,
  NO,
  namesCharge,
  type Per,
  type Period,
  type Terms,
  termsIn,
  YES,
} from "./quote-terms.ts";
import { question, quoted, Refusal, RowFault } from "./refusal.ts";
import { HOURS_PER_MONTH } from "./spread.ts";
import type { Row } from "./table.ts";

export interface Quoted {
  per: Per;
  period?: Period;
  deal: Deal;
  months?: number;
  prepaid?: number;
  /** The term is only the price's own period. */
  isTermImplied?: boolean;
  /** All that is said of its currency, the nearest first. */
  currencies: string[];
}

type Said = Partial<Terms>;

/** The one value that all who give it agree on. */
function agreed<Key extends keyof Terms>(said: Said[], key: Key, what: string): Said[Key] {
  const values = [...new Set(said.map((each) => each[key]).filter((value) => value !== undefined))];
  if (key === "deal" && values.length === 2 && values.join().match(/lease/) && values.join().match(/commitment/))
    return "lease" as Said[Key];
  if (values.length > 1 || said.some(({ isMixed }) => isMixed))
    throw new RowFault(`It names more than one ${what}: keep one.`);
  return values[0];
}

export class Deals {
  private readonly statesUnits: boolean;

  constructor(
    private readonly layout: Layout,
    private readonly remarks: Remarks,
  ) {
    const holdsUnits = (column: number) =>
      layout.columns[column].cells.some((cell) => termsIn(cell).per && termsIn(cell).period);
    this.statesUnits = [...layout.all("unit"), ...layout.all("price")].some(holdsUnits);
    for (const column of layout.all("price")) {
      const { rest } = termsIn(layout.name(column));
      if (/\b(?:cents?|thousands|000s?|k)\b/.test(rest)) {
        throw layout.ask(
          [column],
          `${layout.names([column])} is scaled. Write the prices in full, such as 2.10 or 265000.`,
          ["ignore"],
        );
      }
      if (rest !== "" && !layout.isChosen(column)) {
        throw layout.ask(
          [column],
          `In ${layout.names([column])}, ${quoted(rest)} is not understood, and could change the price.`,
          ["price", "ignore"],
        );
      }
    }
  }

  private termCell(row: Row): Said {
    const { layout } = this;
    const column = layout.one("term");
    const text = layout.table.text(row, column);
    if (!/^-?[\d.,]+$/.test(text)) {
      const { period, ...terms } = termsIn(text);
      if (terms.rest !== "") throw new RowFault(`The term ${quoted(text)} is not understood.`);
      const months =
        period === "year" || period === "month" || period === "week" ? HOURS_IN[period] / HOURS_PER_MONTH : undefined;
      return { ...terms, months: terms.months ?? months };
    }
    const length = layout.table.number(row, column) ?? 0;
    if (length < 0) throw new RowFault("The term is negative.");
    const unit = layout.meanings[column].unit?.slice(0, -1) as keyof typeof HOURS_IN | undefined;
    if (!unit && length > 0 && length <= 5)
      throw new RowFault(`A term of ${length} could be months or years: write the unit.`);
    return { months: (length * HOURS_IN[unit ?? "month"]) / HOURS_PER_MONTH || undefined };
  }

  /** What the row's own columns say. Under a heading such as "Plan", "annual" is a term. */
  private rowSays(row: Row): Said[] {
    const { layout } = this;
    const kinds = [...layout.all("purchase"), ...layout.all("tier")].map((column) => {
      const cell = layout.table.text(row, column);
      // Under a heading such as "Spot", a cell says only yes or no.
      const text = YES.test(cell) ? layout.name(column) : NO.test(cell) ? "" : cell;
      const terms = termsIn(text);
      const isVague = terms.rest !== "" && !terms.deal && !terms.months;
      if (namesCharge(text) || (isVague && layout.meanings[column].role === "purchase")) {
        throw new RowFault(`${quoted(text)} is not one of on demand, spot, commitment, capacity block, lease and buy.`);
      }
      return { ...terms, months: terms.months ?? (terms.period === "year" ? 12 : undefined) };
    });
    const units = layout.all("unit").map((column) => termsIn(layout.table.text(row, column)));
    const odd = units.find(({ rest }) => rest !== "");
    if (odd) throw new RowFault(`In its unit, ${quoted(odd.rest)} is not understood.`);
    return [this.termCell(row), ...kinds, ...units];
  }

  /** Prose in a row counts if it is all understood or the user has said so. If it could count, the user is asked. */
  private proseSays(row: Row, stated: Said): Said[] {
    const { layout } = this;
    return (["chip", "instance", "details", "note"] as const).flatMap((role) =>
      layout.all(role).flatMap((column) => {
        const text = layout.table.text(row, column);
        const terms = termsIn(text);
        if (role === "note" && layout.isChosen(column)) return [];
        const isSure = role !== "note" || terms.rest === "";
        const adds = (["deal", "months", "prepaid"] as const).some(
          (key) => terms[key] !== undefined && terms[key] !== stated[key],
        );
        const isForeign = terms.currencies.some((each) => !["$", "USD", ...(stated.currencies ?? [])].includes(each));
        if (namesCharge(text) && isSure)
          throw new RowFault(`${quoted(text)} names a charge: put it in a column of its own.`);
        if (namesCharge(text) || (!isSure && (adds || isForeign))) {
          throw layout.ask(
            [column],
            `${quoted(text)} could change the price beside it.`,
            ["details", "note"],
            `row ${row.number}`,
          );
        }
        return adds || isForeign ? terms : [];
      }),
    );
  }

  private askUnit(row: Row, column: number, per?: Per, period?: Period, deal?: Deal): Refusal | RowFault {
    const answer = this.layout.options.priceUnit;
    if (answer)
      return new RowFault(`Neither the row nor ${quoted(answer)} gives a unit like "GPU hour" or "node month".`);
    const isEmpty = !per && !period && !deal;
    const chip = this.layout.one("chip");
    const namesChips = (cells: string[]) => cells.some((cell) => KNOWN_CHIP.test(cell));
    if (
      deal === "buy" &&
      chip >= 0 &&
      namesChips(this.layout.columns[chip].cells) &&
      !namesChips([row.cells[chip] ?? ""])
    ) {
      return new RowFault("It names no known accelerator, and no unit.");
    }
    if (this.statesUnits && (isEmpty || this.layout.has("unit")))
      return new RowFault('The unit must name GPU or node, and a period: "GPU hour", "node month".');
    const periods =
      deal === "buy" ? ["purchase"] : period ? [period] : ["hour", "month", ...(deal ? [] : ["purchase"])];
    const units = (per ? [per] : ["gpu", "node"]).flatMap((each) => periods.map((span) => `${each} ${span}`));
    const labels = units.map((unit) => [
      unit,
      `One ${unit.replace("gpu", "GPU").replace(" ", ", per ").replace("per purchase", "to buy")}`,
    ]);
    const name = this.layout.names([column]);
    const message = `${name} does not say what the price is for. Add a price_per column, such as "GPU hour" or "node month".`;
    return new Refusal(
      message,
      `row ${row.number}`,
      question("priceUnit", `What is ${name} for?`, Object.fromEntries(labels)),
    );
  }

  /** A price to buy or lease "8x H100 server" is for that server, unless it may be for all those ordered. */
  private wholeServer(row: Row, column: number): Per | undefined {
    const { layout } = this;
    const isForOne = /^1?$/.test(layout.text(row, "quantity")) || /unit|each/.test(layout.columns[column].plain);
    return isForOne && termsIn(layout.text(row, "chip")).per === "node" ? "node" : undefined;
  }

  /** `words` is the price's cell without its amount. */
  of(row: Row, column: number, words: string): Quoted {
    const { layout, remarks } = this;
    const [cell, heading] = [termsIn(words), termsIn(layout.name(column))];
    if (cell.rest !== "") throw new RowFault(`In the price, ${quoted(cell.rest)} is not understood.`);
    const chosen = termsIn(layout.meanings[column].unit ?? "");
    const own = this.rowSays(row);
    const units = own.slice(own.length - layout.all("unit").length);
    // A heading such as "Spot" sets its column apart from the row's kind and term.
    const isApart = heading.months || (heading.deal && !/commitment|lease|block/.test(heading.deal));
    const said: Said[] = [cell, heading, chosen, ...(isApart ? [] : own)];
    const currency = layout.text(row, "currency");
    const currencies = [cell, termsIn(currency), ...units, heading].flatMap((each) => each.currencies ?? []);
    if (currency && termsIn(currency).currencies.length === 0) currencies.unshift(currency.toUpperCase());
    const stated = () => ({
      deal: agreed(said, "deal", "kind of purchase, term or period"),
      months: agreed(said, "months", "term"),
      prepaid: agreed(said, "prepaid", "prepayment"),
    });
    const first = stated();
    const prose = this.proseSays(row, {
      ...first,
      deal: first.deal ?? (first.months ? "commitment" : undefined),
      currencies,
    });
    if (!isApart) said.push(...prose);
    const remark = remarks.over(row);
    const before = stated();
    const mayBind = !before.deal || /commitment|lease/.test(before.deal);
    if (remark && mayBind && !before.months && (remark.terms.months || (!before.deal && remark.terms.deal)))
      said.push(remarks.termsOf(remark));
    else if (remark && mayBind && !before.prepaid && remark.terms.prepaid)
      said.push({ prepaid: remarks.termsOf(remark).prepaid });
    const { months, prepaid, ...named } = stated();

    const answer = termsIn(layout.options.priceUnit ?? "");
    const near = chosen.per
      ? [chosen]
      : [cell, ...units].some((each) => each.per ?? each.period)
        ? [cell, ...units]
        : [];
    const far = [heading, answer, remarks.unit ?? {}] as Said[];
    const billing = own.slice(1).find((each) => each.period === "hour")?.period;
    const given = agreed(near, "period", "period") ?? heading.period;
    const isBought = named.deal === "buy" || (!named.deal && !months && !given && answer.deal === "buy");
    const period = given ?? (isBought ? undefined : (far.find((each) => each.period)?.period ?? billing));
    const isServer = isBought || named.deal === "lease";
    const per =
      agreed(near, "per", "unit") ??
      heading.per ??
      (isServer ? this.wholeServer(row, column) : undefined) ??
      far.find((each) => each.per)?.per;
    if (isBought && period) throw new RowFault(`A server to buy has no price per ${period}.`);
    if (!per || (!period && !isBought))
      throw this.askUnit(
        row,
        column,
        per,
        period,
        isBought ? "buy" : (named.deal ?? (months ? "commitment" : undefined)),
      );
    currencies.push(...prose.flatMap((each) => each.currencies ?? []), ...remarks.currencies);
    if (isBought) return { per, deal: "buy", currencies };

    // A price by the month or year with no term binds for that long.
    const implied =
      !named.deal && (period === "month" || period === "year") ? HOURS_IN[period] / HOURS_PER_MONTH : undefined;
    const kind = named.deal ?? (months || implied ? "commitment" : "on_demand");
    // What is leased by the hour is rented, whatever it is called.
    const deal = kind === "lease" && period === "hour" ? "commitment" : kind;
    if ((deal === "on_demand" || deal === "spot") && months)
      throw new RowFault("It has a term, but is not a commitment.");
    if (!named.deal && deal === "on_demand")
      layout.table.notes.add("Prices that name no term or kind of purchase are read as on demand.");
    const term = months ?? implied;
    if (!term && (deal === "commitment" || deal === "lease" || period === "term"))
      throw new RowFault("It needs a term in months.");
    if (term && term > 120) throw new RowFault("The term is over ten years.");
    return { per, period, deal, months: term, prepaid, isTermImplied: !months && implied !== undefined, currencies };
  }
}
