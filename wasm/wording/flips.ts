/** What would change the answer, and what never would. */
import { keyOf } from "../paths.ts";
import type { Flip, Hinge, Never, Pilot } from "../types.ts";
import { priceUnit } from "./contracts.ts";
import { date, inFull, list, months, percent, percentInFull, plural, usd, usdInFull } from "./format.ts";
import { demandChip, pronounFor, withVerb } from "./names.ts";
import { fieldTowards, moneyTowards, opposite, roundest, type Side, towards } from "./rounding.ts";
import type { Standing } from "./standing.ts";

const SPEED_UNITS: Record<string, string> = {
  steps_per_second: "steps a second",
  work_ratio: "times the work of the demand's chip",
};

export const speedUnit = (path: string) => SPEED_UNITS[keyOf(path)] ?? "tokens/s per chip";

/** What a pilot must reach: "331 tokens/s per chip". */
export const pilotTarget = ({ wins, must_reach, estimate, path }: Pilot) =>
  `${inFull(towards(wins, must_reach, 3, [estimate]))} ${speedUnit(path)}`;

const PRINT: Record<Flip["kind"], (figure: number) => string> = {
  price: usdInFull,
  utilization: percentInFull,
  throughput: inFull,
  traffic: inFull,
  runs: inFull,
};

const rounded = (kind: Flip["kind"], side: Side, value: number, limits: (number | null)[] = []) =>
  fieldTowards(
    { type: kind === "utilization" ? "share" : "number", dimension: kind === "price" ? "money" : "number" },
    side,
    value,
    limits,
  );

/** The flip's value, rounded onto the winning side but not past the present value or a full share. */
const figureOf = ({ kind, wins, value, until, current }: Flip) =>
  rounded(kind, wins, value, [until, current, kind === "utilization" ? 1 : null]);

const farEnd = (flip: Flip, until: number) => rounded(flip.kind, opposite(flip.wins), until, [figureOf(flip)]);

/** From the flip's figure to another, the lower first. */
function between(flip: Flip, other: number): string {
  const figure = figureOf(flip);
  const ends = [Math.min(figure, other), Math.max(figure, other)].map(PRINT[flip.kind]);
  return figure === other ? `at ${ends[0]}` : `between ${ends[0]} and ${ends[1]}`;
}

/** Where the flip holds: "above 33%", or "between 33% and 60%" if it stops holding further on. */
function where(flip: Flip, words = { above: "above", below: "below" }): string {
  const { kind, wins, until } = flip;
  const figure = figureOf(flip);
  if (until !== null) return between(flip, farEnd(flip, until));
  return kind === "utilization" && figure === 1 && wins === "above"
    ? "only at 100%"
    : `${words[wins]} ${PRINT[kind](figure)}`;
}

function unsettled(flip: Flip): string {
  const { kind, wins, unsettled_from: from } = flip;
  if (from === null) return "";
  return ` The two change places several times ${between(flip, rounded(kind, opposite(wins), from))}.`;
}

function priceClaim(flip: Flip, { name }: Standing, subject: string): string {
  const key = keyOf(flip.path);
  const perChip = flip.usd_per_accelerator_hour;
  const chipHour =
    perChip === undefined || perChip === flip.value || flip.until !== null
      ? ""
      : ` (${usdInFull(moneyTowards(flip.wins, perChip))} a chip-hour)`;
  let unit = `${priceUnit(flip.path)}${chipHour}`;
  if (key.startsWith("usd_per_million")) unit = `per ${key.split("_").slice(2).join(" ")}`;
  const against = name(flip.against);
  if (flip.wins === "above") return `${withVerb(subject, "beats")} ${against} at a price ${where(flip)} ${unit}`;
  const ahead = flip.current !== null && flip.current <= flip.value && flip.current >= (flip.until ?? 0);
  if (ahead)
    return `${withVerb(subject, "stays")} ahead of ${against} ${where(flip, { above: "from", below: "up to" })} ${unit}`;
  return `${subject} would have to cost ${where(flip, { above: "over", below: "under" })} ${unit} to beat ${against}`;
}

/** The present speed, with enough digits to show on which side of the flip it lies. */
function presentSpeed(flip: Flip, { result }: Standing): string {
  const { current, path } = flip;
  if (current === null) return "";
  const side = (speed: number) => Math.sign(speed - figureOf(flip));
  const source = result.inputs?.[path]?.origin === "yours" ? "your figure" : "the estimate";
  return `; ${source} is ${inFull(roundest(current, (speed) => side(speed) === side(current)))}`;
}

