import { analyse } from "chardet";

const SAMPLE_BYTES = 8192;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they start with the escape character.
const COLOUR_CODES = /\u001b\[[\d;]*m/g;
/** A short file can pass for many others, in which a pound sign or an accent would be lost. */
const ENCODINGS = /^(?:UTF-8|UTF-16.E|windows-1252|ISO-8859-1)$/;

/** Decodes UTF-8, UTF-16 or Windows-1252, whichever chardet finds likeliest, and drops the byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  // chardet is slow, and ASCII tells it nothing, so it is shown the bytes around the first other one.
  let first = 0;
  while (bytes[first] < 0x80) first++;
  const sample = bytes.subarray(Math.max(0, first - 16), first + SAMPLE_BYTES);
  // It names UTF-8 and UTF-16 whenever they fit, but Windows-1252 only where there are enough words to judge.
  const encoding = analyse(sample).find(({ name }) => ENCODINGS.test(name))?.name ?? "windows-1252";
  // Unless it streams, Node 20 takes Windows-1252 for Latin-1, which has no euro sign.
  const text = new TextDecoder(encoding).decode(bytes, { stream: true });
  // UTF-16 with no mark comes out with a NUL beside each Latin letter. With any other letter, they stay and are refused.
  const letters = text.replaceAll("\0", "");
  return 2 * letters.length === text.length ? letters : text;
}

/** Without what carried it: a chat's code fence and hard spaces, a terminal's colours, and Windows' line ends and Ctrl-Z. */
export function bareText(text: string): string {
  const lines = text
    .replace(/^(?:\ufeff|ï»¿)+/, "")
    .replace(/\r\n?/g, "\n")
    .replaceAll("\u00a0", " ")
    .replace(COLOUR_CODES, "");
  const whole = lines.endsWith("\u001a") ? lines.slice(0, -1) : lines;
  return whole.includes("```") ? whole.replace(/^```\w*$/gm, "") : whole;
}

export const ZIP = "PK\u0003\u0004";

const SIGNATURES: [string, string][] = [
  [ZIP, "This is a workbook or an archive. Save the sheet as CSV, or read it with importFileAsync."],
  ["ÐÏ\u0011à", "This is an old or a locked workbook. Save the sheet as CSV or as .xlsx."],
  ["\u001f\u008b", "This file is compressed with gzip. Unpack it first."],
  ["%PDF", "This is a PDF. Copy its prices into the quote template."],
  ["PAR1", "This is a Parquet file. Export it as CSV."],
];

export const signatureOf = (input: Uint8Array | string) =>
  typeof input === "string" ? input.slice(0, 4) : String.fromCharCode(...input.subarray(0, 4));

/** What to do about a file that is not text, or undefined for text. */
export function binaryAdvice(input: Uint8Array | string): string | undefined {
  return SIGNATURES.find(([start]) => signatureOf(input).startsWith(start))?.[1];
}
