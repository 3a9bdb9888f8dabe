/** The catalogue as lines that a person can search and pick from. */
import type { Offer } from "../../../pricing/types.ts";
import type { OptionSpec } from "../../../wasm/types.ts";
import { months, PURCHASES, plural, rate, usd } from "../../../wasm/wording/format.ts";
import type { Catalog } from "../../store/catalog.ts";
import { offerSearch } from "../../store/search.ts";
import { offerOption } from "../../store/store.ts";

/** One way to have a listing: a region, for a rented one. */
export interface Variant {
  region?: string;
  price: string;
  spec: OptionSpec;
}

export interface Listing {
  name: string;
  about: string;
  tags: string[];
  variants: Variant[];
}

const HOME_REGION = /^us-east-1$|^us-central1$|^eastus$/;

function planOf({ purchase, term_months, flexible }: Offer): string {
  const term = term_months ? ` for ${months(term_months)}` : "";
  return `${flexible ? "flexible " : ""}${PURCHASES[purchase]}${term}`;
}

function rentedListings({ instances, accelerators }: Catalog): Listing[] {
  return instances.flatMap(({ provider, name, accelerator, accelerators: chips, offers = [], standalone }) => {
    const chip = accelerators.find(({ id }) => id === accelerator);
    const groupOf = (offer: Offer) => `${planOf(offer)} ${offer.marketplace} ${"yours" in offer}`;
    return [...new Set(offers.map(groupOf))].map((group) => {
      const alike = offers.filter((offer) => groupOf(offer) === group);
      const { marketplace } = alike[0];
      alike.sort((a, b) => Number(HOME_REGION.test(b.region)) - Number(HOME_REGION.test(a.region)));
      return {
        name: `${chip?.name ?? accelerator} on ${provider}, ${planOf(alike[0])}`,
        about: `${name}, ${plural(chips ?? 1, "chip")} a node`,
        tags: ["yours" in alike[0] && "yours", marketplace && "marketplace", standalone && "single node"].filter(
          (tag) => !!tag,
        ) as string[],
        variants: alike.map(({ region, usd_per_node_hour: price, floor }) => ({
          region,
          price: price === undefined ? "no published price" : `${rate(price)} an hour${floor ? " (the floor)" : ""}`,
          spec: offerOption(provider, name, { ...alike[0], region }),
        })),
      };
    });
  });
}

function ownedListings({ accelerators, figures }: Catalog): Listing[] {
  const listings = accelerators.map(({ id, name = id, yours }) => {
    const price = figures.find((figure) => figure.id === `server/${id}/price`)?.value;
    const listing: Listing = {
      name: `Owned ${name}`,
      about: "Buy the servers and run them on premises or in colocation",
      tags: yours ? ["yours"] : [],
      variants: [
        {
          price: price ? `about ${usd(price)} a server` : "needs your quote",
          spec: { kind: "owned", accelerator: id },
        },
      ],
    };
    return { listing, known: yours ? 2 : Number(price !== undefined) };
  });
  return listings.sort((a, b) => b.known - a.known).map(({ listing }) => listing);
}

/** The user's own come first, then clusters of the chips that are being compared. */
export function listingsOf(catalog: Catalog, compared: (string | undefined)[]) {
  const interest = ({ yours, accelerator, standalone }: Catalog["instances"][number]) =>
    yours ? 2 : Number(compared.includes(accelerator) && !standalone);
  const instances = [...catalog.instances].sort((a, b) => interest(b) - interest(a));
  return { rented: rentedListings({ ...catalog, instances }), owned: ownedListings(catalog) };
}

/** Every word must be found, and a word that names a place keeps only the regions there. */
export function search(listings: Listing[], query: string): Listing[] {
  const isSought = offerSearch(query);
  return listings.flatMap((listing) => {
    const about = `${listing.name} ${listing.about} ${listing.tags.join(" ")}`;
    const variants = listing.variants.filter(({ region }) => isSought(about, region));
    return variants.length > 0 ? { ...listing, variants } : [];
  });
}
