import { decodeText } from "./text.ts";
import type { Imported, ImportOptions } from "./types.ts";

export function* readFile(input: Uint8Array | string, _options: ImportOptions): Generator<number, Imported> {
  const text = typeof input === "string" ? input : decodeText(input);
  yield 1;
  if (text.includes('"workload"')) return { kind: "scenario", text };
  return { kind: "refused", errors: [{ path: "", message: "This format is not recognised." }] };
}
