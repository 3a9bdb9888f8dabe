// The roles in a table of times: a series, a per-GPU log, a job list or a request trace.

import { KNOWN_CHIP } from "./hardware.ts";
import type { Evidence, Layout, Meaning } from "./layout.ts";
import type { Role } from "./roles.ts";
import { parseMoment } from "./time.ts";

const CHIPS = /\b(?:n|num)?(?:[gt]pu|accelerator|chip)(s)?\b/;
export const IN_USE = /\b(?:in ?use|used|alloc\w*|busy|running|active|occupied|assigned)\b/;
const COUNTING = /\b(?:n|num|number|count|no|qty)\b|#|\b(?:n|num)gpu/;
/** Words that add nothing to "GPUs in use". */
const PLAIN_WORDS = /\b(?:of|in|use|total|sum|all|cluster|nvidia|com|slurm|current|value|avg|mean|average)\b/g;
const NOT_IN_USE =
  /\b(?:capacity|avail\w*|free|idle|installed|quota|limit|pending|queued?|waiting|down|unused|un\w+ated|allocatable|not)\b/;
const OTHER_MEASURE =
  /\b(?:mem\w*|v?ram|fb|[kmgt]i?b|bytes?|temp\w*|cost|usd|price|v?cpus?|ncpus|cores?|clocks?|mhz|fan|ecc|errors?|pcie?|energy|k?wh|version|latency|ttft|priority|[ug]id|exit|enc\w*|dec|decoder|(?:gpu)?jobs?|users?|pods?)\b|\$/;
const PERCENT = /%|\b(?:percent\w*|pct)\b|dcgm fi dev gpu util|^utilization gpu/;
const TIME = /time|date|\b(?:day|ts|when|hour|week|month|period|zeit|datum|arriv\w*|at)\b/;
const BEFORE_THE_START = /submi|creat|eligible|queue|limit|wait/;
const START = /\b(?:start\w*|begin|began|scheduled|launch\w*)\b/;
const END = /\b(?:end|ended|endtime|finish\w*|stop\w*|complet\w*|delet\w*|terminat\w*)\b/;
const DURATION = /^(?:job |run )?(?:duration|elapsed|(?:run|wall) ?time)(?: ?raw| time)?(?: in)?(?: (\w+))?$/;
const TOKENS = /tokens?\b|\b(?:len|length|toks)\b/;
const CLOCK_ONLY = /^\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?$/i;
export const SPAN = /^(?:(\d+)(?:-| days?,? ))?(\d+):(\d\d)(?::(\d\d(?:\.\d+)?))?$/;

/** The heading without the words that say "accelerators in use". Nothing is left of one that says no more. */
export const qualifier = (plain: string) =>
  plain
    .replace(CHIPS, "")
    .replace(IN_USE, "")
    .replace(COUNTING, "")
    .replace(PLAIN_WORDS, "")
    .replace(KNOWN_CHIP, "")
    .trim();

function timeUnit({ plain, cells, isDated }: Evidence): string | undefined {
  // A spreadsheet's days are near one another, and seconds from the start of a trace are not.
  const serials = cells.filter((cell) => /^[3-5]\d{4}(?:[.,]\d+)?$/.test(cell)).length;
  if (isDated) return "date";
  if (/\b(?:ms|millis\w*)\b/.test(plain)) return "milliseconds";
  if (/\b(?:s|secs?|seconds)\b/.test(plain)) return "seconds";
  return serials > 0.8 * cells.length ? "date" : undefined;
}

function spanUnit(written = ""): string | undefined {
  if (/^(?:ms|milli)/.test(written)) return "milliseconds";
  return /^(?:s|secs?|mins?|h|hrs?|d)$|^(?:second|minute|hour|day)/.test(written)
    ? ["seconds", "minutes", "hours", "days"].find((unit) => unit[0] === written[0])
    : undefined;
}

function timeMeaning(column: Evidence): Meaning | undefined {
  const { plain, cells, isNumeric, isDated } = column;
  const isSpan = cells.length > 0 && cells.every((cell) => SPAN.test(cell));
  const duration = DURATION.exec(plain);
  if (duration && !isDated)
    return { role: "duration", unit: isSpan || /raw/.test(plain) ? "seconds" : spanUnit(duration[1]) };
  if (
    /^(?:time|clock|zeit|uhrzeit|time of day|hour)?$/.test(plain) &&
    cells.length > 0 &&
    cells.every((cell) => CLOCK_ONLY.test(cell))
  ) {
    return { role: "clock" };
  }
  const mayBeTime = cells.length === 0 || isDated || isNumeric || cells.some((cell) => parseMoment(cell));
  const role = START.test(plain) ? "start" : END.test(plain) ? "end" : TIME.test(plain) ? "time" : undefined;
  if (!mayBeTime || !role || (!isDated && (CHIPS.test(plain) || TOKENS.test(plain) || /cpu/.test(plain))))
    return undefined;
  if (role === "time" && BEFORE_THE_START.test(plain)) return { role: "unknown" };
  return { role, unit: timeUnit(column) ?? (isNumeric ? undefined : "date") };
}

