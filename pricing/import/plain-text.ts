/** One spelling for text that looks alike: no invisible marks, full-width letters or detached accents. */
export function plainText(text: string): string {
  if (!/[\u0300-\uffff]/.test(text)) return text.trim();
  const visible = text.replace(/[\u200b\u200e\u200f\u2060\ufeff]/g, "");
  return visible
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .normalize("NFC")
    .trim();
}
