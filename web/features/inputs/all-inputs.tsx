/** Every input that is not an option's own. */
import { valueAt } from "../../../wasm/paths.ts";
import { asSentence } from "../../../wasm/wording/follow-ups.ts";
import { Groups, inputsUnder } from "../../parts/fields/groups.tsx";
import { ListField } from "../../parts/fields/list-field.tsx";
import { canUndo, faultPath, faults, fieldAt, scenario, setInputs, tab, undo } from "../../store/store.ts";
import { SendJob } from "./send-job.tsx";

const LEADING_PATHS = ["workload.model", "workload.demand_shape"];

const HAS_OWN_EDITOR = /^assume$|^workload\.(model$|demand(_series)?(\.|$))|\.resale_curve(\.|$)/;

/** Faults that no field can show, such as an unknown key in an imported file. */
export function StrayFaults() {
  const stray = faults.value.filter(({ path }) => !fieldAt(faultPath(path)) && !HAS_OWN_EDITOR.test(path));
  if (stray.length === 0) return null;
  return (
    <div class="notice stack">
      {stray.map(({ path, message }) => (
        <p>
          {path && <code>{path}: </code>}
          {asSentence(message)}{" "}
          {path.includes(".") && valueAt(scenario.value, path) !== undefined && (
            <button type="button" class="link" onClick={() => setInputs({ [path]: undefined })}>
              Remove it
            </button>
          )}
        </p>
      ))}
      {canUndo.value && (
        <p>
          <button type="button" onClick={undo}>
            Undo the last change
          </button>
        </p>
      )}
    </div>
  );
}

function Assume() {
  const bare = scenario.value.assume === "nothing";
  return (
    <ListField
      path="assume"
      label="Where you give no figure"
      value={bare ? "nothing" : "typical"}
      onChange={(choice) => setInputs({ assume: choice === "nothing" ? choice : undefined })}
      about={
        bare
          ? "Only list prices and what you type count. Use this to check a quote or somebody else's arithmetic."
          : "Storage, traffic, staff, failures and other overheads take typical values, each marked as assumed."
      }
    >
      <option value="typical">Assume what is typical</option>
      <option value="nothing">Assume nothing</option>
    </ListField>
  );
}

export function AllInputs() {
  const paths = ["workload", "finance", "constraints"]
    .flatMap(inputsUnder)
    .filter((path) => !LEADING_PATHS.includes(path));
  return (
    <div class="all-inputs">
      <div>
        <Groups paths={paths} />
      </div>
      <div class="stack">
        <Assume />
        <p class="small muted">
          Type numbers as you would say them: 70B, 2T, $1,200 or 55%. If you are unsure, type a range such as “40 to
          70”, and the odds will use it. An empty box goes back to its default. Each option's own assumptions are on its
          card.
        </p>
        {tab.value === "training" && <SendJob />}
      </div>
    </div>
  );
}