function amountMeaning({ heading, plain, cells }: Evidence): Meaning {
  const as = (role: Role, unit?: string) => ({ role, unit });
  const chips = CHIPS.exec(plain);
  const isPercent = PERCENT.test(plain) || cells.some((cell) => cell.endsWith("%"));
  if (TOKENS.test(plain)) {
    if (/total ?tokens$|cache|max|reasoning|per s|\bs$/.test(plain)) return as("ignore");
    if (/\b(?:input|prompt|context|request|prefill|in\b)/.test(plain)) return as("input_tokens");
    return as(
      /\b(?:output|generated|completion|response|decode|reply|out\b)/.test(plain) ? "output_tokens" : "unknown",
    );
  }
  if (/^(?:(?:n|num|number of|total) )?(?:model )?(?:requests|request count)$/.test(plain)) return as("requests");
  if (/^count\b ?(?:by ?\(.*?\) ?)?\(/i.test(heading) && /gpu/i.test(heading)) return as("accelerators");
  if (OTHER_MEASURE.test(plain) || NOT_IN_USE.test(plain)) return as("ignore");
  if (/\bgpu milli/.test(plain)) return as("share", "thousandths");
  if (/\b(?:power|watts?)\b/.test(plain)) return as("watts");
  if (isPercent || /util/.test(plain)) {
    const isOver1 = cells.some((cell) => Number.parseFloat(cell) > 1);
    return chips || /^(?:sm )?util\w*(?: %)?$/.test(plain)
      ? as("utilization", isPercent && isOver1 ? "percent" : undefined)
      : as("unknown");
  }
  if (/^(?:total )?(?:gpu|accelerator|chip) ?(?:h|hrs?|hours?)(?: used)?$/.test(plain)) return as("accelerator_hours");
  if (/\b(?:h|hrs?|hours?|min\w*|sec\w*|s|days?|time|usage|load|share|fraction|ratio|max|peak)\b/.test(plain))
    return as("unknown");
  if (/\bn?nodes?\b/.test(plain)) {
    if (chips) return /per|\//i.test(heading) ? as("accelerators", "per node") : as("unknown");
    const isCount = /nodes|num|count/.test(plain) && !/\breq/.test(plain);
    return as(isCount ? "nodes" : "unknown");
  }
  // "GPU busy" and "GPU used" are as often percentages.
  const isCount = chips && (chips[1] || /in ?use|alloc|assigned/.test(plain) || COUNTING.test(plain));
  return as(isCount && !/\bper\b|\bgpu \d/.test(plain) ? "accelerators" : "unknown");
}

export function usageMeaning(column: Evidence): Meaning {
  const { plain, cells, isNumeric, isDated } = column;
  if (/^(?:slurm )?job(?: ?id| number)?$/.test(plain)) return { role: "job" };
  if (/\b(?:tres|gres)\b|^(?:alloc|req)[tg]res$/.test(plain) && !/usage/.test(plain) && !isNumeric) {
    return { role: "resources", unit: /gres|per node/.test(plain) && !/alloc/.test(plain) ? "per node" : "in all" };
  }
  if (cells.some((cell) => /\bgres\/gpu\b.*=\d/.test(cell))) return { role: "resources", unit: "in all" };
  if (
    /^(?:(?:gpu|device) ?(?:id|index|idx|uuid|minor)|index|uuid|device|minor number|pci bus id|# ?entity)$/.test(plain)
  ) {
    return { role: "device" };
  }
  const time = timeMeaning(column);
  if (time) return time;
  if (/^(?:#|no|n|id|row|unnamed 0)$/.test(plain)) return { role: "ignore" };
  if (isDated) return { role: "unknown" };
  if (/^(?:node|host|worker|rank)(?: id| name)?$/.test(plain)) return { role: "series" };
  if (isNumeric || cells.length === 0) return amountMeaning(column);
  const isLabel = /series|metric|name|cluster|team|host|node|instance|pool|project|label|queue|partition|type|model/;
  return { role: isLabel.test(plain) ? "series" : "ignore" };
}

/** Roles that only the columns together show. */
export function settleUsage(layout: Layout): void {
  const { columns, table } = layout;
  const dated = layout.all("unknown").filter((column) => columns[column].isDated);
  const isAlone = dated.length === 1 && !layout.has("start", "end", "duration", "job");
  if (isAlone && !layout.has("time")) layout.set(dated[0], "time", "date");
  // Of a date and a number with "time" in its name, the date is the time.
  const times = layout.all("time");
  if (times.some((column) => columns[column].isDated)) {
    for (const column of times) if (!columns[column].isDated) layout.set(column, "ignore");
  }
  if (!layout.has("time")) for (const column of layout.all("clock")) layout.set(column, "unknown");
  for (const [column, { plain, cells }] of columns.entries()) {
    if (cells.length === 0 && table.isShort) layout.set(column, "ignore");
    const countsRows = cells.length > 1 && cells.every((cell, at) => Number(cell) === Number(cells[0]) + at);
    if (countsRows && Number(cells[0]) <= 1 && (plain === "index" || (plain === "" && table.header.length > 2))) {
      const isOnePoll = plain === "index" && layout.has("utilization");
      if (!isOnePoll) layout.set(column, "ignore");
    }
    const isSmallWhole = cells.every((cell) => /^\d\d?$/.test(cell));
    if (plain === "gpu" && layout.has("utilization", "watts") && (isSmallWhole || !columns[column].isNumeric))
      layout.set(column, "device");
  }
}
