// A table with a role for each column. A role is given only on evidence of its meaning, or by the user.

import { scanNumber } from "./number.ts";
import { question, quoted, Refusal } from "./refusal.ts";
import { COLUMN_ROLES, type Role, withRoles } from "./roles.ts";
import { isBlank, type Row, squashed, type Table, words } from "./table.ts";
import { parseMoment } from "./time.ts";
import type { Column, ImportOptions, Question } from "./types.ts";

const CELLS_JUDGED = 200;
const CELLS_SHOWN = 3;
const AFTER_A_NUMBER = / ?(?:gpus?|accelerators?|chips?|nodes?|tokens?|w|[mg]i?b|%)$/i;

export const withoutUnit = (cell: string) =>
  cell.charCodeAt(cell.length - 1) < 58 && !cell.endsWith("%") ? cell : cell.replace(AFTER_A_NUMBER, "");
export const isNumber = (cell: string) => !("error" in scanNumber(withoutUnit(cell)));

/** What a column shows of itself. */
export interface Evidence {
  heading: string;
  /** The heading as lower-case words. */
  plain: string;
  /** Its first cells that hold something. */
  cells: string[];
  isNumeric: boolean;
  isDated: boolean;
}

export function evidenceOf(heading: string, cells: string[] = []): Evidence {
  const most = (test: (cell: string) => unknown) => cells.length > 0 && cells.filter(test).length >= cells.length / 2;
  return {
    heading,
    plain: words(heading),
    cells,
    isNumeric: most(isNumber),
    isDated: most((cell) => parseMoment(cell)),
  };
}

export function columnsOf(table: Table): Evidence[] {
  const width = table.header.length || Math.max(0, ...table.head.slice(0, 20).map(({ cells }) => cells.length));
  return Array.from({ length: width }, (_, column) => {
    const cells: string[] = [];
    for (const row of table.head) {
      const cell = row.cells[column] ?? "";
      if (!isBlank(cell) && cells.push(cell.slice(0, 500)) === CELLS_JUDGED) break;
    }
    return evidenceOf(table.header[column] ?? "", cells);
  });
}

export interface Meaning {
  role: Role;
  unit?: string;
}

/** The roles that the answer `columns` gives, by column, in the order of its giving. */
export function chosenMeanings(columns: Evidence[], answer = ""): Map<number, Meaning> {
  const chosen = new Map<number, Meaning>();
  for (const part of answer.split(";").filter((each) => each.trim())) {
    const [, name = part, role = "", unit] =
      /^\s*(.*?)\s*=\s*(\w+)\s*(?::\s*(.*?))?\s*$/s.exec(part.toLowerCase()) ?? [];
    const column = /^\d+$/.test(name) ? +name - 1 : columns.findIndex(({ heading }) => heading.toLowerCase() === name);
    if (role && !columns[column]) throw new Refusal(`There is no column ${quoted(name)}.`, "columns");
    if (!Object.hasOwn(COLUMN_ROLES, role)) {
      const roles = Object.keys(COLUMN_ROLES).slice(1).join(", ");
      throw new Refusal(`Write ${quoted(part.trim())} as COLUMN=ROLE, with one of these roles: ${roles}.`, "columns");
    }
    const { units = [] } = COLUMN_ROLES[role as Role];
    if (unit && !units.includes(unit)) {
      throw new Refusal(
        `${quoted(unit)} is not a unit of ${role}, which has ${units.join(", ") || "none"}.`,
        "columns",
      );
    }
    chosen.delete(column);
    chosen.set(column, { role: role as Role, unit });
  }
  return chosen;
}

export class Layout {
  readonly meanings: Meaning[];
  readonly adjustments: Question[] = [];
  private readonly byRole = new Map<Role, number[]>();

