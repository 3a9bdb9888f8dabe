import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { quotes, root, run, scratch } from "./support.js";

test("another CMake project uses the core through add_subdirectory", (context) => {
  const cwd = scratch(context);
  // With every path made relative, ccache recognises the same work in each new folder.
  const env = { ...process.env, CCACHE_BASEDIR: "/" };
  const consumer = join(root, "tests/package/consumer");
  run("cmake", ["-G", "Ninja", `-DFLOPCOST_DIR=${root}`, "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache", consumer], {
    cwd,
    env,
  });
  run("cmake", ["--build", ".", "--parallel", String(availableParallelism())], { cwd, env });

  const result = JSON.parse(run(join(cwd, "consumer"), [], { input: JSON.stringify(quotes) }));
  assert.equal(result.options[0].total_usd, 800);
  assert.ok(!existsSync(join(cwd, "flopcost/CMakeFiles/flopcost_tests.dir")), "the host does not build our tests");
});
