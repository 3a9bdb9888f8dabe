import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { awsRegionCode } from "../../pricing/import/aws-regions.ts";
import { feedsFor } from "../../pricing/refresh/feeds.ts";
import { refresh } from "../../pricing/refresh/refresh.ts";
import { azureItem, blockFeed, onDemandFeed, spotFeed } from "./support.ts";

const offer = (region, purchase, usd_per_node_hour, more) => ({
  region,
  purchase,
  usd_per_node_hour,
  as_of: "2026-06-01",
  note: "Old.",
  ...more,
});
const node = { accelerator: "h100", accelerators: 8 };
const instances = [
  {
    provider: "AWS",
    name: "p5.48xlarge",
    ...node,
    offers: [
      offer("us-east-1", "on_demand", 50),
      offer("us-east-1", "spot", 10),
      offer("us-east-1", "capacity_block", 40),
    ],
  },
  {
    provider: "Azure",
    name: "Standard_ND96isr_H100_v5",
    ...node,
    offers: [offer("eastus", "on_demand", 100), offer("eastus", "commitment", 60, { term_months: 12 })],
  },
];
const OLD = [50, 10, 40, 100, 60];
const NEXT = "https://prices.azure.com:443/api/retail/prices?$skip=1000";
const firstPage = (NextPageLink) => ({ Items: [azureItem({ retailPrice: 100 })], NextPageLink });
const FEEDS = {
  "US%20East%20(N.%20Virginia)": onDemandFeed({ "p5.48xlarge": "55" }),
  "spot.json": spotFeed({ "us-east-1": "5.5" }),
  "pricing.json": blockFeed("p5.48xlarge", "H100", 46, "2026-07-22"),
  $filter: firstPage(NEXT),
  $skip: {
    Items: [azureItem({ retailPrice: 438_000, type: "Reservation", reservationTerm: "1 Year" })],
    NextPageLink: null,
  },
};

