/** A bill's lines beside what the engine would have said for the same hours. */
import type { BilledInstance, ImportedBill } from "../../pricing/import/types.ts";
import { isFaults } from "../faults.ts";
import type { Answer, Result, Scenario } from "../types.ts";
import { choiceLabel, number, PURCHASES } from "../wording/format.ts";

export interface BillLine {
  label: string;
  billed_usd: number;
  /** Null where the engine has no such line or no such price. */
  estimate_usd: number | null;
}

const MOST_INSTANCES = 50;
const HALF_A_CENT = 0.005;
/** For a billed line that the estimate lacks, where its id does not read well. */
const LABELS: Record<string, string> = {
  other: "All other charges",
  egress: "Internet traffic",
  cross_zone: "Cross-zone traffic",
  cross_region: "Cross-region traffic",
  nat_gateways: "NAT gateways",
  nat_traffic: "Traffic through NAT",
  shared_fs: "Shared file system",
};

/** The hours as a job with no time lost, on as many nodes as were busy on average. A commitment's term is not known. */
function asRun({ id, provider, region, purchase }: BilledInstance, hours: number, spanHours: number): Scenario {
  const nodes = Math.ceil(hours / spanHours);
  const offer = { provider, instance: id, region, purchase: purchase === "commitment" ? "on_demand" : purchase };
  return {
    version: 1,
    workload: { kind: "run", hours: hours / nodes },
    options: [{ id: "billed", kind: "cloud", ...offer, nodes, setup_hours: 0, interruptions_per_node_day: 0 }],
  };
}

/**
 * Each instance is estimated at the catalogue's price. The other lines are the typical ones for all the hours on the
 * instance that cost most.
 */
export async function compareBill(
  { instances, lines, usage, catalog }: ImportedBill,
  evaluate: (run: Scenario) => Answer<Result> | Promise<Answer<Result>>,
): Promise<BillLine[]> {
  const linesOf = async (run: Scenario) => {
    const result = await evaluate(run);
    return isFaults(result) || result.options[0].status !== "ok" ? [] : (result.options[0].lines ?? []);
  };
  const spanHours = usage?.span.hours ?? 1;
  const compared: BillLine[] = [];
  for (const [place, instance] of instances.entries()) {
    const { id, region, purchase, hours, billed_usd, usd_per_node_hour } = instance;
    const listed = place < MOST_INSTANCES ? await linesOf(asRun(instance, hours, spanHours)) : [];
    const isCovered = purchase === "commitment";
    const way = isCovered ? "its share of a commitment, estimated on demand" : PURCHASES[purchase];
    compared.push({
      label: `${id}, ${number(hours)} hours in ${region}, ${way}`,
      billed_usd: isCovered ? hours * usd_per_node_hour : billed_usd,
      estimate_usd: listed.find((line) => line.id === "compute")?.amount_usd ?? null,
    });
  }
  const allHours = instances.reduce((sum, { hours }) => sum + hours, 0);
  const typical = instances[0] ? await linesOf({ ...asRun(instances[0], allHours, spanHours), catalog }) : [];
  const others = typical.filter(({ category }) => category !== "compute");
  const rest = [...new Set([...others, ...lines].map((line) => line.id))].flatMap((id) => {
    const estimate = others.find((line) => line.id === id);
    const billed_usd = lines.find((line) => line.id === id)?.billed_usd ?? 0;
    const line = {
      label: estimate?.label ?? LABELS[id] ?? choiceLabel(id),
      billed_usd,
      estimate_usd: estimate?.amount_usd ?? null,
    };
    return Math.max(Math.abs(billed_usd), line.estimate_usd ?? 0) < HALF_A_CENT ? [] : line;
  });
  return [...compared, ...rest.sort((a, b) => b.billed_usd - a.billed_usd)];
}
