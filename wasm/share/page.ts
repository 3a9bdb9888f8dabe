/** The built page as text, and the places in it that hold a scenario and its opening answer. */
import type { Engine } from "../types.ts";
import { savedText } from "./saved.ts";
import type { Shared } from "./shared.ts";

/** The first screen, drawn ahead of time. */
export interface Drawn {
  html: string;
  /** The analyses behind it, so that the live page starts where this leaves off. */
  answers: object;
}

/** What `opening.mjs`, beside the built page, exports. With no `shared`, it draws the example. */
export type DrawOpening = (engine: Engine, catalog: string, shared?: Shared) => Promise<Drawn>;

export async function policyHash(text: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return `'sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}'`;
}

/** The hash of an empty sheet. */
const NO_SHEET = "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='";

const ENTITIES: Record<string, string> = { "&quot;": '"', "&amp;": "&", "&lt;": "\\3c " };

/** The content security policy refuses style attributes, so they become the rules of a sheet that it can name. */
function withoutStyleAttributes(markup: string): { html: string; sheet: string } {
  const styles: string[] = [];
  const html = markup.replace(/ style="([^"]*)"/g, (_, style) => {
    if (!styles.includes(style)) styles.push(style);
    return ` data-style="${styles.indexOf(style)}"`;
  });
  const rules = styles.map((style, at) => `#app [data-style="${at}"]{${style}}`);
  return { html, sheet: rules.join("").replace(/&(quot|amp|lt);/g, (entity) => ENTITIES[entity]) };
}

function filled(
  page: string,
  shared: Shared | null,
  { html = "", answers = "", sheet = "", allowed = NO_SHEET },
): string {
  const body = [
    `<div id="app">${html}</div>`,
    `<script type="application/json" id="flopcost-answers">${answers}</script>`,
    `<script type="application/json" id="flopcost-saved">${shared && savedText(shared)}</script>`,
  ];
  return page
    .replace(/(style-src '[^']+')[^;]*/, (_, own) => `${own} ${allowed}`)
    .replace(/<style id="flopcost-drawn">[^<]*/, () => `<style id="flopcost-drawn">${sheet}`)
    .replace(/<div id="app">.*?id="flopcost-saved">[^<]*<\/script>/s, () => body.join("\n"));
}

/** A copy that opens on `shared`. `page` is the built page or any copy of it, and what that held is dropped. */
export async function pageHolding(page: string, shared: Shared | null, drawn: Drawn): Promise<string> {
  const { html, sheet } = withoutStyleAttributes(drawn.html);
  const answers = JSON.stringify(drawn.answers).replaceAll("<", "\\u003c");
  return filled(page, shared, { html, answers, sheet, allowed: await policyHash(sheet) });
}

/** The same with no answer drawn ahead. */
export const undrawnPageHolding = (page: string, shared: Shared | null) => filled(page, shared, {});
