/** Where this visit's scenario comes from. The first of: its own history entry, a link, the saved page. */
import { decodeLink, isEmbedLink } from "../../wasm/share/link.ts";
import { readSaved, savedText } from "../../wasm/share/saved.ts";
import { isRecord, readShared, type Shared } from "../../wasm/share/shared.ts";
import { SAVED_ID } from "./saved-page.ts";

/** Kept in `history.state`, which belongs to one entry of one tab: a link that someone opens never sees it. */
export interface Entry {
  /** The same on entries that differ only by a jump within the page. */
  visit: string;
  /** Absent until something has been changed. */
  work?: Shared;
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
  if (!isRecord(state) || typeof state.visit !== "string") return null;
  return { visit: state.visit, work: readShared(state.work) ?? undefined };
}

/**
 * A browser that is leaving the page takes no more changes to its entry, so the last moment's work waits in session
 * storage under the entry's name. Null clears it.
 */
export function stashUnsavedWork(visit: string, work: Shared | null): void {
  try {
    if (work) sessionStorage.setItem(`flopcost:${visit}`, savedText(work));
    else sessionStorage.removeItem(`flopcost:${visit}`);
  } catch {
    // A sandbox has no storage, and a large catalogue may not fit. The entry still has all but that moment.
  }
}

function stashedWork(visit: string): Shared | undefined {
  try {
    const reading = readSaved(sessionStorage.getItem(`flopcost:${visit}`) ?? "");
    return reading && "shared" in reading ? reading.shared : undefined;
  } catch {
    return undefined;
  }
}

function readOpening(): Opening {
  const entry = currentEntry();
  const visit = entry?.visit ?? Math.random().toString(36).slice(2);
  const embed = isEmbedLink(location.hash);
  const work = entry && !embed && (stashedWork(visit) ?? entry.work);
  if (work) return { visit, from: "history", shared: work, embed };
  const link = decodeLink(location.hash);
  if (link) return { visit, from: "link", ...link, embed };
  const saved = readSaved(document.getElementById(SAVED_ID)?.textContent ?? "");
  if (saved) return { visit, from: "file", ...saved, embed: "shared" in saved && saved.shared.embed !== undefined };
  return { visit, from: "nowhere", embed };
}

let read: Opening | undefined;

export function opening(): Opening {
  read ??= readOpening();
  return read;
}
