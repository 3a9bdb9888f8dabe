/** What training and serving both show of one option: its memory, and what its speed estimate rests on. */
import type { PublishedRun, Speed } from "../../../wasm/types.ts";
import { choiceLabel, count, number, percent } from "../../../wasm/wording/format.ts";
import { RowChart } from "../../parts/charts/row-chart.tsx";
import { catalog, chipName, colourOf } from "../../store/store.ts";
import { Scroller } from "../../ui/figure.tsx";
import { CopiesRead, SourceOf } from "../../ui/sources.tsx";

interface BreakdownProps {
  id: string;
  title: (total: number, largest: { name: string; share: number }) => string;
  parts: Record<string, number>;
  names: Record<string, string>;
  unit: string;
  axis: string;
  /** The end of the axis, marked with a line. */
  limit?: number;
}

/** Parts of a whole, each bar starting where the last one ended. */
export function Breakdown({ id, title, parts, names, unit, axis, limit }: BreakdownProps) {
  let total = 0;
  const steps = Object.entries(parts)
    .filter(([, size]) => size > 0)
    .sort(([, a], [, b]) => b - a)
    .map(([key, size]) => {
      const from = total;
      total += size;
      return { name: names[key] ?? choiceLabel(key), size, from, to: total };
    });
  if (steps.length === 0) return null;
  return (
    <RowChart
      title={title(total, { name: steps[0].name, share: steps[0].size / total })}
      x={{ label: axis, format: number }}
      guides={limit === undefined ? [] : [{ at: limit }]}
      rows={steps.map(({ name, size, from, to }) => ({
        label: name,
        figure: `${number(size)} ${unit}`,
        bars: [{ from, to, colour: colourOf(id) }],
      }))}
      table={{
        columns: ["Part", axis, "Share"],
        rows: steps.map(({ name, size }) => [name, number(size), percent(size / total)]),
      }}
    />
  );
}

const MEMORY_NAMES = {
  optimizer: "Optimiser state",
  activations: "Activations",
  cache: "Context of open requests (KV cache)",
};

export function Memory({ id, memory: { capacity, ...parts } }: { id: string; memory: Record<string, number> }) {
  return (
    <Breakdown
      id={id}
      title={(total) => `Each chip holds ${number(total)} GB of its ${number(capacity)} GB`}
      parts={parts}
      names={MEMORY_NAMES}
      unit="GB"
      axis="GB on each chip"
      limit={capacity}
    />
  );
}

function sourceOf({ source }: PublishedRun) {
  const { sources } = catalog.value;
  return { source: Object.hasOwn(sources, source) ? sources[source] : source };
}

export function Evidence({ speed, name }: { speed: Speed; name: string }) {
  const runs = speed.nearest_runs;
  return (
    <>
      <p class="prose">
        <strong>
          {number(speed.tokens_per_s_per_accelerator)} tokens/s per chip
          {speed.high > speed.low && `, likely ${number(speed.low)} to ${number(speed.high)}`}.
        </strong>{" "}
        {speed.evidence}
      </p>
      {runs.length > 0 && (
        <Scroller label={`Published runs nearest to ${name}`}>
          <table class="runs">
            <caption>The nearest published runs</caption>
            <thead>
              <tr>
                <th scope="col">Run and source</th>
                <th scope="col" class="number">
                  Tokens/s per chip
                </th>
              </tr>
            </thead>
            <tbody>
              {runs.map((run) => (
                <tr key={run.id}>
                  <th scope="row">
                    {run.model} on {count(run.accelerators)} × {chipName(run.accelerator)}
                    <span class="meaning">
                      {[
                        run.method && choiceLabel(run.method),
                        choiceLabel(run.precision),
                        `${count(run.length)} tokens long`,
                        run.software,
                        run.flag.replaceAll("_", " "),
                      ]
                        .filter(Boolean)
                        .join(" · ")}
                    </span>
                    <span class="meaning">
                      <SourceOf cited={sourceOf(run)} />
                    </span>
                  </th>
                  <td class="number">{number(run.tokens_per_s_per_accelerator)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
      )}
      <CopiesRead cited={runs.map(sourceOf)} />
    </>
  );
}
