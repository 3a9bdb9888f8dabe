/** The model: a preset, a bare parameter count or an architecture. */
import type { ModelSpec } from "../../../wasm/types.ts";
import { number } from "../../../wasm/wording/format.ts";
import { catalogChoices } from "../../parts/fields/catalog-choices.ts";
import { InputField } from "../../parts/fields/field.tsx";
import { Group } from "../../parts/fields/groups.tsx";
import { ListField, PlainList } from "../../parts/fields/list-field.tsx";
import { description, result, scenario, setInputs } from "../../store/store.ts";

const PATH = "workload.model";
const BY_COUNT = ":count";
const CUSTOM = ":custom";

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

/** `beside` are the lists that say what is done with it. */
export function ModelField({ beside }: { beside: string[] }) {
  const choice = choiceOf(scenario.value.workload.model);
  const architecture = description.value.fields.filter(({ scope, key }) => scope === "model" && key !== "parameters");
  return (
    <div class="stack">
      <div class="question-lists">
        <ListField
          path={PATH}
          label="Model"
          value={choice}
          about={choice === CUSTOM ? sizeOfModel() : undefined}
          onChange={(chosen) => setInputs({ [PATH]: modelFor(chosen) })}
        >
          {catalogChoices(PATH)?.map(({ value, label }) => (
            <option value={value}>{label}</option>
          ))}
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
      {choice === CUSTOM && <Group title="Architecture" paths={architecture.map(({ key }) => `${PATH}.${key}`)} />}
    </div>
  );
}
