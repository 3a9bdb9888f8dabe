/** What `#examples` is: each question with today's shortlist. A bundle holds the result, and Node works it out here. */
import { isFaults } from "../../wasm/faults.ts";
import { type Example, QUESTIONS } from "../../web/store/questions.ts";
import { withShortlist } from "../../web/store/suggested.ts";
import { builtEngine } from "./inputs.ts";

const engine = await builtEngine();

function completed(question: Example): Example {
  const answer = engine.recommend(question.scenario);
  if (isFaults(answer)) throw new Error(`The example “${question.name}” is refused: ${JSON.stringify(answer.errors)}`);
  return { ...question, scenario: withShortlist(question.scenario, answer) };
}

export default QUESTIONS.map(completed);
