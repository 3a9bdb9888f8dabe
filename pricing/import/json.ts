import { scanNumber } from "./number.ts";
import { plainText } from "./plain-text.ts";
import { RowFault } from "./refusal.ts";
import { isBlank, squashed } from "./table.ts";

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
