/** Small pieces that the analysis views share. */
import type { ComponentChildren } from "preact";
import type { Simulation } from "../../../wasm/types.ts";
import { pricedIn, standingOf } from "../../../wasm/wording/standing.ts";
import { answered, colourOf, optionResult, result, shortLabelOf } from "../../store/store.ts";
import { Scroller } from "../../ui/figure.tsx";
import type { Choice } from "../../ui/select.tsx";
import { Swatch } from "../../ui/swatch.tsx";
import { inOrder, statusWord } from "./option-summary.ts";
import "./views.css";

export const pricedOptions = () => pricedIn(result.value);

/** Who leads, as the verdict sees it. */
export const presentStanding = (simulation?: Simulation) =>
  standingOf({ scenario: answered.value, result: result.value, simulation });

/** For a key, where an option that cannot win may well have the lowest line. */
export function keyLabel(id: string): string {
  const option = optionResult(id);
  return `${shortLabelOf(id)}${option?.status === "ok" && option.conditional ? ` (${statusWord(option)})` : ""}`;
}

export function OptionName({ id }: { id: string }) {
  return (
    <>
      <Swatch colour={colourOf(id)} />
      <bdi>{shortLabelOf(id)}</bdi>
    </>
  );
}

export interface Measure<Row> {
  name: string;
  /** What the name means, for a reader who has not met it. */
  meaning?: string;
  /** Undefined where it does not apply. A measure that applies to no option is left out. */
  of: (option: Row) => ComponentChildren;
}

interface ComparisonProps<Row> {
  title: string;
  options: Row[];
  measures: Measure<Row>[];
}

/** Options side by side, best first, a measure to each row. */
export function Comparison<Row extends { id: string }>({ title, options: given, measures }: ComparisonProps<Row>) {
  const options = inOrder(given, result.value);
  const rows = measures
    .map((measure) => ({ ...measure, cells: options.map(measure.of) }))
    .filter(({ cells }) => cells.some((cell) => cell !== undefined));
  return (
    <div class="comparison-frame">
      <p class="comparison-hint small muted" data-options={Math.min(options.length, 8)}>
        Scroll sideways for all {options.length} options.
      </p>
      <Scroller label={title}>
        <table class="figures comparison">
          <thead>
            <tr>
              <th scope="col">
                <span class="visually-hidden">Measure</span>
              </th>
              {options.map(({ id }) => (
                <th key={id} scope="col" data-option={id}>
                  <OptionName id={id} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ name, meaning, cells }) => (
              <tr key={name}>
                <th scope="row">
                  {name}
                  {meaning && <span class="meaning">{meaning}</span>}
                </th>
                {cells.map((cell, place) => (
                  <td key={options[place].id}>{cell ?? "–"}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </div>
  );
}

/** For a figure that the engine may leave out, or give as null with a meaning of its own. */
export function shown<T>(value: T | null | undefined, format: (value: T) => string, ifNull?: string) {
  if (value === undefined) return undefined;
  return value === null ? ifNull : format(value);
}

export function OptionKey({ ids, children }: { ids: string[]; children?: ComponentChildren }) {
  return (
    <ul class="view-key">
      {ids.map((id) => (
        <li key={id}>
          <Swatch colour={colourOf(id)} />
          {keyLabel(id)}
        </li>
      ))}
      {children}
    </ul>
  );
}

export const optionChoices = (options: { id: string }[]): Choice[] =>
  options.map(({ id }) => ({ value: id, label: shortLabelOf(id) }));
