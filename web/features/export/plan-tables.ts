/** A plan's orders and months, for the files. */
import { isPlan, sourceOf } from "../../../wasm/wording/plan.ts";
import { amount, type NamedTable, type Report, type Table } from "./report.ts";

export const hasPlan = ({ options }: Report["result"]) => options.some(isPlan);

export const orderTable = ({ result }: Report): Table => ({
  columns: [
    "Plan",
    "When",
    "Month",
    "Source",
    "Nodes",
    "Chips",
    "In service from month",
    "Until month",
    amount("Commits"),
  ],
  rows: result.options.filter(isPlan).flatMap((plan) =>
    plan.orders.map((order) => {
      const { label, accelerators_per_node: size } = sourceOf(plan, order.source);
      return [
        ...[
          plan.label,
          order.month === 0 ? "Sign now" : "Decide later",
          order.month,
          label,
          order.nodes,
          order.nodes * size,
        ],
        ...[order.serves_from_month, order.serves_until_month, order.commits_usd],
      ];
    }),
  ),
});

const monthTable = ({ result }: Report): Table => ({
  columns: ["Plan", "Source", "Month", "Nodes", "Busy nodes, on average"],
  rows: result.options
    .filter(isPlan)
    .flatMap(({ label: name, plan }) =>
      plan.sources.flatMap(({ label, nodes, busy_nodes: busy }) =>
        nodes.flatMap((held, month) => (held > 0 ? [[name, label, month, held, busy[month]]] : [])),
      ),
    ),
});

export const planSheets = (report: Report): NamedTable[] =>
  hasPlan(report.result)
    ? [
        { name: "Orders", ...orderTable(report) },
        { name: "Plan by month", ...monthTable(report) },
      ]
    : [];
