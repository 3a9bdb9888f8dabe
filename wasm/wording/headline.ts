/** The answer in one sentence: what to do, what it costs and when it is done. */

import type { PricedOption, ReasonCode } from "../types.ts";
import { caveatClauses } from "./caveats.ts";
import { capitalised, list, months, percent, plural, usd, usdInFull } from "./format.ts";
import { chipCount, isLabelled } from "./names.ts";
import { isPlan, planAction } from "./plan.ts";
import type { Standing } from "./standing.ts";
import { doneWords } from "./timing.ts";

export interface Headline {
  /** The grade, which rests on the simulation, with its colon. It may be empty. */
  call: string;
  /** The rest of the sentence. */
  figures: string;
}

const MISSED_TARGETS: Partial<Record<ReasonCode, string>> = {
  first_token_too_slow: "the target for the first token",
  tokens_too_slow: "the target for the time per output token",
  latency: "both latency targets",
  misses_deadline: "the deadline",
  starts_too_late: "the deadline",
  over_budget: "the budget",
};

function withoutLeader({ result: { options }, priced }: Standing): string {
  if (options.length === 0) return "There is nothing to compare yet.";
  if (priced.length > 0) return "No option can be recommended for this job alone.";
  const out = options.filter((option) => option.status === "infeasible");
  const wanting = out.length < options.length;
  const [target, ...others] = new Set(out.map(({ reason_code }) => reason_code && MISSED_TARGETS[reason_code]));
  if (target && others.length === 0) return `No option${wanting ? " that can be priced" : ""} meets ${target}.`;
  return wanting ? "No option can be priced yet." : "None of these options can do this.";
}

const span = (length: number) => (length === 12 ? "a year" : months(length));

function renting(option: PricedOption, { result }: Standing): string {
  const { purchase, provider, term_months: term } = option;
  const chips = `${chipCount(option, option.accelerators)}${provider ? ` from ${provider}` : ""}`;
  if (purchase === "capacity_block") return `book ${chips}`;
  if (purchase === "commitment")
    return `commit${term && term !== result.decision.months ? ` for ${span(term)}` : ""} to ${chips}`;
  return `rent ${chips} ${purchase === "spot" ? "at the spot price" : "by the hour"}`;
}

const acquiring = ({ financing }: PricedOption) =>
  financing === "lease" ? "lease" : financing === "loan" ? "borrow to buy" : "buy";

function mixing(option: PricedOption, { scenario, name }: Standing): string {
  const { id, base_nodes: base, nodes, accelerators } = option;
  if (!base || base === nodes) return `choose ${name(id)}`;
  const owned = scenario.options.find((spec) => spec.id === id)?.base?.kind === "owned";
  const chips = chipCount(option, Math.round((accelerators / nodes) * base));
  return `${owned ? acquiring(option) : "commit to"} ${chips} and rent more at the peaks`;
}

function action(option: PricedOption, standing: Standing): string {
  const { id, kind } = option;
  if (isPlan(option) && !isLabelled(standing.scenario, id)) return planAction(option);
  if (isLabelled(standing.scenario, id)) return `choose ${standing.name(id)}`;
  if (kind === "api") return `use ${standing.name(id)}`;
  if (kind === "hybrid") return mixing(option, standing);
  if (kind === "cloud") return renting(option, standing);
  const chips = chipCount(option, option.accelerators);
  return standing.scenario.options.find((spec) => spec.id === id)?.already_owned
    ? `use your own ${chips}`
    : `${acquiring(option)} ${chips}`;
}

/** An early exit is typed in months, and is said so. */
function horizon({ scenario, result: { decision } }: Standing): string {
  if (decision.months === undefined) return "";
  return ` over ${decision.months === scenario.workload.months ? span(decision.months) : plural(decision.months, "month")}`;
}

/** An estimate that is a lucky or an unlucky case never stands alone. */
function cost({ id, present_usd }: PricedOption, standing: Standing): string {
  const { typical, p50_usd: middle } = standing.oddsOf(id) ?? {};
  const differs = typical === false && middle != null && usd(middle) !== usd(present_usd);
  return `${usd(present_usd)}${horizon(standing)}${differs ? ` (${usd(middle)} in the middle outcome)` : ""}`;
}

function alternative(option: PricedOption, standing: Standing): string {
  const timed = standing.result.decision.objective === "time";
  return `${action(option, standing)}, ${timed ? `done ${doneWords(option)}` : `for ${usd(option.present_usd)}`}`;
}

function callOf({ grade, chance = 0, result, scenario }: Standing): string {
  if (grade === "toss_up") return "A toss-up: ";
  const timed = result.decision.objective === "time";
  const best = timed ? `fastest within ${usdInFull(Number(scenario.workload.budget_usd))}` : "best";
  if (grade === "probable") return `Probably ${best} (${percent(chance)} odds): `;
  if (grade === "clear") return `Clearly ${best}: `;
  return timed ? `${capitalised(best)}: ` : "";
}

export function headline(standing: Standing): Headline {
  const { leader, runnerUp, result, name, Name } = standing;
  if (!leader) return { call: "", figures: withoutLeader(standing) };
  const { objective, ties } = result.decision;
  const caveats = caveatClauses(leader);
  const ending = `${caveats && `; but ${caveats}`}.`;

  if (ties.length > 0) {
    const measure = objective === "time" ? `to finish first, ${doneWords(leader)}` : `at ${cost(leader, standing)}`;
    return { call: "", figures: `${list([Name(leader.id), ...ties.map(name)])} tie ${measure}${ending}` };
  }
  const call = callOf(standing);
  const done = doneWords(leader);
  const answer = `${action(leader, standing)}, for ${cost(leader, standing)}${done && `, done ${done}`}`;
  const rival = standing.tooClose && runnerUp && !caveats ? `; or ${alternative(runnerUp, standing)}` : "";
  return { call, figures: `${call ? answer : capitalised(answer)}${rival}${ending}` };
}
