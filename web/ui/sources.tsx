import type { Sourced } from "../../wasm/types.ts";
import { type Citation, citationOf, citationsOf, citationText } from "../../wasm/wording/sources.ts";
import { Disclosure } from "./disclosure.tsx";
import "./sources.css";

/** Publisher and date, with a link where there is one. */
export function Cited({ citation: { publisher, date, link } }: { citation: Citation }) {
  return (
    <span class="cited">
      {link ? (
        <a href={link} target="_blank" rel="noopener noreferrer">
          {publisher}
        </a>
      ) : (
        <bdi>{publisher}</bdi>
      )}
      {date && `, ${date}`}
    </span>
  );
}

export const SourceOf = ({ cited }: { cited: Pick<Sourced, "source" | "as_of"> }) =>
  cited.source ? <Cited citation={citationOf(cited)} /> : null;

/** The catalogue's own record of where each figure was read, folded away. */
export function CopiesRead({ cited }: { cited: Pick<Sourced, "source" | "as_of">[] }) {
  const citations = citationsOf(cited);
  if (citations.length === 0) return null;
  return (
    <Disclosure title="The copies that were read">
      <ul class="sources muted">
        {citations.map((citation) => (
          <li>
            {citationText(citation)}: <bdi>{citation.copy}</bdi>
          </li>
        ))}
      </ul>
    </Disclosure>
  );
}
