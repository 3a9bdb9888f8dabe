import { sliderScale } from "../form/slider-scale.ts";
import { fieldText, usd, usdShort } from "../format.ts";
import { fieldAt, inputAt, labelOfPath, result } from "../state/store.ts";
import { pricedIn } from "../verdict/standing.ts";
import { Awaited } from "../views/fresh.tsx";
import { OptionLines } from "../views/option-lines.tsx";
import { useSweep } from "../whatif/sweep-chart.tsx";

/** Each option's cost along one input, with the present value marked. */
export function CostCurve({ path }: { path: string }) {
  const scale = sliderScale(path);
  const field = fieldAt(path);
  const now = inputAt(path)?.value;
  const label = `${labelOfPath(path)}${field?.unit ? `, ${field.unit}` : ""}`;
  return (
    <Awaited analysis={useSweep(path, scale)} tall>
      {(sweep) => (
        <OptionLines
          title={`Cost against “${labelOfPath(path)}”`}
          x={{ label, format: (value) => fieldText(field, value, false), log: scale.log }}
          y={{ label: "Cost in today's money, USD", format: usdShort, formatFully: usd }}
          series={sweep.options.map(({ id, present_usd }) => ({
            id,
            points: sweep.values.map((x, step) => ({ x, y: present_usd[step] })),
          }))}
          spots={
            typeof now === "number" ? pricedIn(result.value).map(({ id, present_usd: y }) => ({ id, x: now, y })) : []
          }
        />
      )}
    </Awaited>
  );
}
