import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import type { Plugin } from "esbuild";
import { createEngine } from "../../wasm/engine.ts";
import { type DrawOpening, pageHolding, policyHash } from "../../wasm/share/page.ts";
import { bundle } from "./bundle.ts";
import { shippedCatalog } from "./catalog.ts";
import { readText } from "./files.ts";
import { readWasm } from "./inputs.ts";
import { notices } from "./notices.ts";
import { packedEngine } from "./packed-engine.ts";
import { programParts } from "./parts.ts";

async function policy(scripts: string[], style: string): Promise<string> {
  return [
    "default-src 'none'",
    `script-src ${(await Promise.all(scripts.map(policyHash))).join(" ")} 'wasm-unsafe-eval'`,
    `style-src ${await policyHash(style)}`,
    "worker-src blob:",
    "img-src data: blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/**
 * Script or JSON as it can stand in a script element. "<!--" and "</script" change where a browser thinks that ends,
 * and one wide character makes it hold the whole block wide.
 */
const inline = (text: string) => text.replace(/[\u0080-\uffff]|<(?=!--|\/script)/gi, escaped);

/** Drawing to text runs no effect, so it never reaches what starts on first use. */
const withoutLaterParts: Plugin = {
  name: "without-later-parts",
  setup: (plugin) =>
    plugin.onResolve({ filter: /./ }, ({ kind }) => (kind === "dynamic-import" ? { external: true } : undefined)),
};

/** Writes the module with which `flopcost page` draws its answer, and returns its function. */
async function buildOpening(folder: string, licences: string): Promise<DrawOpening> {
  const options = { format: "esm" as const, plugins: [withoutLaterParts] };
  const file = resolve(folder, "opening.mjs");
  writeFileSync(file, (await bundle("web/app/draw.tsx", { notices: () => licences }, options)).script);
  return (await import(pathToFileURL(file).href)).drawOpening;
}

/** Writes the whole product as one file, under two names. */
export async function buildPage(folder: string): Promise<void> {
  // The worker is given neither the wasm nor the catalogue: the page posts its own, so the file holds one copy.
  const worker = await bundle("web/store/worker.ts", {});
  const boot = inline((await bundle("web/app/boot.ts", {}, { target: "es2015" })).script);

  // Only a first pass can tell which libraries are in the page, and so whose licences it must carry.
  const { sources } = await programParts({ notices: () => "" });
  const licences = notices([...sources, ...worker.sources]);
  const { parts, style } = await programParts({ notices: () => licences });

  const [wasm, catalog] = [readWasm(), shippedCatalog()];
  const blocks = Object.entries({ ...parts, worker: worker.script, catalog, engine: await packedEngine(wasm) }).map(
    ([name, text]) => `<script type="text/plain" id="flopcost-block-${name}">${inline(text)}</script>`,
  );
  const fillings: Record<string, string> = {
    policy: await policy([boot, ...Object.values(parts).map(inline)], style),
    boot,
    style,
    blocks: blocks.join("\n"),
  };
  const empty = readText("web/app/index.html").replace(/\{\{(\w+)\}\}/g, (_, name) => fillings[name]);
  const drawOpening = await buildOpening(folder, licences);
  const html = await pageHolding(empty, null, await drawOpening(await createEngine({ wasm, catalog }), catalog));

  for (const name of ["flopcost.html", "index.html"]) writeFileSync(join(folder, name), html);
  console.error(`${join(folder, "flopcost.html")}: ${Math.round(gzipSync(html).length / 1000)} KB gzipped`);
}
