/** What a file was understood to hold, shown before anything changes. */
import { batch } from "@preact/signals";
import { useMemo, useState } from "preact/hooks";
import type { Imported, ImportedModel, ImportedUsage, Question } from "../../../pricing/import/index.ts";
import { isFaults } from "../../../wasm/faults.ts";
import { isScenario } from "../../../wasm/share/shared.ts";
import type { Scenario, WorkloadKind } from "../../../wasm/types.ts";
import { choiceLabel, date, duration, number, plural, usd } from "../../../wasm/wording/format.ts";
import { shapeRows } from "../../../wasm/wording/model.ts";
import { evaluated, isSlow } from "../../store/evaluation.ts";
import { withoutOutdatedSpeeds } from "../../store/measured.ts";
import { edit, endEdit, engine, replaceScenario, scenarios, tab } from "../../store/store.ts";
import { DataTable } from "../../ui/figure.tsx";
import { withDemand, withModel } from "./apply.ts";
import { useAwaited, useTrial } from "./changes.ts";
import { finish, read, type Source } from "./job.ts";
import { Actions, Effect, FaultList, Remarks } from "./parts.tsx";
import { PricesPreview } from "./prices-preview.tsx";

const UNDO = "Undo takes it back.";

function changeTab(kind: WorkloadKind, update: (current: Scenario) => Scenario, message: string): void {
  batch(() => {
    tab.value = kind;
    endEdit();
    edit(update);
    finish(`${message} ${UNDO}`);
  });
}

function ModelPreview({ imported: { name, format, architecture, notes } }: { imported: ImportedModel }) {
  const facts = useMemo(() => engine().model(architecture), [architecture]);
  if (isFaults(facts)) return <Refusal faults={facts.errors} />;
  const use = (kind: WorkloadKind, label: string) => ({
    label,
    act: () =>
      changeTab(
        kind,
        (current) => withoutOutdatedSpeeds(current, withModel(current, { name, architecture })),
        `The model is now ${name}.`,
      ),
  });
  const choices = [use("training", "Train this model"), use("inference", "Serve this model")];
  const shape = shapeRows(architecture).map(([key, value]) => `${choiceLabel(key)} ${value}`);
  return (
    <>
      <p>
        <strong>
          {name}: {number(facts.parameters)} parameters
        </strong>
        {facts.active_parameters < facts.parameters && `, of which each token uses ${number(facts.active_parameters)}`}.
        Read as a {format}.
      </p>
      <p class="muted">{shape.join(" · ")}</p>
      <Remarks notes={notes} />
      <Actions choices={tab.value === "inference" ? choices.reverse() : choices} />
    </>
  );
}

const moment = (iso: string) => `${date(iso.slice(0, 10))} ${iso.slice(11, 16)}`.trim();

function UsagePreview({ imported }: { imported: ImportedUsage }) {
  const { demand, span, gaps, peak, mean } = imported;
  const current = scenarios.value.capacity;
  const trial = useTrial(imported, current, (now) => withDemand(now, demand));
  const act = () => changeTab("capacity", (now) => withDemand(now, demand), "Your usage is now the demand.");
  const gapRows = gaps.map(({ from, to, hours }) => [moment(from), moment(to), duration(hours / 24)]);
  return (
    <>
      <p>
        <strong>
          Usage: {number(mean)} accelerators on average, and {number(peak)} at the peak.
        </strong>{" "}
        {plural(span.samples, "sample")} from {moment(span.from)} to {moment(span.to)}, weighted by time.
      </p>
      {gaps.length > 0 && (
        <details class="notice" open={gaps.length <= 3}>
          <summary>
            The samples have gaps, {duration(span.gap_hours / 24)} in all, which count as neither busy nor idle.
          </summary>
          <DataTable title="The longest gaps" table={{ columns: ["From", "To", "Length"], rows: gapRows }} />
        </details>
      )}
      <Remarks notes={imported.notes} skipped={imported.skipped} />
      <Effect trial={trial} />
      <FaultList faults={trial?.faults ?? []} />
      <Actions choices={trial?.faults.length === 0 ? [{ label: "Use it in Buy or rent", act }] : []} />
    </>
  );
}

function openScenario(opened: Scenario, name: string): void {
  replaceScenario(opened);
  finish(`Opened ${name}. Undo brings back what was in this tab.`);
}

/** One that names no option is opened on the shortlist. */
function parsed(text: string): unknown {
  try {
    return { options: [], ...JSON.parse(text) };
  } catch {
    return undefined;
  }
}

function ScenarioPreview({ text, name }: { text: string; name: string }) {
  const opened = useMemo(() => parsed(text), [text]);
  // The engine words a fault in the text itself best, so it is given the text where it can be.
  const answer = useAwaited(text, async () =>
    isScenario(opened) && isSlow(opened) ? evaluated(opened) : engine().evaluate(text),
  );
  if (!answer) return <p class="muted">Pricing it…</p>;
  if (isFaults(answer)) return <Refusal faults={answer.errors} />;
  if (!isScenario(opened)) return <Refusal faults={[{ path: "", message: "Every option needs an id." }]} />;
  const rows = answer.options.map(({ label, status, present_usd }) => [
    label,
    present_usd === null ? status : usd(present_usd),
  ]);
  return (
    <>
      <p>
        <strong>A scenario{opened.title && `: ${opened.title}`}.</strong> It takes the place of what is in its tab.
      </p>
      <DataTable title="Its options" table={{ columns: ["Option", "Cost"], rows }} />
      <Remarks notes={answer.warnings} />
      <Actions choices={[{ label: "Open it", act: () => openScenario(opened, name) }]} />
    </>
  );
}

function Refusal({ faults }: Parameters<typeof FaultList>[0]) {
  return (
    <>
      <FaultList faults={faults} />
      <Actions choices={[]} />
    </>
  );
}

function Ask({ source, question: { option, prompt, choices } }: { source: Source; question: Question }) {
  const [typed, setTyped] = useState("");
  const answer = (value: string) => read({ ...source, answers: { ...source.answers, [option]: value } });
  function submit(event: Event): void {
    event.preventDefault();
    void answer(typed.trim());
  }
  return (
    <fieldset class="stack">
      <legend>{prompt}</legend>
      {choices.length > 0 ? (
        <div class="row">
          {choices.map(({ value, label }) => (
            <button key={value} type="button" onClick={() => answer(value)}>
              {label}
            </button>
          ))}
        </div>
      ) : (
        <form class="copy-row" onSubmit={submit}>
          <input
            type="text"
            required
            aria-label={prompt}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
          <button type="submit">Go on</button>
        </form>
      )}
    </fieldset>
  );
}

export function Preview({ source, imported }: { source: Source; imported: Imported }) {
  switch (imported.kind) {
    case "prices":
      return <PricesPreview imported={imported} name={source.name} />;
    case "model":
      return <ModelPreview imported={imported} />;
    case "usage":
      return <UsagePreview imported={imported} />;
    case "scenario":
      return <ScenarioPreview text={imported.text} name={source.name} />;
    case "refused":
      if (!imported.question) return <Refusal faults={imported.errors} />;
      return (
        <>
          <Remarks notes={imported.errors.map(({ path, message }) => (path ? `${path}: ${message}` : message))} />
          <Ask source={source} question={imported.question} />
          <Actions choices={[]} />
        </>
      );
  }
}
