/** Which folder may use which. docs/architecture.md says what each is for. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/build/files.ts";

/** Each uses only those before it. The folders that a `*` stands for do not use one another. */
const TYPESCRIPT = ["pricing", "wasm", "web/ui", "web/store", "web/parts", "web/features/*", "web/app", "scripts"];
const CORE = ["base", "catalog", "performance", "scenario", "cost", "plan", "decide", "explore", "api"].map(
  (layer) => `core/${layer}`,
);

function sourcesUnder(folders, pattern) {
  const paths = folders.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((name) => posix.join(folder, name)),
  );
  return Object.fromEntries(
    paths.filter((path) => pattern.test(path)).map((path) => [path, readFileSync(join(root, path), "utf8")]),
  );
}

/** Pairs of a file and another that it uses. */
const usesIn = (sources, pattern, resolve) =>
  Object.entries(sources).flatMap(([path, text]) =>
    [...text.matchAll(pattern)].map(([, named]) => [path, resolve(path, named)]),
  );

const importsIn = (sources) =>
  usesIn(sources, /(?:^(?:import|export|\})[^"\n]*\bfrom |^@?import |\bimport\()"(\.[^"]*)"/gm, (path, named) =>
    posix.join(posix.dirname(path), named),
  );

const includesIn = (sources) => usesIn(sources, /^#\s*include "([^"]+)"/gm, (_, named) => posix.join("core", named));

function layerOf(path, order) {
  const homes = order.map((layer) => new RegExp(`^${layer.replace("*", "[^/]+")}/`).exec(path)?.[0]);
  const rank = homes.findIndex(Boolean);
  return { rank, home: homes[rank] };
}

function againstOrder(uses, order) {
  return uses
    .filter((pair) => {
      const [user, used] = pair.map((path) => layerOf(path, order));
      return user.rank < 0 || used.rank < 0 || (user.home !== used.home && user.rank <= used.rank);
    })
    .map((pair) => pair.join(" uses "));
}

/** The uses by which a folder comes round to itself, in two steps or more. */
function inCircles(uses) {
  // The package's entry gathers the folders beside it, so it stands apart from its own.
  const steps = uses.map((pair) => pair.map((path) => (path === "wasm/index.ts" ? path : posix.dirname(path))));
  function leads(from, to) {
    const reached = new Set([from]);
    for (const folder of reached) for (const [user, used] of steps) if (user === folder) reached.add(used);
    return reached.has(to);
  }
  return uses
    .filter((_, at) => steps[at][0] !== steps[at][1] && leads(steps[at][1], steps[at][0]))
    .map((pair) => pair.join(" uses "));
}

test("the TypeScript's folders use only those before them, and none comes round to itself", () => {
  const uses = importsIn(sourcesUnder(["pricing", "wasm", "web", "scripts"], /\.(tsx?|css)$/));
  assert.ok(uses.some(([user, used]) => user === "web/app/main.tsx" && used === "wasm/engine.ts"));
  assert.deepEqual(againstOrder(uses, TYPESCRIPT), []);
  assert.deepEqual(inCircles(uses), []);
});

test("the core's folders use only those before them, and none comes round to itself", () => {
  const uses = includesIn(sourcesUnder(["core"], /\.[ch]pp$/));
  assert.deepEqual(new Set(uses.map(([user]) => `core/${user.split("/")[1]}`)), new Set(CORE));
  assert.deepEqual(againstOrder(uses, CORE), []);
  assert.deepEqual(inCircles(uses), []);
});

test("the check finds a use upwards, between features, from a stray folder and in a circle", () => {
  const faultsOf = (sources) => againstOrder(importsIn(sources), TYPESCRIPT);
  assert.deepEqual(faultsOf({ "web/store/a.ts": 'import { b } from "../ui/b.ts";' }), []);
  assert.deepEqual(faultsOf({ "web/ui/a.ts": 'import type {\n  B,\n} from "../store/b.ts";' }), [
    "web/ui/a.ts uses web/store/b.ts",
  ]);
  assert.deepEqual(faultsOf({ "web/features/x/a.ts": 'import "../y/b.css";\nimport "./c.css";' }), [
    "web/features/x/a.ts uses web/features/y/b.css",
  ]);
  assert.deepEqual(faultsOf({ "web/other/a.ts": 'await import("../ui/b.ts");' }), ["web/other/a.ts uses web/ui/b.ts"]);
  assert.deepEqual(
    againstOrder(includesIn({ "core/cost/a.cpp": '#include "base/b.hpp"\n#include "plan/c.hpp"' }), CORE),
    ["core/cost/a.cpp uses core/plan/c.hpp"],
  );

  const line = { "wasm/a.ts": 'export * from "./x/b.ts";', "wasm/x/b.ts": 'import "../y/c.ts";' };
  assert.deepEqual(inCircles(importsIn(line)), []);
  assert.equal(inCircles(importsIn({ ...line, "wasm/y/c.ts": 'import "../d.ts";' })).length, 3);
});
