// The amounts in a row of a quote sheet: its price, and the charges beside that.

import { CURRENCY, currenciesIn, type Exchange } from "./currency.ts";
import type { Layout } from "./layout.ts";
import { defined, tidyUsd } from "./price-list.ts";
import type { Quoted } from "./quote-deal.ts";
import { quoted, RowFault } from "./refusal.ts";
import { HOURS_PER_MONTH } from "./spread.ts";
import type { Row } from "./table.ts";
import type { Fees } from "./types.ts";

const AMOUNT = String.raw`[-−]?(?:\d{1,3}(?:[ '’\u00a0\u202f]\d{3})+(?!\d)|\d|(?=[.,]\d))[\d.,]*(?:e[+-]?\d+)?(?:k\b|m\b| ?million\b)?`;
const BESIDE_A_SIGN = new RegExp(
  String.raw`(?<=\p{Sc} ?|\b(?:usd|eur|gbp) ?)${AMOUNT}|${AMOUNT}(?= ?(?:\p{Sc}|usd|eur|gbp))`,
  "iu",
);
const ANYWHERE = new RegExp(AMOUNT, "i");
const GB_IN = { g: 1, t: 1000 };

/** A cell's amount, and its other words. In "1 year: $2.10", the amount is the number with the sign. */
export function splitAmount(cell: string): [amount: string, words: string] {
  if (/^[\d.,]*$/.test(cell)) return [cell, ""];
  const text = cell
    .slice(0, 500)
    .replace(/^-(\p{Sc})/u, "$1-")
    .replace(/^\((\p{Sc}?) ?([\d.,]+)\)$/u, "$1-$2");
  const found = BESIDE_A_SIGN.exec(text) ?? ANYWHERE.exec(text);
  if (!found) return [cell, ""];
  return [found[0].replace(/[.,]$/, ""), `${text.slice(0, found.index)} ${text.slice(found.index + found[0].length)}`];
}

export interface Charges {
  /** What is left of the price after a discount. */
  kept: number;
  /** In US dollars for a node: on top of the price, and as a part of it. */
  upfront: number;
  prepaidUsd: number;
  prepaidShare?: number;
  fees: Fees;
}

export function chargesOf(layout: Layout, row: Row, quote: Quoted, accelerators: number, exchange: Exchange): Charges {
  const { table } = layout;
  /** In US dollars. Words that `allowed` does not match would be lost. */
  const money = (column: number, allowed = /^$/) => {
    const text = table.text(row, column);
    if (text === "") return undefined;
    if (/^(?:free|included|incl\.?|waived|no)$/i.test(text)) return 0;
    const [amount, words] = splitAmount(text);
    const value = table.number(row, column, amount) ?? 0;
    if (value < 0 || words.replace(CURRENCY, "").replace(allowed, "").trim() !== "")
      throw new RowFault(`${quoted(text)} under ${layout.names([column])} is not understood.`);
    const said = [
      ...currenciesIn(words),
      ...currenciesIn(layout.name(column).replaceAll("_", " ")),
      ...quote.currencies,
    ];
    return value / exchange.perUsd(exchange.settle(said));
  };
  const share = (column: number) => {
    const text = table.text(row, column);
    const percent = table.number(row, column, text.replace(/ ?%$/, ""));
    // A workbook holds 20% as 0.2, and nobody prepays or takes off under 1%.
    const value = percent && (percent < 1 && !text.endsWith("%") ? percent : percent / 100);
    if (value && (value < 0 || value > 1 || text === "1"))
      throw new RowFault(`Write ${layout.names([column])} as a percentage, such as 20%.`);
    return value;
  };
  const perNode = (column: number) => {
    const usd = money(column) ?? 0;
    const unit = usd && (layout.meanings[column].unit ?? (quote.per === "node" ? "per node" : layout.unit(column)));
    return unit === "per gpu" ? usd * accelerators : usd;
  };
  const perGb = (column: number, isStored: boolean) => {
    const usd = money(column, /\b(?:per|[gt]i?b|mo|month|h|hr|hour)\b|[/-]/gi);
    if (!usd) return usd;
    const said =
      `${layout.meanings[column].unit ?? ""} ${table.text(row, column)} ${layout.columns[column].plain}`.toLowerCase();
    const isSaid = /[gt]i?b\b/.test(said) && (!isStored || /\b(?:mo|month\w*|h|hr|hour\w*)\b/.test(said));
    const unit = isSaid ? said : layout.unit(column);
    const [, size, binary] = /([gt])(i?)b\b/.exec(unit) ?? [];
    const gb = GB_IN[size as "g" | "t"] * (binary ? 1.024 ** (size === "g" ? 3 : 4) : 1);
    const isHourly = isStored && /\b(?:mo|month\w*|h|hr|hour\w*)\b/.exec(unit)?.[0][0] === "h";
    return tidyUsd((usd * (isHourly ? HOURS_PER_MONTH : 1)) / gb);
  };

  const [prepaid, setup] = [layout.one("prepaid"), layout.one("setup")];
  const isShare = layout.meanings[prepaid]?.unit === "percent";
  const once = money(setup);
  const isEach = once && layout.unit(setup) === "per node";
  if (isEach && quote.deal !== "commitment" && quote.deal !== "buy")
    throw new RowFault("Give a one-time fee for the whole order, not for each node.");
  const fees: Fees = {
    one_time_usd: (!isEach && once) || undefined,
    egress_usd_per_gb: perGb(layout.one("egress"), false),
  };
  for (const column of layout.all("storage")) {
    const { plain } = layout.columns[column];
    const kind = /object|s3|bucket/.test(plain) ? "object" : /disk|block|volume/.test(plain) ? "disk" : "shared_fs";
    fees[`${kind}_usd_per_gb_month`] = perGb(column, true);
  }
  return {
    kept: 1 - (share(layout.one("discount")) ?? 0),
    upfront: perNode(layout.one("upfront")) + (isEach ? once : 0),
    prepaidUsd: isShare ? 0 : perNode(prepaid),
    prepaidShare: (isShare ? share(prepaid) : undefined) ?? quote.prepaid,
    fees: defined(fees),
  };
}
