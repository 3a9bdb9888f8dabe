/** Writes a value on one line, with the spaces that make it readable. */
function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  return `{${members(value, inline).join(", ")}}`;
}

function members(object: object, write: (value: unknown, key: string) => string): string[] {
  return Object.entries(object)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${JSON.stringify(key)}: ${write(value, key)}`);
}

function block(open: string, lines: string[], close: string, indent: string): string {
  if (lines.length === 0) return open + close;
  return `${open}\n${lines.map((line) => `${indent}  ${line}`).join(",\n")}\n${indent}${close}`;
}

function entry(value: unknown): string {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return inline(value);
  const write = (member: unknown, key: string) =>
    key === "offers" && Array.isArray(member) ? block("[", member.map(inline), "]", "    ") : inline(member);
  return `{${members(value, write).join(", ")}}`;
}

function section(value: unknown): string {
  if (Array.isArray(value)) return block("[", value.map(entry), "]", "  ");
  if (typeof value === "object" && value !== null) return block("{", members(value, inline), "}", "  ");
  return inline(value);
}

/** A catalogue file with one offer or figure on each line, so that a changed price is a one-line difference. */
export function formatCatalogFile(file: object): string {
  return `${block("{", members(file, section), "}", "")}\n`;
}
