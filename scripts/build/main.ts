import { mkdirSync } from "node:fs";
import { buildPackage } from "./package.ts";
import { buildPage } from "./page.ts";
import { buildSite } from "./site.ts";

const [part, folder = "dist"] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });

try {
  if (part !== "package") await buildPage(folder);
  if (part !== "page") await buildPackage(folder);
  if (part === "all") await buildSite(folder);
} catch (fault) {
  // esbuild has already printed its own errors, with their lines.
  if (!(fault instanceof Error && "errors" in fault && "warnings" in fault)) throw fault;
  process.exitCode = 1;
}
