import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { bundle, engineModules } from "./bundle.ts";
import { readText } from "./files.ts";
import { notices } from "./notices.ts";

export const policyHash = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

function policy(script: string, style: string): string {
  return [
    "default-src 'none'",
    `script-src ${policyHash(script)} 'wasm-unsafe-eval'`,
    `style-src ${policyHash(style)}`,
    "worker-src blob:",
    "img-src data: blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

/** esbuild leaves regular expressions as written, and one wide character makes a browser hold the whole page wide. */
const inAscii = (script: string) =>
  script.replace(/[\u0080-\uffff]/g, (wide) => `\\u${wide.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** Writes the whole product as one file, under two names. */
export async function buildPage(folder: string): Promise<void> {
  // The worker is given neither the wasm nor the catalogue: the page posts its own, so the file holds one copy.
  const worker = await bundle("web/store/worker.ts", {});
  const page = (licences: string) =>
    bundle("web/app/main.tsx", { ...engineModules, worker: () => worker.script, notices: () => licences });

  // Only a first pass can tell which libraries are in the page, and so whose licences it must carry.
  const { sources } = await page("");
  const { script: bundled, style } = await page(notices([...sources, ...worker.sources]));

  // esbuild escapes "</script", but "<!--" also changes where a browser thinks the script ends.
  const script = inAscii(bundled.replaceAll("<!--", "\\x3C!--"));
  const parts: Record<string, string> = { policy: policy(script, style), script, style };
  const html = readText("web/app/index.html").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);

  for (const name of ["flopcost.html", "index.html"]) writeFileSync(join(folder, name), html);
  console.error(`${join(folder, "flopcost.html")}: ${Math.round(gzipSync(html).length / 1000)} KB gzipped`);
}
