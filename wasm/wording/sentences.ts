/** The verdict as plain text, from whichever of the engine's answers are to hand. */

import { optionIdOf } from "../paths.ts";
import type { Flip, PricedOption } from "../types.ts";
import { flipSentence } from "./flips.ts";
import { asSentence, cheaperOfferSentence, followUps, spotSentence, winningShare } from "./follow-ups.ts";
import { duration, months, percent, uncapitalised, usd } from "./format.ts";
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

function horizon({ scenario, result }: Standing): string {
  const span = result.inputs?.["workload.months"]?.value ?? scenario.workload.months;
  return typeof span === "number" ? ` over ${months(span)}` : "";
}

function withoutLeader({ result, priced }: Standing): Headline {
  if (result.options.length === 0) return { call: "", figures: "There is nothing to compare yet." };
  if (priced.length > 0) return { call: "", figures: "No option can be recommended for this job alone." };
  const wanting = result.options.some(({ status }) => status === "incomplete");
  return { call: "", figures: wanting ? "No option can be priced yet." : "None of these options can do this." };
}

/** Under a budget every option spends about the same, so the contest is over time and no cost flip applies. */
function underBudget(fastest: PricedOption, standing: Standing): VerdictText {
  const { scenario, priced, name, Name } = standing;
  const outcome = ({ days = 0, present_usd }: PricedOption) => `${duration(days)} for ${usd(present_usd)}`;
  const slower = priced.filter((option) => option !== fastest && !option.conditional);
  const others = slower.map((option, place) => `${(place ? name : Name)(option.id)} takes ${outcome(option)}`);
  return {
    call: "",
    figures: `${Name(fastest.id)} finishes first within ${usd(Number(scenario.workload.budget_usd))}: ${outcome(fastest)}.`,
    detail: others.length > 0 ? `${others.join("; ")}.` : "",
    followUps: followUps(standing, []),
  };
}

function headline(standing: Standing): Headline {
  const { leader, runnerUp, result, name, Name } = standing;
  if (!leader) return withoutLeader(standing);

  const cost = usd(leader.present_usd);
  if (!runnerUp) {
    const alone = result.options.length > 1 ? ", and is the only firm answer" : "";
    return { call: "", figures: `${Name(leader.id)} costs ${cost}${horizon(standing)}${alone}.` };
  }
  const rival = usd(runnerUp.present_usd);
  const saving = 1 - leader.present_usd / runnerUp.present_usd;
  if (standing.tooClose || !(saving > 0)) {
    const figures =
      cost === rival
        ? `about ${cost}${horizon(standing)} for either ${name(leader.id)} or ${name(runnerUp.id)}.`
        : `${cost}${horizon(standing)} for ${name(leader.id)}, ${rival} for ${name(runnerUp.id)}.`;
    return { call: "Too close to call: ", figures };
  }
  const margin = `${percent(saving)} less than ${name(runnerUp.id)}`;
  return { call: "", figures: `${Name(leader.id)} costs least: ${cost}${horizon(standing)}, ${margin}.` };
}

/** A price that nobody has published, or the figure that would settle a close call, comes before a nearer flip. */
function leadingFlip({ insights, tooClose, priced, leader }: Standing): Flip | undefined {
  const flips = (insights?.flips ?? []).filter(
    ({ option, against }) =>
      [option, against].includes(leader?.id ?? "") &&
      !priced.some(({ id, conditional }) => id === option && conditional),
  );
  return (
    flips.find(({ kind, current }) => kind === "price" && current === null) ??
    flips.find(
      ({ kind, against }) => kind === "traffic" && priced.some(({ id, kind }) => id === against && kind === "api"),
    ) ??
    flips.find(({ path }) => tooClose && path === insights?.pilot?.path) ??
    flips.find(({ kind, option }) => kind === "utilization" && option === leader?.id) ??
    flips.find(({ kind }) => kind === "utilization") ??
    flips[0]
  );
}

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
  const owner = optionIdOf(largest.path);
  const input = `the ${uncapitalised(largest.label)}${owner ? ` for ${name(owner)}` : ""}`;
  const subject = flip?.option === leader.id ? "It" : Name(leader.id);
  return `${subject} is cheapest in only ${percent(chance)} of simulated outcomes: pin down ${input} first.`;
}

/** What winning ties up, where the work goes on for months. */
function stake(leader: PricedOption, { Name }: Standing, flip: Flip | undefined): string {
  if (leader.monthly_usd === undefined) return "";
  const subject = flip?.option === leader.id ? "It" : Name(leader.id);
  const payback = (leader.payback_month ?? 0) > 1 ? ` and pays back in month ${leader.payback_month}` : "";
  if (leader.upfront_usd) return `${subject} takes ${usd(leader.upfront_usd)} up front${payback}.`;
  return leader.committed_usd ? `${subject} commits you to ${usd(leader.committed_usd)}.` : "";
}

function detailFor(leader: PricedOption, standing: Standing, flip: Flip | undefined): string {
  const nearest = flip ? flipSentence(flip, standing) : spotSentence(leader, standing);
  const next = standing.tooClose ? whatToMeasure(standing, flip) : stake(leader, standing, flip);
  return [winningShare(leader, standing), nearest, next].filter(Boolean).join(" ");
}

function whyNoLeader({ result, Name }: Standing): string {
  const first = result.options.find(({ status }) => status === "incomplete");
  return first?.reason ? `${Name(first.id)}: ${asSentence(first.reason)}` : "";
}

export function composeVerdict(facts: Facts): VerdictText {
  const standing = standingOf(facts);
  const { leader, priced, result } = standing;
  const fastest = priced.find(({ id }) => id === result.fastest);
  if (fastest) return underBudget(fastest, standing);
  // Spot's risk matters more than the price at which something else would beat it.
  const flip = leader?.spot ? undefined : leadingFlip(standing);
  const rest = followUps(standing, facts.insights?.flips.filter((other) => other !== flip) ?? []);
  const detail = leader ? detailFor(leader, standing, flip) : whyNoLeader(standing) || (rest.shift() ?? "");
  return { ...headline(standing), detail, followUps: rest };
}

/** The headline, then the nearest flip if there is one, then the follow-ups. */
export function verdictSentences(facts: Facts): string[] {
  const { call, figures, detail, followUps } = composeVerdict(facts);
  const outside = facts.cheaperOffer ? cheaperOfferSentence(facts.cheaperOffer) : "";
  return [call + figures, detail, ...followUps, outside].filter(Boolean);
}
