/** The controls that narrow the market. */
import { useMemo, useState } from "preact/hooks";
import type { OptionResult } from "../../../wasm/types.ts";
import { CAVEAT_TAGS, caveatsOf } from "../../../wasm/wording/caveats.ts";
import { capitalised, PURCHASES } from "../../../wasm/wording/format.ts";
import { chipName, result, tab } from "../../store/store.ts";
import { type Choice, Select } from "../../ui/select.tsx";
import type { Filter } from "./offer-list.ts";
import { regionWords } from "./offer-table.tsx";

/** The chip filter's entry for the chips of the options being compared. No chip's id has a space. */
const COMPARED = "as compared";

const ALL = { value: "", label: "All" };

function choicesOf(
  offers: OptionResult[],
  key: "provider" | "region" | "accelerator" | "purchase",
  label: (offer: OptionResult) => string,
): Choice[] {
  const examples = new Map(offers.map((offer) => [offer[key] ?? "", offer]));
  examples.delete("");
  return [...examples]
    .map(([value, offer]) => ({ value, label: label(offer) }))
    .sort((a, b) => a.label.localeCompare(b.label, "en"));
}

function choicesFor(offers: OptionResult[]) {
  const caveats = [...new Set(offers.flatMap(caveatsOf))].sort();
  return {
    provider: [ALL, ...choicesOf(offers, "provider", ({ provider = "" }) => provider)],
    region: [ALL, ...choicesOf(offers, "region", regionWords)],
    chip: [
      ALL,
      { value: COMPARED, label: "Those compared" },
      ...choicesOf(offers, "accelerator", ({ accelerator }) => chipName(accelerator)),
    ],
    purchase: [
      ALL,
      ...choicesOf(offers, "purchase", ({ purchase }) => (purchase ? capitalised(PURCHASES[purchase]) : "")),
    ],
    show: [
      { value: "dependable", label: "Dependable" },
      { value: "all", label: "All offers" },
      ...caveats.map((value) => ({ value, label: `Also: ${CAVEAT_TAGS[value]}`, group: "With one catch" })),
    ],
  };
}

export function useFilter(offers: OptionResult[] | undefined) {
  const [search, setSearch] = useState("");
  const [picks, setPicks] = useState({
    provider: "",
    region: "",
    chip: tab.value === "run" ? COMPARED : "",
    purchase: "",
    show: "dependable",
  });
  const compared = [...new Set(result.value.options.flatMap(({ accelerator }) => accelerator ?? []))];
  const chips = picks.chip === COMPARED ? compared : [picks.chip].filter(Boolean);
  const pickers = useMemo(
    () =>
      Object.entries(choicesFor(offers ?? [])).map(([name, choices]) => (
        <Select
          key={name}
          label={capitalised(name)}
          value={picks[name as keyof typeof picks]}
          choices={choices}
          onPick={(value) => setPicks({ ...picks, [name]: value })}
        />
      )),
    [offers, picks],
  );
  const controls = (
    <div class="offer-filters">
      <label class="select">
        <span class="small muted">Search</span>
        <input
          type="search"
          placeholder="h100 europe"
          value={search}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
      </label>
      {pickers}
    </div>
  );
  return { filter: { ...picks, search, chips } as Filter, controls };
}
