/** Work in a history entry, in a saved page, and in a link opened over one. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { importFile } from "../../pricing/import/index.ts";
import { decodeLink, encodeLink } from "../../wasm/share/link.ts";
import { linkInFile } from "../../wasm/share/link-in-file.ts";
import { pageHolding, policyHash, undrawnPageHolding } from "../../wasm/share/page.ts";
import { readSaved, savedText } from "../../wasm/share/saved.ts";
import { pinForLink } from "../../wasm/share/shared.ts";
import { catalog } from "../../web/store/catalog.ts";
import { packWork, unpackWork } from "../../web/store/packed-work.ts";
import { cluster, engine, rented, UNDER_A_BUDGET } from "./support.ts";

const p5At = (usd_per_node_hour) => ({
  provider: "AWS",
  name: "p5.48xlarge",
  offers: [{ region: "us-east-1", purchase: "on_demand", usd_per_node_hour }],
});
const spare = { provider: "Spare Racks", name: "box", accelerator: "h100", accelerators: 8, offers: p5At(9).offers };

const linkTo = (scenario) => decodeLink(encodeLink(pinForLink(engine, scenario, engine.evaluate(scenario)))).shared;

test("tabs that share imported prices are kept with one copy of them, and come back sharing it", () => {
  const own = { instances: [spare] };
  const work = { scenario: { ...cluster(1), catalog: own }, others: [{ ...UNDER_A_BUDGET, catalog: own }, cluster(2)] };
  const packed = packWork(work);
  assert.doesNotMatch(packed.work, /Spare Racks/);
  assert.deepEqual(packed.catalogs, [JSON.stringify(own)]);
  assert.equal(savedText(work).match(/Spare Racks/g).length, 1);
  for (const back of [unpackWork(packed), readSaved(savedText(work)).shared]) {
    assert.deepEqual(back, work);
    assert.equal(back.scenario.catalog, back.others[0].catalog);
  }
});

test("an entry of the first release, which holds the work itself, is read", () => {
  const work = { scenario: { ...cluster(1), catalog: { instances: [spare] } } };
  assert.deepEqual(unpackWork({ work, catalogs: [] }), work);
});

test("a link over a saved page keeps the file's other tabs and prices, but no price of the file's overrules the link's", () => {
  const bare = { ...cluster(2), assume: "nothing" };
  const file = { scenario: UNDER_A_BUDGET, others: [{ ...bare, catalog: { instances: [spare, p5At(1)] } }] };
  const link = linkTo(bare);
  link.scenario.pinned.instances[0].offers[0].usd_per_node_hour = 7;
  const { scenario, others } = linkInFile(link, file);
  assert.deepEqual(others, [UNDER_A_BUDGET]);
  assert.match(JSON.stringify(scenario.catalog), /Spare Racks/);
  // 2 nodes × 10 hours × $7.
  assert.equal(engine.evaluate(scenario).options[0].total_usd, 140);
});

for (const place of ["any", "oslo"])
  test(`a link to a quote for region “${place}” gives its reader every source and date that the sender saw`, () => {
    const sheet = `provider,accelerator,accelerators_per_node,purchase,price_usd,price_per,date,region\nNordvolt,H100,8,on demand,2,GPU hour,2026-11-03,${place}`;
    const imported = importFile(sheet, { name: "quotes.csv", catalog: catalog.value });
    const { provider, instance, region } = imported.offers[0];
    const scenario = {
      version: 1,
      workload: { kind: "training", model: "llama3-8b", tokens: 1e10, deadline_days: 30 },
      options: [rented({ id: "quote", provider, instance, region })],
      catalog: imported.catalog,
    };
    const [sent, read] = [scenario, linkTo(scenario).scenario].map((each) => engine.evaluate(each, { inputs: true }));
    const cited = ({ options: [{ lines }], inputs }) =>
      [...lines, ...Object.values(inputs)].map(({ origin, source, as_of }) => [origin, source, as_of]);
    assert.deepEqual(cited(read), cited(sent));
    assert.equal(read.options[0].price_as_of, "2026-11-03");
    assert.ok(cited(read).some(([, source]) => source?.startsWith("quotes.csv")));
  });

test("a drawn page's style attributes become a sheet that the policy names, and filling it again leaves nothing behind", async () => {
  const page = `style-src 'own'; <style id="flopcost-drawn"></style><div id="app"></div><script id="flopcost-saved">null</script>`;
  const drawn = {
    html: '<b style="width:5%">$& style=&quot;x&quot;</b><i style="width:5%"></i>',
    answers: ["</script>"],
  };
  const filled = await pageHolding(page, { scenario: cluster(1) }, drawn);
  const sheet = '#app [data-style="0"]{width:5%}';
  assert.ok(
    filled.startsWith(`style-src 'own' ${await policyHash(sheet)}; <style id="flopcost-drawn">${sheet}</style>`),
  );
  assert.ok(filled.includes('<b data-style="0">$& style=&quot;x&quot;</b><i data-style="0"></i>'));
  assert.equal(filled.match(/<\/script>/g).length, 2);
  assert.equal(undrawnPageHolding(filled, null), undrawnPageHolding(page, null));
  assert.ok(undrawnPageHolding(page, null).includes(await policyHash("")));
});
