const quote = (id, more) => ({
  id,
  kind: "cloud",
  accelerator: "h100",
  provider: id,
  quoted_on: "2026-12-01",
  ...more,
});
const server = (id, more) => ({ id, kind: "owned", accelerator: "h100", ...more });

/** Every kind of term at once. */
export const CONTRACTS = {
  version: 1,
  workload: { kind: "capacity", accelerator: "h100", accelerators: 64, utilization: 0.9, months: 30 },
  options: [
    { id: "aws", kind: "cloud", instance: "p5.48xlarge", region: "us-east-1", purchase: "commitment", term_months: 36 },
    quote("Acme", { purchase: "commitment", term_months: 12, usd_per_node_hour: 19, prepay_share: 0.25 }),
    quote("Borealis", { purchase: "commitment", term_months: 24, usd_per_node_hour: 17, start_month: 2 }),
    quote("Cirrus", { usd_per_node_hour: 24 }),
    server("lease", { financing: "lease", lease_usd_per_node_month: 9500, lease_months: 36 }),
    server("loan", { financing: "loan", usd_per_node: 260_000 }),
  ],
  finance: {
    tax_rate: 0.21,
    tax_depreciation: "macrs5",
    credits: [{ provider: "AWS", usd: 300_000, months: 12 }],
    spend_commitments: [{ provider: "AWS", usd: 1_500_000, months: 24 }],
  },
};
