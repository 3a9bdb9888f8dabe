// A program written against the types of release 1.0.0. It must always compile as it is.
import type * as Flopcost from "flopcost";
import { createEngine, isFaults, type Option, type OptionResult, type Scenario, type Workload } from "flopcost";

export type EveryName = [
  Flopcost.Answer<number>,
  Flopcost.BreakEven,
  Flopcost.Catalog,
  Flopcost.CatalogPatch,
  Flopcost.Category,
  Flopcost.Crossing,
  Flopcost.Curve,
  Flopcost.DemandLevel,
  Flopcost.Description,
  Flopcost.Engine,
  Flopcost.Fault,
  Flopcost.Faults,
  Flopcost.Field,
  Flopcost.Fleets,
  Flopcost.Flip,
  Flopcost.Given<number>,
  Flopcost.Input,
  Flopcost.Insights,
  Flopcost.Layout,
  Flopcost.Lever,
  Flopcost.Line,
  Flopcost.ModelFacts,
  Flopcost.ModelSpec,
  Flopcost.Option,
  Flopcost.OptionBase,
  Flopcost.OptionKind,
  Flopcost.OptionResult,
  Flopcost.OptionSpec,
  Flopcost.Origin,
  Flopcost.Pilot,
  Flopcost.PricedOption,
  Flopcost.PublishedRun,
  Flopcost.Purchase,
  Flopcost.Range,
  Flopcost.Replica,
  Flopcost.Result,
  Flopcost.Scalar,
  Flopcost.Scenario,
  Flopcost.Sensitivity,
  Flopcost.ServingCurves,
  Flopcost.ServingDetail,
  Flopcost.Simulation,
  Flopcost.Sourced,
  Flopcost.Speed,
  Flopcost.Status,
  Flopcost.Sweep,
  Flopcost.ThroughputAnswer,
  Flopcost.TokenPrices,
  Flopcost.TrainingDetail,
  Flopcost.UnpricedOption,
  Flopcost.WinnerMap,
  Flopcost.Workload,
  Flopcost.WorkloadKind,
];

interface Quote extends Option {
  nodes: number | null;
}

interface Row extends Flopcost.PricedOption {
  rank: number;
}

function scenarioFrom(form: Record<string, unknown>, kind: Flopcost.WorkloadKind, purchase: string): Scenario {
  const workload: Workload = { kind, model: "llama3-70b", tokens: form.tokens };
  for (const key of Object.keys(form)) workload[key] = form[key];
  const quote: Quote = { id: "quote", kind: "cloud", instance: "p5.48xlarge", purchase, nodes: null };
  const finance: Record<string, number> = { discount_rate: 0.1 };
  return { version: 1, workload, options: [quote], finance, constraints: { on_site: false }, pinned: { figures: [] } };
}

function summary(option: OptionResult, part: string): string {
  if (option.status !== "ok") return `${option.reason.trim()} ${option.missing}`;
  const row: Row = { ...option, rank: 1 };
  const memory: Record<string, number> = row.training?.memory_gb ?? row.serving?.replica?.memory_gb ?? {};
  const categories: Partial<Record<Flopcost.Category, number>> = row.by_category ?? {};
  const amounts: Record<string, number | undefined> = { ...row.by_category, ...categories };
  const byName: Record<string, number | undefined> = row.by_category ?? {};
  const losses = Object.values(row.downside ?? {}).map(({ loss_usd }) => loss_usd.toFixed());
  const rates: Record<string, number | null> = row.rates ?? {};
  return [memory[part], amounts[part], byName[part], rates[part], losses, row.porting?.repaid_after_runs].join();
}

export async function report(form: Record<string, unknown>): Promise<unknown[]> {
  const engine = await createEngine();
  const scenario = scenarioFrom(form, "training", "spot");
  const [result, ranking] = [engine.evaluate(scenario, { inputs: true }), engine.rank(JSON.stringify(scenario))];
  const sweep = engine.sweep(scenario, { input: "workload.tokens", from: 1e9, to: 1e12, steps: 4 });
  const [link, odds] = [engine.pin(scenario), engine.simulate(scenario, { draws: 100 })];
  const speeds = engine.throughput([{ kind: "training" }]);
  if (isFaults(result) || isFaults(ranking) || isFaults(sweep) || isFaults(link) || isFaults(odds) || isFaults(speeds))
    return [];

  const { spec } = ranking.options[0];
  if (spec) link.options.push({ ...spec, id: "best" });
  const pair: [string, string] = sweep.crossings[0].between;
  const span: [number, number] | undefined = engine.describe().fields[0].usual;
  const table: Record<string, string | number | null | undefined>[] = odds.options;
  const rates = speeds.map((speed) => {
    if (speed.status === "infeasible") return speed.reason;
    return "output_tokens_per_s" in speed ? speed.ttft_ms : [speed.layout?.tensor, speed.mfu, speed.nearest_runs];
  });
  const tie = engine.breakEven(link, { input: "workload.tokens", between: pair });
  return [result.options.map((option) => summary(option, "weights")), result.inputs?.x.value, span, table, rates, tie];
}
