import { useState } from "preact/hooks";
import type { OptionResult, PricedOption } from "../../../wasm/types.ts";
import { count, date, duration, PURCHASES, plural, usd } from "../../../wasm/wording/format.ts";
import { reasonSentence } from "../../../wasm/wording/reasons.ts";
import { addOffer } from "../../store/ranking.ts";
import { colourOf } from "../../store/store.ts";
import { Scroller } from "../../ui/figure.tsx";
import { caveatsOf } from "./offer-list.ts";

const FIRST_ROWS = 10;
const MORE_ROWS = 40;

export const offerName = (offer: OptionResult) => `${offer.accelerator_name ?? offer.instance} on ${offer.provider}`;

export function termsWords({ purchase, term_months: term, spec }: OptionResult): string {
  if (purchase !== "commitment" || !term) return purchase ? PURCHASES[purchase] : "";
  return `${term % 12 === 0 ? `${term / 12}-year` : `${term}-month`} ${spec?.flexible ? "flexible " : ""}commitment`;
}

export const regionWords = ({ region }: OptionResult) => (region && region !== "any" ? region : "no stated region");

/** One button for both states, so that the focus stays put once the offer is added. */
function AddButton({ offer }: { offer: OptionResult }) {
  const compared = offer.compared_as;
  return (
    <button type="button" class="offer-add" aria-disabled={!!compared} onClick={() => compared || addOffer(offer)}>
      {compared && <span class="swatch" style={{ background: colourOf(compared) }} />}
      {compared ? "Added" : "Add"}
      <span class="visually-hidden">
        {" "}
        {offer.provider} {offer.instance}, {termsWords(offer)}, {regionWords(offer)}
      </span>
    </button>
  );
}

const fleetWords = ({ accelerators, days }: PricedOption) =>
  `${plural(accelerators, "chip")}${days === undefined ? "" : `, ${duration(days)}`}`;

function Outcome({ offer }: { offer: OptionResult }) {
  return (
    <>
      {offer.status === "ok" ? (
        <td class="number">
          <strong>{usd(offer.present_usd)}</strong>
          <span class="meaning">{fleetWords(offer)}</span>
        </td>
      ) : (
        <td class="small">{reasonSentence(offer)}</td>
      )}
      <td class="number">
        <AddButton offer={offer} />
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
          {caveatsOf(best).map((caveat) => (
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
          {best.unlinked && <span class="meaning">Separate machines, with no fast network between them.</span>}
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
              <Group key={offers[0].id} offers={offers} />
            ))}
          </tbody>
        </table>
      </Scroller>
      {groups.length > rows && (
        <button type="button" class="link" onClick={() => setRows(rows + MORE_ROWS)}>
          Show more ({count(groups.length - rows)} to go)
        </button>
      )}
    </div>
  );
}
