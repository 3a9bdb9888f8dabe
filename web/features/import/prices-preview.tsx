import { useMemo, useState } from "preact/hooks";
import type { ImportedPrices } from "../../../pricing/import/index.ts";
import type { Fault, OptionSpec, WorkloadKind } from "../../../wasm/types.ts";
import { count, months, PURCHASES, plural, rate } from "../../../wasm/wording/format.ts";
import { chipOf, offerOption, scenario, scenarios, tab } from "../../store/store.ts";
import { Scroller } from "../../ui/figure.tsx";
import { serverOption, withCatalog } from "./apply.ts";
import { addCatalog, faultsOfAdding, useTrial } from "./changes.ts";
import { finish, job } from "./job.ts";
import { Actions, Effect, FaultList, Remarks } from "./parts.tsx";

const ROWS_SHOWN = 6;

interface PriceRow {
  name: string;
  terms: string;
  /** Worked out only for the rows on show, since there may be 20,000. */
  price: () => string;
  perChip: () => string;
  option: OptionSpec;
}

function rowsOf({ offers, servers, catalog }: ImportedPrices): PriceRow[] {
  const chip = (id: string) => chipOf(id)?.name ?? catalog.accelerators?.find((own) => own.id === id)?.name ?? id;
  const rented = offers.map((offer) => {
    const way = [
      offer.term_months && months(offer.term_months),
      offer.flexible && "flexible",
      PURCHASES[offer.purchase],
    ];
    const terms = [
      `${offer.accelerators} × ${chip(offer.accelerator)}`,
      offer.region !== "any" && offer.region,
      ...way,
    ];
    return {
      name: offer.instance.includes(offer.provider) ? offer.instance : `${offer.provider} ${offer.instance}`,
      terms: terms.filter(Boolean).join(", "),
      price: () => `${rate(offer.usd_per_node_hour)} a node-hour`,
      perChip: () => `${rate(offer.usd_per_node_hour / offer.accelerators)} a chip-hour`,
      option: offerOption(offer.provider, offer.instance, offer),
    };
  });
  const bought = servers.map((server) => ({
    name: server.provider,
    terms: `${server.accelerators} × ${chip(server.accelerator)}, to buy`,
    price: () => `${rate(server.usd_per_node)} a server`,
    perChip: () => `${rate(server.usd_per_node / server.accelerators)} a chip`,
    option: serverOption(server, chip(server.accelerator)),
  }));
  return [...bought, ...rented];
}

function PriceTable({ rows, add }: { rows: PriceRow[]; add?: (row: PriceRow) => void }) {
  const [search, setSearch] = useState("");
  const words = search.toLowerCase().split(/\s+/);
  const found = rows.filter(({ name, terms }) =>
    words.every((word) => `${name} ${terms}`.toLowerCase().includes(word)),
  );
  return (
    <>
      {rows.length > ROWS_SHOWN && (
        <label class="sheet-field">
          Find a price
          <input
            type="search"
            placeholder="h100 spot"
            onInput={({ currentTarget }) => setSearch(currentTarget.value)}
          />
        </label>
      )}
      <Scroller label="Prices understood">
        <table class="import-prices">
          <tbody>
            {found.slice(0, ROWS_SHOWN).map((row) => (
              <tr>
                <th scope="row">
                  {row.name} <span class="sheet-note">{row.terms}</span>
                </th>
                <td class="number">
                  {row.price()} <span class="sheet-note">{row.perChip()}</span>
                </td>
                <td class="number">
                  <button type="button" disabled={!add} onClick={() => add?.(row)}>
                    Compare<span class="visually-hidden">{` ${row.name}, ${row.terms}`}</span>
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <p class="sheet-note" aria-live="polite">
        {rows.length > ROWS_SHOWN && `Showing ${Math.min(ROWS_SHOWN, found.length)} of ${count(found.length)}. `}
        “Compare” keeps the prices and adds that one to the comparison.
      </p>
    </>
  );
}

export function PricesPreview({ imported, name }: { imported: ImportedPrices; name: string }) {
  const rows = useMemo(() => rowsOf(imported), [imported]);
  const trial = useTrial(imported, scenario.peek(), (current) => withCatalog(current, imported.catalog));
  const [everywhere, setEverywhere] = useState(true);
  const [refused, setRefused] = useState<Fault[] | undefined>(undefined);
  const [keeping, setKeeping] = useState(false);
  const usable = rows.length > 0 && trial?.faults.length === 0;

  async function keep(row?: PriceRow): Promise<void> {
    if (keeping) return;
    const asked = job.peek();
    setKeeping(true);
    const faults = row ? await faultsOfAdding(imported.catalog, row.option) : [];
    setKeeping(false);
    if (job.peek() !== asked) return;
    setRefused(faults);
    if (faults.length > 0) return;
    addCatalog(
      imported.catalog,
      everywhere ? (Object.keys(scenarios.peek()) as WorkloadKind[]) : [tab.peek()],
      row?.option,
    );
    const next = row ? `${row.name} is in the comparison.` : "Add an option to compare one.";
    finish(`Kept ${plural(rows.length, "price")} as yours. ${next}`);
  }

  return (
    <>
      <p>
        <strong>{plural(rows.length, "price")} understood</strong> in {name} ({imported.format}). They will be marked as
        yours, and take the place of list prices for the same offers.
      </p>
      {rows.length > 0 && <PriceTable rows={rows} add={usable ? keep : undefined} />}
      <Remarks notes={imported.notes} skipped={imported.skipped} />
      <Effect trial={trial} />
      <FaultList faults={refused ?? trial?.faults ?? []} />
      {usable && (
        <label class="sheet-choice">
          <input type="checkbox" checked={everywhere} onChange={() => setEverywhere(!everywhere)} />
          Use them in all four tabs
        </label>
      )}
      <Actions choices={usable ? [{ label: "Keep these prices", act: () => keep() }] : []} />
    </>
  );
}
