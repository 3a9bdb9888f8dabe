import type { Fleets, PricedOption, TrainingDetail } from "../../../wasm/types.ts";
import { count, duration, number, percent, plural, usd, usdShort } from "../../../wasm/wording/format.ts";
import { layoutWords } from "../../../wasm/wording/words.ts";
import { guideAt } from "../../parts/charts/inputs.ts";
import { OptionLines } from "../../parts/charts/option-lines.tsx";
import { Comparison, OptionName, pricedOptions } from "../../parts/charts/options.tsx";
import { WhenAnswered } from "../../parts/charts/pending.tsx";
import { RowChart } from "../../parts/charts/row-chart.tsx";
import { useDebouncedAnalysis } from "../../store/debounce.ts";
import { colourOf, nameOf, shortLabelOf } from "../../store/store.ts";
import { Disclosure } from "../../ui/disclosure.tsx";
import { Breakdown, Evidence, Memory } from "./chip-detail.tsx";
import { JOB_MEASURES, JobFindings } from "./job-measures.tsx";

type Trained = PricedOption & { training: TrainingDetail };

/** How far beyond the chosen fleets and the limit the chart looks. The table has every fleet. */
const DAYS_REACH = 2;
const COST_REACH = 1.6;

function CostAgainstDays({ fleets }: { fleets: Fleets }) {
  const finishBy = guideAt("workload.finish_by_days", "x", (days) => `Finish by day ${number(days)}`);
  // A day to finish by counts the wait for a port or a delivery, and a deadline only the run.
  const counted = finishBy.length > 0;
  const waitOf = (id: string) => (counted && pricedOptions().find((option) => option.id === id)?.start_day) || 0;
  const deadline = counted
    ? finishBy
    : guideAt("workload.deadline_days", "x", (days) => `Deadline, ${plural(days, "day")}`);
  const budget = guideAt("workload.budget_usd", "y", (sum) => `Budget, ${usd(sum)}`);
  const chosen = pricedOptions().map(({ id, days = 0, total_usd }) => ({ id, x: waitOf(id) + days, y: total_usd }));
  const series = fleets.options.map(({ id, fleets }) => ({
    id,
    points: fleets.map(({ days, total_usd }) => ({ x: waitOf(id) + days, y: total_usd })).sort((a, b) => a.x - b.x),
  }));
  // An option that misses the deadline or the budget still belongs in view, at its nearest.
  const quickest = series.flatMap(({ points }) => points[0]?.x ?? []);
  const cheapest = series.flatMap(({ points }) => (points.length > 0 ? Math.min(...points.map(({ y }) => y)) : []));
  const right = DAYS_REACH * Math.max(...chosen.map(({ x }) => x), ...deadline.map(({ at }) => at), ...quickest);
  const top = COST_REACH * Math.max(...chosen.map(({ y }) => y), ...budget.map(({ at }) => at), ...cheapest);
  return (
    <OptionLines
      title="What it costs to finish sooner"
      note="Each line runs from a large, quick fleet to a small, slow one. The dot is the fleet chosen. A sawtooth comes from booking whole days or weeks."
      x={{
        label: counted ? "Days until it is done" : "Days of running",
        format: number,
        formatFully: duration,
        domain: [0, right],
      }}
      y={{ label: "Total cost", format: usdShort, formatFully: usd, domain: [0, top] }}
      series={series}
      spots={chosen}
      guides={[...deadline, ...budget]}
      table={() => ({
        columns: ["Option", "Nodes", "Runs for", "Total cost", "Within your limits"],
        rows: fleets.options.flatMap(({ id, fleets }) =>
          fleets.map(({ nodes, days, total_usd, allowed }) => [
            shortLabelOf(id),
            count(nodes),
            duration(days),
            usd(total_usd),
            allowed ? "yes" : "no",
          ]),
        ),
      })}
    />
  );
}

