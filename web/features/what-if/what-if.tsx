import type { Flip } from "../../../wasm/types.ts";
import { flipSentence } from "../../../wasm/wording/flips.ts";
import { ChartButton, Explorer } from "../../parts/charts/explorer.tsx";
import { presentStanding } from "../../parts/charts/options.tsx";
import { WhenAnswered } from "../../parts/charts/pending.tsx";
import { useDebouncedAnalysis } from "../../store/debounce.ts";
import { baselineOf, fieldAt, tab } from "../../store/store.ts";
import { Disclosure } from "../../ui/disclosure.tsx";
import { Baseline } from "./baseline.tsx";
import { Hinges } from "./hinges.tsx";
import { Odds } from "./odds.tsx";
import { Pilot } from "./pilot.tsx";
import { Ranges } from "./ranges.tsx";
import { Tornado } from "./tornado.tsx";
import { WinnerMap } from "./winner-map.tsx";
import "./what-if.css";

function BreakEvens({ flips }: { flips: Flip[] }) {
  const standing = presentStanding();
  if (flips.length === 0) return <p class="muted">No break-even was found in speed, price or use.</p>;
  return (
    <ul class="break-evens prose">
      {flips.map((flip) => (
        <li key={`${flip.option} ${flip.against} ${flip.path}`}>
          {flipSentence(flip, standing)} {fieldAt(flip.path) && <ChartButton path={flip.path} />}
        </li>
      ))}
    </ul>
  );
}

export function WhatIf() {
  const insights = useDebouncedAnalysis("insights");
  return (
    <div class="views what-if">
      <div class="view-grid">
        <div class="stack">
          <WhenAnswered analysis={insights}>
            {({ flips, hinges = [] }) => (
              <div class="stack">
                <h3>What would change the answer</h3>
                {hinges.length > 0 && <Hinges hinges={hinges} />}
                <BreakEvens flips={flips} />
              </div>
            )}
          </WhenAnswered>
          <Pilot />
        </div>
        <Tornado />
      </div>
      <Odds />
      <div>
        <Disclosure title="Map two inputs" hint="who wins where">
          <WinnerMap />
        </Disclosure>
        <Disclosure title="Chart any input" hint="with the break-even between any two options">
          <Explorer />
        </Disclosure>
        <Disclosure title="The ranges in use" hint="see and change what the odds assume">
          <Ranges />
        </Disclosure>
        <Disclosure title="Compare with a baseline" hint="what each change did" startOpen={!!baselineOf(tab.value)}>
          <Baseline />
        </Disclosure>
      </div>
    </div>
  );
}
