import type { PricedOption } from "../../../wasm/types.ts";
import { count, inFull, number, percentInFull, plural } from "../../../wasm/wording/format.ts";
import { inputAt } from "../../store/store.ts";

/** How a training job's tokens and speed multiply out to the hours on its bill. */
export function Working({ option: { training, hours, nodes, accelerators, goodput = 1 } }: { option: PricedOption }) {
  const [tokens, overhead] = ["tokens", "overhead_share"].map((key) => Number(inputAt(`workload.${key}`)?.value ?? 0));
  if (!training || hours === undefined) return null;
  const speed = training.tokens_per_s_per_accelerator;
  const working = nodes * hours * goodput;
  const atFullSpeed = (nodes * hours * training.sustained_tokens_per_s_per_accelerator) / speed;
  const nodeHours = (amount: number) => `${(amount < 100 ? number : count)(amount)} node-hours`;
  return (
    <p class="bill-working">
      <strong>How the hours multiply out.</strong> {number(tokens)} tokens, at {inFull(Number(speed.toPrecision(5)))} a
      second on each of a node's {plural(accelerators / nodes, "chip")}, take {nodeHours(atFullSpeed)}.
      {overhead > 0 &&
        ` Evaluation, stalls and planned restarts take ${percentInFull(Number(overhead.toPrecision(4)))} of a real run, which makes ${nodeHours(working)}.`}
      {goodput < 1 && ` Failures and checkpoints add ${nodeHours(nodes * hours - working)}.`}
    </p>
  );
}
