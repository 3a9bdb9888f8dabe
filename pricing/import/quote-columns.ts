import { periodIn } from "./quote-terms.ts";
import { squashed, type Table, words } from "./table.ts";

const NAMES = {
  provider: ["provider", "vendor", "supplier", "cloud", "seller", "company", "vendorname", "providername"],
  instance: ["instance", "instancetype", "instancename", "sku", "name", "product", "offer"],
  chip: ["accelerator", "gpumodel", "gputype", "gpuname", "acceleratortype", "chip", "gpu", "hardware", "model"],
  count: ["acceleratorspernode", "gpuspernode", "gpusnode", "gpusperserver", "gpusperinstance", "chipspernode"].concat([
    "accelerators",
    "gpus",
    "gpucount",
    "acceleratorcount",
    "numberofgpus",
    "numgpus",
    "ofgpus",
    "chips",
  ]),
  region: ["region", "location", "site", "datacenter", "datacentre"],
  deal: ["purchase", "purchaseoption", "purchasetype", "pricing", "pricingmodel", "billing", "plan", "type", "kind"],
  unit: ["priceper", "per", "unit", "priceunit", "pricingunit", "basis", "pricebasis"],
  period: ["period", "billingperiod"],
  currency: ["currency"],
  network: ["networkgbps"],
  date: ["date", "asof", "quotedate", "quoted"],
  note: ["note", "notes", "comment", "comments"],
  kw: ["nodekw"],
  bf16_tflops: ["bf16tflops"],
  fp8_tflops: ["fp8tflops"],
  memory_gb: ["memorygb", "gpumemorygb", "vramgb", "vram"],
  memory_gb_per_s: ["memorygbpers"],
  scaleup_gb_per_s: ["scaleupgbpers"],
};

export type QuoteColumns = Record<keyof typeof NAMES | "term" | "upfront", number> & { prices: number[] };

const UPFRONT = /\b(?:up ?front|prepay\w*|prepaid|down payment)\b/;
const OTHER_MONEY =
  /\b(?:storage|disk|egress|set ?up|tax|vat|discount|savings?(?! plan)|support|shipping|total|power|gb|tb)\b|%/;

function isPrice(heading: string): boolean {
  const plain = words(heading);
  if (Object.values(NAMES).some((names) => names.includes(squashed(heading)))) return false;
  if (UPFRONT.test(plain) || OTHER_MONEY.test(plain)) return false;
  const namesUnit = /\bper\b|\//.test(heading.toLowerCase().replace(/_/g, " ")) && periodIn(heading) !== undefined;
  return namesUnit || /price|\b(?:rate|cost|usd|quote|hourly|monthly|amount)\b/.test(plain) || /\p{Sc}/u.test(heading);
}

export function isQuoteHeader(cells: string[]): boolean {
  const names = [...NAMES.chip, ...NAMES.instance];
  const headings = cells.map(squashed);
  const isSeries = headings.includes("time") || headings.includes("timestamp");
  return !isSeries && headings.some((heading) => names.includes(heading)) && cells.some(isPrice);
}

export function quoteColumns(table: Table): QuoteColumns {
  const headings = table.header.map(words);
  const named = Object.entries(NAMES).map(([key, names]) => [key, table.column(...names)]);
  const prices = table.header.flatMap((heading, index) => (isPrice(heading) ? [index] : []));
  const isTerm = (heading: string, index: number) =>
    !prices.includes(index) && /^(?:min\w* )?(?:term|commit\w*|contract|duration|months$|years$)/.test(heading);
  return {
    ...(Object.fromEntries(named) as Record<keyof typeof NAMES, number>),
    term: headings.findIndex(isTerm),
    upfront: headings.findIndex((heading) => UPFRONT.test(heading)),
    prices,
  };
}
