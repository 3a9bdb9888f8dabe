/**
 * The one script that runs as the page is read. It lets the answer drawn into the file show if that is the right one,
 * notes what the reader does meanwhile, and then starts the rest. Old browsers must be able to run it.
 */

import { startWorker } from "../store/start-worker.ts";

/** What the rest of the page is started with. */
export interface Boot {
  /** The text of an inert block. */
  text(name: string): string;
  /** The first was started ahead of the page's own code. */
  worker: Promise<Worker | undefined>;
  anotherWorker(): Promise<Worker | undefined>;
  /** The answer in the file is this visit's, and is on screen. */
  showsDrawn: boolean;
  /** Ends the wait, and gives what was typed, picked and clicked during it. */
  takeOver(): Event[];
}

type Part = (module: { exports: object }, require: (path: string) => object) => void;

/** A frame that is hidden is never painted. */
const LONGEST_WAIT_FOR_PAINT_MS = 100;

const page = document.documentElement;
const text = (name: string) => document.getElementById(`flopcost-block-${name}`)?.textContent ?? "";

const loaded: Record<string, { exports: object }> = {};

/** A part of the program is inert text until it is first wanted. The content security policy knows each by its hash. */
function load(path: string): object {
  const name = path.replace(/^\.\//, "");
  if (!loaded[name]) {
    const script: HTMLScriptElement & { flopcostPart?: Part } = document.createElement("script");
    script.text = text(name);
    document.head.appendChild(script).remove();
    if (!script.flopcostPart) throw new Error("a part of the program could not be read");
    loaded[name] = { exports: {} };
    script.flopcostPart(loaded[name], load);
  }
  return loaded[name].exports;
}

/** A link, or this tab's own earlier work, takes the place of what the file holds. */
function opensOnOtherWork(): boolean {
  if (location.hash.length > 1 || history.state?.work) return true;
  try {
    return sessionStorage.getItem(`flopcost:${history.state?.visit}`) !== null;
  } catch {
    return false;
  }
}

const showsDrawn = !opensOnOtherWork();
page.setAttribute("data-start", showsDrawn ? "drawn" : "other");

const EARLY_EVENTS = ["input", "click"];
const early: Event[] = [];
const note = (event: Event) => void early.push(event);
for (const type of EARLY_EVENTS) addEventListener(type, note, true);

function takeOver(): Event[] {
  for (const type of EARLY_EVENTS) removeEventListener(type, note, true);
  page.removeAttribute("data-start");
  return early;
}

function fail(failure: unknown): void {
  const app = document.getElementById("app") as HTMLElement;
  if (!showsDrawn) app.textContent = "";
  for (const control of app.querySelectorAll("input, select, button")) control.setAttribute("disabled", "");
  const outcome = app.firstChild
    ? "The answer below is the one that this file was made with, and it cannot be changed here."
    : "It cannot show these figures here.";
  const message = document.createElement("p");
  message.className = "notice start-note";
  message.setAttribute("role", "alert");
  message.textContent = `flopcost could not start. ${outcome} It needs a browser from 2023 or later, with WebAssembly turned on. (${failure})`;
  app.before(message);
  page.removeAttribute("data-start");
}

const anotherWorker = () => startWorker(text("worker"), { wasm: text("engine"), catalog: text("catalog") });

let started = false;

function start(worker: Boot["worker"]): void {
  if (started) return;
  started = true;
  Promise.resolve()
    .then(() =>
      (load("main.js") as { start(boot: Boot): Promise<void> }).start({
        text,
        worker,
        anotherWorker,
        showsDrawn,
        takeOver,
      }),
    )
    .catch(fail);
}

document.addEventListener("DOMContentLoaded", () => {
  const worker = anotherWorker();
  const startSoon = () => setTimeout(() => start(worker));
  if (!showsDrawn || !document.getElementById("app")?.firstChild) return startSoon();
  requestAnimationFrame(startSoon);
  setTimeout(startSoon, LONGEST_WAIT_FOR_PAINT_MS);
});
