import assert from "node:assert/strict";
import { test } from "node:test";
import { lines, read, refused } from "./support.ts";

const START = Date.UTC(2026, 2, 2);
const pick = (from, ...keys) => keys.map((key) => from[key]);

test("a request trace gives the mean rate and lengths, and the busiest hour", () => {
  // One request a minute for four hours, and 119 more in one minute of the second hour.
  const times = [
    ...Array.from({ length: 241 }, (_, minute) => minute * 60_000),
    ...Array.from({ length: 119 }, (_, at) => 3_600_001 + at),
  ];
  const requests = times.map((ms, at) => ({
    timestamp: START + ms,
    input_length: at % 2 ? 1000 : 3000,
    output_length: 200,
  }));
  const table = lines("TIMESTAMP,ContextTokens,GeneratedTokens", ...requests.map((each) => Object.values(each).join()));
  for (const file of [table, table.toUpperCase(), requests, lines(...requests.map((each) => JSON.stringify(each)))]) {
    const traffic = read("traffic", file);
    assert.deepEqual(
      pick(traffic, "requests_per_second", "input_len", "output_len", "busiest_minute_requests"),
      [0.025, 2000, 200, 120],
    );
    assert.equal(traffic.peak_to_average.toFixed(6), (179 / 90).toFixed(6));
  }
});

test("rows that sum up many requests are not taken for single ones", () => {
  const hours = ["2026-03-02 00:00", "2026-03-02 01:00", "2026-03-02 02:00"];
  refused(
    lines("time,input_tokens,output_tokens", ...hours.map((hour) => `${hour},7200000,720000`)),
    /may sum up many requests/,
  );
  const file = lines("time,requests,input_tokens,output_tokens", ...hours.map((hour) => `${hour},7200,7200000,720000`));
  refused(file, /does not say its unit/);
  const traffic = read("traffic", file, { columns: "3=input_tokens:in all; 4=output_tokens:in all" });
  assert.deepEqual(
    pick(traffic, "requests_per_second", "input_len", "output_len", "peak_to_average"),
    [2, 1000, 100, 1],
  );
});

test("a serving benchmark gives its output rate, and each chip's once their number is known", () => {
  const saved = {
    completed: 100,
    total_input_tokens: 50_000,
    total_output_tokens: 12_000,
    output_throughput: 1200,
    total_token_throughput: 6200,
  };
  const printed = lines(
    "============ Serving Benchmark Result ============",
    "Successful requests:                     100",
    "Total input tokens:                      50000",
    "Total generated tokens:                  12000",
    "Output token throughput (tok/s):         1200.00",
    "Peak output token throughput (tok/s):    2000.00",
    "Total Token throughput (tok/s):          6200.00",
  );
  for (const file of [
    saved,
    printed,
    printed.replaceAll(" ", "\u00a0"),
    printed.replace("1200.00", "\u001b[32m$&\u001b[0m"),
  ]) {
    const measured = read("measurement", file);
    assert.deepEqual(pick(measured, "output_tokens_per_s", "input_len", "output_len", "tokens_per_s_per_accelerator"), [
      1200,
      500,
      120,
      undefined,
    ]);
    assert.equal(
      read("measurement", file, { [measured.adjustments[0].option]: "8" }).tokens_per_s_per_accelerator,
      150,
    );
  }
  refused(saved, /not a number above zero/, { accelerators: "0" });
});

test("of a GuideLLM sweep, the fastest run is read unless another is chosen", () => {
  const benchmarks = [300, 900, 600].map((mean) => ({
    metrics: { output_tokens_per_second: { successful: { mean }, total: { mean: 2 * mean } } },
  }));
  assert.equal(read("measurement", { benchmarks }).output_tokens_per_s, 900);
  assert.equal(read("measurement", { benchmarks }, { series: "3" }).output_tokens_per_s, 600);
});

test("a Trainer log gives steps a second, and tokens once a step's are known", () => {
  const state = {
    global_step: 900,
    log_history: [
      { step: 1, loss: 2 },
      { step: 900, train_runtime: 3600, train_steps_per_second: 0.25 },
    ],
  };
  const printed =
    "{'loss': 0.1}\n{'train_runtime': 3600.0, 'train_samples_per_second': 16.0, 'train_steps_per_second': 0.25}";
  for (const file of [state, printed]) {
    assert.deepEqual(pick(read("measurement", file), "steps_per_second", "tokens_per_s"), [0.25, undefined]);
    assert.equal(
      read("measurement", file, { tokensPerStep: "2M", accelerators: 100 }).tokens_per_s_per_accelerator,
      5000,
    );
  }
  refused({ log_history: [{ step: 1 }] }, /written when the run ends/);
});

test("a Megatron log gives the steady steps at its full batch", () => {
  const step = (ms, batch, more = "") =>
    `[2026-03-02 10:00:00] iteration 9/ 99 |${more} elapsed time per iteration (ms): ${ms} | global batch size:   ${batch} |`;
  const log = (more) => lines(step(500, 16, more), step(60_000, 64, more), step(1900, 64, more), step(2100, 64, more));
  // 64 sequences of 4,096 tokens in 2 seconds.
  assert.equal(read("measurement", log(" consumed samples: 1000 | consumed tokens: 4096000 |")).tokens_per_s, 131_072);
  const whole = read("measurement", lines("  seq_length ........ 4096", "  world_size ........ 16", log()));
  assert.equal(whole.tokens_per_s_per_accelerator, 8192);
  assert.deepEqual(pick(read("measurement", log()), "steps_per_second", "tokens_per_s"), [0.5, undefined]);
});
