import type { Faults } from "./types.ts";

/** Tells a refusal from an answer. */
export function isFaults(answer: unknown): answer is Faults {
  return typeof answer === "object" && answer !== null && "errors" in answer;
}

/** A refusal of the input as a whole. */
export const refusal = (message: string): Faults => ({ errors: [{ path: "", message }] });
