import { isFaults } from "../faults.ts";
import type { Answer, Faults } from "../types.ts";

/** The command line is wrong: exit status 2. */
export class UsageError extends Error {}

/** What the command was given is wrong: exit status 1. */
export class InputError extends Error {
  constructor(readonly faults: Faults) {
    super(faults.errors.map(({ path, message }) => (path ? `${path}: ${message}` : message)).join("\n"));
  }
}

export function accepted<T>(answer: Answer<T>): T {
  if (isFaults(answer)) throw new InputError(answer);
  return answer;
}

export interface Flag {
  /** What stands for its value in the help. A flag without one is a switch. */
  value?: string;
  help: string;
  required?: true;
}

/** A switch that is on has the value "". */
export type Flags = Record<string, string | undefined>;

/** An answer in both of its forms. */
export interface Output {
  json: unknown;
  text(): string;
  /** The text is a file, to be written exactly as it is. */
  verbatim?: true;
}

export interface Command {
  /** What stands for its one operand in the help, if it takes one. */
  operand?: string;
  help: string;
  flags?: Record<string, Flag>;
  run(operand: string, flags: Flags): Promise<Output>;
}

export function output<T>(answer: Answer<T>, text: (answer: T) => string): Output {
  const json = accepted(answer);
  return { json, text: () => text(json) };
}
