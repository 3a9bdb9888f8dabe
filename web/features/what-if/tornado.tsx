import type { Sensitivity } from "../../../wasm/types.ts";
import { list, usd, usdShort } from "../../../wasm/wording/format.ts";
import { briefWords, inputWords, longUnit, valueWords } from "../../parts/charts/inputs.ts";
import { OptionName, shown } from "../../parts/charts/options.tsx";
import { WhenAnswered } from "../../parts/charts/pending.tsx";
import { type Row, RowChart } from "../../parts/charts/row-chart.tsx";
import { useDebouncedAnalysis } from "../../store/debounce.ts";
import { colourOf, fieldAt, labelOfPath, nameOf } from "../../store/store.ts";
import { extent } from "../../ui/geometry.ts";

const ROWS_SHOWN = 6;

type Swing = Sensitivity["inputs"][number];

/** A multiple of the estimated speed goes by the name of the speed itself. Its ends say "slower" and "faster". */
const namesake = (path: string) => path.replace(/speed_factor$/, "tokens_per_s_per_accelerator");

const titleOf = ({ path, label }: Swing) => (fieldAt(path) ? labelOfPath(namesake(path)) : label);

function rowFor(swing: Swing, gap: number, [first, second]: [string, string], narrow: boolean): Row {
  const words = narrow ? briefWords : valueWords;
  const [left, right] = [
    { value: swing.low, gap: swing.gap_at_low_usd },
    { value: swing.high, gap: swing.gap_at_high_usd },
  ]
    .map((end) => ({ at: end.gap ?? gap, text: `${words(swing.path, end.value)}${end.gap === null ? "*" : ""}` }))
    .sort((a, b) => a.at - b.at);
  // On a stepped curve both ends can fall to one side of the present gap.
  const [from, to] = extent([left.at, right.at, gap]);
  return {
    label: titleOf(swing),
    figure: narrow ? longUnit(swing.path) : "",
    bars: [
      { from: Math.max(0, from), to: Math.max(0, to), colour: colourOf(first) },
      { from: Math.min(0, from), to: Math.min(0, to), colour: colourOf(second) },
    ],
    ends: [
      { at: from, text: left.text, side: "left" },
      { at: to, text: right.text, side: "right" },
    ],
  };
}

function Swings({ sensitivity: { between, gap_usd: gap, inputs } }: { sensitivity: Sensitivity }) {
  if (!between || gap === null) return <p class="muted">It takes two priced options to see what moves the gap.</p>;
  const saving = `Saving with ${nameOf(between[0])}`;
  if (inputs.length === 0) {
    return <p class="muted">No input with a range moves the gap between {list(between.map(nameOf))}.</p>;
  }
  const top = inputs.slice(0, ROWS_SHOWN);
  const broken = top.some((swing) => swing.gap_at_low_usd === null || swing.gap_at_high_usd === null);
  const gapCell = (at: number | null) => shown(at, usd, "an option drops out") ?? null;
  return (
    <RowChart
      title={`What moves the gap most: ${fieldAt(top[0].path) ? inputWords(namesake(top[0].path)) : top[0].label}`}
      note={
        `Each bar takes one input over its plausible range. The dashed line is today's gap, ${usd(gap)}; ` +
        `past the solid one the answer flips.${broken ? " At a value marked * an option drops out." : ""}`
      }
      x={{ label: saving, format: usdShort }}
      guides={[{ at: 0 }, { at: gap, dashed: true }]}
      rows={(narrow) => top.map((swing) => rowFor(swing, gap, between, narrow))}
      table={{
        columns: ["Input", "Low", saving, "High", saving],
        rows: inputs.map((swing) => [
          titleOf(swing),
          valueWords(swing.path, swing.low),
          gapCell(swing.gap_at_low_usd),
          valueWords(swing.path, swing.high),
          gapCell(swing.gap_at_high_usd),
        ]),
      }}
    >
      <ul class="view-key">
        <li>
          ← Cheaper: <OptionName id={between[1]} />
        </li>
        <li>
          Cheaper: <OptionName id={between[0]} /> →
        </li>
      </ul>
    </RowChart>
  );
}

export function Tornado() {
  return (
    <WhenAnswered analysis={useDebouncedAnalysis("sensitivity")} tall>
      {(sensitivity) => <Swings sensitivity={sensitivity} />}
    </WhenAnswered>
  );
}