  constructor(
    readonly table: Table,
    readonly columns: Evidence[],
    guessed: Meaning[],
    private readonly chosen: Map<number, Meaning>,
    readonly options: ImportOptions,
  ) {
    const taken = new Set([...chosen.values()].map(({ role }) => role));
    this.meanings = guessed.map((guess, column) => {
      const own = chosen.get(column);
      if (own) return { role: own.role, unit: own.unit ?? (own.role === guess.role ? guess.unit : undefined) };
      return taken.has(guess.role) && !SEVERAL.test(guess.role) ? { role: "ignore" } : guess;
    });
  }

  /** Gives a role that only the whole table shows. The user's choice stands. */
  set(column: number, role: Role, unit?: string): void {
    if (!this.chosen.has(column)) this.meanings[column] = { role, unit };
    this.byRole.clear();
  }

  all(role: Role): number[] {
    const known = this.byRole.get(role);
    if (known) return known;
    const found = this.meanings.flatMap((meaning, column) => (meaning.role === role ? column : []));
    this.byRole.set(role, found);
    return found;
  }

  has(...roles: Role[]): boolean {
    return roles.some((role) => this.all(role).length > 0);
  }

  /** The one column with this role, or -1. */
  one(role: Role): number {
    const all = this.all(role);
    if (all.length < 2) return all.length > 0 ? all[0] : -1;
    const only = (kept: number) => all.map((column) => `${this.key(column)}=${column === kept ? role : "ignore"}`);
    const choices = all.slice(0, 30).map((kept) => [withRoles(this.options.columns, ...only(kept)), this.name(kept)]);
    const label = quoted(COLUMN_ROLES[role].label);
    const asked = question("columns", `Which column is ${label}?`, Object.fromEntries(choices));
    throw new Refusal(`${this.names(all)} could each be ${label}.`, "", asked);
  }

  isChosen(column: number): boolean {
    return this.chosen.has(column);
  }

  text(row: Row, role: Role): string {
    return this.table.text(row, this.one(role));
  }

  name(column: number): string {
    return this.columns[column].heading || `column ${column + 1}`;
  }

  names(columns: number[]): string {
    const shown = columns.slice(0, 8).map((column) => quoted(this.name(column)));
    return shown.join(", ") + (columns.length > 8 ? ` and ${columns.length - 8} more` : "");
  }

  private key(column: number): string {
    const { heading } = this.columns[column];
    const twins = this.columns.filter((other) => squashed(other.heading) === squashed(heading));
    return /^\p{L}[\p{L}\w ./()-]*$/u.test(heading) && twins.length === 1 ? heading : String(column + 1);
  }

  /** A question on what these columns hold. Each choice is a role, or a role and its unit after a colon. */
  ask(columns: number[], message: string, choices: string[], path = ""): Refusal {
    const labelled = choices.map((choice) => {
      const [role, unit] = choice.split(":") as [Role, string?];
      const label = role === "ignore" ? "Leave it out" : COLUMN_ROLES[role].label + (unit ? ` (${unit})` : "");
      return [withRoles(this.options.columns, ...columns.map((column) => `${this.key(column)}=${choice}`)), label];
    });
    return new Refusal(
      message,
      path,
      question("columns", `What is in ${this.names(columns)}?`, Object.fromEntries(labelled)),
    );
  }

  /** The column's unit, which is asked for unless it is known. */
  unit(column: number): string {
    const { role, unit } = this.meanings[column];
    if (unit) return unit;
    const choices = (COLUMN_ROLES[role].units ?? []).flatMap((each) => (each === "date" ? [] : `${role}:${each}`));
    throw this.ask([column], `${this.names([column])} does not say its unit.`, [...choices, "ignore"]);
  }

  preview(): Column[] {
    const rows = this.table.head.slice(0, CELLS_SHOWN);
    return this.meanings.map(({ role, unit }, column) => ({
      ...{ heading: this.name(column), role, ...(unit && { unit }) },
      cells: rows.map(({ cells }) => (cells[column] ?? "").slice(0, 60)),
    }));
  }
}

/** The roles that one table may give to several columns. */
const SEVERAL =
  /^(?:unknown|ignore|accelerator.*|nodes|utilization|watts|device|series|price|details|purchase|tier|unit|note|storage|charge.*|effective)$/;
