/** The engine's decision with its options looked up, and their names. Nothing is decided here. */
import type { Insights, PricedOption, Result, Scenario, Sensitivity, Simulation } from "../types.ts";
import { capitalised } from "./format.ts";
import { isLabelled, namesFor } from "./names.ts";

export interface Facts {
  scenario: Scenario;
  /** Evaluated with its inputs. */
  result: Result;
  simulation?: Simulation;
  insights?: Insights;
  sensitivity?: Sensitivity;
}

/** Every verdict rests on these draws, so that the page and the command agree. */
export const SIMULATION = { draws: 4000 };

export const pricedIn = (result: Result) => result.options.filter((option) => option.status === "ok");

export function standingOf(facts: Facts) {
  const { decision } = facts.result;
  const names = namesFor(facts.scenario, facts.result);
  const byId = new Map(pricedIn(facts.result).map((option) => [option.id, option]));
  const find = (id: string | null) => (id === null ? undefined : byId.get(id));
  const runnerUp = find(decision.runner_up);
  const name = (id: string) => names.get(id) ?? id;
  const { simulation } = facts;
  const oddsOf = (id: string | null) => simulation?.options.find((option) => option.id === id);
  // A page holds the last simulation while the next is drawn, and its grade may be another winner's.
  const grade = runnerUp && simulation?.winner === decision.winner ? simulation?.grade : undefined;
  return {
    ...facts,
    find,
    /** Best first. */
    priced: decision.order.flatMap((id) => find(id) ?? []),
    leader: find(decision.winner),
    runnerUp,
    twinOf: ({ id }: PricedOption) => (Object.hasOwn(decision.twins, id) ? find(decision.twins[id]) : undefined),
    /** The share of the draws in which the winner wins. */
    chance: oddsOf(decision.winner)?.chance_wins,
    oddsOf,
    /** Absent without a simulation or a rival. */
    grade,
    tooClose: grade === "toss_up",
    unsure: grade !== undefined && grade !== "clear",
    name,
    /** To open a sentence. A label that the user typed keeps its own case. */
    Name: (id: string) => (isLabelled(facts.scenario, id) ? name(id) : capitalised(name(id))),
  };
}

export type Standing = ReturnType<typeof standingOf>;
