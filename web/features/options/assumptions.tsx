/** All of one option's inputs. */

import { isWithin, keyOf } from "../../../wasm/paths.ts";
import type { Option, OptionSpec } from "../../../wasm/types.ts";
import { plural } from "../../../wasm/wording/format.ts";
import { Group, Groups, hasFaultWithin, inputsUnder } from "../../parts/fields/groups.tsx";
import { type Row, RowsEditor } from "../../parts/fields/rows-editor.tsx";
import { JOB_WIDE_KEYS } from "../../store/job-wide.ts";
import { isEdited } from "../../store/store.ts";
import { Disclosure } from "../../ui/disclosure.tsx";

function nextPoint(points: Row[]): Row {
  const { month = 0, share = 1 } = points.at(-1) ?? {};
  return { month: month + 12, share: Math.round(share * 70) / 100 };
}

function ResaleCurve({ parent, spec }: { parent: string; spec: OptionSpec }) {
  const path = `${parent}.resale_curve`;
  const points = spec.resale_curve?.length ?? 0;
  const gist = points > 0 ? plural(points, "point") : "None of your own";
  return (
    <Disclosure title="Resale curve" gist={gist} edits={Math.min(1, points)} faulty={hasFaultWithin(path)}>
      <p class="small muted">What a server would sell for at each age, as a share of its price.</p>
      <RowsEditor
        path={path}
        noun="point"
        columns={[
          { key: "month", label: "Age in months", type: "number", unit: "months", dimension: "time" },
          { key: "share", label: "Resale value", type: "share", min: 0, max: 1 },
        ]}
        nextRow={nextPoint}
      />
    </Disclosure>
  );
}

function partsOf(option: Option): { heading?: string; parent: string; spec: OptionSpec }[] {
  const parent = `options.${option.id}`;
  const { base, burst, sources } = option;
  return [
    { parent, spec: option },
    ...(base ? [{ heading: "The base", parent: `${parent}.base`, spec: base }] : []),
    ...(burst ? [{ heading: "The burst", parent: `${parent}.burst`, spec: burst }] : []),
    ...(Array.isArray(sources) ? sources : []).flatMap((spec) =>
      typeof spec?.id === "string"
        ? { heading: `The source ${spec.id}`, parent: `${parent}.sources.${spec.id}`, spec }
        : [],
    ),
  ];
}

function Part({ parent, spec, shown }: { parent: string; spec: OptionSpec; shown: string[] }) {
  const paths = inputsUnder(parent).filter((path) => !shown.includes(path));
  const jobWide = paths.filter((path) => JOB_WIDE_KEYS.includes(keyOf(path)));
  return (
    <>
      <Groups paths={paths.filter((path) => !jobWide.includes(path))} />
      {spec.kind === "owned" && <ResaleCurve parent={parent} spec={spec} />}
      {jobWide.length > 0 && (
        <Group title="Exceptions" paths={jobWide} gist="To the costs of the whole job, which are under All inputs" />
      )}
    </>
  );
}

function Parts({ option, shown }: { option: Option; shown: string[] }) {
  return (
    <div>
      {partsOf(option).map(({ heading, parent, spec }) => (
        <div key={parent}>
          {heading && <h4 class="card-part">{heading}</h4>}
          <Part parent={parent} spec={spec} shown={shown} />
        </div>
      ))}
    </div>
  );
}

/** `shown` are the inputs that the card has already. */
export function Assumptions({ option, shown }: { option: Option; shown: string[] }) {
  const edits = partsOf(option)
    .flatMap(({ parent, spec }) => Object.keys(spec).map((key) => `${parent}.${key}`))
    .filter(
      (path) =>
        !/\.(id|kind|base|burst|sources|orders|provider|instance|region|purchase|accelerator|term_months)$/.test(path),
    )
    .filter((path) => isEdited(path) && !shown.some((each) => isWithin(path, each)));
  return (
    <Disclosure title="Assumptions" edits={edits.length} faulty={hasFaultWithin(`options.${option.id}`, shown)}>
      <Parts option={option} shown={shown} />
    </Disclosure>
  );
}
