/** The ledger of one option at a time, each line as quantity × rate with its source. */
import { useState } from "preact/hooks";
import type { Line, PricedOption } from "../../../wasm/types.ts";
import { count, date, number, rate, usdCents, usdExact } from "../../../wasm/wording/format.ts";
import { pricedIn } from "../../../wasm/wording/standing.ts";
import { colourOf, result, stale } from "../../store/store.ts";
import { citation, OriginTag } from "../../ui/origin.tsx";
import "./bill.css";

const quantity = (amount: number) => (Math.abs(amount) >= 100 ? count(amount) : number(amount));

/** A line that is a share of other lines reads better as one. */
function product({ quantity: amount, unit, dimension, rate_usd }: Line): [string, string] {
  if (dimension === "money") return [usdExact(amount), `${number(rate_usd * 100)}%`];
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
        <OriginTag origin={line.origin} /> {line.as_of && date(line.as_of)} {note > 0 && `[${note}]`}
      </td>
      <td class="number">{money(line.amount_usd)}</td>
    </tr>
  );
}

function Ledger({ option }: { option: PricedOption }) {
  const [money, grain] = option.total_usd < 1000 ? [usdCents, 0.01] : [usdExact, 1];
  const printed = (amount: number) => Math.sign(amount) * Math.round(Math.abs(amount) / grain);
  const missed = option.lines.reduce((sum, line) => sum + printed(line.amount_usd), 0) - printed(option.total_usd);
  const sources = [...new Set(option.lines.map(citation).filter(Boolean))];
  return (
    <>
      <table class="bill">
        <caption class="visually-hidden">The bill for {option.label}</caption>
        <thead>
          <tr>
            <th scope="col">Item</th>
            <th scope="col">Quantity × rate</th>
            <th scope="col">Source of the rate</th>
            <th scope="col" class="number">
              USD
            </th>
          </tr>
        </thead>
        <tbody>
          {option.lines.map((line) => (
            <Row key={line.id} line={line} money={money} note={sources.indexOf(citation(line)) + 1} />
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row" colSpan={3}>
              Total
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
      <p class="small muted">
        Quantities and rates are rounded here and exact in the exports.
        {missed !== 0 && ` The rounded rows miss the total by ${money(Math.abs(missed) * grain)}.`} Figures are before
        tax and financing.
      </p>
      <ol class="bill-notes" aria-label="Sources of the rates">
        {sources.map((source) => (
          <li>{source}</li>
        ))}
      </ol>
    </>
  );
}

export function Bill() {
  const [chosen, choose] = useState<string | undefined>(undefined);
  const priced = pricedIn(result.value);
  const withId = (wanted: string | null | undefined) => priced.find(({ id }) => id === wanted);
  const shown = withId(chosen) ?? withId(result.value.decision.winner) ?? priced[0];
  if (!shown) return <p class="muted">No option has a bill yet.</p>;
  return (
    <div class={stale.value ? "stack pending" : "stack"}>
      <fieldset class="row toggles">
        <legend class="visually-hidden">Show the bill for</legend>
        {priced.map(({ id, label }) => (
          <button key={id} type="button" aria-pressed={id === shown.id} onClick={() => choose(id)}>
            <span class="swatch" style={{ background: colourOf(id) }} />
            {label}
          </button>
        ))}
      </fieldset>
      <Ledger option={shown} />
    </div>
  );
}
