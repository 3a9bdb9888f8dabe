/** The open scenario's currency, which all that prints or reads money follows. */
import { computed } from "@preact/signals";
import { EXCHANGE } from "../../pricing/exchange.ts";
import { withValue } from "../../wasm/paths.ts";
import type { Currency, WorkloadKind } from "../../wasm/types.ts";
import { isDollar, showMoneyIn } from "../../wasm/wording/currency.ts";
import { editTabs, scenario, scenarios } from "./session.ts";

/** A file may hold anything here, and the engine reports what cannot be used. */
const isUsable = (given: Currency | undefined) =>
  typeof given?.code === "string" &&
  /^[A-Z]{3}$/.test(given.code) &&
  Number.isFinite(given.per_usd) &&
  given.per_usd > 0;

/** As text, so that an edit that leaves the currency alone redraws nothing. */
const stated = computed(() => JSON.stringify(isUsable(scenario.value.currency) ? scenario.value.currency : null));
const shown = computed((): Currency | undefined => JSON.parse(stated.value) ?? undefined);

showMoneyIn(() => shown.value);

export const listedCurrency = (code: string): Currency => ({
  code,
  per_usd: EXCHANGE.per_usd[code],
  as_of: EXCHANGE.as_of,
});

/** A reader has one currency, so it holds on every tab. */
export function chooseCurrency(chosen: Currency): void {
  const tabs = Object.keys(scenarios.peek()) as WorkloadKind[];
  editTabs(tabs, (current) => withValue(current, "currency", isDollar(chosen) ? undefined : chosen));
}
