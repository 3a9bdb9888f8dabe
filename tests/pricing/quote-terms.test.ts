import assert from "node:assert/strict";
import { test } from "node:test";
import { EXCHANGE } from "../../pricing/exchange.ts";
import { lines, read, reasons, refused } from "./support.ts";

const deals = ({ offers }) => offers.map((offer) => [offer.purchase, offer.term_months ?? 0, offer.usd_per_node_hour]);
const sheet = (...rows) => deals(read("prices", lines(...rows)));
const chips = (...rows) => read("prices", lines(...rows)).offers.map(({ accelerator }) => accelerator);
const YEAR = [["commitment", 12, 16.8]];

test("a term is read wherever it is written", () => {
  const cells = ["(1-year term)", "for 12 months", "annual", "one year reserved", "(12 Monate)", "- 1yr commit"];
  for (const words of cells)
    assert.deepEqual(
      sheet("GPU quotes, December 2026", "Vendor;GPU;Price", `N;8x H100;$2.10/GPU/hr ${words}`),
      YEAR,
      words,
    );
  for (const heading of ["Period", "Term", "Market", "Notes", "Description", "Status", "Anything"]) {
    assert.deepEqual(sheet(`Vendor;GPU;Price;${heading}`, "N;8x H100;$2.10/GPU/hr;1 year"), YEAR, heading);
  }
  assert.deepEqual(sheet("Supplier;Description;Qty;Unit price;Term", "N;H100 SXM;64;$2.10/GPU/hr;annual"), YEAR);
  assert.deepEqual(sheet("Reserved pricing, 12 months", "Vendor;GPU;$/GPU/hr", "N;H100;2.10"), YEAR);
  assert.deepEqual(sheet("Vendor;GPU;$/GPU/hr", "N;H100;2.10", "All prices assume a 1-year commitment"), YEAR);
});

test("a length of time that is no term is not taken for one", () => {
  for (const note of ["valid for 30 days", "delivery in 6 weeks", "3 year warranty", "billed monthly, net 30"]) {
    assert.deepEqual(sheet("GPU;$/GPU/hr;Notes", `H100;2.10;${note}`), [["on_demand", 0, 16.8]], note);
  }
});

test("one sheet can hold prices of several kinds, in rows, sections or columns", () => {
  const three = [
    ["on_demand", 0, 24],
    ["spot", 0, 7.2],
    ["commitment", 36, 12.8],
  ];
  assert.deepEqual(
    sheet(
      "gpu_model,market,price_usd_per_gpu_hour",
      "H100,on-demand,3.00",
      "H100,spot,0.90",
      "H100,3-year reserved,1.60",
    ),
    three,
  );
  assert.deepEqual(sheet("GPU,$/GPU/hr", "On demand,", "H100,3", "Spot,", "H100,0.9", "3 years,", "H100,1.6"), three);
  assert.deepEqual(sheet("Prices per GPU per hour", "GPU,On-demand,Spot,3 years", "H100,$3,$0.90,$1.60"), three);
  assert.deepEqual(sheet("GPU,$/GPU/hr,Interruptible", "H100,3,no", "H100,0.9,yes"), three.slice(0, 2));
  assert.deepEqual(sheet("GPU,Price", "H100,$0.05/GPU/min"), three.slice(0, 1));
});

test("what could change a price and is not understood is asked about", () => {
  const asked = (cause, ...rows) => refused(lines(...rows), cause).question;
  asked(/"Uplift" could change a price/, "Vendor,GPU,$/GPU/hr,Uplift", "N,H100,2,15");
  asked(/"before credits" is not understood/, "Vendor,GPU,$/GPU/hr before credits", "N,H100,2");
  asked(/"Memory" could change/, "Vendor,GPU,$/GPU/hr,Memory", "N,H100,0.5,10GB");
  asked(/"Status" could change/, "Vendor,GPU,$/GPU/hr,Status", "N,H100,2,expired");
  asked(/is scaled/, "Vendor,GPU,Price per GPU hour (cents)", "N,H100,150");
  asked(/could change the price/, "Vendor,GPU,$/GPU/hr,Notes", "N,H100,2,plus $5000 onboarding");
  asked(/names a charge/, "Vendor,GPU,$/GPU/hr", "N,H100,2", "A set-up fee of $5000 applies");
  asked(/variant of the chip/, "Vendor,GPU,$/GPU/hr,Notes", "N,H100,2,these are the PCIe cards");

  const note = ["Vendor,GPU,$/GPU/hr,Notes", "N,H100,2.10,if a 1-year contract is signed by March"];
  const [apply, keep] = asked(/could change the price/, ...note).choices.map(({ value }) =>
    deals(read("prices", lines(...note), { columns: value })),
  );
  assert.deepEqual([apply, keep], [YEAR, [["on_demand", 0, 16.8]]]);
  const title = lines("Nordvolt's best 12 month deal", "GPU,$/GPU/hr", "H100,2.10");
  assert.equal(refused(title, /may set the terms/).question.option, "remarks");
  assert.deepEqual(deals(read("prices", title, { remarks: "apply" })), YEAR);
});

