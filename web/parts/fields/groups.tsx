/** Inputs under the headings that the engine gives them. */

import { isWithin, keyOf, parentOf, valueAt } from "../../../wasm/paths.ts";
import { fieldValue } from "../../../wasm/wording/format.ts";
import {
  description,
  drafts,
  faultPath,
  faults,
  fieldAt,
  fieldName,
  isEdited,
  result,
  scenario,
} from "../../store/store.ts";
import { isJobWide } from "../../store/job-wide.ts";
import { Disclosure } from "../../ui/disclosure.tsx";
import { currentValue } from "./controls.tsx";
import { ElectricityPresets } from "./electricity.tsx";
import { InputField } from "./field.tsx";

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
    .map((path) => `${fieldName(path)}: ${fieldValue(fieldAt(path), (currentValue(path) ?? (isJobWide(path) ? "varies" : null)) as never)}`)
    .join(" · ");
}

export function Group({ title, paths }: { title: string; paths: string[] }) {
  const faulty = paths.some((path) => hasFaultWithin(path));
  return (
    <Disclosure title={title} gist={gistOf(paths)} edits={paths.filter(isEdited).length} faulty={faulty}>
      <div class="field-grid">
        {paths.map((path) => (
          <InputField key={path} path={path}>
            {keyOf(path) === "usd_per_kwh" && <ElectricityPresets path={path} />}
          </InputField>
        ))}
      </div>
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
