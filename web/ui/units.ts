/** Converts a unit that was typed, such as "weeks" or "per GPU-hour", into a field's own. */

/** Each unit's size in its kind's smallest convenient one, by every name that it goes by. */
const SIZES: Record<string, Record<string, number>> = {
  time: {
    "millisecond ms": 1 / 3.6e6,
    "second sec s": 1 / 3600,
    "minute min": 1 / 60,
    "hour hr h": 1,
    "day d": 24,
    "week wk w": 168,
    "month mo": 730,
    "year yr y": 8760,
  },
  data: {
    "megabyte mb": 1e-3,
    "gigabyte gb": 1,
    "terabyte tb": 1e3,
    "petabyte pb": 1e6,
    gib: 2 ** 30 / 1e9,
    tib: 2 ** 40 / 1e9,
    pib: 2 ** 50 / 1e9,
    mbit: 1e-3 / 8,
    gbit: 1 / 8,
    tbit: 1e3 / 8,
  },
  power: { "watt w": 1e-3, "kilowatt kw": 1, "megawatt mw": 1e3 },
  energy: { kwh: 1, mwh: 1e3 },
  money: { "usd dollar": 1, "cent c ¢": 0.01 },
  lot: { "thousand k 1k 1000 1,000": 1e3, "million m 1m": 1e6 },
  token: { "token tok": 1 },
  request: { "request req query queries": 1 },
  time_over: { "times x ×": 1 },
};

const CHIP = "chip gpu tpu accelerator card";
const NODE = "node server instance machine";

interface Unit {
  kind: string;
  size: number;
}

/** The words above the line, and those under it. */
function wordsOf(text: string): [string[], string[]] {
  const [above, ...below] = ` ${text.toLowerCase()} `
    .replace(/\b([mgt])bps\b/, "$1bit/s")
    .replace(/\b[rq]ps\b/, "request/s")
    .replace(/\bmtok\b/, "million token")
    .replace(/\bengineer[- ]/, "")
    .split(/\/|(?<=\s)(?:per|an?|each)(?=\s)/);
  const split = (part: string) => part.split(/[\s-]+/).filter(Boolean);
  return [split(above), below.flatMap(split)];
}

function namedUnits(chipsPerNode: number): [name: string, unit: Unit][] {
  const sizes = { ...SIZES, machine: { [CHIP]: 1, [NODE]: chipsPerNode } };
  return Object.entries(sizes).flatMap(([kind, units]) =>
    Object.entries(units).flatMap(([names, size]) =>
      names.split(" ").map((name): [string, Unit] => [name, { kind, size }]),
    ),
  );
}

const isCalled = (word: string, name: string) => word === name || (name.length > 1 && word === `${name}s`);

/** A word that is still being typed counts once it can be only one unit. */
function unitCalled(word: string, among: [string, Unit][]): Unit | undefined {
  const exact = among.find(([name]) => isCalled(word, name));
  const begun = among.filter(([name]) => name.startsWith(word)).map(([, unit]) => unit);
  const alike = begun.every(({ kind, size }) => kind === begun[0].kind && size === begun[0].size);
  return exact?.[1] ?? (alike ? begun[0] : undefined);
}

/**
 * What a number in the `typed` unit is multiplied by to be in the `own` one. Whatever is left unsaid is as in `own`, so
 * "per GPU" of an hourly price is per GPU-hour. Undefined if they are not of one kind, or the size of a node is needed
 * and unknown.
 */
export function conversion(typed: string, own: string, chipsPerNode = Number.NaN): number | undefined {
  const known = namedUnits(chipsPerNode);
  // Networks are quoted in bits, so there only a capital B is a byte.
  const said = wordsOf(own.includes("bit/") ? typed.replace(/\b([mgtMGT])b\b/, "$1bit") : typed);
  let factor = 1;
  for (const [side, words] of wordsOf(own).entries()) {
    const owned = words.map((word): [string, Unit] => [
      word,
      known.find(([name]) => isCalled(word, name))?.[1] ?? { kind: word, size: 1 },
    ]);
    const unmatched = new Map(owned.map(([, unit]) => [unit.kind, unit.size]));
    const among = [...known.filter(([, { kind }]) => unmatched.has(kind)), ...owned];
    const units = said[side].map((word) => unitCalled(word, among));
    if (unmatched.has("lot") && units.length === 1 && units[0]?.kind === "token") units.push({ kind: "lot", size: 1 });
    for (const unit of units) {
      const size = unit && unmatched.get(unit.kind);
      if (!unit || size === undefined) return undefined;
      unmatched.delete(unit.kind);
      if (!Object.is(unit.size, size)) factor *= side === 0 ? unit.size / size : size / unit.size;
    }
  }
  return Number.isNaN(factor) ? undefined : factor;
}
