/** The notes that only a served model has. */
import type { PricedOption } from "../types.ts";
import { number, percent, plural, rate, usd } from "./format.ts";
import { withVerb } from "./names.ts";
import type { Standing } from "./standing.ts";

const isApi = ({ kind }: PricedOption) => kind === "api";

const bestHosted = ({ priced }: Standing) => priced.find((option) => !isApi(option) && !option.conditional);

function perMillion({ token_prices: prices }: PricedOption): string {
  return prices
    ? `${rate(prices.usd_per_million_input_tokens)} in and ${rate(prices.usd_per_million_output_tokens)} out`
    : "";
}

/** The plain answer to "ourselves or an API?", where the API wins. */
export function apiWins(standing: Standing): string[] {
  const { leader, name } = standing;
  const hosted = bestHosted(standing);
  if (!leader || !isApi(leader) || !hosted || !(hosted.present_usd > leader.present_usd && leader.present_usd > 0))
    return [];
  const ratio = hosted.present_usd / leader.present_usd;
  const more = ratio < 1.5 ? `${percent(ratio - 1)} more` : `${number(Number(ratio.toPrecision(2)))} times as much`;
  return [
    `The API wins: hosting it yourself costs ${more}, or ${usd(hosted.present_usd)} at best, on ${name(hosted.id)}.`,
  ];
}

export function tokenPrices(standing: Standing): string[] {
  const { leader, priced, name } = standing;
  const [hosted, api] = [bestHosted(standing), priced.find(isApi)];
  if (!leader || !hosted?.token_prices) return [];
  const own = `A million tokens cost ${perMillion(hosted)} on ${name(hosted.id)}`;
  if (api) return [`${own}, against ${perMillion(api)} from ${name(api.id)}.`];
  const fewest = hosted.serving?.fewest_chips ?? 1;
  return [`${own}.${fewest > 1 ? ` One request needs at least ${plural(fewest, "chip")}.` : ""}`];
}

/** A listed price says nothing of speed, so an API is never held to the targets that the other options must meet. */
export function apiUnchecked({ leader, scenario: { workload } }: Standing): string[] {
  const hasTarget = workload.ttft_ms != null || workload.tpot_ms != null;
  return leader && isApi(leader) && hasTarget
    ? ["An API's speed is not listed, so test it against your latency targets."]
    : [];
}

export function tuning(standing: Standing): string[] {
  const { leader, Name } = standing;
  const hosted = bestHosted(standing);
  const tuned = hosted?.serving?.tuned;
  if (!leader || !hosted || !tuned || tuned.saving_usd < 0.01 * hosted.present_usd) return [];
  const outcome = !isApi(leader)
    ? ""
    : tuned.present_usd < leader.present_usd
      ? ", and beat the API"
      : ", still more than the API";
  return [
    `${withVerb(Name(hosted.id), "is")} priced with the engine as installed. Tuning like the vendor's would save ${usd(tuned.saving_usd)}${outcome}.`,
  ];
}
