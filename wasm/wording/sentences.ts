/** The verdict as plain text, from whichever of the engine's answers are to hand. */

import type { Flip, PricedOption } from "../types.ts";
import { flipSentence, hingeSentence, pilotCost } from "./flips.ts";
import { failures, followUps, spotSentence, winningShare } from "./follow-ups.ts";
import { list } from "./format.ts";
import { type Headline, headline } from "./headline.ts";
import { inputName } from "./names.ts";
import { planSentences } from "./plan.ts";
import { reasonSentence } from "./reasons.ts";
import { type Facts, type Standing, standingOf } from "./standing.ts";

export interface VerdictText extends Headline {
  /** The one thing most likely to change the answer. */
  detail: string;
  /** Every other note, most decisive first. */
  followUps: string[];
  /** As many of the first follow-ups as a first screen has room for. */
  notes: string[];
}

const NOTES_SHOWN = 3;
/** For the headline, the detail and the notes together. */
const WORDS_SHOWN = 130;

/** A price that nobody has published, or the figure that would settle a close call, comes before a nearer flip. */
function leadingFlip({ insights, unsure, find, leader }: Standing): Flip | undefined {
  const flips = (insights?.flips ?? []).filter(
    ({ option, against }) => [option, against].includes(leader?.id ?? "") && !find(option)?.conditional,
  );
  return (
    flips.find(({ kind, current }) => kind === "price" && current === null) ??
    flips.find(({ path }) => unsure && path === insights?.pilot?.path) ??
    flips.find(({ kind, against }) => kind === "traffic" && find(against)?.kind === "api") ??
    flips.find(({ kind, option }) => kind === "utilization" && option === leader?.id) ??
    flips.find(({ kind }) => kind === "utilization") ??
    flips[0]
  );
}

function whatToMeasure({ insights, sensitivity, name }: Standing, flip: Flip | undefined): string {
  const pilot = insights?.pilot;
  if (pilot) {
    const subject = pilot.path === flip?.path ? "that" : `the speed of ${name(pilot.option)}`;
    return `Measure ${subject} first: ${pilotCost(pilot)}.`;
  }
  const largest = sensitivity?.inputs[0];
  return largest ? `Pin down the ${inputName(largest.path, largest.label, name)} first.` : "";
}

/** What could change the answer, the likeliest first, and the flip that this uses up. */
function doubtsAbout(leader: PricedOption, standing: Standing): [sentences: string[], flip?: Flip] {
  const { ties, objective } = standing.result.decision;
  const share = winningShare(leader, standing);
  const hinges = (standing.insights?.hinges ?? [])
    .filter(({ option }) => option === leader.id)
    .map((hinge) => hingeSentence(hinge, standing));
  if (ties.length > 0) {
    const advice =
      objective === "time" ? "go by cost and supply" : "go by supply and terms, or ask each for a better price";
    const tied = list([leader.id, ...ties].map(standing.name));
    return [[share, `${objective === "time" ? "Time" : "Cost"} cannot choose between ${tied}: ${advice}.`, ...hinges]];
  }
  // Spot's risk matters more than the price at which something else would beat it.
  const flip = leader.spot ? undefined : leadingFlip(standing);
  const nearest = flip ? flipSentence(flip, standing) : spotSentence(leader, standing);
  const test = standing.unsure ? whatToMeasure(standing, flip) : "";
  return [[share, ...hinges, `${nearest} ${test}`.trim()], flip];
}

const gaps = ({ result, Name }: Standing) =>
  result.options.flatMap((option) =>
    option.status === "incomplete" ? `${Name(option.id)}: ${reasonSentence(option)}` : [],
  );

function afterTheHeadline(standing: Standing): string[] {
  const { leader } = standing;
  const flips = standing.insights?.flips ?? [];
  if (!leader) return [...failures(standing), ...gaps(standing), ...followUps(standing, flips)];
  const [doubts, flip] = doubtsAbout(leader, standing);
  const others = flips.filter((other) => other !== flip);
  return [...planSentences(standing), ...doubts.filter(Boolean), ...followUps(standing, others), ...failures(standing)];
}

const wordsIn = (sentences: string[]) => sentences.join(" ").split(" ").length;

export function composeVerdict(facts: Facts): VerdictText {
  const standing = standingOf(facts);
  const { call, figures } = headline(standing);
  const [detail = "", ...rest] = afterTheHeadline(standing);
  const fits = (place: number) => wordsIn([call + figures, detail, ...rest.slice(0, place + 1)]) <= WORDS_SHOWN;
  const notes = rest.slice(0, NOTES_SHOWN).filter((_, place) => fits(place));
  return { call, figures, detail, followUps: rest, notes };
}

/** The headline, the detail, then every follow-up. */
export function verdictSentences(facts: Facts): string[] {
  const { call, figures, detail, followUps } = composeVerdict(facts);
  return [call + figures, detail, ...followUps].filter(Boolean);
}
