/** Keeps the address, the history entry and the page's own saved copy in step with the work. */

import { computed } from "@preact/signals";
import { tabOf } from "../../wasm/paths.ts";
import { decodeLink } from "../../wasm/share/link.ts";
import { savedText } from "../../wasm/share/saved.ts";
import type { Shared } from "../../wasm/share/shared.ts";
import { pause } from "../ui/pause.ts";
import { withView } from "../ui/sections.tsx";
import { baselines } from "./baseline.ts";
import { withColours } from "./colours.ts";
import { isSlow, preparePin } from "./evaluation.ts";
import { currentEntry, type Entry, type Opening, opening, stashUnsavedWork } from "./opening.ts";
import { type PackedWork, packWork } from "./packed-work.ts";
import { SAVED_ID } from "./saved-page.ts";
import { answered, markAsStart, replaceScenario, scenario, scenarios, startsOfTabs, whenAnswered } from "./session.ts";
import { forFile, forLink, linkTo, otherTabs, pageAddress } from "./sharing.ts";

/** Safari allows 100 history changes in 30 seconds. */
const SETTLE_MS = 350;

/** Puts the work that this visit opened on into its tabs, with the sender's own tab in front. */
export function restoreWork({ shared, from }: Pick<Opening, "shared" | "from"> = opening()): void {
  if (!shared) return;
  for (const each of [...(shared.others ?? []), shared.scenario]) {
    const start =
      from === "history" ? shared.starts?.find(({ workload }) => tabOf(workload) === tabOf(each.workload)) : each;
    if (start) markAsStart(start);
    replaceScenario(each, { fresh: true, from: start });
  }
  baselines.value = shared.baselines ?? [];
}

/** False where a sandbox refuses it, or the entry is larger than the browser allows. */
function replaceEntry(entry: Entry, address?: string): boolean {
  try {
    history.replaceState(entry, "", address);
    return true;
  } catch {
    return false;
  }
}

function addressFor(link: Shared): string {
  try {
    return linkTo(link);
  } catch {
    // An old link left in the address bar would pass for this scenario's.
    return pageAddress();
  }
}

/** The browser's own Save writes out the document as it stands. */
function keepInDocument(shared: Shared): void {
  document.getElementById(SAVED_ID)?.replaceChildren(savedText(shared));
}

const currentWork = (): Shared => ({
  scenario: scenario.value,
  others: otherTabs(),
  baselines: baselines.value,
  starts: startsOfTabs(),
});

/** The catalogues that the entry holds. Work that is stashed names them by their places. */
let keptCatalogs: string[] = [];

const entryHolds = (catalogs: string[]) =>
  catalogs.length === keptCatalogs.length && catalogs.every((text, at) => text === keptCatalogs[at]);

/** The entry lacks the latest change. */
let waiting = false;

function keepInEntry(packed: PackedWork, address?: string): void {
  const { visit } = opening();
  const kept = replaceEntry({ visit, ...packed }, address);
  if (!kept) replaceEntry({ visit }, address);
  keptCatalogs = kept ? packed.catalogs : [];
  stashUnsavedWork(visit, null);
}

/** An import is kept at once, since only the entry has room for it. */
async function keepNewCatalogs(): Promise<void> {
  if (entryHolds(packWork(currentWork()).catalogs)) return;
  // Writing the prices out and storing them each take long, so they are separate tasks.
  await pause();
  keepInEntry(packWork(currentWork()));
}

function stashWork(): void {
  const { work, catalogs } = packWork(currentWork());
  if (entryHolds(catalogs)) stashUnsavedWork(opening().visit, work);
}

async function keepWork(): Promise<void> {
  const open = scenario.peek();
  if (isSlow(open)) {
    await whenAnswered();
    await preparePin(answered.peek());
    if (scenario.peek() !== open) return;
  }
  const link = forLink();
  const file = forFile(link);
  keepInEntry(packWork(currentWork()), withView(withColours(addressFor(link))));
  waiting = false;
  await pause();
  keepInDocument(file);
}

export function startSharing(): void {
  const { visit, embed, shared, from } = opening();
  if (embed) {
    addEventListener("hashchange", () => location.reload());
    return;
  }

  let timer: ReturnType<typeof setTimeout> | undefined;
  function keepSoon(): void {
    waiting = true;
    void pause().then(keepNewCatalogs);
    clearTimeout(timer);
    timer = setTimeout(keepWork, SETTLE_MS);
  }

  if (from === "history") {
    keptCatalogs = currentEntry()?.catalogs ?? [];
    keepSoon();
  } else replaceEntry({ visit });
  if (shared && from === "link") keepInDocument(shared);

  const work = computed(() => [scenario.value, baselines.value, ...Object.values(scenarios.value)]);
  let kept = work.peek();
  work.subscribe((now) => {
    if (now.some((each, at) => each !== kept[at])) keepSoon();
    kept = now;
  });

  addEventListener("pagehide", () => waiting && stashWork());
  addEventListener("popstate", () => {
    const entry = currentEntry();
    const jumpedWithinPage = entry ? entry.visit === visit : decodeLink(location.hash) === null;
    if (jumpedWithinPage) return keepSoon();
    // Another link, or Back to earlier work. Starting afresh keeps each from leaking into the other.
    clearTimeout(timer);
    location.reload();
  });
}
