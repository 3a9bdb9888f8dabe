/** A break-even in words. */

import { keyOf } from "../paths.ts";
import type { Flip, Pilot } from "../types.ts";
import { inFull, months, number, percent, plural, rate, usd } from "./format.ts";
import { towards } from "./rounding.ts";
import type { Standing } from "./standing.ts";

const SPEED_UNITS: Record<string, string> = {
  steps_per_second: "steps a second",
  work_ratio: "times the work of the demand's chip",
};

export const speedUnit = (path: string) => SPEED_UNITS[keyOf(path)] ?? "tokens/s per chip";

function priceSentence(flip: Flip, { name, Name, result }: Standing): string {
  const key = keyOf(flip.path);
  const perChip = flip.usd_per_accelerator_hour;
  let price = `${rate(flip.value)} a node-hour${perChip === undefined ? "" : ` (${rate(perChip)} a chip-hour)`}`;
  if (key === "usd_per_node") price = `${usd(flip.value)} a server`;
  if (key.startsWith("usd_per_million")) price = `${rate(flip.value)} per ${key.split("_").slice(2).join(" ")}`;
  const isChip = result.options.some(({ id, accelerator_name }) => id === flip.option && accelerator_name === name(id));
  const [option, against] = [Name(flip.option), name(flip.against)];
  if (flip.wins === "above") return `${option} wins if ${against} costs more than ${price}.`;
  if (flip.current !== null && flip.current < flip.value) return `${option} stays ahead of ${against} up to ${price}.`;
  return `${option} would have to ${isChip && key === "usd_per_node_hour" ? "rent for" : "cost"} under ${price} to beat ${against}.`;
}

export function flipSentence(flip: Flip, standing: Standing): string {
  const { name, Name, leader } = standing;
  const option = Name(flip.option);
  const beats = `beats ${name(flip.against)}`;
  switch (flip.kind) {
    case "price":
      return priceSentence(flip, standing);
    case "throughput": {
      const source = standing.result.inputs?.[flip.path]?.origin === "yours" ? "your figure" : "the estimate";
      const now = flip.current === null ? "" : `; ${source} is ${number(flip.current)}`;
      const unit = speedUnit(flip.path);
      const wins = [flip.option, flip.against].includes(leader?.id ?? "") ? "wins" : beats;
      return `${option} ${wins} if it sustains ${flip.wins === "above" ? "more" : "less"} than ${number(flip.value)} ${unit}${now}.`;
    }
    case "utilization": {
      const runs = flip.runs && flip.months && Math.max(1, Math.round(flip.runs));
      const asRuns = runs ? `, which is about ${plural(runs, "such run")} in ${months(flip.months ?? 0)}` : "";
      return `${option} ${beats} ${flip.wins} ${percent(flip.value)} utilisation${asRuns}.`;
    }
    case "traffic": {
      const hosted = standing.result.options.find(({ id }) => id === flip.against)?.kind === "api";
      const traffic = `${flip.wins} ${plural(Number(flip.value.toPrecision(2)), "request")} a second`;
      return hosted ? `Self-hosting on ${name(flip.option)} pays ${traffic}.` : `${option} ${beats} ${traffic}.`;
    }
    case "runs":
      return `${option} ${beats} once the port is shared over ${plural(Math.ceil(flip.value), "run")}.`;
  }
}

/** What a pilot must reach: "331 tokens/s per chip". */
export const pilotTarget = ({ wins, must_reach, estimate, path }: Pilot) =>
  `${inFull(towards(wins ?? "above", must_reach, 3, [estimate]))} ${speedUnit(path)}`;
