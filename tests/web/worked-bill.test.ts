import assert from "node:assert/strict";
import { test } from "node:test";
import { readText } from "../../scripts/build/files.ts";
import { builtEngine } from "../../scripts/build/inputs.ts";

const page = readText("docs/worked-bill.md");
const scenario = JSON.parse(page.match(/```json(.*?)```/s)[1]);
const engine = await builtEngine();

test("the manual's sums by hand are the engine's", () => {
  const { options, decision } = engine.evaluate(scenario);
  const dollars = (usd) => `$${Math.round(usd).toLocaleString("en-US")}`;
  assert.deepEqual(decision.order, ["rent", "commit", "own"]);
  for (const { id, total_usd, present_usd } of options) {
    assert.ok(page.includes(` ${dollars(total_usd)}.`), `${id} totals ${total_usd}`);
    const row = page.split("\n").find((line) => line.startsWith(`| \`${id}\``));
    assert.equal(row.split("|")[3].trim(), dollars(present_usd));
  }
  const { value } = engine.breakEven(scenario, { input: "workload.utilization", between: ["rent", "commit"] });
  assert.ok(Math.abs(value - 16 / 24) < 1e-6);
});
