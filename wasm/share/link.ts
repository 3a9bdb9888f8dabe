/** A link's fragment is `v2.DATA.CHECKSUM`, or `embed-v2.DATA.CHECKSUM`. docs/sharing.md has the format. */
import { deflateSync, Inflate, strFromU8, strToU8 } from "fflate";
import { checksum } from "./checksum.ts";
import { DICTIONARY_V1 } from "./dictionary-v1.ts";
import { DICTIONARY_V2 } from "./dictionary-v2.ts";
import { type Reading, readShared, type Shared } from "./shared.ts";

export const MAX_INFLATED_BYTES = 1_000_000;
const MAX_NESTING = 32;
/** Deflate expands about 1,000 times at most, so a chunk this long overshoots the limit by a megabyte at most. */
const CHUNK_BYTES = 1024;
/** A fragment this long is no place in the page, so it is a link that has lost its start. */
const LONGEST_ANCHOR = 48;

/** The versions of a link differ only in their dictionaries. */
const DICTIONARIES = [DICTIONARY_V1, DICTIONARY_V2];
const VERSION = DICTIONARIES.length;

const DAMAGED = "This link is cut short or damaged. Ask the sender for the whole link, or for the scenario as a file.";
const TOO_LARGE = `A link holds at most ${MAX_INFLATED_BYTES / 1e6} MB once unpacked, and this scenario is larger. It can travel as a file instead.`;

export function packBytes(bytes: Uint8Array, isEmbed = false): string {
  const dictionary = strToU8(DICTIONARIES[VERSION - 1]);
  const base64 = btoa(strFromU8(deflateSync(bytes, { level: 9, mem: 8, dictionary }), true));
  const body = `${isEmbed ? "embed-" : ""}v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  // The checksum goes last because chat and mail programs drop a final "-" or "_" from an address.
  return `${body}.${checksum(body)}`;
}

/** The fragment, without its `#`. Throws if the scenario is too large for a link. */
export function encodeLink({ scenario, engine, totals, embed }: Shared): string {
  const bytes = strToU8(JSON.stringify({ scenario, engine, totals, embed }));
  if (bytes.length > MAX_INFLATED_BYTES) throw new RangeError(TOO_LARGE);
  return packBytes(bytes, Boolean(embed));
}

/** Null past the limit, without unpacking the rest. */
function unpack(data: string, dictionary: Uint8Array): string | null {
  const packed = strToU8(atob(data.replaceAll("-", "+").replaceAll("_", "/")), true);
  const decoder = new TextDecoder();
  let text = "";
  let size = 0;
  const inflate = new Inflate({ dictionary }, (chunk, final) => {
    size += chunk.length;
    text += decoder.decode(chunk, { stream: !final });
  });
  for (let at = 0; at < packed.length; at += CHUNK_BYTES) {
    inflate.push(packed.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= packed.length);
    if (size > MAX_INFLATED_BYTES) return null;
  }
  return text;
}

function nestsWithin(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((inner) => nestsWithin(inner, levels - 1));
}

/** Drops what hosts and mail programs add: WordPress's `#?secret=`, line breaks, a sentence's closing punctuation. */
function tidy(hash: string): string {
  const [fragment = ""] = hash.replace(/^#/, "").split(/[#?&]|%23/, 1);
  const joined = fragment.replace(/\s|%20|%0A|%0D/gi, "");
  return /^[^.]+\.[\w-]+\.[0-9a-f]{8}(?!\w)/.exec(joined)?.[0] ?? joined;
}

export function isEmbedLink(hash: string): boolean {
  return tidy(hash).startsWith("embed");
}

/** Null if the fragment is empty or names a place in the page. */
export function decodeLink(hash: string): Reading | null {
  const fragment = tidy(hash);
  if (!/^(embed|v\d|v$)/.test(fragment) && fragment.length <= LONGEST_ANCHOR) return null;
  const [prefix = "", data = "", sum] = fragment.split(".");
  const version = Number(/^(?:embed-)?v(\d+)$/.exec(prefix)?.[1]);
  if (version > VERSION) {
    return { problem: `This link is in format ${version}, made by a newer flopcost. Open it in a newer copy.` };
  }
  if (!(version >= 1) || sum !== checksum(`${prefix}.${data}`)) return { problem: DAMAGED };
  try {
    const text = unpack(data, strToU8(DICTIONARIES[version - 1]));
    if (text === null) return { problem: TOO_LARGE };
    const value: unknown = JSON.parse(text);
    const shared = nestsWithin(value, MAX_NESTING) ? readShared(value) : null;
    return shared ? { shared } : { problem: DAMAGED };
  } catch {
    return { problem: DAMAGED };
  }
}
