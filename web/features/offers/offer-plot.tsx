/** Each offer as a dot: cost against time for a job, and against the length of the commitment otherwise. */
import * as Plot from "@observablehq/plot";
import type { PricedOption } from "../../../wasm/types.ts";
import { capitalised, duration, number, usd, usdShort } from "../../../wasm/wording/format.ts";
import { HALO, scaleFor } from "../../parts/charts/option-lines.tsx";
import { bestWord } from "../../parts/charts/option-summary.ts";
import { OptionKey, pricedOptions } from "../../parts/charts/options.tsx";
import { DebouncedChart } from "../../parts/charts/pending.tsx";
import { colourOf, result, shortLabelOf } from "../../store/store.ts";
import { extent } from "../../ui/geometry.ts";
import { finishOf } from "./offer-list.ts";
import { offerName, regionWords, termsWords } from "./offer-table.tsx";

const ROW_PX = 52;
/** Offers whose times all lie within this ratio would make one upright line. */
const WORTH_AN_AXIS = 1.25;

const termsRow = (offer: PricedOption) =>
  offer.kind === "cloud" ? capitalised(termsWords({ ...offer, spec: undefined })) : "Owned, mixed or by the token";

const tipWords = (offer: PricedOption) =>
  `${offerName(offer)}, ${termsWords(offer)}\n${offer.instance}, ${regionWords(offer)}\n${usd(offer.present_usd)}${offer.days ? `, done in ${duration(finishOf(offer))}` : ""}`;

function drawing(offers: PricedOption[], compared: PricedOption[], byTime: boolean, width: number): Plot.PlotOptions {
  const all = [...offers, ...compared];
  const costs = all.map(({ present_usd }) => present_usd);
  const logged = (values: number[]) => Math.min(...values) > 0 && Math.max(...values) > 4 * Math.min(...values);
  const ticks = Math.max(3, Math.floor(width / 110));
  const cost = {
    ...scaleFor({ label: "Cost", format: usdShort, log: logged(costs) }, costs, byTime ? 6 : ticks),
    grid: true,
    inset: 12,
  };
  const place = byTime ? { x: finishOf, y: "present_usd" } : { x: "present_usd", y: termsRow };
  const marks = [
    Plot.dot(offers, {
      ...place,
      r: 3.5,
      stroke: "var(--muted)",
      strokeWidth: 1,
      fill: (offer) => (offer.dependable ? "var(--muted)" : "none"),
      fillOpacity: 0.55,
    }),
    Plot.dot(compared, { ...place, r: 7, symbol: "diamond2", fill: ({ id }) => colourOf(id), stroke: "var(--paper)" }),
    Plot.tip(offers, Plot.pointer({ ...place, title: tipWords, ariaHidden: "true" })),
  ];
  const common = { marginBottom: 40, marginRight: 18, color: { type: "identity" as const } };
  if (byTime) {
    const days = all.map(finishOf);
    const x = {
      ...scaleFor({ label: "Days until it is done", format: number, log: logged(days) }, days, ticks),
      inset: 12,
      labelAnchor: "center" as const,
    };
    return { ...common, height: 360, marginTop: 28, marginLeft: 52, x, y: { ...cost, tickSize: 0 }, marks };
  }
  const rows = [...new Set(all.toSorted((a, b) => (a.term_months ?? 0) - (b.term_months ?? 0)).map(termsRow))];
  return {
    ...common,
    height: rows.length * ROW_PX + 50,
    marginTop: 10,
    marginLeft: 12,
    x: { ...cost, labelAnchor: "center" },
    y: { domain: rows, axis: null },
    marks: [Plot.text(rows, { y: (row) => row, frameAnchor: "left", dx: -12, dy: -18, ...HALO }), ...marks],
  };
}

export function OfferPlot({ offers }: { offers: PricedOption[] }) {
  const [soonest, latest] = extent(offers.map(finishOf));
  const byTime = latest > WORTH_AN_AXIS * soonest;
  const compared = pricedOptions();
  const [best] = offers;
  return (
    <DebouncedChart
      title={`${offerName(best)}, ${termsWords(best)}, is the ${bestWord(result.value)} shown, at ${usd(best.present_usd)}`}
      note={`${byTime ? "Lower is cheaper, and further left sooner." : "Further left is cheaper."} A dot is an offer in its best region, hollow if it is not dependable. Diamonds are your options.`}
      options={(width) => drawing(offers, compared, byTime, width)}
      table={() => ({
        columns: ["Offer", "Cost", ...(latest > 0 ? ["Done in"] : [])],
        rows: [
          ...compared.map((option) => [shortLabelOf(option.id), option] as const),
          ...offers.map((offer) => [`${offerName(offer)}, ${offer.instance}, ${termsWords(offer)}`, offer] as const),
        ].map(([name, offer]) => [name, usd(offer.present_usd), ...(latest > 0 ? [duration(finishOf(offer))] : [])]),
      })}
    >
      <OptionKey ids={compared.map(({ id }) => id)} />
    </DebouncedChart>
  );
}
