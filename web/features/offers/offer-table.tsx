import { useState } from "preact/hooks";
import type { OptionResult, PricedOption } from "../../../wasm/types.ts";
import { caveatTags } from "../../../wasm/wording/caveats.ts";
import { count, date, duration, PURCHASES, plural, usd } from "../../../wasm/wording/format.ts";
import { reasonSentence } from "../../../wasm/wording/reasons.ts";
import { addOption, colourOf, isFull, optionResult, scenario } from "../../store/store.ts";
import { Scroller } from "../../ui/figure.tsx";
import { Swatch } from "../../ui/swatch.tsx";
import { rowOf } from "./offer-list.ts";

const FIRST_ROWS = 10;
const MORE_ROWS = 40;

export const offerName = (offer: OptionResult) => `${offer.accelerator_name ?? offer.instance} on ${offer.provider}`;

export function termsWords({ purchase, term_months: term, spec }: OptionResult): string {
  if (purchase !== "commitment" || !term) return purchase ? PURCHASES[purchase] : "";
  return `${term % 12 === 0 ? `${term / 12}-year` : `${term}-month`} ${spec?.flexible ? "flexible " : ""}commitment`;
}

export const regionWords = ({ region }: OptionResult) => (region && region !== "any" ? region : "no stated region");

const fleetWords = ({ accelerators, finish_day: days }: PricedOption) =>
  `${plural(accelerators, "chip")}${days === undefined ? "" : `, done in ${duration(days)}`}`;

/** An offer that is being compared shows that option's figures, which count whatever was typed on its card. */
function Figures({ offer, compared }: { offer: OptionResult; compared: OptionResult | undefined }) {
  if (offer.status !== "ok") return <td class="small">{reasonSentence(offer)}</td>;
  const shown = compared?.status === "ok" ? compared : offer;
  return (
    <td class="number">
      <strong>{usd(shown.present_usd)}</strong>
      <span class="meaning">{fleetWords(shown)}</span>
      {usd(shown.present_usd) !== usd(offer.present_usd) && (
        <span class="meaning">{usd(offer.present_usd)} without your edits</span>
      )}
    </td>
  );
}

/** One button for every state, so that the focus stays put once the offer is added. */
function Outcome({ offer }: { offer: OptionResult }) {
  // The ranking learns of a new option a moment later, which is long enough for a second click.
  const [added, setAdded] = useState<{ offer: OptionResult; id: string | undefined } | undefined>(undefined);
  const id = added?.offer === offer ? added.id : offer.compared_as;
  const compared = scenario.value.options.find((option) => option.id === id);
  const barred = !!compared || isFull();
  function add(): void {
    if (!barred && offer.spec) setAdded({ offer, id: addOption(offer.spec) });
  }
  return (
    <>
      <Figures offer={offer} compared={compared && optionResult(compared.id)} />
      <td class="number">
        <button type="button" class="offer-add" aria-disabled={barred} onClick={add}>
          {compared && <Swatch colour={colourOf(compared.id)} />}
          {compared ? "Added" : barred ? "No room" : "Add"}
          <span class="visually-hidden">
            {" "}
            {offer.provider} {offer.instance}, {termsWords(offer)}, {regionWords(offer)}
          </span>
        </button>
      </td>
    </>
  );
}

const priceDate = ({ price_as_of: day }: OptionResult) =>
  day ? ` · price ${day === "undated" ? day : `of ${date(day)}`}` : "";

function Group({ offers: [best, ...others] }: { offers: OptionResult[] }) {
  const [unfolded, setUnfolded] = useState(false);
  return (
    <>
      <tr class="offer">
        <th scope="row">
          {offerName(best)}, {termsWords(best)}{" "}
          {caveatTags(best).map((caveat) => (
            <span class="tag offer-caveat">{caveat}</span>
          ))}
          <span class="meaning">
            {best.instance} · {regionWords(best)}
            {priceDate(best)}{" "}
            {others.length > 0 && (
              <button type="button" class="link" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
                {plural(others.length, "more region")}
              </button>
            )}
          </span>
          {best.status === "ok" && best.reason && <span class="meaning">{reasonSentence(best)}</span>}
        </th>
        <Outcome offer={best} />
      </tr>
      {unfolded &&
        others.map((offer) => (
          <tr key={offer.id} class="offer-region">
            <th scope="row">
              {regionWords(offer)}
              <span class="small muted">{priceDate(offer)}</span>
            </th>
            <Outcome offer={offer} />
          </tr>
        ))}
    </>
  );
}

export function OfferTable({ title, outcome, groups }: { title: string; outcome: string; groups: OptionResult[][] }) {
  const [rows, setRows] = useState(FIRST_ROWS);
  return (
    <div>
      <Scroller label={title}>
        <table class="offers">
          <thead>
            <tr>
              <th scope="col">Offer</th>
              <th scope="col" class={groups[0][0].status === "ok" ? "number" : undefined}>
                {outcome}
              </th>
              <th scope="col" class="number">
                Compare
              </th>
            </tr>
          </thead>
          <tbody>
            {groups.slice(0, rows).map((offers) => (
              <Group key={rowOf(offers[0])} offers={offers} />
            ))}
          </tbody>
        </table>
      </Scroller>
      {groups.length > FIRST_ROWS && (
        <button
          type="button"
          class="link"
          onClick={() => setRows(groups.length > rows ? rows + MORE_ROWS : FIRST_ROWS)}
        >
          {groups.length > rows ? `Show more (${count(groups.length - rows)} to go)` : "Show fewer"}
        </button>
      )}
    </div>
  );
}
