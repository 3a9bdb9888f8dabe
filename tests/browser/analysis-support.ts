/** Scenarios small enough to work by hand, and ways to read the analysis views. */
import { linkFor } from "./sharing-support.ts";
import { openPage, openView, upToDate } from "./support.ts";

export const p5 = (more) => ({
  kind: "cloud",
  instance: "p5.48xlarge",
  region: "us-east-1",
  purchase: "on_demand",
  ...more,
});

export const bare = (workload, options, more = {}) => ({ version: 1, assume: "nothing", workload, options, ...more });

export const SERVER = { kind: "owned", accelerator: "h100", usd_per_node: 100_000, life_months: 12 };

/** One node for half of 8,760 hours at $40 is $175,200, or $14,600 a month. The server costs $100,000 and no more. */
export const BUY_OR_RENT = bare(
  { kind: "capacity", accelerator: "h100", accelerators: 8, utilization: 0.5, months: 12 },
  [p5({ id: "rent", label: "Rent", usd_per_node_hour: 40 }), { id: "own", label: "Own", ...SERVER }],
);

/** 6.912B tokens at 1,000 a second on each of 8 chips is 10 node-days: $2,400 at $10 an hour, and $3,000 at $12.50. */
export const MEASURED_TRAINING = bare({ kind: "training", model: "llama3-8b", tokens: 6.912e9, deadline_days: 6 }, [
  p5({ id: "a", label: "First", usd_per_node_hour: 10, tokens_per_s_per_accelerator: 1000 }),
  p5({ id: "b", label: "Second", usd_per_node_hour: 12.5, tokens_per_s_per_accelerator: 1000 }),
]);

/**
 * One request a second is 2.628M a month. The API's $1 and $5 a million make each $0.0015: $3,942 a month.
 * One node at $10 an hour is $7,300 a month, so the two tie at 7,300 / 3,942 = 1.85 requests a second.
 */
export const MEASURED_SERVING = bare(
  {
    kind: "inference",
    model: "llama3-8b",
    input_len: 1000,
    output_len: 100,
    requests_per_second: 1,
    traffic_shape: "flat",
    months: 12,
  },
  [
    p5({ id: "host", label: "Host", usd_per_node_hour: 10, tokens_per_s_per_accelerator: 1000 }),
    { id: "api", label: "API", kind: "api", usd_per_million_input_tokens: 1, usd_per_million_output_tokens: 5 },
  ],
);

export async function openScenario(t, scenario, { view = "Options", ...options } = {}) {
  const page = await openPage(t, { url: linkFor({ scenario }), ...options });
  page.setDefaultTimeout(10_000);
  await openView(page, view);
  return page;
}

export { upToDate };

export async function unfold(scope, title) {
  const disclosure = scope
    .locator(".disclosure")
    .filter({ has: scope.page().locator("summary", { hasText: title }) })
    .first();
  await disclosure.locator("summary").first().click();
  await disclosure.locator(".disclosure-body").first().waitFor();
  await upToDate(scope.page());
  return disclosure;
}

export const chart = (scope, title) =>
  scope.locator("figure").filter({ has: scope.page().locator(".chart-title", { hasText: title }) });

/** A table's cells, without the notes under the names of its rows. */
export const cells = (table) =>
  table.locator("tbody tr").evaluateAll((rows) =>
    rows.map((row) =>
      [...row.children].map((cell) =>
        [...cell.childNodes]
          .map((part) => (part.className === "meaning" ? "" : part.textContent))
          .join("")
          .trim(),
      ),
    ),
  );

export const byRow = async (table) => Object.fromEntries((await cells(table)).map(([name, ...rest]) => [name, rest]));

/** The table behind a chart. */
export async function behind(figure) {
  const toggle = figure.getByRole("button", { name: /^Table/ });
  if ((await toggle.getAttribute("aria-expanded")) === "false") await toggle.click();
  await figure.locator("table").waitFor();
  return figure.locator("table");
}

export const dollars = (text) => Number(text.replace(/[$,]/g, "").replace("−", "-"));

/** The id of the option that the chart marks. */
export const winner = (page) => page.locator("main .cost-bars .winner").getAttribute("data-option");
