import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { root } from "../../scripts/build/files.ts";

export { root };
export const builtCommand = join(root, "dist/cli.js");

export const rented = (id, more) => ({
  id,
  kind: "cloud",
  instance: "p5.48xlarge",
  region: "us-east-1",
  purchase: "on_demand",
  ...more,
});

/** Two nodes for ten hours: $800 at $40 a node-hour, and $1,100 at $55. */
export const quotes = {
  version: 1,
  assume: "nothing",
  workload: { kind: "run", hours: 10 },
  options: [rented("low", { nodes: 2, usd_per_node_hour: 40 }), rented("high", { nodes: 2, usd_per_node_hour: 55 })],
};

/** A folder outside the checkout, removed when the test ends. */
export function scratch(context, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "flopcost-"));
  context.after(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

export const attempt = (program, args, options) =>
  spawnSync(program, args, { encoding: "utf8", maxBuffer: 1 << 28, ...options });

/** Runs a program that must succeed, and returns what it printed. */
export function run(program, args, options) {
  const { status, stdout, stderr, error } = attempt(program, args, options);
  assert.equal(status, 0, `${program} ${args.join(" ")}\n${error ?? stdout + stderr}`);
  return stdout;
}

/** Starts `flopcost serve` on a free port, until the test ends, and returns the address that it prints. */
export async function serve(context, command) {
  const server = spawn(command, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  context.after(() => server.kill());
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), once(server, "exit")]);
  assert.match(String(line), /http:\/\/127\.0\.0\.1:\d+\//);
  return line.match(/http\S+/)[0];
}
