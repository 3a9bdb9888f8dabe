// Writes the files that are made from the engine. With --check, fails if any is out of date.
import { writeFileSync } from "node:fs";
import { readText } from "./build/files.ts";
import { builtEngine } from "./build/inputs.ts";
import { fieldsPage } from "./fields-page.ts";
import { answerTypes, scenarioTypes } from "./schema-types.ts";

const engine = await builtEngine();
const files = {
  "docs/fields.md": fieldsPage(engine.describe()),
  "wasm/inputs.generated.ts": await scenarioTypes(engine.schema()),
  "wasm/answers.generated.ts": await answerTypes(JSON.parse(readText("core/api/answers.schema.json"))),
};

for (const [path, text] of Object.entries(files)) {
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readText(path) !== text) {
    console.error(`${path} is out of date: run ./dev docs`);
    process.exitCode = 1;
  }
}
