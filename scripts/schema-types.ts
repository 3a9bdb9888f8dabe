/** The engine's JSON Schemas as TypeScript. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { compile, type JSONSchema } from "json-schema-to-typescript";
import { root } from "./build/files.ts";

type Schemas = Record<string, JSONSchema>;

const REWRITES: [RegExp, string][] = [
  // Only an alias can be given where a Record or an index signature is wanted.
  [/^export interface (\w+) \{/gm, "export type $1 = {"],
  // A tuple shows its length, and a comment of one line needs no more.
  [/^ \*( @m..Items \d+)?\n/gm, ""],
  [/\/\*\*\n \*\/\n/g, ""],
  [/\/\*\*\n \* (.*)\n \*\//g, "/** $1 */"],
];

const nameOf = (reference: string) => reference.slice(reference.lastIndexOf("/") + 1);

/** Left alone, the compiler copies what a `$ref` with a description points at, and makes a type of every `title`. */
function prepared(schema: JSONSchema, typeName: (definition: string) => string): JSONSchema {
  return JSON.parse(JSON.stringify(schema), (_key, node) => {
    if (typeof node?.title === "string") {
      return { ...node, title: undefined, description: `${node.title}. ${node.description ?? ""}`.trim() };
    }
    if (typeof node?.$ref !== "string") return node;
    const { $ref, ...rest } = node;
    const named = typeName(nameOf($ref));
    return rest.properties ? { ...rest, extends: [{ title: named, tsType: named }] } : { ...rest, tsType: named };
  });
}

async function declarations(schemas: Schemas, typeName = (definition: string) => definition): Promise<string> {
  const options = { bannerComment: "", format: false, additionalProperties: false, declareExternallyReferenced: false };
  const compiled = Object.entries(schemas).map(([name, schema]) =>
    compile(prepared(schema, typeName), typeName(name), options),
  );
  return REWRITES.reduce((code, [from, to]) => code.replace(from, to), (await Promise.all(compiled)).join("\n"));
}

function sourceFile(origin: string, code: string): string {
  const input = `// Written by \`./dev docs\` from ${origin}. Edit that, not this file.\n${code}`;
  const biome = join(root, "node_modules/.bin/biome");
  return execFileSync(biome, ["format", "--stdin-file-path=types.ts"], { cwd: root, input, encoding: "utf8" });
}

export async function answerTypes({ $defs }: { $defs: Schemas }): Promise<string> {
  const { OptionSpec: _, Architecture: __, ...answers } = $defs;
  const code = `import type { Architecture, OptionSpec } from "./scenario-types.ts";\n\n${await declarations(answers)}`;
  return sourceFile("core/api/answers.schema.json", code);
}

/** `cloud` becomes `CloudInput`, and `training_part` becomes `TrainingPartInput`. */
export async function scenarioTypes(schema: object): Promise<string> {
  const { $defs, properties } = schema as { $defs: Schemas; properties: Schemas };
  const { workload, finance, constraints, options } = properties;
  const option = { oneOf: (options.items as JSONSchema).oneOf };
  const typeName = (name: string) => `${name.replace(/(?:^|_)(.)/g, (_, first) => first.toUpperCase())}Input`;
  const code = await declarations({ workload, option, finance, constraints, ...$defs }, typeName);
  return sourceFile("the engine's `schema` verb", `\n${code}`);
}
