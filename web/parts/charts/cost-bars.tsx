/** The main chart. It is plain HTML and SVG, so that it follows a slider within a frame and needs no script to show. */

import type { Category, Result, Simulation } from "../../../wasm/types.ts";
import { currencyName } from "../../../wasm/wording/currency.ts";
import { usd } from "../../../wasm/wording/format.ts";
import { pricedIn } from "../../../wasm/wording/standing.ts";
import { useOdds } from "../../store/analysis.ts";
import { colourOf, result, stale } from "../../store/store.ts";
import { Figure, type TableData } from "../../ui/figure.tsx";
import { type BarRow, barRows } from "./bar-rows.ts";
import { bestFirst, statusWord } from "./option-summary.ts";
import "./cost-bars.css";

const BAR_PX = 14;

const across = (share: number) => `${(100 * share).toFixed(2)}%`;

function Bar({ row: { id, length, wait, likely, hollow, broken }, y }: { row: BarRow; y?: number }) {
  if (length === undefined) return null;
  const colour = colourOf(id);
  const line = likely && { x1: across(likely[0]), x2: across(likely[1]), y1: BAR_PX / 2, y2: BAR_PX / 2 };
  return (
    <svg class="bar" y={y} width="100%" height={BAR_PX} overflow="visible" aria-hidden="true">
      <rect
        width={across(length)}
        height={BAR_PX}
        fill={colour}
        fill-opacity={hollow ? 0.12 : 1}
        stroke={hollow ? colour : undefined}
        stroke-dasharray="4 3"
      />
      {wait ? <rect width={across(wait)} height={BAR_PX} fill="var(--paper)" fill-opacity={0.7} /> : null}
      {broken && (
        <svg x="92%" overflow="visible" aria-hidden="true">
          <path d={`M4 -1L-2 ${BAR_PX + 1}M12 -1L6 ${BAR_PX + 1}`} stroke="var(--paper)" stroke-width={4} />
        </svg>
      )}
      {line && (
        <g class="whisker">
          <line {...line} stroke="var(--paper)" stroke-width={3.5} stroke-linecap="round" />
          <line {...line} stroke="var(--ink)" stroke-width={1.5} />
        </g>
      )}
    </svg>
  );
}

const PICTURE = { width: 760, row: 62, letters: 64, smallLetters: 120 };

const cut = (text: string, letters: number) => (text.length > letters ? `${text.slice(0, letters - 1)}…` : text);

/** The same chart as one drawing, for a file. */
function Picture({ rows }: { rows: BarRow[] }) {
  const { width, row: step, letters, smallLetters } = PICTURE;
  return (
    <svg width={width} height={rows.length * step} fill="var(--ink)" aria-hidden="true">
      {rows.map((row, place) => (
        <g transform={`translate(0,${place * step})`}>
          <text y={15} font-size={14} font-weight={row.mark ? 700 : 400}>
            {cut(row.label, letters)}
          </text>
          <text x={width} y={15} font-size={14} font-weight={700} text-anchor="end">
            {[row.mark, row.figure].filter(Boolean).join(": ")}
          </text>
          <Bar row={row} y={22} />
          <text y={51} fill="var(--muted)">
            {cut([...row.caveats, row.remark].filter(Boolean).join(" · "), smallLetters)}
          </text>
        </g>
      ))}
    </svg>
  );
}

const PARTS: Record<string, Category[]> = {
  Machines: ["compute", "hardware"],
  "Power, space": ["facility"],
  People: ["people"],
  "All else": ["storage", "network", "services", "other", "relief"],
};

function tableOf(answer: Result, simulation: Simulation | undefined): TableData {
  return {
    columns: ["Option", "Cost", "Likely from", "Likely to", ...Object.keys(PARTS)],
    rows: bestFirst(answer).map((option) => {
      if (option.status !== "ok") return [option.label, statusWord(option), ...Array(6).fill(null)];
      const odds = simulation?.options.find(({ id }) => id === option.id);
      const parts = Object.values(PARTS).map((categories) =>
        categories.reduce((sum, category) => sum + (option.by_category?.[category] ?? 0), 0),
      );
      const amounts = [option.present_usd, odds?.p10_usd, odds?.p90_usd, ...parts];
      return [option.label, ...amounts.map((amount) => (typeof amount === "number" ? usd(amount) : null))];
    }),
  };
}

function titleOf(answer: Result): string {
  if (answer.decision.objective === "time") return "Time to finish, within the budget";
  const discounted = pricedIn(answer).some(({ present_usd, total_usd }) => usd(present_usd) !== usd(total_usd));
  return `Total cost in ${discounted ? "today's " : ""}${currencyName()}`;
}

export function CostBars() {
  const answer = result.value;
  const simulation = useOdds(answer.options.length > 0);
  const rows = barRows(answer, simulation.value);
  const ranged = rows.some(({ likely }) => likely);
  return (
    <Figure
      title={titleOf(answer)}
      note={ranged && "Thin lines span the likely range: 8 outcomes in 10."}
      pending={stale.value}
      table={() => tableOf(answer, simulation.pending ? undefined : simulation.value)}
      picture={() => <Picture rows={rows} />}
    >
      <ol class={simulation.pending ? "cost-bars waiting" : "cost-bars"}>
        {rows.map((row) => (
          <li key={row.id} data-option={row.id} class={row.mark && "winner"}>
            <span class="bar-line">
              <span class="bar-words">
                <span class="bar-name">
                  <bdi>{row.label}</bdi> {row.mark && <span class="bar-mark">{row.mark}</span>}
                </span>
                <span class="bar-caveats">{row.caveats.join(" · ")}</span>
              </span>
              <span class={row.length === undefined ? "bar-figure muted" : "bar-figure"}>{row.figure}</span>
            </span>
            <Bar row={row} />
            {row.remark && <span class="bar-remark">{row.remark}</span>}
          </li>
        ))}
      </ol>
    </Figure>
  );
}
