// What a table's column may mean. The keys and units are those of the answer `columns`.

export interface RoleInfo {
  label: string;
  /** The kind of table that has such a column. */
  table?: "usage" | "quotes" | "bill";
  units?: string[];
}

const of =
  (table: RoleInfo["table"]) =>
  (label: string, units?: string[]): RoleInfo => ({ label, table, units });
const [usage, quotes, bill, any] = [of("usage"), of("quotes"), of("bill"), of(undefined)];

const SPANS = ["seconds", "milliseconds", "minutes", "hours", "days"];
const TIMES = ["date", ...SPANS];
const WHOLE_OR_EACH = ["in all", "per node"];
const TOKENS = ["per request", "in all"];
const PERIODS = ["hour", "day", "week", "month", "year", "term", "purchase"];
const STORED = ["gb month", "tb month", "gb hour"];

export const COLUMN_ROLES = {
  unknown: any("Not understood"),
  ignore: any("Left out"),

  time: usage("Time", TIMES),
  clock: usage("Time of day"),
  accelerators: usage("Accelerators in use", WHOLE_OR_EACH),
  nodes: usage("Nodes in use"),
  accelerator_hours: usage("Accelerator-hours"),
  utilization: usage("Utilisation", ["percent", "fraction"]),
  watts: usage("Power in watts"),
  device: usage("Which accelerator"),
  series: usage("Which series"),
  job: usage("Job id"),
  start: usage("Job's start", TIMES),
  end: usage("Job's end", TIMES),
  duration: usage("Job's length", SPANS),
  resources: usage("Slurm resources", WHOLE_OR_EACH),
  share: usage("Share of an accelerator", ["thousandths", "percent", "fraction"]),
  input_tokens: usage("Prompt tokens", TOKENS),
  output_tokens: usage("Reply tokens", TOKENS),
  requests: usage("Requests"),

  provider: quotes("Seller"),
  chip: quotes("Accelerator"),
  instance: quotes("Instance"),
  details: quotes("Variant or terms"),
  per_node: quotes("Accelerators in a node"),
  quantity: quotes("Quantity ordered"),
  price: quotes(
    "Price",
    ["gpu", "node"].flatMap((per) => PERIODS.map((period) => `${per} ${period}`)),
  ),
  unit: quotes("Price's unit"),
  currency: quotes("Currency"),
  purchase: quotes("Kind of purchase"),
  tier: quotes("Market or tier"),
  term: quotes("Term", ["months", "years", "weeks", "days"]),
  upfront: quotes("Up-front fee, on top", ["per node", "per gpu"]),
  prepaid: quotes("Prepaid part of the price", ["percent", "per node", "per gpu"]),
  setup: quotes("One-time fee", ["in all", "per node"]),
  discount: quotes("Discount to take off"),
  storage: quotes("Storage price", STORED),
  egress: quotes("Traffic price", ["gb", "tb"]),
  region: quotes("Region"),
  date: quotes("Date of the price"),
  note: quotes("Note"),
  network_gbps: quotes("Network, Gbit/s"),
  memory_gb: quotes("Accelerator's memory, GB"),
  node_kw: quotes("Server's power, kW"),
  bf16_tflops: quotes("BF16 TFLOPS"),
  fp8_tflops: quotes("FP8 TFLOPS"),
  memory_gb_per_s: quotes("Memory, GB/s"),
  scaleup_gb_per_s: quotes("Chip link, GB/s"),

  billed: bill("Billed cost"),
  effective: bill("Effective cost"),
  billed_in: bill("Billing currency"),
  charge: bill("What was charged"),
  charge_kind: bill("Kind of charge"),
  used: bill("Quantity used"),
  used_unit: bill("Quantity's unit"),
  from: bill("Charge's start"),
  to: bill("Charge's end"),
  place: bill("Charge's region"),
};

export type Role = keyof typeof COLUMN_ROLES;

/** The answer `columns`, with more roles after it. The last for a column stands. */
export const withRoles = (columns: string | undefined, ...roles: string[]) =>
  [columns, ...roles].filter(Boolean).join("; ");
