import { useState } from "preact/hooks";
import { forLink, publicLink } from "../../store/sharing.ts";
import { result } from "../../store/store.ts";
import { download, fileName } from "../../ui/download.ts";
import { chartedTables } from "./charted.ts";
import { comparisonTable } from "./comparison.ts";
import { toCsv } from "./csv.ts";
import { currentReport } from "./current-report.ts";
import { toMarkdown } from "./markdown.ts";
import { hasPlan, orderTable } from "./plan-tables.ts";
import { billTable, breakEvenTable, cashFlowTable, type Report, type Table } from "./report.ts";
import { toWorkbook } from "./workbook.ts";
import "./export.css";

interface Format {
  name: string;
  about: string;
  extension: string;
  /** Added to the file's name. */
  part?: string;
  write: (report: Report) => string | Promise<Blob>;
}

function csv(part: string, about: string, table: (report: Report) => Table): Format {
  return { name: `${part} (CSV)`, about, extension: "csv", part, write: (report) => toCsv(table(report)) };
}

const FORMATS: Format[] = [
  {
    name: "Workbook (xlsx)",
    about: "Every table and assumption, with live formulas for the bill and the present values.",
    extension: "xlsx",
    write: async (report) => toWorkbook(report, await chartedTables(report)),
  },
  csv("Comparison", "One row for each option.", comparisonTable),
  csv("Bill", "Every line of every option, with its source.", billTable),
  csv("Cash flow", "Cash out by month, with each purchase whole.", cashFlowTable),
  csv("Orders", "What the plan signs now and later.", orderTable),
  csv("Break-evens", "Each value at which the answer would change.", breakEvenTable),
  {
    name: "Summary (Markdown)",
    about: "The verdict, the bill, assumptions and sources, for a wiki or a pull request.",
    extension: "md",
    write: (report) => toMarkdown(report, publicLink()),
  },
  {
    name: "Scenario (JSON)",
    about: "Your inputs and the prices used. Drop it on this page, or give it to the flopcost command.",
    extension: "json",
    write: ({ scenario }) => `${JSON.stringify({ ...scenario, pinned: forLink().scenario.pinned }, null, 2)}\n`,
  },
];

export function ExportList() {
  const [status, setStatus] = useState("");
  async function save({ write, extension, part = "" }: Format): Promise<void> {
    try {
      setStatus("Making the file…");
      const report = currentReport();
      const name = fileName(`${part} ${report.title}`, extension);
      download(name, await write(report));
      setStatus(`Sent to your downloads: ${name}`);
    } catch (fault) {
      setStatus(`The file could not be made. ${fault}`);
    }
  }
  return (
    <>
      <ul class="export-list">
        {FORMATS.filter(({ part }) => part !== "Orders" || hasPlan(result.value)).map((format) => (
          <li key={format.name}>
            <button type="button" onClick={() => save(format)}>
              {format.name}
            </button>
            <span>{format.about}</span>
          </li>
        ))}
      </ul>
      <p class="sheet-note">Each chart has its own PNG and SVG buttons underneath it.</p>
      <p class="sheet-note" role="status">
        {status}
      </p>
    </>
  );
}
