import type { PlanReview } from "../types.ts";
import { capitalised, usd } from "../wording/format.ts";
import {
  ordersTable,
  type Plan,
  POLICIES_NOTE,
  placesTable,
  planAction,
  policiesTable,
  SHOCKS_NOTE,
  shocksTable,
  type WordTable,
} from "../wording/plan.ts";
import { blocks, money, table } from "./format.ts";

const titled = (title: string, { columns, rows }: WordTable) =>
  rows.length > 0 && `${title}\n${table([columns, ...rows])}`;

export function ordersText(plan: Plan): string {
  const now = plan.orders.filter(({ month }) => month === 0);
  return blocks(
    titled(`${plan.id}: sign now`, ordersTable(plan, now)),
    titled(`${plan.id}: decide later`, ordersTable(plan, plan.orders.slice(now.length))),
    titled(`${plan.id}: where the work runs`, placesTable(plan)),
  );
}

export function planText({ plan, review }: { plan: Plan; review: PlanReview }): string {
  const quarters = plan.plan.cash_by_quarter_usd.map((cash, quarter) => [String(quarter + 1), money(cash)]);
  return blocks(
    `${capitalised(planAction(plan))}, for ${usd(plan.present_usd)}.`,
    ordersText(plan),
    table([["Quarter", "Cash out"], ...quarters]),
    titled(POLICIES_NOTE, policiesTable(review.policies)),
    titled(SHOCKS_NOTE, shocksTable(review.shocks)),
  );
}
