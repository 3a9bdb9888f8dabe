import version from "flopcost:version";
import { createEngine } from "../index.ts";
import { ANALYSES } from "./analyses.ts";
import { commandHelp, generalHelp, parseArguments, synopsis } from "./arguments.ts";
import { type Command, InputError, output, UsageError } from "./command.ts";
import { cannot } from "./files.ts";
import { printable } from "./format.ts";
import { importCommand, modelCommand } from "./imports.ts";
import { pageCommand, serveCommand } from "./site.ts";

const pretty = (value: unknown) => JSON.stringify(value, null, 2);

const COMMANDS: Record<string, Command> = {
  ...ANALYSES,
  model: modelCommand,
  import: importCommand,
  page: pageCommand,
  serve: serveCommand,
  schema: {
    help: "Print the JSON Schema of a scenario",
    run: async () => output((await createEngine()).schema(), pretty),
  },
};

const print = (text: string) => process.stdout.write(`${text}\n`);
const complain = (text: string) => process.stderr.write(`${printable(text)}\n`);

async function run(name: string, args: string[]): Promise<number> {
  const command = COMMANDS[name];
  const json = args.includes("--json");
  try {
    const { operand, flags } = parseArguments(command, args);
    const answer = await command.run(operand, flags);
    if (json) print(pretty(answer.json));
    else print(answer.verbatim ? answer.text() : printable(answer.text()));
    return 0;
  } catch (fault) {
    if (fault instanceof UsageError) {
      complain(`flopcost: ${fault.message}\nUsage: flopcost ${synopsis(name, command)}`);
      return 2;
    }
    if (!(fault instanceof InputError)) throw fault;
    if (json) print(pretty(fault.faults));
    else complain(fault.message.replace(/^/gm, "flopcost: "));
    return 1;
  }
}

async function main(args: string[]): Promise<number> {
  const name = args.find((arg) => Object.hasOwn(COMMANDS, arg));
  if (args[0] === "help" || args.includes("--help") || args.includes("-h")) {
    print(name ? commandHelp(name, COMMANDS[name]) : generalHelp(COMMANDS));
    return 0;
  }
  if (args[0] === "--version") {
    print(version);
    return 0;
  }
  if (name && name === args[0]) return run(name, args.slice(1));
  complain(`${args.length > 0 ? `flopcost: no command "${args[0]}"\n\n` : ""}${generalHelp(COMMANDS)}`);
  return 2;
}

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on("error", (fault: NodeJS.ErrnoException) => {
  if (fault.code === "EPIPE") return;
  complain(`flopcost: ${cannot("write the answer", fault).message}`);
  process.exit(1);
});

// Not process.exit(), which would cut off output still queued for a pipe.
process.exitCode = await main(process.argv.slice(2));
