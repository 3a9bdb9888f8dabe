import "../ui/base.css";
import workerSource from "flopcost:worker";
import { render } from "preact";
import { bundledCatalogText, bundledWasm } from "../../wasm/bundled.ts";
import { createEngine } from "../../wasm/engine.ts";
import { startAnalyses } from "../store/analysis.ts";
import { restoreWork, startSharing } from "../store/keep-work.ts";
import { opening } from "../store/opening.ts";
import { inWorker, onMainThread } from "../store/runner.ts";
import { catalogText, setEngine } from "../store/store.ts";
import { App } from "./app.tsx";
import { EmbedApp } from "./embed-app.tsx";

async function start(root: HTMLElement): Promise<void> {
  const [wasm, catalog] = await Promise.all([bundledWasm(), bundledCatalogText()]);
  const source = { wasm, catalog };
  const engine = await createEngine(source);
  setEngine(engine);
  catalogText.value = catalog;
  startAnalyses(inWorker(workerSource, source, onMainThread(engine)));

  restoreWork();

  // A page saved by the browser comes with its old rendering.
  root.replaceChildren();
  startSharing();
  render(opening().embed ? <EmbedApp /> : <App />, root);
}

const root = document.getElementById("app") as HTMLElement;
start(root).catch((failure) => {
  root.textContent = `flopcost could not start. It needs a browser from 2023 or later, with WebAssembly turned on. (${failure})`;
  throw failure;
});
