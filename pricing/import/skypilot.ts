import type { Purchase } from "../types.ts";
import { chipId, type Hardware } from "./hardware.ts";
import type { PriceList } from "./price-list.ts";
import { Refusal, RowFault, visit, type Work } from "./refusal.ts";
import { type Row, squashed, type Table } from "./table.ts";

const PROVIDER_NAMES: [RegExp, string][] = [
  [/^standard_/i, "Azure"],
  [/^[a-z][\w-]*\.(?:\d*x?large|medium|small|micro|nano|metal)/i, "AWS"],
  [/^(?:[a-z]\d[a-z]?-(?:standard|high|ultra|mega|edge)|tpu-v)/i, "GCP"],
  [/^[cg]pu_\d+x_/i, "Lambda"],
  [/^\d+x-.*-\d+-\d+$/i, "Vast.ai"],
];
/** What GCP's files write where a TPU has no price. */
const MISSING_TPU_PRICE = 700;
/** Below this share of the catalogue's list price, a GCP "on-demand" price is taken for a mislabelled discount. */
const LEAST_SHARE_OF_LIST = 0.75;

interface Line {
  where: string;
  instance: string;
  chip: string;
  count?: number;
  memoryGb?: number;
  region: string;
  zone: string;
  on_demand?: number;
  spot?: number;
}

export function isSkyPilotHeader(cells: string[]): boolean {
  const headings = cells.map(squashed);
  const marks = ["instancetype", "acceleratorname", "acceleratorcount", "gpuinfo", "spotprice"];
  return marks.filter((name) => headings.includes(name)).length >= 3;
}

function lineReader(table: Table): (row: Row) => Line {
  const missing = ["InstanceType", "AcceleratorName", "Price", "Region"].find(
    (name) => table.column(squashed(name)) < 0,
  );
  if (missing) throw new Refusal(`The column ${missing} is missing.`);
  const [instance, chip, count, info, region, zone, price, spot] = [
    ...["instancetype", "acceleratorname", "acceleratorcount", "gpuinfo"],
    ...["region", "availabilityzone", "price", "spotprice"],
  ].map((name) => table.column(name));
  // Azure's last column holds an unquoted "V1,V2".
  const last = table.header.filter(Boolean).at(-1) ?? "";
  const width = table.header.length + (squashed(last) === "generation" ? 1 : 0);
  return (row) => {
    table.checkWidth(row, width);
    const mebibytes = /SizeInMiB\W+(\d+)/i.exec(table.text(row, info))?.[1];
    return {
      where: table.text(row, instance) || table.text(row, chip) || `row ${row.number}`,
      instance: table.text(row, instance),
      chip: table.text(row, chip),
      count: table.number(row, count),
      memoryGb: mebibytes ? Number(mebibytes) / 1024 : undefined,
      region: table.text(row, region),
      zone: table.text(row, zone),
      on_demand: table.number(row, price),
      spot: table.number(row, spot),
    };
  };
}

function providerOf(lines: Line[], list: PriceList): string {
  const stated = list.options.provider?.trim();
  if (stated)
    return PROVIDER_NAMES.find(([, name]) => squashed(name) === squashed(stated))?.[1] ?? list.known.provider(stated);
  const names = [...new Set(lines.map(({ instance, chip }) => instance || chip))];
  const found = PROVIDER_NAMES.filter(([pattern]) => names.some((name) => pattern.test(name)));
  if (found.length === 1) return found[0][1];
  throw new Refusal("The instance names do not show whose prices these are: give the provider's name.", "", {
    option: "provider",
    prompt: "Whose prices are these?",
    choices: [],
  });
}

function addLine(line: Line, provider: string, list: PriceList, hardware?: Hardware, note?: string): void {
  const { instance, region, zone } = line;
  const marketplace = provider === "Vast.ai" || undefined;
  const standalone = hardware?.accelerator.startsWith("tpu") ? false : undefined;
  const purchases = (["on_demand", "spot"] satisfies Purchase[]).filter((purchase) => line[purchase]);
  // A line with neither price is still added once, so that it is reported.
  for (const purchase of purchases.length > 0 ? purchases : ["on_demand" as const]) {
    const usd_per_node_hour = line[purchase];
    list.skipped.attempt(line.where, () =>
      list.add({
        provider,
        instance,
        hardware,
        region,
        zone,
        purchase,
        usd_per_node_hour,
        marketplace,
        standalone,
        note,
      }),
    );
  }
}

/** In this format a plain A100 is the 40 GB part, except at Vast.ai, where only GpuInfo tells. */
const a100Gb = (chip: string, stated = 0) => (/a100/i.test(chip) ? Math.max(40, stated) : undefined);

