/** The importers, with the two formats that are flopcost's own: a link and a saved page. */
import * as files from "../../pricing/import/index.ts";
import type { Imported, ImportOptions } from "../../pricing/import/types.ts";
import { decodeLink } from "../share/link.ts";
import { readSaved } from "../share/saved.ts";
import type { Reading } from "../share/shared.ts";

/** An address, a bare fragment, or the frame that embeds one. */
const LINK = /^\s*(?:<iframe\b[^#]{0,2000}#|<?(?:https?|file):[^\s#]{0,2000}#|#?)((?:embed-)?v\d+\.[^"'>]*)/i;

/** Null for text that is neither. */
function sharedIn(text: string): Reading | null {
  const fragment = LINK.exec(text)?.[1];
  if (fragment) return decodeLink(fragment);
  if (!/^\s*</.test(text) || !text.includes('id="flopcost-saved"')) return null;
  // The page's own scripts name this element too, but never as a whole tag with JSON after it.
  const saved = /<script[^<>]* id="flopcost-saved"[^<>]*>(\{"[^<]*)<\/script>/.exec(text)?.[1];
  return readSaved(saved ?? "") ?? { problem: "This is a flopcost page with no scenario saved in it." };
}

function orShared(imported: Imported, input: Uint8Array | string): Imported {
  if (imported.kind !== "refused" || imported.format || input.length > files.LIMITS.fileBytes) return imported;
  const reading = sharedIn(typeof input === "string" ? input : files.decodeText(input));
  if (!reading) return imported;
  if ("problem" in reading) return { kind: "refused", errors: [{ path: "", message: reading.problem }] };
  const others = reading.shared.others?.map((other) => JSON.stringify(other));
  return { kind: "scenario", text: JSON.stringify(reading.shared.scenario), ...(others && { others }) };
}

/** Recognises a file by its content and reads it. Bad input is refused, never thrown. */
export const importFile = (input: Uint8Array | string, options?: ImportOptions) =>
  orShared(files.importFile(input, options), input);

/** The same, pausing often enough for a page to draw its progress. It reads workbooks too. */
export const importFileAsync = async (input: Uint8Array | string, options?: ImportOptions) =>
  orShared(await files.importFileAsync(input, options), input);

/** The JSON for the engine in some text, which may have comments, or be a link or a saved page. Other text is unchanged. */
export function documentText(text: string): string {
  const reading = sharedIn(text);
  return reading && "shared" in reading ? JSON.stringify(reading.shared.scenario) : files.strictJson(text);
}
