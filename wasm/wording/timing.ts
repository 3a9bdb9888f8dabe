/** When a job starts and ends, and the chance that it is late or over its budget. */
import type { PricedOption } from "../types.ts";
import { dateIn, duration, list, percent, usd, usdInFull } from "./format.ts";
import type { Standing } from "./standing.ts";

/** A smaller risk is left to the table of odds, and a larger one goes before every other note. */
const WORTH_SAYING = 0.05;
const SERIOUS = 0.25;
/** A date says nothing of a job that is over by tomorrow. */
const DATED_FROM_DAYS = 2;

const finishOf = ({ finish_day, days }: PricedOption) => finish_day ?? days;

/** "in 17 hours", "in 56 days (19 Feb 2027)": from today, with the port and the delivery. Empty unless it is a job. */
export function doneWords(option: PricedOption): string {
  const day = finishOf(option);
  if (day === undefined) return "";
  return `in ${duration(day)}${day < DATED_FROM_DAYS ? "" : ` (${dateIn(day)})`}`;
}

export function timeAndCost(option: PricedOption): string {
  const wait = option.start_day ? `, ${duration(option.start_day)} of it waiting to start,` : "";
  return `${duration(finishOf(option) ?? 0)}${wait} for ${usd(option.present_usd)}`;
}

export function startSentences({ leader }: Standing): string[] {
  if (!leader?.start_day) return [];
  const waits = list((leader.assumed_waits ?? []).map(({ kind }) => `the ${kind}`));
  return [
    `The job starts on ${dateIn(leader.start_day)}, after ${duration(leader.start_day)} for ${waits || "the port or delivery"}.`,
  ];
}

/** The sentence comes in the first list if the risk is serious, and otherwise in the second. */
export function lateSentences({ leader, oddsOf }: Standing): [serious: string[], slight: string[]] {
  const { chance_late: chance = 0, p90_finish_day: latest } = (leader && oddsOf(leader.id)) ?? {};
  if (chance < WORTH_SAYING) return [[], []];
  const risk = `The job is late in ${percent(chance)} of simulated outcomes`;
  const sentence = `${risk}${latest ? `; nine in ten are done by ${dateIn(latest)}` : ""}.`;
  return chance < SERIOUS ? [[], [sentence]] : [[sentence], []];
}

export function overspendSentences({ leader, oddsOf, scenario }: Standing): string[] {
  const chance = (leader && oddsOf(leader.id))?.chance_over_budget ?? 0;
  if (chance < WORTH_SAYING) return [];
  const budget = usdInFull(Number(scenario.workload.budget_usd));
  return [`The job overspends the ${budget} in ${percent(chance)} of simulated outcomes.`];
}
