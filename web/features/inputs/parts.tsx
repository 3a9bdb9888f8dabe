/** The parts of a plan's work, each a line until it is opened. */
import { withoutRanges, withValue } from "../../../wasm/paths.ts";
import type { WorkPart } from "../../../wasm/types.ts";
import { choiceLabel, number, percent, uncapitalised } from "../../../wasm/wording/format.ts";
import { InputField } from "../../parts/fields/field.tsx";
import { Groups, hasFaultWithin, inputsUnder } from "../../parts/fields/groups.tsx";
import { PlainList } from "../../parts/fields/list-field.tsx";
import { NEW_PARTS, withPart } from "../../store/portfolio.ts";
import { catalog, chipName, description, edit, endEdit, inputAt, scenario, setInputs } from "../../store/store.ts";
import { Disclosure } from "../../ui/disclosure.tsx";
import { DemandField } from "./demand.tsx";

const MAIN_KEYS: Record<string, string[]> = {
  capacity: ["accelerators", "utilization", "growth_per_month", "start_month", "end_month", "can_wait"],
  inference: ["requests_per_second", "input_len", "output_len", "growth_per_month", "start_month", "end_month"],
  training: ["tokens", "start_month", "end_month"],
};

function amountOf(part: WorkPart, parent: string): string {
  const model = catalog.value.models.find(({ id }) => id === part.model)?.name ?? "Your model";
  const figure = (key: string) => number(Number(inputAt(`${parent}.${key}`)?.value ?? part[key]));
  if (part.kind === "training") return `${model} on ${figure("tokens")} tokens`;
  if (part.kind === "inference") return `${model}, ${figure("requests_per_second")} requests a second`;
  const chip = chipName(part.accelerator);
  if (part.demand || part.demand_series) return `${chip} chips, by your own levels`;
  const shape = part.demand_shape
    ? uncapitalised(choiceLabel(String(part.demand_shape)))
    : `${percent(Number(part.utilization ?? 1))} busy`;
  return `${figure("accelerators")} ${chip} chips, ${shape}`;
}

function gistOf(part: WorkPart, parent: string): string {
  const { start_month: start, end_month: end, growth_per_month: growth } = part as Record<string, number | undefined>;
  const when = end ? `from month ${start ?? 0} until ${end}` : start && `from month ${start}`;
  const grows = growth && `${growth > 0 ? "up" : "down"} ${percent(Math.abs(growth))} a month`;
  return [amountOf(part, parent), grows, when, part.can_wait && "can wait"].filter(Boolean).join(", ");
}

function OwnSpeeds({ part, parent }: { part: WorkPart; parent: string }) {
  if (!part.speeds) return null;
  const unit = part.kind === "capacity" ? "times the work" : "tokens/s per chip";
  const speeds = Object.entries(part.speeds).map(([chip, speed]) => `${chipName(chip)} ${speed}`);
  return (
    <p class="small muted">
      Your speeds, in {unit}: {speeds.join(", ")}.{" "}
      <button type="button" class="link" onClick={() => setInputs({ [`${parent}.speeds`]: undefined })}>
        Use the estimates
      </button>
    </p>
  );
}

function Part({ part, alone }: { part: WorkPart; alone: boolean }) {
  const parent = `workload.parts.${part.id}`;
  const paths = inputsUnder(parent).filter((path) => !/\.(model|accelerator|demand_shape)$/.test(path));
  const main = (MAIN_KEYS[part.kind] ?? []).map((key) => `${parent}.${key}`).filter((path) => paths.includes(path));
  function remove(): void {
    document.getElementById("answer")?.focus({ preventScroll: true });
    endEdit();
    edit((current) => withValue(withoutRanges(current, parent), parent, undefined));
  }
  return (
    <Disclosure title={part.id} gist={gistOf(part, parent)} faulty={hasFaultWithin(parent)}>
      {part.kind === "capacity" && <DemandField parent={parent} />}
      {typeof part.model === "string" && <PlainList path={`${parent}.model`} />}
      {main.map((path) => (
        <InputField key={path} path={path} brief />
      ))}
      <OwnSpeeds part={part} parent={parent} />
      <div>
        <Groups paths={paths.filter((path) => !main.includes(path))} />
      </div>
      <p class="small">
        <button type="button" class="link" disabled={alone} onClick={remove}>
          Remove {part.id}
        </button>
      </p>
    </Disclosure>
  );
}

export function AddPart() {
  const { fields, limits } = description.value;
  const full = (scenario.value.workload.parts?.length ?? 1) >= (limits.parts ?? Infinity);
  function add(name: string): void {
    endEdit();
    edit((current) => withPart(current, NEW_PARTS[name], fields));
  }
  return (
    <div class="row small">
      <span class="muted">Add:</span>
      {Object.keys(NEW_PARTS).map((name) => (
        <button type="button" class="link" disabled={full} onClick={() => add(name)}>
          <span class="visually-hidden">Add </span>
          {name}
        </button>
      ))}
    </div>
  );
}

export function Parts() {
  const given = scenario.value.workload.parts;
  const parts = Array.isArray(given) ? given.filter((part) => typeof part?.id === "string") : [];
  return (
    <>
      <div class="work-parts">
        {parts.map((part) => (
          <Part key={part.id} part={part} alone={parts.length === 1} />
        ))}
      </div>
      <AddPart />
    </>
  );
}
