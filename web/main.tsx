import "./styles/base.css";
import workerSource from "flopcost:worker";
import { render } from "preact";
import { bundledCatalogText, bundledWasm } from "../wasm/bundled.ts";
import { createEngine } from "../wasm/engine.ts";
import { App } from "./app/app.tsx";
import { EmbedApp } from "./embed/embed-app.tsx";
import { opening } from "./share/opening.ts";
import { restoreWork, startSharing } from "./share/start.ts";
import { startAnalyses } from "./state/analysis.ts";
import { inWorker, onMainThread } from "./state/runner.ts";
import { catalogText, setEngine } from "./state/store.ts";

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
