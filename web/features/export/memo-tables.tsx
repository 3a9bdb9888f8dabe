import type { PricedOption, Result } from "../../../wasm/types.ts";
import { fieldValue, list, number, percent, rate, usd, usdExact } from "../../../wasm/wording/format.ts";
import type { Facts } from "../../../wasm/wording/standing.ts";
import { pricedIn } from "../../../wasm/wording/standing.ts";
import { paybackWords } from "../../parts/charts/option-summary.ts";
import { fieldAt, labelOfPath, shortLabelOf } from "../../store/store.ts";
import { DataTable } from "../../ui/figure.tsx";
import type { Assumption } from "./report.ts";

const SWINGS_SHOWN = 4;
const LINES_SHOWN = 8;

const money = (amount: number | null | undefined) => (typeof amount === "number" ? usd(amount) : null);

export function Comparison({ facts: { result, simulation } }: { facts: Facts }) {
  const priced = pricedIn(result);
  const chance = ({ id, conditional }: PricedOption) => {
    const odds = simulation?.options.find((option) => option.id === id);
    return odds && !conditional ? percent(odds.chance_cheapest) : null;
  };
  const payback = ({ id, payback_month }: PricedOption) =>
    (result.payback_against && id !== result.payback_against && paybackWords(payback_month)) || null;
  const figures: [string, (option: PricedOption) => string | null][] = [
    ["In today's money", (option) => money(option.present_usd)],
    ["Cash in all", (option) => money(option.payments_usd?.reduce((sum, paid) => sum + paid, 0))],
    ["Due on signing", (option) => money(option.upfront_usd)],
    ["Committed", (option) => money(option.committed_usd)],
    [`Payback against “${shortLabelOf(result.payback_against ?? "")}”`, payback],
    ["Chance of being cheapest", chance],
  ];
  const shown = figures.filter(([, figure]) => priced.some(figure));
  const rows = priced.map((option) => [shortLabelOf(option.id), ...shown.map(([, figure]) => figure(option))]);
  if (rows.length === 0) return null;
  return <DataTable title="Comparison" table={{ columns: ["Option", ...shown.map(([name]) => name)], rows }} />;
}

export function Swings({ facts: { sensitivity } }: { facts: Facts }) {
  if (!sensitivity?.between || sensitivity.inputs.length === 0) return null;
  const [first, second] = sensitivity.between.map(shortLabelOf);
  const lead = (gap: number | null) => (gap === null ? null : `${gap < 0 ? second : first} by ${usd(Math.abs(gap))}`);
  const rows = sensitivity.inputs.slice(0, SWINGS_SHOWN).map(({ path, low, high, gap_at_low_usd, gap_at_high_usd }) => {
    const span = [low, high].map((end) => fieldValue(fieldAt(path), end)).join(" to ");
    return [`${labelOfPath(path)}, ${span}`, lead(gap_at_low_usd), lead(gap_at_high_usd)];
  });
  const columns = ["The inputs that matter most", "Cheaper at the low end", "Cheaper at the high end"];
  return <DataTable title="The inputs that matter most" table={{ columns, rows }} />;
}

export function LeadingBill({ result }: { result: Result }) {
  const leader = pricedIn(result).find(({ id }) => id === result.decision.winner);
  if (!leader) return null;
  const lines = leader.lines.toSorted((a, b) => Math.abs(b.amount_usd) - Math.abs(a.amount_usd));
  const small = lines.length > LINES_SHOWN + 1 ? lines.splice(LINES_SHOWN) : [];
  const rows = lines.map((line) => [
    line.label,
    `${number(line.quantity)} ${line.unit} × ${rate(line.rate_usd)}`,
    usdExact(line.amount_usd),
  ]);
  const rest = small.reduce((sum, line) => sum + line.amount_usd, 0);
  if (small.length > 0) rows.push([`${small.length} smaller items`, "", usdExact(rest)]);
  const columns = ["Item", "Quantity × rate, rounded", "Amount"];
  return (
    <section class="memo-bill">
      <h2>The bill for {leader.label}</h2>
      <DataTable title="The bill" table={{ columns, rows: [...rows, ["Total", "", usdExact(leader.total_usd)]] }} />
    </section>
  );
}

/** Run in as text, with what several options share said once: a table of them all would take pages. */
export function Assumptions({ rows }: { rows: Assumption[] }) {
  const owners = new Map<string, string[]>();
  const said = (row: Assumption) => JSON.stringify([row.label, row.shown, row.origin]);
  for (const row of rows) owners.set(said(row), [...(owners.get(said(row)) ?? []), row.owner]);
  const groups = new Map<string, Map<string, Assumption>>();
  for (const row of rows) {
    const heading = list([...new Set(owners.get(said(row)))]);
    groups.set(heading, (groups.get(heading) ?? new Map()).set(said(row), row));
  }
  return (
    <div class="memo-fine">
      <p>
        Values in <b>bold</b> were stated for this scenario, those in <i>italics</i> are assumed, and the rest are
        listed in a source or worked out from others.
      </p>
      {[...groups].map(([heading, group]) => (
        <p key={heading}>
          <span class="memo-owner">{heading}.</span>{" "}
          {[...group.values()].map(({ label, shown, origin }, at) => (
            <>
              {at > 0 && " · "}
              {label}: <span class={`memo-${origin}`}>{shown}</span>
            </>
          ))}
        </p>
      ))}
    </div>
  );
}
