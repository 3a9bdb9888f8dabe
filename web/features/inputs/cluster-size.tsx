/** The size of the cluster being priced. */
import { list, plural } from "../../../wasm/wording/format.ts";
import { pricedIn } from "../../../wasm/wording/standing.ts";
import { InputField } from "../../parts/fields/field.tsx";
import { nodesToMatch } from "../../store/cluster-size.ts";
import { answered, linksOf, nameOf, result, scenario, setInputs } from "../../store/store.ts";
import { isSuggested } from "../../store/suggested.ts";

/** The same hours on fewer chips are less work, and would win for no better reason. */
function Unequal() {
  const [first, ...others] = answered.value.options;
  const chips = (id: string) => pricedIn(result.value).find((option) => option.id === id)?.accelerators;
  const unequal = others
    .filter((option) => !isSuggested(option) && chips(option.id) && chips(option.id) !== chips(first.id))
    .map((option) => ({ id: option.id, nodes: option.nodes, matching: nodesToMatch(option, first, answered.value) }))
    .filter(({ nodes, matching }) => nodes !== matching);
  if (unequal.length === 0 || !chips(first.id)) return null;
  function match(): void {
    document.getElementById("answer")?.focus({ preventScroll: true });
    setInputs(Object.fromEntries(unequal.map(({ id, matching }) => [`options.${id}.nodes`, matching])));
  }
  const size = (id: string) => plural(chips(id) ?? 0, "chip");
  return (
    <p class="notice small">
      This is {size(first.id)}, but {list(unequal.slice(0, 3).map(({ id }) => `${nameOf(id)} has ${size(id)}`))}.{" "}
      <button type="button" class="link" onClick={match}>
        Make them equal
      </button>
    </p>
  );
}

/** Options of one size stay of one size. */
export function ClusterSize() {
  const { options } = scenario.value;
  if (options.length === 0) return null;
  const path = `options.${options[0].id}.nodes`;
  const following = new Set(linksOf(path));
  const alike = options.slice(1).every((each) => isSuggested(each) || following.has(`options.${each.id}.nodes`));
  return (
    <>
      <InputField path={path} label={`Nodes (servers)${alike ? "" : " in the first option"}`} slider />
      <Unequal />
    </>
  );
}
