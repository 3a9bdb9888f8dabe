import assert from "node:assert/strict";
import { test } from "node:test";
import { valueAt } from "../../wasm/paths.ts";
import { listingsOf, search } from "../../web/features/options/listings.ts";
import {
  catalog,
  chipName,
  colourOf,
  endEdit,
  mainInputs,
  replaceScenario,
  resetInput,
  result,
  scenario,
  setInputs,
  undo,
} from "../../web/store/store.ts";
import { cluster, rented, WITH_A_MIX } from "./support.ts";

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
