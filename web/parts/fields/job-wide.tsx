/** The fields for costs of the whole job. */
import { keyOf, optionIdOf, valueAt } from "../../../wasm/paths.ts";
import { list } from "../../../wasm/wording/format.ts";
import { EVERY_OPTION, JOB_WIDE_KEYS } from "../../store/job-wide.ts";
import { inputMentions, wordsIn } from "../../store/search.ts";
import { fieldAt, nameOf, scenario, setInputs, tab } from "../../store/store.ts";
import { InputField } from "./field.tsx";

const SHORTEST_TELLING_WORD = 4;

/** Those that are offered, and any other that a file has set. */
export function jobWidePaths(): string[] {
  const given = Object.keys(valueAt(scenario.value, EVERY_OPTION) ?? {});
  return [...new Set([...JOB_WIDE_KEYS, ...given])]
    .map((key) => `${EVERY_OPTION}.${key}`)
    .filter((path) => fieldAt(path)?.workloads.includes(tab.value));
}

/** Names the options that this figure does not reach, because they have their own. */
export function Exceptions({ path }: { path: string }) {
  const own = scenario.value.options
    .flatMap(({ id }) => ["", ".base", ".burst"].map((part) => `options.${id}${part}.${keyOf(path)}`))
    .filter((each) => valueAt(scenario.value, each) !== undefined);
  if (own.length === 0) return null;
  function clear(): void {
    setInputs(Object.fromEntries(own.map((each) => [each, undefined])));
    document.querySelector<HTMLElement>(`[data-path="${path}"]`)?.focus({ preventScroll: true });
  }
  return (
    <p class="field-said">
      Set apart for {list([...new Set(own.map((each) => nameOf(optionIdOf(each) ?? "")))])}.{" "}
      <button type="button" class="link" onClick={clear}>
        Use this one for all
      </button>
    </p>
  );
}

/** For a search of the offers that found none: SageMaker, say, is no offer but a charge on top of one. */
export function JobWideMatches({ query }: { query: string }) {
  const words = wordsIn(query).filter((word) => word.length >= SHORTEST_TELLING_WORD);
  const found = jobWidePaths().filter((path) => words.some((word) => inputMentions(path, word)));
  if (found.length === 0) return null;
  return (
    <div class="stack">
      <p>If you mean a cost of the whole job, set it here, and it counts for every option and offer.</p>
      <div class="field-grid">
        {found.map((path) => (
          <InputField key={path} path={path}>
            <Exceptions path={path} />
          </InputField>
        ))}
      </div>
    </div>
  );
}
