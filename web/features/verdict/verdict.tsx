import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Result } from "../../../wasm/types.ts";
import { asSentence, cheaperOfferSentence, followUps } from "../../../wasm/wording/follow-ups.ts";
import { reasonSentence } from "../../../wasm/wording/reasons.ts";
import { composeVerdict } from "../../../wasm/wording/sentences.ts";
import { type Facts, standingOf } from "../../../wasm/wording/standing.ts";
import { Remedies } from "../../parts/fields/remedies.tsx";
import { sliding } from "../../parts/fields/slider.tsx";
import { useAnalysis, useOdds } from "../../store/analysis.ts";
import { addOffer, useCheaperOffer } from "../../store/ranking.ts";
import { answered, faults, fieldAt, labelOfPath, result, stale } from "../../store/store.ts";
import "./verdict.css";

const SPEAK_AFTER_MS = 700;
const OBSTACLES_SHOWN = 4;

/** While `pending`, its analyses are those from before the last change. */
function useVerdictFacts(): { facts: Facts; pending: boolean } {
  const known = { scenario: answered.value, result: result.value };
  const enabled = known.result.options.length > 0;
  const simulation = useOdds(enabled);
  const insights = useAnalysis("insights", {}, { enabled });
  const { tooClose } = standingOf({ ...known, simulation: simulation.value });
  const sensitivity = useAnalysis("sensitivity", {}, { enabled: tooClose && insights.value?.pilot === null });
  return {
    facts: { ...known, simulation: simulation.value, insights: insights.value, sensitivity: sensitivity.value },
    pending: simulation.pending || insights.pending || sensitivity.pending,
  };
}

/** Keeps an element at one height while a slider is held, so that the slider never moves under the pointer. */
function useSteadyHeight() {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () =>
      sliding.subscribe((held) => {
        if (ref.current) ref.current.style.height = held ? `${ref.current.getBoundingClientRect().height}px` : "";
      }),
    [],
  );
  return ref;
}

/** The page's one live region. It speaks once the input has settled. */
function Announcement({ text }: { text: string | null }) {
  const [spoken, setSpoken] = useState("");
  useEffect(() => {
    if (text === null) return;
    const timer = setTimeout(() => setSpoken(text), SPEAK_AFTER_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return (
    <p class="visually-hidden" role="status" aria-live="polite">
      {spoken}
    </p>
  );
}

function staleReason(): string {
  const [{ path, message }, ...others] = faults.value;
  const subject = fieldAt(path) ? `${labelOfPath(path)}: ` : "";
  const state = result.value.options.length > 0 ? "This answer is out of date." : "This scenario cannot be priced.";
  return `${state} ${subject}${asSentence(message)}${others.length > 0 ? ` (And ${others.length} more.)` : ""}`;
}

/** With no winner, the options that are out say why beside the verdict. */
const obstaclesIn = ({ decision, options }: Result) =>
  decision.winner === null ? options.filter((option) => option.status !== "ok") : [];

function Obstacles({ facts }: { facts: Facts }) {
  const { Name } = standingOf(facts);
  const all = obstaclesIn(facts.result);
  return (
    <ul class="verdict-detail obstacles">
      {all.slice(0, OBSTACLES_SHOWN).map((option) => (
        <li key={option.id}>
          <strong>{Name(option.id)}.</strong> {reasonSentence(option)}
          <Remedies option={option} />
        </li>
      ))}
      {all.length > OBSTACLES_SHOWN && <li>The other options give their reasons on their cards.</li>}
    </ul>
  );
}

/** An embed has no `remedies`, since its author chose which inputs may move. */
export function Verdict({ remedies = false }: { remedies?: boolean }) {
  const { facts, pending } = useVerdictFacts();
  const { call, figures, detail } = composeVerdict(facts);
  const box = useSteadyHeight();
  useLayoutEffect(() => void performance.mark("flopcost:verdict"), []);

  const waiting = pending ? "pending" : undefined;
  const settledText = pending ? null : `${call}${figures} ${detail}`;
  return (
    <>
      <div class={stale.value ? "verdict stale" : "verdict"} aria-busy={pending} ref={box}>
        <p class="verdict-headline">
          <span class={waiting}>{call}</span>
          {figures}
        </p>
        {stale.value ? (
          <p class="verdict-detail error">{staleReason()}</p>
        ) : remedies && obstaclesIn(facts.result).length > 0 ? (
          <Obstacles facts={facts} />
        ) : (
          <p class="verdict-detail">
            <span class={waiting}>{detail}</span>
            {pending && <span class="verdict-updating"> Updating…</span>}
          </p>
        )}
      </div>
      <Announcement text={stale.value ? staleReason() : settledText} />
    </>
  );
}

export function FollowUps() {
  const { facts, pending } = useVerdictFacts();
  const cheaper = useCheaperOffer();
  const sentences =
    obstaclesIn(facts.result).length > 0
      ? followUps(standingOf(facts), facts.insights?.flips ?? [])
      : composeVerdict(facts).followUps;
  return (
    <ul class={pending || stale.value ? "follow-ups pending" : "follow-ups"} ref={useSteadyHeight() as never}>
      {sentences.map((sentence) => (
        <li>{sentence}</li>
      ))}
      {cheaper && (
        <li>
          {cheaperOfferSentence(cheaper)}{" "}
          <button type="button" class="link" onClick={() => addOffer(cheaper.offer)}>
            Add it
          </button>
        </li>
      )}
    </ul>
  );
}

/** The headline again, for when the verdict has scrolled away. */
export function Headline() {
  const { facts, pending } = useVerdictFacts();
  const { call, figures } = composeVerdict(facts);
  if (stale.value) return <span class="error">{staleReason()}</span>;
  return (
    <span>
      <span class={pending ? "pending" : undefined}>{call}</span>
      {figures}
    </span>
  );
}
