import { AWS_REGIONS } from "../import/aws-regions.ts";
import type { Catalog, Instance, Offer } from "../types.ts";

export interface Feed {
  name: string;
  url: string;
  /** What the importers must recognise it as. */
  format: string;
  /** The key and text of its entry in the catalogue's `sources`. */
  source: [key: string, text: string];
  /** A live feed's prices are today's. Any other states its date, and may be older than the catalogue. */
  live: boolean;
  /** Whether the feed is where this offer's price comes from. */
  covers(instance: Instance, offer: Offer): boolean;
}

const ON_DEMAND = "https://b0.p.awsstatic.com/pricing/2.0/meteredUnitMaps/ec2/USD/current/ec2-ondemand-without-sec-sel";
const SPOT = "https://website.spot.ec2.aws.a2z.com/spot.json";
const BLOCKS =
  "https://raw.githubusercontent.com/koyakimu/ec2-capacity-blocks-for-ml-pricing-json/main/data/pricing.json";
const AZURE = "https://prices.azure.com/api/retail/prices";

/** SageMaker's instances, named "ml.", have prices of their own that no feed here lists. */
const isEc2 = ({ provider, name }: Instance) => provider === "AWS" && !name.startsWith("ml.");

/** The feeds that price at least one of the catalogue's offers. */
export function feedsFor({ instances = [] }: Catalog): Feed[] {
  const onDemand = Object.entries(AWS_REGIONS).map(
    ([region, name]): Feed => ({
      name: `AWS on demand, ${region}`,
      url: `${ON_DEMAND}/${encodeURIComponent(name)}/Linux/index.json`,
      format: "AWS on-demand feed",
      source: ["feed:aws-on-demand", ON_DEMAND],
      live: false,
      covers: (instance, offer) => isEc2(instance) && offer.purchase === "on_demand" && offer.region === region,
    }),
  );
  const azure = instances
    .filter(({ provider }) => provider === "Azure")
    .map(
      (size): Feed => ({
        name: `Azure, ${size.name}`,
        url: `${AZURE}?$filter=${encodeURIComponent(`serviceName eq 'Virtual Machines' and armSkuName eq '${size.name}'`)}`,
        format: "Azure retail prices",
        source: ["feed:azure", AZURE],
        live: true,
        covers: ({ provider, name }) => provider === "Azure" && name === size.name,
      }),
    );
  const spot: Feed = {
    name: "AWS spot",
    url: SPOT,
    format: "AWS spot feed",
    source: ["feed:aws-spot", SPOT],
    live: true,
    covers: (instance, { purchase }) => isEc2(instance) && purchase === "spot",
  };
  const blocks: Feed = {
    name: "AWS Capacity Blocks",
    url: BLOCKS,
    format: "AWS Capacity Block prices",
    source: ["feed:aws-capacity-blocks", `${BLOCKS} (a community copy of AWS's pricing page)`],
    live: false,
    covers: (instance, { purchase }) => isEc2(instance) && purchase === "capacity_block",
  };
  // On demand comes before spot, whose floor is judged against it.
  return [...onDemand, spot, blocks, ...azure].filter((feed) =>
    instances.some((instance) => instance.offers.some((offer) => feed.covers(instance, offer))),
  );
}
