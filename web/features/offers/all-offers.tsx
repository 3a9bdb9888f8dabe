/** Every offer in the catalogue, priced for this workload. */
import { useMemo, useRef } from "preact/hooks";
import type { OptionResult, Result } from "../../../wasm/types.ts";
import { CAVEAT_MEANINGS, CAVEAT_TAGS, caveatsOf } from "../../../wasm/wording/caveats.ts";
import { capitalised, count, plural } from "../../../wasm/wording/format.ts";
import { bestWord } from "../../parts/charts/option-summary.ts";
import { WhenAnswered } from "../../parts/charts/pending.tsx";
import { JobWideMatches } from "../../parts/fields/job-wide.tsx";
import { useRanking } from "../../store/ranking.ts";
import { offerSearch } from "../../store/search.ts";
import { isFull, mostOptions, result, tab } from "../../store/store.ts";
import { Disclosure } from "../../ui/disclosure.tsx";
import { useFilter } from "./filters.tsx";
import { type Filter, foldRegions, isShown, matches } from "./offer-list.ts";
import { OfferPlot } from "./offer-plot.tsx";
import { OfferTable, offerName, termsWords } from "./offer-table.tsx";
import "./offers.css";

function filterOffers(ranking: Result, filter: Filter) {
  const isSought = offerSearch(filter.search);
  const about = (offer: OptionResult) => `${offerName(offer)} ${offer.instance} ${termsWords(offer)}`;
  const matching = ranking.options.filter((offer) => matches(offer, filter) && isSought(about(offer), offer.region));
  const priced = matching.filter((offer) => offer.status === "ok");
  const places = new Map(ranking.decision.order.map((id, place) => [id, place]));
  priced.sort((a, b) => Number(places.get(a.id)) - Number(places.get(b.id)));
  const hidden = priced.filter((offer) => !isShown(offer, filter));
  return {
    groups: foldRegions(priced.filter((offer) => isShown(offer, filter))),
    hidden: hidden.length,
    caveats: [...new Set(priced.flatMap(caveatsOf))].sort(),
    unpriced: foldRegions(matching.filter((offer) => offer.status !== "ok")),
  };
}

function Ranking({ ranking, filter }: { ranking: Result; filter: Filter }) {
  const { groups, hidden, caveats, unpriced } = useMemo(
    () => filterOffers(ranking, filter),
    [ranking, JSON.stringify(filter)],
  );
  const unequal =
    tab.value === "run" &&
    new Set(groups.map(([{ accelerator, accelerators }]) => `${accelerators} ${accelerator}`)).size > 1;
  return (
    <div class="stack">
      <p class="offer-count small muted">
        {count(groups.flat().length)} of {plural(ranking.options.length, "offer")}.
        {hidden > 0 && ` Hidden, as not dependable: ${count(hidden)}.`}
        {isFull() && ` The comparison holds at most ${mostOptions()} options: remove one to add another.`}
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
          <OfferTable title={`Offers, ${bestWord(result.value)} first`} outcome="Cost" groups={groups} />
          <OfferPlot offers={groups.map(([best]) => best)} />
        </div>
      )}
      {groups.length + hidden === 0 && <JobWideMatches query={filter.search} />}
      <div>
        {caveats.length > 0 && (
          <Disclosure title="What keeps an offer from being dependable">
            <ul class="offer-catches small">
              {caveats.map((caveat) => (
                <li key={caveat}>
                  <strong>{capitalised(CAVEAT_TAGS[caveat])}:</strong> {CAVEAT_MEANINGS[caveat]}.
                </li>
              ))}
            </ul>
          </Disclosure>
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
    </div>
  );
}

export function AllOffers() {
  const ranking = useRanking();
  // The market is the same when an option joins the comparison, so its rows stay until they are priced again.
  const last = useRef(ranking.value);
  last.current = ranking.value ?? last.current;
  const { filter, controls } = useFilter(last.current?.options);
  return (
    <div class="all-offers stack">
      {controls}
      <WhenAnswered analysis={{ ...ranking, value: last.current }} tall>
        {(value) => <Ranking ranking={value} filter={filter} />}
      </WhenAnswered>
    </div>
  );
}
