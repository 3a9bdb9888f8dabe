/** This page as one file. Its scripts and style are copied as they are, so their hashes hold. */
import { undrawnPageHolding } from "../../wasm/share/page.ts";
import type { Shared } from "../../wasm/share/shared.ts";

export const SAVED_ID = "flopcost-saved";

/** Not what a browser's extension may have added. */
const OWN_PARTS = 'meta, title, link[rel=icon], #app, [id^="flopcost-"]';

/** What `pageHolding` fills. */
const EMPTIED = ["flopcost-drawn", "app", "flopcost-answers", SAVED_ID];

export function emptyPage(): string {
  const parts = (parent: HTMLElement) =>
    [...parent.children]
      .filter((part) => part.matches(OWN_PARTS))
      .map((part) => {
        if (part.id === "app") return '<div id="app"></div>';
        return (EMPTIED.includes(part.id) ? (part.cloneNode() as Element) : part).outerHTML;
      })
      .join("\n");
  const [head, body] = [parts(document.head), parts(document.body)];
  return `<!doctype html>\n<html lang="en">\n<head>\n${head}\n</head>\n<body>\n${body}\n</body>\n</html>\n`;
}

/** A copy that opens on `shared`, with no answer drawn ahead. */
export const savedPage = (shared: Shared | null) => undrawnPageHolding(emptyPage(), shared);
