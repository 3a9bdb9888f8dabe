/** The first screen: the answer, the inputs beside one chart, and the notes. */
import { ExampleList } from "../features/examples/example-list.tsx";
import { PublishedHours } from "../features/examples/published-hours.tsx";
import { StrayFaults } from "../features/inputs/all-inputs.tsx";
import { MainInputs } from "../features/inputs/main-inputs.tsx";
import { OpeningNotices } from "../features/share/notices.tsx";
import { MarketLine } from "../features/shortlist/market-line.tsx";
import { UnmeasuredWinner } from "../features/verdict/unmeasured.tsx";
import { FollowUps, Headline, Verdict } from "../features/verdict/verdict.tsx";
import { CostBars } from "../parts/charts/cost-bars.tsx";
import { PriceAge } from "../parts/charts/price-age.tsx";
import { Steady } from "../parts/charts/steady.tsx";
import { result, tab } from "../store/store.ts";
import { goTo, useInView } from "../ui/sections.tsx";
import { UndoRedo } from "./header.tsx";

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

/** The verdict, which stays at the top of the screen in one line once it has scrolled away. */
function StandingVerdict() {
  const [verdict, inView] = useInView<HTMLDivElement>(true, "-60px 0px 0px");
  return (
    <>
      <div ref={verdict}>
        <Verdict remedies />
      </div>
      {!inView && (
        <div class="running-head">
          <button type="button" class="running-answer" onClick={() => goTo("answer")}>
            <Headline />
          </button>
          <UndoRedo />
        </div>
      )}
    </>
  );
}

export function Answer() {
  return (
    <section id="answer" aria-label="The answer" tabIndex={-1}>
      <div class="question">
        <ExampleList />
        <div class="question-tools">
          <UndoRedo />
        </div>
      </div>
      <OpeningNotices />
      <StandingVerdict />
      <PublishedHours />
      <StrayFaults />
      <div class="first-screen">
        <div class="first-chart">
          <Steady>
            <CostBars />
            <MarketLine />
            <PriceAge />
          </Steady>
        </div>
        <div class="first-inputs">
          <MainInputs key={tab.value} />
          <p class="small muted">Over each slider is the winner's cost, in its colour.</p>
        </div>
        <div class="first-notes">
          <Steady>
            <FollowUps />
            <UnmeasuredWinner />
            <Warnings />
          </Steady>
        </div>
      </div>
    </section>
  );
}
