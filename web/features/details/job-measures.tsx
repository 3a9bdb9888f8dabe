/** Interruptions and energy: what training and a cluster run both report. */

import type { PricedOption } from "../../../wasm/types.ts";
import { duration, percent, plural } from "../../../wasm/wording/format.ts";
import { carbonWords, energyWords, spotWords } from "../../../wasm/wording/words.ts";
import { type Measure, OptionName, shown } from "../../parts/charts/options.tsx";

const MINUTES_A_DAY = 24 * 60;

export const ENERGY_MEASURES: Measure<PricedOption>[] = [
  { name: "Energy", of: (option) => shown(option.energy_kwh, energyWords, "not known") },
  {
    name: "Emissions",
    meaning: "CO₂e, from electricity",
    of: (option) => shown(option.co2e_kg, carbonWords, "not known"),
  },
];

export const JOB_MEASURES: Measure<PricedOption>[] = [
  { name: "Time booked", of: (option) => shown(option.booked_days, (days) => plural(days, "day")) },
  {
    name: "Time that counts",
    meaning: "not lost to failures and checkpoints (goodput)",
    of: (option) => shown(option.goodput, percent),
  },
  {
    name: "Checkpoint every",
    meaning: "the interval that loses least",
    of: ({ checkpoint_interval_minutes: minutes }) => (minutes ? duration(minutes / MINUTES_A_DAY) : undefined),
  },
  { name: "Discount that spot needs", of: (option) => shown(option.spot?.discount_needed, percent) },
  ...ENERGY_MEASURES,
];

export function JobFindings({ options }: { options: PricedOption[] }) {
  const findings = options.flatMap(({ id, spot }) => (spot ? { id, text: spotWords(spot) } : []));
  return (
    <>
      {findings.map(({ id, text }) => (
        <p class="prose finding">
          <strong>
            <OptionName id={id} />.
          </strong>{" "}
          {text}
        </p>
      ))}
    </>
  );
}
