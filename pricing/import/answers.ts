import { readNumber } from "./number.ts";
import { quoted, Refusal } from "./refusal.ts";
import type { Answers, Question } from "./types.ts";

/** The answers that are one of a few words. */
export const ANSWER_CHOICES: { [Key in keyof Answers]?: string[] } = {
  decimal: ["point", "comma"],
  dateOrder: ["day_first", "month_first"],
  remarks: ["apply", "ignore"],
  a100: ["40", "80"],
  gaps: ["skip", "idle"],
  outliers: ["keep", "drop"],
};

export function checkAnswers(answers: Answers): void {
  for (const [option, choices] of Object.entries(ANSWER_CHOICES)) {
    const given = answers[option as keyof Answers];
    if (given && !choices.includes(String(given)))
      throw new Refusal(`It is ${choices.map(quoted).join(" or ")}.`, option);
  }
}

/** The number that answers a question, or undefined while there is no answer. */
export function numberFrom(given: unknown, asked: Question): number | undefined {
  if (given === undefined || given === "") return undefined;
  const reading = readNumber(String(given));
  if ("value" in reading && reading.value > 0) return reading.value;
  throw new Refusal(`${quoted(String(given))} is not a number above zero.`, asked.option, asked);
}

/** The same where the import cannot go on without it. */
export function neededNumber(answers: Answers, asked: Question, why: string): number {
  const value = numberFrom(answers[asked.option], asked);
  if (value === undefined) throw new Refusal(why, "", asked);
  return value;
}
