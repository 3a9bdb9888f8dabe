import { parseArgs } from "node:util";
import { readNumber } from "../index.ts";
import { type Command, type Flag, type Flags, UsageError } from "./command.ts";
import { table } from "./format.ts";

const COMMON_FLAGS: Record<string, Flag> = {
  json: { help: "print the answer as JSON, unrounded" },
  help: { help: "show this help" },
};

const flagsOf = (command: Command) => ({ ...command.flags, ...COMMON_FLAGS });
const spell = ([name, flag]: [string, Flag]) => (flag.value ? `--${name} ${flag.value}` : `--${name}`);
const indented = (rows: string[][]) => table(rows).replace(/^/gm, "  ");

export function synopsis(name: string, command: Command): string {
  const required = Object.entries(flagsOf(command)).filter(([, flag]) => flag.required);
  return [name, command.operand ?? [], required.map(spell)].flat().join(" ");
}

export function commandHelp(name: string, command: Command): string {
  const flags = Object.entries(flagsOf(command)).map((entry) => [spell(entry), entry[1].help]);
  return `Usage: flopcost ${synopsis(name, command)}\n\n${command.help}.\n\n${indented(flags)}`;
}

export function generalHelp(commands: Record<string, Command>): string {
  const rows = Object.entries(commands).map(([name, { operand = "", help }]) => [`${name} ${operand}`, help]);
  return `flopcost: what AI work costs on Trainium, on rented GPUs or on hardware you own.

Usage: flopcost COMMAND [--json]      flopcost COMMAND --help      flopcost --version

${indented(rows)}

FILE may be - for standard input. Exit status: 0 answered, 1 bad input, 2 bad usage. A whole scenario:

  {"version": 1,
   "workload": {"kind": "training", "model": "llama3-70b", "tokens": 1e12, "deadline_days": 60},
   "options": [
     {"id": "trn2", "kind": "cloud", "instance": "trn2.48xlarge", "region": "us-east-2", "purchase": "capacity_block"},
     {"id": "own", "kind": "owned", "accelerator": "h100"}]}`;
}

/** Parses loosely and checks here, because the strict parser refuses a negative value such as `--from -0.2`. */
export function parseArguments(command: Command, args: string[]): { operand: string; flags: Flags } {
  const known = flagsOf(command);
  const types = Object.entries(known).map(([name, flag]) => [name, { type: flag.value ? "string" : "boolean" }]);
  const parsed = parseArgs({ args, options: Object.fromEntries(types), strict: false, tokens: true });

  const flags: Flags = {};
  for (const token of parsed.tokens) {
    if (token.kind !== "option") continue;
    if (!Object.hasOwn(known, token.name)) throw new UsageError(`unknown option ${token.rawName}`);
    const { value } = known[token.name];
    const given = token.value !== undefined && !token.value.startsWith("--");
    if (given !== Boolean(value)) throw new UsageError(`--${token.name} takes ${value ?? "no value"}`);
    flags[token.name] = token.value ?? "";
  }

  const missing = Object.entries(known).filter(([name, flag]) => flag.required && !(name in flags));
  const expected = command.operand ? 1 : 0;
  if (parsed.positionals.length < expected) throw new UsageError(`${command.operand} is missing`);
  if (parsed.positionals.length > expected) throw new UsageError(`unexpected "${parsed.positionals[expected]}"`);
  if (missing.length > 0) throw new UsageError(`missing ${missing.map(spell).join(", ")}`);
  return { operand: parsed.positionals[0] ?? "", flags };
}

/** A flag's value as a number, written as in the page's fields: 0.55, 55%, 2T. */
export function numberFlag(flags: Flags, name: string, fallback?: number): number {
  const text = flags[name];
  if (text === undefined && fallback !== undefined) return fallback;
  const reading = readNumber(text ?? "");
  if ("error" in reading) throw new UsageError(`--${name} takes a number, not "${text}"`);
  return reading.value;
}

export function wholeFlag(flags: Flags, name: string, fallback?: number): number {
  const value = numberFlag(flags, name, fallback);
  if (!Number.isInteger(value) || value < 0) throw new UsageError(`--${name} takes a whole number, not ${value}`);
  return value;
}
