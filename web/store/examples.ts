/** The ready-made questions, each with the shortlist that the engine gave it when the page was built. */

import examples from "#examples";
import { tabOf } from "../../wasm/paths.ts";
import type { Scenario, WorkloadKind } from "../../wasm/types.ts";
import type { Example } from "./questions.ts";

export type { Example };

export const EXAMPLES: Example[] = examples;

export const examplesFor = (kind: WorkloadKind) => EXAMPLES.filter(({ scenario }) => tabOf(scenario.workload) === kind);

export const OPENING_EXAMPLES: Record<WorkloadKind, Scenario> = {
  training: examplesFor("training")[0].scenario,
  capacity: examplesFor("capacity")[0].scenario,
  inference: examplesFor("inference")[0].scenario,
  run: examplesFor("run")[0].scenario,
};
