/** The engine's decision with its options looked up, and their names. Nothing is decided here. */
import type { Insights, PricedOption, Result, Scenario, Sensitivity, Simulation } from "../types.ts";
import { capitalised } from "./format.ts";
import { namesFor } from "./names.ts";

export interface Facts {
  scenario: Scenario;
  /** Evaluated with its inputs. */
  result: Result;
  simulation?: Simulation;
  insights?: Insights;
  sensitivity?: Sensitivity;
  /** A ranking's `better_offer`, looked up. */
  cheaperOffer?: { offer: PricedOption; saving: number } | null;
}

/** Every verdict rests on these draws, so that the page and the command agree. */
export const SIMULATION = { draws: 4000 };

export const pricedIn = (result: Result) => result.options.filter((option) => option.status === "ok");

export function standingOf(facts: Facts) {
  const { decision, options } = facts.result;
  const names = namesFor(facts.scenario, facts.result);
  const byId = new Map(pricedIn(facts.result).map((option) => [option.id, option]));
  const find = (id: string | null) => (id === null ? undefined : byId.get(id));
  const runnerUp = find(decision.runner_up);
  const name = (id: string) => names.get(id) ?? id;
  return {
    ...facts,
    find,
    /** Best first. */
    priced: decision.order.flatMap((id) => find(id) ?? []),
    leader: find(decision.winner),
    runnerUp,
    twinOf: ({ id }: PricedOption) => (Object.hasOwn(decision.twins, id) ? find(decision.twins[id]) : undefined),
    /** The share of the draws in which the winner is cheapest. */
    chance: facts.simulation?.options.find(({ id }) => id === decision.winner)?.chance_cheapest,
    /** The simulation compares costs, so it has no say in a contest over time. */
    tooClose: decision.objective === "cost" && runnerUp !== undefined && facts.simulation?.too_close === true,
    name,
    /** To open a sentence. A label that the user typed keeps its own case. */
    Name: (id: string) => (options.some(({ label }) => label === name(id)) ? name(id) : capitalised(name(id))),
  };
}

export type Standing = ReturnType<typeof standingOf>;
