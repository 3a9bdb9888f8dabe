/** Every offer in the catalogue, priced for this workload. */
import { useMemo, useState } from "preact/hooks";
import type { OptionResult, PricedOption, Result } from "../../../wasm/types.ts";
import { capitalised, count, list, PURCHASES, plural } from "../../../wasm/wording/format.ts";
import { Awaited } from "../../parts/charts/fresh.tsx";
import { type Choice, Disclosure, Picker } from "../../parts/charts/options.tsx";
import { useRestedAnalysis } from "../../store/debounce.ts";
import { chipName, result, stale, tab } from "../../store/store.ts";
import {
  CAVEATS,
  type Caveat,
  caveatsOf,
  cheaperOffer,
  type Filter,
  foldRegions,
  isAllowed,
  matches,
} from "./offer-list.ts";
import { OfferPlot } from "./offer-plot.tsx";
import { addOffer, OfferTable, regionWords } from "./offer-table.tsx";
import "./offers.css";

const useRanking = () => useRestedAnalysis("rank", { brief: true }, { enabled: result.value.options.length > 0 });

export interface CheaperOffer {
  offer: PricedOption;
  /** As a share of the winner's present cost. */
  saving: number;
  add: () => void;
}

/** For the verdict. Null if there is none, and while the ranking is out of date. */
export function useCheaperOffer(): CheaperOffer | null {
  const { value, pending } = useRanking();
  const found = value && !pending && !stale.value && cheaperOffer(value, result.value, tab.value);
  return found ? { ...found, add: () => addOffer(found.offer) } : null;
}

const CAVEAT_MEANINGS: Record<Caveat, string> = {
  spot: "can be taken back at any time",
  marketplace: "other people's machines",
  conditional: "holds only on a condition",
};

/** The chip filter's entry for the chips of the options being compared. No chip's id has a space. */
const COMPARED = "as compared";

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

function useFilter(offers: OptionResult[] | undefined) {
  const [picks, setPicks] = useState({
    provider: "",
    region: "",
    chip: tab.value === "run" ? COMPARED : "",
    purchase: "",
  });
  const [allowed, setAllowed] = useState<Caveat[]>([]);
  const compared = [...new Set(result.value.options.flatMap(({ accelerator }) => accelerator ?? []))];
  const chips = picks.chip === COMPARED ? compared : [picks.chip].filter(Boolean);
  const filter: Filter = { ...picks, chips, allowed };

  const pickers = useMemo(() => {
    const picker = (name: keyof typeof picks, choices: Choice[]) => (
      <Picker
        label={capitalised(name)}
        value={picks[name]}
        choices={[{ value: "", label: "All" }, ...choices]}
        onPick={(value) => setPicks({ ...picks, [name]: value })}
      />
    );
    const all = offers ?? [];
    return (
      <div class="offer-filters">
        {picker(
          "provider",
          choicesOf(all, "provider", ({ provider = "" }) => provider),
        )}
        {picker("region", choicesOf(all, "region", regionWords))}
        {picker("chip", [
          { value: COMPARED, label: "Those compared" },
          ...choicesOf(all, "accelerator", ({ accelerator }) => chipName(accelerator)),
        ])}
        {picker(
          "purchase",
          choicesOf(all, "purchase", ({ purchase }) => (purchase ? capitalised(PURCHASES[purchase]) : "")),
        )}
      </div>
    );
  }, [offers, picks]);

  const controls = (
    <div class="stack">
      {pickers}
      <fieldset class="row">
        <legend class="visually-hidden">Also show</legend>
        {CAVEATS.map((caveat) => (
          <label key={caveat} class="offer-tick">
            <input
              type="checkbox"
              checked={allowed.includes(caveat)}
              onChange={({ currentTarget }) =>
                setAllowed(currentTarget.checked ? [...allowed, caveat] : allowed.filter((other) => other !== caveat))
              }
            />
            <span>
              Show {caveat} <span class="small muted">({CAVEAT_MEANINGS[caveat]})</span>
            </span>
          </label>
        ))}
      </fieldset>
    </div>
  );
  // To ask for spot by name is to ask to see it.
  return {
    filter: picks.purchase === "spot" ? { ...filter, allowed: [...allowed, "spot" as const] } : filter,
    controls,
  };
}

function sift(ranking: Result, filter: Filter) {
  const matching = ranking.options.filter((offer) => matches(offer, filter));
  const priced = matching.filter((offer) => offer.status === "ok");
  const hidden = priced.filter((offer) => !isAllowed(offer, filter));
  return {
    groups: foldRegions(priced.filter((offer) => isAllowed(offer, filter))),
    hidden: hidden.length,
    hiddenAs: CAVEATS.filter(
      (caveat) => !filter.allowed.includes(caveat) && hidden.some((offer) => caveatsOf(offer).includes(caveat)),
    ),
    unpriced: foldRegions(matching.filter((offer) => offer.status !== "ok")),
  };
}

function Ranking({ ranking, filter }: { ranking: Result; filter: Filter }) {
  const { groups, hidden, hiddenAs, unpriced } = useMemo(
    () => sift(ranking, filter),
    [ranking, JSON.stringify(filter)],
  );
  const unequal =
    tab.value === "run" &&
    new Set(groups.map(([{ accelerator, accelerators }]) => `${accelerators} ${accelerator}`)).size > 1;
  return (
    <div class="stack">
      <p class="offer-count small muted">
        {count(groups.flat().length)} of {plural(ranking.options.length, "offer")}, in {plural(groups.length, "row")}.
        {hidden > 0 && ` Hidden as ${list(hiddenAs, "or")}: ${count(hidden)}.`}
      </p>
      {unequal && (
        <p class="notice">
          These rows buy the same hours on different fleets, which is not the same work. Train a model compares chips
          fairly.
        </p>
      )}
      {groups.length === 0 ? (
        <p>No priced offer passes these filters.</p>
      ) : (
        <div class="view-grid">
          <OfferTable title="Offers, cheapest first" outcome="Present cost" groups={groups} />
          <OfferPlot offers={groups.map(([best]) => best)} />
        </div>
      )}
      {unpriced.length > 0 && (
        <Disclosure
          title="Offers that cannot be priced or cannot do this"
          hint={`${count(unpriced.flat().length)}, with reasons`}
        >
          <OfferTable title="Offers without a price" outcome="Why" groups={unpriced} />
        </Disclosure>
      )}
    </div>
  );
}

export function AllOffers() {
  const ranking = useRanking();
  const { filter, controls } = useFilter(ranking.value?.options);
  return (
    <div class="all-offers stack">
      {controls}
      <Awaited analysis={ranking} tall>
        {(value) => <Ranking ranking={value} filter={filter} />}
      </Awaited>
    </div>
  );
}
