import type { Engine } from "../index.ts";
import { freshId } from "../paths.ts";
import type { Scenario } from "../types.ts";
import { planIn } from "../wording/plan.ts";
import { accepted, type Output, output } from "./command.ts";
import { planText } from "./plan-text.ts";

/** A scenario that has no plan gets one, which mixes its options or else the shortlist. */
function withPlan(engine: Engine, document: string): Scenario {
  // The engine names any fault in the document. A want of options is none here.
  const answer = engine.pin(document);
  const onlyLacksOptions = "errors" in answer && answer.errors.every(({ path }) => path === "options");
  if (!onlyLacksOptions) accepted(answer);
  const given = JSON.parse(document);
  const scenario: Scenario = { ...given, options: given.options ?? [] };
  if (!Array.isArray(scenario.options) || scenario.options.some(({ kind }) => kind === "plan")) return scenario;
  return { ...scenario, options: [...scenario.options, { id: freshId(scenario, "plan"), kind: "plan" }] };
}

export function answerWithPlan(engine: Engine, document: string): Output {
  const scenario = withPlan(engine, document);
  const result = accepted(engine.evaluate(scenario));
  const plan = planIn(result);
  // The review of a plan that fails is refused with its reason.
  const option = (plan ?? result.options.find(({ kind }) => kind === "plan"))?.id ?? "";
  const review = accepted(engine.reviewPlan(scenario, { option }));
  return output({ plan: plan as NonNullable<typeof plan>, review }, planText);
}
