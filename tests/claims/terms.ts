/** Random contracts and finance, laid over a random scenario. */

const perhaps = (d, odds, members) => (d.chance(odds) ? members : {});

function financing(d) {
  const loan = { loan_share: d.between(0.3, 1), loan_rate: d.between(0.04, 0.2), loan_months: d.oneOf(12, 36, 60) };
  const lease = { lease_usd_per_node_month: d.between(5000, 14_000), lease_months: d.oneOf(12, 24, 36) };
  return d.oneOf({}, { financing: "loan", ...loan }, { financing: "lease", ...lease });
}

const advance = (d) => ({
  ...perhaps(d, 0.7, { prepay_share: d.between(0.1, 1) }),
  ...perhaps(d, 0.3, { start_month: d.between(0.1, 3) }),
});

function contract(d, spec) {
  if (spec.kind === "hybrid") return { ...spec, base: contract(d, spec.base) };
  if (spec.kind === "owned") return { ...spec, ...financing(d) };
  return spec.purchase === "commitment" ? { ...spec, ...advance(d) } : spec;
}

/** Another seller's quote for the same fleet as an H100 rental of the scenario, if it has one. */
function quotes(d, options) {
  const like = options.find(({ instance }) => instance === "p5.48xlarge");
  if (!like) return [];
  const { nodes, steps_per_second, tokens_per_s_per_accelerator } = like;
  const term = { purchase: "commitment", term_months: d.oneOf(6, 12, 24), ...advance(d) };
  return [
    {
      ...{ id: "quote", kind: "cloud", accelerator: "h100", provider: "Acme", quoted_on: "undated" },
      ...{ nodes, steps_per_second, tokens_per_s_per_accelerator, usd_per_node_hour: d.between(14, 50) },
      ...perhaps(d, 0.6, term),
      ...perhaps(d, 0.3, { one_time_usd: d.between(100, 20_000) }),
    },
  ];
}

/** `plain` answers the scenario as it is, so that the allowances can be of a size that matters. */
export function withTerms(d, scenario, plain) {
  const bill = plain.options.find(({ status }) => status === "ok")?.total_usd ?? 1e5;
  const allowance = () => [{ provider: "AWS", usd: bill * d.between(0.05, 1.2), months: d.oneOf(1, 6, 12, 36) }];
  const tax = { tax_rate: d.between(0.1, 0.35), tax_depreciation: d.oneOf("straight_line", "immediate", "macrs5") };
  return {
    ...scenario,
    options: [...scenario.options.map((spec) => contract(d, spec)), ...quotes(d, scenario.options)],
    finance: {
      ...scenario.finance,
      ...perhaps(d, 0.4, { credits: allowance() }),
      ...perhaps(d, 0.3, { spend_commitments: allowance() }),
      ...perhaps(d, 0.4, tax),
    },
  };
}
