/** The examples, on whatever the catalogue holds today. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { usd } from "../../wasm/wording/format.ts";
import { composeVerdict } from "../../wasm/wording/sentences.ts";
import { SIMULATION } from "../../wasm/wording/standing.ts";
import { EXAMPLES, OPENING_EXAMPLES } from "../../web/store/examples.ts";
import { withoutSuggested, withShortlist } from "../../web/store/suggested.ts";
import { engine } from "./support.ts";

const winnerOf = ({ decision, options }) => options.find(({ id }) => id === decision.winner);

for (const { id, scenario } of EXAMPLES) {
  const result = engine.evaluate(scenario, { inputs: true });
  const winner = winnerOf(result);

  test(`${id}: no dependable offer beats the headline by more than 2%`, () => {
    const measure = result.decision.objective === "time" ? "finish_day" : "present_usd";
    // A cluster is so many hours on given chips, and an hour on others is not the same work.
    const sameWork = (offer) => scenario.workload.kind !== "run" || offer.accelerator === winner.accelerator;
    const offers = engine.rank(scenario).options.filter((offer) => offer.dependable && offer.status === "ok");
    const rivals = offers.filter(sameWork);
    assert.ok(rivals.length > 0);
    const better = rivals.filter((offer) => !(offer[measure] >= 0.98 * winner[measure]));
    assert.deepEqual(
      better.map((offer) => offer.id),
      [],
    );
  });

  test(`${id}: the headline is a typical outcome, or the middle one stands beside it`, () => {
    const simulation = engine.simulate(scenario, SIMULATION);
    const { p25_usd, p50_usd, p75_usd } = simulation.options.find((option) => option.id === winner.id);
    const { call, figures, detail } = composeVerdict({ scenario, result, simulation });
    const said = `${call}${figures} ${detail}`;
    const typical = p25_usd - 0.01 <= winner.present_usd && winner.present_usd <= p75_usd + 0.01;
    assert.ok(typical || said.includes(usd(p50_usd)), `${usd(p25_usd)} to ${usd(p75_usd)}, but: ${said}`);
  });

  test(`${id}: asking again changes nothing, and each suggested option costs what the engine recommended it at`, () => {
    const recommended = engine.recommend(withoutSuggested(scenario));
    assert.deepEqual(withShortlist(scenario, recommended), scenario);
    const totals = ({ options }) => Object.fromEntries(options.map((each) => [each.id, each.present_usd]));
    assert.deepEqual(totals(result), totals(recommended));
  });
}

test("the first screen has Trainium, an H100 and hardware to own, and training sets AWS's H100 against Trainium", () => {
  for (const kind of ["training", "inference"]) {
    const { options } = engine.evaluate(OPENING_EXAMPLES[kind]);

    assert.ok(options.some(({ accelerator }) => accelerator?.startsWith("trainium")));
    assert.ok(options.some(({ accelerator, provider }) => accelerator === "h100" && provider === "AWS"));
    assert.ok(options.some((option) => option.kind === "owned"));
  }
});

test("Serve a model opens with a listed API priced", () => {
  const { options } = engine.evaluate(OPENING_EXAMPLES.inference);
  assert.equal(options.find(({ kind }) => kind === "api").status, "ok");
});

test("every training example's winner is on time four times in five", () => {
  for (const { id, scenario } of EXAMPLES.filter((example) => example.scenario.workload.kind === "training")) {
    const { winner, options } = engine.simulate(scenario, { draws: 4000 });
    // Three standard errors of 4,000 draws at 20% are 1.9 points.
    assert.ok(options.find((option) => option.id === winner).chance_late <= 0.219, id);
  }
});
