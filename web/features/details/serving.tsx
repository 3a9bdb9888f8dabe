import type { PricedOption, ServingCurves, TokenPrices } from "../../../wasm/types.ts";
import { compact, count, list, number, plural, rate, usd, usdShort } from "../../../wasm/wording/format.ts";
import { milliseconds, poolWords, replicaWords } from "../../../wasm/wording/words.ts";
import { guideAt } from "../../parts/charts/inputs.ts";
import { OptionLines } from "../../parts/charts/option-lines.tsx";
import { Comparison, type Measure, OptionName, pricedOptions, shown } from "../../parts/charts/options.tsx";
import { WhenAnswered } from "../../parts/charts/pending.tsx";
import { SweepChart } from "../../parts/charts/sweep-chart.tsx";
import { useDebouncedAnalysis } from "../../store/debounce.ts";
import { nameOf, shortLabelOf } from "../../store/store.ts";
import { Disclosure } from "../../ui/disclosure.tsx";
import { Evidence, Memory } from "./chip-detail.tsx";
import { CumulativeCost, FinanceTable, OverTime } from "./finance.tsx";
import { ListedPrices } from "./token-prices.tsx";

const MEASURES: Measure<PricedOption>[] = [
  {
    name: "Replicas",
    meaning: "whole copies of the model",
    of: ({ serving }) =>
      serving?.replica && `${count(serving.replicas ?? 1)} × ${plural(serving.replica.chips, "chip")}`,
  },
  {
    name: "Prompts and replies",
    meaning: "prefill and decode, in each replica",
    of: ({ serving }) => serving?.replica && poolWords(serving.replica),
  },
  { name: "First token after", of: (option) => shown(option.serving?.replica?.ttft_ms, milliseconds) },
  { name: "Then a token every", of: (option) => shown(option.serving?.replica?.tpot_ms, milliseconds) },
  { name: "Fewest chips that hold one sequence", of: (option) => shown(option.serving?.fewest_chips, count) },
  {
    name: "Tuning would save",
    meaning: "an engine tuned like the vendor's benchmarks",
    of: ({ serving }) => shown(serving?.tuned?.saving_usd, usd),
  },
];

const priceCells = (prices: TokenPrices | null, otherwise: string) =>
  prices ? [rate(prices.usd_per_million_input_tokens), rate(prices.usd_per_million_output_tokens)] : [otherwise, null];

const PRICE_COLUMNS = ["A million input tokens", "A million output tokens"];

function ByContext({ curves }: { curves: ServingCurves }) {
  return (
    <OptionLines
      title="What a longer prompt costs, up to a million tokens"
      note="At your tokens a second, with the latency targets lifted. A line ends where the context no longer fits or cannot be served. Both scales are logarithmic."
      x={{
        label: "Prompt length, tokens",
        format: compact,
        formatFully: (length) => plural(length, "token"),
        log: true,
      }}
      y={{ label: "A million input tokens", format: usdShort, formatFully: rate, log: true }}
      guides={guideAt("workload.input_len", "x", (length) => `Yours, ${count(length)}`)}
      series={curves.options.map(({ id, by_context }) => ({
        id,
        points: by_context.map(({ input_len, prices }) => ({
          x: input_len,
          y: prices?.usd_per_million_input_tokens ?? null,
        })),
      }))}
      table={() => ({
        columns: ["Option", "Prompt length", ...PRICE_COLUMNS, "Fewest chips", "First token after"],
        rows: curves.options.flatMap(({ id, by_context }) =>
          by_context.map(({ input_len, prices, fewest_chips, ttft_ms }) => [
            shortLabelOf(id),
            count(input_len),
            ...priceCells(prices, fewest_chips === null ? "does not fit" : "out of reach"),
            shown(fewest_chips, count) ?? null,
            shown(ttft_ms, milliseconds) ?? null,
          ]),
        ),
      })}
    />
  );
}

function ByLatency({ curves }: { curves: ServingCurves }) {
  return (
    <OptionLines
      title="What a quicker reply costs"
      note="A quick reply needs small batches, and so more chips. A line starts at the quickest that its option can manage."
      x={{ label: "Time for each output token, ms", format: number, formatFully: milliseconds, log: true }}
      y={{ label: "A million output tokens", format: usdShort, formatFully: rate, log: true }}
      guides={guideAt("workload.tpot_ms", "x", (ms) => `Your target, ${milliseconds(ms)}`)}
      series={curves.options.map(({ id, by_latency }) => ({
        id,
        points: by_latency.map(({ tpot_ms, prices }) => ({
          x: tpot_ms,
          y: prices?.usd_per_million_output_tokens ?? null,
        })),
      }))}
      table={() => ({
        columns: ["Option", "Time for each token", ...PRICE_COLUMNS],
        rows: curves.options.flatMap(({ id, by_latency }) =>
          by_latency.map(({ tpot_ms, prices }) => [
            shortLabelOf(id),
            milliseconds(tpot_ms),
            ...priceCells(prices, "out of reach"),
          ]),
        ),
      })}
    />
  );
}

function Curves({ curves }: { curves: ServingCurves }) {
  const measured = pricedOptions()
    .filter(({ serving }) => serving?.measured)
    .map(({ id }) => id);
  const estimated = { options: curves.options.filter(({ id }) => !measured.includes(id)) };
  return (
    <div class="stack">
      <div class="view-grid">
        <ByContext curves={estimated} />
        <ByLatency curves={estimated} />
      </div>
      {measured.length > 0 && (
        <p class="small muted">
          A speed that you give holds only at the lengths and latency that it was measured at, so these charts leave out{" "}
          {list(measured.map(nameOf))}.
        </p>
      )}
    </div>
  );
}

function Replicas({ options }: { options: PricedOption[] }) {
  return options.map(
    ({ id, serving }) =>
      serving && (
        <Disclosure key={id} title={<OptionName id={id} />} hint="replicas, memory and evidence">
          <p class="prose">
            {serving.replica
              ? replicaWords(serving.replica, serving.replicas)
              : "You gave the speed, so no layout was searched for."}
          </p>
          {serving.replica && (
            <div class="view-grid">
              <Memory id={id} memory={serving.replica.memory_gb} />
            </div>
          )}
          <Evidence speed={serving} name={shortLabelOf(id)} />
        </Disclosure>
      ),
  );
}

export function ServingViews() {
  const curves = useDebouncedAnalysis("serving-curves");
  const options = pricedOptions();
  return (
    <>
      {options.length > 0 && (
        <div class="stack">
          <h3>How each option serves it</h3>
          <Comparison title="How each option serves it" options={options} measures={MEASURES} />
        </div>
      )}
      <ListedPrices options={options} />
      <WhenAnswered analysis={curves} tall>
        {(value) => <Curves curves={value} />}
      </WhenAnswered>
      {options.length > 0 && (
        <div>
          <Replicas options={options} />
          <Disclosure title="Finance" hint="cost over time, the downside and cost against traffic">
            <div class="view-grid">
              <CumulativeCost />
              <SweepChart path="workload.requests_per_second" />
            </div>
            <FinanceTable />
          </Disclosure>
          <OverTime />
        </div>
      )}
    </>
  );
}
