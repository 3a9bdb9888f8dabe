/** The quieter sentences after the verdict. Each function speaks only where it has something to say. */
import type { Flip, PricedOption } from "../types.ts";
import { flipSentence, neverSentences } from "./flips.ts";
import { capitalised, list, months, number, percent, plural, rate, usd } from "./format.ts";
import { reasonSentence } from "./reasons.ts";
import type { Standing } from "./standing.ts";
import { discountNeeded, portWords, SPOT_CAUTION } from "./words.ts";

const OTHER_FLIPS_SHOWN = 2;
const LATE_WORTH_SAYING = 0.1;

/** For a fault's message, which may come without a capital or a stop. */
export const asSentence = (text: string) => capitalised(text.trim()).replace(/(?<![.?])$/, ".");

/** An input of the option's fixed part. */
const fixedInput = ({ id, kind }: PricedOption, key: string, { result }: Standing) =>
  result.inputs?.[`options.${id}.${kind === "hybrid" ? "base." : ""}${key}`];

const isLate = ({ assumed_waits = [] }: PricedOption, wait: "delivery" | "port") =>
  assumed_waits.find(({ kind, late }) => kind === wait && late);

/** The whole purchase behind a job's share of it. */
function purchase(option: PricedOption, standing: Standing): string {
  const cash = option.upfront_usd
    ? `takes ${usd(option.upfront_usd)} up front`
    : `commits ${usd(option.committed_usd ?? option.total_usd)}`;
  const lead = Number(fixedInput(option, "lead_months", standing)?.value);
  return `${standing.Name(option.id)} ${cash}${lead > 0 ? ` and ${months(lead)} to arrive` : ""}`;
}

/** A job's share can win once its utilisation is stated. */
export function winningShare(leader: PricedOption, standing: Standing): string {
  if (leader.days === undefined || leader.base_nodes === 0 || !fixedInput(leader, "utilization", standing)) return "";
  const warning = isLate(leader, "delivery") ? ": too late for this deadline unless it is already on order" : "";
  return `That is this job's share. ${purchase(leader, standing)}${warning}.`;
}

function conditional(option: PricedOption, standing: Standing): string {
  const cost = usd(option.present_usd);
  return option.reason_code === "needs_other_work"
    ? `${purchase(option, standing)}. This job's share is ${cost} only if other work keeps it busy.`
    : `${standing.Name(option.id)} would cost ${cost}. ${reasonSentence(option)}`;
}

function conditionals(standing: Standing, flips: Flip[]): string[] {
  return standing.priced
    .filter((option) => option.conditional)
    .map((option) => {
      const own = flips.filter((flip) => flip.option === option.id).map((flip) => flipSentence(flip, standing, "It"));
      return [conditional(option, standing), ...own].join(" ");
    });
}

function ports({ scenario, priced, name }: Standing): string[] {
  return priced.flatMap((option) => {
    const { id, porting } = option;
    if (!porting) return [];
    const port = portWords(porting, porting.against === null ? undefined : name(porting.against), `to ${name(id)}`);
    // An assumed port is left outside the deadline, which a reader with no port yet must know.
    const wait = isLate(option, "port");
    return wait
      ? `${port} Its ${plural(wait.days, "day")} must be over before the ${scenario.workload.deadline_days} days start.`
      : port;
  });
}

function constraints({ result, leader, name }: Standing): string[] {
  const { ruled_out: ruledOut } = result.decision;
  const option = result.options.find(({ id }) => id === ruledOut?.option);
  if (!ruledOut || !leader || !option || option.status === "ok") return [];
  if (ruledOut.extra_usd === 0) return ["Your constraints cost nothing: all that they rule out is dearer."];
  const price = option.ruled_out_present_usd === undefined ? "" : `, at ${usd(option.ruled_out_present_usd)}`;
  return [`Your constraints cost ${usd(ruledOut.extra_usd)}: they rule out ${name(option.id)}${price}.`];
}

/** Each option that cannot do the work. Where there is a winner, what a constraint rules out is priced instead. */
export function failures({ result, leader, Name }: Standing): string[] {
  return result.options.flatMap((option) =>
    option.status === "infeasible" && !(leader && option.ruled_out_present_usd !== undefined)
      ? `${Name(option.id)} is out. ${reasonSentence(option)}`
      : [],
  );
}

export function spotSentence({ id, spot }: PricedOption, { leader, Name }: Standing): string {
  if (!spot) return "";
  const offered = spot.discount === null ? "" : `, and is quoted at ${percent(spot.discount)} off`;
  const caution = id === leader?.id ? ` ${SPOT_CAUTION}` : "";
  return `${Name(id)} needs a discount of ${discountNeeded(spot)} to pay for its interruptions${offered}.${caution}`;
}

