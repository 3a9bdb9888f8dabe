import { useMemo, useState } from "preact/hooks";
import type { Fees, ImportedOffer, ImportedPrices, ImportedServer } from "../../../pricing/import/types.ts";
import type { Fault, OptionSpec, WorkloadKind } from "../../../wasm/types.ts";
import { count, date, months, PURCHASES, plural, rate } from "../../../wasm/wording/format.ts";
import { chipOf, offerOption, scenario, scenarios, tab } from "../../store/store.ts";
import { Scroller } from "../../ui/figure.tsx";
import { quoteOption, serverOption, withCatalog } from "./apply.ts";
import { addCatalog, faultsOfAdding, useTrial } from "./changes.ts";
import { finish, job } from "./job.ts";
import { Actions, Effect, FaultList, Remarks } from "./parts.tsx";

const QUOTES = "Quote sheet";
const ROWS_SHOWN = 6;
/** A sheet this short is a set of rival quotes, all of which are worth comparing. */
const MOST_COMPARED = 8;

const FEES: Record<string, string> = {
  one_time_usd: "once",
  shared_fs_usd_per_gb_month: "a GB-month of storage",
  disk_usd_per_gb_month: "a GB-month of disk",
  object_usd_per_gb_month: "a GB-month of objects",
  egress_usd_per_gb: "a GB sent out",
};

type Priced = ImportedOffer | ImportedServer;

interface PriceRow {
  name: string;
  terms: string;
  price: string;
  perChip: string;
  option: OptionSpec;
}

const feesOf = (fees: Fees = {}) =>
  Object.entries(fees).flatMap(([key, usd]) => (usd === undefined ? [] : `${rate(usd)} ${FEES[key]}`));

/** Worked out only for the rows on show, since there may be 20,000. */
function rowOf(priced: Priced, { catalog, format }: ImportedPrices): PriceRow {
  const { provider, accelerator, accelerators, as_of } = priced;
  const chip =
    chipOf(accelerator)?.name ?? catalog.accelerators?.find((own) => own.id === accelerator)?.name ?? accelerator;
  const terms = (...parts: unknown[]) =>
    [`${accelerators} × ${chip}`, ...parts, as_of && as_of !== "undated" && date(as_of)].filter(Boolean).join(", ");
  if (!("instance" in priced)) {
    const { usd_per_node, lease_months, lease_usd_per_node_month: monthly, one_time_usd } = priced;
    const [usd, span] = monthly ? [monthly, "-month"] : [usd_per_node, ""];
    return {
      name: provider,
      terms: terms(lease_months ? `to lease for ${months(lease_months)}` : "to buy", ...feesOf({ one_time_usd })),
      price: `${rate(usd)} a server${span}`,
      perChip: `${rate(usd / accelerators)} a chip${span}`,
      option: serverOption(priced, chip),
    };
  }
  const {
    instance,
    region,
    purchase,
    term_months,
    flexible,
    upfront_usd_per_node: upfront,
    usd_per_node_hour: usd,
  } = priced;
  const way = [term_months && months(term_months), flexible && "flexible", PURCHASES[purchase]];
  const network =
    tab.peek() === "run"
      ? undefined
      : catalog.instances?.find((own) => own.provider === provider && own.name === instance)?.network_gbps;
  const label = `${provider} ${chip}, ${term_months ? months(term_months) : PURCHASES[purchase]}`;
  return {
    name: instance.includes(provider) ? instance : `${provider} ${instance}`,
    terms: terms(
      region !== "any" && region,
      ...way,
      upfront && `with ${rate(upfront)} a node of that due at signing`,
      ...feesOf(priced.fees),
    ),
    price: `${rate(usd)} a node-hour`,
    perChip: `${rate(usd / accelerators)} a chip-hour`,
    option: format === QUOTES ? quoteOption(priced, label, network) : offerOption(provider, instance, priced),
  };
}

