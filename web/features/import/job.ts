/** The import in hand. Reading a file changes nothing but this. */
import { signal } from "@preact/signals";
import { LIMITS } from "../../../pricing/import/limits.ts";
import type { Answers, Imported } from "../../../pricing/import/types.ts";
import { bundledCatalog, scenario } from "../../store/store.ts";

export interface Source {
  name: string;
  content: File | string;
  answers: Answers;
}

export type Job =
  | { step: "choosing" | "defining" }
  | { step: "reading"; source: Source; share: number }
  /** With a `share`, the file is being read again with new answers, and `imported` is out of date. */
  | { step: "read"; source: Source; imported: Imported; share?: number };

/** Null while the dialog is closed. */
export const job = signal<Job | null>(null);

/** What the last import did. */
export const outcome = signal("");

let giveUp: (() => void) | undefined;

function set(next: Job | null): void {
  giveUp?.();
  job.value = next;
}

export const show = (step: "choosing" | "defining" | null) => set(step && { step });

export function finish(message: string): void {
  outcome.value = message;
  set(null);
}

const refuse = (source: Source, message: string) =>
  set({ step: "read", source, imported: { kind: "refused", errors: [{ path: "", message }] } });

/** `shown` stays on screen meanwhile, so that the control that was just used stays too. */
async function read(source: Source, shown?: Imported): Promise<void> {
  const { name, content, answers } = source;
  if (typeof content !== "string" && content.size > LIMITS.fileBytes) {
    return refuse(source, `The file is larger than the limit of ${LIMITS.fileBytes / 1e6} MB.`);
  }
  const at = (share: number): Job =>
    shown ? { step: "read", source, imported: shown, share } : { step: "reading", source, share };
  const started = at(0);
  outcome.value = "";
  set(started);
  const { startReading } = await import("./steps.ts");
  if (job.peek() !== started) return;
  // Prices in the currency that the page shows are converted at the rate that it shows them at.
  const { currency } = scenario.peek();
  const perUsd = currency && `${currency.code}=${currency.per_usd}`;
  giveUp = startReading({ content, options: { perUsd, ...answers, name, catalog: bundledCatalog.value } }, (reply) => {
    if ("share" in reply) job.value = at(reply.share);
    else set({ step: "read", source, imported: reply.imported });
  });
}

/** Reads the file in hand again, with these answers in place of the earlier ones. */
export function answer(answers: Answers): void {
  const current = job.peek();
  if (current?.step === "read") void read({ ...current.source, answers }, current.imported);
}

export function readFiles(files: FileList): void {
  const source = { name: files[0].name, content: files[0], answers: {} };
  if (files.length === 1) void read(source);
  else refuse(source, `These are ${files.length} files. Import one at a time.`);
}

export const readText = (text: string) => read({ name: "pasted text", content: text, answers: {} });
