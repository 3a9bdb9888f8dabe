/** The row of views under the first screen. Only the open one is mounted. */

import { useComputed } from "@preact/signals";
import type { ComponentType } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { ApiPrices } from "../features/compare/api-prices.tsx";
import { SideBySide } from "../features/compare/side-by-side.tsx";
import { AllInputs } from "../features/inputs/all-inputs.tsx";
import { isInTheOpen } from "../features/inputs/main-inputs.tsx";
import { AddOption } from "../features/options/picker.tsx";
import { OtherNotes } from "../features/verdict/verdict.tsx";
import { faultPath, faults, result, tab } from "../store/store.ts";
import { lazy } from "../ui/lazy.tsx";
import { Fold, openView, restoreView, VIEWS, type View, view } from "../ui/sections.tsx";
import { TabList } from "../ui/tab-list.tsx";
import { Plans } from "./plans.tsx";

const Bill = lazy(async () => (await import("./deeper-views.ts")).Bill);
const WorkloadViews = lazy(async () => (await import("./deeper-views.ts")).WorkloadViews);
const AllOffers = lazy(async () => (await import("./deeper-views.ts")).AllOffers);
const WhatIf = lazy(async () => (await import("./deeper-views.ts")).WhatIf);
const OptionCards = lazy(async () => (await import("../features/options/cards.tsx")).OptionCards);

/** A fault must have its field on show, so the fold that holds one opens. */
function useFaultIn(inOptions: boolean): boolean {
  return useComputed(() =>
    faults.value
      .map(({ path }) => faultPath(path))
      .some((path) => !isInTheOpen(path) && !/\.orders(\.|$)/.test(path) && path.startsWith("options.") === inOptions),
  ).value;
}

function Options() {
  return (
    <div class="stack">
      <Plans />
      <SideBySide />
      <div class="row">
        <AddOption />
        {tab.value === "inference" && <ApiPrices />}
      </div>
      <div>
        <Fold id="cards" title="Edit the options" hint="prices, terms and assumptions" faulty={useFaultIn(true)}>
          <OptionCards />
        </Fold>
        <Fold id="inputs" title="All inputs" hint="the work, finance and limits" faulty={useFaultIn(false)}>
          <AllInputs />
        </Fold>
      </div>
    </div>
  );
}

function Details() {
  return (
    <div class="views">
      <WorkloadViews />
      <OtherNotes />
    </div>
  );
}

const CONTENTS: Record<View, ComponentType> = {
  options: Options,
  "what-if": WhatIf,
  bill: Bill,
  market: AllOffers,
  details: Details,
};

export function Views() {
  useLayoutEffect(restoreView, []);
  const answered = useComputed(() => result.value.options.length > 0).value;
  const open = view.value;
  const Content = CONTENTS[open];
  return (
    <>
      <TabList label="Views" look="view-tabs" names={VIEWS} chosen={open} panel={open} onChoose={openView} />
      <div class="view" id={open} role="tabpanel" aria-labelledby={`tab-${open}`} tabIndex={-1}>
        <h2 class="visually-hidden">{VIEWS[open]}</h2>
        {answered || open === "options" ? (
          <Content key={tab.value} />
        ) : (
          <p class="muted">There is nothing to show until the inputs can be priced.</p>
        )}
      </div>
    </>
  );
}
