import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { createContext, runInContext } from "node:vm";
import { build } from "esbuild";
import { quotes, root, run, scratch, serve } from "./support.js";

const PROGRAM = `
import { createEngine, importFile, isFaults, type Scenario } from "flopcost";
const scenario: Scenario = ${JSON.stringify(quotes)};
createEngine().then((engine) => {
  const result = engine.evaluate(scenario);
  // @ts-expect-error An answer has no options until it is known not to be a refusal.
  result.options;
  if (!isFaults(result)) console.log(result.options[0].total_usd, importFile("").kind);
});`;

function install(context, source) {
  const cwd = scratch(context, {
    "package.json": '{"type": "module"}',
    "program.ts": PROGRAM,
    "quotes.json": JSON.stringify(quotes),
  });
  run("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", source], { cwd });
  return cwd;
}

async function assertCommandWorks(context, cwd) {
  const command = join(cwd, "node_modules/.bin/flopcost");
  const result = JSON.parse(run(command, ["evaluate", "quotes.json", "--json"], { cwd }));
  assert.equal(result.options[0].total_usd, 800);
  assert.ok((await (await fetch(await serve(context, command))).text()).includes('id="flopcost-script"'));
}

test("the packed package works outside the checkout", async (context) => {
  const packs = scratch(context);
  const tarball = run("npm", ["pack", "--ignore-scripts", "--pack-destination", packs], { cwd: root });
  const cwd = install(context, join(packs, tarball.trim().split("\n").at(-1)));
  const compile = { absWorkingDir: cwd, entryPoints: ["program.ts"] };

  await context.test("as a command", (inner) => assertCommandWorks(inner, cwd));

  await context.test("in Node", async () => {
    await build({ ...compile, outfile: "program.js" });
    assert.equal(run("node", ["program.js"], { cwd }), "800 refused\n");
    const schema = 'console.log(Object.keys(require("flopcost/scenario.schema.json").properties))';
    assert.match(run("node", ["--input-type=commonjs", "--eval", schema], { cwd }), /'workload'/);
  });

  await context.test("bundled for a browser, with nothing of Node's in reach", async () => {
    const { outputFiles } = await build({ ...compile, bundle: true, platform: "browser", write: false });
    const printed = await new Promise((resolve) => {
      const console = { log: (...values) => resolve(values), error: resolve };
      runInContext(
        outputFiles[0].text,
        createContext({ console, atob, TextEncoder, TextDecoder, DecompressionStream, Response }),
      );
    });
    assert.deepEqual(printed, [800, "refused"]);
  });

  await context.test("with types that check under either module resolution", () => {
    const programs = ["released.ts", "typed-inputs.ts"];
    for (const name of programs) cpSync(join(root, "tests/package/consumer", name), join(cwd, name));
    for (const module of ["nodenext", "preserve"]) {
      const settings = ["--strict", "--noEmit", "--module", module];
      run(join(root, "node_modules/.bin/tsc"), [...settings, "program.ts", ...programs], { cwd });
    }
  });
});

test("installing from a git URL builds the package", async (context) => {
  // A copy of the working tree, so that uncommitted changes are tested too.
  const cwd = scratch(context);
  const files = run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: root }).split("\0");
  for (const file of files.filter((name) => name && existsSync(join(root, name))))
    cpSync(join(root, file), join(cwd, file));
  run("git", ["init"], { cwd });
  run("git", ["add", "."], { cwd });
  run("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--no-gpg-sign", "-m", "Copy"], {
    cwd,
  });
  await assertCommandWorks(context, install(context, `git+${pathToFileURL(cwd)}`));
});
