import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { importFile } from "../../pricing/import/index.ts";

export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

/** Stands in for the bundled catalogue, so that refreshing that changes no test. */
export const catalog = {
  accelerators: [
    { id: "h100", name: "H100", per_node: 8, scaleup_domain: 8 },
    { id: "gb200", name: "GB200", per_node: 4, scaleup_domain: 72 },
    ...["h200", "b200", "a100-40", "a100-80", "trainium2", "tpu-v5p", "tpu-v6e"].map((id) => ({ id })),
  ],
  instances: [
    { provider: "AWS", name: "p5.48xlarge", accelerator: "h100", accelerators: 8, network_gbps: 3200 },
    { provider: "GCP", name: "a3-highgpu-8g", accelerator: "h100", accelerators: 8 },
  ].map((instance) => ({ ...instance, offers: [{ region: "home", purchase: "on_demand", usd_per_node_hour: 80 }] })),
};

/** Imports text, bytes or a JSON value, and insists on the kind of result. */
export function read(kind, input, options = {}) {
  const isFile = typeof input === "string" || input instanceof Uint8Array;
  const result = importFile(isFile ? input : JSON.stringify(input), { catalog, ...options });
  assert.equal(result.kind, kind, JSON.stringify(result).slice(0, 600));
  return result;
}

export function refused(input, cause, options = {}) {
  const result = read("refused", input, options);
  assert.match(result.errors[0].message, cause);
  return result;
}

export const lines = (...rows) => rows.join("\n");
export const reasons = ({ skipped }) => skipped.map(({ reason }) => reason).join(" ");
export const priced = ({ offers }) =>
  offers.map((offer) => `${offer.instance} ${offer.region} ${offer.purchase} ${offer.usd_per_node_hour}`);

/** Whole numbers below `bound`, from the Park-Miller generator. */
export function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
}

export const azureItem = (fields) => ({
  currencyCode: "USD",
  armSkuName: "Standard_ND96isr_H100_v5",
  armRegionName: "eastus",
  productName: "Virtual Machines NDsr H100 v5 Series",
  skuName: "ND96isr H100 v5",
  type: "Consumption",
  unitOfMeasure: "1 Hour",
  effectiveStartDate: "2024-01-01T00:00:00Z",
  ...fields,
});

export const onDemandFeed = (prices, date = "2026-08-06") => ({
  manifest: { currencyCode: "USD", hawkFilePublicationDate: `${date}T17:17:52Z` },
  regions: {
    "US East (N. Virginia)": Object.fromEntries(
      Object.entries(prices).map(([name, price]) => [
        name,
        { "Instance Type": name, price, "Operating System": "Linux", "Network Performance": "Up to 25000 Megabit" },
      ]),
    ),
  },
});

export const spotFeed = (byRegion) => ({
  config: {
    regions: Object.entries(byRegion).map(([region, USD]) => {
      const valueColumns = [
        { name: "mswin", prices: { USD: "99" } },
        { name: "linux", prices: { USD } },
      ];
      return { region, instanceTypes: [{ sizes: [{ size: "p5.48xlarge", valueColumns }] }] };
    }),
  },
});

export const blockFeed = (instance, accelerator_type, hourly_rate_usd, date) => ({
  metadata: { last_updated: `${date}T07:00:00Z` },
  instance_types: {
    [instance]: { accelerator_type, accelerator_count: 8, pricing: [{ region_code: "us-east-1", hourly_rate_usd }] },
  },
});
