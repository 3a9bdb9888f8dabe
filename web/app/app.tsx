import { useComputed } from "@preact/signals";
import { Bill } from "../features/bill/bill.tsx";
import { WorkloadViews } from "../features/details/workload-views.tsx";
import { ExampleList } from "../features/examples/example-list.tsx";
import { ChartDownload } from "../features/export/chart-download.tsx";
import { Memo } from "../features/export/memo.tsx";
import { ImportButton } from "../features/import/import-button.tsx";
import { AllInputs, StrayFaults } from "../features/inputs/all-inputs.tsx";
import { MainInputs } from "../features/inputs/main-inputs.tsx";
import { AllOffers } from "../features/offers/all-offers.tsx";
import { OptionCards } from "../features/options/cards.tsx";
import { AddOption } from "../features/options/picker.tsx";
import { OpeningNotices } from "../features/share/notices.tsx";
import { Glossary } from "../features/verdict/glossary.tsx";
import { KeyFigures } from "../features/verdict/key-figures.tsx";
import { FollowUps, Headline, Verdict } from "../features/verdict/verdict.tsx";
import { WhatIf } from "../features/what-if/what-if.tsx";
import { CostBars } from "../parts/charts/cost-bars.tsx";
import { PriceAge } from "../parts/charts/price-age.tsx";
import { result, stale, tab } from "../store/store.ts";
import { ChartTools } from "../ui/figure.tsx";
import { goTo, Section, useInView } from "../ui/sections.tsx";
import { Footer } from "./footer.tsx";
import { Header, UndoRedo } from "./header.tsx";
import { ShareBar } from "./share-bar.tsx";
import { TABS } from "./tabs.tsx";
import "./app.css";

const CONTENTS = {
  options: "Options",
  inputs: "All inputs",
  "what-if": "What if",
  bill: "The bill",
  views: "Details",
  offers: "All offers",
  share: "Share",
};

function Contents({ label }: { label: string }) {
  return (
    <nav class="contents" aria-label={label}>
      {Object.entries(CONTENTS).map(([id, name]) => (
        <button key={id} type="button" class="link" onClick={() => goTo(id)}>
          {name}
        </button>
      ))}
    </nav>
  );
}

function Warnings() {
  const { warnings } = result.value;
  if (warnings.length === 0) return null;
  return (
    <ul class="notice warnings" aria-label="Warnings">
      {warnings.map((warning) => (
        <li>{warning}</li>
      ))}
    </ul>
  );
}

function Answer() {
  const [verdict, verdictInView] = useInView<HTMLDivElement>(true, "-60px 0px 0px");
  return (
    <section id="answer" aria-label="The answer" tabIndex={-1}>
      <div class="question">
        <ExampleList />
        <p>{TABS[tab.value].intro}</p>
      </div>
      <OpeningNotices />
      <div ref={verdict}>
        <Verdict remedies />
      </div>
      {!verdictInView && (
        <div class="running-head">
          <button type="button" class="running-answer" onClick={() => goTo("answer")}>
            <Headline />
          </button>
          <Contents label="Jump to" />
          <UndoRedo />
        </div>
      )}
      <StrayFaults />
      <div class="first-screen">
        <div class="first-chart">
          <CostBars />
          <PriceAge />
        </div>
        <MainInputs key={tab.value} />
        <div class="first-figures stack">
          <KeyFigures />
          <Glossary />
        </div>
      </div>
      <FollowUps />
      <Warnings />
      <Contents label="On this page" />
    </section>
  );
}

function Sections() {
  const kind = tab.value;
  const answered = useComputed(() => result.value.options.length > 0).value;
  // A fault must have its field on the page, wherever that is.
  const now = stale.value;
  const tools = (
    <>
      <AddOption />
      <ImportButton />
    </>
  );
  return (
    <>
      <Section id="options" title="Options" tools={tools} now={now}>
        <OptionCards key={kind} />
      </Section>
      <Section id="inputs" title="All inputs" now={now}>
        <AllInputs key={kind} />
      </Section>
      {answered && (
        <>
          <Section id="what-if" title="What would change the answer">
            <WhatIf key={kind} />
          </Section>
          <Section id="bill" title="The bill">
            <Bill key={kind} />
          </Section>
          <Section id="views" title={TABS[kind].views}>
            <WorkloadViews key={kind} />
          </Section>
          <Section id="offers" title="All offers">
            <AllOffers key={kind} />
          </Section>
        </>
      )}
      <Section id="share" title="Share, embed and export" now>
        <ShareBar />
      </Section>
    </>
  );
}

export function App() {
  return (
    <ChartTools.Provider value={ChartDownload}>
      <div class="page">
        <Header />
        <main>
          <div id="panel" role="tabpanel" aria-labelledby={`tab-${tab.value}`}>
            <Answer />
            <Sections />
          </div>
        </main>
        <Footer />
      </div>
      <Memo />
    </ChartTools.Provider>
  );
}
