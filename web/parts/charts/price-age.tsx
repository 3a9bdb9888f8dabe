import { date, list, plural } from "../../../wasm/wording/format.ts";
import { namesFor } from "../../../wasm/wording/names.ts";
import { answered, result } from "../../store/store.ts";

/** Rental prices have moved by a tenth or more within half a year. */
const OLD_AFTER_DAYS = 180;
const DAY_MS = 86_400_000;

const ageOf = (iso: string) => Math.max(0, Math.floor((Date.now() - Date.parse(iso)) / DAY_MS));

const ageInWords = (days: number) => (days < 90 ? plural(days, "day") : plural(Math.round(days / 30.4), "month"));

export function PriceAge() {
  const { options, prices } = result.value;
  const { oldest, newest } = prices;
  if (!oldest || !newest || Number.isNaN(ageOf(oldest) + ageOf(newest))) return null;
  const names = namesFor(answered.value, result.value);
  const old = options.filter(({ price_as_of }) => price_as_of && ageOf(price_as_of) > OLD_AFTER_DAYS);
  const span = oldest === newest ? date(newest) : `${date(oldest)} to ${date(newest)}`;
  const whose = old.length === options.length ? "every option" : list(old.map(({ id }) => names.get(id) ?? id));
  return (
    <p class="small muted price-age">
      Prices of {span}
      {old.length === 0 ? `, at most ${ageInWords(ageOf(oldest))} old.` : ". "}
      {old.length > 0 && (
        <span class="price-warning">
          {old.length > 1 ? `The prices for ${whose} are up to ` : `The price for ${whose} is `}
          {ageInWords(ageOf(oldest))} old: get a quote.
        </span>
      )}
    </p>
  );
}
