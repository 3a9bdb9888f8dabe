import assert from "node:assert/strict";
import { test } from "node:test";
import { valueAt } from "../../wasm/paths.ts";
import { addCatalog } from "../../web/features/import/changes.ts";
import { listingsOf, search } from "../../web/features/options/listings.ts";
import { catalogChoices } from "../../web/parts/fields/catalog-choices.ts";
import { clearedSpeeds } from "../../web/store/measured.ts";
import {
  addOption,
  canUndo,
  catalog,
  chipName,
  colourOf,
  endEdit,
  faultAt,
  isEdited,
  leaveBox,
  mainInputs,
  redo,
  replaceScenario,
  resetInput,
  result,
  scenario,
  scenarios,
  setInputs,
  tab,
  typeInto,
  undo,
} from "../../web/store/store.ts";
import { cluster, rented, UNDER_A_BUDGET, WITH_A_MIX } from "./support.ts";

const [PRICE, COPY] = ["options.own.usd_per_node", "options.mix.base.usd_per_node"];
const now = (...paths) => paths.map((path) => valueAt(scenario.value, path));
const sizes = () => scenario.value.options.map(({ nodes }) => nodes);

test("a mix takes the value and the range of the option that it copies, and is reset with it", () => {
  const range = { low: 2e5, high: 3e5, shape: "uniform" };
  replaceScenario(WITH_A_MIX);
  setInputs({ [PRICE]: 2.5e5 }, { range });
  assert.deepEqual(now(PRICE, COPY), [2.5e5, 2.5e5]);
  assert.deepEqual(scenario.value.ranges, { [PRICE]: range, [COPY]: range });
  resetInput(PRICE);
  assert.deepEqual(scenario.value, WITH_A_MIX);
});

test("a mix that differs in one figure follows the rest, and another machine follows none", () => {
  replaceScenario(WITH_A_MIX);
  setInputs({ [COPY]: 1e5 });
  setInputs({ [PRICE]: 3e5, "options.own.pue": 1.25 });
  assert.deepEqual(now(PRICE, COPY, "options.mix.base.pue"), [3e5, 1e5, 1.25]);
  setInputs({ "options.mix.base.accelerator": "b200" });
  setInputs({ "options.own.pue": 1.75 });
  assert.deepEqual(now("options.own.pue", "options.mix.base.pue"), [1.75, 1.25]);
});

test("a mix follows a resale curve, until it has one of its own", () => {
  const [curve, copy] = ["options.own.resale_curve", "options.mix.base.resale_curve"];
  const [steep, gentle] = [0.2, 0.8].map((share) => [{ month: 12, share }]);
  replaceScenario(WITH_A_MIX);
  setInputs({ [curve]: steep });
  assert.deepEqual(now(curve, copy), [steep, steep]);
  setInputs({ [copy]: gentle });
  setInputs({ [curve]: undefined });
  assert.deepEqual(now(curve, copy), [undefined, gentle]);
});

test("a link outlasts a value that the engine refuses", () => {
  replaceScenario(WITH_A_MIX);
  setInputs({ [PRICE]: -1 });
  setInputs({ [PRICE]: 3e5 });
  assert.deepEqual(now(PRICE, COPY), [3e5, 3e5]);
});

test("a cluster's size moves the options as large as the first, and none that it passes while being typed", () => {
  const control = "options.a.nodes";
  replaceScenario(cluster(8, 1, 8));
  for (const typed of [1, 16]) setInputs({ [control]: typed }, { control });
  endEdit();
  assert.deepEqual(sizes(), [16, 1, 16]);
  setInputs({ "options.c.nodes": 4 });
  assert.deepEqual(sizes(), [16, 1, 4]);
  undo();
  undo();
  assert.deepEqual(sizes(), [8, 1, 8]);
});

test("an option keeps its slider and its colour whatever its id", () => {
  for (const id of ["my quote", " a  b ", "__proto__", "constructor", `"é'<[#]>\\`, "7"]) {
    replaceScenario({ ...cluster(), options: [rented({ id, nodes: 2 }), rented({ id: "b", nodes: 2 })] });
    assert.ok(mainInputs.value.includes(`options.${id}.usd_per_node_hour`), id);
    assert.deepEqual([id, "b"].map(colourOf), ["var(--option-1)", "var(--option-2)"], id);
  }
});

test("the lists lay the user's entries over the bundled ones, as the engine does", () => {
  const offers = [{ region: "us-east-1", purchase: "on_demand", usd_per_node_hour: 7 }];
  const own = {
    accelerators: [{ id: "h100", memory_gb: 94 }],
    instances: [{ provider: "aws", name: "p5.48xlarge", offers }],
  };
  replaceScenario({ ...cluster(1), catalog: own });
  assert.equal(chipName("h100"), "H100");
  const found = search(listingsOf(catalog.value, []).rented, "p5.48xlarge on demand us-east-1");
  assert.deepEqual(
    found.map(({ tags, variants }) => [tags, variants.map(({ price }) => price)]),
    [[["yours"], ["$7.00 an hour"]]],
  );
  assert.equal(result.value.inputs["options.a.usd_per_node_hour"].value, 7);
});

