/**
 * Work as a history entry holds it. Imported prices can run to megabytes and seldom change, so each catalogue is
 * written out once, and the scenarios name it by its place.
 */
import { isRecord, readShared, type Shared } from "../../wasm/share/shared.ts";

export interface PackedWork {
  work: unknown;
  catalogs: string[];
}

const texts = new WeakMap<object, string>();

function textOf(catalog: object): string {
  if (!texts.has(catalog)) texts.set(catalog, JSON.stringify(catalog));
  return texts.get(catalog) as string;
}

const isCatalogOf = (holder: unknown, key: string) => key === "catalog" && isRecord(holder) && "workload" in holder;

/** `work` is JSON text, and small. */
export function packWork(shared: object): PackedWork & { work: string } {
  const catalogs: string[] = [];
  const work = JSON.stringify(shared, function (key, value) {
    if (!isCatalogOf(this, key) || !isRecord(value)) return value;
    if (!catalogs.includes(textOf(value))) catalogs.push(textOf(value));
    return catalogs.indexOf(textOf(value));
  });
  return { work, catalogs };
}

/** The first release kept the work itself, and not its text. */
export function unpackWork({ work, catalogs }: PackedWork): Shared | undefined {
  if (typeof work !== "string") return readShared(work) ?? undefined;
  const read = catalogs.map((text) => {
    const catalog = JSON.parse(text);
    texts.set(catalog, text);
    return catalog;
  });
  const whole = JSON.parse(work, function (key, value) {
    return isCatalogOf(this, key) && typeof value === "number" ? read[value] : value;
  });
  return readShared(whole) ?? undefined;
}
