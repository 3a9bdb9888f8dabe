import assert from "node:assert/strict";
import { test } from "node:test";
import { builtEngine, readWasm } from "../../scripts/build/inputs.ts";
import { createEngine } from "../../wasm/engine.ts";
import { quotes, rented } from "./support.js";

const engine = await builtEngine();
const labelled = (label) => ({ ...quotes, options: [{ ...quotes.options[0], label }] });

test("NaN and infinity are refused at their paths, not taken for inputs left out", () => {
  const options = [rented("a", { nodes: 1, usd_per_node_hour: Number.NaN })];
  const { errors } = engine.evaluate({ ...quotes, workload: { kind: "run", hours: 1 / 0 }, options });
  assert.deepEqual(
    errors.map((fault) => fault.path),
    ["workload.hours", "options.a.usd_per_node_hour"],
  );
  assert.equal(engine.simulate(quotes, { draws: Number.NaN }).errors[0].path, "draws");
});

test("half an emoji costs one character and no more", () => {
  assert.equal(engine.evaluate(labelled("a\ud83dbc 😀 \\ud83d")).options[0].label, "a\uFFFDbc 😀 \\ud83d");
  const text = JSON.stringify(labelled("a?bc")).replace("?", "\ud83d");
  assert.equal(engine.evaluate(text).options[0].label, "a\uFFFDbc");
});

test("text may start with a byte-order mark, but may not hide anything behind a NUL", () => {
  assert.equal(engine.evaluate(`\uFEFF${JSON.stringify(quotes)}`).cheapest, "low");
  assert.match(engine.evaluate(`${JSON.stringify(quotes)}\0}`).errors[0].message, /NUL/);
});

test("what JSON cannot hold is refused, not thrown", () => {
  const loop = { ...quotes };
  loop.workload = { first: loop, second: loop };
  assert.match(engine.evaluate(loop).errors[0].message, /contains itself/);
  for (const document of [undefined, null, 5, 5n, () => {}])
    assert.ok(engine.call("evaluate", document).errors.length > 0);
});

test("a malformed catalogue rejects", async () => {
  await assert.rejects(createEngine({ wasm: readWasm(), catalog: "{" }), /catalogue is malformed/);
});

test("a spare takes over from an instance that traps", async (context) => {
  // No input is known to kill the engine, so each instance's allocator is made to trap on demand.
  const instantiate = WebAssembly.instantiate;
  const instances = [];
  context.mock.method(WebAssembly, "instantiate", async (module, imports) => {
    const state = { dead: false };
    instances.push(state);
    const guard =
      (item) =>
      (...args) => {
        if (state.dead) throw new WebAssembly.RuntimeError("unreachable");
        return item(...args);
      };
    const exports = Object.entries((await instantiate(module, imports)).exports);
    return {
      exports: Object.fromEntries(exports.map(([name, item]) => [name, item instanceof Function ? guard(item) : item])),
    };
  });

  const fragile = await builtEngine();
  for (const victim of [0, 1, 2]) {
    instances[victim].dead = true;
    assert.match(fragile.evaluate(quotes).errors[0].message, /restarted/);
    assert.equal(fragile.evaluate(quotes).options[0].total_usd, 800);
    await WebAssembly.instantiate.mock.calls.at(-1).result;
    await new Promise(setImmediate);
  }
});
