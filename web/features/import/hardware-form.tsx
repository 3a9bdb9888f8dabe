import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Fault } from "../../../wasm/types.ts";
import { unitShown } from "../../../wasm/wording/currency.ts";
import { catalog, tab } from "../../store/store.ts";
import { addCatalog, faultsOfAdding } from "./changes.ts";
import { type HardwareText, hardwareFrom, questionsFor, readAnswer } from "./hardware.ts";
import { finish, job } from "./job.ts";
import { FaultList } from "./parts.tsx";

const SOFTWARE = { cuda: "CUDA", rocm: "ROCm", neuron: "Neuron", xla: "XLA (TPU)", gaudi: "Gaudi" };
const DEALS = { buy: "Buy it", rent: "Rent it by the hour" };

interface EntryProps {
  name: string;
  label: ComponentChildren;
  choices?: [value: string, label: string][];
  said?: string;
  problem?: string;
}

export function HardwareForm() {
  const [text, setText] = useState<HardwareText>({ name: "", chip: "", software: "cuda", deal: "buy", per_node: "8" });
  const [submitted, setSubmitted] = useState(false);
  const [faults, setFaults] = useState<Fault[]>([]);

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    setSubmitted(true);
    const hardware = hardwareFrom(text, new Date().toISOString().slice(0, 10));
    if (!hardware) {
      const form = event.currentTarget as HTMLElement;
      setTimeout(() => form.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus());
      return;
    }
    const refused = await faultsOfAdding(hardware.catalog, hardware.option);
    if (job.peek()?.step !== "defining") return;
    setFaults(refused);
    if (refused.length > 0) return;
    addCatalog(hardware.catalog, [tab.peek()], hardware.option);
    finish(`${text.name} is in the comparison.`);
  }

  function entry({ name, label, choices, said, problem }: EntryProps) {
    const id = `hardware-${name}`;
    const fault = submitted && problem;
    const control = {
      id,
      value: text[name] ?? "",
      onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
        setText({ ...text, [name]: currentTarget.value }),
    };
    return (
      <div key={name} class="sheet-field">
        <label for={id}>{label}</label>
        {choices ? (
          <select {...control}>
            {choices.map(([value, words]) => (
              <option value={value}>{words}</option>
            ))}
          </select>
        ) : (
          <input {...control} type="text" autocomplete="off" aria-invalid={!!fault} aria-describedby={`${id}-said`} />
        )}
        <p id={`${id}-said`} class={fault ? "sheet-note error" : "sheet-note"}>
          {fault || said}
        </p>
      </div>
    );
  }

  const chips = catalog.value.accelerators
    .filter(({ software }) => software !== "cpu")
    .map(({ id, name = id }): [string, string] => [id, name]);
  return (
    <form class="stack" noValidate onSubmit={submit}>
      <p>
        No published run stands behind a new chip, so its speed is estimated from these figures alone. If you have
        measured it, put that in its option afterwards.
      </p>
      <div class="hardware-grid">
        {entry({ name: "name", label: "Name", problem: text.name.trim() ? undefined : "Give it a name." })}
        {entry({ name: "chip", label: "Chip", choices: [["", "A new chip"], ...chips] })}
        {entry({ name: "deal", label: "You would", choices: Object.entries(DEALS) })}
        {!text.chip && entry({ name: "software", label: "Software", choices: Object.entries(SOFTWARE) })}
        {questionsFor(text).map((question) => {
          const { key, label, unit, optional } = question;
          const caption = (
            <>
              {label} <span class="sheet-note">{optional ? `${unit}, optional` : unitShown(unit)}</span>
            </>
          );
          return entry({ name: key, label: caption, ...readAnswer(text[key], question) });
        })}
      </div>
      <FaultList faults={faults} />
      <p>
        <button type="submit" class="primary">
          Add it to the comparison
        </button>
      </p>
    </form>
  );
}
