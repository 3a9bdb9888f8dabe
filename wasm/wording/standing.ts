/** Who leads and who follows, read from the engine's answers. */
import type { Insights, PricedOption, Result, Scenario, Sensitivity, Simulation } from "../types.ts";
import { capitalised } from "./format.ts";
import { namesFor } from "./names.ts";

export interface Facts {
  scenario: Scenario;
  result: Result;
  simulation?: Simulation;
  insights?: Insights;
  sensitivity?: Sensitivity;
  /** A much cheaper offer from outside the comparison, and the share that it would save. */
  cheaperOffer?: { offer: PricedOption; saving: number } | null;
}

/** Under this share of the draws, a lead is too close to call. */
const CLEAR_LEAD = 0.8;

/** A mix whose best base is all of the fleet, or none of it, is one of the pure options over again. */
const repeats = (mix: PricedOption, pure: PricedOption) =>
  mix.kind === "hybrid" &&
  pure.kind !== "hybrid" &&
  Math.abs(mix.present_usd - pure.present_usd) <= 1e-6 * pure.present_usd;

export const pricedIn = (result: Result) => result.options.filter((option) => option.status === "ok");

export function standingOf(facts: Facts) {
  const names = namesFor(facts.scenario, facts.result);
  const priced = pricedIn(facts.result).sort((a, b) => a.present_usd - b.present_usd);
  const twinOf = (mix: PricedOption) => priced.find((pure) => repeats(mix, pure));
  const contenders = priced.filter((option) => !option.conditional && !twinOf(option));
  const leader: PricedOption | undefined = contenders[0];
  const runnerUp: PricedOption | undefined = contenders[1];

  const leading = priced.filter((option) => option === leader || (leader && repeats(option, leader)));
  const chance = facts.simulation?.options
    .filter(({ id }) => leading.some((option) => option.id === id))
    .reduce((sum, { chance_cheapest }) => sum + chance_cheapest, 0);

  const name = (id: string) => names.get(id) ?? id;
  return {
    ...facts,
    priced,
    leader,
    runnerUp,
    twinOf,
    chance,
    tooClose: runnerUp !== undefined && chance !== undefined && chance < CLEAR_LEAD,
    name,
    /** To open a sentence. A label that the user typed keeps its own case. */
    Name: (id: string) =>
      facts.result.options.some(({ label }) => label === name(id)) ? name(id) : capitalised(name(id)),
  };
}

export type Standing = ReturnType<typeof standingOf>;
