/** A link, a saved page and the sandboxed embed in WebKit, over WebDriver. Debian's WebKit needs a display. */

import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { encodeLink } from "../../wasm/share/link.ts";
import { iframeSnippet } from "../../wasm/share/snippet.ts";
import { withOptionsFixed } from "../../web/store/suggested.ts";
import { bars, setHours, until } from "./driven.ts";
import { folder, linkFor, plainRun, post, put, strictly } from "./sharing-support.ts";
import { dist } from "./support.ts";

let address: string;
let driver: ChildProcess;

async function send(path, body, method = "POST") {
  const response = await fetch(address + path, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  assert.ok(response.ok, JSON.stringify(value));
  return value;
}

const page = { evaluate: (code) => send("/execute/sync", { script: `return ${code}`, args: [] }) };

async function visit(url) {
  await send("/url", { url: "about:blank" });
  await send("/url", { url });
}

describe("WebKit", { skip: process.platform !== "linux" && "WebKitGTK runs on Linux" }, () => {
  before(async () => {
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    const { port } = probe.address();
    await once(probe.close(), "close");
    const env = { ...process.env, HOME: folder };
    driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], { env, detached: true, stdio: "ignore" });
    address = `http://127.0.0.1:${port}`;
    await until(() => fetch(`${address}/status`).catch(() => null));
    address += `/session/${(await send("/session", { capabilities: {} })).sessionId}`;
  });

  after(async () => {
    await send("", undefined, "DELETE").finally(() => process.kill(-driver.pid));
  });

  test("a link opens in WebKit, and calculates", async () => {
    await visit(linkFor({ scenario: plainRun() }));
    assert.deepEqual(await bars(page), ["$2,000", "$2,500"]);
    await setHours(page, 200);
    assert.deepEqual(await bars(page), ["$4,000", "$5,000"]);
  });

  test("a saved page opens from disk in WebKit, asks for nothing, and calculates", async () => {
    const scenario = JSON.stringify(withOptionsFixed(plainRun()));
    const html = execFileSync(process.execPath, [join(dist, "cli.js"), "page", "-"], {
      input: scenario,
      maxBuffer: 1e8,
    });
    await visit(put("webkit-saved.html", html));
    assert.deepEqual(await bars(page), ["$2,000", "$2,500"]);
    await setHours(page, 50);
    assert.deepEqual(await bars(page), ["$1,000", "$1,250"]);
    const asked = await page.evaluate(`performance.getEntriesByType("resource").map(({ name }) => name)`);
    assert.deepEqual(
      asked.filter((name) => !/^(blob|data):/.test(name)),
      [],
    );
  });

  test('an embed works in WebKit under sandbox="allow-scripts" at 320 px', async () => {
    const embed = { view: "chart", inputs: ["workload.hours"], theme: "auto" };
    const snippet = iframeSnippet(`flopcost.html#${encodeLink({ scenario: plainRun(), embed })}`, "Costs", 600);
    await visit(post("webkit.html", strictly(snippet).replace('width="100%"', 'width="320"')));
    await send("/frame", { id: 0 });
    assert.deepEqual(await bars(page), ["$2,000", "$2,500"]);
    await setHours(page, 200);
    assert.deepEqual(await bars(page), ["$4,000", "$5,000"]);
    assert.ok(await page.evaluate("document.documentElement.scrollWidth <= 320"));
  });
});