function searchText(priced: Priced): string {
  const more =
    "instance" in priced
      ? `${priced.instance} ${priced.region} ${PURCHASES[priced.purchase]}`
      : priced.lease_months
        ? "lease"
        : "buy";
  return `${priced.provider} ${priced.accelerator} ${more}`.toLowerCase();
}

function PriceTable({
  imported,
  rows,
  add,
}: {
  imported: ImportedPrices;
  rows: Priced[];
  add?: (row: PriceRow) => void;
}) {
  const [search, setSearch] = useState("");
  const words = search.toLowerCase().split(/\s+/);
  const found = search ? rows.filter((row) => words.every((word) => searchText(row).includes(word))) : rows;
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
            {found
              .slice(0, ROWS_SHOWN)
              .map((priced) => rowOf(priced, imported))
              .map((row) => (
                <tr>
                  <th scope="row">
                    {row.name} <span class="sheet-note">{row.terms}</span>
                  </th>
                  <td class="number">
                    {row.price} <span class="sheet-note">{row.perChip}</span>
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
        {imported.format === QUOTES
          ? "“Compare” adds a quote to the comparison, with its fees, and changes no other price."
          : "“Compare” keeps the prices and adds that one to the comparison."}
      </p>
    </>
  );
}

export function PricesPreview({ imported, name }: { imported: ImportedPrices; name: string }) {
  const rows = useMemo(() => [...imported.servers, ...imported.offers], [imported]);
  const areQuotes = imported.format === QUOTES;
  const trial = useTrial(imported, scenario.peek(), (current) => withCatalog(current, imported.catalog));
  const [everywhere, setEverywhere] = useState(true);
  const [refused, setRefused] = useState<Fault[] | undefined>(undefined);
  const [keeping, setKeeping] = useState(false);
  const usable = rows.length > 0 && trial?.faults.length === 0;

  async function keep(...compared: PriceRow[]): Promise<void> {
    if (keeping) return;
    const asked = job.peek();
    setKeeping(true);
    const options = compared.map(({ option }) => option);
    // A quote needs nothing of the catalogue but a chip that is new to it.
    const onlyQuotes = areQuotes && compared.length > 0;
    const catalog = onlyQuotes ? { accelerators: imported.catalog.accelerators } : imported.catalog;
    const faults = compared.length > 0 ? await faultsOfAdding(catalog, ...options) : [];
    setKeeping(false);
    if (job.peek() !== asked) return;
    setRefused(faults);
    if (faults.length > 0) return;
    addCatalog(
      catalog,
      everywhere && !onlyQuotes ? (Object.keys(scenarios.peek()) as WorkloadKind[]) : [tab.peek()],
      ...options,
    );
    const added = compared.length > 1 ? `${compared.length} quotes are` : `${compared[0]?.name} is`;
    const next = compared.length > 0 ? `${added} in the comparison.` : "Add an option to compare one.";
    finish(onlyQuotes ? next : `Kept ${plural(rows.length, "price")} as yours. ${next}`);
  }

  const choices = [{ label: "Keep these prices", act: () => keep() }];
  if (areQuotes && rows.length > 1 && rows.length <= MOST_COMPARED) {
    choices.unshift({
      label: "Add them all to the comparison",
      act: () => keep(...rows.map((row) => rowOf(row, imported))),
    });
  }

  return (
    <>
      <p>
        <strong>{plural(rows.length, "price")} understood</strong> in {name} ({imported.format}). Prices that you keep
        are marked as yours, and take the place of list prices for the same offers.
      </p>
      {rows.length > 0 && <PriceTable imported={imported} rows={rows} add={usable ? keep : undefined} />}
      <Remarks notes={imported.notes} skipped={imported.skipped} />
      <Effect trial={trial} />
      <FaultList faults={refused ?? trial?.faults ?? []} />
      {usable && (
        <label class="sheet-choice">
          <input type="checkbox" checked={everywhere} onChange={() => setEverywhere(!everywhere)} />
          Keep them in all four tabs
        </label>
      )}
      <Actions choices={usable ? choices : []} />
    </>
  );
}
