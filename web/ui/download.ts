/** Long enough for the browser to have begun reading the file. */
const RELEASE_AFTER_MS = 60_000;

export function fileName(title: string, extension: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return `${["flopcost", ...words].join("-").slice(0, 80)}.${extension}`;
}

export function download(name: string, content: Blob | string): void {
  const blob = typeof content === "string" ? new Blob([content], { type: "application/octet-stream" }) : content;
  const anchor = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), RELEASE_AFTER_MS);
}
