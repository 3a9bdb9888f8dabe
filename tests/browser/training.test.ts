/** The famous runs, images, and what the page says of thin evidence. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { control, openPage, settled } from "./support.ts";

async function openExample(t, id) {
  const page = await openPage(t);
  await page.getByLabel("Example").first().selectOption(id);
  return page;
}

test("a famous run shows its published hours until the work is changed", async (t) => {
  const page = await openExample(t, "deepseek-v3");
  const published = page.locator(".published-hours");
  assert.match(await published.innerText(), /DeepSeek published 2\.66M GPU-hours\. On 2,048 H100s, flopcost estimates/);
  await control(page, "workload.tokens").fill("1T");
  await published.waitFor({ state: "detached" });
});

test("diffusion is asked for in images, and is said to be unchecked", async (t) => {
  const page = await openExample(t, "diffusion");
  await page.getByText("Diffusion is unchecked").waitFor();
  await settled(page);
  assert.equal(await control(page, "workload.resolution").inputValue(), "512");
  assert.equal(await control(page, "workload.tokens").count(), 0);
});
