import { existsSync } from "node:fs";
import { basename } from "node:path";
import { refusal } from "../faults.ts";
import {
  type Answers,
  bundledCatalog,
  compareBill,
  createEngine,
  importFileAsync,
  type Question,
  type Reading,
  type Refused,
} from "../index.ts";
import { modelText } from "./answer-text.ts";
import { wholeFlag } from "./arguments.ts";
import {
  accepted,
  type Command,
  type Flag,
  type Flags,
  InputError,
  type Output,
  output,
  UsageError,
} from "./command.ts";
import { readBytes } from "./files.ts";
import { blocks } from "./format.ts";
import {
  architectureText,
  billText,
  columnsText,
  measurementText,
  pricesText,
  trafficText,
  usageText,
} from "./import-text.ts";

/** The flag that answers each question an importer can ask. */
const ANSWERS: Record<keyof Answers, Flag & { name: string; choices?: string[] }> = {
  columns: {
    name: "columns",
    value: "COLUMN=ROLE[:UNIT];...",
    help: 'what columns hold, by heading or number: "Busy=nodes; 4=price:gpu hour"',
  },
  sheet: { name: "sheet", value: "NAME", help: "which sheet of a workbook to read" },
  decimal: { name: "decimal", choices: ["point", "comma"], help: "the decimal mark" },
  dateOrder: { name: "date-order", choices: ["day_first", "month_first"], help: "how to read 03/04/2026" },
  provider: { name: "provider", value: "NAME", help: "whose prices these are" },
  instance: { name: "instance", value: "NAME", help: "which instance type they are for" },
  priceUnit: { name: "price-unit", value: "UNIT", help: 'what a price is for, such as "gpu hour" or "node month"' },
  currency: { name: "currency", value: "CODE", help: "the currency of prices that name none" },
  perUsd: { name: "per-usd", value: "RATE", help: 'what one US dollar buys: 0.9, or "EUR=0.9; GBP=0.75"' },
  remarks: { name: "remarks", choices: ["apply", "ignore"], help: "whether terms in titles and footnotes hold" },
  a100: { name: "a100", choices: ["40", "80"], help: "the GB of an A100 whose row does not say" },
  series: {
    name: "series",
    value: "NAME",
    help: 'which series of a usage file to read, or "sum"; which run of a benchmark',
  },
  gaps: { name: "gaps", choices: ["skip", "idle"], help: "what time with no samples means" },
  outliers: { name: "outliers", choices: ["keep", "drop"], help: "what to do with a value far above the rest" },
  perNode: { name: "per-node", value: "N", help: "the accelerators in a node, where usage counts nodes" },
  busyWatts: { name: "busy-watts", value: "W", help: "the power above which an accelerator is in use" },
  accelerators: {
    name: "accelerators",
    value: "N",
    help: "how many a measurement ran on, or a percentage is a share of",
  },
  tokensPerStep: { name: "tokens-per-step", value: "N", help: "for a training log that counts only steps" },
};

function answersIn(flags: Flags): Answers {
  const given = Object.entries(ANSWERS).filter(([, { name }]) => name in flags);
  for (const [, { name, choices }] of given) {
    if (choices?.includes(flags[name] ?? "") === false) throw new UsageError(`--${name} takes ${choices.join(" or ")}`);
  }
  return Object.fromEntries(given.map(([option, { name }]) => [option, flags[name]]));
}

function withFlag({ option, prompt, choices }: Question): string {
  const values = choices.map((choice) => JSON.stringify(choice.value)).join(" or ") || ANSWERS[option].value;
  return `${prompt} Answer with --${ANSWERS[option].name} ${values}.`;
}

function refuse(refused: Refused): InputError {
  const { question, columns } = refused;
  // A fault in an answer is at its option, which here is a flag.
  const errors = refused.errors.map(({ path, message }) => {
    return { path: Object.hasOwn(ANSWERS, path) ? `--${ANSWERS[path as keyof Answers].name}` : path, message };
  });
  if (columns && question?.option !== "columns") {
    const read = columns
      .filter(({ role }) => role !== "ignore")
      .slice(0, 12)
      .map(({ heading, role }) => `${heading}=${role}`);
    errors.push({
      path: "",
      message: `To read the columns otherwise, change their roles: --columns ${JSON.stringify(read.join("; "))}.`,
    });
  }
  if (question) errors.push({ path: "", message: withFlag(question) });
  return new InputError({ ...refused, errors });
}

async function read(file: string, answers: Answers = {}) {
  const name = file === "-" ? undefined : basename(file);
  const imported = await importFileAsync(await readBytes(file), { ...answers, name, catalog: bundledCatalog() });
  if (imported.kind === "refused") throw refuse(imported);
  if (imported.kind === "scenario") throw new InputError(refusal('this is a scenario: try "flopcost evaluate"'));
  return imported;
}

export const importCommand: Command = {
  operand: "FILE",
  help: "Read quotes, prices, usage, jobs, requests, a measured speed, a bill or a model config",
  flags: Object.fromEntries(
    Object.values(ANSWERS).map(({ name, value, choices, help }) => [
      name,
      { value: choices?.join("|") ?? value, help },
    ]),
  ),
  async run(file, flags) {
    const imported = await read(file, answersIn(flags));
    const shown = <T extends Reading>(json: T, text: (json: T) => string): Output => {
      const open = json.adjustments?.filter(({ option }) => !(ANSWERS[option].name in flags)) ?? [];
      return { json, text: () => blocks(text(json), columnsText(json.columns), open.map(withFlag)) };
    };
    switch (imported.kind) {
      case "prices":
        return shown(imported, pricesText);
      case "usage":
        return shown(imported, usageText);
      case "traffic":
        return shown(imported, trafficText);
      case "measurement":
        return shown(imported, measurementText);
      case "bill": {
        const engine = await createEngine();
        return shown({ ...imported, comparison: await compareBill(imported, (run) => engine.evaluate(run)) }, billText);
      }
      case "model":
        return output(imported, architectureText);
    }
  },
};

export const modelCommand: Command = {
  operand: "NAME|FILE",
  help: "Count the parameters and cache of a catalogue model or a Hugging Face config.json",
  flags: { context: { value: "N", help: "also count all that one sequence of N tokens keeps" } },
  async run(operand, flags) {
    const engine = await createEngine();
    const args = "context" in flags ? { context: wholeFlag(flags, "context") } : {};
    const named = engine.model(operand, args);
    const isFile = operand === "-" || /[/\\]|\.json$/i.test(operand) || existsSync(operand);
    if (!isFile || !("errors" in named)) return output(named, modelText);

    const imported = await read(operand);
    if (imported.kind !== "model") throw new InputError(refusal(`this is not a model config (${imported.format})`));
    return output({ ...accepted(engine.model(imported.architecture, args)), notes: imported.notes }, modelText);
  },
};
