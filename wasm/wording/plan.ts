/** A plan's orders and places in words, for the page, the memo and the command. */
import type { Order, PlanDetail, PlanPart, PlanShock, PlanSource, PolicyCost, PricedOption, Result } from "../types.ts";
import { capitalised, dateIn, duration, list, months, number, percent, plural, usd } from "./format.ts";
import { chipCount, isolated } from "./names.ts";
import type { Standing } from "./standing.ts";

export type Plan = PricedOption & { orders: Order[]; plan: PlanDetail };

export const isPlan = (option: Result["options"][number] | undefined): option is Plan =>
  option?.kind === "plan" && option.status === "ok";

/** The best of the result's plans. */
export const planIn = ({ decision, options }: Result) =>
  decision.order.map((id) => options.find((option) => option.id === id)).find(isPlan);

export const sourceOf = ({ plan }: Plan, id: string) => plan.sources.find((source) => source.id === id) as PlanSource;

export const chipsIn = (source: PlanSource, nodes: number) => chipCount(source, nodes * source.accelerators_per_node);

export const monthWords = (month: number) => (month === 0 ? "Today" : `Month ${month}, ${dateIn((month * 730) / 24)}`);

const lengthOf = ({ serves_from_month: from, serves_until_month: until }: Order) => until - from;

/** "commit to 16 H100s for 1 year". */
export function orderWords(order: Order, plan: Plan): string {
  const source = sourceOf(plan, order.source);
  const chips = chipsIn(source, order.nodes);
  if (source.terms === "owned") return `${order.commits_usd > 0 ? "buy" : "use your own"} ${chips}`;
  if (order.part) return `book ${chips} for ${isolated(order.part)}`;
  return `${source.terms === "block" ? "book" : "commit to"} ${chips} for ${months(lengthOf(order))}`;
}

const MOST_ORDERS_SAID = 3;

/** What to do today, and that there is more to come. */
export function planAction(plan: Plan): string {
  const now = plan.orders.filter(({ month }) => month === 0);
  const later = plan.orders.length - now.length;
  const rents = plan.plan.sources.some(({ terms, nodes }) => terms === "hourly" && nodes.some(Boolean));
  const today =
    now.length > MOST_ORDERS_SAID
      ? `sign ${plural(now.length, "order")} now`
      : now.length > 0
        ? `${list(now.map((order) => orderWords(order, plan)))} now`
        : "sign nothing now";
  const rent = rents && `rent ${plan.orders.length > 0 ? "the rest " : ""}by the hour`;
  return list([today, later > 0 && `decide on ${plural(later, "order")} later`, rent].filter((part) => part !== false));
}

const SMALLEST_SHARE = 0.005;

export const partName = ({ id, kind }: PlanPart) => (id === kind ? "the work" : isolated(id));

export const placesUsed = ({ on }: PlanPart) =>
  on.filter(({ share }) => share >= SMALLEST_SHARE).sort((a, b) => b.share - a.share);

/** "From month 3, 24 nodes for 12 weeks". Empty unless it is a training run. */
export const runWords = ({ run }: PlanPart) =>
  run ? `${plural(run.nodes, "node")} for ${duration(run.days)}, from month ${run.month}` : "";

/** Whether Trainium takes each part, could take it and at what cost, or cannot. */
function trainiumSentence({ plan }: Plan): string {
  const ids = plan.sources.filter(({ accelerator }) => accelerator.startsWith("trainium")).map(({ id }) => id);
  if (ids.length === 0) return "";
  const groups = { takes: [] as string[], could: [] as string[], cannot: [] as string[] };
  for (const part of plan.parts) {
    const places = part.on.filter(({ source }) => ids.includes(source));
    const share = places.reduce((sum, place) => sum + place.share, 0);
    const least = Math.min(...places.map(({ cost_multiple }) => cost_multiple ?? Infinity));
    const name = partName(part);
    if (share >= SMALLEST_SHARE) groups.takes.push(share > 1 - SMALLEST_SHARE ? name : `${percent(share)} of ${name}`);
    else if (least === Infinity) groups.cannot.push(name);
    else groups.could.push(least < 1.05 ? name : `${name} at ${Number(least.toPrecision(2))} times the least cost`);
  }
  const { takes, could, cannot } = groups;
  const rest = [
    could.length > 0 && `could run ${list(could)}`,
    cannot.length > 0 && `cannot run ${list(cannot, "or")}`,
  ];
  const said = rest.filter((clause) => clause !== false).join(", and ");
  return `Trainium ${takes.length > 0 ? `takes ${list(takes)}` : "gets none of the work"}${said && `. It ${said}`}.`;
}

/** "At least", since the plan's review searches longer for the best with hindsight, and may find a greater regret. */
function stakeSentence({ plan, downside }: Plan): string {
  if (plan.sign_now_usd === 0) return "";
  const loss = downside?.demand_halves.loss_usd;
  return `Today you sign for ${usd(plan.sign_now_usd)}${loss ? `; if demand halves, that loses at least ${usd(loss)}` : ""}.`;
}

/** The first things to know when a plan is the answer. */
export const planSentences = ({ leader }: Standing) =>
  isPlan(leader) ? [trainiumSentence(leader), stakeSentence(leader)].filter(Boolean) : [];

export interface WordTable {
  columns: string[];
  rows: string[][];
}

export const ordersTable = (plan: Plan, orders = plan.orders): WordTable => ({
  columns: ["When", "Order", "From", "Nodes", "Commits"],
  rows: orders.map((order) => [
    ...[monthWords(order.month), capitalised(orderWords(order, plan)), sourceOf(plan, order.source).label],
    ...[number(order.nodes), usd(order.commits_usd)],
  ]),
});

export const placesTable = (plan: Plan): WordTable => ({
  columns: ["Work", "Runs on"],
  rows: plan.plan.parts.map((part) => {
    const places = placesUsed(part).map(({ source, share }) => `${sourceOf(plan, source).label} (${percent(share)})`);
    return [capitalised(partName(part)), [places.join("; "), runWords(part)].filter(Boolean).join(": ")];
  }),
});

const POLICIES = { on_demand: "All on demand", committed: "All committed", owned: "All owned" };

const orNone = (sum: number | null) => (sum === null ? "–" : usd(Math.abs(sum) < 0.5 ? 0 : sum));

export const policiesTable = (policies: PolicyCost[]): WordTable => ({
  columns: ["Instead", "Would cost", "The plan saves"],
  rows: policies.map(({ policy, present_usd, saving_usd }) => [
    POLICIES[policy],
    orNone(present_usd),
    orNone(saving_usd),
  ]),
});

function shockName({ shock, factor }: PlanShock): string {
  if (shock.startsWith("demand")) return factor < 1 ? "Demand halves" : "Demand doubles";
  return `Rents ${factor < 1 ? "fall" : "rise"} ${percent(Math.abs(1 - factor))}`;
}

export const shocksTable = (shocks: PlanShock[]): WordTable => ({
  columns: ["If", "Cost, planned again", "Regret", "Worth of waiting"],
  rows: shocks.map((shock) => [
    shockName(shock),
    ...[shock.replanned_usd, shock.regret_usd, shock.flexibility_usd].map(orNone),
  ]),
});

export const POLICIES_NOTE =
  "Each is the best plan from that kind of source alone. A dash means that those cannot do the work.";

export const SHOCKS_NOTE =
  "What is signed today stands, and the rest is planned again. Regret is what that costs beyond a plan that foresaw it. " +
  "The worth of waiting is what you save by not having signed the later orders yet.";
