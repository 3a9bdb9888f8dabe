/** The import in hand. Reading a file changes nothing but this. */
import { signal } from "@preact/signals";
import { LIMITS } from "../../../pricing/import/limits.ts";
import type { Answers, Imported } from "../../../pricing/import/types.ts";
import { bundledCatalog } from "../../store/store.ts";

export interface Source {
  name: string;
  content: File | string;
  answers: Answers;
}

export type Job =
  | { step: "choosing" | "defining" }
  | { step: "reading"; source: Source; share: number }
  | { step: "read"; source: Source; imported: Imported };

/** Null while the dialog is closed. */
export const job = signal<Job | null>(null);

/** What the last import did. */
export const outcome = signal("");

export function show(step: "choosing" | "defining" | null): void {
  job.value = step && { step };
}

export function finish(message: string): void {
  outcome.value = message;
  job.value = null;
}

const refusal = (message: string): Imported => ({ kind: "refused", errors: [{ path: "", message }] });

function isReading(source: Source): boolean {
  return job.value?.step === "reading" && job.value.source === source;
}

async function importSource(source: Source): Promise<Imported> {
  const { name, content, answers } = source;
  if (typeof content !== "string" && content.size > LIMITS.fileBytes) {
    return refusal(`The file is larger than the limit of ${LIMITS.fileBytes / 1e6} MB.`);
  }
  const input = typeof content === "string" ? content : new Uint8Array(await content.arrayBuffer());
  const onProgress = (share: number) => {
    // Throwing here ends the work on a file that nobody is waiting for.
    if (!isReading(source)) throw new Error("cancelled");
    job.value = { step: "reading", source, share };
  };
  const { importFileAsync } = await import("../../../pricing/import/index.ts");
  return importFileAsync(input, { ...answers, name, catalog: bundledCatalog.value, onProgress });
}

export async function read(source: Source): Promise<void> {
  outcome.value = "";
  job.value = { step: "reading", source, share: 0 };
  const imported = await importSource(source).catch((fault) => refusal(`It could not be read: ${fault.message}`));
  if (isReading(source)) job.value = { step: "read", source, imported };
}

export function readFiles(files: FileList): void {
  const source = { name: files[0].name, content: files[0], answers: {} };
  if (files.length === 1) void read(source);
  else
    job.value = { step: "read", source, imported: refusal(`These are ${files.length} files. Import one at a time.`) };
}

export const readText = (text: string) => read({ name: "pasted text", content: text, answers: {} });
