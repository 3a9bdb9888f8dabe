/** The notes after the verdict, most decisive first. Each function speaks only where it has something to say. */
import type { Flip, PricedOption } from "../types.ts";
import { gapSentence } from "./causes.ts";
import { caveatClauses } from "./caveats.ts";
import { allowanceSentences, taxSentences } from "./contracts.ts";
import { flipSentence, neverSentences } from "./flips.ts";
import { capitalised, list, months, number, percent, plural, rate, usd } from "./format.ts";
import { agreeing, demandChip, pronounFor, withVerb } from "./names.ts";
import { reasonSentence } from "./reasons.ts";
import { apiUnchecked, apiWins, tokenPrices, tuning } from "./serving.ts";
import type { Standing } from "./standing.ts";
import { lateSentences, overspendSentences, startSentences, timeAndCost } from "./timing.ts";
import { discountNeeded, portWords } from "./words.ts";

const OTHER_FLIPS_SHOWN = 2;

/** For a fault's message, which may come without a capital or a stop. */
export const asSentence = (text: string) => capitalised(text.trim()).replace(/(?<![.?])$/, ".");

/** An input of the option's fixed part. */
const fixedInput = ({ id, kind }: PricedOption, key: string, { result }: Standing) =>
  result.inputs?.[`options.${id}.${kind === "hybrid" ? "base." : ""}${key}`];

const isLate = ({ assumed_waits = [] }: PricedOption, wait: "delivery" | "port") =>
  assumed_waits.find(({ kind, late }) => kind === wait && late);

/** The whole purchase behind a job's share of it. */
function purchase(option: PricedOption, standing: Standing): string {
  const subject = standing.Name(option.id);
  const cash = option.upfront_usd
    ? `${withVerb(subject, "takes")} ${usd(option.upfront_usd)} up front`
    : `${withVerb(subject, "commits")} ${usd(option.committed_usd ?? option.total_usd)}`;
  const lead = Number(fixedInput(option, "lead_months", standing)?.value);
  return `${cash}${lead > 0 ? ` and ${months(Number(lead.toFixed(1)))} to arrive` : ""}`;
}

/** A job's share can win once its utilisation is stated. */
export function winningShare(leader: PricedOption, standing: Standing): string {
  if (leader.days === undefined || leader.base_nodes === 0 || !fixedInput(leader, "utilization", standing)) return "";
  const warning = isLate(leader, "delivery") ? ": too late for this deadline unless already on order" : "";
  return `That is this job's share. ${purchase(leader, standing)}${warning}.`;
}

function conditional(option: PricedOption, standing: Standing): string {
  const cost = usd(option.present_usd);
  return option.reason_code === "needs_other_work"
    ? `${purchase(option, standing)}. This job's share is ${cost}, only if other work keeps the nodes busy.`
    : `${standing.Name(option.id)} would cost ${cost}. ${reasonSentence(option)}`;
}

function conditionals(standing: Standing, flips: Flip[]): string[] {
  return standing.priced
    .filter((option) => option.conditional)
    .map((option) => {
      const own = flips
        .filter((flip) => flip.option === option.id)
        .map((flip) => flipSentence(flip, standing, pronounFor(standing.name(option.id))));
      return [conditional(option, standing), ...own].join(" ");
    });
}

function ports(standing: Standing): string[] {
  const { scenario, priced, leader, runnerUp, name } = standing;
  const contenders = priced.filter((option) => [leader, runnerUp, trainium(standing)].includes(option));
  return contenders.flatMap((option) => {
    const { id, porting } = option;
    if (!porting) return [];
    const port = portWords(porting, porting.against === null ? undefined : name(porting.against), `to ${name(id)}`);
    // An assumed port is left outside the deadline, which a reader with no port yet must know.
    const wait = isLate(option, "port");
    return wait && scenario.workload.deadline_days
      ? `${port} Its ${plural(wait.days, "day")} must be over before the ${scenario.workload.deadline_days} days start.`
      : port;
  });
}

