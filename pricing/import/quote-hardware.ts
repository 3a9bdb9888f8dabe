// The machine that a row of a quote sheet prices.

import type { Accelerator } from "../types.ts";
import { chipId, type Hardware, KNOWN_CHIP, USUAL_NODE, VARIANT } from "./hardware.ts";
import type { Layout } from "./layout.ts";
import type { PriceList } from "./price-list.ts";
import type { Per } from "./quote-terms.ts";
import { question, quoted, RowFault } from "./refusal.ts";
import type { Role } from "./roles.ts";
import type { Row } from "./table.ts";

const SPECIFICATION = ["bf16_tflops", "fp8_tflops", "memory_gb", "memory_gb_per_s", "scaleup_gb_per_s"] as const;
/** "8x H100", "H100 x8" or "H100 (8 GPUs)". */
const COUNT =
  /(?<![\w./])(\d+) ?[xX×*] ?(?=[A-Za-z])|(?<=[\s)]|00)[x×*] ?(\d+)\b(?! ?[GT]B)|(?<![\w./])(\d+)[ -](?:GPU|gpu)s?\b/;

export function positive(layout: Layout, row: Row, role: Role): number | undefined {
  const column = layout.one(role);
  const bare = layout.text(row, role).replace(/^x ?| ?(?:x|gpus?|gbps|gi?b|kw)$/gi, "");
  const value = layout.table.number(row, column, bare);
  if (value === undefined || value > 0) return value;
  throw new RowFault(`${layout.names([column])} must be above zero.`);
}

/** A chip of the user's own, where the row gives its speed. */
function define(layout: Layout, row: Row, list: PriceList, id: string, name: string): void {
  const figure = (role: Role) => positive(layout, row, role);
  if (figure("bf16_tflops") === undefined) return;
  const chip: Accelerator = { id, name, per_node: figure("per_node"), network_gbps: figure("network_gbps") };
  for (const key of SPECIFICATION) chip[key] = figure(key);
  if (chip.scaleup_gb_per_s) chip.scaleup_domain = chip.per_node;
  list.chips.set(id, chip);
}

export function hardwareOf(layout: Layout, row: Row, list: PriceList, provider: string, per: Per): Hardware {
  const instance = layout.text(row, "instance");
  const listed = list.known.hardware(provider, instance);
  const written = (layout.text(row, "chip") || (listed || layout.has("chip") ? "" : instance)).slice(0, 200);
  const texts = (role: Role) => layout.all(role).map((column) => layout.table.text(row, column).slice(0, 500));
  // A note may speak of other machines, so it counts only where it is no more than a variant.
  const notes = texts("note").filter((note) => note.replace(VARIANT, "").trim().length < 12);
  const vram = texts("note").map((note) => /\d+ ?GB(?= VRAM)/i.exec(note) ?? "");
  const details = [...texts("details"), ...texts("tier"), ...notes, ...vram, instance].join(", ");
  const doubtful = layout
    .all("note")
    .find(
      (column, at) =>
        !layout.isChosen(column) && !notes.includes(texts("note")[at]) && /pcie|nvl\b|\bmig\b/i.test(texts("note")[at]),
    );
  if (doubtful !== undefined && `${written} ${details}`.search(VARIANT) < 0) {
    throw layout.ask(
      [doubtful],
      `${quoted(layout.table.text(row, doubtful))} may name a variant of the chip.`,
      ["details", "note"],
      `row ${row.number}`,
    );
  }
  if (new Set(written.toLowerCase().match(new RegExp(KNOWN_CHIP, "gi"))).size > 1)
    throw new RowFault("It names more than one accelerator.");
  const name = written.replace(COUNT, " ").trim();
  const described = [written, ...texts("details").filter((text) => KNOWN_CHIP.test(text))]
    .map((text) => COUNT.exec(text)?.slice(1).find(Boolean))
    .find(Boolean);
  const column = positive(layout, row, "per_node");
  const saysPerNode =
    /node|server|instance/.test(layout.columns[layout.one("per_node")]?.plain ?? "") ||
    layout.isChosen(layout.one("per_node"));
  if (described && column && saysPerNode && Number(described) < column)
    throw new RowFault("It gives two sizes of node.");
  const stated = (saysPerNode && column) || Number(described) || column || listed?.accelerators;

  const memory = positive(layout, row, "memory_gb");
  // A sheet may give the memory of all the node's chips together.
  const each = memory && stated && /a100/i.test(name) && memory >= 40 * stated ? memory / stated : memory;
  const fallback = listed
    ? listed.accelerator.startsWith("a100-80")
      ? 80
      : 40
    : Number(list.options.a100) || undefined;
  const found = name ? (chipId(name, each, details) ?? chipId(name, fallback, details)) : (listed?.accelerator ?? "");
  // An instance's name knows its form where the sheet does not say.
  const accelerator = found && listed?.accelerator.startsWith(`${found}-`) ? listed.accelerator : found;
  if (
    name &&
    chipId(name, each, details) === undefined &&
    !listed &&
    !layout.adjustments.some(({ option }) => option === "a100")
  ) {
    layout.adjustments.push(
      question("a100", "How much memory has an A100 whose row does not say?", { 40: "40 GB", 80: "80 GB" }),
    );
  }
  if (accelerator === undefined) throw new RowFault('An A100 has 40 or 80 GB: write "A100 40GB" or "A100 80GB".');
  if (accelerator === "") throw new RowFault("No accelerator is named.");
  const chip = list.known.chip(accelerator);
  if (!chip) define(layout, row, list, accelerator, name);
  const isFleet = !(saysPerNode && column) && (stated ?? 0) > Math.max(16, chip?.scaleup_domain ?? 72);
  if (stated && !isFleet) {
    if (!Number.isInteger(stated)) throw new RowFault("It is not a whole number of accelerators.");
    return { accelerator, accelerators: stated };
  }
  if (per === "node") throw new RowFault("A price per node needs the number of accelerators in one node.");
  list.notes.add("Where a price per GPU gives no node size, the chip's usual node is assumed.");
  return { accelerator, accelerators: /-(?:slice|\d+gb)$/.test(accelerator) ? 1 : (chip?.per_node ?? USUAL_NODE) };
}
