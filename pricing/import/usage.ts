import { type Sample, summarise } from "./demand.ts";
import { LIMITS } from "./limits.ts";
import { scanNumber } from "./number.ts";
import { quoted, Refusal, RowFault, SkipLog, visit, type Work } from "./refusal.ts";
import { isBlank, type Row, type Table, words } from "./table.ts";
import { parseMoment } from "./time.ts";
import { type DatedRow, dateOrderOf, isClockChangeNight, undoClockChanges } from "./timeline.ts";
import type { DateOrder, ImportedUsage, ImportOptions, Question } from "./types.ts";

const TIME_HEADING = /time|date|\b(?:day|ts|when|hour|month|zeit|datum)\b/;
const COUNT_HEADING = /gp ?us?\b|accelerator|chips?\b|tpus?\b|in use|\bused\b|allocated|busy/;
const NOT_A_COUNT =
  /%|percent|\bpct\b|util(?:i[sz]\w*)?\b|\b(?:hours|hrs|cost|usd|memory|mem|temp\w*|power|watts)\b|\$/;
const NOT_IN_USE = /\b(?:total|capacity|available|free|idle|installed|quota|limit)\b/;
const INDEX_HEADING = /^(?:#|no|n|id|index|row|unnamed 0)$/;
const LABEL_HEADING =
  /series|metric|name|cluster|team|host|node|instance|pool|project|label|queue|partition|type|model/;
const UNIT = / ?(?:gpus?|accelerators?|chips?)$/i;
const CLOCK_ONLY = /^\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?$/i;
const MOST_UNREADABLE = 0.2;

const isNumber = (cell: string) => !("error" in scanNumber(cell.replace(UNIT, "")));

export interface UsageLayout {
  /** -1 where there is none. */
  headerIndex: number;
  time: number;
  /** A time of day in a column of its own, or -1. */
  clock: number;
}

/** Finds the first row with a time and a number, and takes the row above it as the header. */
export function findUsageLayout(rows: string[][]): UsageLayout | undefined {
  let headerIndex = -1;
  for (const [index, cells] of rows.entries()) {
    const named = (column: number) => TIME_HEADING.test(words(rows[headerIndex]?.[column] ?? ""));
    const times = cells.flatMap((cell, column) => (parseMoment(cell, named(column)) ? [column] : []));
    const time = times.find(named) ?? times[0];
    if (time === undefined) {
      // A row with a number, or with a single cell, is a faulty sample or a remark.
      if (cells.filter((cell) => !/^[-:=]*$/.test(cell)).length >= 2 && !cells.some(isNumber)) headerIndex = index;
      else if (cells.length >= 2 && cells.some((cell) => /^(?:time|date|timestamp)$/i.test(cell))) headerIndex = index;
      continue;
    }
    if (!cells.some((cell, column) => column !== time && isNumber(cell))) continue;
    return {
      headerIndex,
      time,
      clock: cells[time].includes(":") ? -1 : cells.findIndex((cell) => CLOCK_ONLY.test(cell)),
    };
  }
  return undefined;
}

interface Series {
  name: string;
  column: number;
  rows: DatedRow[];
}

/** The columns that hold numbers, judged by the first few cells of each that are not blank. */
function valueColumns(table: Table, layout: UsageLayout, rows: DatedRow[]): number[] {
  const firstCells: string[][] = [];
  for (const { row } of rows) {
    for (const [column, cell] of row.cells.entries()) {
      firstCells[column] ??= [];
      if (firstCells[column].length < 20 && !isBlank(cell)) firstCells[column].push(cell);
    }
  }
  return firstCells.flatMap((cells, column) => {
    const heading = words(table.header[column] ?? "");
    const isIndex = INDEX_HEADING.test(heading) || (heading === "" && column < layout.time && table.header.length > 2);
    if (column === layout.time || column === layout.clock || isIndex) return [];
    return cells.filter((cell) => isNumber(cell) && !parseMoment(cell)).length >= Math.max(1, cells.length / 2)
      ? [column]
      : [];
  });
}

/** One series for each column of numbers, and for each label where the rows take turns between series. */
function seriesIn(table: Table, layout: UsageLayout, rows: DatedRow[], answer?: string): Series[] {
  const numeric = valueColumns(table, layout, rows);
  const heading = (column: number) => table.header[column] || `column ${column + 1}`;
  const isPercent = (column: number) => rows.slice(0, 50).some(({ row }) => row.cells[column]?.endsWith("%"));
  const isNamedOtherwise = (name: string) =>
    name !== answer && !/^count\b/.test(words(name)) && NOT_A_COUNT.test(words(name));
  const amounts = numeric.filter((column) => !isPercent(column));
  const counts = amounts.filter((column) => !isNamedOtherwise(heading(column)));
  if (counts.length === 0) {
    const found =
      numeric.length > 0 ? `${quoted(heading(numeric[0]))} does not look like a count of accelerators. ` : "";
    const choices = amounts.slice(0, 30).map((column) => ({ value: heading(column), label: heading(column) }));
    const question: Question = {
      option: "series",
      prompt: "Is one of these the number of accelerators in use?",
      choices,
    };
    throw new Refusal(
      `${found}Export the number of GPUs in use at each time.`,
      "",
      choices.length > 0 ? question : undefined,
    );
  }
  const labels = table.header.flatMap((name, column) => {
    const isOther = !numeric.includes(column) && column !== layout.time && column !== layout.clock;
    return isOther && LABEL_HEADING.test(words(name)) ? [column] : [];
  });
  const groups = new Map<string, DatedRow[]>();
  for (const dated of rows) {
    const label = labels.map((column) => dated.row.cells[column]).join(" ");
    if (!groups.get(label)?.push(dated)) groups.set(label, [dated]);
  }
  if (groups.size * counts.length > LIMITS.columns)
    throw new Refusal(`A file may have ${LIMITS.columns} series at most.`);
  const name = (label: string, column: number) =>
    groups.size === 1 ? heading(column) : counts.length === 1 ? label : `${label}: ${heading(column)}`;
  return counts.flatMap((column) =>
    [...groups].map(([label, own]) => ({ name: name(label, column), column, rows: own })),
  );
}

function choose(all: Series[], answer: string | undefined, notes: Set<string>): Series[] {
  if (all.length === 1) return all;
  const named = all.find(({ name }) => name.toLowerCase() === answer?.toLowerCase());
  if (named) return [named];
  if (answer === "sum") return all;
  const inUse = all.filter(({ name }) => /in use|\bused\b|allocated|busy/.test(words(name)));
  const others = all.filter((series) => series !== inUse[0]).map(({ name }) => words(name));
  if (!answer && inUse.length === 1 && others.every((name) => NOT_IN_USE.test(name) || !COUNT_HEADING.test(name))) {
    notes.add(`Of ${all.length} series, only ${quoted(inUse[0].name)} is read.`);
    return inUse;
  }
  const names = all.slice(0, 30).map(({ name }) => name);
  throw new Refusal(
    `There are ${all.length} series (${names.slice(0, 5).map(quoted).join(", ")}): choose one, or "sum".`,
    "",
    {
      option: "series",
      prompt: "Which series is the accelerators in use?",
      choices: [
        { value: "sum", label: `The sum of all ${all.length}` },
        ...names.map((value) => ({ value, label: value })),
      ],
    },
  );
}

function countIn(table: Table, row: Row, column: number): number {
  const value = table.number(row, column, table.text(row, column).replace(UNIT, "")) ?? Number.NaN;
  if (value < 0) throw new RowFault("The count is negative.");
  if (value > LIMITS.accelerators) throw new RowFault(`The count is over ${LIMITS.accelerators}.`);
  return value;
}

/** The samples of one series by their time. */
function* samplesOf(table: Table, series: Series, order: DateOrder, skipped: SkipLog): Work<Map<number, Sample>> {
  const written = series.rows.map(({ moment }) => moment[order]);
  const zoned = series.rows.some(({ moment }) => moment.zoned);
  const times = zoned ? written : undoClockChanges(written, table.notes);
  const samples = new Map<number, Sample>();
  const addSample = ({ row, text }: DatedRow, index: number) => {
    const sample = { time: times[index], written: written[index], value: Number.NaN };
    skipped.attempt(`row ${row.number}`, () => {
      sample.value = countIn(table, row, series.column);
    });
    const earlier = samples.get(sample.time)?.value ?? Number.NaN;
    if (Number.isNaN(earlier)) samples.set(sample.time, sample);
    else if (earlier === sample.value || Number.isNaN(sample.value)) return;
    else if (!zoned && isClockChangeNight(sample.written)) {
      table.notes.add("Where an hour repeats as the clocks go back, the higher value is used.");
      if (sample.value > earlier) samples.set(sample.time, sample);
    } else {
      const advice = 'Export one row for each full time, or name each row\'s series in a column headed "series".';
      throw new Refusal(
        `${quoted(text)} has two values, ${earlier} and ${sample.value}. ${advice}`,
        `row ${row.number}`,
      );
    }
  };
  yield* visit(series.rows, addSample, [0.8, 0.95]);
  return samples;
}

/** A series with no value at a time when another has one counts as zero there, as Grafana means it. */
function* addUp(
  all: Series[],
  read: (series: Series) => Work<Map<number, Sample>>,
  notes: Set<string>,
): Work<Sample[]> {
  if (all.reduce((values, { rows }) => values + rows.length, 0) > LIMITS.usageValues) {
    throw new Refusal(`At most ${LIMITS.usageValues} values can be added up. Export the sum of the series.`);
  }
  const sums = new Map<number, Sample & { parts: number; from: Series }>();
  for (const from of all) {
    for (const { time, written, value } of (yield* read(from)).values()) {
      const sum = sums.get(time) ?? { time, written, value: Number.NaN, parts: 0, from };
      sums.set(time, sum);
      if (Number.isNaN(value)) continue;
      sum.value = (sum.value || 0) + value;
      sum.parts += 1;
      sum.from = from;
    }
  }
  const sorted = [...sums.values()].sort((a, b) => a.time - b.time);
  const turns = sorted.filter(({ parts, from }, index) => parts === 1 && from !== (sorted[index - 1]?.from ?? from));
  if (turns.length > sorted.length / 2) {
    throw new Refusal("The series are sampled at different times, so they cannot be added. Export their sum.");
  }
  notes.add(`${all.length} series are added up.`);
  const isPatchy = sorted.some(({ parts }) => parts > 0 && parts < all.length);
  if (isPatchy) notes.add("Where only some series have a value, the others count as zero.");
  return sorted;
}

export function* readUsage(
  table: Table,
  layout: UsageLayout,
  options: ImportOptions,
): Work<Omit<ImportedUsage, "format">> {
  const skipped = new SkipLog();
  const { notes } = table;
  const rows: DatedRow[] = [];
  const width = table.header.length || (table.rows.find(({ cells }) => cells.length > 1)?.cells.length ?? 0);
  const serials = TIME_HEADING.test(words(table.header[layout.time] ?? ""));
  const addRow = (row: Row) => {
    table.checkWidth(row, width);
    const text = `${row.cells[layout.time] ?? ""} ${row.cells[layout.clock] ?? ""}`.trim();
    const moment = parseMoment(text, serials);
    if (!moment) throw new RowFault("Its time cannot be read.");
    rows.push({ row, text, moment });
  };
  yield* visit(table.rows, (row) => skipped.attempt(`row ${row.number}`, () => addRow(row)), [0.5, 0.8]);
  const lost = table.rows.length - rows.length;
  if (rows.length === 0 || lost > Math.max(3, MOST_UNREADABLE * table.rows.length)) {
    throw skipped.refusal(`${lost} of ${table.rows.length} rows cannot be read.`);
  }
  const order = dateOrderOf(rows, options.dateOrder, notes);
  const chosen = choose(seriesIn(table, layout, rows, options.series), options.series, notes);
  const read = (series: Series) => samplesOf(table, series, order, skipped);
  const samples =
    chosen.length > 1
      ? yield* addUp(chosen, read, notes)
      : [...(yield* read(chosen[0])).values()].sort((a, b) => a.time - b.time);
  const zoned = rows.filter(({ moment }) => moment.zoned).length;
  if (zoned > 0 && zoned < rows.length) notes.add("Only some times name a zone. The others are read as UTC.");
  const summary = summarise(samples, zoned > 0, notes);
  return { kind: "usage", ...summary, skipped: skipped.list(), notes: [...notes] };
}
