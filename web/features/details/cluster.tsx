import type { PricedOption } from "../../../wasm/types.ts";
import { rate, usdShort } from "../../../wasm/wording/format.ts";
import { Comparison, pricedOptions } from "../../parts/charts/options.tsx";
import { RowChart } from "../../parts/charts/row-chart.tsx";
import { colourOf, nameOf, result, shortLabelOf } from "../../store/store.ts";
import { JOB_MEASURES, JobFindings } from "./job-measures.tsx";

type Rated = PricedOption & Required<Pick<PricedOption, "rates">>;

function RateLadder({ options }: { options: Rated[] }) {
  const { id, rates } = options.find((option) => option.id === result.value.decision.winner) ?? options[0];
  const listed = rates.sticker_usd === null ? "" : `, against a price of ${rate(rates.sticker_usd)}`;
  return (
    <RowChart
      title={`A useful chip-hour costs ${rate(rates.useful_usd)} with ${nameOf(id)}${listed}`}
      note={
        "The solid bar is the seller's price. The pale one adds storage, traffic and the rest: the all-in rate. " +
        "The dot spreads that bill over the useful hours alone."
      }
      x={{ label: "For one chip for an hour", format: usdShort, domain: [0, Math.max(...options.map(highest))] }}
      rows={options.map(({ id, rates: { sticker_usd, all_in_usd, useful_usd } }) => ({
        label: shortLabelOf(id),
        figure: [sticker_usd, all_in_usd, useful_usd].flatMap((step) => (step === null ? [] : rate(step))).join(" → "),
        bars: [
          { from: 0, to: all_in_usd, colour: colourOf(id), faint: true },
          { from: 0, to: sticker_usd ?? 0, colour: colourOf(id) },
        ],
        dot: { at: useful_usd, colour: "var(--ink)" },
      }))}
      table={{
        columns: ["Option", "Price", "All in", "Useful"],
        rows: options.map(({ id, rates: { sticker_usd, all_in_usd, useful_usd } }) => [
          shortLabelOf(id),
          sticker_usd === null ? null : rate(sticker_usd),
          rate(all_in_usd),
          rate(useful_usd),
        ]),
      }}
    />
  );
}

const highest = ({ rates }: Rated) => Math.max(rates.sticker_usd ?? 0, rates.all_in_usd, rates.useful_usd);

export function ClusterViews() {
  const options = pricedOptions().filter((option): option is Rated => option.rates !== undefined);
  if (options.length === 0) return null;
  return (
    <>
      <div class="view-grid">
        <RateLadder options={options} />
        <div class="stack">
          <JobFindings options={options} />
        </div>
      </div>
      <div class="stack">
        <h3>Where the hours go</h3>
        <Comparison title="Where the hours go" options={options} measures={JOB_MEASURES} />
      </div>
    </>
  );
}
