/** What is printed in place of the page. It is laid out unseen, at the width of paper, so that its chart fits. */

import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { Scenario } from "../../../wasm/types.ts";
import { asSentence } from "../../../wasm/wording/follow-ups.ts";
import { dateIn } from "../../../wasm/wording/format.ts";
import { pricedIn } from "../../../wasm/wording/standing.ts";
import { CostBars } from "../../parts/charts/cost-bars.tsx";
import { PriceAge } from "../../parts/charts/price-age.tsx";
import { useCheaperOffer } from "../../store/ranking.ts";
import { publicLink } from "../../store/sharing.ts";
import { answered, bundledCatalog, result, stale } from "../../store/store.ts";
import { currentReport } from "./current-report.ts";
import { Assumptions, Comparison, LeadingBill, Swings } from "./memo-tables.tsx";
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

function Paper() {
  const cheaperOffer = useCheaperOffer();
  const report = useMemo(() => currentReport(cheaperOffer), [answered.value, cheaperOffer?.offer]);
  const link = useMemo(publicLink, [answered.value]);
  const [decision, ...changes] = report.verdict;
  const notes = pricedIn(report.result).flatMap(({ label, notes = [] }) =>
    notes.length > 0 ? `${label}: ${notes.map(asSentence).join(" ")}` : [],
  );
  const cautions = [...report.result.warnings.map(asSentence), ...notes];
  return (
    <article class="memo">
      <header>
        <h1>{report.title}</h1>
        <p class="muted">
          US dollars, before tax. Printed {dateIn(0)} with flopcost {report.result.engine_version}.{" "}
          {link && <a href={link}>Open it in the calculator</a>}
        </p>
      </header>
      {stale.value && <p class="error">An input could not be used, so this is the answer from before that change.</p>}
      <h2>Decision</h2>
      <p class="memo-decision">{decision}</p>
      <CostBars />
      <Comparison facts={report.facts} />
      <PriceAge />
      <h2>What would change it</h2>
      <ul>
        {changes.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
      <Swings facts={report.facts} />
      <LeadingBill result={report.result} />
      {cautions.length > 0 && <h2>Before you sign</h2>}
      <ul class="memo-fine">
        {cautions.map((caution) => (
          <li key={caution}>{caution}</li>
        ))}
      </ul>
      <h2>Assumptions</h2>
      <Assumptions rows={report.assumptions} />
      <h2>Sources</h2>
      <ul class="memo-fine memo-sources">
        {[...sourcesOf(report), ...bundledCatalog.value.credits].map((source) => (
          <li key={source}>{source}</li>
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
