/** Kinds of traffic to start from. The figures are assumptions, and each stays in a box that can be changed. */

/** The ways to say how much traffic there is. The engine takes the first that is given. */
export const VOLUMES = ["requests_per_second", "tokens_per_day", "tokens_per_month"].map((key) => `workload.${key}`);

/** Every shape sets the same keys, so that nothing is left of the one before. */
const UNSET = {
  prefix_hit_share: undefined,
  ttft_ms: undefined,
  tpot_ms: undefined,
  latency_percentile: undefined,
  traffic_shape: undefined,
  peak_to_average: undefined,
};

export const TRAFFIC_SHAPES = {
  Chat: { ...UNSET, input_len: 2000, output_len: 400, prefix_hit_share: 0.5, ttft_ms: 2000, tpot_ms: 50 },
  Retrieval: {
    ...UNSET,
    ...{ input_len: 8000, output_len: 300, prefix_hit_share: 0.1, ttft_ms: 3000, tpot_ms: 50 },
    ...{ traffic_shape: "office_hours", peak_to_average: 2.5 },
  },
  Agent: {
    ...UNSET,
    input_len: 30_000,
    output_len: 800,
    prefix_hit_share: 0.85,
    ttft_ms: 2000,
    latency_percentile: 0.95,
  },
  Batch: { ...UNSET, input_len: 4000, output_len: 500, traffic_shape: "flat" },
};
