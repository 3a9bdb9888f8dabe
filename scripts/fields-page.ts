/** docs/fields.md, from the engine's field table. */
import type { Description, Field } from "../wasm/types.ts";

const SCOPES: Record<Field["scope"], string> = {
  workload: "Workload: `workload.KEY`",
  model: "Model: `workload.model.KEY`",
  option: "Options: `options.ID.KEY`",
  finance: "Finance: `finance.KEY`",
  constraints: "Constraints: `constraints.KEY`",
};

const figure = (value: number) =>
  Math.abs(value) >= 1e9
    ? value.toExponential().replace("+", "")
    : value.toLocaleString("en-US", { maximumFractionDigits: 12 });

function allowed({ type, choices, min, max, unit }: Field): string {
  if (type === "flag") return "true or false";
  if (choices) return choices.map((choice) => `\`${choice}\``).join(", ");
  if (min === undefined || max === undefined) return type;
  return `${figure(min)} to ${figure(max)} ${unit}`.trim() + (type === "whole" ? ", whole" : "");
}

function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [header, header.map(() => "---"), ...rows].map(line).join("\n");
}

function scopeSection(heading: string, fields: Field[], workloadKinds: number): string[] {
  const row = (field: Field) => [
    `\`${field.key}\``,
    `**${field.label}.** ${field.help}${field.when_empty ? ` Left out: ${field.when_empty}.` : ""}`,
    allowed(field),
    [field.workloads.length < workloadKinds ? field.workloads : [], field.options ?? []]
      .filter((kinds) => kinds.length > 0)
      .map((kinds) => kinds.join(", "))
      .join("; ") || "all",
  ];
  const groups = [...new Set(fields.map((field) => field.group))];
  const groupSection = (group: string) => [
    ...(groups.length > 1 ? [`### ${group}`] : []),
    table(["Key", "Meaning", "Allowed", "Applies to"], fields.filter((field) => field.group === group).map(row)),
  ];
  return [`## ${heading}`, ...groups.flatMap(groupSection)];
}

export function fieldsPage({ fields, limits }: Description): string {
  const workloadKinds = new Set(fields.flatMap((field) => field.workloads)).size;
  const sections = Object.entries(SCOPES).flatMap(([scope, heading]) =>
    scopeSection(
      heading,
      fields.filter((field) => field.scope === scope),
      workloadKinds,
    ),
  );
  return `${[
    "# Scenario fields",
    "<!-- Written by `./dev docs` from the engine's field table. Edit the table, not this page. -->",
    "Money is US dollars, shares are fractions of 1, and a month is 730 hours. Most defaults depend on the chip, the\n" +
      "region or the fleet: `flopcost evaluate FILE --json --inputs` lists those used, each with its source.\n" +
      "[reference.md](reference.md) has the scenario's shape and its lists.",
    ...sections,
    "## Limits",
    table(
      ["Limit", "At most"],
      Object.entries(limits).map(([name, value]) => [name.replaceAll("_", " "), figure(value)]),
    ),
  ].join("\n\n")}\n`;
}
