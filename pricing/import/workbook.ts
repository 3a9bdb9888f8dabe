import { unzipSync, zipSync } from "fflate";
import readXlsxFile from "read-excel-file/universal";
import { LIMITS } from "./limits.ts";
import { question, quoted, Refusal } from "./refusal.ts";
import { asText } from "./table.ts";
import type { DecimalMark, Question } from "./types.ts";

/** A workbook's dates have no zone, and its times of day fall in 1899. */
function cellText(cell: unknown): unknown {
  if (typeof cell === "number") return Number(cell.toPrecision(15));
  if (!(cell instanceof Date) || Number.isNaN(cell.getTime())) return cell;
  const iso = new Date(Math.round(cell.getTime() / 1000) * 1000).toISOString();
  return iso < "1901" ? iso.slice(11, 19) : iso.slice(0, 19).replace("T00:00:00", "");
}

interface Sheet {
  text: string;
  /** The point, unless some number was typed as text and may have a comma. */
  decimal?: DecimalMark;
  /** The question that changes which sheet it is. */
  which?: Question;
}

async function sheetsIn(bytes: Uint8Array) {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      const isWanted = /\.(?:xml|rels)$/.test(name);
      size += isWanted ? originalSize : 0;
      if (size > LIMITS.fileBytes)
        throw new Refusal(`Unpacked, this workbook is over ${LIMITS.fileBytes / 1e6} MB. Save the sheet as CSV.`);
      return isWanted;
    },
  });
  // The library would unpack a large sheet in a web worker, which Node lacks, so it is given them unpacked.
  return readXlsxFile(new Blob([zipSync(parts, { level: 0 }) as Uint8Array<ArrayBuffer>]));
}

export async function sheetText(bytes: Uint8Array, name?: string): Promise<Sheet> {
  const all = await sheetsIn(bytes).catch((fault) => {
    if (fault instanceof Refusal) throw fault;
    throw new Refusal("This is an archive, or a workbook that cannot be read. Save the sheet as CSV or as .xlsx.");
  });
  const sheets = all.filter(({ data }) => data.length > 0);
  const choices = sheets.map(({ sheet }) => ({ value: sheet, label: sheet }));
  const which = sheets.length > 1 ? { ...question("sheet", "Which sheet is to be read?"), choices } : undefined;
  const found = which ? sheets.find(({ sheet }) => sheet.toLowerCase() === name?.toLowerCase()) : sheets[0];
  if (which && !found) {
    throw new Refusal(
      `This workbook has ${sheets.length} sheets: ${choices.map(({ value }) => quoted(value)).join(", ")}.`,
      "",
      which,
    );
  }
  const rows = found?.data ?? [];
  const hasTyped = rows.some((row) => row.some((cell) => typeof cell === "string" && /\d[.,]\d{3}(?!\d)/.test(cell)));
  return { text: asText(rows.map((row) => row.map(cellText))), decimal: hasTyped ? undefined : "point", which };
}