test("purchases and leases stand beside rentals", () => {
  const { offers, servers, catalog } = read(
    "prices",
    lines(
      "Vendor;GPU;Price;Term",
      "N;8x H100 node;$2.10/GPU/hr;1 year",
      "Racks;8x H100 server;$265,000;Purchase",
      "Racks;8x H200 server;$9,500/month;36 month lease",
    ),
  );
  assert.deepEqual(deals({ offers }), YEAR);
  assert.deepEqual(servers, [
    { provider: "Racks", accelerator: "h100", accelerators: 8, usd_per_node: 265_000 },
    {
      provider: "Racks",
      accelerator: "h200",
      accelerators: 8,
      usd_per_node: 342_000,
      lease_usd_per_node_month: 9500,
      lease_months: 36,
    },
  ]);
  assert.deepEqual(
    catalog.figures.map(({ id }) => id),
    ["server/h100/price"],
  );
});

test("another currency is converted at a rate that is shown and can be changed", () => {
  const files = [
    ["GPU,€/GPU/hr", "H100,2"],
    ["GPU,Price", "H100,2 EUR/GPU/h"],
    ["GPU,Price per GPU hour,Total (EUR)", "H100,2,16"],
    ["GPU,Rate per GPU hour,Currency", "H100,2,eur"],
    ["Offer 114 (all prices in EUR)", "GPU,Price per GPU per hour", "H100,2"],
    ["GPU,Price per GPU per hour", "H100,2", "Prices are in euros"],
  ].map((rows) => lines(...rows));
  for (const file of files) {
    const { offers, notes, adjustments } = read("prices", file);
    assert.equal(offers[0].usd_per_node_hour.toFixed(6), (16 / EXCHANGE.per_usd.EUR).toFixed(6), file);
    assert.ok(notes.some((note) => note.includes(`${EXCHANGE.per_usd.EUR}`) && note.includes(EXCHANGE.as_of)));
    assert.equal(read("prices", file, { [adjustments[0].option]: "0.8" }).offers[0].usd_per_node_hour, 20);
  }
  assert.equal(
    read("prices", lines("All in CAD", "GPU,$/GPU/hr", "H100,3"), { perUsd: "CAD=1.5" }).offers[0].usd_per_node_hour,
    16,
  );
  assert.equal(refused(lines("GPU,¥/GPU/hr", "H100,400"), /which currency/).question.option, "currency");
  assert.equal(refused(lines("GPU,SEK/GPU/hr", "H100,20"), /no built-in rate/).question.option, "perUsd");
});

test("what is paid at signing stays cash, and the catalogue does not count it twice", () => {
  const header = "accelerator,purchase,term_months,price_usd,price_per";
  const fee = read("prices", lines(`${header},upfront_usd_per_node`, "H100,commitment,36,1,GPU hour,262800"));
  // $262,800 over 26,280 hours is $10 an hour.
  assert.deepEqual([fee.offers[0].usd_per_node_hour, fee.offers[0].upfront_usd_per_node], [18, 262_800]);
  const [listed] = fee.catalog.instances[0].offers;
  assert.deepEqual([listed.usd_per_node_hour, listed.upfront_usd_per_node], [8, 262_800]);
  for (const file of [
    lines(`${header},Prepay %`, "H100,commitment,12,2,GPU hour,25"),
    lines("GPU;Price", "H100;$2/GPU/hr, 1 year, 25% upfront"),
  ]) {
    const { offers, catalog } = read("prices", file);
    const prices = [
      offers[0].usd_per_node_hour,
      offers[0].upfront_usd_per_node,
      catalog.instances[0].offers[0].usd_per_node_hour,
    ];
    assert.deepEqual(prices, [16, 16 * 2190, 12]);
  }
  const { choices } = refused(lines(`${header},Deposit`, "H100,commitment,12,16,node hour,8760"), /Deposit/).question;
  assert.deepEqual(
    choices.map(({ value }) => value),
    ["Deposit=ignore", "Deposit=prepaid", "Deposit=upfront"],
  );
});

