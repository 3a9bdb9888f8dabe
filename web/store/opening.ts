/** Where this visit's scenario comes from. The first of: its own history entry, a link, the saved page. */
import { decodeLink, isEmbedLink } from "../../wasm/share/link.ts";
import { linkInFile } from "../../wasm/share/link-in-file.ts";
import { readSaved } from "../../wasm/share/saved.ts";
import { isRecord, type Shared } from "../../wasm/share/shared.ts";
import { type PackedWork, unpackWork } from "./packed-work.ts";
import { SAVED_ID } from "./saved-page.ts";

/**
 * Kept in `history.state`, which belongs to one entry of one tab: a link that someone opens never sees it. It has no
 * work until something has been changed.
 */
export interface Entry extends Partial<PackedWork> {
  /** The same on entries that differ only by a jump within the page. */
  visit: string;
}

export interface Opening {
  visit: string;
  from: "history" | "link" | "file" | "nowhere";
  shared?: Shared;
  problem?: string;
  embed: boolean;
}

export function currentEntry(): Entry | null {
  const state: unknown = history.state;
  return isRecord(state) && typeof state.visit === "string" ? (state as unknown as Entry) : null;
}

/**
 * A browser that is leaving the page takes no more changes to its entry, so the last moment's work waits in session
 * storage under the entry's name. Its catalogues, which would not fit, are in the entry already. Null clears it.
 */
export function stashUnsavedWork(visit: string, work: string | null): void {
  try {
    if (work) sessionStorage.setItem(`flopcost:${visit}`, work);
    else sessionStorage.removeItem(`flopcost:${visit}`);
  } catch {
    // A sandbox has no storage. The entry still has all but that moment.
  }
}

function stashedWork({ visit, catalogs = [] }: Entry): Shared | undefined {
  try {
    return unpackWork({ work: sessionStorage.getItem(`flopcost:${visit}`), catalogs });
  } catch {
    return undefined;
  }
}

function findOpening(): Opening {
  const entry = currentEntry();
  const visit = entry?.visit ?? Math.random().toString(36).slice(2);
  const embed = isEmbedLink(location.hash);
  const work = entry && !embed && (stashedWork(entry) ?? unpackWork({ work: null, catalogs: [], ...entry }));
  if (work) return { visit, from: "history", shared: work, embed };
  const link = decodeLink(location.hash);
  if (link && embed) return { visit, from: "link", ...link, embed };
  const saved = readSaved(document.getElementById(SAVED_ID)?.textContent ?? "");
  const file = saved && "shared" in saved ? saved.shared : undefined;
  if (link && "shared" in link) {
    return { visit, from: "link", shared: file ? linkInFile(link.shared, file) : link.shared, embed };
  }
  if (link) return { visit, from: file ? "file" : "link", shared: file, ...link, embed };
  if (saved) return { visit, from: "file", ...saved, embed: file?.embed !== undefined };
  return { visit, from: "nowhere", embed };
}

/** A page that is drawn ahead of time has no address to read. */
let found: Opening = { visit: "", from: "nowhere", embed: false };

export function readOpening(): void {
  found = findOpening();
}

export const opening = () => found;
