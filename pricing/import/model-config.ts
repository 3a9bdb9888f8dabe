import { at, entriesAt, listAt } from "./json.ts";
import type { Family } from "./model-families.ts";
import { quoted, Refusal } from "./refusal.ts";

export const INSTEAD = "Enter its shape or parameter count yourself, or price a measured run.";

/** A config's keys, falling back on its family's defaults. It records where it did, and which keys were asked for. */
export class Config {
  readonly defaulted = new Set<string>();
  private readonly asked = new Set<string>();
  private readonly defaults: Record<string, number | boolean>;

  constructor(
    readonly json: unknown,
    readonly family: Family,
    private readonly prefix: string,
  ) {
    this.defaults = { ...(prefix ? family.shape : {}), ...family.defaults };
  }

  /** A dot in the key leads into a block. */
  raw(key: string): unknown {
    this.asked.add(key);
    return at(this.json, ...key.split("."));
  }

  /** The first of several names for one thing. A null means "none", and takes no default. */
  private find(keys: string[]): { key: string; value: unknown } {
    const given = keys.map((key) => ({ key, value: this.raw(key) }));
    const found = given.find(({ value }) => value != null) ?? given.find(({ value }) => value === null);
    if (found) return found;
    const [key] = keys;
    if (key in this.defaults) this.defaulted.add(`${key} = ${this.defaults[key]}`);
    return { key, value: this.defaults[key] };
  }

  fault(key: string, message: string): Refusal {
    return new Refusal(message, this.prefix + key);
  }

  /** `what` names a mechanism, as the subject of a sentence. */
  uncountable(key: string, what: string): Refusal {
    return this.fault(key, `${what} cannot be counted. ${INSTEAD}`);
  }

  private whole(key: string, value: unknown, most = 2 ** 31): number {
    const count = typeof value === "string" && /^\s*\d+(?:\.0)?\s*$/.test(value) ? Number(value) : value;
    if (typeof count === "number" && Number.isInteger(count) && count >= 0 && count < most) return count;
    throw this.fault(key, `${key} must be one whole number, not ${quoted(JSON.stringify(value).replace(/"/g, ""))}.`);
  }

  optional(...keys: string[]): number | undefined {
    const { key, value } = this.find(keys);
    return value == null ? undefined : this.whole(key, value);
  }

  required(...keys: string[]): number {
    const count = this.optional(...keys);
    if (!count) throw this.fault(keys[0], `The config needs ${keys[0]}, above zero.`);
    return count;
  }

  flag(...keys: string[]): boolean | undefined {
    const { key, value } = this.find(keys);
    if (value == null) return undefined;
    const word = String(typeof value === "object" ? "" : value).toLowerCase();
    if (!/^(?:true|false|0|1)$/.test(word)) throw this.fault(key, `${key} must be true or false.`);
    return word === "true" || word === "1";
  }

  private list(key: string): unknown[] | undefined {
    const value = this.raw(key);
    if (value != null && !Array.isArray(value)) throw this.fault(key, `${key} must be a list.`);
    return value ?? undefined;
  }

  numbers(key: string): number[] | undefined {
    return this.list(key)?.map((item) => this.whole(key, item, 2 ** 40));
  }

  words(key: string): string[] | undefined {
    return this.list(key)?.map((item) => (typeof item === "string" ? item.toLowerCase() : "?"));
  }

  /** Checks a list with an entry for each layer. Some go on to cover draft heads. An empty one says nothing. */
  byLayer<T>(key: string, list: T[] | undefined, layers: number, longer = false): T[] | undefined {
    if (!list?.length) return undefined;
    if (list.length === layers || (longer && list.length > layers)) return list;
    throw this.fault(key, `There are ${list.length} entries in ${key} for ${layers} layers.`);
  }

  /** What was never asked for, within blocks too where some of a block was. */
  unread(): [key: string, value: unknown][] {
    const opened = (block: string) => [...this.asked].some((key) => key.startsWith(`${block}.`));
    return entriesAt(this.json)
      .flatMap(([key, value]): [string, unknown][] =>
        opened(key) && listAt(value).length > 0
          ? entriesAt(value).map(([inner, held]) => [`${key}.${inner}`, held])
          : [[key, value]],
      )
      .filter(([key]) => !this.asked.has(key.trim().toLowerCase()));
  }
}
