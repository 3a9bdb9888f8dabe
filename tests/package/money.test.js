import assert from "node:assert/strict";
import { test } from "node:test";
import { builtCommand, quotes, run } from "./support.js";

const input = JSON.stringify({ ...quotes, currency: { code: "GBP", per_usd: 0.75 } });
const flopcost = (verb, ...flags) => run("node", [builtCommand, verb, "-", ...flags], { input });

test("the command's text is in the scenario's currency, and its JSON in dollars", () => {
  const text = flopcost("evaluate");
  assert.match(text, /20 +node-hours +£30\.00 +£600/);
  assert.match(text, /Money is in British pounds at 0\.75 to the US dollar\./);
  assert.doesNotMatch(text, /\$/);
  assert.equal(JSON.parse(flopcost("evaluate", "--json")).options[0].total_usd, 800);

  const price = ["--input", "options.low.usd_per_node_hour"];
  assert.match(flopcost("sweep", ...price, "--from", "20", "--to", "40", "--steps", "2"), /£15\.00 +£300 +£825/);
  assert.match(flopcost("break-even", ...price, "--between", "low,high"), /below £41\.25 per node-hour/);
});
