import "../ui/base.css";
import "./start.css";
import { createEngine } from "../../wasm/engine.ts";
import { unpack } from "../../wasm/unpack.ts";
import { rememberAnswers, startAnalyses } from "../store/analysis.ts";
import { answerSlowOnesIn } from "../store/evaluation.ts";
import { restoreWork, startSharing } from "../store/keep-work.ts";
import { opening, readOpening } from "../store/opening.ts";
import { inWorker, onMainThread } from "../store/runner.ts";
import { followEdits } from "../store/shortlist.ts";
import {
  catalog,
  catalogText,
  description,
  restoreColours,
  scenario,
  setEngine,
  whenAnswered,
} from "../store/store.ts";
import { pause } from "../ui/pause.ts";
import { App } from "./app.tsx";
import type { Boot } from "./boot.ts";
import { EmbedApp } from "./embed-app.tsx";
import { takeOver } from "./take-over.ts";

async function startEngines({ text, worker, anotherWorker }: Boot): Promise<void> {
  await pause();
  const source = { wasm: await unpack(text("engine")), catalog: text("catalog"), pause };
  const engine = await createEngine(source);
  setEngine(engine);
  catalogText.value = source.catalog;
  startAnalyses(inWorker(() => worker, onMainThread(engine)));
  // A worker of its own, since running wasm cannot be interrupted and an edit must not wait behind an analysis.
  answerSlowOnesIn(inWorker(anotherWorker, onMainThread(engine)));
}

export async function start(boot: Boot): Promise<void> {
  await startEngines(boot);
  await pause();
  readOpening();
  restoreWork();
  restoreColours(location.hash);
  await whenAnswered();
  await pause();
  // These are a step of their own, so that the first drawing holds up the page for less.
  catalog.peek();
  description.peek();
  await pause();

  const root = document.getElementById("app") as HTMLElement;
  const answers = document.getElementById("flopcost-answers") as HTMLElement;
  // A page saved by the browser has no answers, and its rendering is of whatever was open.
  if (boot.showsDrawn && answers.textContent) rememberAnswers(JSON.parse(answers.textContent), scenario.peek());
  else if (!boot.showsDrawn || opening().embed) root.replaceChildren();
  answers.replaceChildren();

  startSharing();
  if (!opening().embed) followEdits();
  await takeOver(root, opening().embed ? <EmbedApp /> : <App />, boot.takeOver());
}