function constraints({ scenario, result, leader, name }: Standing): string[] {
  const { ruled_out: ruledOut } = result.decision;
  const option = result.options.find(({ id }) => id === ruledOut?.option);
  if (!ruledOut || !leader || !option || option.status === "ok") return [];
  // A shortlist leaves out most of what the constraints forbid, so their cost cannot be read from it.
  if (scenario.options.some(({ suggested }) => suggested)) return [];
  if (ruledOut.extra_usd === 0) return ["Your constraints cost nothing: all that they rule out is dearer."];
  const price = option.ruled_out_present_usd === undefined ? "" : `, at ${usd(option.ruled_out_present_usd)}`;
  return [`Your constraints cost ${usd(ruledOut.extra_usd)}: they rule out ${name(option.id)}${price}.`];
}

/** Each option that cannot do the work. Where there is a winner, what a constraint rules out is priced instead. */
export function failures({ result, leader, Name }: Standing): string[] {
  return result.options.flatMap((option) =>
    option.status === "infeasible" &&
    !(leader?.kind === "plan" && option.reason_code === "part_has_no_source") &&
    !(leader && option.ruled_out_present_usd !== undefined)
      ? `${withVerb(Name(option.id), "is")} out. ${reasonSentence(option)}`
      : [],
  );
}

export function spotSentence({ id, spot }: PricedOption, { Name }: Standing): string {
  if (!spot) return "";
  const offered = spot.discount === null ? "" : `; the quote is ${percent(spot.discount)} off`;
  return `${withVerb(Name(id), "needs")} a discount of ${discountNeeded(spot)} to pay for the interruptions${offered}.`;
}

function beyondTheSticker({ scenario, priced, Name }: Standing): string[] {
  const plain = priced.find(({ purchase }) => purchase === "on_demand");
  if (scenario.workload.kind !== "run" || !plain?.rates?.sticker_usd) return [];
  const [sticker, useful] = [rate(plain.rates.sticker_usd), rate(plain.rates.useful_usd)];
  if (sticker === useful) return [];
  return [
    `${withVerb(Name(plain.id), "lists")} at ${sticker} a chip-hour, which storage, traffic and idle time make ${useful} for each useful one.`,
  ];
}

/** The winner's own hardware if it has any, or else that of the best option that buys. */
function resaleClause({ priced, leader, name }: Standing): string | undefined {
  const resells = ({ financing, monthly_usd, recovered_usd }: PricedOption) =>
    financing !== "lease" && monthly_usd !== undefined && Boolean(recovered_usd);
  const owner =
    leader && resells(leader) ? leader : priced.find((option) => option.kind === "owned" && resells(option));
  if (!owner) return undefined;
  const hardware = owner.kind === "owned" ? withVerb(name(owner.id), "is") : `the hardware of ${name(owner.id)} is`;
  return `${hardware} worth ${usd(owner.recovered_usd ?? 0)} at the end`;
}

/** Over years these few defaults can decide the winner, so they are said aloud. */
function outlook(standing: Standing): string[] {
  const [drift, discount] = ["rent_change_per_year", "discount_rate"].map((key) =>
    Number(standing.result.inputs?.[`finance.${key}`]?.value),
  );
  const taken = [
    drift && `rents ${drift < 0 ? "fall" : "rise"} ${percent(Math.abs(drift))} a year`,
    discount && `money costs ${percent(discount)} a year`,
    resaleClause(standing),
  ].filter((clause) => typeof clause === "string");
  return taken.length > 0 ? [`This assumes that ${list(taken)}.`] : [];
}

function idleMixes({ result, find, name, Name }: Standing): string[] {
  return Object.entries(result.decision.twins).map(([mix, twin]) => {
    if (find(mix)?.kind === "plan")
      return `No plan beats ${name(twin)} alone here. Planning pays when demand grows, or has a floor with peaks above it.`;
    const nodes = find(mix)?.base_nodes;
    const base = nodes ? `all ${plural(nodes, "node")}` : "no nodes at all";
    return `${Name(mix)} is the same as ${name(twin)} here: its best base is ${base}. Mixing pays when demand has a steady floor with peaks above it.`;
  });
}

/** How far behind an option is, and why. Under a budget all spend about the same, so what it takes is the news. */
function behind(option: PricedOption | undefined, standing: Standing): string[] {
  const { leader, result, Name } = standing;
  if (!option || !leader || option === leader || result.decision.ties.includes(option.id)) return [];
  const sentence =
    result.decision.objective === "time"
      ? `${withVerb(Name(option.id), "takes")} ${timeAndCost(option)}`
      : gapSentence(option, leader, Name(option.id));
  const caveats = caveatClauses(option);
  return sentence ? [`${sentence}${caveats && `; also, ${caveats}`}.`] : [];
}

