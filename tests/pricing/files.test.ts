import assert from "node:assert/strict";
import { test } from "node:test";
import Papa from "papaparse";
import writeXlsxFile from "write-excel-file/node";
import { decodeText, importFile, importFileAsync, LIMITS } from "../../pricing/import/index.ts";
import { parseJson } from "../../pricing/import/parse-json.ts";
import {
  azureItem,
  blockFeed,
  catalog,
  fixture,
  lines,
  onDemandFeed,
  priced,
  read,
  refused,
  seeded,
  spotFeed,
} from "./support.ts";

const TABLES = ["quotes.csv", "skypilot.csv", "usage.csv"].map(fixture);
const meaning = (result) =>
  result.demand ?? result.architecture ?? [priced(result), result.servers, result.offers.map((offer) => offer.as_of)];
const utf16 = (text) => Buffer.from(text, "utf16le");

const ENCODINGS = [
  (text) => text,
  (text) => `\ufeff${text}`,
  (text) => Buffer.from(`\ufeff${text}`),
  (text) => Buffer.from(text.normalize("NFD")),
  (text) => Buffer.from(text, "latin1"),
  (text) => utf16(text),
  (text) => utf16(`\ufeff${text}`),
  (text) => utf16(`\ufeff${text}`).swap16(),
];
const eachCell = (change) => (rows) => rows.map((row, index) => row.map((cell) => change(cell, index === 0)));
const EDITS = [
  eachCell((cell, isHeader) => (isHeader ? cell.toUpperCase() : cell)),
  eachCell((cell) => (/^\d+\.\d+$/.test(cell) ? cell.replace(".", ",") : cell)),
  eachCell((cell) => cell.replace(/^(\d{4})-(\d\d)-(\d\d)/, "$3/$2/$1")),
  eachCell((cell) => cell.replace(/^(10950|2\.125|90$)/, "$$$1")),
  eachCell((cell) => ` ${cell} `),
  (rows) => rows.map((row) => row.toReversed()),
  (rows) => rows.map((row) => ["", ...row, ""]),
  (rows) => rows.flatMap((row) => [row, [], row.map(() => "")]),
  (rows) => [["Exported by finance, November"], [], ...rows],
];

test("tables mean the same however they are saved", () => {
  const random = seeded(3);
  const pick = (choices) => choices[random(choices.length)];
  for (let trial = 0; trial < 600; trial++) {
    const clean = pick(TABLES);
    const rows = EDITS.filter(() => random(2)).reduce((edited, edit) => edit(edited), Papa.parse(clean.trim()).data);
    const saved = Papa.unparse(rows, {
      delimiter: pick([",", ";", "\t"]),
      newline: pick(["\n", "\r\n", "\r"]),
      quotes: random(2) === 0,
    });
    const expected = importFile(clean, { catalog });
    assert.deepEqual(meaning(read(expected.kind, pick(ENCODINGS)(saved))), meaning(expected), saved);
  }
});

test("JSON means the same with comments, trailing commas, quoted numbers and any encoding", () => {
  const clean = fixture("config.json");
  const edited = [
    `// mine\n${clean}`,
    clean.replace("50000", '"50000", /* x */'),
    `\`\`\`json\n${clean}\`\`\``,
    clean.replace("null", "NaN"),
  ];
  for (const file of [...edited, ...ENCODINGS.map((encode) => encode(clean))]) {
    assert.deepEqual(meaning(read("model", file)), meaning(read("model", clean)));
  }
  assert.deepEqual(parseJson("[\n  -Infinity,\n  Infinity\n]"), [null, null]);
  assert.equal(decodeText(Uint8Array.of(0x80, 0x35, 0xe5)), "€5å");
});

test("a number that could be two is asked about, unless its column settles it", () => {
  const file = lines("GPU;$/GPU/hr", "H100;2,125");
  assert.equal(refused(file, /2125 or 2.125/).question.option, "decimal");
  assert.equal(read("prices", file, { decimal: "comma" }).offers[0].usd_per_node_hour, 17);
  assert.equal(read("prices", `${file}\nH200;3,5`).offers[0].usd_per_node_hour, 17);
  refused(`${file}\nH200;3,5\nB200;4.5`, /decimal mark/);
});

test("a scenario is handed on as text", () => {
  const text = '{"version": 1, "workload": {}}';
  assert.deepEqual(importFile(utf16(`\ufeff${text}`)), { kind: "scenario", text });
});

test("files that cannot be read say why", () => {
  refused(" \n", /empty/);
  refused(Uint8Array.of(0x50, 0x4b, 3, 4, 20, 0, 8, 8), /Save the sheet as CSV/);
  refused(utf16("GPU,€/GPU/hr\nH100,2"), /NUL bytes/);
  refused("<!DOCTYPE html><p>", /web page/);
  refused(fixture("config.json").slice(0, 90), /cut short/);
  assert.equal(refused('{\n"a": 1\n"b": 2}', /not valid JSON/).errors[0].path, "line 3");
  assert.equal(refused(lines("GPU,$/GPU/hr", "H100,2", '"H200,3', "B200,4"), /quotation mark/).errors[0].path, "row 3");
  refused("hello", /not in a known format/);
});

