/** A plan: what it orders, where the work runs, and what it saves and risks. */
import type { Placing, PlanPart } from "../../../wasm/types.ts";
import { capitalised, percent } from "../../../wasm/wording/format.ts";
import {
  isPlan,
  type Plan,
  POLICIES_NOTE,
  partName,
  placesUsed,
  policiesTable,
  runWords,
  SHOCKS_NOTE,
  shocksTable,
  sourceOf,
  type WordTable,
} from "../../../wasm/wording/plan.ts";
import { reasonSentence } from "../../../wasm/wording/reasons.ts";
import { DimWhilePending, WhenAnswered } from "../../parts/charts/pending.tsx";
import { Remedies } from "../../parts/fields/remedies.tsx";
import { useAnalysis } from "../../store/analysis.ts";
import { optionResult, working } from "../../store/store.ts";
import { Disclosure } from "../../ui/disclosure.tsx";
import { DataTable } from "../../ui/figure.tsx";
import { CashByQuarter, DemandOverTime } from "./charts.tsx";
import { Orders, OwnChoices } from "./orders.tsx";
import "./plan.css";

function whyNot({ reason, cost_multiple: multiple = 1 }: Placing): string {
  if (reason) return reason;
  return multiple < 1.05
    ? "As cheap as any, but only if it were never idle."
    : `${multiple.toFixed(multiple < 10 ? 1 : 0)} times the least cost, both fully busy.`;
}

function Places({ part, plan }: { part: PlanPart; plan: Plan }) {
  const used = placesUsed(part);
  const gist = used.map(({ source, share }) => `${percent(share)} on ${sourceOf(plan, source).label}`).join("; ");
  return (
    <Disclosure title={capitalised(partName(part))} hint={runWords(part)} gist={gist}>
      <dl class="places small">
        {[...used, ...part.on.filter((place) => !used.includes(place))].map((place) => (
          <div>
            <dt>{sourceOf(plan, place.source).label}</dt>
            <dd>{used.includes(place) ? `${percent(place.share)} of its work.` : whyNot(place)}</dd>
          </div>
        ))}
      </dl>
    </Disclosure>
  );
}

function Figures({ title, note, table }: { title: string; note: string; table: WordTable }) {
  return (
    <div class="plan-figures">
      <h3>{title}</h3>
      <DataTable title={title} table={table} />
      <p class="small muted">{note}</p>
    </div>
  );
}

function Review({ id }: { id: string }) {
  return (
    <WhenAnswered analysis={useAnalysis("review-plan", { option: id })}>
      {({ policies, shocks }) => (
        <div class="view-grid">
          <Figures title="What it saves" note={POLICIES_NOTE} table={policiesTable(policies)} />
          <Figures title="If the forecast is wrong" note={SHOCKS_NOTE} table={shocksTable(shocks)} />
        </div>
      )}
    </WhenAnswered>
  );
}

export function PlanView({ id }: { id: string }) {
  const answer = optionResult(id);
  const plan = isPlan(answer) ? answer : undefined;
  return (
    <div class="views plan">
      {answer && !plan && (
        <div class="notice">
          <p>{reasonSentence(answer)}</p>
          <Remedies option={answer} />
        </div>
      )}
      {plan && (
        <DimWhilePending pending={working.value}>
          <div class="view-grid">
            <Orders plan={plan} />
            <DemandOverTime plan={plan} />
            <div class="plan-places">
              <h3>Where the work runs</h3>
              {plan.plan.parts.map((part) => (
                <Places key={part.id} part={part} plan={plan} />
              ))}
            </div>
            <CashByQuarter plan={plan} />
          </div>
        </DimWhilePending>
      )}
      {plan && <Review id={id} />}
      <div class="view-grid">
        <OwnChoices id={id} />
      </div>
    </div>
  );
}
