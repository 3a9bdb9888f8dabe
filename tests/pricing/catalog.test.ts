import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { formatCatalogFile } from "../../pricing/format.ts";
import { offerKey } from "../../pricing/import/merge.ts";
import { readCatalog } from "../../scripts/build/catalog.ts";
import { notices } from "../../scripts/build/notices.ts";

const catalog = JSON.parse(readCatalog());
const { accelerators, instances, models, figures, sources, areas } = catalog;
const chips = new Map(accelerators.map((chip) => [chip.id, chip]));
const figure = new Map(figures.map((entry) => [entry.id, entry]));
const offers = instances.flatMap((instance) => instance.offers.map((offer) => ({ ...offer, instance })));
const label = (entry) => entry.id ?? `${entry.instance.name} ${entry.region} ${entry.purchase}`;

/** Fails with the name of every entry that breaks the rule. */
function all(entries, rule, name = label) {
  assert.ok(entries.length > 0);
  assert.deepEqual(entries.filter((entry) => !rule(entry)).map(name), []);
}
const within = (value, low, high) => typeof value === "number" && value >= low && value <= high;
const rising = (steps) => steps.every(([from, value], at) => value >= 0 && from > (steps[at - 1]?.[0] ?? -1));

test("the files are laid out one offer or figure to a line", () => {
  for (const name of ["catalog", "accelerators", "instances", "models", "services", "onprem", "software", "api"]) {
    const text = readFileSync(new URL(`../../pricing/${name}.json`, import.meta.url), "utf8");
    assert.ok(text === formatCatalogFile(JSON.parse(text)), `run ./dev refresh --format for ${name}.json`);
  }
});

test("ids are unique and in lower case", () => {
  const keys = {
    ...Object.fromEntries(
      Object.entries({ accelerators, models, figures }).map(([key, list]) => [key, list.map(label)]),
    ),
    instances: instances.map(({ provider, name }) => `${provider} ${name}`.toLowerCase()),
    offers: offers.map((offer) => `${offer.instance.provider} ${offer.instance.name}`.toLowerCase() + offerKey(offer)),
  };
  for (const list of Object.values(keys)) {
    all([...list.entries()], ([at, key]) => list.indexOf(key) === at && key === key.toLowerCase(), String);
  }
});

test("everything has a source, a date and a basis", () => {
  const entries = [...accelerators, ...offers, ...models, ...figures];
  // Keys have no space, slash or capital, so such a source is plain text.
  all(entries, ({ source }) => source in sources || /[ /A-Z]/.test(source ?? ""));
  all([...accelerators, ...offers], ({ source }) => source in sources);
  all(entries, ({ as_of }) => as_of === "undated" || /^20\d\d(-\d\d){0,2}$/.test(as_of));
  all(entries, ({ basis }) => ["listed", "derived", "estimate"].includes(basis));
  all(entries, ({ source, basis }) => source !== "unverified" || basis === "estimate");
  all(offers, ({ as_of }) => as_of === "undated" || as_of <= catalog.as_of);
  all(
    instances,
    ({ spec_source }) => spec_source in sources,
    ({ name }) => name,
  );
  assert.ok(catalog.credits.includes("GPU rental price data by gpurentalprices.com, CC BY 4.0"));
});

test("every chip but a CPU has what the throughput models need", () => {
  all(accelerators, (chip) => chip.name && chip.family && /^(cuda|neuron|xla|rocm|gaudi|cpu)$/.test(chip.software));
  const real = accelerators.filter(({ software }) => software !== "cpu");
  all(real, (chip) => within(chip.bf16_tflops, 10, 20_000) && within(chip.fp8_tflops ?? 2e4, chip.bf16_tflops, 1e5));
  all(real, (chip) => within(chip.memory_gb, 8, 2000) && within(chip.memory_gb_per_s, 100, 50_000));
  all(
    real,
    (chip) => chip.scaleup_gb_per_s > 0 && chip.scaleup_domain >= 1 && chip.per_node >= 1 && chip.network_gbps > 0,
  );
  all(real, ({ assumed = [], note }) => assumed.length === 0 || /assumed/.test(note));
});

