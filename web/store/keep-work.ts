/** Keeps the address, the history entry and the page's own saved copy in step with the work. */
import { computed } from "@preact/signals";
import { decodeLink } from "../../wasm/share/link.ts";
import { savedText } from "../../wasm/share/saved.ts";
import type { Shared } from "../../wasm/share/shared.ts";
import { withView } from "../ui/sections.tsx";
import { baselines } from "./baseline.ts";
import { currentEntry, type Entry, opening, stashUnsavedWork } from "./opening.ts";
import { SAVED_ID } from "./saved-page.ts";
import { markAsStart, replaceScenario, scenario, scenarios, startsOfTabs } from "./session.ts";
import { forFile, forLink, linkTo, otherTabs, pageAddress } from "./sharing.ts";

/** Safari allows 100 history changes in 30 seconds. */
const SETTLE_MS = 350;

/** Puts the work that this visit opened on into its tabs, with the sender's own tab in front. */
export function restoreWork(): void {
  const { shared, from } = opening();
  if (!shared) return;
  for (const each of [...(shared.others ?? []), shared.scenario]) {
    const start =
      from === "history" ? shared.starts?.find(({ workload }) => workload.kind === each.workload.kind) : each;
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

function keepWork(): void {
  const { visit } = opening();
  const link = forLink();
  const address = withView(addressFor(link));
  if (!replaceEntry({ visit, work: currentWork() }, address)) replaceEntry({ visit }, address);
  stashUnsavedWork(visit, null);
  keepInDocument(forFile(link));
}

export function startSharing(): void {
  const { visit, embed, shared, from } = opening();
  if (embed) {
    addEventListener("hashchange", () => location.reload());
    return;
  }

  let timer: ReturnType<typeof setTimeout> | undefined;
  let waiting = false;
  function keepSoon(): void {
    waiting = true;
    clearTimeout(timer);
    timer = setTimeout(() => {
      waiting = false;
      keepWork();
    }, SETTLE_MS);
  }

  if (from === "history") keepSoon();
  else replaceEntry({ visit });
  if (shared && from === "link") keepInDocument(shared);

  const work = computed(() => [scenario.value, baselines.value, ...Object.values(scenarios.value)]);
  let kept = work.peek();
  work.subscribe((now) => {
    if (now.some((each, at) => each !== kept[at])) keepSoon();
    kept = now;
  });

  addEventListener("pagehide", () => waiting && stashUnsavedWork(visit, currentWork()));
  addEventListener("popstate", () => {
    const entry = currentEntry();
    const jumpedWithinPage = entry ? entry.visit === visit : decodeLink(location.hash) === null;
    if (jumpedWithinPage) return keepSoon();
    // Another link, or Back to earlier work. Starting afresh keeps each from leaking into the other.
    clearTimeout(timer);
    location.reload();
  });
}
