import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { keyOf, valueAt } from "../../../wasm/paths.ts";
import type { Field } from "../../../wasm/types.ts";
import { asSentence } from "../../../wasm/wording/follow-ups.ts";
import { fieldText, fieldValue } from "../../../wasm/wording/format.ts";
import {
  beganAsExample,
  cameWithOption,
  drafts,
  faultAt,
  fieldAt,
  fieldName,
  isEdited,
  labelOfPath,
  resetInput,
  scenario,
  setInputs,
  startingPoint,
} from "../../store/store.ts";
import { citation, OriginTag } from "../../ui/origin.tsx";
import { middleOf } from "../../ui/reading.ts";
import { catalogChoices } from "./catalog-choices.ts";
import {
  ChoiceList,
  type ControlProps,
  currentValue,
  NumberBox,
  readingOf,
  TextBox,
  TickBox,
  usedInput,
} from "./controls.tsx";
import { Slider } from "./slider.tsx";
import "./field.css";

interface InputFieldProps {
  path: string;
  /** Adds a slider, with every option's cost drawn behind it. */
  slider?: boolean;
  /** Keeps the help and the source behind a button. Sliders always do. */
  brief?: boolean;
  /** By default the field's own, and beside a slider its option's name too. */
  label?: string;
  children?: ComponentChildren;
}

const isNumeric = ({ type }: Field) => type === "number" || type === "whole" || type === "share";

function Control(props: ControlProps) {
  if (isNumeric(props.field)) return <NumberBox {...props} />;
  if (props.field.type === "flag") return <TickBox {...props} />;
  const choices = catalogChoices(props.path);
  return choices || props.field.choices ? <ChoiceList {...props} choices={choices} /> : <TextBox {...props} />;
}

function originOf(path: string): string | undefined {
  if (valueAt(scenario.value, path) !== undefined) {
    if (isEdited(path)) return "yours";
    if (cameWithOption(path)) return undefined;
    return startingPoint.value && !beganAsExample.value ? "shared" : "example";
  }
  const input = usedInput(path);
  if (input?.origin === "derived" && keyOf(path) === "tokens_per_s_per_accelerator") return "estimated";
  return input?.value === null ? undefined : input?.origin;
}

function About({ path, field }: { path: string; field: Field }) {
  const input = usedInput(path);
  const ranged = input?.low !== undefined && input.high !== undefined && input.low < input.high;
  return (
    <>
      {field.help}
      {ranged && ` Plausible range: ${fieldValue(field, input.low ?? 0)} to ${fieldValue(field, input.high ?? 0)}.`}
      {input && <span class="field-source">{citation(input)}</span>}
    </>
  );
}

export function InputField({ path, slider = false, brief = slider, label, children }: InputFieldProps) {
  const id = useId();
  const [explained, setExplained] = useState(false);
  const field = fieldAt(path);
  if (!field) return null;

  const name = label ?? (slider ? labelOfPath(path) : fieldName(path));
  const fault = faultAt(path);
  const draft = drafts.value[path];
  const reading = draft && readingOf(draft.text, path, field);
  const origin = originOf(path);
  const value = currentValue(path);
  const range = scenario.value.ranges?.[path];
  const attributes = { id, "data-path": path, "aria-describedby": `${id}-said ${id}-about`, "aria-invalid": !!fault };

  function reset(): void {
    resetInput(path);
    document.getElementById(id)?.focus({ preventScroll: true });
  }

  return (
    <div class={`field field-${isNumeric(field) ? "number" : field.type}`}>
      <div class="field-title">
        <label for={id}>
          {name} {!name.toLowerCase().includes(field.unit) && <span class="field-unit">{field.unit}</span>}
        </label>
        <span class="field-marks">
          {origin && <OriginTag origin={origin} />}
          {brief && (
            <button type="button" class="link" aria-expanded={explained} onClick={() => setExplained(!explained)}>
              About<span class="visually-hidden"> {name}</span>
            </button>
          )}
          {(isEdited(path) || draft?.problem) && (
            <button type="button" class="link" onClick={reset}>
              Reset<span class="visually-hidden"> {name}</span>
            </button>
          )}
        </span>
      </div>
      <Control path={path} field={field} attributes={attributes} />
      {slider && isNumeric(field) && (
        <Slider
          path={path}
          label={name}
          value={typeof value === "number" ? value : undefined}
          onChange={(moved) => setInputs({ [path]: moved }, { control: path })}
        />
      )}
      <p id={`${id}-said`} class={fault ? "field-said error" : "field-said field-echo"}>
        {fault ? asSentence(fault) : reading && "echo" in reading && reading.echo}
      </p>
      {range && typeof value === "number" && value !== middleOf(range, field) && (
        <p class="field-said muted">The totals use {fieldText(field, value)}.</p>
      )}
      <p id={`${id}-about`} class="field-about" hidden={brief && !explained}>
        <About path={path} field={field} />
      </p>
      {children}
    </div>
  );
}
