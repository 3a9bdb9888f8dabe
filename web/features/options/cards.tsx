import { useRef, useState } from "preact/hooks";
import type { Option, OptionSpec } from "../../../wasm/types.ts";
import { asSentence } from "../../../wasm/wording/follow-ups.ts";
import { date } from "../../../wasm/wording/format.ts";
import { reasonSentence } from "../../../wasm/wording/reasons.ts";
import { InputField } from "../../parts/fields/field.tsx";
import { Remedies } from "../../parts/fields/remedies.tsx";
import { nodesToMatch } from "../../store/cluster-size.ts";
import { keepOption } from "../../store/shortlist.ts";
import {
  addOption,
  colourOf,
  endEdit,
  inputAt,
  isFull,
  labelOf,
  optionResult,
  removeOption,
  scenario,
  setInputs,
  stale,
} from "../../store/store.ts";
import { isSuggested } from "../../store/suggested.ts";
import { goTo } from "../../ui/sections.tsx";
import { Assumptions } from "./assumptions.tsx";
import { OptionPicker } from "./picker.tsx";

const PRICE_KEYS: Record<string, string[]> = {
  cloud: ["usd_per_node_hour"],
  owned: ["usd_per_node"],
  api: ["provider", "usd_per_million_input_tokens", "usd_per_million_cached_tokens", "usd_per_million_output_tokens"],
};

const FINANCING_KEYS: Record<string, string[]> = {
  loan: ["usd_per_node", "loan_share", "loan_rate", "loan_months"],
  lease: ["lease_usd_per_node_month", "lease_months"],
};

function termKeys({ kind, financing, quoted_on: quoted, purchase, already_owned: spent }: Option): string[] {
  if (kind === "owned" && !spent) return ["financing", ...(FINANCING_KEYS[String(financing)] ?? PRICE_KEYS.owned)];
  return [...(PRICE_KEYS[kind] ?? []), ...(quoted && purchase === "commitment" ? ["term_months", "prepay_share"] : [])];
}

/** Its terms, and whatever it has ever lacked: a box must not vanish at the keystroke that completes the option. */
function useKeyInputs(option: Option): string[] {
  const { id } = option;
  const lacked = useRef(new Set<string>());
  const answer = optionResult(id);
  if (answer?.status === "incomplete" && answer.missing) lacked.current.add(answer.missing);
  return [
    ...new Set([...termKeys(option).map((key) => `options.${id}.${key}`), ...[...lacked.current].filter(inputAt)]),
  ];
}

function Heading({ option, renaming, onDone }: { option: Option; renaming: boolean; onDone: () => void }) {
  if (!renaming) return <h3>{labelOf(option.id)}</h3>;
  const path = `options.${option.id}.label`;
  return (
    <input
      type="text"
      class="card-name"
      aria-label="Name of this option"
      data-path={path}
      value={option.label ?? ""}
      placeholder={labelOf(option.id)}
      ref={(input) => void (input && document.activeElement !== input && input.focus())}
      onInput={({ currentTarget }) => setInputs({ [path]: currentTarget.value || undefined }, { control: path })}
      onKeyDown={({ key }) => (key === "Enter" || key === "Escape") && goTo(`option-${option.id}`)}
      onBlur={onDone}
    />
  );
}

function whereIs({ id, kind, sources }: Option): string {
  if (kind === "plan")
    return sources?.length ? "It mixes its own sources" : "It mixes the other options, at their prices";
  const { instance, region, quoted_on: day } = optionResult(id) ?? {};
  return [instance, region !== "any" && region, day && (day === "undated" ? "An undated quote" : `Quoted ${date(day)}`)]
    .filter(Boolean)
    .join(", ");
}

/** Its figures are in the side-by-side table. Here is only what stands in its way, beside the inputs that may mend it. */
function Standing({ id }: { id: string }) {
  const answer = optionResult(id);
  if (!answer?.reason) return null;
  return (
    <div class={stale.value ? "stack pending" : "stack"}>
      <p class="small card-reason">{reasonSentence(answer)}</p>
      <Remedies option={answer} />
    </div>
  );
}

function Notes({ id }: { id: string }) {
  const answer = optionResult(id);
  if (answer?.status !== "ok" || !answer.notes?.length) return null;
  return (
    <ul class="small muted card-notes">
      {answer.notes.map((note) => (
        <li>{asSentence(note)}</li>
      ))}
    </ul>
  );
}

/** Edits to the old machine would be wrong for the new one, so only the size of a cluster carries over. */
function swap(old: Option, spec: OptionSpec): void {
  const { id } = old;
  const size = scenario.value.workload.kind === "run" && { nodes: nodesToMatch(spec, old, scenario.value) };
  setInputs({ [`options.${id}`]: { id, ...size, ...spec } });
  goTo(`option-${id}`);
}

function Card({ option }: { option: Option }) {
  const [doing, setDoing] = useState<"renaming" | "swapping" | undefined>(undefined);
  const keyInputs = useKeyInputs(option);
  const label = labelOf(option.id);
  function done(): void {
    setDoing(undefined);
    endEdit();
  }
  function remove(): void {
    document.getElementById("cards")?.focus({ preventScroll: true });
    removeOption(option.id);
  }
  function keep(): void {
    document.getElementById(`option-${option.id}`)?.focus({ preventScroll: true });
    keepOption(option.id);
  }
  const action = (name: string, act: () => void, disabled = false) => (
    <button type="button" class="link" disabled={disabled} onClick={act}>
      {name}
      <span class="visually-hidden"> {label}</span>
    </button>
  );
  return (
    <article class="card" id={`option-${option.id}`} tabIndex={-1} style={{ borderTopColor: colourOf(option.id) }}>
      <div>
        <Heading option={option} renaming={doing === "renaming"} onDone={done} />
        <p class="small muted card-where">
          {whereIs(option)} {isSuggested(option) && <span class="tag">suggested</span>}
        </p>
      </div>
      {keyInputs.map((path) => (
        <InputField key={path} path={path} brief />
      ))}
      <Standing id={option.id} />
      <Notes id={option.id} />
      <Assumptions option={option} shown={keyInputs} />
      <div class="row small card-actions">
        {isSuggested(option) && action("Keep", keep)}
        {action("Change", () => setDoing("swapping"))}
        {action("Rename", () => setDoing("renaming"))}
        {action(
          "Duplicate",
          () => goTo(`option-${addOption({ ...option, label: `${label.slice(0, 70)} (copy)` })}`),
          isFull(),
        )}
        {action("Remove", remove, scenario.value.options.length === 1)}
      </div>
      {doing === "swapping" && (
        <OptionPicker
          title="Change this option"
          start={option.kind}
          onPick={(spec) => swap(option, spec)}
          onClose={done}
        />
      )}
    </article>
  );
}

export function OptionCards() {
  return (
    <div class="cards">
      {scenario.value.options.map((option) => (
        <Card key={option.id} option={option} />
      ))}
    </div>
  );
}
