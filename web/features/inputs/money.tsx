/** The currency, and money that the buyer already has or owes at a provider. */
import { useId, useState } from "preact/hooks";
import { valueAt } from "../../../wasm/paths.ts";
import { currency, isDollar } from "../../../wasm/wording/currency.ts";
import { list, usd } from "../../../wasm/wording/format.ts";
import { CurrencyOptions, rateSource, readRate } from "../../parts/fields/currencies.tsx";
import { hasFaultWithin } from "../../parts/fields/groups.tsx";
import { ListField } from "../../parts/fields/list-field.tsx";
import { type MixedRow, RowsEditor } from "../../parts/fields/rows-editor.tsx";
import { catalog, chooseCurrency, listedCurrency, result, scenario } from "../../store/store.ts";
import { Disclosure } from "../../ui/disclosure.tsx";

/** It takes effect on Enter or on leaving it, since every figure on the page moves with it. */
function ExchangeRate() {
  const id = useId();
  const [draft, setDraft] = useState<{ text: string; problem?: string } | undefined>(undefined);
  const shown = currency();
  function commit(text: string): void {
    const read = readRate(text, shown.code);
    setDraft("problem" in read ? { text, ...read } : undefined);
    if ("currency" in read) chooseCurrency(read.currency);
  }
  return (
    <div class="field field-number">
      <div class="field-title">
        <label for={id}>
          Exchange rate <span class="field-unit">{shown.code} per USD</span>
        </label>
      </div>
      <input
        id={id}
        type="text"
        autocomplete="off"
        data-path="currency.per_usd"
        value={draft?.text ?? shown.per_usd}
        aria-invalid={!!draft?.problem}
        aria-describedby={`${id}-said`}
        onInput={({ currentTarget }) => setDraft({ text: currentTarget.value })}
        onBlur={() => draft && commit(draft.text)}
        onKeyDown={({ key }) => key === "Enter" && draft && commit(draft.text)}
      />
      <p id={`${id}-said`} class={draft?.problem ? "field-said error" : "field-said muted"}>
        {draft?.problem ?? `${rateSource(shown)} Every sum is kept in dollars and moves with it.`}
      </p>
    </div>
  );
}

export function CurrencyInputs() {
  const { code } = currency();
  return (
    <>
      <ListField
        path="currency"
        label="Show and type money in"
        value={code}
        onChange={(chosen) => chooseCurrency(listedCurrency(chosen))}
      >
        <CurrencyOptions />
      </ListField>
      {!isDollar() && <ExchangeRate key={code} />}
    </>
  );
}

const ALLOWANCES = [
  {
    path: "finance.credits",
    noun: "credit",
    about: "Credits pay a provider's charges as they fall due, but no block or other sum paid in advance.",
  },
  {
    path: "finance.spend_commitments",
    noun: "spend commitment",
    about: "What is left of a sum that you owe a provider in any case. Charges up to it are no new money.",
  },
];

/** Those in the comparison come first. */
function providers(): string[] {
  const compared = result.value.options.flatMap(({ provider }) => provider ?? []);
  return [...new Set([...compared, ...catalog.value.instances.map(({ provider }) => provider).sort()])];
}

export function Allowances() {
  const given = ALLOWANCES.flatMap(({ path }) => valueAt(scenario.value, path) ?? []) as (MixedRow | null)[];
  const gist = list(given.map((row) => `${usd(Number(row?.usd))} at ${row?.provider}`));
  return (
    <Disclosure
      title="Credits and spend commitments"
      gist={gist || "None"}
      edits={given.length}
      faulty={ALLOWANCES.some(({ path }) => hasFaultWithin(path))}
    >
      {ALLOWANCES.map(({ path, noun, about }) => (
        <div key={path}>
          <p class="small muted">{about}</p>
          <RowsEditor
            path={path}
            noun={noun}
            columns={[
              { key: "provider", label: "Provider", type: "name", choices: providers() },
              {
                key: "usd",
                label: `Sum in ${currency().code}`,
                type: "number",
                unit: currency().code,
                dimension: "money",
                min: 0,
              },
              { key: "months", label: "Months", type: "whole", unit: "months", dimension: "time", min: 1 },
            ]}
            nextRow={() => ({ provider: providers()[0], usd: 0, months: 12 })}
          />
        </div>
      ))}
    </Disclosure>
  );
}
