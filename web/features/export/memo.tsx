/** What is printed in place of the page. It is laid out unseen, at the width of paper, so that its chart fits. */

import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { Scenario } from "../../../wasm/types.ts";
import { basisWords, PAYMENTS_NOTE } from "../../../wasm/wording/contracts.ts";
import { asSentence } from "../../../wasm/wording/follow-ups.ts";
import { capitalised, dateIn, list, uncapitalised } from "../../../wasm/wording/format.ts";
import { isPlan, ordersTable, placesTable } from "../../../wasm/wording/plan.ts";
import { standingOf } from "../../../wasm/wording/standing.ts";
import { CostBars } from "../../parts/charts/cost-bars.tsx";
import { publicLink } from "../../store/sharing.ts";
import { answered, bundledCatalog, result, stale } from "../../store/store.ts";
import { currentReport } from "./current-report.ts";
import { assumptionRows, assumptionsThatMatter, swingNotes, swingsTable } from "./memo-assumptions.ts";
import {
  cashNotes,
  cashTable,
  citedIn,
  type MemoTable,
  optionsTable,
  paymentsTable,
  reconciledBill,
} from "./memo-tables.ts";
import { sourcesOf } from "./report.ts";
import "./memo.css";

/** The memo stays until the scenario changes, since phones go on printing after `afterprint`. */
const printed = signal<Scenario | null>(null);

function prepare(): void {
  printed.value = answered.peek();
}

export function printMemo(): void {
  prepare();
  // Rendering is queued, and `print` would block it.
  setTimeout(() => print());
}

const RISKS_SHOWN = 6;

function Points({ sentences }: { sentences: string[] }) {
  return (
    <ul>
      {sentences.map((sentence) => (
        <li key={sentence}>{sentence}</li>
      ))}
    </ul>
  );
}

function Part({ title, table, notes = [] }: { title?: string; table: MemoTable; notes?: string[] }) {
  const { columns, rows, prose = 1, totals = [] } = table;
  if (rows.length === 0) return null;
  const side = (at: number) => (at < prose ? undefined : "number");
  return (
    <section>
      {title && <h2>{title}</h2>}
      <table>
        <thead>
          <tr>
            {columns.map((column, at) => (
              <th scope="col" class={side(at)}>
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells], place) => (
            <tr class={totals.includes(place) ? "memo-total" : undefined}>
              <th scope="row">{name}</th>
              {cells.map((cell, at) => (
                <td class={side(at + 1)}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {notes.length > 0 && <p class="memo-note">{notes.join(" ")}</p>}
    </section>
  );
}

function Paper() {
  const report = useMemo(currentReport, [answered.value]);
  const link = useMemo(publicLink, [answered.value]);
  const standing = standingOf(report);
  const { leader } = standing;
  const [decision, detail, ...risks] = report.verdict;
  const cautions = [...(leader?.notes ?? []), ...report.result.warnings].map(asSentence);
  const assumptions = assumptionsThatMatter(report);
  return (
    <article class="memo">
      <header>
        <h1>{report.title}</h1>
        <p class="muted">
          Printed {dateIn(0)} with flopcost {report.result.engine_version}. {report.priceDate}, in{" "}
          {basisWords(report.result)}. {link && <a href={link}>The live calculation</a>}
        </p>
      </header>
      {stale.value && <p class="error">An input could not be used, so this is the answer from before that change.</p>}
      <h2>Decision</h2>
      <p class="memo-decision">{decision}</p>
      <p>{detail}</p>
      <CostBars />
      {isPlan(standing.leader) && (
        <>
          <Part
            title="The orders"
            table={{ ...ordersTable(standing.leader), prose: 3 }}
            notes={["Only today's are signed now."]}
          />
          <Part title="Where the work runs" table={{ ...placesTable(standing.leader), prose: 2 }} />
        </>
      )}
      <Part title="The options" table={optionsTable(standing)} />
      <Part title="Cash, apart from cost" table={cashTable(standing)} notes={cashNotes(standing)} />
      <Part title="When it is paid" table={paymentsTable(standing)} notes={[PAYMENTS_NOTE]} />
      {risks.length > 0 && <h2>What to weigh</h2>}
      <Points sentences={risks.slice(0, RISKS_SHOWN)} />
      <Part title="What would change it" table={swingsTable(standing)} notes={swingNotes(standing)} />
      {leader && (
        <Part
          title={`The bill for ${standing.name(leader.id)}`}
          table={reconciledBill(leader)}
          notes={["Quantities and rates are rounded, and so is each row."]}
        />
      )}
      {cautions.length > 0 && <h2>Before you sign</h2>}
      <Points sentences={cautions} />
      <Part
        title="Assumptions that matter"
        table={assumptionRows(assumptions)}
        notes={["Every other input is in the workbook that flopcost exports."]}
      />
      <h2>Sources</h2>
      <ul class="memo-sources">
        {sourcesOf(citedIn(standing, assumptions)).map(({ text, link: href, labels }) => (
          <li key={text}>
            {href ? <a href={href}>{text}</a> : capitalised(text)}: {list([...new Set(labels.map(uncapitalised))])}.
          </li>
        ))}
        {bundledCatalog.value.credits.map((credit) => (
          <li key={credit}>{asSentence(credit)}</li>
        ))}
      </ul>
    </article>
  );
}

export function Memo() {
  useEffect(() => {
    addEventListener("beforeprint", prepare);
    return () => removeEventListener("beforeprint", prepare);
  }, []);
  return printed.value && printed.value === answered.value && result.value.options.length > 0 ? <Paper /> : null;
}
