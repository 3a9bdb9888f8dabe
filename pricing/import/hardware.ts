import type { Accelerator, Catalog, Instance } from "../types.ts";
import { instanceKey } from "./merge.ts";

export interface Hardware {
  accelerator: string;
  accelerators: number;
}

export const USUAL_NODE = 8;

const ALIASES: [RegExp, string][] = [
  [/^(?:trainium|trn)1?$/, "trainium1"],
  [/^(?:trainium|trn)([23])$/, "trainium$1"],
  [/^(?:inferentia|inf)2$/, "inferentia2"],
  [/^(?:tpu)?v5(?:e|litepod|lite)$/, "tpu-v5e"],
  [/^(?:tpu)?(v[234]|v5p|v6e|v7)$/, "tpu-$1"],
  [/^(?:tpu)?trillium$/, "tpu-v6e"],
  [/^(?:tpu)?(?:v?7x|ironwood)$/, "tpu-v7"],
  [/^cobalt100$/, "cobalt-100"],
  [/^(gb[23]00)nvl(?:36|72)?$/, "$1"],
];
const MAKERS_AND_FORMS =
  /\b(?:nvidia|amd|intel|aws|google|tesla|instinct|[hd]gx|sxm\d?|oam|mega|hbm\w*|gpus?|nodes?|servers?|systems?|instances?|clusters?)\b/g;
/** The names that are told from any other words around them. */
export const KNOWN_CHIP = /(?<![a-wyz\d]|[a-z]x)(gb[23]00|gh200|[hb][1238]00|a100|v100|mi\d{3}[ax]?|l40s?)(?![a-z\d])/i;
const SLICE = /\b(?:mig|vgpu|slices?|fraction\w*|shared|\dg\.\d+gb)\b|\b1\/[2-8]\b/i;
/** Words that make a chip another one than its bare name. */
export const VARIANT = new RegExp(
  String.raw`(?<![a-z])(?:pci[ -]?e(?:xpress)?|nvl|sxm\d?|[hd]gx|oam)(?![a-z\d])|${SLICE.source}`,
  "gi",
);
/** The least memory, in GB, that each whole chip is sold with. */
const WHOLE_GB: Record<string, number> = {
  a100: 40,
  h100: 80,
  h200: 141,
  gh200: 96,
  b200: 180,
  b300: 262,
  mi300x: 192,
  l40s: 48,
  l40: 48,
};

/** The first amount of memory in a description that is not said to be the host's. */
export function memoryIn(text: string): number | undefined {
  const found =
    /(?<![\d.])(\d{1,3}) ?(?:gi?b|g)(?![a-z\d/]|\.\d| ?(?:of )?(?:system |host |cpu )?(?:ram|ssd|nvme|disk|storage|ddr|ib\b|infini|eth|net|roce|per s))/i.exec(
      text,
    );
  return found ? Number(found[1]) : undefined;
}

/**
 * A chip's catalogue id from the way that sellers write it, or undefined for an A100 whose memory is not given.
 * PCIe and NVL cards are slower than the SXM parts in the catalogue, and a slice is a part of one, so they keep ids of
 * their own. `details` is anything else that is said of the machine.
 */
export function chipId(name: string, memoryGb?: number, details = ""): string | undefined {
  const spell = (text: string) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\d]+/gu, " ")
      .replace(/pci ?e(?:xpress)?/g, "pcie")
      .replace(/(\d)(sxm|pcie|nvl\b)/g, "$1 $2");
  const spaced = spell(name);
  const rest = spaced.replace(MAKERS_AND_FORMS, " ").replace(/\b\d+ ?gi?b\b|\b(?:pcie|nvl|mig|vgpu|slice)\b/g, "");
  const bare = KNOWN_CHIP.exec(spaced)?.[1] ?? rest.replace(/ /g, "");
  const alias = ALIASES.find(([pattern]) => pattern.test(bare));
  const chip = alias ? bare.replace(...alias) : bare.slice(0, 40);
  const memory = memoryIn(name) ?? (Number(/\ba100 (40|80)\b/.exec(spaced)?.[1]) || memoryGb) ?? memoryIn(details);
  const isSmall = memory !== undefined && memory < 0.8 * WHOLE_GB[chip];
  if (isSmall || SLICE.test(name) || SLICE.test(details.replace(/shared/gi, "")))
    return `${chip}-${isSmall ? `${memory}gb` : "slice"}`;
  const hasOneForm = /^(?:gb[23]00|l40?s?|a10g?)$/.test(chip);
  // A module's description may go on to name PCIe disks, so those do not count, and the first form that is named does.
  const form = /\b(pcie(?!\d? (?:gen ?\d |\d 0 )?(?:nvme|ssd|disk|nic))|nvl|sxm)\d?\b/.exec(
    `${spaced} ${spell(details)}`,
  )?.[1];
  const card = chip === "h100" && memory === 94 ? "nvl" : form;
  const suffix = !hasOneForm && (card === "pcie" || card === "nvl") ? `-${card}` : "";
  if (chip !== "a100") return chip + suffix;
  return memory ? `a100-${memory > 60 ? 80 : 40}${suffix}` : undefined;
}