/** The best Trainium, unless it is spoken of already as the winner or the runner-up. */
function trainium({ priced, leader, runnerUp }: Standing): PricedOption | undefined {
  const best = priced.find((option) => option.accelerator?.startsWith("trainium") && !option.conditional);
  return best === leader || best === runnerUp || leader?.kind === "plan" ? undefined : best;
}

/** The answer may be another chip than the one asked for, and so another number of them. */
function equalWork({ leader, scenario, result }: Standing): string[] {
  const ratio = leader?.work_ratio ?? 1;
  if (ratio === 1) return [];
  return [
    `Each ${leader?.accelerator_name} is taken to do ${number(ratio)} times the work of ${demandChip(scenario, result)}.`,
  ];
}

/** What winning ties up, where the work goes on for months. */
function stake({ leader, result, name, Name }: Standing): string[] {
  if (leader?.monthly_usd === undefined || leader.kind === "plan") return [];
  const subject = Name(leader.id);
  const { payback_against: against } = result;
  const payback =
    against && (leader.payback_month ?? 0) > 1
      ? ` and ${agreeing(subject, "pays")} back in month ${leader.payback_month}, against ${name(against)}`
      : "";
  const { upfront_usd: due, committed_usd: owed = 0, recovered_usd: resale, present_usd: cost } = leader;
  if (due && usd(owed) !== usd(due)) return [`You would sign for ${usd(owed)}, of which ${usd(due)} is due at once.`];
  const net = due && resale && due > cost ? `; the cost is net of ${usd(resale)} of resale` : "";
  if (due) return [`${withVerb(subject, "takes")} ${usd(due)} up front${payback}${net}.`];
  return leader.committed_usd
    ? [`You would owe ${usd(leader.committed_usd)}, whether the nodes are busy or idle.`]
    : [];
}

/** Serving has few published runs, so a contest between two chips says what the less certain one rests on. */
function thinEvidence({ leader, runnerUp, name }: Standing): string[] {
  if (!leader || !runnerUp || leader.accelerator === runnerUp.accelerator) return [];
  const doubt = ({ serving }: PricedOption) => (serving && !serving.measured ? serving.high / serving.low : 0);
  const option = doubt(leader) > doubt(runnerUp) ? leader : runnerUp;
  return doubt(option) > 0 ? [`The speed of ${name(option.id)} is an estimate. ${option.serving?.evidence}`] : [];
}

/** `flips` are those that the verdict has not already given. */
export function followUps(standing: Standing, flips: Flip[]): string[] {
  const isConditional = (id: string) => standing.find(id)?.conditional;
  // The nearest for each option. Those on utilisation stand in the table under the chart.
  const others = flips
    .filter(({ kind, option }) => kind !== "runs" && kind !== "utilization" && !isConditional(option))
    .filter(({ kind, option }) => kind !== "price" || option === standing.runnerUp?.id)
    .filter((flip, place, all) => all.findIndex(({ option }) => option === flip.option) === place);
  const otherSpot = standing.priced.filter((option) => option.spot && option !== standing.leader);
  const plainly = apiWins(standing);
  const [likelyLate, maybeLate] = lateSentences(standing);
  return [
    ...likelyLate,
    ...overspendSentences(standing),
    ...allowanceSentences(standing),
    ...(plainly.length > 0 ? plainly : behind(standing.runnerUp, standing)),
    ...taxSentences(standing),
    ...equalWork(standing),
    ...stake(standing),
    ...tokenPrices(standing),
    ...tuning(standing),
    ...behind(trainium(standing), standing),
    ...startSentences(standing),
    ...constraints(standing),
    ...maybeLate,
    ...conditionals(standing, flips),
    ...beyondTheSticker(standing),
    ...neverSentences(standing),
    ...apiUnchecked(standing),
    ...thinEvidence(standing),
    ...ports(standing),
    ...otherSpot.map((option) => spotSentence(option, standing)),
    ...outlook(standing),
    ...others.slice(0, OTHER_FLIPS_SHOWN).map((flip) => flipSentence(flip, standing)),
    ...idleMixes(standing),
  ];
}
