/** The verdict as plain text, from whichever of the engine's answers are to hand. */

import type { Flip, PricedOption, ReasonCode } from "../types.ts";
import { flipSentence } from "./flips.ts";
import { cheaperOfferSentence, failures, followUps, spotSentence, winningShare } from "./follow-ups.ts";
import { duration, list, months, percent, plural, usd, usdInFull } from "./format.ts";
import { inputName } from "./names.ts";
import { reasonSentence } from "./reasons.ts";
import { type Facts, type Standing, standingOf } from "./standing.ts";

export interface VerdictText {
  /** The part of the headline that rests on the simulation, with its colon. It may be empty. */
  call: string;
  /** The rest of the headline, whose figures come straight from the result. */
  figures: string;
  /** The nearest thing that would change the answer. */
  detail: string;
  followUps: string[];
}

type Headline = Pick<VerdictText, "call" | "figures">;

const MISSED_TARGETS: Partial<Record<ReasonCode, string>> = {
  first_token_too_slow: "the target for the first token",
  tokens_too_slow: "the target for the time per output token",
  latency: "both latency targets",
  misses_deadline: "the deadline",
  starts_too_late: "the deadline",
  over_budget: "the budget",
};

/** An early exit is typed in months, and is said so. */
function horizon({ scenario, result: { decision } }: Standing): string {
  if (decision.months === undefined) return "";
  return ` over ${decision.months === scenario.workload.months ? months(decision.months) : plural(decision.months, "month")}`;
}

function withoutLeader({ result: { options }, priced }: Standing): string {
  if (options.length === 0) return "There is nothing to compare yet.";
  if (priced.length > 0) return "No option can be recommended for this job alone.";
  const out = options.filter((option) => option.status === "infeasible");
  const wanting = out.length < options.length;
  const [target, ...others] = new Set(out.map(({ reason_code }) => reason_code && MISSED_TARGETS[reason_code]));
  if (target && others.length === 0) return `No option${wanting ? " that can be priced" : ""} meets ${target}.`;
  return wanting ? "No option can be priced yet." : "None of these options can do this.";
}

const timeAndCost = ({ days = 0, present_usd }: PricedOption) => `${duration(days)} for ${usd(present_usd)}`;

function headline(standing: Standing): Headline {
  const { scenario, leader, runnerUp, result, name, Name } = standing;
  const { objective, margin, ties } = result.decision;
  if (!leader) return { call: "", figures: withoutLeader(standing) };

  if (objective === "time") {
    const who = list([Name(leader.id), ...ties.map(name)]);
    const first = `${ties.length > 0 ? "tie to finish" : "finishes"} first within ${usdInFull(Number(scenario.workload.budget_usd))}`;
    return {
      call: "",
      figures: `${who} ${first}: ${timeAndCost(leader)}${ties.length > 0 ? ` on ${name(leader.id)}` : ""}.`,
    };
  }
  const cost = `${usd(leader.present_usd)}${horizon(standing)}`;
  if (ties.length > 0) return { call: "", figures: `${list([Name(leader.id), ...ties.map(name)])} tie at ${cost}.` };
  if (!runnerUp) {
    const alone = result.options.length > 1 ? ", and is the only firm answer" : "";
    return { call: "", figures: `${Name(leader.id)} costs ${cost}${alone}.` };
  }
  if (standing.tooClose) {
    const rival = usd(runnerUp.present_usd);
    const figures =
      usd(leader.present_usd) === rival
        ? `about ${cost} for either ${name(leader.id)} or ${name(runnerUp.id)}.`
        : `${cost} for ${name(leader.id)}, ${rival} for ${name(runnerUp.id)}.`;
    return { call: "Too close to call: ", figures };
  }
  const lead = `${percent(margin ?? 0)} less than ${name(runnerUp.id)}`;
  return { call: "", figures: `${Name(leader.id)} costs least: ${cost}, ${lead}.` };
}

/** A price that nobody has published, or the figure that would settle a close call, comes before a nearer flip. */
function leadingFlip({ insights, tooClose, find, leader }: Standing): Flip | undefined {
  const flips = (insights?.flips ?? []).filter(
    ({ option, against }) => [option, against].includes(leader?.id ?? "") && !find(option)?.conditional,
  );
  return (
    flips.find(({ kind, current }) => kind === "price" && current === null) ??
    flips.find(({ kind, against }) => kind === "traffic" && find(against)?.kind === "api") ??
    flips.find(({ path }) => tooClose && path === insights?.pilot?.path) ??
    flips.find(({ kind, option }) => kind === "utilization" && option === leader?.id) ??
    flips.find(({ kind }) => kind === "utilization") ??
    flips[0]
  );
}

