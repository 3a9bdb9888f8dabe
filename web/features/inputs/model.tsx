/** The model: a preset, a bare parameter count or an architecture. */
import { useState } from "preact/hooks";
import type { ModelSpec } from "../../../wasm/types.ts";
import { number } from "../../../wasm/wording/format.ts";
import { layerWords } from "../../../wasm/wording/model.ts";
import { modelChoices } from "../../parts/fields/catalog-choices.ts";
import { InputField } from "../../parts/fields/field.tsx";
import { Group } from "../../parts/fields/groups.tsx";
import { ListField, PlainList } from "../../parts/fields/list-field.tsx";
import { description, result, scenario, setInputs } from "../../store/store.ts";

import { lazy } from "../../ui/lazy.tsx";

const ModelSearch = lazy(async () => (await import("./model-search.tsx")).ModelSearch);

const PATH = "workload.model";
const BY_COUNT = ":count";
const CUSTOM = ":custom";
/** Groups of layers state every other size. */
const BESIDE_GROUPS = ["hidden", "vocab", "tied_embeddings", "causal"];

function choiceOf(model: ModelSpec | undefined): string {
  if (typeof model !== "object") return model ?? BY_COUNT;
  return Object.keys(model ?? {}).some((key) => key !== "parameters") ? CUSTOM : BY_COUNT;
}

/** The two open forms start from the model that was last answered. */
function modelFor(choice: string): ModelSpec {
  const { parameters = 70e9, architecture } = result.value.model ?? {};
  if (choice === BY_COUNT) return { parameters: Number(parameters.toPrecision(3)) };
  return choice === CUSTOM ? { ...architecture } : choice;
}

function sizeOfModel(): string {
  const { parameters, active_parameters: active } = result.value.model ?? {};
  if (!parameters || !active) return "";
  return `${number(parameters)} parameters${active < 0.9 * parameters ? `, ${number(active)} active for each token` : ""}`;
}

function Presets({ chosen }: { chosen: string }) {
  const choices = modelChoices();
  const isUnlisted = !chosen.startsWith(":") && !choices.some(({ value }) => value === chosen);
  return (
    <>
      {isUnlisted && <option value={chosen}>{chosen}</option>}
      {[...new Set(choices.map(({ group }) => group))].map((heading) => (
        <optgroup key={heading} label={heading}>
          {choices
            .filter(({ group }) => group === heading)
            .map(({ value, label }) => (
              <option value={value}>{label}</option>
            ))}
        </optgroup>
      ))}
    </>
  );
}

function Architecture() {
  const groups = result.value.model?.architecture.groups;
  const paths = description.value.fields
    .filter(({ scope, key }) => scope === "model" && (groups ? BESIDE_GROUPS.includes(key) : key !== "parameters"))
    .map(({ key }) => `${PATH}.${key}`);
  return (
    <>
      <Group title="Architecture" paths={paths} />
      {groups && (
        <p class="small muted">{layerWords(groups).join("; ")}. To change the layers, edit the scenario's file.</p>
      )}
    </>
  );
}

/** `beside` are the lists that say what is done with it. */
export function ModelField({ beside }: { beside: string[] }) {
  const choice = choiceOf(scenario.value.workload.model);
  const [searching, setSearching] = useState(false);
  function choose(chosen: string): void {
    setSearching(false);
    setInputs({ [PATH]: modelFor(chosen) });
  }
  return (
    <div class="stack">
      <div class="question-lists">
        <ListField
          path={PATH}
          label="Model"
          value={choice}
          about={choice === CUSTOM ? sizeOfModel() : undefined}
          mark={
            <button type="button" class="link" onClick={() => setSearching(true)}>
              Search<span class="visually-hidden"> the models</span>
            </button>
          }
          onChange={choose}
        >
          <Presets chosen={choice} />
          <optgroup label="Another model">
            <option value={BY_COUNT}>By parameter count</option>
            <option value={CUSTOM}>Custom architecture</option>
          </optgroup>
        </ListField>
        {beside.map((path) => (
          <PlainList key={path} path={path} />
        ))}
      </div>
      {choice === BY_COUNT && <InputField path={`${PATH}.parameters`} brief />}
      {choice === CUSTOM && <Architecture />}
      {searching && <ModelSearch onPick={choose} onClose={() => setSearching(false)} />}
    </div>
  );
}
