import { currency } from "../../wasm/wording/currency.ts";
import { fieldText, usd, usdShort } from "../../wasm/wording/format.ts";
import { pricedIn } from "../../wasm/wording/standing.ts";
import { OptionLines } from "../parts/charts/option-lines.tsx";
import { WhenAnswered } from "../parts/charts/pending.tsx";
import { useSweep } from "../parts/charts/sweep-chart.tsx";
import { sliderScale } from "../store/slider-scale.ts";
import { fieldAt, inputAt, labelOfPath, result } from "../store/store.ts";

/** Each option's cost along one input, with the present value marked. */
export function CostCurve({ path }: { path: string }) {
  const scale = sliderScale(path);
  const field = fieldAt(path);
  const now = inputAt(path)?.value;
  const label = `${labelOfPath(path)}${field?.unit ? `, ${field.unit}` : ""}`;
  return (
    <WhenAnswered analysis={useSweep(path, scale)} tall>
      {(sweep) => (
        <OptionLines
          title={`Cost against “${labelOfPath(path)}”`}
          x={{ label, format: (value) => fieldText(field, value, false), log: scale.log }}
          y={{ label: `Cost in today's money, ${currency().code}`, format: usdShort, formatFully: usd }}
          series={sweep.options.map(({ id, present_usd }) => ({
            id,
            points: sweep.values.map((x, step) => ({ x, y: present_usd[step] })),
          }))}
          spots={
            typeof now === "number" ? pricedIn(result.value).map(({ id, present_usd: y }) => ({ id, x: now, y })) : []
          }
        />
      )}
    </WhenAnswered>
  );
}