function beyondTheSticker({ scenario, priced, Name }: Standing): string[] {
  const plain = priced.find(({ purchase }) => purchase === "on_demand");
  if (scenario.workload.kind !== "run" || !plain?.rates?.sticker_usd) return [];
  const [sticker, useful] = [rate(plain.rates.sticker_usd), rate(plain.rates.useful_usd)];
  if (sticker === useful) return [];
  return [
    `${Name(plain.id)} lists at ${sticker} a chip-hour. With storage, traffic and idle time it comes to ${useful} for each useful one, or ${usd(plain.total_usd)} in all.`,
  ];
}

/** Over years these few defaults can decide the winner, so they are said aloud. */
function outlook({ result, priced, name }: Standing): string[] {
  const [drift, discount] = ["rent_change_per_year", "discount_rate"].map((key) =>
    Number(result.inputs?.[`finance.${key}`]?.value),
  );
  const owned = priced.find(({ kind, monthly_usd }) => kind === "owned" && monthly_usd !== undefined);
  const taken = [
    drift && `rents ${drift < 0 ? "fall" : "rise"} ${percent(Math.abs(drift))} a year`,
    discount && `money costs ${percent(discount)} a year`,
    owned?.recovered_usd && `${name(owned.id)} gets ${usd(owned.recovered_usd)} back for its hardware`,
  ].filter((clause) => typeof clause === "string");
  return taken.length > 0 ? [`This assumes that ${list(taken)}.`] : [];
}

function idleMixes({ result, find, name, Name }: Standing): string[] {
  return Object.entries(result.decision.twins).map(([mix, twin]) => {
    const nodes = find(mix)?.base_nodes;
    const base = nodes ? `all ${plural(nodes, "node")}` : "no nodes at all";
    return `${Name(mix)} is the same as ${name(twin)} here: its best base is ${base}. Mixing pays when demand has a steady floor with peaks above it.`;
  });
}

function cheaperHour({ scenario, leader, runnerUp, tooClose, name, Name }: Standing): string[] {
  const [dear, cheap] = [leader?.rates?.sticker_usd, runnerUp?.rates?.sticker_usd];
  if (scenario.workload.kind !== "training" || tooClose || !leader || !runnerUp || !dear || !cheap) return [];
  if (cheap >= dear || leader.accelerator === runnerUp.accelerator) return [];
  const [fast, slow] = [leader, runnerUp].map(({ training }) => number(training?.tokens_per_s_per_accelerator ?? 0));
  return [
    `${Name(runnerUp.id)} has the cheaper chip-hour, ${rate(cheap)} against ${rate(dear)}, but does ${slow} tokens/s per chip where ${name(leader.id)} does ${fast}.`,
  ];
}

function serving({ leader, name }: Standing): string[] {
  if (!leader?.token_prices || leader.kind === "api") return [];
  const { usd_per_million_input_tokens: input, usd_per_million_output_tokens: output } = leader.token_prices;
  const fleet = plural(leader.accelerators, "chip");
  const fewest = leader.serving?.fewest_chips;
  const floor = fewest && fewest > 1 ? ` One request needs at least ${plural(fewest, "chip")}.` : "";
  return [
    `On ${name(leader.id)} that is ${fleet}, and ${rate(input)} per million input tokens plus ${rate(output)} per million output tokens.${floor}`,
  ];
}

/** Serving has few published runs, so a contest between two chips says what the less certain one rests on. */
function thinEvidence({ leader, runnerUp, name }: Standing): string[] {
  if (!leader || !runnerUp || leader.accelerator === runnerUp.accelerator) return [];
  const doubt = ({ serving }: PricedOption) => (serving && !serving.measured ? serving.high / serving.low : 0);
  const option = doubt(leader) > doubt(runnerUp) ? leader : runnerUp;
  return doubt(option) > 0 ? [`The speed of ${name(option.id)} is an estimate. ${option.serving?.evidence}`] : [];
}

function lateness({ leader, simulation, Name }: Standing): string[] {
  const chance = simulation?.options.find(({ id }) => id === leader?.id)?.chance_late ?? 0;
  if (!leader || chance < LATE_WORTH_SAYING) return [];
  return [
    `${Name(leader.id)} on ${plural(leader.nodes, "node")} misses the deadline in ${percent(chance)} of simulated outcomes. For a margin, give it more nodes.`,
  ];
}

export function cheaperOfferSentence({ offer, saving }: NonNullable<Standing["cheaperOffer"]>): string {
  return `Outside this comparison, ${offer.label} would cost ${usd(offer.present_usd)}, ${percent(saving)} less.`;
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
  return [
    ...constraints(standing),
    ...serving(standing),
    ...neverSentences(standing),
    ...thinEvidence(standing),
    ...cheaperHour(standing),
    ...ports(standing),
    ...lateness(standing),
    ...conditionals(standing, flips),
    ...beyondTheSticker(standing),
    ...otherSpot.map((option) => spotSentence(option, standing)),
    ...outlook(standing),
    ...others.slice(0, OTHER_FLIPS_SHOWN).map((flip) => flipSentence(flip, standing)),
    ...idleMixes(standing),
  ];
}
