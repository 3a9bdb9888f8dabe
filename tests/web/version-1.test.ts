/** Links and files as version 1 wrote them. People keep these for years: if one fails, mend the code, not the fixture. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { builtEngine } from "../../scripts/build/inputs.ts";
import { decodeLink, encodeLink } from "../../wasm/share/link.ts";
import { readSaved } from "../../wasm/share/saved.ts";
import { pinForLink } from "../../wasm/share/shared.ts";
import { EXAMPLES } from "../../web/store/examples.ts";

const engine = await builtEngine();
const fixture = (name) => readFileSync(new URL(`fixtures/v1/${name}`, import.meta.url), "utf8");

/** A later engine may give other totals, which the page reports. It must still price all that was priced. */
function assertOpens({ scenario, totals }) {
  const { errors, options } = engine.evaluate(scenario);
  assert.equal(errors, undefined);
  assert.deepEqual(
    options.map(({ id, status }) => [id, status === "ok"]),
    Object.entries(totals).map(([id, usd]) => [id, usd !== null]),
  );
}

for (const [name, { fragment, shared }] of Object.entries(JSON.parse(fixture("links.json")))) {
  test(`the link "${name}" opens whole`, () => {
    assert.deepEqual(decodeLink(`#${fragment}`), { shared });
    assertOpens(shared);
  });
}

test("a saved page's data and a scenario file open whole", () => {
  const { version: _, ...written } = JSON.parse(fixture("saved-page.json"));
  const { shared } = readSaved(fixture("saved-page.json"));
  assert.deepEqual(shared, written);
  assertOpens(shared);
  for (const other of shared.others) assert.equal(engine.evaluate(other).errors, undefined);
  assertOpens({ scenario: fixture("scenario.json"), totals: shared.totals });
});

test("today's examples make links of under 2,000 characters that give the same totals", () => {
  for (const { id, scenario } of EXAMPLES) {
    const result = engine.evaluate(scenario);
    const link = `https://example.org/tools/flopcost.html#${encodeLink(pinForLink(engine, scenario, result))}`;
    assert.ok(link.length < 2000, `${id}: ${link.length}`);
    const opened = engine.evaluate(decodeLink(new URL(link).hash).shared.scenario);
    const totals = ({ options }) => options.map(({ present_usd }) => present_usd);
    assert.deepEqual(totals(opened), totals(result), id);
  }
});
