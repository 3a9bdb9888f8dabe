import type { EmbedSettings } from "./shared.ts";

export const HEIGHT_MESSAGE = "flopcost:height";
export const MIN_HEIGHT = 120;
export const MAX_HEIGHT = 4000;

/** Enough for a frame 320 px wide, where text wraps most. */
export function fixedHeight({ view, inputs }: EmbedSettings, options: number): number {
  const views = { verdict: 0, chart: 90 + 80 * options, curve: 340, bill: 560 };
  return Math.min(MAX_HEIGHT, 300 + views[view] + 130 * inputs.length);
}

/** Square brackets and braces too: they open shortcodes and templates on blog platforms. */
export function escapeHtml(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[&<>"'[\]{}]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function iframeSnippet(link: string, title: string, height: number): string {
  // Only scripts are needed. The other two let "Open the full calculator" open a tab.
  const sandbox = "allow-scripts allow-popups allow-popups-to-escape-sandbox";
  return `<iframe src="${escapeHtml(link)}" title="${escapeHtml(title)}" width="100%" height="${height}" loading="lazy" frameborder="0" sandbox="${sandbox}"></iframe>`;
}

/** For the host page, once. It believes only its own frames, and only about their height. */
export const RESIZE_SCRIPT = `addEventListener("message",function(e){var d=e.data;if(d&&d.type==="${HEIGHT_MESSAGE}"&&isFinite(d.height))document.querySelectorAll("iframe").forEach(function(f){if(f.contentWindow===e.source)f.height=Math.max(${MIN_HEIGHT},Math.min(${MAX_HEIGHT},d.height))})})`;
