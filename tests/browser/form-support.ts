/** Ways to read the form, and what it did to the answer. */
import { settled } from "./support.ts";

export const fieldOf = (scope, path) => scope.locator(`.field:has([data-path="${path}"])`).first();

/** An option's cost, as the main chart shows it. */
export async function costOf(page, id) {
  await settled(page);
  return page.locator(`main .cost-bars [data-option="${id}"] .bar-figure`).textContent();
}

/** Over whatever the box holds, a key at a time. */
export async function typeOver(box, text) {
  await box.selectText();
  await box.pressSequentially(text);
}

export async function reload(page) {
  await page.reload();
  await settled(page);
}

/** Where the focus is, and how far down the screen. */
export const focusOnScreen = (page) =>
  page.evaluate(async () => {
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    const focused = document.activeElement;
    return [focused.dataset.path ?? focused.className, Math.round(focused.getBoundingClientRect().top)];
  });
