import assert from "node:assert/strict";
import { test } from "node:test";
import Papa from "papaparse";
import { importFile } from "../../pricing/import/index.ts";
import { catalog, fixture, lines, read, refused, seeded } from "./support.ts";

const TABLES = [
  fixture("quotes.csv"),
  fixture("usage.csv"),
  fixture("focus.csv"),
  lines(
    "Vendor,GPU,Form factor,GPUs per node,Market,Term,Price per GPU hour,Currency,Prepay %,Egress $/GB",
    "Nord,H100,PCIe,4,reserved,12,1.9,EUR,20,0.02",
    "Sud,H100,SXM,8,spot,,1.1,USD,,0.05",
  ),
  lines(
    "date,provider,gpu_model,price_usd_per_gpu_hr",
    "2026-01-05,Nord,H100,1.5",
    "2026-12-05,Nord,H100,3.1",
    "2026-03-05,Sud,H100,2.2",
  ),
  lines(
    "JobID,Submit,Start,End,AllocTRES",
    '7101,2026-03-02T06:00,2026-03-02T08:00,2026-03-02T20:00,"cpu=64,gres/gpu=8"',
    '7101.batch,2026-03-02T06:00,2026-03-02T08:00,2026-03-02T20:00,"cpu=64,gres/gpu=8"',
    '7102,2026-03-02T07:00,2026-03-02T10:00,2026-03-02T14:00,"cpu=32,gres/gpu=4"',
  ),
  lines(
    "start_time,end_time,nodes,gpus_per_node,gpu_milli",
    "2026-03-02 00:00,2026-03-02 04:00,2,8,1000",
    "2026-03-02 01:00,2026-03-02 02:00,1,1,500",
  ),
  lines(
    "timestamp,host,index,utilization.gpu [%],memory.used [MiB]",
    ...[0, 1, 2].flatMap((second) =>
      ["a,0,90", "a,1,0", `b,0,${second * 40}`].map((gpu) => `2026-03-02 10:00:0${second},${gpu},512`),
    ),
  ),
  lines("time,gpus_in_use,gpus_total,gpus_idle", "2026-03-02 00:00,40,64,24", "2026-03-02 01:00,8,64,56"),
  lines(
    "TIMESTAMP,ContextTokens,GeneratedTokens",
    "2026-03-02 10:00:00,900,40",
    "2026-03-02 10:00:07,300,80",
    "2026-03-02 10:00:09,600,60",
  ),
];
const NAMES = ["x", "Column7", "misc", "value", "data", "Feld", "info", "", "aux 2"];
const EXTRAS = [
  ["colour", (random) => ["red", "green"][random(2)]],
  ["score", (random) => 1 + random(90)],
  ["seq", (_, row) => 196_835 + row],
  ["ratio", (random) => (random(100) / 100).toFixed(2)],
  ["checked", (random) => `2026-0${1 + random(9)}-15`],
  ["memory_mb", (random) => 1000 * random(80)],
  ["owner", () => "kim"],
];

/** All that an import could change in a scenario. Names of sellers' machines and of places only label it. */
function effect({ kind, offers, servers, demand, requests_per_second, input_len, output_len, instances, billed_usd }) {
  const prices = offers?.map(({ instance, region, note, source, ...offer }) => offer);
  const billed = instances?.map(({ region, ...instance }) => instance);
  return { kind, prices, servers, demand, requests_per_second, input_len, output_len, billed, billed_usd };
}

test("renaming, adding and shuffling columns never changes a result without a question", () => {
  const random = seeded(19);
  const pick = (choices) => choices[random(choices.length)];
  const outcomes = { same: 0, asked: 0 };
  for (let trial = 0; trial < 3000; trial++) {
    const clean = pick(TABLES);
    const rows = Papa.parse(clean.trim()).data;
    let columns = rows[0].map((_, column) => rows.map((row) => row[column]));
    for (let added = random(3); added > 0; added--) {
      const [heading, cell] = pick(EXTRAS);
      columns.push(rows.map((_, row) => (row === 0 ? heading : cell(random, row))));
    }
    for (let renamed = random(3); renamed > 0; renamed--) pick(columns.slice(0, rows[0].length))[0] = pick(NAMES);
    columns = columns
      .map((cells) => [random(1000), cells])
      .sort(([a], [b]) => a - b)
      .map(([, cells]) => cells);
    const file = Papa.unparse(rows.map((_, row) => columns.map((cells) => cells[row])));
    const [before, after] = [clean, file].map((text) => importFile(text, { catalog }));
    assert.notEqual(before.kind, "refused", clean);
    outcomes[after.kind === "refused" ? "asked" : "same"] += 1;
    if (after.kind !== "refused") assert.deepEqual(effect(after), effect(before), file);
    else assert.equal(after.columns?.length, columns.length, `${after.errors[0].message}\n${file}`);
  }
  assert.ok(outcomes.same > 600 && outcomes.asked > 600, JSON.stringify(outcomes));
});

test("a table that means nothing to us is one answer from usable", () => {
  const quotes = lines("Wer,Was,Wieviel", "Nord,Zeta 9,2.5", "Sud,Zeta 9,3.5");
  assert.deepEqual(refused(quotes, /needs an accelerator and a price/).columns[2], {
    heading: "Wieviel",
    role: "unknown",
    cells: ["2.5", "3.5"],
  });
  const { offers } = read("prices", quotes, { columns: "wer=provider; Was=chip; 3=price:gpu hour" });
  assert.deepEqual(
    offers.map((offer) => [offer.provider, offer.usd_per_node_hour]),
    [
      ["Nord", 20],
      ["Sud", 28],
    ],
  );
  assert.equal(read("usage", lines("0,4", "1,8"), { columns: "1=time:hours; 2=accelerators" }).mean, 6);
});

test("the user's role stands above ours, and a wrong one is named", () => {
  const file = lines("time,gpus,other", "2026-03-02 00:00,8,2", "2026-03-02 01:00,8,4");
  assert.equal(read("usage", file, { columns: "other=accelerators" }).peak, 4);
  assert.equal(read("usage", file, { columns: "other=accelerators; other=ignore" }).peak, 8);
  refused(file, /no column "nope"/, { columns: "nope=time" });
  refused(file, /one of these roles: ignore, time/, { columns: "other=gpus" });
  refused(file, /not a unit of time/, { columns: "time=time:weeks" });
});
