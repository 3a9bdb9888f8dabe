import { analyse } from "chardet";

const SAMPLE_BYTES = 8192;
const NOT_IN_BROWSERS = /UTF-32|2022/;

/** Decodes text in the encoding that chardet finds, and drops the byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  // chardet is slow, and ASCII tells it nothing, so it is shown the bytes around the first other one.
  let first = 0;
  while (bytes[first] < 0x80) first++;
  const sample = bytes.subarray(Math.max(0, first - 16), first + SAMPLE_BYTES);
  const encoding = analyse(sample).find(({ name }) => !NOT_IN_BROWSERS.test(name))?.name;
  // Unless it streams, Node 20 takes Windows-1252 for Latin-1, which has no euro sign.
  return new TextDecoder(encoding).decode(bytes, { stream: true });
}

/** Without what carried it: a chat's code fence, Windows' line ends and Ctrl-Z, and the NULs of unmarked UTF-16. */
export function bareText(text: string): string {
  const lines = text
    .replaceAll("\0", "")
    .replace(/^(?:\ufeff|ï»¿)+/, "")
    .replace(/\r\n?/g, "\n");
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
