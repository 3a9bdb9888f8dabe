// The longest files that the importers take.
import { importFile } from "../../pricing/import/index.ts";

const START = Date.UTC(2022, 0, 1);
const time = (minutes) => new Date(START + minutes * 60_000).toISOString().slice(0, 19);

/** Each has its header and its nth row. The quotes are a daily history of 2,000 offers. */
const TABLES = {
  usage: ["time,gpus", (n) => `${time(n)},${n % 1440 < 360 ? 64 : 8}`],
  jobs: ["Start|End|AllocTRES", (n) => `${time(n)}|${time(n + 1 + (n % 600))}|gres/gpu=${1 + (n % 8)}`],
  quotes: [
    "date,provider,gpu,region,price_usd_per_gpu_hour",
    (n) =>
      `${time(1440 * Math.floor(n / 2000)).slice(0, 10)},Seller ${n % 100},H100,r${Math.floor(n / 100) % 20},${2 + (n % 97) / 100}`,
  ],
};

function seconds([header, row], rows) {
  const thousand = (_, at) => Buffer.from(Array.from({ length: 1000 }, (_, n) => `\n${row(1000 * at + n)}`).join(""));
  const file = Buffer.concat([Buffer.from(header), ...Array.from({ length: rows / 1000 }, thousand)]);
  const started = performance.now();
  const imported = importFile(file);
  if (imported.kind === "refused") throw new Error(imported.errors[0].message);
  return (performance.now() - started) / 1000;
}

export function* importing() {
  for (const [name, table] of Object.entries(TABLES)) {
    const [tenth, whole] = [seconds(table, 200_000), seconds(table, 2_000_000)];
    yield { what: `Importing two million rows of ${name}, once`, unit: "s", target: 10, value: whole };
    yield { what: "That over the time for a tenth of them", unit: "x", target: 12, value: whole / tenth };
  }
}
