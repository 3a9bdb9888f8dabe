/** Choosing an option from the catalogue. */
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { OptionSpec } from "../../../wasm/types.ts";
import { count } from "../../../wasm/wording/format.ts";
import { JobWideMatches } from "../../parts/fields/job-wide.tsx";
import { addOption, catalog, isFull, result, tab } from "../../store/store.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { lazy } from "../../ui/lazy.tsx";
import { goTo } from "../../ui/sections.tsx";
import { type Listing, listingsOf, search } from "./listings.ts";
import "./options.css";

const QuoteForm = lazy(async () => (await import("./quote-form.tsx")).QuoteForm);

const LISTINGS_SHOWN = 40;

type OnPick = (spec: OptionSpec) => void;

function ListingRow({ listing, onPick }: { listing: Listing; onPick: OnPick }) {
  const { name, about, tags, variants } = listing;
  const [region, setRegion] = useState<string | undefined>(undefined);
  const chosen = variants.find((variant) => variant.region === region) ?? variants[0];
  const priced = ({ region, price }: typeof chosen) => (region && region !== "any" ? `${region}: ${price}` : price);
  return (
    <li>
      <div class="listing-name">
        <strong>{name}</strong>{" "}
        {tags.map((tag) => (
          <span class={`tag origin-${tag}`}>{tag}</span>
        ))}
        <div class="small muted">{about}</div>
      </div>
      {variants.length > 1 ? (
        <select
          aria-label={`Region for ${name}`}
          value={chosen.region}
          onChange={({ currentTarget }) => setRegion(currentTarget.value)}
        >
          {variants.map((variant) => (
            <option value={variant.region}>{priced(variant)}</option>
          ))}
        </select>
      ) : (
        <span class="small">{priced(chosen)}</span>
      )}
      <button type="button" onClick={() => onPick(chosen.spec)}>
        Choose<span class="visually-hidden">{` ${name}, ${about}`}</span>
      </button>
    </li>
  );
}

function Search({ listings, prompt, onPick }: { listings: Listing[]; prompt: string; onPick: OnPick }) {
  const [query, setQuery] = useState("");
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => box.current?.focus(), []);
  const found = search(listings, query);
  return (
    <>
      <label class="stack picker-search">
        {prompt}
        <input
          type="search"
          ref={box}
          placeholder="Such as: h100 spot europe"
          value={query}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        />
      </label>
      <ul class="listings">
        {found.slice(0, LISTINGS_SHOWN).map((listing) => (
          <ListingRow key={`${listing.name} ${listing.about} ${listing.tags}`} listing={listing} onPick={onPick} />
        ))}
      </ul>
      {found.length === 0 && <JobWideMatches query={query} />}
      <p class="small muted">
        {found.length === 0 && "No offer matches. Try fewer words, or type in a quote."}
        {found.length > LISTINGS_SHOWN &&
          `The first ${LISTINGS_SHOWN} of ${count(found.length)}: search to narrow them.`}
      </p>
    </>
  );
}

type Listings = ReturnType<typeof listingsOf>;

const bought = (listings: Listing[], ...purchases: string[]) =>
  listings.filter(({ variants }) => purchases.includes(String(variants[0].spec.purchase)));

function MixSearch({ rented, owned, onPick }: Listings & { onPick: OnPick }) {
  const [base, setBase] = useState<OptionSpec | undefined>(undefined);
  return base ? (
    <Search
      key="burst"
      listings={bought(rented, "on_demand", "spot")}
      prompt="Step 2 of 2: the burst, rented by the hour when the base is full"
      onPick={(burst) => onPick({ kind: "hybrid", base, burst })}
    />
  ) : (
    <Search
      key="base"
      listings={[...owned, ...bought(rented, "commitment")]}
      prompt="Step 1 of 2: the base, owned or committed"
      onPick={setBase}
    />
  );
}

const WAYS = {
  cloud: "Rent",
  owned: "Own",
  quote: "Type in a quote",
  hybrid: "Mix a base and a burst",
  plan: "Plan a mix over time",
  api: "Pay an API by the token",
};

interface OptionPickerProps {
  title: string;
  start?: OptionSpec["kind"];
  onPick: OnPick;
  onClose: () => void;
}

export function OptionPicker({ title, start = "cloud", onPick, onClose }: OptionPickerProps) {
  const [way, setWay] = useState<string>(start === "plan" ? "cloud" : start);
  const listings = useMemo(
    () =>
      listingsOf(
        catalog.value,
        result.peek().options.map(({ accelerator }) => accelerator),
      ),
    [catalog.value],
  );
  const offered = {
    cloud: true,
    owned: true,
    quote: true,
    hybrid: ["capacity", "inference"].includes(tab.value),
    plan: ["capacity", "inference"].includes(tab.value),
    api: tab.value === "inference",
  };
  function pick(spec: OptionSpec): void {
    onPick(spec);
    onClose();
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="stack picker">
        <div class="row toggles">
          {(Object.keys(WAYS) as (keyof typeof WAYS)[])
            .filter((kind) => offered[kind])
            .map((kind) => (
              <button
                type="button"
                aria-pressed={kind === way}
                onClick={() => (kind === "api" || kind === "plan" ? pick({ kind }) : setWay(kind))}
              >
                {WAYS[kind]}
              </button>
            ))}
        </div>
        {way === "quote" ? (
          <QuoteForm onPick={pick} />
        ) : way === "hybrid" ? (
          <MixSearch {...listings} onPick={pick} />
        ) : (
          <Search
            listings={way === "owned" ? listings.owned : listings.rented}
            prompt="Search the catalogue"
            onPick={pick}
          />
        )}
      </div>
    </Dialog>
  );
}

export function AddOption() {
  const [picking, setPicking] = useState(false);
  const add = (spec: OptionSpec) => goTo(`option-${addOption(spec)}`);
  return (
    <>
      <button type="button" class="primary" disabled={isFull()} onClick={() => setPicking(true)}>
        Add an option
      </button>
      {picking && <OptionPicker title="Add an option" onPick={add} onClose={() => setPicking(false)} />}
    </>
  );
}