const awsSizes = (size: string) => ({ "12": 4, "24": 4, "48": 8 })[size] ?? 1;

/** The providers' naming schemes: a pattern, the chip, and its count from the pattern's one group. */
const FAMILIES: [RegExp, string, number | ((size: string) => number)][] = [
  [/^p2\.(8|16|)xlarge$/, "k80", (size) => Number(size) || 1],
  [/^p3(?:dn)?\.(2|8|16|24)xlarge$/, "v100", (size) => Math.min(8, Number(size) / 2)],
  [/^g3s?\.(4|8|16|)xlarge$/, "m60", (size) => Number(size) / 4 || 1],
  [/^g4dn\.metal$/, "t4", 8],
  [/^g5\.(\d*)xlarge$/, "a10g", awsSizes],
  [/^g6\.(\d*)xlarge$/, "l4", awsSizes],
  [/^g6e\.(\d*)xlarge$/, "l40s", awsSizes],
  [/^g4dn\.(\d*)xlarge$/, "t4", (size) => (size === "12" ? 4 : 1)],
  [/^inf2\.(8|24|48|)xlarge$/, "inferentia2", (size) => ({ "24": 6, "48": 12 })[size] ?? 1],
  [/^trn1n?\.(2|32)xlarge$/, "trainium1", (size) => Number(size) / 2],
  [/^trn2\.(3|48)xlarge$/, "trainium2", (size) => Number(size) / 3],
  [/^p4d\.24xlarge$/, "a100-40", 8],
  [/^p4de\.24xlarge$/, "a100-80", 8],
  [/^p5\.(4|48)xlarge$/, "h100", (size) => (size === "4" ? 1 : 8)],
  [/^p5en?\.48xlarge$/, "h200", 8],
  [/^p6-b200\.48xlarge$/, "b200", 8],
  [/^p6-b300\.48xlarge$/, "b300", 8],
  [/^standard_nc(6|12|24)r?s_v3$/, "v100", (cores) => Number(cores) / 6],
  [/^standard_nv(12|24|48)s_v3$/, "m60", (cores) => Number(cores) / 12],
  [/^standard_nc(4|8|16|64)as_t4_v3$/, "t4", (cores) => (cores === "64" ? 4 : 1)],
  [/^standard_nv(36|72)adm?s_a10_v5$/, "a10", (cores) => Number(cores) / 36],
  [/^standard_nc(24|48|96)ads_a100_v4$/, "a100-80-pcie", (cores) => Number(cores) / 24],
  [/^standard_ncc?(40|80)adi?s_h100_v5$/, "h100-nvl", (cores) => Number(cores) / 40],
  [/^standard_nd96asr_v4$/, "a100-40", 8],
  [/^standard_nd96amsr?_a100_v4$/, "a100-80", 8],
  [/^standard_nd96isr?_h100_v5$/, "h100", 8],
  [/^standard_nd96isr?_h200_v5$/, "h200", 8],
  [/^standard_nd96isr?_mi300x_v5$/, "mi300x", 8],
  [/^standard_nd128isr_ndr_gb200_v6$/, "gb200", 4],
  [/^a2-(?:high|mega)gpu-(\d+)g$/, "a100-40", Number],
  [/^a2-ultragpu-(\d+)g$/, "a100-80", Number],
  [/^a3-(?:high|mega|edge)gpu-(\d+)g(?:-nolssd)?$/, "h100", Number],
  [/^a3-ultragpu-(\d+)g(?:-nolssd)?$/, "h200", Number],
  [/^a4-highgpu-(\d+)g$/, "b200", Number],
  [/^g2-standard-(\d+)$/, "l4", (cores) => ({ "24": 2, "48": 4, "96": 8 })[cores] ?? 1],
  // The names of TPU slices count cores, two to a chip, except for v5e and v6e.
  [/^tpu-v2-(\d+)$/, "tpu-v2", (cores) => Number(cores) / 2],
  [/^tpu-v3-(\d+)$/, "tpu-v3", (cores) => Number(cores) / 2],
  [/^tpu-v4-(\d+)$/, "tpu-v4", (cores) => Number(cores) / 2],
  [/^tpu-v5p-(\d+)$/, "tpu-v5p", (cores) => Number(cores) / 2],
  [/^tpu-v5litepod-(\d+)$/, "tpu-v5e", Number],
  [/^tpu-v6e-(\d+)$/, "tpu-v6e", Number],
];

