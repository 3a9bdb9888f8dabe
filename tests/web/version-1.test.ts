/** Links and files as version 1 wrote them. People keep these for years: if one fails, mend the code, not the fixture. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { builtEngine, readCatalog, readWasm } from "../../scripts/build/inputs.ts";
import { createEngine } from "../../wasm/engine.ts";
import { decodeLink, encodeLink } from "../../wasm/share/link.ts";
import { readSaved } from "../../wasm/share/saved.ts";
import { pinForLink } from "../../wasm/share/shared.ts";
import { EXAMPLES } from "../../web/store/examples.ts";

/**
 * The only totals that may differ from version 1's: a wrong result that was corrected, or one that rests on a speed
 * estimate whose model has changed. Each is `{fixture, option, present_usd, total_usd, because}`, with today's totals.
 */
const INTENDED_CHANGES = [
  ...changed("changed-by-training.json", "The training speed model changed in release 2."),
  ...changed("changed-by-serving.json", "The serving speed model changed in release 2."),
];

function changed(file, because) {
  const totals = JSON.parse(readFileSync(new URL(`fixtures/${file}`, import.meta.url), "utf8"));
  return totals.map((change) => ({ ...change, because }));
}

const fixture = (name) => readFileSync(new URL(`fixtures/v1/${name}`, import.meta.url), "utf8");

/** Today's catalogue after every price and rule in it has moved. Only the speed models' constants stay. */
function movedCatalog() {
  const catalog = JSON.parse(readCatalog());
  const scaled = (steps) => steps?.map(([from, value]) => [from, value * 0.8]);
  for (const offer of catalog.instances.flatMap(({ offers }) => offers)) {
    offer.usd_per_node_hour &&= offer.usd_per_node_hour * 1.3;
    offer.volume_rates = scaled(offer.volume_rates);
  }
  for (const figure of catalog.figures.filter(({ id }) => !/^(training|serving)\//.test(id))) {
    for (const key of ["value", "low", "high"]) figure[key] &&= figure[key] * 0.9;
    figure.steps = scaled(figure.steps);
  }
  return JSON.stringify(catalog);
}

const engine = await builtEngine();
const moved = await createEngine({ wasm: readWasm(), catalog: movedCatalog() });
const cents = (usd) => (typeof usd === "number" ? Math.round(usd * 100) / 100 : null);
const unusedChanges = new Set(INTENDED_CHANGES);

/** `released` has each option's total by id, or null where it had none. */
function assertTotals(name, scenario, released, measure = "present_usd") {
  const expected = { ...released };
  for (const change of INTENDED_CHANGES.filter(({ fixture }) => fixture === name)) {
    assert.ok(change.because, `${name}: a change needs its reason`);
    if (change[measure] !== released[change.option]) unusedChanges.delete(change);
    expected[change.option] = change[measure];
  }
  for (const [catalogue, reader] of Object.entries({ "today's": engine, "a moved": moved })) {
    const { errors, options } = reader.evaluate(scenario);
    assert.equal(errors, undefined);
    const totals = Object.fromEntries(options.map((option) => [option.id, cents(option[measure])]));
    assert.deepEqual({ catalogue, measure, totals }, { catalogue, measure, totals: expected });
  }
}

for (const [name, { fragment, shared }] of Object.entries(JSON.parse(fixture("links.json")))) {
  test(`the link "${name}" opens whole, with its totals`, () => {
    assert.deepEqual(decodeLink(`#${fragment}`), { shared });
    assertTotals(name, shared.scenario, shared.totals);
  });
}

test("a saved page's data and a scenario file open whole, with their totals", () => {
  const { version: _, ...written } = JSON.parse(fixture("saved-page.json"));
  const { shared } = readSaved(fixture("saved-page.json"));
  assert.deepEqual(shared, written);
  assertTotals("saved-page.json", shared.scenario, shared.totals);
  for (const other of shared.others) assert.equal(engine.evaluate(other).errors, undefined);
  assertTotals("scenario.json", fixture("scenario.json"), shared.totals);
});

const { as_of, cases, entries } = JSON.parse(fixture("pinned.json"));
for (const { name, speed, scenario, pinned, totals, undiscounted } of cases) {
  const lists = Object.entries(pinned).map(([list, places]) => [list, places.map((place) => entries[place])]);
  const link = { ...scenario, pinned: { as_of, ...Object.fromEntries(lists) } };
  test(`${name} (speed ${speed}) keeps its totals, also when shared again`, () => {
    assertTotals(name, link, totals);
    assertTotals(name, link, undiscounted, "total_usd");
    assertTotals(name, moved.pin(link), totals);
  });
}

test("every intended change is a change to a fixture's total", () => assert.deepEqual([...unusedChanges], []));

test("the moved catalogue moves every total that is not pinned", () => {
  const { scenario } = cases.find(({ name }) => name === "capacity on every purchase");
  const [today, later] = [engine, moved].map((reader) => reader.evaluate(scenario).options);
  for (const [place, { id, present_usd }] of today.entries())
    assert.notEqual(later[place].present_usd, present_usd, id);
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
