import type { Outcome } from "./update.ts";

export interface Failure {
  feed: string;
  cause: string;
}

/** Keeps the report within the size of a pull request's description. */
const MOST_ROWS = 150;

const KINDS: Outcome["kind"][] = ["changed", "confirmed", "held", "missing", "stale", "new"];

function change({ from, to }: Outcome): number {
  return from && to ? to / from - 1 : 0;
}

function row(outcome: Outcome): string {
  const { instance, offer, from, to } = outcome;
  const usd = (price?: number) => (price ? `$${Number(price.toFixed(4))}` : "none");
  const purchase = offer.purchase.replace("_", " ") + (offer.term_months ? `, ${offer.term_months} months` : "");
  // A new region is named by the feed, which must not be able to write Markdown.
  const region = offer.region.replace(/[^\w .-]/g, "").slice(0, 40);
  const percent = from && to ? `${to > from ? "+" : ""}${(100 * change(outcome)).toFixed(1)}%` : "";
  return `| ${[`${instance.provider} ${instance.name}`, region, purchase, usd(from), usd(to), percent].join(" | ")} |`;
}

function section(title: string, outcomes: Outcome[]): string[] {
  if (outcomes.length === 0) return [];
  const rows = outcomes.toSorted((a, b) => Math.abs(change(b)) - Math.abs(change(a))).slice(0, MOST_ROWS);
  const header = ["| Instance | Region | Purchase | Catalogue | Feed | Change |", "|---|---|---|--:|--:|--:|"];
  const rest = outcomes.length > rows.length ? ["", `And ${outcomes.length - rows.length} more.`] : [];
  return ["", `## ${title}`, "", ...header, ...rows.map(row), ...rest];
}

/** The difference as Markdown. Prices are for a node-hour. */
export function report(outcomes: Outcome[], failures: Failure[], feeds: number): string {
  const [changed, confirmed, held, missing, stale, unlisted] = KINDS.map((kind) =>
    outcomes.filter((outcome) => outcome.kind === kind),
  );
  // A cause may quote the feed, which must not be able to write Markdown.
  const failed = failures.map(({ feed, cause }) => `- ${feed}: \`${cause.replace(/[`\s]+/g, " ").slice(0, 300)}\``);
  return [
    `Read ${feeds - failures.length} of ${feeds} feeds. Prices: ${changed.length} changed, ${confirmed.length} confirmed, ` +
      `${held.length} held back, ${missing.length} not in their feed, ${stale.length} newer than their feed.`,
    ...section("Changed", changed),
    ...section("Held back: check these, then run with --accept-jumps", held),
    ...section("Not in their feed: the old price is kept", missing),
    ...section("In a feed but not in the catalogue: review these, and add those that matter", unlisted),
    ...(failed.length > 0 ? ["", "## Feeds not read: the old prices are kept", "", ...failed] : []),
    "",
  ].join("\n");
}
