import type { Sourced } from "../../wasm/types.ts";
import { date } from "../../wasm/wording/format.ts";

/** "Source, 29 Oct 2026. Note." Empty if there is nothing to cite. */
export function citation({ source, as_of, note }: Sourced): string {
  const cited = [source, as_of && date(as_of)].filter(Boolean).join(", ");
  return [cited, note]
    .filter(Boolean)
    .map((part) => part?.replace(/\.?$/, "."))
    .join(" ");
}

const TAG_WORDS: Record<string, string> = { pinned: "from the link", shared: "as shared" };

export function OriginTag({ origin }: { origin: string }) {
  return <span class={`tag origin-${origin}`}>{TAG_WORDS[origin] ?? origin}</span>;
}