/** A small catalogue, and a mock of the feeds on loopback. A reply is JSON, or a function that answers. */
async function setUp(context, replies = {}) {
  const folder = mkdtempSync(join(tmpdir(), "flopcost-refresh-"));
  writeFileSync(join(folder, "catalog.json"), JSON.stringify({ as_of: "2026-06-01", sources: {} }));
  writeFileSync(join(folder, "instances.json"), JSON.stringify({ instances }));
  const server = createServer((request, response) => {
    const [, reply] = Object.entries({ ...FEEDS, ...replies }).find(([part]) => request.url.includes(part));
    if (typeof reply === "function") reply(response);
    else response.end(JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => {
    server.close().closeAllConnections();
    rmSync(folder, { recursive: true });
  });
  const mirror = `http://127.0.0.1:${server.address().port}`;
  const load = (name) => JSON.parse(readFileSync(join(folder, name), "utf8"));
  const offers = () => load("instances.json").instances.flatMap((instance) => instance.offers);
  return {
    ...{ folder, mirror, load, offers },
    prices: () => offers().map((each) => each.usd_per_node_hour),
    run: (options) => refresh({ folder, mirror, today: "2027-01-04", timeoutMs: 30_000, retryMs: 0, ...options }),
  };
}

test("prices, dates and sources are updated from every page of every feed", async (context) => {
  const { run, prices, offers, load } = await setUp(context);
  const { report } = await run();
  assert.deepEqual(prices(), [55, 5.5, 46, 100, 50]);
  assert.deepEqual(
    offers().map(({ as_of }) => as_of),
    ["2026-08-06", "2027-01-04", "2026-07-22", "2027-01-04", "2027-01-04"],
  );
  assert.deepEqual([offers()[1].floor, offers()[0].note, offers()[3].note], [true, undefined, "Old."]);
  assert.ok(offers().every(({ source }) => source in load("catalog.json").sources));
  assert.match(report, /Read 4 of 4 feeds. Prices: 4 changed, 1 confirmed/);
  assert.ok(report.includes("| AWS p5.48xlarge | us-east-1 | on demand | $50 | $55 | +10.0% |"));
});

test("a refresh of the real catalogue leaves smaller clouds, SageMaker and every figure alone", async (context) => {
  const { run, folder, load } = await setUp(context, { "/": (response) => response.writeHead(404).end() });
  const files = ["catalog", "instances", "accelerators", "services", "onprem", "software", "api"];
  for (const name of files)
    cpSync(new URL(`../../pricing/${name}.json`, import.meta.url), join(folder, `${name}.json`));
  const isFed = ({ provider, name }) => /^(AWS|Azure)$/.test(provider) && !/^(ml|trn3)\./.test(name);
  const byHand = () => [
    load("instances.json").instances.filter((instance) => !isFed(instance)),
    ...files.slice(2).map((name) => load(`${name}.json`)),
  ];
  const before = byHand();
  const { report } = await run({ acceptJumps: true });
  assert.match(report, /\| AWS p5.48xlarge \| us-east-1 \| spot \|.*\$5.5/);
  assert.deepEqual(byHand(), before);
  const sageMaker = before[0].filter(({ name }) => name.startsWith("ml."));
  assert.deepEqual([sageMaker.length, feedsFor({ instances: sageMaker })], [1, []]);
});

const FAILURES = {
  "is empty": [(response) => response.end(), /empty/],
  "is cut short": [(response) => response.end(JSON.stringify(FEEDS["spot.json"]).slice(0, -9)), /cut short/],
  "lists nothing": [spotFeed({}), /no prices/],
  "lists zero": [spotFeed({ "us-east-1": "0" }), /not free/],
  "leaves the offer out": [spotFeed({ "us-east-2": "9" }), /1 not in their feed/],
  "is an error page": [(response) => response.end("<html>Sorry"), /web page/],
  "is another feed": [FEEDS["pricing.json"], /format has changed/],
  "keeps failing": [(response) => response.writeHead(503).end(), /answered 503/],
  "hangs up": [(response) => response.destroy(), /fetch failed/],
};
for (const [fault, [reply, cause]] of Object.entries(FAILURES)) {
  test(`the old price is kept when a feed ${fault}`, async (context) => {
    const { run, prices, offers } = await setUp(context, { "spot.json": reply });
    assert.match((await run()).report, cause);
    assert.deepEqual([prices(), offers()[1].as_of], [[55, 10, 46, 100, 50], "2026-06-01"]);
  });
}

test("a feed that never answers is given up", async (context) => {
  const silence = Object.fromEntries(Object.keys(FEEDS).map((part) => [part, () => {}]));
  const { run, prices, load } = await setUp(context, silence);
  assert.equal((await run({ timeoutMs: 20 })).feedsRead, 0);
  assert.deepEqual([prices(), load("catalog.json").as_of], [OLD, "2026-06-01"]);
});

test("a busy server is asked again", async (context) => {
  let calls = 0;
  const reply = (response) =>
    calls++ === 0 ? response.writeHead(429).end() : response.end(JSON.stringify(FEEDS.$skip));
  const { run, prices } = await setUp(context, { $skip: reply });
  await run();
  assert.equal(prices()[4], 50);
});

test("a server's own waiting time is kept to, and a timeout is tried again", async (context) => {
  const replies = [
    (response) => response.writeHead(429, { "x-ms-ratelimit-retailprices-retry-after": "60" }).end(),
    () => {},
    (response) => response.end(JSON.stringify(FEEDS.$skip)),
  ];
  const { run, prices } = await setUp(context, { $skip: (response) => replies.shift()(response) });
  const waits = [];
  await run({ timeoutMs: 3000, retryMs: 5, wait: async (ms) => waits.push(ms) });
  assert.deepEqual([waits, prices()[4]], [[60_000, 10], 50]);
});

test("a region that the catalogue lacks is offered for review, and not added", async (context) => {
  const feed = spotFeed({ "us-east-1": "9", "eu-north-1": "21" });
  const { run, offers } = await setUp(context, { "spot.json": feed });
  const [, review] = (await run()).report.split("not in the catalogue");
  assert.ok(review.includes("| AWS p5.48xlarge | eu-north-1 | spot | none | $21 |"));
  assert.equal(offers().length, OLD.length);
  assert.equal(awsRegionCode("AWS GovCloud (US)"), "us-gov-west-1");
});

test("paging that fails, loops or leaves the site discards the whole feed", async (context) => {
  const endings = [
    [(response) => response.writeHead(404).end(), /404/],
    [firstPage(NEXT), /never end/],
    [firstPage("https://elsewhere.invalid/next"), /another site/],
  ];
  for (const [$skip, cause] of endings) {
    const { run, offers } = await setUp(context, { $skip });
    assert.match((await run()).report, cause);
    assert.deepEqual(offers().slice(3), JSON.parse(JSON.stringify(instances[1].offers)));
  }
});

test("an implausible jump is held back until it is accepted", async (context) => {
  const { run, prices } = await setUp(context, { "pricing.json": blockFeed("p5.48xlarge", "H100", 5, "2026-07-22") });
  assert.match((await run()).report, /## Held back[\s\S]*\$40 \| \$5 \| -87.5%/);
  assert.equal(prices()[2], 40);
  await run({ acceptJumps: true });
  assert.equal(prices()[2], 5);
});

test("a feed older than the catalogue changes nothing", async (context) => {
  const { run, prices } = await setUp(context, { "pricing.json": blockFeed("p5.48xlarge", "H100", 35, "2026-01-01") });
  assert.match((await run()).report, /1 newer than their feed/);
  assert.equal(prices()[2], 40);
});

test("the command prints the difference, and a dry run writes nothing", async (context) => {
  const { folder, mirror, prices } = await setUp(context);
  const command = ["--import", "tsx", "pricing/refresh/main.ts", "--mirror", mirror, "--folder", folder];
  const run = (...flags) =>
    promisify(execFile)(process.execPath, [...command, ...flags], { cwd: new URL("../..", import.meta.url) });
  assert.match((await run("--dry-run")).stdout, /4 changed/);
  await run("--format");
  assert.deepEqual(prices(), OLD);
  assert.match(readFileSync(join(folder, "instances.json"), "utf8"), /^ {6}\{"region": "eastus", /m);
  await assert.rejects(run("--wrong"), { code: 2 });
});
