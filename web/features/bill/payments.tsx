import type { PricedOption } from "../../../wasm/types.ts";
import { PAYMENTS_NOTE, paymentsOf } from "../../../wasm/wording/contracts.ts";
import { usd, usdExact } from "../../../wasm/wording/format.ts";
import { Disclosure } from "../../ui/disclosure.tsx";
import { DataTable } from "../../ui/figure.tsx";

const TITLE = "What is signed for, and when it is paid";

/** For an option that binds the buyer to later payments. */
export function Payments({ option }: { option: PricedOption }) {
  const { upfront_usd: due = 0, committed_usd: owed = 0 } = option;
  if (usd(owed) === usd(due)) return null;
  const rows = paymentsOf(option).map(({ period, paid, signedFor }) => [period, usdExact(paid), usdExact(signedFor)]);
  return (
    <Disclosure title={TITLE} gist={`${usd(owed)}, of which ${usd(due)} is due on signing`}>
      <DataTable title={TITLE} table={{ columns: ["When", "Cash out", "Signed for"], rows }} />
      <p class="small muted">{PAYMENTS_NOTE}</p>
    </Disclosure>
  );
}
