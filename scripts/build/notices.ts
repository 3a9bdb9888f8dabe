import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readText, root } from "./files.ts";

/** The licences of what is compiled into the wasm or copied into the catalogue, each in a file named after it. */
const COMPILED = "wasm/licences";

function packageNotice(folder: string): [string, string] {
  const { name, version } = JSON.parse(readText(`${folder}/package.json`));
  const licence = readdirSync(join(root, folder)).find((file) => /^(licen[cs]e|copying)/i.test(file));
  if (!licence) throw new Error(`${name} is bundled but has no licence file to reproduce`);
  return [`${name} ${version}`, readText(`${folder}/${licence}`)];
}

/** The licences of flopcost, of the engine's libraries and of each npm package among `sources`, each text once. */
export function notices(sources: string[]): string {
  const folders = new Set(sources.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const all = [
    ["flopcost", readText("LICENSE")],
    ...readdirSync(join(root, COMPILED)).map((file) => [file.replace(".txt", ""), readText(`${COMPILED}/${file}`)]),
    ...[...folders].sort().map(packageNotice),
  ];
  const namesByText = new Map<string, string[]>();
  for (const [name, text] of all) namesByText.set(text.trim(), [...(namesByText.get(text.trim()) ?? []), name]);
  return [...namesByText].map(([text, names]) => `== ${names.join(", ")} ==\n\n${text}\n`).join("\n");
}
