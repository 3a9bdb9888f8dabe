import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { changedTotalSentence, totalChanges } from "../../wasm/share/changes.ts";
import { decodeLink, encodeLink, isEmbedLink, MAX_INFLATED_BYTES, packBytes } from "../../wasm/share/link.ts";
import { readSaved, savedText } from "../../wasm/share/saved.ts";
import { engine, rented, UNDER_A_BUDGET } from "./support.ts";

const scenario = {
  version: 1,
  title: "Zoë's plan </script><!-- & 雲 😀",
  workload: { kind: "training", model: "llama3-70b", tokens: 1e12 },
  options: [{ id: "own", kind: "owned", accelerator: "h100" }],
};
const shared = { scenario, engine: "1.0.0", totals: { own: 1234.56, none: null } };
const link = encodeLink(shared);
const packed = (text) => packBytes(new TextEncoder().encode(text));

test("a link gives back what went in, in characters that every host keeps", () => {
  assert.deepEqual(decodeLink(`#${link}`), { shared });
  assert.match(link, /^v2\.[\w-]+\.[0-9a-f]{8}$/);
});

test("a link as version 2 wrote it opens, with the totals that its sender saw", () => {
  const sent = decodeLink(readFileSync(new URL("fixtures/v2/link.txt", import.meta.url), "utf8")).shared;
  assert.equal(sent.scenario.workload.model, "minimax-m2.7");
  for (const { id, present_usd } of engine.evaluate(sent.scenario).options)
    assert.equal(present_usd.toFixed(2), sent.totals[id].toFixed(2), id);
});

test("what hosts and mail programs add to a link is ignored", () => {
  for (const suffix of ["#?secret=aB3", "%23?secret=aB3", "?secret=aB3", ".", ").", "%20"]) {
    assert.deepEqual(decodeLink(`#${link}${suffix}`), { shared }, suffix);
  }
  assert.deepEqual(decodeLink(`#${link.slice(0, 70)}%0D%0A${link.slice(70)}`), { shared });
});

test("a link cut at any length, or with any one character changed, is reported", () => {
  for (let at = 1; at < link.length; at++) {
    assert.match(decodeLink(`#${link.slice(0, at)}`).problem, /cut short or damaged/, `cut at ${at}`);
  }
  for (let at = 0; at < link.length; at++) {
    const changed = link.slice(0, at) + (link[at] === "a" ? "b" : "a") + link.slice(at + 1);
    assert.match(decodeLink(`#${changed}`).problem, /cut short or damaged/, `changed at ${at}`);
  }
});

test("a place in the page is not a link", () => {
  for (const hash of ["", "#", "#bill", "#verdict", "#?secret=aB3"]) assert.equal(decodeLink(hash), null, hash);
});

test("a newer format is named", () => {
  assert.match(decodeLink("#v3.abc.00000000").problem, /format 3/);
  assert.match(readSaved('{"version":2}').problem, /newer/);
});

test("the size limit holds when writing and when reading", () => {
  const padded = (length) => ({ scenario: { ...scenario, title: "é".repeat(length / 2) } });
  const largest = padded(MAX_INFLATED_BYTES - 1000);
  assert.deepEqual(decodeLink(encodeLink(largest)), { shared: largest });
  assert.throws(() => encodeLink(padded(MAX_INFLATED_BYTES)), /at most 1 MB/);
  assert.match(decodeLink(packed(JSON.stringify(padded(MAX_INFLATED_BYTES)))).problem, /at most 1 MB/);
});

test("a sound checksum over something other than a scenario is damage", () => {
  const deep = `{"scenario":{"workload":{"kind":"run"},"options":[],"x":${"[".repeat(5000)}${"]".repeat(5000)}}}`;
  for (const text of ["{", "null", '{"scenario":{"workload":{"kind":"run"},"options":[null]}}', deep]) {
    assert.match(decodeLink(packed(text)).problem, /damaged/);
  }
});

test("an embed is known as one even when cut, and unknown settings fall back", () => {
  const embed = encodeLink({ scenario, embed: { view: "globe", theme: "dark", inputs: ["workload.tokens", 7] } });
  assert.deepEqual(decodeLink(embed).shared.embed, { view: "chart", theme: "dark", inputs: ["workload.tokens"] });
  assert.equal(isEmbedLink(`#${embed.slice(0, 30)}`), true);
  assert.equal(isEmbedLink(`#${link}`), false);
});

test("a saved page's text cannot close its element, and reads back whole", () => {
  const text = savedText({ ...shared, others: [scenario] });
  assert.doesNotMatch(text, /</);
  assert.deepEqual(readSaved(text), { shared: { ...shared, others: [scenario] } });
  assert.equal(readSaved("null"), null);
  assert.match(readSaved(text.slice(0, -5)).problem, /damaged/);
});

test("a total that has changed is given both ways, and only an estimated speed is named as a cause", () => {
  const { budget_usd: _, ...workload } = UNDER_A_BUDGET.workload;
  const now = engine.evaluate({
    ...UNDER_A_BUDGET,
    workload,
    options: [...UNDER_A_BUDGET.options, rented({ id: "c" })],
  });
  const [slow, quick, estimated] = totalChanges({ slow: 2400.25, quick: null, c: 1 }, now).map((change) =>
    changedTotalSentence(change, now),
  );
  assert.equal(
    slow,
    "For Slow the sender saw $2,400.25, and this page gets $2,400.00: a result has been corrected since.",
  );
  assert.match(quick, /saw no total, and this page gets \$3,000: a result/);
  assert.match(estimated, /saw \$1, and this page gets \$[\d,]+: the estimate of its speed has been revised, or/);
  assert.deepEqual(totalChanges({ slow: 2400, quick: 3000 }, now), []);
});
