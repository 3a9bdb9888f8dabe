/** What an imported trace, measurement or bill holds, for the page and the command. */
import type { ImportedBill, ImportedMeasurement, ImportedTraffic } from "../../pricing/import/types.ts";
import { count, duration, list, number, plural, usd } from "./format.ts";

export const acceleratorsIn = (mean: number) => `${number(mean)} accelerator${number(mean) === "1" ? "" : "s"}`;

export function trafficSummary(traffic: ImportedTraffic): string {
  const { requests, seconds, requests_per_second, input_len, output_len, peak_to_average } = traffic;
  return (
    `${plural(requests, "request")} in ${duration(seconds / 86_400)}: ${number(requests_per_second)} a second, ` +
    `with ${count(input_len)} tokens in and ${count(output_len)} out on average. ` +
    `The peak is ${number(peak_to_average)} times that, and the busiest minute has ${count(traffic.busiest_minute_requests)}.`
  );
}

export function measurementSummary(measured: ImportedMeasurement): string {
  const {
    format,
    model,
    output_tokens_per_s,
    tokens_per_s,
    steps_per_second,
    input_len,
    output_len,
    ttft_ms,
    tpot_ms,
  } = measured;
  const said = (value: number | undefined, unit: string) => (value ? `${number(value)} ${unit}` : []);
  const speeds = [
    said(output_tokens_per_s, "output tokens"),
    said(tokens_per_s, "tokens"),
    said(steps_per_second, "steps"),
  ].flat();
  const each = measured.tokens_per_s_per_accelerator;
  return [
    `${format}${model ? ` of ${model}` : ""}: ${list(speeds)} a second in all.`,
    each && `That is ${number(each)} tokens a second on each of ${plural(measured.accelerators ?? 0, "accelerator")}.`,
    input_len && output_len && `Prompts had ${count(input_len)} tokens and replies ${count(output_len)}.`,
    ttft_ms && tpot_ms && `The first token took ${number(ttft_ms)} ms and each later one ${number(tpot_ms)} ms.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function billSummary({ format, rows, billed_usd, usage }: ImportedBill): string {
  const used = usage
    ? ` It has ${acceleratorsIn(usage.mean)} in use on average, and ${number(usage.peak)} at the peak.`
    : "";
  const estimate = usage
    ? " Our estimate is for the same hours at list prices, with typical storage and traffic. The bill's other lines are the whole account's."
    : "";
  return `${format}: ${usd(billed_usd)} in ${plural(rows, "row")}.${used}${estimate}`;
}
