/** Under the main chart: the few figures that this tab's reader will be asked for. */
import type { ComponentChildren } from "preact";
import type { BreakEven, PricedOption, WorkloadKind } from "../../../wasm/types.ts";
import { edgeFigure } from "../../../wasm/wording/break-even.ts";
import { number, rate, usd } from "../../../wasm/wording/format.ts";
import { pricedIn } from "../../../wasm/wording/standing.ts";
import { paybackWords, RATE_NAMES } from "../../parts/charts/option-summary.ts";
import { shown } from "../../parts/charts/options.tsx";
import { InputField } from "../../parts/fields/field.tsx";
import { useAnalysis } from "../../store/analysis.ts";
import {
  addOption,
  colourOf,
  fieldAt,
  mainInputs,
  result,
  scenario,
  shortLabelOf,
  stale,
  tab,
} from "../../store/store.ts";
import { Scroller } from "../../ui/figure.tsx";

type Column = [heading: string, cell: (option: PricedOption) => ComponentChildren];

const UTILIZATION = "workload.utilization";

/** Where an option is the cheaper: from the last point after which it stays so, or else in its first stretch. */
function whereCheaper({ stretches }: BreakEven, id: string): string {
  const last = stretches.at(-1);
  const stretch = last?.cheaper === id ? last : stretches.find(({ cheaper }) => cheaper === id);
  if (!stretch) return "none";
  const low = edgeFigure(fieldAt(UTILIZATION), "above", stretch.from, stretch.to);
  const high = edgeFigure(fieldAt(UTILIZATION), "below", stretch.to, stretch.from);
  if (stretch === stretches[0]) return stretch === last ? "any" : `below ${high}`;
  return stretch === last ? `above ${low}` : `${low} to ${high}`;
}

function BreakEvenCell({ id, against }: { id: string; against: string }) {
  const args = { input: UTILIZATION, between: [id, against] };
  const { value, pending } = useAnalysis("break-even", args);
  return <span class={pending ? "pending" : undefined}>{value ? whereCheaper(value, id) : "…"}</span>;
}

function financeColumns(): Column[] {
  const against = result.value.payback_against;
  const columns: Column[] = [
    ["Present value", ({ present_usd }) => usd(present_usd)],
    ["Due on signing", ({ upfront_usd }) => shown(upfront_usd, usd)],
    ["Cash committed", ({ committed_usd }) => shown(committed_usd, usd)],
  ];
  if (!against) return columns;
  columns.push(["Payback", ({ id, payback_month }) => (id === against ? null : paybackWords(payback_month))]);
  if (mainInputs.value.includes(UTILIZATION)) {
    columns.push([
      "Break-even utilisation",
      ({ id, kind }) => (id === against || kind === "hybrid" ? null : <BreakEvenCell id={id} against={against} />),
    ]);
  }
  return columns;
}

const COLUMNS: Record<WorkloadKind, () => Column[]> = {
  capacity: financeColumns,
  training: () => [
    ["Tokens/s per chip", ({ training }) => shown(training?.tokens_per_s_per_accelerator, number)],
    [RATE_NAMES.sticker, ({ rates }) => shown(rates?.sticker_usd, rate)],
    [RATE_NAMES.allIn, ({ rates }) => shown(rates?.all_in_usd, rate)],
    ["Cash committed", ({ committed_usd }) => shown(committed_usd, usd)],
  ],
  inference: () => [
    ["A month", ({ monthly_usd }) => shown(monthly_usd, usd)],
    ["Per million input tokens", ({ token_prices }) => shown(token_prices?.usd_per_million_input_tokens, rate)],
    ["Per million output tokens", ({ token_prices }) => shown(token_prices?.usd_per_million_output_tokens, rate)],
  ],
  run: () => [
    [RATE_NAMES.sticker, ({ rates }) => shown(rates?.sticker_usd, rate)],
    [RATE_NAMES.allIn, ({ rates }) => shown(rates?.all_in_usd, rate)],
    [RATE_NAMES.useful, ({ rates }) => shown(rates?.useful_usd, rate)],
  ],
};

function ApiPrices() {
  const api = scenario.value.options.find(({ kind }) => kind === "api");
  if (!api) {
    return (
      <button type="button" class="link small" onClick={() => addOption({ kind: "api" })}>
        Compare with a per-token API price
      </button>
    );
  }
  return (
    <div class="api-prices">
      <InputField path={`options.${api.id}.usd_per_million_input_tokens`} label="API input" brief />
      <InputField path={`options.${api.id}.usd_per_million_output_tokens`} label="API output" brief />
    </div>
  );
}

export function KeyFigures() {
  const columns = COLUMNS[tab.value]();
  const priced = pricedIn(result.value);
  const against = tab.value === "capacity" && result.value.payback_against;
  return (
    <>
      {tab.value === "inference" && <ApiPrices />}
      {priced.length > 0 && (
        <Scroller label="Key figures">
          <table class={stale.value ? "figures key-figures pending" : "figures key-figures"}>
            <thead>
              <tr>
                <th scope="col">{against ? `Against ${shortLabelOf(against).replace(/^Renting /, "")}` : "Option"}</th>
                {columns.map(([heading]) => (
                  <th scope="col">{heading}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {priced.map((option) => (
                <tr key={option.id} data-option={option.id}>
                  <th scope="row">
                    <span class="swatch" style={{ background: colourOf(option.id) }} />
                    {shortLabelOf(option.id)}
                  </th>
                  {columns.map(([, cell]) => (
                    <td>{cell(option) ?? "–"}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
      )}
    </>
  );
}
