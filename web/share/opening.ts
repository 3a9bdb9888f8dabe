/** Where this visit's scenario comes from. The first of: its own history entry, a link, the saved page. */
import { decodeLink, isEmbedLink } from "./link.ts";
import { SAVED_ID } from "./page-file.ts";
import { readSaved } from "./saved.ts";
import { isRecord, readShared, type Shared } from "./shared.ts";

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

function readOpening(): Opening {
  const entry = currentEntry();
  const visit = entry?.visit ?? Math.random().toString(36).slice(2);
  const embed = isEmbedLink(location.hash);
  if (entry?.work && !embed) return { visit, from: "history", shared: entry.work, embed };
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
