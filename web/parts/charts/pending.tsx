/** Keeps an old answer from passing as the present one. */

import { type ComponentChildren, type ComponentProps, createContext } from "preact";
import { useContext, useRef } from "preact/hooks";
import type { Analysis } from "../../store/analysis.ts";
import { inputIsChanging } from "../../store/debounce.ts";
import { stale } from "../../store/store.ts";
import { lazy } from "../../ui/lazy.tsx";
import "./views.css";

const Chart = lazy(async () => (await import("../../ui/chart.tsx")).Chart);

const WithinPending = createContext(false);

/** Dims what it holds, and says why, while that is being worked out or an input cannot be read. */
export function DimWhilePending({ pending, children }: { pending: boolean; children: ComponentChildren }) {
  const inherited = useContext(WithinPending);
  const status = stale.value ? "Out of date" : pending && "Updating…";
  return (
    <div class={status ? "fresh pending" : "fresh"} aria-busy={pending}>
      {status && <span class="fresh-status">{status}</span>}
      <WithinPending.Provider value={pending || inherited}>{children}</WithinPending.Provider>
    </div>
  );
}

interface WhenAnsweredProps<T> {
  analysis: Analysis<T>;
  /** Keeps a chart's worth of room, so that the page does not jump when the answer comes. */
  tall?: boolean;
  children: (value: T) => ComponentChildren;
}

export function WhenAnswered<T>({ analysis: { value, pending, error }, tall, children }: WhenAnsweredProps<T>) {
  const held = useRef<ComponentChildren>(null);
  // While the answer is out of date there is nothing new to draw.
  if (value === undefined || !pending || !held.current) held.current = value === undefined ? null : children(value);
  if (error) return <p class="notice">This could not be worked out. {error}</p>;
  if (value !== undefined) return <DimWhilePending pending={pending}>{held.current}</DimWhilePending>;
  return (
    <p class={tall ? "awaited awaited-tall muted" : "awaited muted"} aria-busy="true">
      Working it out…
    </p>
  );
}

/** A chart that keeps its last drawing, dimmed, until the inputs rest and its figures are in. */
export function DebouncedChart(props: ComponentProps<typeof Chart>) {
  const waiting = useContext(WithinPending) || inputIsChanging.value;
  const held = useRef<ComponentChildren>(null);
  if (!waiting || !held.current) held.current = <Chart {...props} />;
  return <DimWhilePending pending={waiting}>{held.current}</DimWhilePending>;
}
