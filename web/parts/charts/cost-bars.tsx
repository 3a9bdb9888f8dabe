/** The main chart. It is drawn by hand, not by Plot, since it must follow a slider within a frame. */
import type { Category, OptionResult, PricedOption, Simulation } from "../../../wasm/types.ts";
import { usd } from "../../../wasm/wording/format.ts";
import { reasonSentence } from "../../../wasm/wording/reasons.ts";
import { pricedIn } from "../../../wasm/wording/standing.ts";
import { useOdds } from "../../store/analysis.ts";
import { colourOf, result, stale } from "../../store/store.ts";
import { Figure, type TableData } from "../../ui/figure.tsx";
import { useWidth } from "../../ui/use-width.ts";
import { fleetAndTime, statusWord } from "./option-summary.ts";

const PARTS: { name: string; categories: Category[]; opacity: number }[] = [
  { name: "Machines", categories: ["compute", "hardware"], opacity: 1 },
  { name: "Power, space", categories: ["facility"], opacity: 0.68 },
  { name: "People", categories: ["people"], opacity: 0.44 },
  { name: "All else", categories: ["storage", "network", "services", "other"], opacity: 0.24 },
];

const BAR_HEIGHT = 18;
const KEY_LINE = 20;
/** A generous mean width of a character, in ems, for fitting text without measuring it. */
const CHARACTER = 0.53;

const fitted = (text: string, width: number, size: number) => {
  const room = Math.floor(width / (size * CHARACTER));
  return text.length <= room ? text : `${text.slice(0, Math.max(1, room - 1)).trimEnd()}…`;
};

const amountsOf = (option: PricedOption) =>
  PARTS.map(({ categories }) => categories.reduce((sum, category) => sum + (option.by_category?.[category] ?? 0), 0));

type Span = [low: number, high: number];

function spanOf(id: string, simulation: Simulation | undefined): Span | undefined {
  const { p10_usd: low, p90_usd: high } = simulation?.options.find((option) => option.id === id) ?? {};
  return typeof low === "number" && typeof high === "number" ? [low, high] : undefined;
}

function caption(option: OptionResult): string {
  if (option.status === "incomplete" && option.kind === "api") return "Type its prices to compare.";
  if (option.status !== "ok") return reasonSentence(option);
  if (!option.conditional || option.purchase === "spot") return fleetAndTime(option);
  const cash = option.upfront_usd
    ? `${usd(option.upfront_usd)} up front`
    : `${usd(option.committed_usd ?? 0)} committed`;
  return `${cash} · ${fleetAndTime(option)}`;
}

function Bar({ option, x }: { option: PricedOption; x: (usd: number) => number }) {
  const amounts = amountsOf(option).map((amount) => Math.max(0, amount));
  const scale = x(option.present_usd) / (amounts.reduce((sum, amount) => sum + amount) || 1);
  const colour = colourOf(option.id);
  return (
    <>
      <g opacity={option.conditional ? 0.35 : 1}>
        {amounts.map((amount, part) => (
          <rect
            x={scale * amounts.slice(0, part).reduce((sum, earlier) => sum + earlier, 0)}
            width={Math.max(0, amount * scale - 1)}
            height={BAR_HEIGHT}
            fill={colour}
            fill-opacity={PARTS[part].opacity}
          >
            <title>{`${PARTS[part].name}: ${usd(amount)}`}</title>
          </rect>
        ))}
      </g>
      <rect
        x={0.5}
        width={Math.max(0, x(option.present_usd) - 1)}
        height={BAR_HEIGHT}
        fill="none"
        stroke={colour}
        stroke-dasharray={option.conditional ? "4 3" : undefined}
      />
    </>
  );
}

function Whisker({ from, to, y }: { from: number; to: number; y: number }) {
  const d = `M${from},${y - 4}v8m0,-4H${to}m0,-4v8`;
  return (
    <g fill="none">
      <path d={d} stroke="var(--paper)" stroke-width={3.5} stroke-linecap="square" />
      <path d={d} stroke="currentColor" stroke-width={1.5} />
    </g>
  );
}

