import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zlibAsync } from "@gfx/zopfli";
import { root } from "./files.ts";

/** The engine as the page holds it. Zopfli deflates it 5% smaller than zlib, but takes seconds, so the result is kept. */
export async function packedEngine(wasm: Buffer): Promise<string> {
  const kept = join(root, "build/engine/flopcost.packed");
  const hash = createHash("sha256").update(wasm).digest("hex");
  const [keptHash, keptText] = existsSync(kept) ? readFileSync(kept, "utf8").split(" ") : [];
  if (keptHash === hash) return keptText;
  const text = Buffer.from(await zlibAsync(wasm, { numiterations: 1 })).toString("base64");
  writeFileSync(kept, `${hash} ${text}`);
  return text;
}
