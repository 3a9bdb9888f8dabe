import assert from "node:assert/strict";
import { test } from "node:test";
import { chipId } from "../../pricing/import/hardware.ts";
import { mergeCatalog, quoteTemplateCsv } from "../../pricing/import/index.ts";
import { fixture, lines, read, reasons, refused } from "./support.ts";

const deals = ({ offers }) => offers.map((offer) => [offer.purchase, offer.term_months ?? 0, offer.usd_per_node_hour]);
const sheet = (...rows) => deals(read("prices", lines(...rows)));

test("the template's examples are not quotes until they are renamed", () => {
  refused(quoteTemplateCsv, /template's examples/);
  const result = read("prices", quoteTemplateCsv.replaceAll("Example", "Real"));
  const byHand = [8 * 2.5, 11000 / 730 + 10000 / 8760, 700000 / 26280];
  assert.deepEqual(
    result.offers.map((offer) => offer.usd_per_node_hour.toFixed(8)),
    byHand.map((usd) => usd.toFixed(8)),
  );
  assert.deepEqual(result.skipped, []);
});

test("a server quote becomes the price of eight accelerators", () => {
  const { servers, catalog } = read("prices", `${fixture("quotes.csv")}Dearer,H200,8,,buy,,310000,node,,`);
  assert.deepEqual(
    servers.map((server) => server.usd_per_node),
    [150000, 310000],
  );
  assert.deepEqual(
    catalog.figures.map(({ id, value, basis }) => [id, value, basis]),
    [["server/h200/price", 300000, "yours"]],
  );
});

test("units, kinds and terms are read from headings and cells", () => {
  assert.deepEqual(sheet("Vendor,GPU,$/GPU/hr", "A,NVIDIA H100 SXM5 80GB,$2.50"), [["on_demand", 0, 20]]);
  assert.deepEqual(sheet("Vendor,GPU,Price", "A,4x H100,$10 / node / hour"), [["on_demand", 0, 10]]);
  assert.deepEqual(sheet("GPU,GPUs,usd_per_node_hour,Term", "H100,8,16,3 years"), [["commitment", 36, 16]]);
  assert.deepEqual(sheet("GPU,Price per GPU-hour,Term (years)", "H100,2,1"), [["commitment", 12, 16]]);
  assert.deepEqual(sheet("GPU,Monthly cost per GPU", 'H100,"1,460"'), [["commitment", 1, 16]]);
  assert.deepEqual(sheet("GPU,GPUs,$/GPU/hr,$/node/month", "H100,8,2,11680"), [["on_demand", 0, 16]]);
  assert.deepEqual(sheet("GPU,GPUs,$/GPU/hr", "H100,256,2"), [["on_demand", 0, 16]]);
  assert.deepEqual(sheet("Provider,Instance,Price per instance hour", "aws,p5.48xlarge,40"), [["on_demand", 0, 40]]);
  assert.deepEqual(sheet("GPU,Term,$/GPU/hr,Upfront per GPU", "H100,12,0,8760"), [["commitment", 12, 8]]);
  assert.deepEqual(sheet("GPU,On-demand $/GPU/hr,Spot $/GPU/hr,1-year reserved $/GPU/hr", "H100,3,1,2"), [
    ["on_demand", 0, 24],
    ["spot", 0, 8],
    ["commitment", 12, 16],
  ]);
});

test("a price with no unit is asked about", () => {
  const file = lines("GPU,GPUs,Price per hour", "H100,8,20");
  const { choices } = refused(file, /what the price is for/).question;
  const prices = choices.map(({ value }) => read("prices", file, { priceUnit: value }).offers[0].usd_per_node_hour);
  assert.deepEqual(prices, [160, 20]);
  assert.equal(
    read("prices", lines("GPU,GPUs,Price", "H100,8,250k"), { priceUnit: "node purchase" }).servers[0].usd_per_node,
    250000,
  );
});

test("a doubtful row is skipped with its cause, and the others are kept", () => {
  const causes = {
    "A100,8,,,2,GPU hour": /40 or 80/,
    "H100,8,,,from $2,GPU hour": /"from" is not understood/,
    "H100,8,,,2-3,GPU hour": /not understood/,
    "H100,8,,,$2 + $500 set-up,GPU hour": /not understood/,
    "H100,8,,12-36 months,2,GPU hour": /more than one/,
    "H100,8,,1 year,$2 (2 years),GPU hour": /more than one term/,
    "H100,8,,to be agreed,2,GPU hour": /term "to be agreed" is not understood/,
    "H100/H200,8,,,2,GPU hour": /more than one accelerator/,
    "H100,8,,,-2,GPU hour": /negative/,
    "H100,8,,,2000,GPU hour": /check its unit/,
    "H100,,,,20,node hour": /number of accelerators/,
    "H100,8,reserved,,2,GPU hour": /needs a term/,
    "H100,8,reserved,3,2,GPU hour": /months or years/,
    "H100,8,spot,12,2,GPU hour": /not a commitment/,
    "H100,8,barter,,2,GPU hour": /not one of/,
    "H100,8,buy,,2,GPU hour": /no price per hour/,
    "H100,8,,,2,50,GPU hour": /more cells/,
    "H100,8,,,ask us,GPU hour": /not a number/,
    "Total,,,,22,": /must name GPU or node/,
  };
  for (const [row, cause] of Object.entries(causes)) {
    const result = read("prices", lines("GPU,GPUs,Purchase,Term,Price,Unit", "H200,8,,,3,GPU hour", row));
    assert.deepEqual([deals(result), result.skipped[0].where], [[["on_demand", 0, 24]], "row 3"], row);
    assert.match(reasons(result), cause);
  }
  refused(lines("GPU,GPUs,$/GPU/hr,$/node/hr", "H100,8,2,20"), /disagree/);
});

test("rival quotes under one name are all kept", () => {
  const { offers } = read("prices", lines("Vendor,GPU,$/GPU/hr", "A,H100,2", "a,H100,3", "A,H100,2"));
  assert.deepEqual(
    offers.map((offer) => [offer.instance, offer.usd_per_node_hour]),
    [
      ["8xH100 (A)", 16],
      ["8xH100 (a) #2", 24],
    ],
  );
});

test("a sheet can define a chip and its server", () => {
  const { catalog } = read(
    "prices",
    lines("chip,gpus,purchase,price per node,bf16_tflops,memory_gb,node_kw", "Acme X1,4,buy,80000,500,96,3"),
  );
  const [{ id, name, bf16_tflops, memory_gb, per_node }] = catalog.accelerators;
  assert.deepEqual([id, name, bf16_tflops, memory_gb, per_node], ["acmex1", "Acme X1", 500, 96, 4]);
  assert.deepEqual(
    catalog.figures.map(({ value }) => value),
    [160000, 6],
  );
});

test("chips are known by their sellers' names, and slower cards are not mistaken for them", () => {
  const names = {
    ...{ "HGX H100 SXM5": "h100", "H100-80GB": "h100", "H100 PCIe": "h100-pcie", "H200 NVL": "h200-nvl" },
    ...{ "A100-SXM4-80GB": "a100-80", "a100-40": "a100-40", "GB200 NVL72": "gb200", "L40S PCIe": "l40s" },
    ...{
      "AMD Instinct MI300X": "mi300x",
      Trainium: "trainium1",
      "Gaudi 3": "gaudi3",
      "TPU v5e": "tpu-v5e",
      A10: "a10",
    },
  };
  for (const [name, id] of Object.entries(names)) assert.equal(chipId(name), id, name);
});

test("merging replaces the same offer and keeps everything else", () => {
  const of = (...rows) => read("prices", lines("Vendor,GPU,Purchase,$/GPU/hr", ...rows)).catalog;
  const first = mergeCatalog(
    { accelerators: [{ id: "v100", bf16_tflops: 125 }] },
    of("A,H100,spot,1", "A,H100,on demand,3"),
  );
  const before = structuredClone(first);
  const merged = mergeCatalog(first, of("A,H100,spot,2", "B,V100,spot,0.5"));
  assert.deepEqual(
    merged.instances.map(({ offers }) => offers.map((offer) => offer.usd_per_node_hour)),
    [[16, 24], [4]],
  );
  assert.equal(merged.accelerators[0].bf16_tflops, 125);
  assert.deepEqual(first, before);
  assert.deepEqual(mergeCatalog(undefined, { instances: "broken", figures: [null] }), {});
});
