// The roles in a quote sheet.

import { currenciesIn } from "./currency.ts";
import { KNOWN_CHIP, VARIANT } from "./hardware.ts";
import type { Evidence, Layout, Meaning } from "./layout.ts";
import { NO, namesCharge, termsIn, YES } from "./quote-terms.ts";
import type { Role } from "./roles.ts";
import { squashed } from "./table.ts";

/** Whole headings, without their spaces. */
const NAMES: [Role, RegExp][] = [
  ["provider", /^(?:cloud)?(?:provider|vendor|supplier|cloud|seller|company|reseller|anbieter|fournisseur)(?:name)?$/],
  ["instance", /^(?:(?:instance|machine|vm|plan)(?:type|name|size)|instance|sku|name|product|offer)$/],
  ["chip", /^(?:(?:accelerator|gpu|chip)(?:model|type|name|sku)?|hardware|model)$/],
  [
    "per_node",
    /^(?:numberof|num|noof|of|n)?(?:accelerators|gpus|chips)(?:(?:per)?(?:node|server|instance|vm))?$|^(?:gpu|accelerator)(?:count|num)$|^nodesize$/,
  ],
  [
    "quantity",
    /^(?:qty|quantity|units|count|(?:numberof|num|min|minimum)?(?:nodes|servers)|(?:total|min|minimum)gpus|clustersize|menge)$/,
  ],
  [
    "details",
    /^(?:(?:item|product|gpu)?description|item|config\w*|details|specs?|specification|formfactor|variant|gpuvariant|interface|(?:raw)?label|conditions|paymentterms|payment|interconnect)$/,
  ],
  ["region", /^(?:region|location|site|datacent(?:er|re)|country|zone|standort)$/],
  [
    "purchase",
    /^(?:(?:purchase|pricing|price|billing|offer|contract|rental|deal|commitment)(?:option|type|model|kind)|purchase|pricing|billing|plan|kind|deal)$/,
  ],
  ["tier", /^(?:market|tier|type|category|cloudtype)$/],
  ["unit", /^(?:priceper|per|units?|(?:price|pricing|billing|rate)(?:unit|basis|period)|basis|uom|unitofmeasure)$/],
  ["currency", /^(?:currency|ccy|currencycode|währung)$/],
  [
    "date",
    /^(?:(?:quote|price|effective|snapshot)?date|asof|timestamp|time|datum|(?:quoted|observed|updated|lastupdated|scraped|fetched|collected|retrieved)(?:at|on)?)(?:utc)?$/,
  ],
  ["note", /^(?:notes?|comments?|remarks?)$/],
  ["memory_gb", /^(?:memorygb|(?:gpumem(?:ory)?|gpuram|vram)(?:pergpu)?(?:gi?b)?)$/],
  ["node_kw", /^nodekw$/],
  ["network_gbps", /^networkgbps$/],
  ["bf16_tflops", /^bf16tflops$/],
  ["fp8_tflops", /^fp8tflops$/],
  ["memory_gb_per_s", /^memorygbpers$/],
  ["scaleup_gb_per_s", /^scaleupgbpers$/],
];
/** What these hold changes no price. */
const HARMLESS =
  /\b(?:v?cpus?|cores|ram|mem\w*|ssd|nvme|arch\w*|url|link|source|contact|e ?mail|phone|id|ref\w*|availab\w*|stock|offers|valid\w*|expir\w*|lead time|deliver\w*|start|sla|status|network|bandwidth|tflops|tdp|total|subtotal|savings?(?! plan)|warranty|unnamed)\b|^(?:#|no|n|line|row|pos)$/;
const TERM =
  /^(?:min\w* )?(?:terms?|commit\w*|contract|duration|lease term|reservation|length|tenor|laufzeit|period|months$|years$)/;
const PRICE = /price|preis|prix|\b(?:rate|cost|quote|hourly|monthly|amount)\b/;

const all = (cells: string[], test: (cell: string) => unknown) => cells.length > 0 && cells.every(test);

const isYesOrNo = (cell: string) => YES.test(cell) || NO.test(cell);

function isWhollyTerms(cell: string): boolean {
  const { deal, months, rest } = termsIn(cell);
  return rest === "" && Boolean(deal || months);
}

/** Its heading is harmless, but its cells are not. */
function belies({ plain, cells }: Evidence): boolean {
  // Plain "memory" may be the chip's, and then it tells a slice.
  if (/^mem(?:ory)?$/.test(plain)) return cells.some((cell) => Number.parseFloat(cell) < 300 && !/tb/i.test(cell));
  const isAboutTime = /availab|valid|expir|lead|deliver|start|warranty|sla/.test(plain);
  const speaks = (cell: string) => termsIn(cell).deal ?? (!isAboutTime && termsIn(cell).months);
  return cells.some(
    (cell) => !cell.includes("://") && (speaks(cell) || /^(?:expired|withdrawn|superseded)$/i.test(cell)),
  );
}

function chargeMeaning({ heading, plain, cells }: Evidence): Meaning | undefined {
  const { per, currencies } = termsIn(heading);
  const isMoney =
    currencies.length > 0 ||
    /price|cost|rate|fee|per [gt]b|\/ ?[gt]i?b/i.test(heading) ||
    cells.some((cell) => currenciesIn(cell)[0]);
  const each = per && `per ${per}`;
  if (/\b(?:up ?front|pre ?pa\w+|down payment|deposit)\b/.test(plain) && !termsIn(heading).period) {
    if (/%|percent|pct/.test(plain) || all(cells, (cell) => cell.endsWith("%") || cell === "0"))
      return { role: "prepaid", unit: "percent" };
    // A prepayment may be a part of the price or come on top of it.
    return /up ?front/.test(plain) ? { role: "upfront", unit: each } : { role: "unknown" };
  }
  if (/\b(?:set ?up|install\w*|one (?:time|off)|onboarding|nrc)\b/.test(plain))
    return { role: "setup", unit: per === "node" ? each : undefined };
  if (/\b(?:storage|disk|file ?system)\b/.test(plain)) return { role: isMoney ? "storage" : "ignore" };
  if (/\b(?:egress|traffic|transfer)\b/.test(plain)) return { role: "egress" };
  if (/\b(?:discount|tax|vat|fees?|support|shipping|power|surcharge|[gt]b)\b|%/.test(plain)) {
    return isMoney || !HARMLESS.test(plain) ? { role: "unknown" } : { role: "ignore" };
  }
  return undefined;
}

export function quoteMeaning(column: Evidence): Meaning {
  const { heading, plain, cells, isNumeric, isDated } = column;
  const named = NAMES.find(([, pattern]) => pattern.test(squashed(heading)))?.[0];
  const holdsMoney = cells.some((cell) => /\p{Sc} ?\d|\d ?\p{Sc}/u.test(cell));
  if (named === "chip" && isNumeric && all(cells, (cell) => /^\d\d?$/.test(cell))) return { role: "per_node" };
  if (named === "per_node" && !isNumeric && cells.some((cell) => KNOWN_CHIP.test(cell))) return { role: "chip" };
  const isPriced = /\p{Sc}/u.test(heading) || (/^(?:purchase|pricing)$/.test(plain) && (isNumeric || holdsMoney));
  if (named && !isPriced) return { role: named };
  const charge = chargeMeaning(column);
  if (charge) return charge;
  const { per, period, deal, months, currencies, rest } = termsIn(heading);
  const namesUnit = /\bper\b|\//.test(heading.toLowerCase().replaceAll("_", " ")) && (period ?? per) && rest === "";
  const saysPrice = PRICE.test(plain) || currencies.length > 0 || namesUnit;
  if (deal && rest === "" && !saysPrice && all(cells, isYesOrNo)) return { role: "purchase" };
  if (TERM.test(plain) && !saysPrice && !holdsMoney) {
    if (/^period$/.test(plain) && all(cells, (cell) => termsIn(cell).period)) return { role: "unit" };
    if (!(deal && cells.some((cell) => /^\d+\.\d\d/.test(cell))))
      return { role: "term", unit: period && period !== "term" && period !== "hour" ? `${period}s` : undefined };
  }
  if (HARMLESS.test(plain) && !(per && period) && !belies(column)) return { role: "ignore" };
  if (isDated) return { role: "unknown" };
  const hasDigits = cells.length === 0 || cells.some((cell) => /\d/.test(cell));
  if (saysPrice || ((deal || months) && rest === "" && hasDigits && (isNumeric || holdsMoney || cells.length === 0)))
    return { role: "price" };
  // With no help from the heading, every cell must speak for itself.
  if (all(cells, isWhollyTerms)) return { role: "details" };
  if (all(cells, (cell) => /^[A-Z]{3}$/.test(cell) && currenciesIn(cell)[0])) return { role: "currency" };
  if (all(cells, (cell) => cell.replace(VARIANT, "").trim() === "")) return { role: "details" };
  return { role: "unknown" };
}

/** Roles that only the columns together show. */
export function settleQuotes(layout: Layout): void {
  const { columns, table } = layout;
  for (const [column, { cells }] of columns.entries()) {
    if (cells.length === 0 && table.isShort && layout.meanings[column].role === "unknown") layout.set(column, "ignore");
  }
  const namesChips = (column: number) =>
    columns[column].cells.filter((cell) => KNOWN_CHIP.test(cell)).length > columns[column].cells.length / 2;
  // "Model" or "Product" beside a plainer heading is a further description.
  for (const role of ["chip", "instance"] as const) {
    const rivals = layout.all(role);
    const best =
      rivals.find((column) => (role === "chip" ? namesChips(column) : /instance/.test(columns[column].plain))) ??
      rivals[0];
    for (const column of rivals) if (column !== best) layout.set(column, "details");
  }
  const described = [...layout.all("details"), ...layout.all("tier"), ...layout.all("unknown")].find(namesChips);
  if (!layout.has("chip") && described !== undefined) layout.set(described, "chip");
}

/** Stops at the first column that has no role and could change a price. */
export function askAboutUnknown(layout: Layout): void {
  const unknown = layout.all("unknown");
  for (const column of unknown) {
    const { heading, plain, cells, isNumeric, isDated } = layout.columns[column];
    const ask = (...choices: string[]) =>
      layout.ask([column], `${layout.names([column])} could change a price, and is not understood.`, [
        "ignore",
        ...choices,
      ]);
    const speaks = (text: string) => {
      const { deal, months, per, period, currencies } = termsIn(text);
      return (
        deal ??
        months ??
        per ??
        period ??
        currencies[0] ??
        (namesCharge(text) || text.search(VARIANT) >= 0 || KNOWN_CHIP.test(text))
      );
    };
    if (isDated) throw ask("date");
    if (/pre ?pa|deposit|down/.test(plain)) throw ask("prepaid", "upfront");
    if (/^mem/.test(plain)) throw ask("memory_gb");
    if (/status/.test(plain)) throw ask("tier");
    if (/discount/.test(plain)) throw ask("discount");
    if (isNumeric || cells.length === 0 || cells.some((cell) => /\p{Sc}/u.test(cell)))
      throw ask("price", "term", "per_node", "upfront", "setup");
    if (speaks(heading) || cells.some(speaks) || all(cells, isYesOrNo)) throw ask("details", "unit", "tier");
    if (!layout.has("provider") && !layout.options.provider) throw ask("provider", "instance", "region");
  }
  const unread = [...unknown, ...layout.all("ignore")].filter((column) => layout.columns[column].heading !== "");
  if (unread.length > 0) layout.table.notes.add(`Columns not read: ${layout.names(unread)}.`);
}
