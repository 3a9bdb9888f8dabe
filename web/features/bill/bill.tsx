/** The ledger of one option at a time, each line as quantity × rate with its source. */
import { useState } from "preact/hooks";
import type { Line, PricedOption } from "../../../wasm/types.ts";
import { basisWords } from "../../../wasm/wording/contracts.ts";
import { currency, fromUsd, isDollar, toUsd } from "../../../wasm/wording/currency.ts";
import { count, number, rate, usdCents, usdExact } from "../../../wasm/wording/format.ts";
import { bestFirst } from "../../parts/charts/option-summary.ts";
import { OptionName } from "../../parts/charts/options.tsx";
import { result, stale } from "../../store/store.ts";
import { OriginTag } from "../../ui/origin.tsx";
import { CopiesRead, SourceOf } from "../../ui/sources.tsx";
import { Payments } from "./payments.tsx";
import { Working } from "./working.tsx";
import "./bill.css";

const quantity = (amount: number) => (Math.abs(amount) >= 100 ? count(amount) : number(amount));

/** A line that is a share of other lines reads better as one. */
function product({ quantity: amount, unit, dimension, rate_usd }: Line): [string, string] {
  if (dimension === "money") return [usdExact(amount), `${number(rate_usd * 100).replace("-", "−")}%`];
  return [`${quantity(amount)} ${unit}`, rate(rate_usd)];
}

function Row({ line, money, note }: { line: Line; money: (usd: number) => string; note: number }) {
  const [amount, price] = product(line);
  return (
    <tr data-line={line.id}>
      <th scope="row">{line.label}</th>
      <td class="bill-sum">
        {amount} <span class="bill-rate">× {price}</span>
      </td>
      <td class="bill-source">
        <OriginTag origin={line.origin} /> <SourceOf cited={line} /> {note > 0 && `[${note}]`}
      </td>
      <td class="number">{money(line.amount_usd)}</td>
    </tr>
  );
}

function Ledger({ option }: { option: PricedOption }) {
  const [money, grain] =
    fromUsd(option.price_usd ?? option.total_usd) < 1000 ? [usdCents, toUsd(0.01)] : [usdExact, toUsd(1)];
  const printed = (amount: number) => Math.sign(amount) * Math.round(Math.abs(amount) / grain);
  const missed = option.lines.reduce((sum, line) => sum + printed(line.amount_usd), 0) - printed(option.total_usd);
  const notes = [...new Set(option.lines.flatMap(({ note }) => note ?? []))];
  const rows = (relief: boolean) =>
    option.lines
      .filter(({ category }) => (category === "relief") === relief)
      .map((line) => <Row key={line.id} line={line} money={money} note={notes.indexOf(line.note ?? "") + 1} />);
  return (
    <>
      <table class="bill">
        <caption>
          The bill for <bdi>{option.label}</bdi>
        </caption>
        <thead>
          <tr>
            <th scope="col">Item</th>
            <th scope="col">Quantity × rate</th>
            <th scope="col">Source of the rate</th>
            <th scope="col" class="number">
              {currency().code}
            </th>
          </tr>
        </thead>
        <tbody>
          {rows(false)}
          {option.price_usd !== undefined && (
            <tr class="bill-price">
              <th scope="row" colSpan={3}>
                Price
              </th>
              <td class="number">{money(option.price_usd)}</td>
            </tr>
          )}
          {rows(true)}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row" colSpan={3}>
              {option.price_usd === undefined ? "Total" : "Total, in new money"}
            </th>
            <td class="number">{money(option.total_usd)}</td>
          </tr>
          {money(option.present_usd) !== money(option.total_usd) && (
            <tr class="bill-present">
              <th scope="row" colSpan={3}>
                In today's money, with later payments discounted
              </th>
              <td class="number">{money(option.present_usd)}</td>
            </tr>
          )}
        </tfoot>
      </table>
      <Working option={option} />
      <Payments option={option} />
      <p class="small muted">
        Quantities and rates are rounded here and exact in the exports.
        {missed !== 0 && ` The rounded rows miss the total by ${money(Math.abs(missed) * grain)}.`} Figures are in{" "}
        {basisWords(result.value)}.
        {notes.some((note) => note.includes("$")) && !isDollar() && " The notes below quote their sources' US dollars."}
      </p>
      {notes.length > 0 && (
        <ol class="bill-notes" aria-label="Notes on the rates">
          {notes.map((note) => (
            <li>{note}</li>
          ))}
        </ol>
      )}
      <CopiesRead cited={option.lines} />
    </>
  );
}

export function Bill() {
  const [chosen, choose] = useState<string | undefined>(undefined);
  const priced = bestFirst(result.value).filter((option) => option.status === "ok");
  const withId = (wanted: string | null | undefined) => priced.find(({ id }) => id === wanted);
  const shown = withId(chosen) ?? withId(result.value.decision.winner) ?? priced[0];
  if (!shown) return <p class="muted">No option has a bill yet.</p>;
  return (
    <div class={stale.value ? "stack pending" : "stack"}>
      <fieldset class="row toggles">
        <legend class="visually-hidden">Show the bill for</legend>
        {priced.map(({ id }) => (
          <button key={id} type="button" aria-pressed={id === shown.id} onClick={() => choose(id)}>
            <OptionName id={id} />
          </button>
        ))}
      </fieldset>
      <Ledger option={shown} />
    </div>
  );
}
