const SNIFFED_BYTES = 4096;

function wideEncoding(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // Without a byte-order mark, Latin text in UTF-16 shows as a zero in every other byte.
  const head = bytes.subarray(0, SNIFFED_BYTES);
  const zeros = (parity: number) => head.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.max(even, odd) <= head.length / 4 || Math.min(even, odd) > head.length / 16) return undefined;
  return odd > even ? "utf-16le" : "utf-16be";
}

/** Windows-1252's bytes 0x80 to 0x9f. Some versions of Node decode them as Latin-1, which would lose the euro sign. */
const WINDOWS_1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";

/** Decodes UTF-8, UTF-16 or Windows-1252, and drops the byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  const wide = wideEncoding(bytes);
  if (wide) return new TextDecoder(wide).decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const marked = bytes[0] === 0xef && bytes[1] === 0xbb;
    if (marked) return new TextDecoder().decode(bytes);
    const text = new TextDecoder("windows-1252").decode(bytes);
    return text.replace(/[\u0080-\u009f]/g, (byte) => WINDOWS_1252.charAt(byte.charCodeAt(0) - 0x80));
  }
}

/** One spelling for text that looks alike: no invisible marks, full-width letters or detached accents. */
export function plainText(text: string): string {
  if (!/[\u0300-\uffff]/.test(text)) return text.trim();
  const visible = text.replace(/[\u200b\u200e\u200f\u2060\ufeff]/g, "");
  return visible
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .normalize("NFC")
    .trim();
}

/** What to do about a file that is not text, or undefined for text. */
export function binaryAdvice(text: string): string | undefined {
  const head = text.slice(0, SNIFFED_BYTES);
  if (head.startsWith("PK\u0003\u0004") || head.startsWith("ÐÏ\u0011à")) {
    return "This is a workbook or an archive. Save the sheet as CSV, or copy its cells and paste them.";
  }
  if (head.startsWith("\u001f‹")) return "This file is compressed with gzip. Unpack it first.";
  if (head.startsWith("%PDF")) return "This is a PDF. Copy its prices into the quote template.";
  return head.includes("\u0000")
    ? "This file holds NUL bytes, so it is not plain text. Save it as CSV or JSON."
    : undefined;
}
