/** The verdict as plain text, from whichever of the engine's answers are to hand. */
import type { Flip, PricedOption } from "../../wasm/types.ts";
import { duration, months, percent, usd } from "../format.ts";
import { flipSentence } from "./flips.ts";
import { asSentence, cheaperOfferSentence, followUps } from "./follow-ups.ts";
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

function underBudget(fastest: PricedOption, { scenario, Name }: Standing): Headline {
  const budget = usd(Number(scenario.workload.budget_usd));
  const outcome = `${duration(fastest.days ?? 0)} for ${usd(fastest.present_usd)}`;
  return { call: "", figures: `${Name(fastest.id)} finishes first within ${budget}: ${outcome}.` };
}

function headline(standing: Standing): Headline {
  const { leader, runnerUp, result, priced, name, Name } = standing;
  if (!leader) return withoutLeader(standing);
  const fastest = priced.find(({ id }) => id === result.fastest);
  if (fastest) return underBudget(fastest, standing);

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
        : `${cost} for ${name(leader.id)}, ${rival} for ${name(runnerUp.id)}${horizon(standing)}.`;
    return { call: "Too close to call: ", figures };
  }
  const margin = `${percent(saving)} less than ${name(runnerUp.id)}`;
  return { call: "", figures: `${Name(leader.id)} costs least: ${cost}${horizon(standing)}, ${margin}.` };
}

/** A price that nobody has published, or the figure that would settle a close call, comes before a nearer flip. */
function leadingFlip({ insights, tooClose, priced, scenario }: Standing): Flip | undefined {
  const flips = insights?.flips ?? [];
  const firm = flips.filter((flip) => !priced.some(({ id, conditional }) => id === flip.option && conditional));
  return (
    firm.find(({ kind, current }) => kind === "price" && current === null) ??
    firm.find(({ kind }) => kind === "traffic") ??
    firm.find(({ path }) => tooClose && path === insights?.pilot?.path) ??
    firm.find(({ kind }) => kind === "utilization" && scenario.workload.kind === "capacity") ??
    firm[0]
  );
}

function whatToMeasure({ tooClose, insights, sensitivity, name }: Standing, flip: Flip | undefined): string {
  if (!tooClose) return "";
  const pilot = insights?.pilot;
  if (pilot) {
    const subject = pilot.path === flip?.path ? "that" : `the speed of ${name(pilot.option)}`;
    return `Measure ${subject} first: a pilot would cost about ${usd(pilot.cost_usd)}.`;
  }
  const largest = sensitivity?.inputs[0];
  return largest ? `The input to pin down first is “${largest.label}”.` : "";
}

function whyNoLeader({ result, Name }: Standing): string {
  const first = result.options.find(({ status }) => status === "incomplete");
  return first?.reason ? `${Name(first.id)}: ${asSentence(first.reason)}` : "";
}

export function composeVerdict(facts: Facts): VerdictText {
  const standing = standingOf(facts);
  const flip = leadingFlip(standing);
  const rest = followUps(standing, facts.insights?.flips.filter((other) => other !== flip) ?? []);
  const nearest = [flip && flipSentence(flip, standing), whatToMeasure(standing, flip)].filter(Boolean).join(" ");
  const detail = standing.leader ? nearest : whyNoLeader(standing) || (rest.shift() ?? "");
  return { ...headline(standing), detail, followUps: rest };
}

/** The headline, then the nearest flip if there is one, then the follow-ups. */
export function verdictSentences(facts: Facts): string[] {
  const { call, figures, detail, followUps } = composeVerdict(facts);
  const outside = facts.cheaperOffer ? cheaperOfferSentence(facts.cheaperOffer) : "";
  return [call + figures, detail, ...followUps, outside].filter(Boolean);
}
