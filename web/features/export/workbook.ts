import writeXlsxFile, { type CellObject, type Feature } from "write-excel-file/universal";
import { basisWords } from "../../../wasm/wording/contracts.ts";
import { pricedIn } from "../../../wasm/wording/standing.ts";
import { comparisonTable } from "./comparison.ts";
import { planSheets } from "./plan-tables.ts";
import type { Column } from "./report.ts";
import {
  amount,
  assumptionsTable,
  billTable,
  breakEvenTable,
  type Cell,
  cashFlowTable,
  costFlowTable,
  headerOf,
  inCurrency,
  type NamedTable,
  type Report,
  sensitivityTable,
  signedForTable,
  type Table,
} from "./report.ts";

/** `shows` is the engine's figure, which viewers that compute nothing display. */
interface Formula {
  formula: string;
  shows: number | undefined;
}

interface Sheet {
  name: string;
  columns: Column[];
  rows: (Cell | Formula)[][];
}

const MONEY_FORMATS = { amount: "#,##0.00", price: "#,##0.00####" };
const FIRST_ROW = 2;

function columnName(index: number): string {
  return (index >= 26 ? columnName(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
}

function isFormula(cell: Cell | Formula): cell is Formula {
  return typeof cell === "object" && cell !== null;
}

function columnOf(table: Table, header: string): { at: number; name: string } {
  const at = table.columns.findIndex((column) => headerOf(column).startsWith(header));
  return { at, name: columnName(at) };
}

function billSheet(bill: Table): Sheet {
  const [quantity, rate, product] = [columnOf(bill, "Quantity"), columnOf(bill, "Rate"), columnOf(bill, "Amount")];
  const rows = bill.rows.map((row: (Cell | Formula)[], index) => {
    const formula = `${quantity.name}${index + FIRST_ROW}*${rate.name}${index + FIRST_ROW}`;
    return row.with(product.at, { formula, shows: row[product.at] as number });
  });
  return { name: "Bill", columns: bill.columns, rows };
}

const COSTS = "Cost by month";

/** Each month's cost, discounted at the rate that stands under Assumptions. */
function presentValue(report: Report, place: number): string {
  const rateRow = FIRST_ROW + report.assumptions.findIndex(({ path }) => path === "finance.discount_rate");
  const rate = `Assumptions!$${columnOf(assumptionsTable([]), "Value").name}$${rateRow}`;
  const last = FIRST_ROW + (pricedIn(report.result)[place].cash_flow_usd?.length ?? 1) - 1;
  const down = (column: string) => `'${COSTS}'!${column}${FIRST_ROW}:${column}${last}`;
  return `SUMPRODUCT(${down(columnName(place + 1))}/(1+${rate})^(${down("A")}/12))`;
}

function summarySheet(report: Report, bill: Table): Sheet {
  const table = inCurrency(comparisonTable(report));
  const [total, present] = [columnOf(table, "Total").at, columnOf(table, "Present value").at];
  const amounts = columnOf(bill, "Amount").name;
  const priced = pricedIn(report.result);
  let next = FIRST_ROW;
  const rows = table.rows.map((row: (Cell | Formula)[], index) => {
    const option = report.result.options[index];
    if (option.status !== "ok" || option.lines.length === 0) return row;
    const sum = `SUM(Bill!${amounts}${next}:${amounts}${next + option.lines.length - 1})`;
    next += option.lines.length;
    return row
      .with(total, { formula: sum, shows: row[total] as number })
      .with(present, { formula: presentValue(report, priced.indexOf(option)), shows: row[present] as number });
  });
  return { name: "Summary", columns: table.columns, rows };
}

function cashFlowSheet(report: Report): Sheet {
  const table = inCurrency(cashFlowTable(report));
  const options = pricedIn(report.result);
  const paid = options.map(() => 0);
  const rows = table.rows.map((row, month) => [
    ...row,
    ...options.map((_, index) => {
      paid[index] += row[index + 1] as number;
      const column = columnName(index + 1);
      return { formula: `SUM(${column}$${FIRST_ROW}:${column}${month + FIRST_ROW})`, shows: paid[index] };
    }),
  ]);
  const running = options.map((option) => amount(`${option.label}, to date`));
  return { name: "Cash flow", columns: [...table.columns, ...running], rows };
}

function aboutSheet({ title, verdict, priceDate, result }: Report): Sheet {
  const notes = [
    ...verdict,
    ...result.warnings,
    `${priceDate}. Made with flopcost ${result.engine_version}. Money is in ${basisWords(result)}.`,
    "Cash flow is what leaves the bank, with each purchase whole. Signed for is the part that is owed even if the work stops. Cost by month is what this work is charged: a job's share of a fleet, net of what the hardware is still worth and of money owed anyway.",
    "Change a quantity or a rate under Bill, and its amount and the total under Summary follow. Change the discount rate under Assumptions or a sum under Cost by month, and the present values under Summary follow. All else is the calculator's own figures.",
  ];
  return { name: "About", columns: [title], rows: notes.map((note) => [note]) };
}

function styled(cell: Cell | Formula, column: Column): CellObject | null {
  if (cell === null) return null;
  if (typeof cell === "string") return { type: String, value: cell, format: "@" };
  const content: CellObject = isFormula(cell) ? { type: "Formula", value: cell.formula } : { value: cell };
  return typeof column === "string" ? content : { ...content, format: MONEY_FORMATS[column.per ? "price" : "amount"] };
}

function laidOut({ name, columns, rows }: Sheet) {
  const prose = columns.length === 1;
  const width = (at: number) => {
    const lengths = rows.map((row) => row[at]).map((cell) => (typeof cell === "string" ? cell.length + 2 : 16));
    return prose ? 110 : Math.min(48, Math.max(12, ...lengths));
  };
  const header = columns
    .map(headerOf)
    .map((value): CellObject => ({ value, format: "@", fontWeight: "bold", wrap: true }));
  const body = rows.map((row) =>
    row.map((cell, at) => (prose ? { ...styled(cell, ""), wrap: true } : styled(cell, columns[at]))),
  );
  return {
    sheet: name,
    data: [header, ...body],
    columns: columns.map((_, at) => ({ width: width(at) })),
    stickyRowsCount: 1,
  };
}

/** The library writes formulas without values, which previews and Excel's protected view show as blanks. */
function storedValues(sheets: Sheet[]): Feature<Blob> {
  const transform = (xml: string, _: unknown, { sheetIndex }: { sheetIndex: number }) => {
    const formulas = sheets[sheetIndex].rows.flat().filter(isFormula).values();
    return xml.replaceAll("</f>", () => {
      const shows = formulas.next().value?.shows;
      return shows === undefined ? "</f>" : `</f><v>${shows}</v>`;
    });
  };
  return { files: { transform: { "xl/worksheets/sheet{id}.xml": { transform } } } };
}

/** `more` are further tables, each for a sheet of its own. */
export function toWorkbook(report: Report, more: NamedTable[] = []): Promise<Blob> {
  const bill = inCurrency(billTable(report));
  const plain: NamedTable[] = [
    ...planSheets(report),
    { name: "Signed for", ...signedForTable(report) },
    { name: COSTS, ...costFlowTable(report) },
    { name: "Break-evens", ...breakEvenTable(report) },
    { name: "What matters most", ...sensitivityTable(report) },
    ...more,
    { name: "Assumptions", ...assumptionsTable(report.assumptions) },
  ];
  const sheets = [
    summarySheet(report, bill),
    billSheet(bill),
    cashFlowSheet(report),
    ...plain.filter(({ rows }) => rows.length > 0).map((table) => ({ ...table, ...inCurrency(table) })),
    aboutSheet(report),
  ];
  return writeXlsxFile(sheets.map(laidOut), { features: [storedValues(sheets)] }).toBlob();
}
