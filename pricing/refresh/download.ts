import { setTimeout as sleep } from "node:timers/promises";
import { decodeText, LIMITS } from "../import/index.ts";
import { textAt } from "../import/json.ts";

export interface Network {
  /** Fetches https://HOST/PATH from MIRROR/HOST/PATH instead. */
  mirror?: string;
  timeoutMs: number;
  retryMs: number;
  wait?: (ms: number) => Promise<unknown>;
}

const MOST_PAGES = 200;
const ATTEMPTS = 3;
const LONGEST_WAIT_MS = 300_000;

async function body(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  const reader = response.body?.getReader();
  for (let size = 0; reader; ) {
    const { done, value } = await reader.read();
    if (done) break;
    chunks.push(value);
    size += value.length;
    if (size <= LIMITS.fileBytes) continue;
    await reader.cancel();
    throw new Error(`it is over ${LIMITS.fileBytes / 1e6} MB`);
  }
  return decodeText(Buffer.concat(chunks));
}

/** Azure names its header for itself, and gives seconds as the standard one does. */
function waitAskedFor({ headers }: Response): number {
  const seconds = [...headers].flatMap(([name, value]) => (name.endsWith("retry-after") ? Number(value) || 0 : []));
  return Math.min(Math.max(0, ...seconds) * 1000, LONGEST_WAIT_MS);
}

async function fetchText(url: URL, { mirror, timeoutMs, retryMs, wait = sleep }: Network): Promise<string> {
  const address = mirror ? `${mirror.replace(/\/$/, "")}/${url.host}${url.pathname}${url.search}` : url;
  for (let attempt = 1; ; attempt++) {
    const last = attempt === ATTEMPTS;
    let askedMs = 0;
    try {
      const response = await fetch(address, { signal: AbortSignal.timeout(timeoutMs), redirect: "error" });
      if (response.ok) return await body(response);
      await response.body?.cancel();
      const mayPass = response.status === 429 || response.status >= 500;
      if (!mayPass || last) throw new Error(`the server answered ${response.status}`);
      askedMs = waitAskedFor(response);
    } catch (fault) {
      if (last || (fault as Error).name !== "TimeoutError") throw fault;
    }
    await wait(Math.max(retryMs * attempt, askedMs));
  }
}

function nextLink(page: string): string {
  return page.includes("NextPageLink") ? textAt(JSON.parse(page), "NextPageLink") : "";
}

/** A feed's text, or a JSON array of its pages. Throws unless every page arrives. */
export async function download(address: string, network: Network): Promise<string> {
  const first = new URL(address);
  const pages = new Map<string, string>();
  for (let url = first; ; ) {
    const page = await fetchText(url, network);
    pages.set(url.href, page);
    const next = nextLink(page);
    if (next === "") return pages.size === 1 ? page : `[${[...pages.values()].join(",")}]`;
    url = new URL(next, url);
    if (url.origin !== first.origin) throw new Error("its next page is on another site");
    if (pages.has(url.href) || pages.size === MOST_PAGES) throw new Error("its pages never end");
  }
}