test("storage, traffic and one-time fees go with the quote", () => {
  const file = lines(
    "GPU,$/GPU/hr,Storage ($/TB/month),Egress,Set-up fee",
    "H100,2,80,$0.02/GB,5000",
    "H200,3,70,free,",
  );
  refused(file, /"Set-up fee" does not say its unit/);
  assert.deepEqual(
    read("prices", file, { columns: "Set-up fee=setup:in all" }).offers.map(({ fees }) => fees),
    [
      { one_time_usd: 5000, egress_usd_per_gb: 0.02, shared_fs_usd_per_gb_month: 0.08 },
      { egress_usd_per_gb: 0, shared_fs_usd_per_gb_month: 0.07 },
    ],
  );
});

test("of a history the latest price of each offer stands, in any order of rows", () => {
  const rows = [
    "2026-01-05,N,H100,secure,1.50",
    "2026-12-05,N,H100,secure,3.10",
    "2026-06-05,N,H100,community,2",
    "2026-06-01,n.,H100,Secure,9",
  ];
  for (const ordered of [rows, rows.toReversed()]) {
    const { offers } = read("prices", lines("date,provider,gpu_model,tier,price_usd_per_gpu_hr", ...ordered));
    const latest = offers.map((offer) => [offer.usd_per_node_hour, offer.as_of, offer.marketplace]).sort();
    assert.deepEqual(latest, [
      [16, "2026-06-05", true],
      [24.8, "2026-12-05", undefined],
    ]);
  }
  assert.equal(
    refused(lines("date,GPU,$/GPU/hr", "01/02/2026,H100,2", "02/01/2026,H100,3"), /could be/).question.option,
    "dateOrder",
  );
});

test("cards and slices are told from the whole chip, in whichever column says so", () => {
  assert.deepEqual(chips("GPU,Form factor,$/GPU/hr", "H100,PCIe,1.9", "H100,SXM,2.8", "H100,NVL,2.5"), [
    "h100-pcie",
    "h100",
    "h100-nvl",
  ]);
  assert.deepEqual(chips("GPU,$/GPU/hr", "H100 10GB,0.45", "H100 MIG,0.5", "H100 94GB,2", "H100 80GB,2.8"), [
    "h100-10gb",
    "h100-slice",
    "h100-nvl",
    "h100",
  ]);
  assert.deepEqual(chips("GPU,VRAM,GPUs,$/GPU/hr", "H100,20,1,1", "A100,320,8,1", "A100,80,8,2"), [
    "h100-20gb",
    "a100-40",
    "a100-80",
  ]);
  assert.deepEqual(chips("Description,$/GPU/hr", "PowerEdge with 8x H100 SXM5 and 512GB RAM and PCIe disks,2"), [
    "h100",
  ]);
  assert.deepEqual(chips("GPU,$/GPU/hr", "H100 PCIe Gen5,2", "H100 with PCIe Gen5 NVMe,2"), ["h100-pcie", "h100"]);
  const unsized = lines("GPU,$/GPU/hr", "H100,2", "A100,1");
  assert.match(reasons(read("prices", unsized)), /40 or 80/);
  assert.equal(read("prices", unsized, { a100: "80" }).offers[1].accelerator, "a100-80");
});

test("a row whose seller is merged with the one above is not taken for an on-demand price", () => {
  const result = read("prices", lines("Vendor,GPU,$/GPU/hr,Term", "N,H100,2.10,1 year", ",H200,3,"));
  assert.deepEqual(deals(result), YEAR);
  assert.match(reasons(result), /no seller/);
});
