// A cloud's bill, as FOCUS, an AWS Cost and Usage Report or an Azure cost export.

import type { Purchase } from "../types.ts";
import { Exchange } from "./currency.ts";
import { Stretches } from "./demand.ts";
import type { Known } from "./hardware.ts";
import type { Evidence, Layout, Meaning } from "./layout.ts";
import { PriceList, tidyUsd } from "./price-list.ts";
import { question, quoted, Refusal, RowFault, type Work } from "./refusal.ts";
import { COLUMN_ROLES, type Role } from "./roles.ts";
import { type Row, squashed } from "./table.ts";
import { DAY_MS, HOUR_MS, isoDay } from "./time.ts";
import { Timeline } from "./timeline.ts";
import type { BilledInstance, ImportedBill } from "./types.ts";

/** Each role's heading in FOCUS, then at AWS, then at Azure. Of several in one file, the first is read. */
const HEADINGS: [Role, string][] = [
  ["billed", "billedcost lineitemnetunblendedcost lineitemunblendedcost costinbillingcurrency pretaxcost"],
  ["billed_in", "billingcurrency lineitemcurrencycode billingcurrencycode"],
  ["used", "consumedquantity usagequantity lineitemusageamount pricingquantity quantity"],
  ["used_unit", "consumedunit usageunit pricingunit unitofmeasure"],
  ["from", "chargeperiodstart lineitemusagestartdate usagedatetime date"],
  ["to", "chargeperiodend lineitemusageenddate"],
  ["place", "regionid productregioncode productregion region resourcelocation"],
];
/** Of these, all are read. */
const TEXTS: [Role, RegExp][] = [
  ["effective", /^(?:effectivecost|reservationeffectivecost|savingsplansavingsplaneffectivecost)$/],
  [
    "charge",
    /^(?:chargedescription|lineitemusagetype|lineitemlineitemdescription|productinstancetype|lineitemproductcode|servicename|skumeter|metername|metercategory|additionalinfo|x?skudetails|skupricedetails)$/,
  ],
  [
    "charge_kind",
    /^(?:chargecategory|pricingcategory|commitmentdiscountstatus|lineitemlineitemtype|chargetype|pricingmodel)$/,
  ],
];
const DESCRIPTION = /description|usage ?type|meter ?name|instance ?type/;
const INSTANCES: [string, RegExp][] = [
  ["AWS", /(?<![\w.])(?:ml\.)?([a-z][a-z\d-]*\.(?:\d*xlarge|metal))/],
  ["Azure", /\b(standard_n[cdv]\w+|n[cdv]\d+[a-z]*(?:[ _][a-z]+\d+x?)*[ _]v\d)/],
  ["GCP", /\b((?:a[234]|g2)-[a-z]+-\d+g?)\b/],
];
/** The engine's line for each other kind of charge. */
const LINES: [string, RegExp][] = [
  ["support_plan", /support/],
  ["snapshots", /snapshot/],
  ["nat_traffic", /natgateway-bytes|processed by nat/],
  ["nat_gateways", /nat ?gateway/],
  ["cross_zone", /regional-bytes|regional data transfer|inter.zone/],
  ["cross_region", /aws-out-bytes|inter.region/],
  ["egress", /datatransfer-out|data transfer out|internet egress/],
  ["shared_fs", /fsx|lustre|amazonefs|elastic file system|filestore/],
  ["disk", /ebs:|provisioned storage|managed disk|persistent disk/],
  ["object_storage", /amazons3|simple storage|blob|cloud storage/],
  ["logs", /cloudwatch|log analytics|cloud logging/],
];
const ACCELERATED = /\b(?:[pg]\d|trn\d|inf\d|dl\d)[a-z\d-]*\.\d*(?:xlarge|metal)|\bgpu\b|\btpu/;

