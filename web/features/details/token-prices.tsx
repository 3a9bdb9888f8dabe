/** What a million tokens cost on each option, above every price that is listed for the model. */
import type { PricedOption } from "../../../wasm/types.ts";
import { date, rate } from "../../../wasm/wording/format.ts";
import { inOrder } from "../../parts/charts/option-summary.ts";
import { shown } from "../../parts/charts/options.tsx";
import { answered, apiSellerName, apiSellersOf, catalog, inputAt, result, shortLabelOf } from "../../store/store.ts";
import { DataTable } from "../../ui/figure.tsx";

const TITLE = "A million tokens, against the listed prices";

function listedRow(model: unknown, seller: string) {
  const sides = ["input", "cached", "output"].map((side) =>
    catalog.value.figures.findLast(({ id }) => id === `api/${model}/${seller}/${side}`),
  );
  const [input, cached, output] = sides.map((figure) => shown(figure?.value, rate) ?? null);
  return [`${apiSellerName(seller)}'s list, ${date(sides[0]?.as_of ?? "undated")}`, input, cached, output];
}

export function ListedPrices({ options }: { options: PricedOption[] }) {
  const { model } = answered.value.workload;
  const listed = [...new Set(apiSellersOf(model))].map((seller) => listedRow(model, seller));
  if (listed.length === 0) return null;
  const own = inOrder(options, result.value).flatMap(({ id, token_prices: prices }) =>
    prices
      ? [
          [
            shortLabelOf(id),
            rate(prices.usd_per_million_input_tokens),
            null,
            rate(prices.usd_per_million_output_tokens),
          ],
        ]
      : [],
  );
  return (
    <div class="stack">
      <h3>{TITLE}</h3>
      <DataTable
        title={TITLE}
        table={{ columns: ["Option", "Input", "Cached input", "Output"], rows: [...own, ...listed] }}
      />
      <p class="small muted prose">
        An option's prices are its whole cost, idle time included, shared out by the time spent on prompts and on
        replies.
        {Number(inputAt("workload.prefix_hit_share")?.value) > 0 &&
          " Its input price is the average over cached and new tokens."}
      </p>
    </div>
  );
}