test("instances name known chips and regions, and their prices are plausible", () => {
  all(
    instances,
    (each) => chips.has(each.accelerator) && Number.isInteger(each.accelerators) && each.offers.length > 0,
    ({ name }) => name,
  );
  all(offers, ({ region }) => region === "any" || region in areas);
  all(offers, ({ purchase }) => /^(on_demand|spot|commitment|capacity_block)$/.test(purchase));
  all(offers, ({ purchase, term_months }) => (purchase === "commitment") === term_months > 0);
  all(offers, ({ usd_per_node_hour: usd, instance, note }) =>
    usd === undefined ? note : within(usd / instance.accelerators, 0.03, 60),
  );
  all(offers, ({ volume_rates: rates, usd_per_node_hour: usd }) => !rates || (rising(rates) && rates[0][1] === usd));
  all(
    instances,
    ({ name, standalone }) => standalone || !name.startsWith("1x"),
    ({ name }) => name,
  );
});

test("AWS spot prices at a tenth of on demand are marked as floors", () => {
  const spots = offers.filter(({ purchase, instance }) => purchase === "spot" && instance.provider === "AWS");
  all(spots, ({ floor, region, instance, usd_per_node_hour: usd }) => {
    const listed = instance.offers.find((offer) => offer.purchase === "on_demand" && offer.region === region);
    return floor || !(usd < 0.1001 * listed?.usd_per_node_hour);
  });
});

// The engine's tests count the others.
test("older plain transformers have the size that their makers publish, within 1.5%", () => {
  const plain = models.filter((m) => !m.groups && !m.current && m.vocab);
  all(plain, (m) => {
    const queries = m.q_lora_rank ? m.q_lora_rank * (m.hidden + m.heads * m.head_dim) : m.hidden * m.heads * m.head_dim;
    const keysAndValues = m.kv_lora_rank
      ? m.kv_lora_rank * (m.hidden + 2 * m.heads * m.v_head_dim)
      : m.hidden * m.kv_heads * (m.head_dim + m.v_head_dim);
    const { experts = 1, shared_experts = 0, dense_layers = 0, dense_ffn = 0 } = m;
    const widths = (m.layers - dense_layers) * (experts + shared_experts) * m.ffn + dense_layers * dense_ffn;
    const attention = m.layers * (queries + keysAndValues + m.heads * m.v_head_dim * m.hidden);
    const total = attention + m.hidden * ((m.gated_mlp ? 3 : 2) * widths + (m.tied_embeddings ? 1 : 2) * m.vocab);
    return within(total / m.published_parameters, 0.985, 1.015);
  });
});

test("figures have a label, a unit, and a value inside their range or rising steps", () => {
  all(figures, (entry) => entry.label && typeof entry.unit === "string");
  all(figures, ({ value, steps }) => (steps ? rising(steps) : Number.isFinite(value)));
  all(figures, ({ value, low = -Infinity, high = Infinity }) => value === undefined || within(value, low, high));
  all(
    figures.filter(({ id }) => id.endsWith("/pue")),
    ({ value }) => within(value, 1, 2),
  );
  all(
    figures.filter(({ id }) => /reclaim\/|^server\/any\/.*share$/.test(id)),
    ({ value }) => within(value, 0, 1),
  );
});

test("every figure that the engine falls back on is there", () => {
  const services = `disk snapshot shared_fs object_storage object_put object_get egress cross_zone cross_region nat_hour nat_gb
    endpoint_hour endpoint_gb log_gb metric pue carbon`;
  const rules = `support_business support_enterprise support_business_minimum support_enterprise_minimum
    block_min_days block_max_days block_max_nodes block_fleet_nodes`;
  const under = (prefix, names) => names.split(/\s+/).map((name) => prefix + name);
  const ids = [
    ...under("aws/default/", services),
    ...under("aws/any/", rules),
    ...under("server/any/", "busy_share idle_share support_share fabric resale"),
    ...under("site/", "colocation electricity pue carbon"),
    ...["failure/any", "server/h100/busy_kw"],
    ...figures.filter(({ id }) => /^server\/.*\/price$/.test(id)).map(({ id }) => id.replace("price", "rated_kw")),
  ];
  all(ids, (id) => figure.has(id), String);
  all(
    figures.filter(({ id }) => id.startsWith("server/")),
    ({ id }) => /\/any\//.test(id) || chips.has(id.split("/")[1]),
  );
  all(
    figures.filter(({ id }) => /^aws\/.*\/egress$/.test(id)),
    ({ steps }) => steps[0][1] === 0 && steps[1][0] === 100,
  );
});

