import { useRef, useState } from "preact/hooks";
import type { Option, OptionSpec, PricedOption } from "../../../wasm/types.ts";
import { asSentence } from "../../../wasm/wording/follow-ups.ts";
import { dateIn, duration, number, rate, usd } from "../../../wasm/wording/format.ts";
import { reasonSentence } from "../../../wasm/wording/reasons.ts";
import { fleet, RATE_NAMES, statusWord } from "../../parts/charts/option-summary.ts";
import { InputField } from "../../parts/fields/field.tsx";
import { Remedies } from "../../parts/fields/remedies.tsx";
import { nodesToMatch } from "../../store/cluster-size.ts";
import {
  addOption,
  isFull,
  colourOf,
  endEdit,
  inputAt,
  labelOf,
  optionResult,
  removeOption,
  result,
  scenario,
  setInputs,
  stale,
} from "../../store/store.ts";
import { goTo } from "../../ui/sections.tsx";
import { Assumptions } from "./assumptions.tsx";
import { OptionPicker } from "./picker.tsx";

const LONGEST_DATED_DAYS = 36_500;

function factsOf(option: PricedOption): [string, string][] {
  const { days, booked_days: booked, rates, total_usd: total } = option;
  const facts: [string, string | false | null | undefined | 0][] = [
    ["Before discounting", usd(total) !== usd(option.present_usd) && usd(total)],
    ["Fleet", option.kind !== "api" && fleet(option)],
    ["Takes", days !== undefined && `${duration(days)}${booked ? `, ${number(booked)} booked` : ""}`],
    ["Started today, done by", days !== undefined && days < LONGEST_DATED_DAYS && dateIn(days)],
    ["A month", option.monthly_usd && usd(option.monthly_usd)],
    [RATE_NAMES.sticker, rates?.sticker_usd && rate(rates.sticker_usd)],
    [RATE_NAMES.allIn, rates?.all_in_usd && rate(rates.all_in_usd)],
    [RATE_NAMES.useful, rates?.useful_usd && rate(rates.useful_usd)],
    ["Due on signing", option.upfront_usd && usd(option.upfront_usd)],
    ["Cash committed", option.committed_usd !== undefined && usd(option.committed_usd)],
  ];
  return facts.filter((fact): fact is [string, string] => !!fact[1]);
}

const PRICE_KEYS: Record<string, string[]> = {
  cloud: ["usd_per_node_hour"],
  owned: ["usd_per_node"],
  api: ["usd_per_million_input_tokens", "usd_per_million_output_tokens"],
};

/** Its price, and whatever it has ever lacked: a box must not vanish at the keystroke that completes the option. */
function useKeyInputs({ id, kind }: Option): string[] {
  const lacked = useRef(new Set<string>());
  const answer = optionResult(id);
  if (answer?.status === "incomplete" && answer.missing) lacked.current.add(answer.missing);
  return [
    ...new Set([
      ...(PRICE_KEYS[kind] ?? []).map((key) => `options.${id}.${key}`),
      ...[...lacked.current].filter(inputAt),
    ]),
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

const WINNER_TAGS = { cost: "lowest estimate", time: "finishes first" };

function Outcome({ id }: { id: string }) {
  const answer = optionResult(id);
  if (!answer) return null;
  const where = [answer.instance, answer.region !== "any" && answer.region].filter(Boolean).join(", ");
  const { winner, objective } = result.value.decision;
  const status = statusWord(answer) || (id === winner ? WINNER_TAGS[objective] : "");
  return (
    <div class={stale.value ? "stack pending" : "stack"}>
      <div>
        <p class="small muted card-where">{where}</p>
        <p class="card-total">
          {answer.status === "ok" && <strong>{usd(answer.present_usd)} </strong>}
          {status && <span class={statusWord(answer) ? "tag origin-assumed" : "tag"}>{status}</span>}
        </p>
      </div>
      {answer.reason && <p class="small card-reason">{reasonSentence(answer)}</p>}
      <Remedies option={answer} />
      {answer.status === "ok" && (
        <dl class="card-facts">
          {factsOf(answer).map(([name, value]) => (
            <div>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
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
    removeOption(option.id);
    goTo("options");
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
        <Outcome id={option.id} />
      </div>
      {keyInputs.map((path) => (
        <InputField key={path} path={path} brief />
      ))}
      <Notes id={option.id} />
      <Assumptions option={option} shown={keyInputs} />
      <div class="row small card-actions">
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