export function billMeanings(columns: Evidence[]): Meaning[] {
  const names = columns.map(({ heading }) => squashed(heading));
  const roles = names.map((name): Role => TEXTS.find(([, pattern]) => pattern.test(name))?.[0] ?? "ignore");
  for (const [column, { cells }] of columns.entries()) {
    if (cells.some((cell) => /^(?:committed|dynamic|usage|tax)$/i.test(cell))) roles[column] = "charge_kind";
  }
  for (const [role, headings] of HEADINGS) {
    const found = headings
      .split(" ")
      .map((name) => names.indexOf(name))
      .filter((at) => at >= 0);
    // AWS leaves the net cost empty where there is no discount.
    const column = found.find((at) =>
      found.every((other) => columns[other].cells.length <= columns[at].cells.length || role !== "billed"),
    );
    if (column !== undefined) roles[column] = role;
  }
  return roles.map((role) => ({ role }));
}

function instanceIn(charge: string, known: Known) {
  for (const [provider, pattern] of INSTANCES) {
    const [whole, found] = pattern.exec(charge) ?? [];
    const name = provider === "Azure" ? found?.replaceAll(" ", "_").replace(/^n/, "standard_n") : found;
    const hardware = name && known.hardware(provider, name);
    const id = whole?.startsWith("ml.") ? whole : (known.instance(provider, name ?? "")?.name ?? name);
    if (hardware && id && known.chip(hardware.accelerator)?.kind !== "cpu") return { id, provider, ...hardware };
  }
  return undefined;
}

function purchaseIn(text: string): Purchase {
  if (/spot|dynamic/.test(text)) return "spot";
  if (/capacity ?block/.test(text)) return "capacity_block";
  return /commit|reservation|discountedusage|savingsplan/.test(text) ? "commitment" : "on_demand";
}

/** Refuses a bill that lacks a column without which its format would be misread. */
function formatOf(layout: Layout): string {
  const { plain } = layout.columns[layout.one("billed")];
  const [format, ...own]: [string, ...Role[]] = /^line ?item/.test(plain)
    ? ["AWS Cost and Usage Report", "to", "charge_kind"]
    : /^billed/.test(plain)
      ? ["FOCUS bill", "to", "charge_kind", "used_unit", "effective"]
      : ["Azure cost export", "used_unit"];
  const lacking = (["charge", "used", "from", ...own] as const).find((role) => !layout.has(role));
  if (lacking)
    throw new Refusal(
      `This ${format} has no column for ${quoted(COLUMN_ROLES[lacking].label)}. Export all of its columns.`,
    );
  const isDescribed = (column: number) =>
    layout.isChosen(column) ||
    (DESCRIPTION.test(layout.columns[column].plain) && layout.columns[column].cells.length > 0);
  if (!layout.all("charge").some(isDescribed))
    throw new Refusal(`This ${format} has no description of its charges to name their instances.`);
  if (layout.has("billed_in") || layout.options.currency) return format;
  throw new Refusal(
    "No column gives the bill's currency.",
    "",
    question("currency", "What is its currency's code, such as USD?"),
  );
}

