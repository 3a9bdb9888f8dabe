/** What a file was understood to hold, shown before anything changes. */
import { batch } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Imported, ImportedModel, ImportedScenario, Refused } from "../../../pricing/import/types.ts";
import { isFaults } from "../../../wasm/faults.ts";
import { isScenario } from "../../../wasm/share/shared.ts";
import type { Scenario, WorkloadKind } from "../../../wasm/types.ts";
import { asSentence } from "../../../wasm/wording/follow-ups.ts";
import { choiceLabel, number, plural, usd } from "../../../wasm/wording/format.ts";
import { shapeRows } from "../../../wasm/wording/model.ts";
import { evaluated, isSlow } from "../../store/evaluation.ts";
import { withoutOutdatedSpeeds } from "../../store/measured.ts";
import { engine, replaceScenario, tab } from "../../store/store.ts";
import { DataTable } from "../../ui/figure.tsx";
import { withModel } from "./apply.ts";
import { changeTab, useAwaited } from "./changes.ts";
import { answer, finish, type Source } from "./job.ts";
import { Actions, FaultList, Remarks } from "./parts.tsx";
import { PricesPreview } from "./prices-preview.tsx";
import { Ask, Columns } from "./questions.tsx";
import { BillPreview, MeasurementPreview, TrafficPreview, UsagePreview } from "./work-previews.tsx";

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

function openScenario(opened: Scenario, others: string[], name: string): void {
  batch(() => {
    for (const each of [...others.map(parsed).filter(isScenario), opened]) replaceScenario(each);
  });
  finish(`Opened ${name}. Undo brings back what was in ${others.length > 0 ? "each" : "this"} tab.`);
}

/** One that names no option is opened on the shortlist. */
function parsed(text: string): unknown {
  try {
    return { options: [], ...JSON.parse(text) };
  } catch {
    return undefined;
  }
}

function ScenarioPreview({ imported: { text, others = [] }, name }: { imported: ImportedScenario; name: string }) {
  const opened = useMemo(() => parsed(text), [text]);
  // The engine words a fault in the text itself best, so it is given the text where it can be.
  const result = useAwaited(text, async () =>
    isScenario(opened) && isSlow(opened) ? evaluated(opened) : engine().evaluate(text),
  );
  if (!result) return <p class="muted">Pricing it…</p>;
  if (isFaults(result)) return <Refusal faults={result.errors} />;
  if (!isScenario(opened)) return <Refusal faults={[{ path: "", message: "Every option needs an id." }]} />;
  const rows = result.options.map(({ label, status, present_usd }) => [
    label,
    present_usd === null ? status : usd(present_usd),
  ]);
  return (
    <>
      <p>
        <strong>A scenario{opened.title && `: ${opened.title}`}.</strong> It takes the place of what is in its tab.
        {others.length > 0 && ` The page also fills ${plural(others.length, "other tab")}.`}
      </p>
      <DataTable title="Its options" table={{ columns: ["Option", "Cost"], rows }} />
      <Remarks notes={result.warnings} />
      <Actions choices={[{ label: "Open it", act: () => openScenario(opened, others, name) }]} />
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

function Contents({ name, imported }: { name: string; imported: Imported }) {
  switch (imported.kind) {
    case "prices":
      return <PricesPreview imported={imported} name={name} />;
    case "model":
      return <ModelPreview imported={imported} />;
    case "usage":
      return <UsagePreview imported={imported} />;
    case "traffic":
      return <TrafficPreview imported={imported} />;
    case "measurement":
      return <MeasurementPreview imported={imported} />;
    case "bill":
      return <BillPreview imported={imported} />;
    case "scenario":
      return <ScenarioPreview imported={imported} name={name} />;
    case "refused":
      if (!imported.question) return <Refusal faults={imported.errors} />;
      return (
        <>
          <p role="status">
            {imported.errors.map(({ path, message }) => asSentence(path ? `${path}: ${message}` : message)).join(" ")}
          </p>
          <Actions choices={[]} />
        </>
      );
  }
}

export function Preview({
  source: { name, answers },
  imported,
  share,
}: {
  source: Source;
  imported: Imported;
  share?: number;
}) {
  const {
    columns,
    adjustments = [],
    question,
  }: Partial<Refused> = imported.kind === "model" || imported.kind === "scenario" ? {} : (imported as Refused);
  const questions = [question ?? [], adjustments.filter(({ option }) => option !== question?.option)].flat();
  return (
    <>
      {share !== undefined && <progress value={share} aria-label="Reading it again" />}
      {share === undefined && <Contents name={name} imported={imported} />}
      {questions.map((asked) => (
        <Ask key={asked.prompt} answers={answers} question={asked} />
      ))}
      {columns && <Columns answers={answers} columns={columns} isRefused={imported.kind === "refused"} />}
      {Object.keys(answers).length > 0 && (
        <p>
          <button type="button" class="link" onClick={() => answer({})}>
            Forget my answers
          </button>
        </p>
      )}
    </>
  );
}
