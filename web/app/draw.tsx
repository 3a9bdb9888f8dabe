/** The page as text, for a file that shows its answer before any script has run. */
import { renderToString } from "preact-render-to-string";
import { type Drawn, type DrawOpening, pageHolding, undrawnPageHolding } from "../../wasm/share/page.ts";
import type { Scenario } from "../../wasm/types.ts";
import { drawSettled, startAnalyses } from "../store/analysis.ts";
import { isSlow, preparePin } from "../store/evaluation.ts";
import { restoreWork } from "../store/keep-work.ts";
import { onMainThread } from "../store/runner.ts";
import { emptyPage } from "../store/saved-page.ts";
import { forFile } from "../store/sharing.ts";
import { answered, catalogText, scenario, setEngine, whenAnswered } from "../store/store.ts";
import { withViewsAsOpened } from "../ui/sections.tsx";
import { App } from "./app.tsx";

const LONGEST_WAIT_MS = 3000;

const draw = (saved: Scenario, waitMs?: number): Promise<Drawn> =>
  drawSettled(() => withViewsAsOpened(() => renderToString(<App />)), saved, waitMs);

/** For the build and the command. */
export const drawOpening: DrawOpening = (engine, catalog, shared) => {
  setEngine(engine);
  catalogText.value = catalog;
  startAnalyses(onMainThread(engine));
  restoreWork({ shared, from: "file" });
  return draw(scenario.peek());
};

/** For Save. A page served over plain HTTP cannot hash the drawing's styles, so its copy opens without one. */
export async function drawnPage(): Promise<string> {
  await whenAnswered();
  await preparePin(answered.peek());
  const shared = forFile();
  const open = scenario.peek();
  if (!isSecureContext) return undrawnPageHolding(emptyPage(), shared);
  // Saving work matters more than how soon its copy opens, so it never waits for slow analyses.
  const drawn = await draw(shared.scenario, isSlow(open) ? 0 : LONGEST_WAIT_MS);
  return scenario.peek() === open ? pageHolding(emptyPage(), shared, drawn) : drawnPage();
}
