import { createEngine, type Engine } from "../index.ts";
import { breakEvenSentence } from "../wording/break-even.ts";
import { showMoneyIn } from "../wording/currency.ts";
import { sensitivityText, simulationText, sweepText, throughputText } from "./answer-text.ts";
import { numberFlag, wholeFlag } from "./arguments.ts";
import { type Command, type Flag, type Flags, type Output, output, UsageError } from "./command.ts";
import { factsFor, fieldsOf, movedIn, withShortlist } from "./facts.ts";
import { readText } from "./files.ts";
import { answerWithPlan } from "./plan.ts";
import { rankingText, resultText, shortlistText } from "./result-text.ts";

const DRAWS = 10_000;
const SHOWN_OFFERS = 20;

type Question = (engine: Engine, document: string) => Output;

/** A command that puts a question about FILE to the engine. Its flags are checked before anything is read. */
function analysis(help: string, flags: Record<string, Flag>, prepare: (flags: Flags) => Question): Command {
  return {
    operand: "FILE",
    help,
    flags,
    async run(file, given) {
      const ask = prepare(given);
      const [engine, document] = await Promise.all([createEngine(), readText(file)]);
      const answer = ask(engine, document);
      const text = () => {
        const { currency } = JSON.parse(document);
        showMoneyIn(() => currency ?? undefined);
        return answer.text();
      };
      return { json: answer.json, text };
    },
  };
}

const INPUT: Flag = { value: "PATH", help: "the input to move, such as workload.utilization", required: true };
const WITH: Flag = { value: "PATH,...", help: "the same input of other options, to move with it" };

const listed = (text = "") => (text === "" ? [] : text.split(",").map((item) => item.trim()));

export const ANALYSES: Record<string, Command> = {
  evaluate: analysis(
    "Price each option of a scenario",
    {
      brief: { help: "leave the line-by-line bills out of the table" },
      inputs: { help: "with --json, add every input used and where it came from" },
    },
    (flags) => (engine, scenario) =>
      output(engine.evaluate(scenario, { inputs: "inputs" in flags }), () => {
        const facts = factsFor(engine, JSON.parse(scenario));
        return resultText(facts, fieldsOf(engine, facts.scenario), !("brief" in flags));
      }),
  ),

  recommend: analysis(
    "Say what to do: the scenario's options, which may be absent, beside the best offers on the market",
    { inputs: { help: "with --json, add every input used and where it came from" } },
    (flags) => (engine, scenario) =>
      output(engine.recommend(scenario, { inputs: "inputs" in flags }), (result) => {
        const facts = factsFor(engine, withShortlist(JSON.parse(scenario), result));
        return shortlistText(result, facts, fieldsOf(engine, facts.scenario));
      }),
  ),

  plan: analysis(
    "Say what to order and when, what that saves, and the regret if the forecast is wrong",
    {},
    () => answerWithPlan,
  ),

  rank: analysis(
    "Price the scenario's workload on every offer in the catalogue",
    { top: { value: "N", help: `how many offers the table shows (default ${SHOWN_OFFERS})` } },
    (flags) => {
      const top = wholeFlag(flags, "top", SHOWN_OFFERS);
      const brief = !("json" in flags);
      return (engine, scenario) => output(engine.rank(scenario, { brief }), (result) => rankingText(result, top));
    },
  ),

  sweep: analysis(
    "Price the options over a span of one input",
    {
      input: INPUT,
      with: WITH,
      from: { value: "A", help: "the first value", required: true },
      to: { value: "B", help: "the last value", required: true },
      steps: { value: "N", help: "how many values, evenly spaced", required: true },
    },
    (flags) => {
      const { input = "" } = flags;
      const span = { from: numberFlag(flags, "from"), to: numberFlag(flags, "to"), steps: wholeFlag(flags, "steps") };
      return (engine, scenario) =>
        output(engine.sweep(scenario, { input, with: listed(flags.with), ...span }), (sweep) =>
          sweepText(sweep, input, movedIn(engine, JSON.parse(scenario), input)),
        );
    },
  ),

  "break-even": analysis(
    "Find the value of one input at which two options tie",
    { input: INPUT, with: WITH, between: { value: "ID,ID", help: "the two options", required: true } },
    ({ input = "", between, ...flags }) => {
      const [first, second, ...others] = listed(between);
      if (!first || !second || others.length > 0) throw new UsageError("--between takes two option ids, as in a,b");
      return (engine, scenario) =>
        output(engine.breakEven(scenario, { input, with: listed(flags.with), between: [first, second] }), (tie) =>
          breakEvenSentence(tie, movedIn(engine, JSON.parse(scenario), input)),
        );
    },
  ),

  simulate: analysis(
    "Draw the uncertain inputs, for each option's range and chance of winning",
    { draws: { value: "N", help: `how many draws (default ${DRAWS})` } },
    (flags) => {
      const draws = wholeFlag(flags, "draws", DRAWS);
      return (engine, scenario) => output(engine.simulate(scenario, { draws }), simulationText);
    },
  ),

  sensitivity: analysis(
    "List what most moves the gap between the two best options",
    {},
    () => (engine, scenario) =>
      output(engine.sensitivity(scenario), (swings) => sensitivityText(swings, fieldsOf(engine, JSON.parse(scenario)))),
  ),

  throughput: analysis(
    "Estimate speed for an array of training or inference queries",
    {},
    () => (engine, queries) => output(engine.throughput(queries), throughputText),
  ),
};