test("each limit is refused by name", () => {
  refused(new Uint8Array(LIMITS.fileBytes + 1), /limit is 120 MB/);
  refused("[".repeat(100_000), /nested 64 deep/);
  refused(`GPU,$/GPU/hr\n"${"x".repeat(2 * LIMITS.rowLength)}`, /characters long/);
  refused(`GPU,$/GPU/hr\n${",".repeat(LIMITS.columns)}`, /columns at most/);
  refused(`GPU,$/GPU/hr${"\n".repeat(LIMITS.rows + 2)}`, /rows at most/);
  const regions = Array.from({ length: LIMITS.offers + 1 }, (_, index) => `H100,2,r${index}`);
  refused(lines("GPU,$/GPU/hr,Region", ...regions), /20000 prices at most/);
});

test("a 50 MB price file is read without holding up other work", async () => {
  const [header, row] = fixture("skypilot.csv").split("\n");
  const filler = `m7g.large,,,2,"${"one, two\n".repeat(30)}",0.08,0.03,us-east-1,az1\n`;
  const file = `${header}\n${filler.repeat(Math.ceil(50e6 / filler.length))}${row}`;
  let turns = 0;
  const timer = setInterval(() => turns++, 1);
  const result = await importFileAsync(file, { catalog }).finally(() => clearInterval(timer));
  assert.deepEqual(priced(result), ["p5.48xlarge us-east-1 on_demand 50.125", "p5.48xlarge us-east-1 spot 20.5"]);
  assert.ok(turns > 0);
});

test("damaged files never throw, and never give a free, endless or unknown amount", () => {
  const random = seeded(4);
  const feeds = [
    onDemandFeed({ "p5.48xlarge": "55" }),
    spotFeed({ north: "20" }),
    blockFeed("p9", "H100", 9, "2026-01-01"),
    [azureItem({ retailPrice: 9 })],
  ];
  const files = [...TABLES, fixture("config.json"), ...feeds.map((feed) => JSON.stringify(feed))];
  const scraps = [
    "",
    ",",
    '"',
    "\n",
    "-",
    "0",
    "9e99",
    "1e999",
    "null",
    "[]",
    "{}",
    "__proto__",
    "%",
    "\ud800",
    "/",
    ":",
    "999999999999",
  ];
  const kinds = new Set();
  for (let trial = 0; trial < 6000; trial++) {
    const tokens = files[random(files.length)].split(/([,:\n{}])/);
    for (let cuts = 1 + random(3); cuts > 0; cuts--) tokens[random(tokens.length)] = scraps[random(scraps.length)];
    const result = importFile(tokens.join(""), { catalog });
    kinds.add(result.kind);
    const { offers = [], servers = [], demand = [], architecture = {} } = result;
    const amounts = [...offers, ...servers, ...demand, architecture]
      .flatMap(Object.values)
      .filter((value) => typeof value === "number");
    assert.ok(
      amounts.every((amount) => Number.isFinite(amount) && amount > 0),
      tokens.join(""),
    );
  }
  assert.deepEqual([...kinds].sort(), ["model", "prices", "refused", "usage"]);
});

test("a workbook is read with its dates and numbers, and its sheet is asked for", async () => {
  const day = (date) => ({ value: new Date(Date.UTC(2026, 2, date)), type: Date, format: "dd/mm/yyyy" });
  const quotes = [
    ["Vendor", "GPU", "$/GPU/hr", "Date"],
    ["Nord", "H100", 2.125, day(4)],
  ];
  // Large enough for the library to want a worker for it.
  const usage = [["Time", "GPUs"], ...Array.from({ length: 20_000 }, (_, at) => [day(1 + at), at % 2 ? 8 : 16])];
  const book = await writeXlsxFile([
    { sheet: "Quotes", data: quotes },
    { sheet: "Usage", data: usage },
  ]).toBuffer();
  const asked = await importFileAsync(book, { catalog });
  assert.deepEqual(
    asked.question.choices.map(({ value }) => value),
    ["Quotes", "Usage"],
  );
  const [offer] = (await importFileAsync(book, { catalog, sheet: "quotes" })).offers;
  assert.deepEqual([offer.usd_per_node_hour, offer.as_of], [17, "2026-03-04"]);
  assert.equal((await importFileAsync(book, { sheet: "Usage" })).mean, 12);
  assert.match((await importFileAsync(book.subarray(0, 500))).errors[0].message, /cannot be read/);
});

test("text keeps its signs and accents in each encoding, however late the first of them comes", () => {
  const filler = "Plain,H100,2.10\n".repeat(5000);
  for (const text of [
    "Müller,H100,€2.10",
    "Société Générale,H100,£2.10",
    "Umeå,H100,2.10",
    "Nord,H100,£2.10/GPU/hr\nÅbo,H200,£3.10/GPU/hr",
    `${filler}Köln,H100,€2.10`,
  ]) {
    const windows = Buffer.from(text.replace("€", "\u0080"), "latin1");
    for (const bytes of [Buffer.from(text), utf16(`\ufeff${text}`), windows]) assert.equal(decodeText(bytes), text);
  }
});
