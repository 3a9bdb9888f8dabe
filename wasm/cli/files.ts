import { createReadStream } from "node:fs";
import { refusal } from "../faults.ts";
import { decodeText, documentText, IMPORT_LIMITS } from "../index.ts";
import { InputError } from "./command.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  ENOSPC: "the disk is full",
  EADDRINUSE: "it is in use",
};

/** Says in plain words why the system refused an action, such as "read FILE". */
export function cannot(action: string, fault: unknown): InputError {
  const { code = "", message } = fault as NodeJS.ErrnoException;
  return new InputError(refusal(`cannot ${action}: ${CAUSES[code] ?? message}`));
}

/** Reads a file, or standard input for "-", and stops as soon as it is too large. */
export async function readBytes(file: string): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === "-" ? process.stdin : createReadStream(file, { highWaterMark: 1 << 20 })) {
      size += chunk.length;
      if (size > IMPORT_LIMITS.fileBytes)
        throw new Error(`it is over the limit of ${IMPORT_LIMITS.fileBytes / 1e6} MB`);
      chunks.push(chunk);
    }
  } catch (fault) {
    throw cannot(`read ${file === "-" ? "standard input" : file}`, fault);
  }
  return Buffer.concat(chunks);
}

/** A scenario or a list of queries as the engine takes it, from whatever `import` would take it from. */
export const readText = async (file: string) => documentText(decodeText(await readBytes(file)));
