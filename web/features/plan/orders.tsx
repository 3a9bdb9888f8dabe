import { useState } from "preact/hooks";
import type { FixedOrder, Order } from "../../../wasm/types.ts";
import { capitalised, plural, usd } from "../../../wasm/wording/format.ts";
import { monthWords, orderWords, type Plan, sourceOf } from "../../../wasm/wording/plan.ts";
import { InputField } from "../../parts/fields/field.tsx";
import { RowsEditor } from "../../parts/fields/rows-editor.tsx";
import { scenario, setInputs } from "../../store/store.ts";

const ORDERS_SHOWN = 6;

const specOf = (id: string) => scenario.value.options.find((option) => option.id === id);

function fixedIn(id: string): FixedOrder[] {
  const orders = specOf(id)?.orders;
  return Array.isArray(orders) ? orders : [];
}

function OrderLine({ order, plan }: { order: Order; plan: Plan }) {
  const { source, month, nodes } = order;
  const fixed = fixedIn(plan.id);
  const others = fixed.filter((other) => other?.source !== source || other.month !== month);
  const isFixed = others.length < fixed.length;
  const next = isFixed ? others : [...fixed, { source, month, nodes }];
  const words = orderWords(order, plan);
  const arrives = order.serves_from_month > month ? `, in service from month ${order.serves_from_month}` : "";
  return (
    <li>
      <span>
        {capitalised(words)}
        <span class="meaning">
          {month > 0 && `${monthWords(month)} · `}
          {plural(nodes, "node")}: {sourceOf(plan, source).label}
          {arrives}
        </span>
      </span>
      <span>{usd(order.commits_usd)}</span>
      {!order.part && (
        <button
          type="button"
          class="link small"
          onClick={() => setInputs({ [`options.${plan.id}.orders`]: next.length > 0 ? next : undefined })}
        >
          {isFixed ? "Free" : "Fix"}
          <span class="visually-hidden">{` the order of month ${month} to ${words}`}</span>
        </button>
      )}
    </li>
  );
}

function OrderList({ title, sum, orders, plan }: { title: string; sum: number; orders: Order[]; plan: Plan }) {
  const [all, setAll] = useState(false);
  return (
    <div>
      <h3>
        {title}: {orders.length > 0 ? usd(sum) : "nothing"}
      </h3>
      <ol class="orders" aria-label={title}>
        {orders.slice(0, all ? undefined : ORDERS_SHOWN).map((order) => (
          <OrderLine key={`${order.source} ${order.month} ${order.part}`} order={order} plan={plan} />
        ))}
      </ol>
      {orders.length > ORDERS_SHOWN && (
        <button type="button" class="link small" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? "Show fewer" : `Show all ${orders.length}`}
        </button>
      )}
    </div>
  );
}

export function Orders({ plan }: { plan: Plan }) {
  const now = plan.orders.filter(({ month }) => month === 0);
  return (
    <div class="stack">
      <OrderList title="Sign now" sum={plan.plan.sign_now_usd} orders={now} plan={plan} />
      <OrderList
        title="Decide later"
        sum={plan.plan.decide_later_usd}
        orders={plan.orders.slice(now.length)}
        plan={plan}
      />
    </div>
  );
}

/** It needs no answer, since these are what may have left the plan without one. */
export function OwnChoices({ id }: { id: string }) {
  const own = specOf(id)?.sources;
  const sources = (Array.isArray(own) && own.length > 0 ? own : scenario.value.options)
    .filter((source) => source?.kind === "owned" || /commitment|block/.test(String(source?.purchase)))
    .map((source) => String(source.id));
  const fixed = fixedIn(id);
  const nextRow = () => ({
    source: sources[0],
    month: Math.max(-1, ...fixed.map((order) => order?.month ?? 0)) + 1,
    nodes: 1,
  });
  return (
    <div class="stack">
      <h3>Your own choices</h3>
      <InputField path={`options.${id}.max_committed_usd`} brief />
      {sources.length + fixed.length > 0 && (
        <div>
          <p class="small muted">The rest is planned around an order that you fix. Give 0 nodes to forbid one.</p>
          <RowsEditor
            path={`options.${id}.orders`}
            noun="fixed order"
            columns={[
              { key: "source", label: "From", type: "choice", choices: sources },
              { key: "month", label: "Month", type: "whole", min: 0 },
              { key: "nodes", label: "Nodes", type: "whole", unit: "nodes", min: 0 },
            ]}
            nextRow={nextRow}
          />
        </div>
      )}
    </div>
  );
}
