/** Writes the example post, whose embeds carry the prices of the day it is built. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isFaults } from "../../wasm/faults.ts";
import { encodeLink } from "../../wasm/share/link.ts";
import { policyHash } from "../../wasm/share/page.ts";
import { type EmbedSettings, pinForLink } from "../../wasm/share/shared.ts";
import { fixedHeight, iframeSnippet, RESIZE_SCRIPT } from "../../wasm/share/snippet.ts";
import type { Engine, Scenario } from "../../wasm/types.ts";
import { OPENING_EXAMPLES } from "../../web/store/examples.ts";
import { readText } from "./files.ts";
import { builtEngine } from "./inputs.ts";

function frame(engine: Engine, scenario: Scenario, title: string, view: EmbedSettings["view"], inputs: string[]) {
  const result = engine.evaluate(scenario, { inputs: true });
  if (isFaults(result)) throw new Error(`The embed “${title}” is refused: ${JSON.stringify(result.errors)}`);
  const lost = inputs.find((path) => !result.inputs?.[path]);
  if (lost) throw new Error(`The embed “${title}” has a slider for ${lost}, which its scenario lacks`);
  const embed: EmbedSettings = { view, inputs, theme: "auto" };
  const link = `flopcost.html#${encodeLink({ ...pinForLink(engine, scenario, result), embed })}`;
  return iframeSnippet(link, title, fixedHeight(embed, result.options.length));
}

export async function buildSite(outDir: string): Promise<void> {
  const engine = await builtEngine();
  const { training, capacity, run } = OPENING_EXAMPLES;
  const style = readText("web/site/post.css");
  const parts: Record<string, string> = {
    style,
    script: RESIZE_SCRIPT,
    policy: `default-src 'none'; script-src ${await policyHash(RESIZE_SCRIPT)}; style-src ${await policyHash(style)}; frame-src 'self' file:; img-src data:`,
    training: frame(engine, training, "The cost of training one model in three ways", "chart", [
      "options.trn2.tokens_per_s_per_accelerator",
      "workload.tokens",
    ]),
    capacity: frame(engine, capacity, "Buying against renting, by utilisation", "curve", [
      "workload.utilization",
      "workload.months",
    ]),
    cluster: frame(engine, run, "The whole bill for a short run", "bill", ["workload.hours"]),
  };
  const html = readText("web/site/post.html").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
  writeFileSync(join(outDir, "example-post.html"), html);
}
