import type { OptionResult } from "../../../wasm/types.ts";
import { result } from "../../store/store.ts";

const TERMS: [used: (option: OptionResult) => boolean, meaning: string][] = [
  [({ kind }) => kind !== "api", "A node is one server."],
  [({ purchase }) => purchase === "capacity_block", "A capacity block is a booking paid in advance."],
  [({ purchase }) => purchase === "commitment", "A commitment is paid for, busy or idle."],
  [({ purchase }) => purchase === "spot", "Spot is spare capacity that can be taken back."],
  [({ kind }) => kind === "hybrid", "A mix rents by the hour above a fixed base."],
];

/** The trade's words that this comparison uses. */
export function Glossary() {
  const meanings = TERMS.filter(([used]) => result.value.options.some(used)).map(([, meaning]) => meaning);
  return <p class="small muted">{meanings.join(" ")}</p>;
}
