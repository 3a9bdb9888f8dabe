import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture, lines, read } from "./support.ts";

const paid = ({ instances }) =>
  instances.map((each) => [each.id, each.purchase, each.hours, each.billed_usd, each.usd_per_node_hour]);

test("a FOCUS bill gives each instance's hours and price, its usage and its other lines", () => {
  const bill = read("bill", fixture("focus.csv"));
  assert.deepEqual(paid(bill), [
    ["p5.48xlarge", "on_demand", 3, 150, 50],
    ["p5.48xlarge", "commitment", 2, 0, 30],
  ]);
  assert.deepEqual(bill.lines, [
    { id: "other", billed_usd: 17 },
    { id: "egress", billed_usd: 9 },
    { id: "disk", billed_usd: 4 },
  ]);
  // Two nodes, then one and one under the commitment, then that one alone.
  assert.deepEqual([bill.billed_usd, bill.usage.peak, bill.usage.mean], [180, 16, 40 / 3]);
  const [offer, ...others] = bill.catalog.instances[0].offers;
  assert.deepEqual([offer.region, offer.usd_per_node_hour, others], ["us-east-1", 50, []]);
});

test("in a Cost and Usage Report, a Savings Plan's hours count once and at their effective cost", () => {
  const header = "LineItemType,UsageStartDate,UsageEndDate,UsageType,UsageAmount,UnblendedCost".replace(
    /\w+/g,
    "lineItem/$&",
  );
  const row = (kind, type, ...amounts) =>
    [kind, "2026-03-02T00:00:00Z", "2026-03-02T01:00:00Z", type, ...amounts].join();
  const rows = [
    row("SavingsPlanCoveredUsage", "USE2-BoxUsage:p5.48xlarge", 2, 110, 70),
    row("SavingsPlanNegation", "USE2-BoxUsage:p5.48xlarge", 2, -110, ""),
    row("Usage", "USE2-SpotUsage:g5.xlarge", 1, 0.5, ""),
    row("Usage", "USE2-EBSOptimized:p5.48xlarge", 2, 0, ""),
    row("Usage", "USE2-BoxUsage:m5.xlarge", 1, 0.25, ""),
  ];
  for (const spelled of [
    header,
    header
      .replace(/\//g, "_")
      .replace(/[a-z](?=[A-Z])/g, "$&_")
      .toLowerCase(),
  ]) {
    const bill = read("bill", lines(`${spelled},savingsPlan/SavingsPlanEffectiveCost`, ...rows), { currency: "USD" });
    assert.deepEqual(paid(bill), [
      ["p5.48xlarge", "commitment", 2, 0, 35],
      ["g5.xlarge", "spot", 1, 0.5, 0.5],
    ]);
    assert.equal(bill.billed_usd, 0.75);
  }
});

test("an Azure export is converted from its currency, and another column settles its dates", () => {
  const header = "Date,MeterName,UnitOfMeasure,Quantity,CostInBillingCurrency,BillingCurrencyCode,BillingPeriodEndDate";
  const bill = read("bill", lines(header, "3/2/2026,ND96isr H100 v5,1 Hour,24,3600,CAD,3/31/2026"), { perUsd: 1.5 });
  assert.deepEqual(
    [bill.instances[0].usd_per_node_hour, bill.usage.peak, bill.usage.span.from],
    [100, 8, "2026-03-02T00:00:00Z"],
  );
});

test("a total row is not a charge", () => {
  const bill = read("bill", `${fixture("focus.csv")}180,240,,,,Total,,,,,`);
  assert.deepEqual([bill.billed_usd, bill.skipped[0].where], [180, "row 8"]);
});
