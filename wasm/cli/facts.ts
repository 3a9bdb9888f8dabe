/** Asks the engine what the wording needs to know, as the page does. */
import { isFaults } from "../faults.ts";
import type { Answer, Engine, Field, OpenScenario, Result, Scenario } from "../types.ts";
import type { Moved } from "../wording/break-even.ts";
import { findField, inputName } from "../wording/names.ts";
import { type Facts, SIMULATION, standingOf } from "../wording/standing.ts";
import { accepted } from "./command.ts";

export type FieldAt = (path: string) => Field | undefined;

/** A verdict can do without an analysis that is refused, as a simulation of too many options is. */
const ifAnswered = <T>(answer: Answer<T>) => (isFaults(answer) ? undefined : answer);

export function factsFor(engine: Engine, scenario: Scenario): Facts {
  const simulation = ifAnswered(engine.simulate(scenario, SIMULATION));
  return {
    scenario,
    result: accepted(engine.evaluate(scenario, { inputs: true })),
    simulation,
    insights: ifAnswered(engine.insights(scenario)),
    sensitivity: simulation && simulation.grade !== "clear" ? ifAnswered(engine.sensitivity(scenario)) : undefined,
  };
}

/** The scenario that a recommendation answers, so that the analyses can be put to it. */
export function withShortlist(scenario: OpenScenario, { options }: Result): Scenario {
  const own = (id: string) => scenario.options?.find((option) => option.id === id && !option.suggested);
  return { ...scenario, options: options.flatMap(({ id, spec }) => own(id) ?? (spec ? { ...spec, id } : [])) };
}

export function fieldsOf(engine: Engine, { workload }: Scenario): FieldAt {
  const { fields } = engine.describe();
  return (path) => findField(fields, workload.kind, path);
}

export function movedIn(engine: Engine, scenario: Scenario, path: string): Moved {
  const { name } = standingOf({ scenario, result: accepted(engine.evaluate(scenario)) });
  const field = fieldsOf(engine, scenario)(path);
  return { input: inputName(path, field?.label ?? path, name), field, name };
}
