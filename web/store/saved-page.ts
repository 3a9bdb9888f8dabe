import { savedText } from "../../wasm/share/saved.ts";
import type { Shared } from "../../wasm/share/shared.ts";

export const SAVED_ID = "flopcost-saved";

const OWN_PARTS = "meta, title, link[rel=icon], #flopcost-style, #app, noscript, #flopcost-saved, #flopcost-script";

/** This page as one file that opens on `shared`. Its script and style are copied as they are, so their hashes hold. */
export function savedPage(shared: Shared | null): string {
  const parts = (parent: HTMLElement) =>
    [...parent.children]
      .filter((part) => part.matches(OWN_PARTS))
      .map((part) => {
        if (part.id === "app") return '<div id="app"></div>';
        if (part.id === SAVED_ID)
          return `<script type="application/json" id="${SAVED_ID}">${shared && savedText(shared)}</script>`;
        return part.outerHTML;
      })
      .join("\n");
  const [head, body] = [parts(document.head), parts(document.body)];
  return `<!doctype html>\n<html lang="en">\n<head>\n${head}\n</head>\n<body>\n${body}\n</body>\n</html>\n`;
}
