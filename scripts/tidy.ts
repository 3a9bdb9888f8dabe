// Runs clang-tidy on every file of a build, skipping those that passed with the same text, headers, flags and checks.
import { exec } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative } from "node:path";
import { promisify } from "node:util";

interface Unit {
  directory: string;
  command: string;
  file: string;
}

const [build, cache] = process.argv.slice(2);
const root = process.cwd();
const shell = (command: string, cwd = root) => promisify(exec)(command, { cwd, maxBuffer: 1 << 28 });
const checker = (await shell("clang-tidy --version")).stdout + readFileSync(".clang-tidy", "utf8");

async function fingerprint({ directory, command }: Unit): Promise<string> {
  const { stdout: rule } = await shell(command.replace(/ -o \S+ -c /, " -MM "), directory);
  const files = rule.match(/(?:\\ |[^\s\\])+/g)?.slice(1) ?? [];
  const hash = createHash("sha256").update(checker).update(command.replaceAll(root, ""));
  for (const file of files) hash.update(readFileSync(file.replaceAll("\\ ", " ")));
  return hash.digest("hex");
}

async function check(unit: Unit): Promise<void> {
  const file = relative(root, unit.file);
  try {
    const passed = join(cache, await fingerprint(unit));
    if (existsSync(passed)) return;
    const started = performance.now();
    await shell(`clang-tidy --quiet --extra-arg=-Wno-unknown-warning-option -p ${build} ${file}`);
    writeFileSync(passed, "");
    console.log(`${file}: ${Math.round((performance.now() - started) / 1000)} s`);
  } catch (fault) {
    const { stdout, message } = fault as Error & { stdout?: string };
    console.log(`${file}: FAILED\n${stdout || message}`);
    process.exitCode = 1;
  }
}

const units: Unit[] = JSON.parse(readFileSync(join(build, "compile_commands.json"), "utf8"));
const isOurs = ({ file }: Unit) => !relative(root, file).startsWith("build/") || file.includes("/units/");
const queue = units.filter(isOurs).values();
mkdirSync(cache, { recursive: true });
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (const unit of queue) await check(unit);
  }),
);
