import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { attempt, builtCommand, quotes, rented, root, run, scratch, serve } from "./support.js";

function flopcost(line, document = quotes, cwd = root) {
  const input = typeof document === "string" || Buffer.isBuffer(document) ? document : JSON.stringify(document);
  return attempt(builtCommand, line.split(" ").filter(Boolean), { input, cwd });
}

function text(...args) {
  const { status, stdout, stderr } = flopcost(...args);
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

const json = (line, ...rest) => JSON.parse(text(`${line} --json`, ...rest));

function refused(line, ...rest) {
  const { status, stdout } = flopcost(`${line} --json`, ...rest);
  assert.equal(status, 1, stdout);
  return JSON.parse(stdout).errors;
}

const near = (got, want) => assert.ok(Math.abs(got / want - 1) < 1e-6, `${got} is not ${want}`);

test("evaluate prints the verdict, the totals and each bill", () => {
  const printed = text("evaluate -");
  assert.match(printed, /^\w+ best.*: rent 16 H100s from AWS by the hour, for \$800, done in 10 hours\./);
  assert.match(printed, /^high .* us-east-1 .* \$1,100$/m);
  assert.match(printed, / 20 .*\$40\.00 +\$800 +yours/);
  assert.doesNotMatch(text("evaluate - --brief"), /\$40\.00/);
  assert.deepEqual(
    json("evaluate -").options.map((option) => option.total_usd),
    [800, 1100],
  );
  assert.equal(json("evaluate - --inputs").inputs["workload.hours"].value, 10);
});

test("under a budget, evaluate puts the fastest first", () => {
  const measured = (id, usd_per_node_hour, tokens_per_s_per_accelerator) =>
    rented(id, { label: id, nodes: 1, usd_per_node_hour, tokens_per_s_per_accelerator });
  // 288M tokens on 8 chips take 10 hours at 1,000 tokens/s each, and 5 hours at 2,000.
  const printed = text("evaluate - --brief", {
    ...quotes,
    workload: { kind: "training", model: "llama3-8b", tokens: 288e6, budget_usd: 1000 },
    options: [measured("Slow", 40, 1000), measured("Fast", 100, 2000)],
  });
  assert.match(printed, /^Clearly fastest within \$1,000: choose Fast, for \$500, done in 5 hours\.$/m);
  assert.match(printed, /^Slow takes 10 hours for \$400\.$/m);
  assert.match(printed, /^Fast +Fast .*\nSlow +Slow /m);
});

test("evaluate names the region that it chose", () => {
  const scenario = { ...quotes, options: [rented("a", { nodes: 1, region: undefined })] };
  const { region } = json("evaluate -", scenario).options[0];
  assert.match(text("evaluate - --brief", scenario), new RegExp(`^a .* ${region} `, "m"));
});

test("recommend needs no option, and prints each offer's roles and caveats", () => {
  const work = { version: 1, workload: { kind: "training", model: "llama3-8b", tokens: 1e11, finish_by_days: 150 } };
  const { decision, options } = json("recommend -", work);
  const printed = text("recommend -", work);
  const row = (id) => printed.split("\n").find((line) => line.startsWith(`${id} `));
  const withRole = (role) => options.find(({ roles }) => roles.includes(role));
  assert.ok(printed.split("\n")[0].includes(`from ${withRole("market").provider}`), printed);
  assert.match(row(decision.winner), /best on the market/);
  assert.match(row(withRole("trainium").id), /best Trainium/);
  assert.match(row(withRole("owned").id), /best to buy.*only if kept busy/);

  const own = { ...work, options: [rented("mine", { usd_per_node_hour: 1, label: "My quote" })] };
  assert.match(text("recommend -", own), /^.*choose My quote, for/);
  assert.equal(refused("recommend -", { version: 1 })[0].path, "workload");
});

test("evaluate gives an option's reason, and a remedy that can be pasted in", () => {
  const scenario = { ...quotes, constraints: { on_site: true } };
  const printed = text("evaluate -", scenario);
  assert.match(
    printed,
    /^low: Ruled out: the data must stay on site\.\n {2}.*“Data must stay on site” \(constraints\.on_site = /m,
  );
  const on_site = JSON.parse(printed.match(/constraints\.on_site = (\w+)/)[1]);
  assert.equal(json("evaluate -", { ...scenario, constraints: { on_site } }).decision.winner, "low");
});

test("the scenario in the help is one that the engine accepts", () => {
  const help = text("--help");
  assert.equal(json("evaluate -", help.slice(help.indexOf("{"))).options.length, 2);
});

test("a file gives the same answer in every encoding", (context) => {
  const scenario = JSON.stringify({ ...quotes, options: [{ ...quotes.options[0], label: "Café €" }] }, null, 1);
  const marked = `\uFEFF${scenario.replaceAll("\n", "\r\n")}`;
  const files = {
    plain: scenario,
    marked,
    little: Buffer.from(marked, "utf16le"),
    big: Buffer.from(marked, "utf16le").swap16(),
  };
  const folder = scratch(context, files);
  for (const name of Object.keys(files)) {
    const [{ label, total_usd }] = json(`evaluate ${name}`, "", folder).options;
    assert.deepEqual([label, total_usd], ["Café €", 800], name);
  }
});

test("a label cannot send commands to the terminal", () => {
  const printed = text("evaluate -", { ...quotes, options: [{ ...quotes.options[0], label: "a\u001b[2Jb" }] });
  assert.ok(printed.includes("a [2Jb") && !printed.includes("\u001b"));
});

test("a label cannot turn round the figures beside it in a table", () => {
  const printed = text("evaluate -", { ...quotes, options: [{ ...quotes.options[0], label: "a\u202eb" }] });
  assert.match(printed, /^low +\u2068a\u202eb\u2069 /m);
});

test("sweep, break-even, simulate and sensitivity take their flags", () => {
  const price = "--input options.low.usd_per_node_hour";
  assert.deepEqual(json(`sweep - ${price} --from 40 --to $60 --steps 3`).options[0].present_usd, [800, 1000, 1200]);
  assert.match(text(`sweep - ${price} --from 40 --to 60 --steps 3`), /60 +\$1,200 +\$1,100 +high/);
  near(json(`break-even - ${price} --between low,high`).value, 55);
  const named = { ...quotes, options: quotes.options.map((option) => ({ ...option, label: option.id })) };
  assert.equal(
    text(`break-even - ${price} --between low,high`, named),
    "With hourly price for low below $55 per node-hour, low is cheaper; above $55 per node-hour, high is cheaper.\n",
  );
  assert.match(
    text(`sweep - ${price} --from 40 --to 60 --steps 3`, named),
    /Low and high change places with hourly price for low at about \$55\.00 per node-hour/,
  );

  // Uniform from $40 to $60 is under $55 three times in four.
  const uncertain = { ...quotes, ranges: { "options.low.usd_per_node_hour": { low: 40, high: 60, shape: "uniform" } } };
  const { draws, options } = json("simulate - --draws 20k", uncertain);
  assert.equal(draws, 20_000);
  assert.ok(Math.abs(options[0].chance_cheapest - 0.75) < 0.01);
  assert.match(text("simulate -", uncertain), /^Probable: low wins 7\d/);
  assert.match(text("sensitivity -", uncertain), /options\.low\.usd_per_node_hour +40 /);
});

test("a negative number is a value, not a flag", () => {
  const scenario = {
    version: 1,
    workload: { kind: "capacity", accelerator: "h100", accelerators: 8, months: 24 },
    options: [rented("a")],
  };
  const sweep = json("sweep - --input finance.rent_change_per_year --from -20% --to 0 --steps 2", scenario);
  assert.deepEqual(sweep.values, [-0.2, 0]);
});

test("a ranking arrives whole through a slow pipe, and quietly through a closed one", () => {
  const workload = { kind: "capacity", accelerator: "h100", accelerators: 8, months: 12 };
  const input = JSON.stringify({ version: 1, workload, options: [rented("a")] });
  const piped = run("sh", ["-c", '"$0" rank - --json | (sleep 1; cat)', builtCommand], { input });
  assert.ok(JSON.parse(piped).options.length > 1000);
  const closed = attempt("sh", ["-c", '"$0" rank - --json | head -1', builtCommand], { input });
  assert.deepEqual([closed.stdout, closed.stderr], ["{\n", ""]);
  assert.match(text("rank - --top 3", input), /^3 of [\d,]+ priced offers/m);
});

test("model counts a catalogue name and a config alike", () => {
  // Llama 3 70B's cache: 2 x 80 layers x 8 heads x 128 x 2 bytes.
  assert.equal(json("model llama3-70b").kv_bytes_per_token, 327_680);
  const config = {
    model_type: "llama",
    num_hidden_layers: 80,
    hidden_size: 8192,
    num_attention_heads: 64,
    num_key_value_heads: 8,
    intermediate_size: 28672,
    vocab_size: 128256,
  };
  assert.equal(json("model -", config).parameters, json("model llama3-70b").parameters);
  assert.match(text("model -", config), /Parameters +70,55\d,\d{3},\d{3}/);
  assert.match(refused("model lama3-70b")[0].message, /llama3-70b/);
  assert.match(refused("model absent/config.json")[0].message, /no such file/);
});

test("throughput answers each query in order", () => {
  const query = { model: "llama3-70b", accelerator: "h100", precision: "bf16" };
  const serving = { ...query, kind: "inference", input_len: 1000, output_len: 100 };
  const training = { ...query, kind: "training", accelerators: 64, seq_len: 8192, global_batch_seqs: 512 };
  const lines = text("throughput -", [{ ...serving, accelerators: 1 }, { ...serving, accelerators: 8 }, training]);
  assert.match(lines, /^1\. infeasible.*\n2\. [\d,]+ output tokens\/s.*\n3\. [\d,.]+ tokens\/s per chip/);
});

test("import lists offers and what it skipped", () => {
  const sheet = "Provider,GPU,GPUs per node,USD per GPU-hour\nAcme,H100,8,2.50\nAcme,H200,8,\n";
  const { offers, skipped } = json("import -", sheet);
  assert.deepEqual(
    offers.map((offer) => offer.usd_per_node_hour),
    [20],
  );
  assert.equal(skipped.length, 1);
  assert.match(text("import -", sheet), /Acme +8 x h100 .*\$20\.00\n\nSkipped 1/);
  assert.match(refused("import -", quotes)[0].message, /flopcost evaluate/);
});

test("import names the flag that settles a doubt", () => {
  const usage = "time,east,west\n2026-01-01 00:00,8,16\n2026-01-01 01:00,8,16\n2026-01-01 02:00,8,16\n";
  assert.match(refused("import -", usage).at(-1).message, /--series/);
  assert.equal(json("import - --series sum", usage).peak, 24);
  assert.match(text("import - --series west", usage), /Peak 16/);
});

test("page holds the scenario as text, whatever its title", (context) => {
  const title = "</script><!-- $& \u2028";
  const folder = scratch(context);
  text("page - --out quote.html", { ...quotes, title }, folder);
  const html = readFileSync(join(folder, "quote.html"), "utf8");
  const { scenario } = JSON.parse(html.match(/id="flopcost-saved">([^<]*)<\/script>/)[1]);
  assert.equal(scenario.title, title);
  assert.equal(json("evaluate -", scenario).options[0].total_usd, 800);
  assert.ok(text("page -", { ...quotes, title }).startsWith(html));
});

test("serve gives the page and nothing outside its folder", async (context) => {
  const url = await serve(context, builtCommand);
  assert.ok((await (await fetch(`${url}?from=test`)).text()).includes('id="flopcost-script"'));
  // fetch would tidy these paths before sending them.
  for (const path of ["/../package.json", "/%2e%2e/package.json", "/%", "/absent.html"]) {
    assert.equal((await new Promise((resolve) => get(url, { path }, resolve))).resume().statusCode, 404, path);
  }
  assert.match(refused(`serve --port ${new URL(url).port}`)[0].message, /in use/);
});

test("bad input exits with 1 and names every fault", () => {
  const wrong = { ...quotes, workload: { kind: "run", hours: -1 }, options: [rented("a", { nodes: 1.5 })] };
  assert.deepEqual(
    refused("evaluate -", wrong)
      .map((fault) => fault.path)
      .sort(),
    ["options.a.nodes", "workload.hours"],
  );
  const { status, stdout, stderr } = flopcost("evaluate -", wrong);
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, /^flopcost: workload\.hours: /m);
  for (const document of ["", "{", `${JSON.stringify(quotes)}\0junk`])
    assert.equal(refused("evaluate -", document).length, 1);
  assert.match(refused("evaluate absent.json")[0].message, /absent\.json: there is no such file/);
  assert.match(refused("evaluate docs")[0].message, /folder/);
});

test("bad usage exits with 2 and says what is wrong", () => {
  for (const [line, message] of [
    ["", /Usage/],
    ["constructor", /no command "constructor"/],
    ["evaluate", /FILE is missing/],
    ["evaluate a b", /unexpected "b"/],
    ["evaluate - --jsno", /unknown option --jsno/],
    ["sweep - --input x", /missing --from A, --to B, --steps N/],
    ["simulate - --draws --json", /--draws takes N/],
    ["simulate - --draws many", /takes a number/],
    ["simulate - --draws 1.5", /whole number/],
    ["break-even - --input x --between a", /two option ids/],
    ["import - --decimal dot", /point or comma/],
  ]) {
    const { status, stdout, stderr } = flopcost(line);
    assert.deepEqual([status, stdout], [2, ""], line);
    assert.match(stderr, message);
  }
});

test("help, version and schema", () => {
  const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  assert.equal(text("--version"), `${version}\n`);
  assert.equal(json("evaluate -").engine_version, version);
  assert.match(text("sweep --help"), /--steps N +how many values/);
  assert.deepEqual(json("schema"), JSON.parse(readFileSync(join(root, "dist/scenario.schema.json"), "utf8")));
});

test("import takes roles and answers as flags, and its errors name them", () => {
  const usage = "time,Belegt\n2026-03-01 00:00,2\n2026-03-01 01:00,4";
  assert.match(refused("import -", usage).at(-1).message, /--columns "Belegt=accelerators" or "Belegt=nodes"/);
  assert.match(refused("import - --columns Belegt=nodes", usage).at(-1).message, /--per-node N/);
  assert.equal(json("import - --columns Belegt=nodes --per-node 8", usage).peak, 32);
  assert.equal(refused("import - --columns Belegt=nodes --per-node many", usage)[0].path, "--per-node");
  assert.match(text("import - --accelerators 8", { output_throughput: 1200 }), /150 tokens a second on each of 8/);
  assert.match(text("import tests/pricing/fixtures/focus.csv"), /Our estimate\n.*3 hours.* \$150 +\$\d/);
});

test("every verb reads a scenario with comments", () => {
  const commented = `// Two quotes\n${JSON.stringify(quotes).replace(/}$/, ", /* the end */ }")}`;
  assert.equal(json("evaluate -", commented).options[0].total_usd, 800);
  assert.equal(json("simulate - --draws 10", commented).options.length, 2);
  assert.match(text("page -", commented), /"usd_per_node_hour":40/);
});
