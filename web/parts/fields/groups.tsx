/** Inputs under the headings that the engine gives them. */

import { isWithin, parentOf, valueAt } from "../../../wasm/paths.ts";
import { fieldValue } from "../../../wasm/wording/format.ts";
import { isJobWide } from "../../store/job-wide.ts";
import {
  description,
  drafts,
  faultPath,
  faults,
  fieldAt,
  fieldName,
  isEdited,
  labelOfPath,
  result,
  scenario,
} from "../../store/store.ts";
import { Disclosure } from "../../ui/disclosure.tsx";
import { currentValue } from "./controls.tsx";
import { InputField } from "./field.tsx";
import { Exceptions } from "./job-wide.tsx";
import { PlacePresets } from "./place-presets.tsx";

const VALUES_IN_GIST = 3;

/** The inputs directly under `parent`: those that apply, and any other that is set or at fault, so that it can be mended. */
export function inputsUnder(parent: string): string[] {
  const given = valueAt(scenario.value, parent);
  const paths = [
    ...Object.keys(result.value.inputs ?? {}),
    ...Object.keys(typeof given === "object" ? (given ?? {}) : {}).map((key) => `${parent}.${key}`),
    ...Object.keys(drafts.value),
    ...faults.value.map(({ path }) => faultPath(path)),
  ];
  const own = new Set(paths.filter((path) => parentOf(path) === parent));
  return description.value.fields.flatMap((field) => {
    const path = `${parent}.${field.key}`;
    return own.has(path) && fieldAt(path) === field && field.key !== "suggested" ? path : [];
  });
}

export const hasFaultWithin = (parent: string, except: string[] = []) =>
  faults.value.map(({ path }) => faultPath(path)).some((path) => isWithin(path, parent) && !except.includes(path));

function gistOf(paths: string[]): string {
  const stated = paths.filter((path) => (currentValue(path) ?? false) !== false);
  return [...new Set([...stated.filter(isEdited), ...stated, ...paths])]
    .slice(0, VALUES_IN_GIST)
    .map((path) => `${fieldName(path)}: ${fieldValue(fieldAt(path), (currentValue(path) ?? null) as never)}`)
    .join(" · ");
}

/** `named` says whose input each is, where those of several options stand together. */
export function FieldGrid({ paths, named = false }: { paths: string[]; named?: boolean }) {
  return (
    <div class="field-grid">
      {paths.map((path) => (
        <InputField key={path} path={path} label={named ? labelOfPath(path) : undefined}>
          <PlacePresets path={path} />
          {isJobWide(path) && <Exceptions path={path} />}
        </InputField>
      ))}
    </div>
  );
}

export function Group({ title, paths, gist }: { title: string; paths: string[]; gist?: string }) {
  const faulty = paths.some((path) => hasFaultWithin(path));
  return (
    <Disclosure title={title} gist={gist ?? gistOf(paths)} edits={paths.filter(isEdited).length} faulty={faulty}>
      <FieldGrid paths={paths} />
    </Disclosure>
  );
}

export function Groups({ paths }: { paths: string[] }) {
  const headingOf = (path: string) => fieldAt(path)?.group ?? "";
  return (
    <>
      {[...new Set(paths.map(headingOf))].map((title) => (
        <Group key={title} title={title} paths={paths.filter((path) => headingOf(path) === title)} />
      ))}
    </>
  );
}
