import assert from "node:assert/strict";
import { closeSync, existsSync, openSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { attempt, builtCommand, quotes, scratch } from "./support.js";

const scenario = JSON.stringify(quotes);
const flopcost = (cwd, args, more) => attempt(process.execPath, [builtCommand, ...args], { cwd, ...more });

test("a page is never written over its own scenario", (context) => {
  const folder = scratch(context, { "mine.json": scenario });
  symlinkSync("mine.json", join(folder, "alias.html"));
  for (const out of ["mine.json", "./mine.json", "alias.html"]) {
    const { status, stderr } = flopcost(folder, ["page", "mine.json", "--out", out]);
    assert.equal(status, 2);
    assert.match(stderr, /is the scenario itself/);
  }
  assert.equal(readFileSync(join(folder, "mine.json"), "utf8"), scenario);
});

test("a write that fails part-way leaves the old page whole", (context) => {
  const folder = scratch(context, { "mine.json": scenario, "old.html": "The old page" });
  const limited = ["-c", 'trap "" XFSZ; ulimit -f 64; exec "$@"', "-", process.execPath, builtCommand];
  const { status, stderr } = attempt("bash", [...limited, "page", "mine.json", "--out", "old.html"], { cwd: folder });
  assert.equal(status, 1);
  assert.match(stderr, /^flopcost: cannot write old.html: .*\n$/);
  assert.equal(readFileSync(join(folder, "old.html"), "utf8"), "The old page");
  assert.deepEqual(readdirSync(folder).sort(), ["mine.json", "old.html"]);
});

test("--out - is standard output", (context) => {
  const folder = scratch(context, { "mine.json": scenario });
  assert.match(flopcost(folder, ["page", "mine.json", "--out", "-"]).stdout, /^<!doctype html>/i);
  assert.deepEqual(readdirSync(folder), ["mine.json"]);
});

test("a full disk is reported in one line", { skip: !existsSync("/dev/full") }, (context) => {
  const full = openSync("/dev/full", "w");
  context.after(() => closeSync(full));
  const folder = scratch(context, { "mine.json": scenario });
  const { status, stderr } = flopcost(folder, ["evaluate", "mine.json"], { stdio: ["ignore", full, "pipe"] });
  assert.deepEqual([status, stderr], [1, "flopcost: cannot write the answer: the disk is full\n"]);
});