/** Lays the key's entries out in lines that fit. */
function keyEntries(priced: PricedOption[], width: number) {
  const used = PARTS.filter((_, part) => priced.some((option) => amountsOf(option)[part] > 0));
  let [x, line] = [0, 0];
  return [...used, { name: "Likely range (8 in 10)", opacity: 0 }].map(({ name, opacity }) => {
    const length = 30 + name.length * 12 * CHARACTER;
    if (x > 0 && x + length > width + 14) [x, line] = [0, line + 1];
    x += length;
    return { name, opacity, x: x - length, line };
  });
}

function tableOf(options: OptionResult[], simulation: Simulation | undefined): TableData {
  return {
    columns: ["Option", "Cost", "Low (P10)", "High (P90)", ...PARTS.map(({ name }) => name), "Fleet"],
    rows: options.map((option) => {
      const priced = option.status === "ok";
      const span = (priced && spanOf(option.id, simulation)?.map(usd)) || [null, null];
      const parts = priced ? amountsOf(option).map(usd) : PARTS.map(() => null);
      return [option.label, priced ? usd(option.present_usd) : statusWord(option), ...span, ...parts, caption(option)];
    }),
  };
}

export function CostBars() {
  const [holder, width] = useWidth();
  const { options } = result.value;
  const simulation = useOdds(options.length > 0);
  const priced = pricedIn(result.value);
  const reach = priced.map(({ id, present_usd }) => Math.max(present_usd, spanOf(id, simulation.value)?.[1] ?? 0));
  const x = (amount: number) => (Math.max(0, amount) / (Math.max(...reach) || 1)) * (width - 2);
  const rowHeight = options.length > 3 ? 66 : 80;
  const key = keyEntries(priced, width);
  const keyTop = options.length * rowHeight;
  const height = keyTop + (key[key.length - 1].line + 1) * KEY_LINE;
  const discounted = priced.some(({ present_usd, total_usd }) => usd(present_usd) !== usd(total_usd));
  const title = discounted ? "Total cost in today's money (present value), USD" : "Total cost, USD";

  function row(option: OptionResult, place: number) {
    const span = option.status === "ok" && spanOf(option.id, simulation.value);
    const figure = option.status === "ok" ? usd(option.present_usd) : statusWord(option);
    const tag = option.status === "ok" && option.conditional ? "conditional  " : "";
    return (
      <g transform={`translate(0,${place * rowHeight})`} data-option={option.id}>
        <text y={15} font-size={14} font-weight={600} fill={colourOf(option.id)}>
          {fitted(option.label, width - figure.length * 9 - tag.length * 6 - 8, 14)}
        </text>
        <text x={width} y={15} font-size={option.status === "ok" ? 15 : 13} font-weight={700} text-anchor="end">
          <tspan font-size={12} font-weight={400} fill="var(--warning)">
            {tag}
          </tspan>
          {figure}
        </text>
        <g transform="translate(0,22)">
          {option.status === "ok" ? (
            <Bar option={option} x={x} />
          ) : (
            <path d={`M0,${BAR_HEIGHT / 2}H${width}`} stroke="var(--edge)" stroke-dasharray="2 4" />
          )}
          {span && (
            <g class={simulation.pending ? "whisker waiting" : "whisker"}>
              <Whisker from={x(span[0])} to={x(span[1])} y={BAR_HEIGHT / 2} />
            </g>
          )}
        </g>
        <text y={55} fill="var(--muted)">
          {fitted(caption(option), width, 11.5)}
        </text>
      </g>
    );
  }

  return (
    <Figure
      title={title}
      pending={stale.value}
      table={() => tableOf(options, simulation.pending ? undefined : simulation.value)}
    >
      <div class="drawing cost-bars" ref={holder}>
        {width > 0 && (
          <svg
            width={width}
            height={height}
            viewBox={`0 0 ${width} ${height}`}
            fill="currentColor"
            role="img"
            aria-label={title}
          >
            {options.map(row)}
            {key.map(({ name, opacity, x, line }) => (
              <g transform={`translate(${x},${keyTop + line * KEY_LINE})`} fill="var(--muted)">
                {opacity ? (
                  <rect y={3} width={12} height={11} fill-opacity={opacity} />
                ) : (
                  <Whisker from={1} to={12} y={8.5} />
                )}
                <text x={17} y={13}>
                  {name}
                </text>
              </g>
            ))}
          </svg>
        )}
      </div>
    </Figure>
  );
}
