/** Every input that is not an option's own. */
import { useState } from "preact/hooks";
import { keyOf, optionIdOf, valueAt } from "../../../wasm/paths.ts";
import { currencySign } from "../../../wasm/wording/currency.ts";
import { asSentence } from "../../../wasm/wording/follow-ups.ts";
import { FieldGrid, Group, Groups, inputsUnder } from "../../parts/fields/groups.tsx";
import { jobWidePaths } from "../../parts/fields/job-wide.tsx";
import { ListField } from "../../parts/fields/list-field.tsx";
import { JOB_WIDE_KEYS } from "../../store/job-wide.ts";
import { inputMentions, wordsIn } from "../../store/search.ts";
import { canUndo, faultPath, faults, fieldAt, result, scenario, setInputs, tab, undo } from "../../store/store.ts";
import { lazy } from "../../ui/lazy.tsx";

const AddToPlan = lazy(async () => (await import("./add-to-plan.tsx")).AddToPlan);
const Allowances = lazy(async () => (await import("./money.tsx")).Allowances);
const CurrencyInputs = lazy(async () => (await import("./money.tsx")).CurrencyInputs);

const LEADING_PATHS = ["workload.model", "workload.demand_shape"];

const HAS_OWN_EDITOR =
  /^assume$|\.orders\.|^workload\.(parts\.[^.]+\.)?(model$|demand(_series)?(\.|$))|\.resale_curve(\.|$)|^finance\.(credits|spend_commitments)\./;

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

const MOST_FOUND = 12;

/** The job's own inputs come first, then each option's. */
function Found({ query, own }: { query: string; own: string[] }) {
  const ofOptions = Object.keys(result.value.inputs ?? {}).filter(
    (path) => optionIdOf(path) && !JOB_WIDE_KEYS.includes(keyOf(path)) && keyOf(path) !== "suggested",
  );
  const found = [...own, ...ofOptions].filter((path) => wordsIn(query).every((word) => inputMentions(path, word)));
  return (
    <>
      <FieldGrid paths={found.slice(0, MOST_FOUND)} named />
      <p class="small muted" role="status">
        {found.length === 0 && "No input matches."}
        {found.length > MOST_FOUND && `The first ${MOST_FOUND} of ${found.length}: add a word to narrow them.`}
      </p>
    </>
  );
}

export function AllInputs() {
  const [query, setQuery] = useState("");
  const paths = ["workload", "finance", "constraints"]
    .flatMap(inputsUnder)
    .filter((path) => !LEADING_PATHS.includes(path));
  const jobWide = jobWidePaths();
  return (
    <div class="all-inputs">
      <div class="stack">
        <input
          type="search"
          aria-label="Find an input"
          placeholder="Find an input, such as SageMaker"
          value={query}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        />
        {query.trim() ? (
          <>
            {/credit|commit|edp/i.test(query) && <Allowances />}
            <Found query={query} own={[...paths, ...jobWide]} />
          </>
        ) : (
          <div>
            <Groups paths={paths} />
            <Allowances />
            <Group
              title="Costs of the whole job"
              paths={jobWide}
              gist="Managed service, support, contingency, storage and traffic, for every option and offer"
            />
          </div>
        )}
      </div>
      <div class="stack">
        <Assume />
        <CurrencyInputs />
        <p class="small muted">
          Type figures as you would say them: 300B tokens, 4 weeks, 2 TB or {currencySign()}2.50 per GPU. If you are
          unsure, type a range such as “40 to 70”, and the odds will use it. An empty box goes back to its default.
        </p>
        {tab.value !== "capacity" && <AddToPlan />}
      </div>
    </div>
  );
}
