import assert from "node:assert/strict";
import { test } from "node:test";
import { bare, byRow, MEASURED_SERVING, openScenario, p5 } from "./analysis-support.ts";
import { axeViolations, card, control, editOptions, openView, verdict } from "./support.ts";

const sideBySide = (page) => byRow(page.locator(".side-by-side table"));

test("the models are listed current ones first, and found by what they are made of", async (t) => {
  const page = await openScenario(t, MEASURED_SERVING);
  const list = control(page, "workload.model");
  assert.equal(await list.locator("optgroup").first().getAttribute("label"), "Current models");
  await page.getByRole("button", { name: "Search the models" }).click();
  await page.getByRole("searchbox", { name: "Find a model" }).fill("state-space ultra");
  assert.match(await page.locator(".model-search ul").innerText(), /^Nemotron 3 Ultra[^\n]*\s549B parameters[^\n]*$/);
  assert.deepEqual(await axeViolations(page), []);
  await page.keyboard.press("Enter");
  assert.equal(await list.inputValue(), "nemotron-3-ultra-550b-a55b");
  assert.equal(await page.getByRole("dialog").count(), 0);

  await list.selectOption({ label: "Custom architecture" });
  await page.getByText(/48 layers with a state-space mixer; 48 layers with 22 of 512 experts/).waitFor();
  assert.equal(await page.locator(".warnings").count(), 0);
});

test("traffic can be typed in tokens, and Reset goes back to the requests", async (t) => {
  const page = await openScenario(t, MEASURED_SERVING);
  await page.getByRole("button", { name: "Give tokens a day" }).click();
  // 86,400 requests of 1,100 tokens.
  assert.equal(await control(page, "workload.tokens_per_day").inputValue(), "95M");
  await page.getByRole("button", { name: "Give tokens a month" }).click();
  await control(page, "workload.tokens_per_month").fill("1.1B");
  // A million requests at $0.0015.
  assert.match(await verdict(page), /\$18,000 over a year/);
  await page.getByRole("button", { name: /^Reset Tokens a month/ }).click();
  assert.equal(await control(page, "workload.requests_per_second").inputValue(), "1");
});

test("one click sets a kind of traffic, and the next leaves nothing of it", async (t) => {
  const page = await openScenario(t, MEASURED_SERVING);
  const kinds = page.getByRole("group", { name: "Kind of traffic" });
  await kinds.getByRole("button", { name: "Agent" }).click();
  await page.getByRole("button", { name: "Latency, spikes, tuning" }).click();
  const values = (...keys) => Promise.all(keys.map((key) => control(page, `workload.${key}`).inputValue()));
  const keys = ["input_len", "prefix_hit_share", "latency_percentile", "traffic_shape"];
  assert.deepEqual(await values(...keys), ["30,000", "85%", "95%", "daily"]);
  await kinds.getByRole("button", { name: "Batch" }).click();
  assert.deepEqual(await values(...keys), ["4,000", "0%", "", "flat"]);
  assert.deepEqual(await kinds.locator('[aria-pressed="true"]').allInnerTexts(), ["Batch"]);
});

test("the page says that the API wins, and by how much", async (t) => {
  const page = await openScenario(t, MEASURED_SERVING);
  // $7,300 a month against $3,942.
  assert.match(
    await page.locator(".follow-ups").innerText(),
    /The API wins: hosting it yourself costs 1\.9 times as much/,
  );
});

test("a provider is picked from those that list the model, and Details has every list", async (t) => {
  const workload = { ...MEASURED_SERVING.workload, model: "my-model", prefix_hit_share: 0.5 };
  const price = (seller, side, value) => ({ id: `api/my-model/${seller}/${side}`, value, as_of: "2026-12-01" });
  const catalog = {
    models: [{ id: "my-model", layers: 8, hidden: 1024, heads: 8, ffn: 4096, vocab: 1000 }],
    figures: [
      ...[price("zai", "input", 2), price("zai", "cached", 1), price("zai", "output", 10)],
      ...[price("bedrock", "input", 3), price("bedrock", "output", 9)],
    ],
  };
  const options = [{ id: "api", kind: "api", provider: "bedrock" }, p5({ id: "host" })];
  const page = await openScenario(t, bare(workload, options, { catalog }));
  await editOptions(page);
  await control(card(page, "api"), "options.api.provider").selectOption({ label: "Z.ai" });
  assert.match(await verdict(page), /use Z\.ai's API/);
  assert.equal((await sideBySide(page))["A million input tokens"][0], "$1.50");

  const details = await openView(page, "Details");
  const prices = await byRow(details.getByRole("group", { name: /against the listed prices/ }));
  assert.deepEqual(prices["Z.ai's list, 1 Dec 2026"], ["$2.00", "$1.00", "$10.00"]);
  assert.deepEqual(prices["Amazon Bedrock's list, 1 Dec 2026"], ["$3.00", "–", "$9.00"]);
});
