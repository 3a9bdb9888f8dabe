// How many accelerators each job in a list holds.

import { neededNumber } from "./answers.ts";
import { USUAL_NODE } from "./hardware.ts";
import { type Layout, withoutUnit } from "./layout.ts";
import { LIMITS } from "./limits.ts";
import { question, Refusal, RowFault } from "./refusal.ts";
import type { Row } from "./table.ts";
import { IN_USE } from "./usage-columns.ts";

const PARTS_IN: Record<string, number> = { thousandths: 1000, percent: 100, fraction: 1 };
const GPU = /(?:^|[/:])gpu(:[a-z\d][\w.-]*?(?=[=:])|:[a-z][\w.-]*$)?(?:[=:](\d+))?(?:\(|$)/i;
const NO_GPUS = "This job list has no column of GPUs. With sacct, add AllocTRES to --format.";

/** "gres/gpu=8", "gres/gpu:h100=8" or "gpu:h100:8". A count with no type already holds the typed ones. */
function gpusIn(resources: string): number {
  if (resources.endsWith("+")) throw new RowFault("Its resources are cut short: export with sacct -P.");
  let typed = 0;
  for (const resource of resources.split(",")) {
    const [found, type, count] = GPU.exec(resource) ?? [];
    if (!found) continue;
    if (!type) return Number(count ?? 1);
    typed += Number(count ?? 1);
  }
  return typed;
}

/** What was allocated stands above what was asked for. */
function keepAllocated(layout: Layout): void {
  const all = [...layout.all("resources"), ...layout.all("accelerators")];
  const isChosen = (column: number) => layout.isChosen(column);
  const hasGpus = (column: number) =>
    layout.meanings[column].role !== "resources" ||
    layout.table.head.some(({ cells }) => /gpu/i.test(cells[column] ?? ""));
  const isGiven = (column: number) => !/\breq/.test(layout.columns[column].plain);
  const isNamedSo = (column: number) => IN_USE.test(layout.columns[column].plain);
  const isTres = (column: number) => /tres/.test(layout.columns[column].plain);
  const best = [isChosen, hasGpus, isGiven, isNamedSo, isTres].reduce(
    (left, test) => (left.some(test) ? left.filter(test) : left),
    all,
  );
  for (const column of all) if (!best.includes(column)) layout.set(column, "ignore");
}

const unknownNumbers = (layout: Layout) =>
  layout.all("unknown").filter((column) => layout.columns[column].isNumeric && !layout.columns[column].isDated);

/** Asks where a count of accelerators may be for each node, or another column may be a share of each. */
function checkCount(layout: Layout, size: number, nodes: number): void {
  const spread = layout.table.head.filter(({ cells }) => Number(cells[nodes]) > 1 && Number(cells[size]) > 0);
  if (
    !layout.meanings[size].unit &&
    spread.length > 0 &&
    spread.every(({ cells }) => Number(cells[size]) <= USUAL_NODE)
  ) {
    const message = `No job on several nodes has over ${USUAL_NODE} under ${layout.names([size])}, so that may be for each node.`;
    throw layout.ask([size], message, ["accelerators:in all", "accelerators:per node"]);
  }
  const share = unknownNumbers(layout).find((column) => {
    const values = layout.columns[column].cells.map(Number);
    const whole = Math.max(...values);
    return (whole === 1 || whole === 1000) && values.some((value) => value % whole !== 0);
  });
  if (share === undefined || layout.has("share")) return;
  throw layout.ask([share], `${layout.names([share])} may be a share of each accelerator.`, ["ignore", "share"]);
}

/** Reads the accelerators of a row that lasts so many hours. */
type SizeReader = (row: Row, hours: number) => number;

function uncheckedReader(layout: Layout): SizeReader {
  const { table } = layout;
  const number = (row: Row, column: number) => table.number(row, column, withoutUnit(table.text(row, column)));
  const role = (["resources", "accelerators", "accelerator_hours"] as const).find((each) => layout.has(each));
  // Slurm's NNodes and AllocNodes are one number.
  const [nodes = -1] = layout.all("nodes");
  if (!role) {
    const unknown = unknownNumbers(layout);
    if (unknown.length === 1) {
      throw layout.ask(unknown, `Nothing says that ${layout.names(unknown)} counts accelerators.`, [
        "accelerators",
        "nodes",
        "ignore",
      ]);
    }
    if (nodes < 0) throw new Refusal(NO_GPUS);
    const asked = question("perNode", "If jobs hold whole GPU nodes, how many accelerators has a node?");
    const perNode = neededNumber(layout.options, asked, NO_GPUS);
    return (row) => perNode * (number(row, nodes) ?? Number.NaN);
  }
  const [size, share] = [layout.one(role), layout.one("share")];
  if (role === "accelerator_hours") return (row, hours) => (number(row, size) ?? 0) / hours;
  const isPerNode = layout.meanings[size].unit === "per node";
  if (isPerNode && nodes < 0) {
    throw layout.ask([size], `${layout.names([size])} is for each node, and no column counts nodes.`, [
      `${role}:in all`,
    ]);
  }
  if (role === "accelerators") checkCount(layout, size, nodes);
  const parts = share < 0 ? 1 : PARTS_IN[layout.unit(share)];
  // Jobs mostly ask for the same few things.
  const known = new Map<string, number>();
  const gpus = (text: string) => {
    if (known.size > 10_000) known.clear();
    return known.get(text) ?? known.set(text, gpusIn(text)).get(text) ?? 0;
  };
  return (row) => {
    const each = role === "resources" ? gpus(table.text(row, size)) : (number(row, size) ?? 0);
    return (
      each && each * (isPerNode ? (number(row, nodes) ?? Number.NaN) : 1) * ((number(row, share) ?? parts) / parts)
    );
  };
}

export function sizeReader(layout: Layout): SizeReader {
  keepAllocated(layout);
  const read = uncheckedReader(layout);
  return (row, hours) => {
    const count = read(row, hours);
    if (count >= 0 && count <= LIMITS.accelerators) return count;
    throw new RowFault("Its number of accelerators is not a possible one.");
  };
}
