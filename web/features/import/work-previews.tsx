/** Usage, traffic, a measured speed and a bill, each with what it would change. */
import { batch } from "@preact/signals";
import type {
  ImportedBill,
  ImportedMeasurement,
  ImportedTraffic,
  ImportedUsage,
} from "../../../pricing/import/types.ts";
import { isFaults } from "../../../wasm/faults.ts";
import { compareBill } from "../../../wasm/imports/compare-bill.ts";
import type { Scenario, WorkloadKind } from "../../../wasm/types.ts";
import { count, date, duration, number, percent, plural, usdCents, usdExact } from "../../../wasm/wording/format.ts";
import { acceleratorsIn, billSummary, measurementSummary, trafficSummary } from "../../../wasm/wording/imports.ts";
import { evaluated } from "../../store/evaluation.ts";
import { chipName, endEdit, scenarios, setInputs, tab } from "../../store/store.ts";
import { DataTable } from "../../ui/figure.tsx";
import { withDemand, withTraffic } from "./apply.ts";
import { addCatalog, changeTab, UNDO, useAwaited, useTrial } from "./changes.ts";
import { finish } from "./job.ts";
import { Actions, Effect, FaultList, Remarks } from "./parts.tsx";

const TABS: Partial<Record<WorkloadKind, string>> = {
  training: "Train a model",
  inference: "Serve a model",
  run: "Price a cluster",
};

const money = (usd: number) => (Math.abs(usd) < 100 ? usdCents : usdExact)(usd);
const moment = (iso: string) => `${date(iso.slice(0, 10))} ${iso.slice(11, 16)}`.trim();

function demandChoices({ demand, trend }: Pick<ImportedUsage, "demand" | "trend">, label: string) {
  const use = (change: (now: Scenario) => Scenario) => () =>
    changeTab(
      "capacity",
      change,
      `Your usage is now ${scenarios.peek().capacity.workload.parts ? "a part of the plan" : "the demand"}.`,
    );
  const choices = [{ label, act: use((now) => withDemand(now, demand)) }];
  if (trend)
    choices.push({
      label: "Use it with its trend",
      act: use((now) => withDemand(now, trend.demand, trend.growth_per_month)),
    });
  return choices;
}

export function UsagePreview({ imported }: { imported: ImportedUsage }) {
  const { demand, span, gaps, peak, mean, jobs, trend } = imported;
  const trial = useTrial(imported, scenarios.value.capacity, (now) => withDemand(now, demand));
  const gapRows = gaps.map(({ from, to, hours }) => [moment(from), moment(to), duration(hours / 24)]);
  const chip = chipName(scenarios.value.capacity.workload.accelerator);
  const when =
    span.from < "1990" ? `over ${duration(span.hours / 24)}` : `from ${moment(span.from)} to ${moment(span.to)}`;
  return (
    <>
      <p>
        <strong>
          Usage: {acceleratorsIn(mean)} on average, and {number(peak)} at the peak.
        </strong>{" "}
        {jobs ? plural(jobs, "job") : plural(span.samples, "sample")} {when}, weighted by time.
        {chip && ` Buy or rent counts them as ${chip}.`}
        {trend &&
          ` It ${trend.growth_per_month > 0 ? "grows" : "shrinks"} by ${percent(Math.abs(trend.growth_per_month))} a month. With that trend, the demand starts from its latest level.`}
      </p>
      {gaps.length > 0 && (
        <details class="notice" open={gaps.length <= 3}>
          <summary>The samples have gaps, {duration(span.gap_hours / 24)} in all.</summary>
          <DataTable title="The longest gaps" table={{ columns: ["From", "To", "Length"], rows: gapRows }} />
        </details>
      )}
      <Remarks notes={imported.notes} skipped={imported.skipped} />
      <Effect trial={trial} />
      <FaultList faults={trial?.faults ?? []} />
      <Actions choices={trial?.faults.length === 0 ? demandChoices(imported, "Use it in Buy or rent") : []} />
    </>
  );
}

