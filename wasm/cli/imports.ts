import { existsSync } from "node:fs";
import { basename } from "node:path";
import { refusal } from "../faults.ts";
import {
  type Answers,
  bundledCatalog,
  createEngine,
  type ImportedModel,
  type ImportedPrices,
  type ImportedUsage,
  importFile,
  type Refused,
  type Skipped,
} from "../index.ts";
import { rate } from "../wording/format.ts";
import { shapeRows } from "../wording/model.ts";
import { modelText } from "./answer-text.ts";
import { wholeFlag } from "./arguments.ts";
import { accepted, type Command, type Flag, type Flags, InputError, output, UsageError } from "./command.ts";
import { readBytes } from "./files.ts";
import { blocks, money, number, percent, table, tableOf } from "./format.ts";

/** The flag that answers each question an importer can ask. */
const ANSWERS: Record<keyof Answers, Flag & { name: string; choices?: string[] }> = {
  decimal: { name: "decimal", choices: ["point", "comma"], help: "the decimal mark" },
  dateOrder: { name: "date-order", choices: ["day_first", "month_first"], help: "how to read 03/04/2026" },
  provider: { name: "provider", value: "NAME", help: "whose prices these are" },
  series: { name: "series", value: "NAME", help: 'which series of a usage file to read, or "sum"' },
  priceUnit: { name: "price-unit", value: "UNIT", help: 'what a price is for, such as "gpu hour" or "node month"' },
};

function answersIn(flags: Flags): Answers {
  const given = Object.entries(ANSWERS).filter(([, { name }]) => name in flags);
  for (const [, { name, choices }] of given) {
    if (choices?.includes(flags[name] ?? "") === false) throw new UsageError(`--${name} takes ${choices.join(" or ")}`);
  }
  return Object.fromEntries(given.map(([option, { name }]) => [option, flags[name]]));
}

function refuse(refused: Refused): InputError {
  if (!refused.question) return new InputError(refused);
  const { option, prompt, choices } = refused.question;
  const values = choices.map((choice) => JSON.stringify(choice.value)).join(" or ") || ANSWERS[option].value;
  const advice = refusal(`${prompt} Answer with --${ANSWERS[option].name} ${values}.`);
  return new InputError({ ...refused, errors: [...refused.errors, ...advice.errors] });
}

async function read(file: string, answers: Answers = {}) {
  const name = file === "-" ? undefined : basename(file);
  const imported = importFile(await readBytes(file), { ...answers, name, catalog: bundledCatalog() });
  if (imported.kind === "refused") throw refuse(imported);
  if (imported.kind === "scenario") throw new InputError(refusal('this is a scenario: try "flopcost evaluate"'));
  return imported;
}

const skippedLines = (skipped: Skipped[]) =>
  skipped.map(({ count, reason, where }) => `Skipped ${number(count)}: ${reason} (${where})`);

function pricesText({ format, offers, servers, skipped, notes }: ImportedPrices): string {
  const seller = {
    Provider: (item: { provider: string }) => item.provider,
    Chips: (item: { accelerators: number; accelerator: string }) => `${item.accelerators} x ${item.accelerator}`,
  };
  return blocks(
    `${format}. Prices read: ${number(offers.length + servers.length)}.`,
    tableOf(offers, {
      ...seller,
      Instance: (offer) => offer.instance,
      Region: (offer) => offer.region,
      Purchase: (offer) => offer.purchase,
      Months: (offer) => number(offer.term_months),
      "Per node-hour": (offer) => rate(offer.usd_per_node_hour),
    }),
    tableOf(servers, { ...seller, "Per server": (server) => money(server.usd_per_node) }),
    skippedLines(skipped),
    notes,
  );
}

function usageText({ format, span, peak, mean, demand, gaps, skipped, notes }: ImportedUsage): string {
  return blocks(
    `${format}: ${number(span.samples)} samples, ${span.from} to ${span.to}. Peak ${number(peak)}, mean ${number(mean)}.`,
    tableOf(demand, { Accelerators: (level) => number(level.accelerators), Time: (level) => percent(level.share) }),
    gaps.map((gap) => `No samples for ${number(gap.hours)} hours, ${gap.from} to ${gap.to}`),
    skippedLines(skipped),
    notes,
  );
}

function architectureText({ format, name, architecture, notes }: ImportedModel): string {
  return blocks(`${format}: ${name}`, table(shapeRows(architecture)), notes);
}

export const importCommand: Command = {
  operand: "FILE",
  help: "Read a price list, a quote sheet, a usage series or a model config",
  flags: Object.fromEntries(
    Object.values(ANSWERS).map(({ name, value, choices, help }) => [
      name,
      { value: choices?.join("|") ?? value, help },
    ]),
  ),
  async run(file, flags) {
    const imported = await read(file, answersIn(flags));
    if (imported.kind === "prices") return output(imported, pricesText);
    return imported.kind === "usage" ? output(imported, usageText) : output(imported, architectureText);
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