const enter = (path, value) => typeInto(path, String(value), { values: () => ({ [path]: value }) });

test("refused text takes back what it meant on its way, and leaves nothing to undo", () => {
  const hours = "workload.hours";
  replaceScenario(cluster(2), { fresh: true });
  enter(hours, 4);
  assert.deepEqual(now(hours), [4]);
  typeInto(hours, "4 apples", { problem: "No." });
  assert.deepEqual(scenario.value, cluster(2));
  enter("options.a.instance", "p5.48xlarg");
  assert.deepEqual(scenario.value, cluster(2));
  assert.match(faultAt("options.a.instance"), /p5\.48xlarge/);
  assert.equal(canUndo.value, false);
});

test("a value that is right only beside another is taken once that one is typed", () => {
  const [idle, busy] = ["options.own.idle_node_kw", "options.own.node_kw"];
  replaceScenario(WITH_A_MIX);
  enter(idle, 15);
  leaveBox(idle);
  assert.deepEqual([now(idle), faultAt(idle)], [[undefined], "It cannot be above busy power."]);
  enter(busy, 2);
  enter(busy, 20);
  assert.deepEqual([now(idle, busy), faultAt(idle)], [[15, 20], undefined]);
});

test("a fault that came with a file is worded without its label or an exponent, and can be mended", () => {
  replaceScenario({ ...UNDER_A_BUDGET, workload: { ...UNDER_A_BUDGET.workload, tokens: 1e20, model: "nameless" } });
  assert.equal(faultAt("workload.tokens"), "It can be at most 10,000 trillion tokens.");
  enter("workload.tokens", 1e9);
  assert.deepEqual(now("workload.tokens"), [1e9]);
});

test("a measured speed goes with the model, method, precision or machine that it was measured on", () => {
  const speeds = ["slow", "quick"].map((id) => `options.${id}.tokens_per_s_per_accelerator`);
  for (const [change, left] of [
    [{ "workload.model": "llama3-70b" }, [undefined, undefined]],
    [{ "workload.method": "lora" }, [undefined, undefined]],
    [{ "workload.precision": "fp8" }, [undefined, undefined]],
    [{ "options.slow.instance": "p4d.24xlarge" }, [undefined, 2000]],
    [{ "workload.precision": "bf16", "workload.tokens": 1e9 }, [1000, 2000]],
  ]) {
    replaceScenario(UNDER_A_BUDGET);
    setInputs(change);
    assert.deepEqual(now(...speeds), left, JSON.stringify(change));
    setInputs(Object.fromEntries(clearedSpeeds.value));
    assert.deepEqual(now(...speeds), [1000, 2000]);
  }
});

const SINGLES = { provider: "Testcloud", name: "single", accelerator: "h100", accelerators: 1 };
const QUOTE = {
  instances: [{ ...SINGLES, offers: [{ region: "north", purchase: "on_demand", usd_per_node_hour: 2 }] }],
};

test("an option joins a cluster with as many chips, and what names it is not an edit", () => {
  replaceScenario({ ...cluster(8), catalog: QUOTE });
  const id = addOption({ kind: "cloud", instance: "single", region: "north" });
  addOption({ kind: "owned", accelerator: "h100", accelerators_per_node: 4 });
  assert.deepEqual(sizes(), [8, 64, 16]);
  assert.equal(isEdited(`options.${id}.region`), false);
});

test("no option is added past the engine's limit", () => {
  replaceScenario({
    ...cluster(),
    options: Array.from({ length: 100 }, (_, at) => rented({ id: `o${at}`, nodes: 1 })),
  });
  assert.equal(addOption(rented()), undefined);
  assert.equal(scenario.value.options.length, 100);
});

test("an import into four tabs is undone and redone in all four, but for one that has changed since", () => {
  const stocked = () => Object.values(scenarios.value).map((each) => !!each.catalog);
  replaceScenario(cluster(1));
  addCatalog(QUOTE, Object.keys(scenarios.value), { kind: "cloud", instance: "single" });
  assert.deepEqual(sizes(), [1, 8]);
  undo();
  assert.deepEqual([stocked(), sizes()], [[false, false, false, false], [1]]);
  redo();
  assert.deepEqual(stocked(), [true, true, true, true]);
  setInputs({ "workload.hours": 11 });
  tab.value = "training";
  undo();
  assert.deepEqual([stocked(), scenarios.value.run.workload.hours], [[false, false, false, true], 11]);
});

test("a search finds regions by their part of the world, and areas have proper names", () => {
  replaceScenario(cluster(1));
  const found = search(listingsOf(catalog.value, []).rented, "h100 europe").flatMap(({ variants }) => variants);
  const areas = new Set(found.map(({ region }) => catalog.value.areas[region]));
  assert.ok(areas.has("eu") && areas.has("uk") && !areas.has("us"));
  assert.ok(catalogChoices("constraints.region").some(({ label }) => label === "Middle East"));
});
