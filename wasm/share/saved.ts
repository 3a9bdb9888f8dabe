/** The text of `#flopcost-saved`, the element in which a saved page keeps its scenario. */
import { isRecord, type Reading, readShared, type Shared } from "./shared.ts";

export function savedText(shared: Shared): string {
  // With no "<" in it, a user's text cannot close the script element.
  return JSON.stringify({ version: 1, ...shared }).replaceAll("<", "\\u003c");
}

/** Null if the page holds no scenario. */
export function readSaved(text: string): Reading | null {
  const damaged = { problem: "The scenario saved in this file is damaged." };
  if (text.trim() === "") return null;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return damaged;
  }
  if (value === null) return null;
  if (isRecord(value) && typeof value.version === "number" && value.version > 1) {
    return { problem: "The scenario in this file was saved by a newer flopcost." };
  }
  const shared = readShared(value);
  return shared ? { shared } : damaged;
}
