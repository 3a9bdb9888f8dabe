/** The largest work that the page takes. The benchmark uses it too. */

const REGIONS = 100;

/** 200 sellers in 100 regions each. "Seller 0" in "region-0" asks $1 a GPU-hour, and every other price is higher. */
export function twentyThousandPrices() {
  const rows = Array.from({ length: 20_000 }, (_, row) => {
    const [seller, region] = [Math.floor(row / REGIONS), row % REGIONS];
    return `Seller ${seller},H100,8,region-${region},on demand,${(1 + row / 10_000).toFixed(4)},GPU hour`;
  });
  return ["provider,accelerator,accelerators_per_node,region,purchase,price_usd,price_per", ...rows].join("\n");
}

export function hundredHybrids() {
  const burst = { kind: "cloud", instance: "p5.48xlarge", region: "us-east-1", purchase: "on_demand" };
  const options = Array.from({ length: 100 }, (_, at) => ({
    id: `mix-${at}`,
    kind: "hybrid",
    base: { kind: "owned", accelerator: "h100", usd_per_node: 200_000 + 1000 * at },
    burst,
  }));
  const workload = { kind: "capacity", accelerator: "h100", accelerators: 64, utilization: 0.55, months: 240 };
  return { version: 1, workload, options };
}
