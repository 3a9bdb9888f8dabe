/** A training job, run several times a year, as standing demand for Buy or rent. */
import type { Instance } from "../../../pricing/types.ts";
import { valueAt } from "../../../wasm/paths.ts";
import type { Option, PricedOption, Scenario } from "../../../wasm/types.ts";

const HOURS_A_YEAR = 12 * 730;
const HORIZON_MONTHS = 36;

/** The job's own instance if it is sold by the hour, or else any with the same chip. */
function waysToRent(job: PricedOption, instances: Instance[]): Option[] {
  const offers = instances
    .filter(({ accelerator, standalone }) => accelerator === job.accelerator && !standalone)
    .flatMap(({ provider, name, offers }) => offers.map((offer) => ({ provider, name, ...offer })))
    .filter((offer) => offer.usd_per_node_hour !== undefined && !offer.flexible && !offer.marketplace);
  const likeness = (offer: (typeof offers)[number]) =>
    4 * Number(offer.name === job.instance) +
    2 * Number(offer.region === job.region) +
    Number(offer.term_months === HORIZON_MONTHS);
  offers.sort((a, b) => likeness(b) - likeness(a));
  const best = (purchase: string) => offers.find((offer) => offer.purchase === purchase);
  const chosen = { rent: best("on_demand") ?? best("capacity_block"), commit: best("commitment") };
  return Object.entries(chosen).flatMap(([id, offer]) => {
    if (!offer) return [];
    const { provider, name: instance, region, purchase, term_months } = offer;
    return { id, kind: "cloud", provider, instance, region, purchase, ...(term_months && { term_months }) };
  });
}

export function repeatedJob(from: Scenario, job: PricedOption, runsAYear: number, instances: Instance[]): Scenario {
  const busyYears = (runsAYear * (job.days ?? 0) * 24) / HOURS_A_YEAR;
  // Runs that do not fit end to end in a year need more than one fleet.
  const fleets = Math.max(1, Math.ceil(busyYears));
  const owned = from.options.find(({ kind, accelerator }) => kind === "owned" && accelerator === job.accelerator);
  const quote = owned && valueAt(from, `options.${owned.id}.usd_per_node`);
  return {
    version: 1,
    workload: {
      kind: "capacity",
      accelerator: job.accelerator,
      accelerators: job.accelerators * fleets,
      utilization: Number((busyYears / fleets).toPrecision(3)),
      months: HORIZON_MONTHS,
    },
    options: [
      ...waysToRent(job, instances),
      { id: "own", kind: "owned", accelerator: job.accelerator, ...(quote ? { usd_per_node: quote } : {}) },
    ],
    ...(from.catalog && { catalog: from.catalog }),
  };
}
