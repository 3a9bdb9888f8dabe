/** For the browsers that Playwright does not drive. A scope is anything that can evaluate an expression. */
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";

export async function until(probe) {
  for (let tries = 0; tries < 300; tries++) {
    const found = await probe();
    if (found) return found;
    await pause(100);
  }
  assert.fail(`never true: ${probe}`);
}

export async function bars(scope) {
  await until(() => scope.evaluate(`!!document.querySelector('html:not([data-start]) .verdict[aria-busy="false"]')`));
  return scope.evaluate(`[...document.querySelectorAll(".cost-bars .bar-figure")].map((text) => text.textContent)`);
}

export const setHours = (scope, hours) =>
  scope.evaluate(`(() => {
    const box = document.querySelector('input[type="text"][data-path="workload.hours"]');
    box.value = "${hours}";
    box.dispatchEvent(new Event("input", { bubbles: true }));
  })()`);
