import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { LIMITS } from "./limits.ts";
import { quoted, Refusal } from "./refusal.ts";
import { words } from "./table.ts";
import { bareText } from "./text.ts";

const TOO_DEEP = `JSON may be nested ${LIMITS.jsonDepth} deep at most.`;

export function looksLikeJson(text: string): boolean {
  return /^\s*(?:[{]|\[\s*(?:[{["\]]|\d[\d.]*\s*[,\]]|$)|\/[/*]|callback\()/.test(text.slice(0, 4096));
}

function nestsWithin(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((inner) => nestsWithin(inner, levels - 1));
}

function fault(text: string, { error, offset, length }: ParseError): Refusal {
  if (offset + length >= text.trimEnd().length && !/[}\]]\s*$/.test(text.slice(offset))) {
    return new Refusal("This JSON ends before its brackets close: the file is cut short.");
  }
  const found = text.slice(offset, offset + length);
  const advice = /['\u201c\u201d]/.test(found) ? ' JSON needs straight double quotes (").' : "";
  const message = `This is not valid JSON: ${words(printParseErrorCode(error))} at ${quoted(found)}.${advice}`;
  return new Refusal(message, `line ${text.slice(0, offset).split("\n").length}`);
}

/** JSON with comments and trailing commas. One object on each line is a list, and Python's NaN is null. */
export function parseJson(written: string): unknown {
  const isLines = /^\s*\{.*\}\s*\n\{/.test(written.slice(0, LIMITS.rowLength));
  const text = (isLines ? `[${written.replace(/\}[ \t]*\n(?=\s*\{)/g, "},\n")}]` : written)
    .replace(/^\s*callback\((.*)\);?\s*$/s, "$1")
    .replace(/([:,[]\s*)(?:NaN|-?Infinity)(?=\s*[,}\]])/g, "$1null");
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true });
  } catch {
    // The parser calls itself at each level, and throws nothing else.
    throw new Refusal(TOO_DEEP);
  }
  if (!nestsWithin(value, LIMITS.jsonDepth)) throw new Refusal(TOO_DEEP);
  if (errors.length > 0) throw fault(text, errors[0]);
  return value;
}

/**
 * A document as the engine takes it. Only one that needs it is written afresh, since the engine names some faults,
 * such as a repeated key, that writing would hide.
 */
export function strictJson(written: string): string {
  const errors: ParseError[] = [];
  try {
    parse(written, errors, { disallowComments: true });
    return errors.length === 0 ? written : JSON.stringify(parseJson(bareText(written)));
  } catch {
    return written;
  }
}