export function TrafficPreview({ imported }: { imported: ImportedTraffic }) {
  const change = (now: Scenario) => withTraffic(now, imported);
  const trial = useTrial(imported, scenarios.value.inference, change);
  const act = () => changeTab("inference", change, "Your requests are now the traffic.");
  return (
    <>
      <p>
        <strong>Traffic.</strong> {trafficSummary(imported)}
      </p>
      <Remarks notes={imported.notes} skipped={imported.skipped} />
      <Effect trial={trial} />
      <FaultList faults={trial?.faults ?? []} />
      <Actions choices={trial?.faults.length === 0 ? [{ label: "Use it in Serve a model", act }] : []} />
    </>
  );
}

export function MeasurementPreview({ imported }: { imported: ImportedMeasurement }) {
  const { work, steps_per_second, tokens_per_s_per_accelerator, input_len, output_len } = imported;
  const countsSteps = steps_per_second && tab.value === "run" && scenarios.value.run.workload.steps !== undefined;
  const kind: WorkloadKind = countsSteps ? "run" : work;
  const current = scenarios.value[kind];
  const result = useAwaited(current, () => evaluated(current));
  const [key, speed] = countsSteps
    ? ["steps_per_second", steps_per_second]
    : ["tokens_per_s_per_accelerator", tokens_per_s_per_accelerator];
  const machines = (result && !isFaults(result) ? result.options : []).filter(({ id }) =>
    current.options.some((option) => option.id === id && (option.kind === "cloud" || option.kind === "owned")),
  );
  const use = (id: string, label: string) =>
    batch(() => {
      tab.value = kind;
      endEdit();
      setInputs({ [`options.${id}.${key}`]: Number(speed?.toPrecision(5)) });
      finish(`${label} now runs at your measured speed. ${UNDO}`);
    });
  const lengths =
    input_len && output_len ? `, with about ${count(input_len)} tokens in and ${count(output_len)} out` : "";
  return (
    <>
      <p>
        <strong>A measured speed.</strong> {measurementSummary(imported)}
      </p>
      <Remarks notes={imported.notes} />
      {speed && (
        <fieldset class="stack import-question">
          <legend>Which option was it measured on?</legend>
          <p class="sheet-note">
            It takes the place of the estimate, so {TABS[kind]} must have the same model and precision{lengths}
            {countsSteps && ", and the option as many nodes"}.
            {result && machines.length === 0 && " Add the machine to that tab first."}
          </p>
          <div class="row">
            {machines.map(({ id, label }) => (
              <button key={id} type="button" onClick={() => use(id, label)}>
                {label}
              </button>
            ))}
          </div>
        </fieldset>
      )}
      <Actions choices={[]} />
    </>
  );
}

export function BillPreview({ imported }: { imported: ImportedBill }) {
  const { usage, catalog } = imported;
  const lines = useAwaited(imported, () => compareBill(imported, evaluated));
  const rows = lines?.map(({ label, billed_usd, estimate_usd }) => [
    label,
    money(billed_usd),
    estimate_usd === null ? "no figure" : money(estimate_usd),
  ]);
  function keep(): void {
    addCatalog(catalog, Object.keys(scenarios.peek()) as WorkloadKind[]);
    finish(`The prices that you paid take the place of the list prices. ${UNDO}`);
  }
  const choices = [
    usage ? demandChoices(usage, "Use its usage in Buy or rent") : [],
    catalog.instances ? { label: "Keep the prices paid", act: keep } : [],
  ];
  return (
    <>
      <p>{billSummary(imported)}</p>
      {rows && rows.length > 0 && (
        <DataTable title="The bill beside our estimate" table={{ columns: ["Line", "Billed", "Our estimate"], rows }} />
      )}
      <Remarks notes={imported.notes} skipped={imported.skipped} />
      <Actions choices={choices.flat()} />
    </>
  );
}
