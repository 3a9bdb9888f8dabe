import * as Plot from "@observablehq/plot";
import type { PricedOption } from "../../../wasm/types.ts";
import { PAYMENTS_NOTE, paymentsOf } from "../../../wasm/wording/contracts.ts";
import { count, usd, usdExact, usdShort } from "../../../wasm/wording/format.ts";
import { numberAt } from "../../parts/charts/inputs.ts";
import { HALO } from "../../parts/charts/option-lines.tsx";
import { Comparison, type Measure } from "../../parts/charts/options.tsx";
import { DebouncedChart } from "../../parts/charts/pending.tsx";
import { colourOf, shortLabelOf } from "../../store/store.ts";
import { spaced } from "../../ui/geometry.ts";

const PANEL_PX = 120;

/** From 0 to the horizon, or to the last payment if that is later. An option's own flow ends at its last payment. */
export function monthsOf(options: PricedOption[]): number[] {
  const horizon = Math.ceil(numberAt("workload.months") ?? 1);
  const length = Math.max(
    horizon + 1,
    ...options.map(({ payments_usd = [], cumulative_usd = [] }) =>
      Math.max(payments_usd.length, cumulative_usd.length),
    ),
  );
  return Array.from({ length }, (_, month) => month);
}

/** The size that nine months in ten stay under. A purchase would flatten them all if it were drawn to scale. */
function ordinarySize(flow: number[]): number {
  const sizes = flow.map(Math.abs).sort((a, b) => a - b);
  return sizes[Math.floor(0.9 * (sizes.length - 1))] ?? 0;
}

function drawing(options: PricedOption[], width: number): Plot.PlotOptions {
  const payments = options.flatMap(({ id, payments_usd = [], committed_payments_usd: owed = [] }) =>
    payments_usd.map((sum, month) => ({ id, month, sum, signed: Math.max(0, Math.min(sum, owed[month] ?? 0)) })),
  );
  const last = monthsOf(options).length - 1;
  const ordinary = Math.max(...options.map(({ payments_usd = [] }) => ordinarySize(payments_usd)));
  const top = 1.25 * ordinary || Math.max(1, ...payments.map(({ sum }) => sum));
  const floor = payments.some(({ sum }) => sum < 0) ? -0.4 * top : 0;
  const drawn = ({ sum }: { sum: number }) => Math.min(top, Math.max(floor, sum));
  const cut = options.flatMap(({ id }) =>
    spaced(
      payments.filter((payment) => payment.id === id && drawn(payment) !== payment.sum),
      ({ month }) => (month / last) * width,
      60,
    ),
  );
  const bar: Plot.RectOptions = {
    fy: "id",
    x1: ({ month }) => month - 0.42,
    x2: ({ month }) => month + 0.42,
    y1: 0,
    fill: ({ id }) => colourOf(id),
  };
  const label = { fy: "id", x: "month", y: drawn, ...HALO };
  const early = ({ month }: { month: number }) => month < 0.7 * last;
  const reach = width / (last + 1) / 2 + 3;
  return {
    height: options.length * PANEL_PX + 50,
    marginLeft: 52,
    marginRight: 8,
    marginBottom: 40,
    x: {
      label: "Month",
      labelAnchor: "center",
      labelArrow: false,
      domain: [-0.5, last + 0.5],
      ticks: Math.min(last, 6),
    },
    y: { label: null, domain: [floor, top], ticks: 2, tickFormat: usdShort, tickSize: 0, grid: true, insetTop: 20 },
    fy: { domain: options.map(({ id }) => id), axis: null },
    color: { type: "identity" },
    marks: [
      Plot.rect(payments, { ...bar, y2: drawn, fillOpacity: 0.45 }),
      Plot.rect(payments, { ...bar, y2: ({ signed }) => drawn({ sum: signed }) }),
      Plot.ruleY(
        payments.filter((payment) => drawn(payment) !== payment.sum),
        {
          fy: "id",
          x1: ({ month }) => month - 0.5,
          x2: ({ month }) => month + 0.5,
          y: (payment) => 0.75 * drawn(payment),
          stroke: "var(--paper)",
          strokeWidth: 3,
        },
      ),
      Plot.ruleY([0]),
      Plot.text(options, { fy: "id", text: ({ id }) => shortLabelOf(id), frameAnchor: "top-left", fontWeight: 650 }),
      Plot.text(cut.filter(early), {
        ...label,
        text: ({ sum }) => `← ${usdShort(sum)}`,
        textAnchor: "start",
        dx: reach,
        dy: 5,
      }),
      Plot.text(
        cut.filter((payment) => !early(payment)),
        { ...label, text: ({ sum }) => `${usdShort(sum)} →`, textAnchor: "end", dx: -reach, dy: -5 },
      ),
    ],
  };
}

const SIGNED_FOR = "What is signed for, and when it is paid";

export function SignedFor({ options }: { options: PricedOption[] }) {
  const periods = new Set(options.flatMap((option) => paymentsOf(option).map(({ period }) => period)));
  const paidIn = (name: string): Measure<PricedOption> => ({
    name,
    of(option) {
      const { paid = 0, signedFor = 0 } = paymentsOf(option).find(({ period }) => period === name) ?? {};
      return (
        <>
          {usd(paid)}
          {signedFor > 0 && <span class="meaning">{usd(signedFor)} signed for</span>}
        </>
      );
    },
  });
  const inAll: Measure<PricedOption> = {
    name: "Signed for, in all",
    of: ({ committed_usd: owed = 0 }) => usd(owed),
  };
  return (
    <>
      <h4>{SIGNED_FOR}</h4>
      <Comparison title={SIGNED_FOR} options={options} measures={[...[...periods].map(paidIn), inAll]} />
      <p class="small muted">{PAYMENTS_NOTE}</p>
    </>
  );
}

export function CashFlow({ options }: { options: PricedOption[] }) {
  return (
    <DebouncedChart
      title="When the money leaves"
      note="Cash out in each month, on one scale. The dark part is signed for from the start. Bars too long to fit are broken and carry their sum. Those below the line are resales or tax saved. The worth of hardware that is kept is not cash, and is left out."
      options={(width) => drawing(options, width)}
      table={() => ({
        columns: ["Month", ...options.map(({ id }) => shortLabelOf(id))],
        rows: monthsOf(options).map((month) => [
          count(month),
          ...options.map(({ payments_usd = [] }) => usdExact(payments_usd[month] ?? 0)),
        ]),
      })}
    />
  );
}
