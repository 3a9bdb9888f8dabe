import { realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { cannot } from "./files.ts";

const statOrNull = (file: string) => stat(file).catch(() => null);

/** Under any two names, links included. */
export async function isSameFile(first: string, second: string): Promise<boolean> {
  const [one, other] = await Promise.all([first, second].map(statOrNull));
  return one !== null && other !== null && one.dev === other.dev && one.ino === other.ino;
}

/** Writes beside the file and then takes its place, so that a write that fails leaves the old one whole. */
export async function replaceFile(file: string, text: string): Promise<void> {
  const old = await statOrNull(file);
  const target = old ? await realpath(file) : file;
  const draft = `${target}.${process.pid}.new`;
  try {
    // A device or a pipe is not ours to replace.
    if (old && !old.isFile()) return await writeFile(file, text);
    await writeFile(draft, text, { mode: old?.mode });
    await rename(draft, target);
  } catch (fault) {
    await rm(draft, { force: true }).catch(() => {});
    throw cannot(`write ${file}`, fault);
  }
}