function addMachine(line: Line, provider: string, list: PriceList): void {
  const card = /pcie|nvl(?![a-z\d])/i.exec(line.instance)?.[0] ?? "";
  const accelerator = line.chip && chipId(`${line.chip} ${card}`, a100Gb(line.chip, line.memoryGb));
  const stated = accelerator && line.count ? { accelerator, accelerators: line.count } : undefined;
  const hardware = list.known.hardware(provider, line.instance) ?? stated;
  const sharesName = provider === "Vast.ai" && accelerator?.startsWith("a100-80");
  if (line.instance === "") list.skipped.add(line.where, "No instance type is given.");
  else addLine(sharesName ? { ...line, instance: `${line.instance} (80 GB)` } : line, provider, list, hardware);
}

function addTpu(line: Line, list: PriceList): void {
  const real = (usd?: number) => (usd === MISSING_TPU_PRICE ? undefined : usd);
  if (line.on_demand === MISSING_TPU_PRICE || line.spot === MISSING_TPU_PRICE) {
    list.skipped.add(line.where, `${MISSING_TPU_PRICE} stands in for a missing price.`);
  }
  const slice = { ...line, instance: line.chip, on_demand: real(line.on_demand), spot: real(line.spot) };
  if (slice.on_demand || slice.spot) addLine(slice, "GCP", list, list.known.hardware("GCP", line.chip));
}

function gpuKey(line: Line, chip: string | undefined, count: number | undefined, name: string): string {
  const isMega = chip === "h100" && /mega/i.test(name);
  return [line.region, line.zone, chip, count, isMega].join().toLowerCase();
}

/** GCP prices a host and its GPUs on separate lines, which are added zone by zone. */
function addGcpHost(host: Line, gpus: Map<string, Line>, list: PriceList): void {
  const hardware = list.known.hardware("GCP", host.instance);
  if (!hardware || list.known.chip(hardware.accelerator)?.kind === "cpu") {
    addMachine(host, "GCP", list);
    return;
  }
  const gpu = gpus.get(gpuKey(host, hardware.accelerator, hardware.accelerators, host.instance));
  if (!gpu) throw new RowFault("The file has no price for this host's GPUs in its zone.");
  const sum = (a?: number, b?: number) => (a && b ? a + b : undefined);
  const machine = { ...host, on_demand: sum(host.on_demand, gpu.on_demand), spot: sum(host.spot, gpu.spot) };
  if (!machine.on_demand && !machine.spot) throw new RowFault("The host or its GPUs have an empty or zero price.");
  const listed = list.known.listPricePerChip("GCP", hardware.accelerator, host.region);
  const isTooLow = listed
    ? (machine.on_demand ?? Infinity) < LEAST_SHARE_OF_LIST * listed * hardware.accelerators
    : (gpu.on_demand ?? Infinity) * 0.9 < (gpu.spot ?? 0);
  if (isTooLow) {
    list.skipped.add(
      host.where,
      "The on-demand price of the GPUs is far below GCP's list price, a known fault of these files.",
    );
    machine.on_demand = undefined;
  }
  if (machine.on_demand || machine.spot)
    addLine(machine, "GCP", list, hardware, "Host plus GPUs, without bundled SSD.");
}

function* addGcp(lines: Line[], list: PriceList): Work<void> {
  const gpus = new Map<string, Line>();
  const addAccelerator = (line: Line) => {
    if (/^tpu/i.test(line.chip)) addTpu(line, list);
    else gpus.set(gpuKey(line, chipId(line.chip, a100Gb(line.chip)), line.count, line.chip), line);
  };
  const addHost = (line: Line) => {
    if (line.chip === "") list.skipped.attempt(line.where, () => addGcpHost(line, gpus, list));
    else addMachine(line, "GCP", list);
  };
  yield* visit(lines, (line) => line.instance === "" && addAccelerator(line), [0.65, 0.8]);
  yield* visit(lines, (line) => line.instance !== "" && addHost(line), [0.8, 0.95]);
  list.notes.add(
    "GCP machines are priced as host plus GPUs. The file leaves out bundled SSD, so they are a little low.",
  );
}

export function* readSkyPilot(table: Table, list: PriceList): Work<void> {
  const lines: Line[] = [];
  const read = lineReader(table);
  yield* table.scan((row) => list.skipped.attempt(row.number, () => lines.push(read(row))), [0, 0.65]);
  if (lines.length === 0) return;
  const provider = providerOf(lines, list);
  list.notes.add(`Read as ${provider} prices. This format carries no date, so their age is unknown.`);
  if (provider === "GCP") yield* addGcp(lines, list);
  else yield* visit(lines, (line) => addMachine(line, provider, list), [0.65, 0.95]);
}
