import { LIMITS } from "./limits.ts";
import { scanNumber } from "./number.ts";
import { Refusal, RowFault, type Work } from "./refusal.ts";
import { isBlank, squashed } from "./table.ts";

import { plainText } from "./text.ts";

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The member at a path, whatever the keys' letter case, or undefined. */
export function at(value: unknown, ...path: string[]): unknown {
  let here = value;
  for (const key of path) {
    if (!isObject(here)) return undefined;
    const found = Object.hasOwn(here, key) ? key : Object.keys(here).find((other) => sameKey(other, key));
    here = found === undefined ? undefined : here[found];
  }
  return here;
}

function sameKey(written: string, key: string): boolean {
  return written.trimStart()[0]?.toLowerCase() === key[0]?.toLowerCase() && squashed(written) === squashed(key);
}

export function textAt(value: unknown, ...path: string[]): string {
  const found = at(value, ...path);
  return typeof found === "string" ? plainText(found) : "";
}

/** The items of an array or the members of an object. */
export function listAt(value: unknown, ...path: string[]): unknown[] {
  const found = at(value, ...path);
  return Array.isArray(found) ? found : isObject(found) ? Object.values(found) : [];
}

export function entriesAt(value: unknown, ...path: string[]): [string, unknown][] {
  const found = at(value, ...path);
  return isObject(found) ? Object.entries(found) : [];
}

/** Feeds write numbers as strings too, and always with a decimal point. */
export function numberAt(value: unknown, ...path: string[]): number | undefined {
  const found = at(value, ...path);
  if (typeof found === "number") return found;
  if (typeof found !== "string" || isBlank(found.trim())) return undefined;
  const readings = scanNumber(found);
  if ("error" in readings) throw new RowFault(readings.error);
  if (readings.percent || readings.point === undefined || /^[^.]*,[^.]*$/.test(found)) {
    throw new RowFault("A number in JSON needs a decimal point and no comma or percent sign.");
  }
  return readings.point;
}

export function looksLikeJson(text: string): boolean {
  return /^\s*(?:[{]|\[\s*(?:[{["\]\d]|$)|\/[/*]|callback\()/.test(text.slice(0, 4096));
}

/** Checks the nesting, and returns whether everything that opens also closes. */
function* isClosed(text: string): Work<boolean> {
  let depth = 0;
  let inString = false;
  for (let index = 0, report = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (inString && code === 0x5c) index++;
    else if (code === 0x22) inString = !inString;
    else if (!inString && (code === 0x7d || code === 0x5d)) depth--;
    else if (!inString && (code === 0x7b || code === 0x5b) && ++depth > LIMITS.jsonDepth) {
      throw new Refusal(`JSON may be nested ${LIMITS.jsonDepth} deep at most.`);
    }
    if (index < report) continue;
    report += 2_000_000;
    yield (0.3 * index) / text.length;
  }
  return depth <= 0 && !inString;
}

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"?`;

/** Blanks out what editors and Python add to JSON, keeping every position for the error message. */
function withoutExtras(text: string): string {
  const blank = (found: string) => (found[0] === '"' ? found : found.replace(/[^\n]/g, " "));
  return text
    .replace(/^\s*callback\(|\);?\s{0,99}$/g, blank)
    .replace(new RegExp(String.raw`${STRING}|//.*|/\*[^]*?(?:\*/|$)|\u00a0`, "g"), blank)
    .replace(new RegExp(String.raw`${STRING}|,(?=\s*[}\]])`, "g"), blank);
}

function withoutNonNumbers(text: string): string {
  const pattern = new RegExp(String.raw`${STRING}|-?\bInfinity\b|\bNaN\b`, "g");
  return text.replace(pattern, (found) => (found[0] === '"' ? found : "null".padEnd(found.length)));
}

/** The value, and its text as strict JSON but for Python's NaN and Infinity, which are read as null. */
export function* parseJson(written: string): Work<{ value: unknown; text: string }> {
  const closed = yield* isClosed(written);
  try {
    return { value: JSON.parse(written), text: written };
  } catch {
    yield 0.4;
  }
  try {
    const text = withoutExtras(written);
    return { value: JSON.parse(withoutNonNumbers(text)), text };
  } catch (error) {
    if (!closed) throw new Refusal("This JSON ends before its brackets close: the file is cut short.");
    const cause = error instanceof Error ? error.message : "";
    const position = /position (\d+)/.exec(cause)?.[1];
    const line = position && `line ${written.slice(0, Number(position)).split("\n").length}`;
    const advice = /[\u201c\u201d]|\{\s*'/.test(written.slice(0, 4096))
      ? ' JSON needs straight double quotes (").'
      : "";
    throw new Refusal(`This is not valid JSON: ${cause.slice(0, 160)}.${advice}`, line);
  }
}
