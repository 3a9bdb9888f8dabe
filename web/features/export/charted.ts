/** The figures behind the charts that the worker draws: sweeps, the map, fleet sizes and the serving curves. */
import type { Fleets, ServingCurves, Sweep, WinnerMap } from "../../../wasm/types.ts";
import { mapShown, sweepsShown } from "../../parts/charts/questions.ts";
import { type Analyses, analyse } from "../../store/analysis.ts";
import { fieldAt, labelOfPath } from "../../store/store.ts";
import { amount, type Cell, inputCell, type NamedTable, price, type Report, type Table } from "./report.ts";

type Label = (id: string | null) => Cell;

const unitOf = (path: string) => (fieldAt(path)?.type === "share" ? "share of 1" : (fieldAt(path)?.unit ?? ""));

function sweepTable(sweeps: [path: string, sweep: Sweep][], ids: string[], label: Label): Table {
  return {
    columns: ["Input", "Value", "Unit", "Winner", ...ids.map((id) => amount(`${label(id)}, present value`))],
    rows: sweeps.flatMap(([path, { values, winner, options }]) =>
      values.map((value, step) => [
        ...[labelOfPath(path), inputCell(fieldAt(path), value), unitOf(path), label(winner[step])],
        ...ids.map((id) => options.find((option) => option.id === id)?.present_usd[step] ?? null),
      ]),
    ),
  };
}

function mapTable(map: WinnerMap, across: string, up: string, label: Label): Table {
  const header = (path: string) => `${labelOfPath(path)}${unitOf(path) && ` (${unitOf(path)})`}`;
  return {
    columns: [header(across), header(up), "Winner", amount("Lowest present value")],
    rows: map.y.flatMap((y, row) =>
      map.x.map((x, column) => [
        ...[inputCell(fieldAt(across), x), inputCell(fieldAt(up), y)],
        ...[label(map.winner[row][column]), map.present_usd[row][column]],
      ]),
    ),
  };
}

const fleetTable = ({ options }: Fleets, label: Label): Table => ({
  columns: ["Option", "Nodes", "Days", amount("Total"), amount("Present value"), "Within the limits"],
  rows: options.flatMap(({ id, fleets }) =>
    fleets.map((each) => [
      label(id),
      each.nodes,
      each.days,
      each.total_usd,
      each.present_usd,
      each.allowed ? "yes" : "no",
    ]),
  ),
});

function servingTables({ options }: ServingCurves, label: Label): NamedTable[] {
  const prices = [price("Input", "million tokens"), price("Output", "million tokens")];
  const cells = ({ prices: found }: ServingCurves["options"][number]["by_latency" | "by_context"][number]) => [
    found?.usd_per_million_input_tokens ?? null,
    found?.usd_per_million_output_tokens ?? null,
  ];
  return [
    {
      name: "By prompt length",
      columns: ["Option", "Prompt (tokens)", "Fewest chips", "First token (ms)", ...prices],
      rows: options.flatMap(({ id, by_context }) =>
        by_context.map((point) => [label(id), point.input_len, point.fewest_chips, point.ttft_ms, ...cells(point)]),
      ),
    },
    {
      name: "By latency",
      columns: ["Option", "Each output token (ms)", ...prices],
      rows: options.flatMap(({ id, by_latency }) =>
        by_latency.map((point) => [label(id), point.tpot_ms, ...cells(point)]),
      ),
    },
  ];
}

/** An analysis that the engine refuses has no chart either, and is left out. */
export async function chartedTables({ scenario, result }: Report): Promise<NamedTable[]> {
  const label: Label = (id) => result.options.find((option) => option.id === id)?.label ?? null;
  const ids = result.options.map(({ id }) => id);
  const ask = <Verb extends keyof Analyses>(verb: Verb, args: object | false | undefined) =>
    args ? analyse(verb, scenario, args).catch(() => undefined) : undefined;
  const [spans, grid] = [sweepsShown(), mapShown()];
  const [sweeps, map, fleets, curves] = await Promise.all([
    Promise.all(spans.map((span) => ask("sweep", span))),
    ask("map", grid),
    ask("fleets", scenario.workload.kind === "training" && {}),
    ask("serving-curves", scenario.workload.kind === "inference" && {}),
  ]);
  const swept = sweeps.flatMap((sweep, place): [string, Sweep][] => (sweep ? [[spans[place].input, sweep]] : []));
  return [
    { name: "Sweeps", ...sweepTable(swept, ids, label) },
    ...(map && grid ? [{ name: "Map", ...mapTable(map, grid.x_input, grid.y_input, label) }] : []),
    ...(fleets ? [{ name: "Fleet sizes", ...fleetTable(fleets, label) }] : []),
    ...(curves ? servingTables(curves, label) : []),
  ];
}