function Speeds({ options }: { options: Trained[] }) {
  const doubt = ({ training }: Trained) => training.high / training.low;
  const widest = options.reduce((most, option) => (doubt(option) > doubt(most) ? option : most));
  const standsOut = options.some((option) => doubt(widest) > 1.1 * doubt(option));
  return (
    <RowChart
      title={standsOut ? `The speed of ${nameOf(widest.id)} is the least certain` : "How fast each chip trains"}
      note="The dot is the estimate. About eight real runs in ten should fall within the band."
      x={{ label: "Tokens a second on each chip", format: number }}
      rows={options.map(({ id, training: { low, high, tokens_per_s_per_accelerator: speed, measured } }) => ({
        label: shortLabelOf(id),
        figure: measured ? `${number(speed)} (yours)` : `${number(speed)} (${number(low)} to ${number(high)})`,
        bars: [{ from: low, to: high, colour: colourOf(id), faint: true }],
        dot: { at: speed, colour: colourOf(id) },
      }))}
      table={{
        columns: ["Option", "Low", "Estimate", "High", "Over a whole run", "Share of peak FLOPs (MFU)"],
        rows: options.map(({ id, training }) => [
          shortLabelOf(id),
          number(training.low),
          number(training.tokens_per_s_per_accelerator),
          number(training.high),
          number(training.sustained_tokens_per_s_per_accelerator),
          training.mfu === null ? null : percent(training.mfu),
        ]),
      }}
    />
  );
}

function Unmeasured({ options }: { options: Trained[] }) {
  const gaps = new Set(options.flatMap(({ training }) => training.unmeasured?.split(/(?<=\.) /) ?? []));
  return gaps.size > 0 ? <p class="notice small">{[...gaps].join(" ")}</p> : null;
}

const STEP_NAMES = {
  compute: "Computing",
  recompute: "Recomputing activations",
  tensor: "Exchanges within a layer",
  context: "Exchanges along a sequence",
  expert: "Routing to experts",
  pipeline: "Waiting on the pipeline",
  data: "Exchanges between copies",
  optimizer: "Updating the weights",
};

function OptionDetail({ option: { id, training } }: { option: Trained }) {
  const { layout, memory_gb: memory, step_seconds: step } = training;
  return (
    <>
      <p class="prose">
        {layout ? layoutWords(layout) : "You gave the speed, so no layout was searched for."} A checkpoint is{" "}
        {number(training.checkpoint_gb)} GB.
        {layout?.compact_optimizer && " To fit, the optimiser's state is kept in 16 bits."}
        {layout?.offloaded_optimizer && " To fit, the optimiser runs in the host's memory, which is slow."}
      </p>
      <div class="view-grid">
        {memory && <Memory id={id} memory={memory} />}
        {step && (
          <Breakdown
            id={id}
            title={(total, { name, share }) =>
              `A step takes ${number(total)} s, ${percent(share)} of it ${name.toLowerCase()}`
            }
            parts={step}
            names={STEP_NAMES}
            unit="s"
            axis="Seconds"
          />
        )}
      </div>
      <Evidence speed={training} name={shortLabelOf(id)} />
    </>
  );
}

export function TrainingViews() {
  const fleets = useDebouncedAnalysis("fleets");
  const options = pricedOptions().filter((option): option is Trained => option.training !== undefined);
  return (
    <>
      <div class="view-grid">
        <WhenAnswered analysis={fleets} tall>
          {(value) => <CostAgainstDays fleets={value} />}
        </WhenAnswered>
        <div class="stack">
          {options.length > 0 && <Speeds options={options} />}
          <Unmeasured options={options} />
          <JobFindings options={options} />
        </div>
      </div>
      {options.length > 0 && (
        <div>
          {options.map((option) => (
            <Disclosure
              key={option.id}
              title={<OptionName id={option.id} />}
              hint="layout, memory, step time and evidence"
            >
              <OptionDetail option={option} />
            </Disclosure>
          ))}
          <Disclosure title="Failures, checkpoints and energy">
            <Comparison title="Failures, checkpoints and energy" options={options} measures={JOB_MEASURES} />
          </Disclosure>
        </div>
      )}
    </>
  );
}