function claim(flip: Flip, standing: Standing, subject: string): string {
  const beats = `${withVerb(subject, "beats")} ${standing.name(flip.against)}`;
  switch (flip.kind) {
    case "price":
      return priceClaim(flip, standing, subject);
    case "throughput": {
      // A win for being faster ends only at the chip's peak, which is not worth saying.
      const ratio = keyOf(flip.path) === "work_ratio";
      const unit = ratio ? `times the work of ${demandChip(standing.scenario, standing.result)}` : speedUnit(flip.path);
      const speed = `${flip.wins === "above" ? "more" : "less"} than ${inFull(figureOf(flip))} ${unit}`;
      const end =
        flip.until === null || flip.wins === "above" ? "" : ` (as far as ${inFull(farEnd(flip, flip.until))})`;
      const it = pronounFor(subject) === "They" ? "they sustain" : "it sustains";
      return `${beats} if ${ratio ? "each chip does" : it} ${speed}${end}${presentSpeed(flip, standing)}`;
    }
    case "utilization": {
      const runs = flip.runs && flip.months && flip.until === null && Math.max(1, Math.round(flip.runs));
      const asRuns = runs ? `, which is about ${plural(runs, "such run")} in ${months(flip.months ?? 0)}` : "";
      return `${beats} ${where(flip)} utilisation${asRuns}`;
    }
    case "traffic": {
      const hosted = standing.find(flip.against)?.kind === "api";
      const pays = hosted ? `Self-hosting on ${standing.name(flip.option)} pays` : beats;
      return `${pays} ${where(flip)} ${figureOf(flip) === 1 && flip.until === null ? "request" : "requests"} a second`;
    }
    case "runs":
      return `${beats} when the port is shared ${where(flip, { above: "over at least", below: "over at most" })} runs`;
  }
}

/** `subject` stands in for the option's name, as "It" does after a sentence about it. */
export const flipSentence = (flip: Flip, standing: Standing, subject = standing.Name(flip.option)) =>
  `${claim(flip, standing, subject)}.${unsettled(flip)}`;

function doubt({ kind, option, edits, share = 0 }: Hinge, { find }: Standing): string {
  const { recovered_usd: resale, price_as_of: day = "" } = find(option) ?? {};
  const size = percent(Math.abs(share));
  if (kind === "resale") {
    return `This counts on ${resale ? `${usd(resale)} of resale` : "resale"}. If the hardware ends up worth nothing,`;
  }
  if (kind === "old_price") return `If that ${/^\d/.test(day) ? date(day) : "undated"} price is now ${size} higher,`;
  const drift = edits.find(({ input }) => keyOf(input) === "rent_change_per_year");
  if (drift) return `If rents ${Number(drift.value) < 0 ? "fall" : "rise"} ${size} a year,`;
  return `If the block is repriced ${size} higher before you book,`;
}

/** A doubtful figure that decides the answer, and the answer without it. */
export const hingeSentence = (hinge: Hinge, standing: Standing) =>
  `${doubt(hinge, standing)} ${withVerb(standing.name(hinge.winner), "wins")}, at ${usd(hinge.present_usd)}.`;

/** "a pilot would cost about $34,700, $30,800 of it for the port". */
export const pilotCost = ({ cost_usd: cost, porting_usd: port }: Pilot) =>
  `a pilot would cost about ${usd(cost)}${port ? `, ${usd(port)} of it for the port` : ""}`;

/** A search that starts this low has left nothing out. */
const NEXT_TO_NOTHING = 0.001;

function neverSentence(ids: string[], { kind, against, from, to }: Never, { name, find, priced }: Standing): string {
  const all = ids.length > 2 && priced.every(({ id }) => id === against || ids.includes(id));
  const options = all ? "any other option" : list(ids.map(name), "or");
  const [low, high] = [towards("above", from), towards("below", to)].map(PRINT[kind]);
  const span = from <= NEXT_TO_NOTHING ? `up to ${high}` : `from ${low} to ${high}`;
  if (kind === "utilization")
    return `At no utilisation ${from <= NEXT_TO_NOTHING && to === 1 ? "" : `${span} `}would ${options} beat ${name(against)}.`;
  if (find(against)?.kind !== "api")
    return `At no traffic ${span} requests a second would ${options} beat ${name(against)}.`;
  return `At these prices, self-hosting ${all ? "" : `on ${options} `}never pays, at any traffic ${span} requests a second.`;
}

/** Options of which the same is true share a sentence. */
export function neverSentences(standing: Standing): string[] {
  const alike = new Map<string, Never[]>();
  for (const never of standing.insights?.nevers ?? []) {
    const key = JSON.stringify([never.kind, never.against, never.from, never.to]);
    alike.set(key, [...(alike.get(key) ?? []), never]);
  }
  return [...alike.values()].map((nevers) =>
    neverSentence(
      nevers.map(({ option }) => option),
      nevers[0],
      standing,
    ),
  );
}
