/** `mergeCatalog` needs no engine, so it is a second copy of the engine's rule. These tests hold the two together. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { importFile, mergeCatalog } from "../../pricing/import/index.ts";
import { builtEngine, readCatalog } from "../../scripts/build/inputs.ts";
import { fixture, lines, seeded } from "../pricing/support.ts";

const engine = await builtEngine();
const bundled = JSON.parse(readCatalog());

function mergedByEngine(...patches) {
  const merged = engine.call("merge-catalogs", patches);
  assert.equal(merged.errors, undefined);
  return merged;
}

function randomPatch(below) {
  const oneOf = (...choices) => choices[below(choices.length)];
  const name = (...names) => oneOf(oneOf(...names), oneOf(...names).toUpperCase());
  const perhaps = (value) => oneOf(value, value, undefined, null);
  const some = (make) => Array.from({ length: below(4) }, make);
  const origin = () => ({ source: perhaps(oneOf("q", "A letter")), as_of: perhaps("2026-03-01"), note: perhaps("N") });
  const offer = () => ({
    region: perhaps(name("any", "us-east-1")),
    purchase: perhaps(name("on_demand", "commitment")),
    term_months: perhaps(oneOf(12, 36)),
    flexible: oneOf(true, false, undefined, undefined),
    usd_per_node_hour: perhaps(1 + below(50)),
    upfront_usd_per_node: perhaps(1000),
    ...origin(),
  });
  const instance = () => ({
    ...oneOf(
      { provider: name("aws"), name: name("p5.48xlarge"), accelerator: perhaps(name("h100", "h200")) },
      { provider: name("acme"), name: name("big"), accelerator: name("h100", "h100", "h200") },
    ),
    accelerators: perhaps(oneOf(8, 8, 4)),
    network_gbps: perhaps(100 + below(9)),
    standalone: perhaps(oneOf(true, false)),
    slice_nodes: perhaps(oneOf(1, 4)),
    offers: perhaps(some(offer)),
  });
  const shape = { hidden: 64, heads: 4, ffn: 256, vocab: 99 };
  return {
    as_of: oneOf("2026-01-01", "2026-06-01", undefined),
    sources: { q: `Quote ${below(3)}` },
    accelerators: some(() => ({
      id: name("h100", "x1"),
      name: perhaps(`Chip ${below(9)}`),
      software: perhaps(name("cuda", "rocm")),
      tdp_w: perhaps(100 + below(9)),
      memory_gb: perhaps(10 + below(9)),
      ...origin(),
    })),
    instances: some(instance),
    models: some(() => ({ id: name("m", "n"), ...shape, layers: 1 + below(9), kv_heads: perhaps(2), ...origin() })),
    figures: some(() => ({ id: name("site/pue", "site/carbon"), value: below(9), high: perhaps(9), ...origin() })),
  };
}

test("mergeCatalog gives what the engine gives, on random catalogues", () => {
  const below = seeded(12);
  for (let round = 0; round < 300; round++) {
    const [a, b] = [randomPatch(below), randomPatch(below)];
    assert.deepEqual(mergedByEngine(mergeCatalog(a, b)), mergedByEngine(a, b), JSON.stringify([a, b]));
  }
});

test("both merge 20,000 prices, each in an entry of its own", () => {
  const prices = (usd_per_node_hour, first) => ({
    instances: Array.from({ length: 20_000 }, (_, place) => ({
      ...{ provider: "Acme", name: "big", accelerator: "h100", accelerators: 8 },
      offers: [{ region: `region-${first + place}`, usd_per_node_hour }],
    })),
  });
  for (const merge of [mergeCatalog, mergedByEngine]) {
    const [{ offers }] = merge(prices(1, 0), prices(2, 15_000)).instances;
    assert.equal(offers.length, 35_000);
    assert.equal(offers.filter(({ usd_per_node_hour }) => usd_per_node_hour === 2).length, 20_000);
  }
});

test("no key that pricing/ or an importer writes draws a warning", () => {
  const server = lines("accelerator,purchase,price_usd,price_per,node_kw,bf16_tflops", "8x Z9,buy,200000,node,9,500");
  const imported = [fixture("quotes.csv"), fixture("skypilot.csv"), server].map(
    (text) => importFile(text, { catalog: bundled, provider: "Acme" }).catalog,
  );
  const { as_of, sources, accelerators, instances, models, figures } = bundled;
  for (const catalog of [{ as_of, sources, accelerators, instances, models, figures }, ...imported]) {
    assert.notDeepEqual(catalog ?? {}, {});
    const options = [{ id: "a", kind: "cloud", provider: "AWS", instance: "p5.48xlarge", nodes: 1 }];
    const { errors, warnings } = engine.evaluate({ version: 1, workload: { kind: "run", hours: 1 }, options, catalog });
    assert.deepEqual(errors ?? warnings, []);
  }
});
