/** The importers. The page runs this part in a worker, or by itself where none will start. */
import type { Imported, ImportOptions } from "../../../pricing/import/types.ts";
import { importFileAsync } from "../../../wasm/imports/own-formats.ts";

export interface Request {
  content: File | string;
  options: ImportOptions;
}

/** Shares done, and then the result. */
export type Reply = { share: number } | { imported: Imported };

const LEAST_STEP = 0.01;

export async function serve({ content, options }: Request, reply: (reply: Reply) => void): Promise<void> {
  let shown = -LEAST_STEP;
  const onProgress = (share: number) => {
    if (share - shown < LEAST_STEP) return;
    shown = share;
    reply({ share });
  };
  try {
    const input = typeof content === "string" ? content : new Uint8Array(await content.arrayBuffer());
    reply({ imported: await importFileAsync(input, { ...options, onProgress }) });
  } catch (fault) {
    const message = `It could not be read: ${(fault as Error).message}`;
    reply({ imported: { kind: "refused", errors: [{ path: "", message }] } });
  }
}
