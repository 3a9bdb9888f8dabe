/** Every offer in the catalogue, priced for this workload. */
import { useMemo, useState } from "preact/hooks";
import type { Caveat, OptionResult, Result } from "../../../wasm/types.ts";
import { capitalised, count, list, PURCHASES, plural } from "../../../wasm/wording/format.ts";
import { bestWord } from "../../parts/charts/option-summary.ts";
import { WhenAnswered } from "../../parts/charts/pending.tsx";
import { useRanking } from "../../store/ranking.ts";
import { chipName, result, tab } from "../../store/store.ts";
import { Disclosure } from "../../ui/disclosure.tsx";
import type { Choice } from "../../ui/select.tsx";
import { Select } from "../../ui/select.tsx";
import { CAVEATS, caveatsOf, type Filter, foldRegions, isAllowed, matches } from "./offer-list.ts";
import { OfferPlot } from "./offer-plot.tsx";
import { OfferTable, regionWords } from "./offer-table.tsx";
import "./offers.css";

const CAVEAT_MEANINGS: Partial<Record<Caveat, string>> = {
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
      <Select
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

function filterOffers(ranking: Result, filter: Filter) {
  const matching = ranking.options.filter((offer) => matches(offer, filter));
  const priced = matching.filter((offer) => offer.status === "ok");
  if (ranking.decision.objective === "time") priced.sort((a, b) => (a.days ?? 0) - (b.days ?? 0));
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
    () => filterOffers(ranking, filter),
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
          <OfferTable title={`Offers, ${bestWord(result.value)} first`} outcome="Present cost" groups={groups} />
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
      <WhenAnswered analysis={ranking} tall>
        {(value) => <Ranking ranking={value} filter={filter} />}
      </WhenAnswered>
    </div>
  );
}
