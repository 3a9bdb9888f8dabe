// What a quote sheet says outside its columns: in titles, section headings and footnotes.

import type { Layout } from "./layout.ts";
import { namesCharge, type Terms, termsIn } from "./quote-terms.ts";
import { question, quoted, Refusal } from "./refusal.ts";
import type { Row } from "./table.ts";

export interface Remark {
  row: number;
  text: string;
  terms: Terms;
}

export const isRemark = ({ cells }: Row) => new Set(cells.filter(Boolean)).size === 1;

const binds = ({ terms }: Remark) => terms.deal ?? terms.months ?? terms.prepaid;

export class Remarks {
  private readonly all: Remark[];
  private readonly binding: Remark[];
  private readonly lastQuote: number;
  /** The one currency that they name, if any. */
  readonly currencies: string[];
  /** The unit that they give to prices that have none. */
  readonly unit?: Terms;

  constructor(private readonly layout: Layout) {
    const { table, options } = layout;
    this.all = [...table.titles, ...table.head.filter(isRemark)].slice(0, 1000).map((row) => this.read(row));
    this.binding = options.remarks === "ignore" ? [] : this.all.filter(binds);
    this.lastQuote = table.head.findLast((row) => !isRemark(row))?.number ?? 0;
    this.unit = this.all.find(({ terms }) => terms.per && terms.period && !terms.isMixed)?.terms;
    // A heading such as "Total (EUR)" speaks for the whole sheet too.
    const totals = layout.all("ignore").map((column) => termsIn(layout.name(column)));
    const named = [
      ...new Set([...this.all.map(({ terms }) => terms), ...totals].flatMap(({ currencies }) => currencies)),
    ];
    const codes = named.length > 1 ? named.filter((each) => /^[A-Z]{3}$/.test(each)) : named;
    // With two, the sheet itself must be asked about, unless each price has its own.
    this.currencies = options.currency ? [] : codes.length > 1 ? [codes.join(" or ")] : codes;
  }

  private read({ number, cells }: Row): Remark {
    const text = [...new Set(cells.filter(Boolean))].join(" ").slice(0, 500);
    const remark = { row: number, text, terms: termsIn(text) };
    if (namesCharge(text) && this.layout.options.remarks !== "ignore") {
      throw this.ask(remark, "It names a charge that the prices may not hold. Put that in a column of its own", false);
    }
    return remark;
  }

  private ask({ row, text }: Remark, why: string, mayApply: boolean): Refusal {
    const choices = { ...(mayApply && { apply: "Yes, it holds" }), ignore: "No, read the prices without it" };
    return new Refusal(
      `${quoted(text)}: ${why}.`,
      `row ${row}`,
      question("remarks", `Does ${quoted(text)} change the prices?`, choices),
    );
  }

  /** Whether this remark was taken into account. One too far down to have been weighed must not matter. */
  counts(row: Row): boolean {
    if (this.layout.options.remarks === "ignore") return false;
    const remark = this.read(row);
    const matters = Boolean(binds(remark) ?? remark.terms.currencies[0]);
    if (matters && !this.all.some((each) => each.row === row.number))
      throw this.ask(remark, "Move it above the headings", false);
    return matters;
  }

  /** The remark on terms that is nearest above a row, or else a footnote. */
  over(row: Row): Remark | undefined {
    return (
      this.binding.findLast((remark) => remark.row < row.number) ??
      this.binding.find((remark) => remark.row > this.lastQuote)
    );
  }

  /** Its terms, for a quote that lacks them. Unless every word of it is understood, the user must say that it holds. */
  termsOf(remark: Remark): Terms {
    const { terms } = remark;
    if (terms.isMixed) throw this.ask(remark, "It names several terms. Give each row its own", false);
    if (terms.rest !== "" && this.layout.options.remarks !== "apply")
      throw this.ask(remark, "It may set the terms of the prices", true);
    this.layout.table.notes.add(`${quoted(remark.text)} is taken to hold for the prices that do not say otherwise.`);
    return terms;
  }
}