function fromName(instance: string): Hardware | undefined {
  // Azure's pages and bills write Standard_NC24ads_A100_v4 as NC24ads A100 v4.
  const spelled = instance
    .toLowerCase()
    .replaceAll(" ", "_")
    .replace(/^(?=n[cdv]\d)/, "standard_");
  for (const [pattern, accelerator, count] of FAMILIES) {
    const found = pattern.exec(spelled);
    if (found) return { accelerator, accelerators: typeof count === "number" ? count : count(found[1] ?? "") };
  }
  return undefined;
}

/** Lets the engine charge for porting between makers, even for a chip that it has no figures for. */
export function softwareOf(id: string): string | undefined {
  if (id.startsWith("tpu")) return "xla";
  if (/^(?:mi\d|radeon)/.test(id)) return "rocm";
  if (/^(?:trainium|inferentia)/.test(id)) return "neuron";
  return /^(?:rtx|gtx|g[bh]\d|[abhklmptv]\d)/.test(id) ? "cuda" : undefined;
}

/** What the bundled catalogue and the providers' naming schemes say about instances and chips. */
export class Known {
  private readonly instances = new Map<string, Instance>();
  private readonly chips = new Map<string, Accelerator>();
  private readonly providers = new Map<string, string>();
  private readonly listPrices = new Map<string, number | undefined>();
  private readonly named = new Map<string, Hardware | undefined>();

  constructor(catalog: Catalog = {}) {
    for (const chip of catalog.accelerators ?? []) this.chips.set(chip.id, chip);
    for (const instance of catalog.instances ?? []) {
      this.instances.set(instanceKey(instance.provider, instance.name), instance);
      this.providers.set(instance.provider.toLowerCase(), instance.provider);
    }
  }

  chip(id: string): Accelerator | undefined {
    return this.chips.get(id);
  }

  /** Without a catalogue, no chip can be called new. */
  isNewChip(id: string): boolean {
    return this.chips.size > 0 && !this.chips.has(id);
  }

  /** The catalogue's spelling. */
  provider(name: string): string {
    return this.providers.get(name.toLowerCase()) ?? name;
  }

  instance(provider: string, name: string): Instance | undefined {
    return this.instances.get(instanceKey(provider, name));
  }

  hardware(provider: string, name: string): Hardware | undefined {
    const key = `${provider}\n${name}`;
    if (!this.named.has(key)) {
      const found = this.instance(provider, name) ?? fromName(name);
      this.named.set(key, found && { accelerator: found.accelerator, accelerators: found.accelerators });
    }
    return this.named.get(key);
  }

  /** The provider's lowest on-demand list price for one such chip, in this region if it has one there. */
  listPricePerChip(provider: string, chip: string, region: string): number | undefined {
    const key = [provider, chip, region].join();
    if (this.listPrices.has(key)) return this.listPrices.get(key);
    const prices = [...this.instances.values()]
      .filter((instance) => instance.provider === provider && instance.accelerator === chip)
      .flatMap(({ offers, accelerators }) =>
        offers
          .filter((offer) => offer.purchase === "on_demand" && offer.usd_per_node_hour)
          .map((offer) => ({ local: offer.region === region, usd: (offer.usd_per_node_hour ?? 0) / accelerators })),
      );
    const near = prices.some(({ local }) => local) ? prices.filter(({ local }) => local) : prices;
    this.listPrices.set(key, near.length > 0 ? Math.min(...near.map(({ usd }) => usd)) : undefined);
    return this.listPrices.get(key);
  }
}
