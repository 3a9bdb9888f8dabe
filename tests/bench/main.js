// Prints the speed figures as a Markdown table. A miss is reported, not failed: timing is no test.
import { availableParallelism, cpus, loadavg } from "node:os";
import { blocking } from "./blocking.js";
import { engine, memory, scaling } from "./engine.js";
import { importing } from "./importing.js";
import { opening } from "./opening.js";
import { plans } from "./plans.js";
import { typing } from "./typing.js";

const PARTS = { opening, typing, blocking, importing, engine, plans, memory, scaling };
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (!names.every((name) => Object.hasOwn(PARTS, name))) {
  console.error(`Choose parts from: ${Object.keys(PARTS).join(" ")}`);
  process.exit(2);
}

const machine = `${cpus()[0].model}, ${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)}`;
console.log(`${machine}, Node ${process.version}. Times are medians unless stated.\n`);
console.log("| What | Measured | Target | Met |\n|---|---|---|---|");
for (const name of names) {
  for await (const { what, value, unit, target } of PARTS[name]()) {
    const measured = value.toFixed(value < 100 ? 1 : 0);
    const judged = target === undefined ? " | " : `${target} ${unit} | ${value <= target ? "yes" : "NO"}`;
    console.log(`| ${what} | ${measured} ${unit} | ${judged} |`);
  }
}
