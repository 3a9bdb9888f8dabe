import assert from "node:assert/strict";
import { test } from "node:test";
import {
  azureItem,
  blockFeed,
  fixture,
  lines,
  onDemandFeed,
  priced,
  read,
  reasons,
  refused,
  spotFeed,
} from "./support.ts";

const HEADER = "InstanceType,AcceleratorName,AcceleratorCount,Price,SpotPrice,Region";

test("SkyPilot: zones become their median, and empty prices are not free", () => {
  const result = read("prices", fixture("skypilot.csv"), { name: "vms.csv" });
  assert.deepEqual(priced(result), [
    "p5.48xlarge us-east-1 on_demand 50.125",
    "p5.48xlarge us-east-1 spot 20.5",
    "p5e.48xlarge us-east-2 spot 18.25",
    "trn2.48xlarge us-west-2 on_demand 90",
    "trn2.48xlarge us-west-2 spot 9",
  ]);
  assert.deepEqual(
    result.skipped.map(({ where }) => where),
    ["trn1.32xlarge", "m7g.large"],
  );
  assert.match(result.offers[1].note, /from 14 to 50.125/);
  assert.deepEqual(
    [result.offers[4].accelerator, result.offers[4].accelerators, result.offers[4].floor],
    ["trainium2", 16, true],
  );
  const [{ network_gbps, offers }] = result.catalog.instances;
  assert.deepEqual([network_gbps, offers[0].basis, offers[0].source], [3200, "yours", "vms.csv (SkyPilot catalogue)"]);
});

test("SkyPilot: Azure's last column may hold a comma, but no other may", () => {
  const rows = ["Standard_ND96is_MI300X_v5,,,48,9,eastus,V1,V2", "Standard_NC6s_v3,V100,1,3,5,1,westus,V1,V2"];
  const result = read(
    "prices",
    lines(`${HEADER},Generation`, ...rows, "Standard_NV6ads_A10_v5,A10,0.167,1,,eastus,V2"),
  );
  assert.deepEqual(
    result.offers.map((offer) => [offer.provider, offer.accelerator, offer.usd_per_node_hour]),
    [
      ["Azure", "mi300x", 48],
      ["Azure", "mi300x", 9],
    ],
  );
  assert.match(reasons(result), /more cells than headings.*not a whole number/);
});