/** "It", where the sentence before was about the winner alone. */
const subjectAfter = (flip: Flip | undefined, { id }: PricedOption, Name: Standing["Name"]) =>
  flip?.option === id && flip.unsettled_from === null ? "It" : Name(id);

function whatToMeasure(
  { insights, sensitivity, chance = 0, leader, name, Name }: Standing,
  flip: Flip | undefined,
): string {
  const pilot = insights?.pilot;
  if (pilot) {
    const subject = pilot.path === flip?.path ? "that" : `the speed of ${name(pilot.option)}`;
    return `Measure ${subject} first: a pilot would cost about ${usd(pilot.cost_usd)}.`;
  }
  const largest = sensitivity?.inputs[0];
  if (!largest || !leader) return "";
  const input = `the ${inputName(largest.path, largest.label, name)}`;
  const subject = subjectAfter(flip, leader, Name);
  return `${subject} is cheapest in only ${percent(chance)} of simulated outcomes: pin down ${input} first.`;
}

/** What winning ties up, where the work goes on for months. */
function stake(leader: PricedOption, { Name }: Standing, flip: Flip | undefined): string {
  if (leader.monthly_usd === undefined) return "";
  const subject = subjectAfter(flip, leader, Name);
  const payback = (leader.payback_month ?? 0) > 1 ? ` and pays back in month ${leader.payback_month}` : "";
  if (leader.upfront_usd) return `${subject} takes ${usd(leader.upfront_usd)} up front${payback}.`;
  return leader.committed_usd ? `${subject} commits you to ${usd(leader.committed_usd)}.` : "";
}

/** Under a budget every option spends about the same, so what the others take is the news. */
function slower({ priced, twinOf, leader, name, Name }: Standing): string {
  const others = priced
    .filter((option) => option !== leader && !option.conditional && !twinOf(option))
    .map((option, place) => `${(place ? name : Name)(option.id)} takes ${timeAndCost(option)}`);
  return others.length > 0 ? `${others.join("; ")}.` : "";
}

/** What follows the headline, and the flip that it uses up. */
function detailFor(leader: PricedOption, standing: Standing): [sentences: string[], flip?: Flip] {
  const { objective, ties } = standing.result.decision;
  if (objective === "time") return [[slower(standing)]];
  if (ties.length > 0) {
    const tied = list([leader.id, ...ties].map(standing.name));
    return [[`Cost cannot choose between ${tied}: go by supply and terms, or ask each for a better price.`]];
  }
  // Spot's risk matters more than the price at which something else would beat it.
  const flip = leader.spot ? undefined : leadingFlip(standing);
  const nearest = flip ? flipSentence(flip, standing) : spotSentence(leader, standing);
  return [[nearest, standing.tooClose ? whatToMeasure(standing, flip) : stake(leader, standing, flip)], flip];
}

const gaps = ({ result, Name }: Standing) =>
  result.options.flatMap((option) =>
    option.status === "incomplete" ? `${Name(option.id)}: ${reasonSentence(option)}` : [],
  );

export function composeVerdict(facts: Facts): VerdictText {
  const standing = standingOf(facts);
  const { leader } = standing;
  const flips = facts.insights?.flips ?? [];
  if (!leader) {
    const [detail = "", ...rest] = [...failures(standing), ...gaps(standing), ...followUps(standing, flips)];
    return { ...headline(standing), detail, followUps: rest };
  }
  const [sentences, flip] = detailFor(leader, standing);
  const out = failures(standing);
  const detail = [winningShare(leader, standing), ...sentences].filter(Boolean).join(" ") || (out.shift() ?? "");
  const others = flips.filter((other) => other !== flip);
  return { ...headline(standing), detail, followUps: [...followUps(standing, others), ...out] };
}

/** The headline, then the nearest flip if there is one, then the follow-ups. */
export function verdictSentences(facts: Facts): string[] {
  const { call, figures, detail, followUps } = composeVerdict(facts);
  const outside = facts.cheaperOffer ? cheaperOfferSentence(facts.cheaperOffer) : "";
  return [call + figures, detail, ...followUps, outside].filter(Boolean);
}
