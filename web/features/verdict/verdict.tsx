import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Result } from "../../../wasm/types.ts";
import { asSentence, followUps } from "../../../wasm/wording/follow-ups.ts";
import { reasonSentence } from "../../../wasm/wording/reasons.ts";
import { composeVerdict } from "../../../wasm/wording/sentences.ts";
import { type Facts, standingOf } from "../../../wasm/wording/standing.ts";
import { Steady } from "../../parts/charts/steady.tsx";
import { Remedies } from "../../parts/fields/remedies.tsx";
import { useAnalysis, useOdds } from "../../store/analysis.ts";
import { shortlistPending } from "../../store/shortlist.ts";
import { answered, faults, fieldAt, labelOfPath, result, stale, withoutLabel } from "../../store/store.ts";
import "./verdict.css";

const SPEAK_AFTER_MS = 700;
const OBSTACLES_SHOWN = 4;
const NOTES_SHOWN = 3;

/** While `pending`, its analyses are those from before the last change. */
function useVerdictFacts(): { facts: Facts; pending: boolean } {
  const known = { scenario: answered.value, result: result.value };
  const enabled = known.result.options.length > 0;
  const simulation = useOdds(enabled);
  const insights = useAnalysis("insights", {}, { enabled });
  const { unsure } = standingOf({ ...known, simulation: simulation.value });
  const sensitivity = useAnalysis("sensitivity", {}, { enabled: unsure && insights.value?.pilot === null });
  return {
    facts: { ...known, simulation: simulation.value, insights: insights.value, sensitivity: sensitivity.value },
    pending: shortlistPending.value || simulation.pending || insights.pending || sensitivity.pending,
  };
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
  return `${state} ${subject}${asSentence(withoutLabel({ path, message }))}${others.length > 0 ? ` (And ${others.length} more.)` : ""}`;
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
      {all.length > OBSTACLES_SHOWN && <li>The other options give their reasons in the chart.</li>}
    </ul>
  );
}

/** An embed has no `remedies`, since its author chose which inputs may move. */
export function Verdict({ remedies = false }: { remedies?: boolean }) {
  const { facts, pending } = useVerdictFacts();
  const { call, figures, detail } = composeVerdict(facts);
  useLayoutEffect(() => void performance.mark("flopcost:verdict"), []);

  const waiting = pending ? "pending" : undefined;
  const settledText = pending ? null : `${call}${figures} ${detail}`;
  return (
    <Steady>
      <div class={stale.value ? "verdict stale" : "verdict"} aria-busy={pending}>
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
    </Steady>
  );
}

/** The most decisive first. */
function useNotes() {
  const { facts, pending } = useVerdictFacts();
  const { followUps: all, notes } = composeVerdict(facts);
  // The reasons of the options that are out already stand beside the verdict.
  const blocked = obstaclesIn(facts.result).length > 0;
  const sentences = blocked ? followUps(standingOf(facts), facts.insights?.flips ?? []) : all;
  const shown = blocked ? NOTES_SHOWN : notes.length;
  return {
    first: sentences.slice(0, shown),
    rest: sentences.slice(shown),
    look: pending || stale.value ? "pending" : "",
  };
}

export function FollowUps() {
  const { first, look } = useNotes();
  return (
    <ul class={`follow-ups ${look}`}>
      {first.map((sentence) => (
        <li>{sentence}</li>
      ))}
    </ul>
  );
}

/** The notes that the first screen has no room for. */
export function OtherNotes() {
  const { rest, look } = useNotes();
  if (rest.length === 0) return null;
  return (
    <div class="stack">
      <h3>Also worth knowing</h3>
      <ul class={`other-notes ${look}`}>
        {rest.map((sentence) => (
          <li>{sentence}</li>
        ))}
      </ul>
    </div>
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