test("SkyPilot: GCP's hosts and GPUs are added by zone, and its placeholders are left out", () => {
  const rows = [
    "a3-highgpu-8g,,,10,4,home,a",
    ",H100,8,33,32,home,a",
    ",H100-MEGA,8,80,34,home,a",
    "a3-megagpu-8g,,,10,4,home,a",
  ];
  const others = ["a4-highgpu-8g,,,0,0,home,a", ",B200,8,90,34,home,a", "a3-megagpu-8g,,,10,4,home,b"];
  const result = read(
    "prices",
    lines(`${HEADER},AvailabilityZone`, ...rows, ...others, ",tpu-v5p-8,1,16,,home,a", ",tpu-v6e-8,1,700.0,4,home,a"),
  );
  assert.deepEqual(priced(result), [
    "tpu-v5p-8 home on_demand 16",
    "tpu-v6e-8 home spot 4",
    "a3-highgpu-8g home spot 36",
    "a3-megagpu-8g home on_demand 90",
    "a3-megagpu-8g home spot 38",
  ]);
  assert.deepEqual(
    result.offers.slice(0, 2).map((offer) => offer.accelerators),
    [4, 8],
  );
  assert.match(reasons(result), /700 stands in.*far below.*zero price.*no price for this host's GPUs/);
});

test("SkyPilot: Vast.ai's A100s are told apart, and none is a cluster", () => {
  const row = (name, mib) =>
    `1x-${name}-32-65536,A100,1,0.9,0.00,"Ohio, US, NA","{'MemoryInfo': {'SizeInMiB': ${mib}}}"`;
  const result = read(
    "prices",
    lines(`${HEADER},GpuInfo`, row("A100_SXM4", 40960), row("A100_SXM4", 81920), row("A100_PCIE", 40960)),
  );
  assert.deepEqual(
    result.offers.map((offer) => offer.accelerator),
    ["a100-40", "a100-80", "a100-40-pcie"],
  );
  assert.ok(result.catalog.instances.every(({ standalone, offers }) => standalone && offers[0].marketplace));
  assert.deepEqual(
    result.catalog.accelerators.map(({ id, bf16_tflops }) => [id, bf16_tflops]),
    [["a100-40-pcie", undefined]],
  );
});

test("SkyPilot: an unknown provider is asked for, and a missing column is named", () => {
  const file = lines(HEADER, "big,H100,8,20,,north");
  assert.equal(refused(file, /whose prices/).question.option, "provider");
  assert.equal(read("prices", file, { provider: "Nordvolt" }).offers[0].provider, "Nordvolt");
  refused(file.replace("Region", "Place"), /column Region is missing/);
});

test("AWS on demand: regions by display name, sizes by the naming scheme", () => {
  const result = read(
    "prices",
    onDemandFeed({ "g6.24xlarge": "6.6752000000", "p5.48xlarge": "0.00", "m5.large": "0.096" }),
  );
  assert.deepEqual(priced(result), ["g6.24xlarge us-east-1 on_demand 6.6752"]);
  const [{ accelerator, accelerators, network_gbps, offers }] = result.catalog.instances;
  assert.deepEqual([accelerator, accelerators, network_gbps, offers[0].as_of], ["l4", 4, 25, "2026-08-06"]);
  refused({ ...onDemandFeed({}), manifest: { currencyCode: "CNY" } }, /CNY/);
});

test("AWS spot: Linux only, with no Local Zones or N/A, and perhaps wrapped as JSONP", () => {
  const feed = JSON.stringify(spotFeed({ "us-east-1": "20.1", "us-east-2": "N/A*", "us-east-1-atl-1": "5" }));
  for (const file of [feed, `callback(${feed});\n`])
    assert.deepEqual(priced(read("prices", file)), ["p5.48xlarge us-east-1 spot 20.1"]);
});

test("AWS Capacity Blocks: p4de has 80 GB, whatever its label says", () => {
  const [offer] = read("prices", blockFeed("p4de.24xlarge", "A100", 17.5, "2026-07-22")).offers;
  assert.deepEqual([offer.accelerator, offer.purchase, offer.usd_per_node_hour], ["a100-80", "capacity_block", 17.5]);
});

test("AWS Price List: up-front fees are spread over the term, in each of its three forms", () => {
  const term = (hourly, fee, LeaseContractLength) => ({
    termAttributes: { LeaseContractLength, OfferingClass: "standard" },
    priceDimensions: {
      a: { unit: "Hrs", pricePerUnit: { USD: hourly } },
      b: { unit: "Quantity", pricePerUnit: { USD: fee } },
    },
  });
  const product = { attributes: { instanceType: "p5.48xlarge", location: "Europe (Spain)", operatingSystem: "Linux" } };
  const terms = {
    OnDemand: { a: term("50", "0") },
    Reserved: { a: term("0", "262800", "1yr"), b: term("32", "0", "1yr"), c: term("10", "262800", "3yr") },
  };
  const windows = { attributes: { ...product.attributes, operatingSystem: "Windows" } };
  const bulk = {
    products: { W: windows, S: product },
    terms: { OnDemand: { S: terms.OnDemand, W: { a: term("70", "0") } }, Reserved: { S: terms.Reserved } },
  };
  for (const file of [{ product, terms }, { PriceList: [JSON.stringify({ product, terms })] }, bulk]) {
    const found = read("prices", file).offers.map((offer) => [
      offer.region,
      offer.term_months,
      offer.usd_per_node_hour,
    ]);
    assert.deepEqual(found, [
      ["eu-south-2", undefined, 50],
      ["eu-south-2", 12, 32],
      ["eu-south-2", 36, 20],
    ]);
  }
});

test("Azure: a reservation is the whole term's price, and only plain Linux counts", () => {
  const items = [
    { retailPrice: 90, effectiveStartDate: "2023-01-01T00:00:00Z" },
    { retailPrice: 98 },
    { retailPrice: 18, skuName: "ND96isr H100 v5 Spot" },
    { retailPrice: 1_051_200, type: "Reservation", reservationTerm: "3 Years" },
    { retailPrice: 19, skuName: "ND96isr H100 v5 Low Priority" },
    { retailPrice: 102, productName: "Virtual Machines NDsr H100 v5 Series Windows" },
    { retailPrice: 97, type: "DevTestConsumption" },
    { retailPrice: 85, currencyCode: "EUR" },
  ].map(azureItem);
  for (const file of [{ items }, { Items: items }, items, [{ Items: items.slice(0, 2) }, { Items: items.slice(2) }]]) {
    const found = read("prices", file).offers.map((offer) => [
      offer.purchase,
      offer.term_months,
      offer.usd_per_node_hour,
    ]);
    assert.deepEqual(found, [
      ["on_demand", undefined, 98],
      ["spot", undefined, 18],
      ["commitment", 36, 40],
    ]);
  }
  assert.match(read("prices", { Items: items, NextPageLink: "next" }).notes.join(), /one page/);
});

test("price files that are not read are refused by name", () => {
  assert.equal(refused({ spot_advisor: {}, instance_types: {} }, /no prices/).format, "AWS Spot Advisor data");
  assert.equal(refused({ offers: [{ usd_hr: 2 }] }, /per GPU/).format, "gpurentalprices.com data");
});

test("of a spot price history, each zone's latest Linux price stands", () => {
  const record = (zone, day, SpotPrice, ProductDescription = "Linux/UNIX") => {
    return {
      AvailabilityZone: `eu-west-1${zone}`,
      InstanceType: "p5.48xlarge",
      Timestamp: `2026-03-${day}T07:00:00Z`,
      SpotPrice,
      ProductDescription,
    };
  };
  const SpotPriceHistory = [
    record("a", "01", "9"),
    record("a", "05", "21"),
    record("a", "06", "99", "Windows"),
    record("a", "02", "8"),
  ];
  const result = read("prices", { SpotPriceHistory });
  assert.deepEqual([priced(result), result.offers[0].as_of], [["p5.48xlarge eu-west-1 spot 21"], "2026-03-05"]);
});

test("a Capacity Block's fee is spread over its hours and instances, and its type is asked for if absent", () => {
  const offer = { AvailabilityZone: "us-east-2a", CapacityBlockDurationHours: 48, UpfrontFee: "2880" };
  const whole = { CapacityBlockOfferings: [{ ...offer, InstanceType: "p5.48xlarge", InstanceCount: 2 }] };
  assert.deepEqual(priced(read("prices", whole)), ["p5.48xlarge us-east-2 capacity_block 30"]);
  assert.equal(refused([offer], /which instance type/).question.option, "instance");
  assert.equal(read("prices", [offer], { instance: "3 x p5.48xlarge" }).offers[0].usd_per_node_hour, 20);
});