export function* readBill(layout: Layout): Work<ImportedBill> {
  const { table } = layout;
  const format = formatOf(layout);
  const list = new PriceList(format, layout.options);
  const exchange = new Exchange(layout.options, table.notes, layout.adjustments);
  const timeline = yield* Timeline.of(layout, [layout.one("from"), layout.one("to")]);
  const instances = new Map<string, BilledInstance & { usd: number; last: number }>();
  const lines = new Map<string, number>();
  const stretches = new Stretches();
  let [rows, total] = [0, 0];
  const texts = (row: Row, role: Role) =>
    layout
      .all(role)
      .map((column) => table.text(row, column).slice(0, 500))
      .join(" ")
      .toLowerCase();
  const add = (row: Row) => {
    table.checkWidth(row);
    const code = layout.text(row, "billed_in");
    const perUsd = exchange.perUsd(exchange.settle(code ? [code.toUpperCase()] : []));
    const usdIn = (column: number) => (table.number(row, column) ?? 0) / perUsd;
    const from = timeline.at(row, layout.one("from"));
    if (layout.text(row, "billed") === "") throw new RowFault("It has no cost.");
    const billed = usdIn(layout.one("billed"));
    const [charge, kind] = [texts(row, "charge"), texts(row, "charge_kind")];
    const isUsage = !/tax|credit|fee|refund|purchase|adjust|unused/.test(kind);
    const perHour = /^(?:(\d+) )?(?:h|hrs?|hours?|)$/i.exec(layout.text(row, "used_unit"));
    // An instance's name is also on the rows for its disk bandwidth and its licences.
    const instance =
      isUsage && perHour && !/ebs|licen[cs]e|cpucredits/.test(charge) ? instanceIn(charge, list.known) : undefined;
    if (instance) {
      const isUsed = !/negation|(?:edp|rate|bundled|spp)discount/.test(kind);
      const hours = isUsed ? (table.number(row, layout.one("used")) ?? 0) * Number(perHour?.[1] ?? 1) : 0;
      const to = layout.has("to") ? timeline.at(row, layout.one("to")) : from + DAY_MS;
      if (!(to > from)) throw new RowFault("Its period ends before it starts.");
      const [region, purchase] = [layout.text(row, "place").toLowerCase() || "any", purchaseIn(`${kind} ${charge}`)];
      const key = [instance.id, region, purchase].join();
      const sum = instances.get(key) ?? {
        ...instance,
        region,
        purchase,
        hours: 0,
        billed_usd: 0,
        usd_per_node_hour: 0,
        usd: 0,
        last: 0,
      };
      instances.set(key, sum);
      sum.hours += hours;
      sum.billed_usd += billed;
      // An hour under a commitment is billed elsewhere, so its cost is its share of that.
      const effective = layout.all("effective").reduce((usd, column) => usd + usdIn(column), 0);
      sum.usd +=
        purchase === "commitment" || purchase === "capacity_block" ? (isUsed ? effective || billed : 0) : billed;
      sum.last = Math.max(sum.last, from);
      if (hours > 0) stretches.add(from, to, (hours * instance.accelerators * HOUR_MS) / (to - from));
    } else {
      const id =
        (isUsage || /support/.test(charge) ? LINES.find(([, pattern]) => pattern.test(charge))?.[0] : undefined) ??
        "other";
      lines.set(id, (lines.get(id) ?? 0) + billed);
      if (isUsage && perHour && id === "other" && ACCELERATED.test(charge)) {
        table.notes.add(
          "Some rows may be for accelerators but name no known instance. They count among the other charges.",
        );
      }
    }
    rows += 1;
    total += billed;
  };
  yield* table.scan((row) => list.skipped.attempt(row.number, () => add(row)));
  list.skipped.insistOnMost(rows);
  const used = [...instances.values()].filter(({ hours }) => hours > 1e-9).sort((a, b) => b.usd - a.usd);
  const paid = used.map(({ usd, last, ...sum }) => ({ ...sum, usd_per_node_hour: tidyUsd(usd / sum.hours) }));
  const offers = paid.flatMap(
    ({ id, provider, accelerator, accelerators, region, purchase, usd_per_node_hour }, at) => {
      const price = {
        provider,
        instance: id,
        hardware: { accelerator, accelerators },
        region,
        purchase,
        usd_per_node_hour,
      };
      return purchase === "commitment" || !(usd_per_node_hour > 0)
        ? []
        : { ...price, as_of: isoDay(used[at].last), note: "As billed." };
    },
  );
  for (const price of offers) list.skipped.attempt(price.instance, () => list.add(price));
  if (paid.length === 0) table.notes.add("No row is for an accelerated instance.");
  if (offers.length < paid.length)
    table.notes.add("A bill gives no commitment's term, so those prices are shown and not kept.");
  if (new Set(paid.map(({ accelerator }) => accelerator)).size > 1)
    table.notes.add("The usage counts accelerators of different kinds alike.");
  const { gaps, ...usage } = paid.length > 0 ? stretches.summary(table.notes, true) : { gaps: [] };
  return {
    ...{ kind: "bill", format, rows, billed_usd: total, instances: paid },
    lines: [...lines]
      .flatMap(([id, billed_usd]) => (billed_usd ? { id, billed_usd } : []))
      .sort((a, b) => b.billed_usd - a.billed_usd),
    ...("demand" in usage && { usage }),
    catalog: list.isEmpty ? {} : list.finish().catalog,
    ...{ skipped: list.skipped.list(), notes: [...table.notes] },
  };
}
