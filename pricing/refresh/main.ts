import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { reformat, refresh } from "./refresh.ts";

const USAGE = `Usage: ./dev refresh [options]

Updates pricing/ from the AWS and Azure price feeds, and prints the difference.

  --dry-run       print the difference and change nothing
  --accept-jumps  also take the prices that would be held back as implausible
  --format        only lay the files out after an edit by hand; read no feed
  --mirror URL    fetch https://HOST/PATH from URL/HOST/PATH
  --folder PATH   update the catalogue in this folder

Exit status: 0 if a feed was read, 1 if none was, 2 for bad usage.
`;

function readArguments() {
  const [flag, text] = [{ type: "boolean" }, { type: "string" }] as const;
  const { values } = parseArgs({
    options: { "dry-run": flag, "accept-jumps": flag, format: flag, help: flag, mirror: text, folder: text },
  });
  if (values.mirror !== undefined && !/^https?:\/\/./.test(values.mirror))
    throw new Error("--mirror needs an http or https address.");
  return values;
}

async function main(): Promise<number> {
  const given = readArguments();
  if (given.help) {
    process.stdout.write(USAGE);
    return 0;
  }
  const folder = given.folder ?? fileURLToPath(new URL("..", import.meta.url));
  if (given.format) {
    reformat(folder);
    return 0;
  }
  const { report, feedsRead } = await refresh({
    folder,
    mirror: given.mirror,
    dryRun: given["dry-run"] ?? false,
    acceptJumps: given["accept-jumps"] ?? false,
    today: new Date().toISOString().slice(0, 10),
    timeoutMs: 60_000,
    retryMs: 5_000,
  });
  process.stdout.write(report);
  return feedsRead > 0 ? 0 : 1;
}

process.exitCode = await main().catch((error: Error) => {
  process.stderr.write(`${error.message}\n\n${USAGE}`);
  return 2;
});
