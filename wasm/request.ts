import type { Fault } from "./types.ts";

/** Deeper than the engine accepts, so only a value that contains itself, or an absurd one, stops here. */
const MAX_DEPTH = 200;
const MAX_FAULTS = 100;

function itemName(item: unknown, index: number): string {
  const id = (item as { id?: unknown } | null)?.id;
  return typeof id === "string" ? id : String(index);
}

/** JSON would write NaN and Infinity as null, which the engine would take for an input left out. */
function collectFaults(value: object, path: string[], faults: Fault[]): void {
  const visit = (item: unknown, name: string | number) => {
    if (Number.isFinite(item) || faults.length >= MAX_FAULTS) return;
    const here = [...path, typeof name === "number" ? itemName(item, name) : name];
    if (typeof item === "number" || typeof item === "bigint") {
      faults.push({ path: here.join("."), message: `must be an ordinary, finite number, not ${item}` });
    } else if (typeof item === "object" && item !== null) {
      if (path.length > MAX_DEPTH) throw new RangeError("is nested too deeply, or contains itself");
      collectFaults(item, here, faults);
    }
  };
  if (Array.isArray(value)) value.forEach(visit);
  else for (const [key, item] of Object.entries(value)) visit(item, key);
}

/** JSON.stringify escapes only unpaired surrogates, which the engine's parser refuses. A cut emoji is no fault. */
const mendSurrogates = (json: string) =>
  json.replace(/\\(?:\\|ud[89a-f]\w\w)/g, (sequence) => (sequence === "\\\\" ? sequence : "\uFFFD"));

/**
 * A document as the UTF-8 bytes of its JSON, or what is wrong with it. A string is taken as JSON text.
 * The engine gets bytes because Embind's own conversion swallows the character after an unpaired surrogate.
 */
export function encodeRequest(document: unknown): Uint8Array | Fault[] {
  if (typeof document === "string") {
    // The parser would stop at a NUL and take what came before for the whole.
    if (document.includes("\0")) return [{ path: "", message: "contains a NUL character, so it is not JSON text" }];
    return new TextEncoder().encode(document.replace(/^\uFEFF/, ""));
  }
  try {
    const faults: Fault[] = [];
    if (typeof document === "object" && document !== null) collectFaults(document, [], faults);
    return faults.length > 0 ? faults : new TextEncoder().encode(mendSurrogates(JSON.stringify(document) ?? "null"));
  } catch (fault) {
    return [{ path: "", message: (fault as Error).message }];
  }
}
