/** What a reader must know before trusting figures that came from a link or a file. */
import { useMemo, useState } from "preact/hooks";
import { changedTotalSentence, priceChanges, totalChanges, totalRows, unpinned } from "../../../wasm/share/changes.ts";
import { date, fieldValue, rate } from "../../../wasm/wording/format.ts";
import { useAnalysis } from "../../store/analysis.ts";
import { opening } from "../../store/opening.ts";
import { answered, bundledCatalog, edit, endEdit, fieldAt, labelOfPath, result, scenario } from "../../store/store.ts";
import { DataTable } from "../../ui/figure.tsx";
import "./share.css";

function Damaged({ problem }: { problem: string }) {
  const [dismissed, setDismissed] = useState(false);
  if (dismissed) return null;
  const saved = opening().shared !== undefined;
  const own = saved ? "the work saved in this file" : "flopcost's own example";
  return (
    <div class="notice opening-notice" role="alert" data-notice="damaged">
      <p>
        <strong>{problem}</strong> What you see below is {own}, not the sender's figures.
      </p>
      <button type="button" onClick={() => setDismissed(true)}>
        {saved ? "Use the saved work" : "Use the example"}
      </button>
    </div>
  );
}

function TotalsChanged() {
  const { totals = {}, engine: theirs } = opening().shared ?? {};
  const [opened] = useState(() => ({ scenario: scenario.peek(), changes: totalChanges(totals, result.peek()) }));
  if (opened.changes.length === 0 || scenario.value !== opened.scenario) return null;
  const ours = result.value.engine_version;
  return (
    <div class="notice" data-notice="engine">
      <p>
        <strong>The inputs and prices are the sender's, but not every total is.</strong>
        {theirs && theirs !== ours && ` Their calculator was version ${theirs}, and this is ${ours}.`}
      </p>
      {opened.changes.map((change) => (
        <p key={change.id}>{changedTotalSentence(change, result.value)}</p>
      ))}
    </div>
  );
}

function reprice(): void {
  endEdit();
  edit(unpinned);
}

function PricesMoved() {
  const pinned = answered.value;
  const today = useMemo(() => unpinned(pinned), [pinned]);
  const { value, pending } = useAnalysis("evaluate", { inputs: true }, { scenario: today });
  // The list holds still until the new comparison is in, rather than set one scenario against another.
  const [held] = useState<{ rows: string[][] }>({ rows: [] });
  if (value && !pending) {
    const { inputs, rates, totals } = priceChanges(result.value, value);
    held.rows = [
      ...inputs.map(({ path, before, after }) => [
        labelOfPath(path),
        ...[before, after].map((each) => fieldValue(fieldAt(path), each)),
      ]),
      ...rates.map(({ option, label, unit, before, after }) => [
        `${option}: ${label} (${unit})`,
        rate(before),
        rate(after),
      ]),
      ...totalRows(totals),
    ];
  }
  if (held.rows.length === 0) return null;
  const then = pinned.pinned?.as_of ? `, from the catalogue of ${date(pinned.pinned.as_of)}` : "";
  const columns = ["What changes", "As shared", `Catalogue of ${date(bundledCatalog.value.as_of)}`];
  return (
    <div class="notice opening-notice" data-notice="moved">
      <details>
        <summary>
          <strong>Prices have changed since this was shared.</strong> You see the sender's{then}. List the changes.
        </summary>
        <div class={pending ? "pending" : undefined}>
          <DataTable title="What re-pricing would change" table={{ columns, rows: held.rows }} />
        </div>
      </details>
      <button type="button" onClick={reprice}>
        Re-price
      </button>
    </div>
  );
}

export function OpeningNotices() {
  const { problem } = opening();
  return (
    <div class="opening-notices">
      {problem && <Damaged problem={problem} />}
      <TotalsChanged />
      {answered.value.pinned && <PricesMoved />}
    </div>
  );
}
