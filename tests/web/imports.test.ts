import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { builtEngine } from "../../scripts/build/inputs.ts";
import { compareBill } from "../../wasm/imports/compare-bill.ts";
import { documentText, importFile } from "../../wasm/imports/own-formats.ts";
import { encodeLink } from "../../wasm/share/link.ts";
import { savedText } from "../../wasm/share/saved.ts";

const engine = await builtEngine();
const run = (hours) => ({ version: 1, workload: { kind: "run", hours }, options: [] });

test("a link, its embed code and a saved page are read as their scenario", () => {
  const link = `https://example.com/flopcost.html#${encodeLink({ scenario: run(7) })}`;
  const page = `<!doctype html><script>find('id="flopcost-saved">')</script>
<script type="application/json" id="flopcost-saved">${savedText({ scenario: run(7), others: [run(8)] })}</script>`;
  for (const text of [link, `<iframe title="x" src="${link}"></iframe>`, page]) {
    assert.deepEqual(JSON.parse(importFile(text).text), run(7));
    assert.deepEqual(JSON.parse(documentText(text)), run(7));
  }
  assert.deepEqual(importFile(page).others.map(JSON.parse), [run(8)]);
  assert.match(importFile(link.slice(0, -20)).errors[0].message, /cut short/);
});

test("a scenario's comments are dropped, and strict or broken JSON is left for the engine to judge", () => {
  const commented = '// mine\n{"version": 1, "workload": {"kind": "run", /* a week */ "hours": 7,}, "options": []}';
  assert.deepEqual(JSON.parse(documentText(commented)), run(7));
  for (const text of ['{"a": 1, "a": 2}', '{"a": ']) assert.equal(documentText(text), text);
});

test("an imported up-front fee is paid once, at signing", () => {
  const sheet =
    "provider,instance,gpu,term_months,price_usd,price_per,upfront_usd_per_node\nNord,big,8x H100,12,1,GPU hour,10000";
  const options = [{ id: "a", kind: "cloud", provider: "Nord", instance: "big", purchase: "commitment" }];
  const workload = { kind: "capacity", accelerator: "h100", accelerators: 8, utilization: 1, months: 12 };
  const [priced] = engine.evaluate({
    version: 1,
    assume: "nothing",
    workload,
    options,
    catalog: importFile(sheet).catalog,
  }).options;
  assert.equal(Math.round(priced.total_usd), 8 * 8760 + 10_000);
  assert.equal(priced.lines.find(({ id }) => id === "upfront").amount_usd, 10_000);
});

test("a bill's lines are set beside the engine's for the same hours", async () => {
  const bill = importFile(readFileSync(new URL("../pricing/fixtures/focus.csv", import.meta.url)));
  const offers = [{ region: "us-east-1", purchase: "on_demand", usd_per_node_hour: 60 }];
  const listed = { instances: [{ provider: "AWS", name: "p5.48xlarge", offers }] };
  const lines = await compareBill(bill, (scenario) => engine.evaluate({ catalog: listed, ...scenario }));
  const amounts = (label) =>
    lines.filter((line) => label.test(line.label)).map((line) => [line.billed_usd, line.estimate_usd]);
  assert.deepEqual(amounts(/^p5/), [
    [150, 180],
    [60, 120],
  ]);
  assert.deepEqual(amounts(/^All other/), [[17, null]]);
  const [[billed, estimate]] = amounts(/^Disks/);
  assert.ok(billed === 4 && estimate > 0);
});