const figuresUnder = (kind) =>
  figures.filter(({ id }) => id.startsWith(`${kind}/`)).map((entry) => ({ ...entry, parts: entry.id.split("/") }));

test("software figures name a real chip, family or software, and give their evidence", () => {
  const scopes = new Set(accelerators.flatMap(({ id, family, software }) => [id, family, software]));
  const facts = figuresUnder("software");
  all(facts, ({ parts: [, scope], note }) => scopes.has(scope) && note);
  all(facts, ({ parts: [, scope, ...rest], value }) =>
    rest.join("/") === "serving/skips_tensor"
      ? chips.has(scope) && Number.isInteger(value) && value > 1
      : /^(training|serving)\/(bf16|fp8|int[48]|fp4|experts|lora|latent|sparse|compressed|linear|state_space|by_model)$/.test(
          rest.join("/"),
        ) && [0, 1].includes(value),
  );
});

test("a chip is known to run FP8 only if it has the arithmetic, and a CUDA chip then is", () => {
  for (const work of ["training", "serving"]) {
    all(accelerators, ({ id, family, software, fp8_tflops }) => {
      const fact = [id, family, software].map((scope) => figure.get(`software/${scope}/${work}/fp8`)).find(Boolean);
      return fact?.value === 1 ? fp8_tflops > 0 : software !== "cuda" || fp8_tflops === undefined;
    });
  }
});

test("API prices name a real model, come in pairs, and ship with their licence", () => {
  const prices = figuresUnder("api");
  all(prices, ({ parts: [, model] }) => models.some(({ id }) => id === model));
  all(prices, ({ id, value }) => /^api\/[^/]+\/[^/]+\/(input|cached|output)$/.test(id) && within(value, 0.001, 100));
  all(prices, ({ parts: [, , provider] }) => catalog.api_providers.some(({ id }) => id === provider));
  all(prices, ({ parts: [, model, provider] }) => {
    const [input, output] = ["input", "output"].map((side) => figure.get(`api/${model}/${provider}/${side}`)?.value);
    return input <= output && (figure.get(`api/${model}/${provider}/cached`)?.value ?? 0) <= input;
  });
  assert.match(notices([]), /== API prices ==\s+MIT License[^=]*pi-ai[^=]*models\.dev/);
});

test("a seller's figures are filed under its name, and whoever sells blocks has booking rules", () => {
  const sellers = new Set(instances.map(({ provider }) => provider.toLowerCase()));
  const services = JSON.parse(readFileSync(new URL("../../pricing/services.json", import.meta.url), "utf8"));
  all(services.figures, ({ id }) => sellers.has(id.split("/")[0]));
  all(
    offers.filter(({ purchase }) => purchase === "capacity_block"),
    ({ instance }) => {
      const rule = (name) => figure.get(`${instance.provider.toLowerCase()}/any/block_${name}_days`)?.value;
      return within(rule("whole"), rule("min"), rule("max"));
    },
  );
  const large = [...sellers].filter((seller) => figure.has(`${seller}/any/large_cloud`));
  assert.deepEqual(large.sort(), ["aws", "azure", "gcp"]);
});

test("a used server costs less than a new one", () => {
  all(
    figuresUnder("server").filter(({ id }) => id.endsWith("/used_price")),
    ({ parts: [, chip], low, high }) => low > 0 && high < figure.get(`server/${chip}/price`).value,
  );
});

test("the names that released scenarios may give without a provider still name one instance", () => {
  const shared = [
    "1xb200",
    "1xh100",
    "1xh200",
    "1xl40s",
    "1xmi300x",
    "8xb200 node",
    "8xb300 node",
    "8xh100 node",
    "8xh200 node",
  ];
  const names = instances.map(({ name }) => name.toLowerCase());
  assert.deepEqual([...new Set(names.filter((name, at) => names.indexOf(name) !== at))].sort(), shared);
});

test("published runs name a known chip, a source and a speed", () => {
  for (const runs of [catalog.training_runs, catalog.serving_runs]) {
    assert.equal(new Set(runs.map(label)).size, runs.length);
    all(runs, (run) => chips.has(run.stand_in ?? run.accelerator) && run.source && run.source_group);
    all(runs, (run) => run.accelerators >= 1 || /count not stated/.test(run.note));
    all(runs, (run) => (run.tokens_per_s_per_accelerator ?? run.tpot_ms) > 0 && run.active_parameters > 0);
  }
});
