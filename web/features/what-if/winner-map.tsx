/** Which option wins over two inputs at once. */
import { useId, useMemo } from "preact/hooks";
import type { WinnerMap as Winners } from "../../../wasm/types.ts";
import { capitalised, list, usd } from "../../../wasm/wording/format.ts";
import { withVerb } from "../../../wasm/wording/names.ts";
import { axisLabel, inputChoices, numberAt, tickWords, valueWords } from "../../parts/charts/inputs.ts";
import { bestWord } from "../../parts/charts/option-summary.ts";
import { OptionKey } from "../../parts/charts/options.tsx";
import { WhenAnswered } from "../../parts/charts/pending.tsx";
import { mapOver, noteShown, openingPair } from "../../parts/charts/questions.ts";
import { useDebouncedAnalysis } from "../../store/debounce.ts";
import { colourOf, labelOfPath, linksOf, mainInputs, result, setInputs, shortLabelOf } from "../../store/store.ts";
import { Figure } from "../../ui/figure.tsx";
import { Select, usePick } from "../../ui/select.tsx";
import { useWidth } from "../../ui/use-width.ts";
import { placeAmong, stepFrom, widestStretch } from "./map-grid.ts";

const MARGIN = { top: 24, right: 10, bottom: 40, left: 52 };
const LETTER_PX = 7;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

interface MapProps {
  across: string;
  up: string;
  map: Winners;
}

function frameFor({ x, y }: Winners, width: number) {
  const height = width < 420 ? 280 : 360;
  const cellWidth = (width - MARGIN.left - MARGIN.right) / x.length;
  const cellHeight = (height - MARGIN.top - MARGIN.bottom) / y.length;
  return {
    width,
    height,
    cellWidth,
    cellHeight,
    /** The centre of a column or row, which may be fractional. */
    left: (column: number) => MARGIN.left + (column + 0.5) * cellWidth,
    top: (row: number) => height - MARGIN.bottom - (row + 0.5) * cellHeight,
  };
}

/** Moves along one axis alone, even if the other is linked to it. */
function moveAlong(path: string, otherAxis: string, value: number): void {
  setInputs({ [path]: value, ...(linksOf(path).includes(otherAxis) && { [otherAxis]: numberAt(otherAxis) }) });
}

const winnersIn = (map: Winners) => [...new Set(map.winner.flat())].filter((id) => id !== null);

const winnerWords = (id: string | null) => (id === null ? "no option" : shortLabelOf(id));

function Squares({ across, up, map, frame }: MapProps & { frame: ReturnType<typeof frameFor> }) {
  const { width, height, cellWidth, cellHeight, left, top } = frame;
  const everyColumn = Math.ceil(56 / cellWidth);
  const everyRow = Math.ceil(36 / cellHeight);
  return (
    <g fill="currentColor">
      {map.winner.map((winners, row) =>
        winners.map((id, column) => (
          <rect
            data-cell={`${column} ${row}`}
            x={left(column - 0.5)}
            y={top(row + 0.5)}
            width={cellWidth - 1}
            height={cellHeight - 1}
            fill={id === null ? "var(--panel)" : colourOf(id)}
          >
            <title>{`${valueWords(across, map.x[column])}, ${valueWords(up, map.y[row])}: ${winnerWords(id)}`}</title>
          </rect>
        )),
      )}
      {winnersIn(map).map((id) => {
        const { row, from, to } = widestStretch(map.winner, id);
        const name = shortLabelOf(id);
        const fits = name.length * LETTER_PX < (to - from + 1) * cellWidth;
        return (
          fits && (
            <text class="map-name" x={left((from + to) / 2)} y={top(row) + 4} stroke={colourOf(id)}>
              {name}
            </text>
          )
        );
      })}
      {map.x.map(
        (value, column) =>
          column % everyColumn === 0 && (
            <text x={left(column)} y={height - MARGIN.bottom + 15} text-anchor="middle">
              {tickWords(across)(value)}
            </text>
          ),
      )}
      {map.y.map(
        (value, row) =>
          row % everyRow === 0 && (
            <text x={MARGIN.left - 6} y={top(row) + 4} text-anchor="end">
              {tickWords(up)(value)}
            </text>
          ),
      )}
      <text x={0} y={12}>
        ↑ {axisLabel(up)}
      </text>
      <text x={width} y={height - 4} text-anchor="end">
        {axisLabel(across)} →
      </text>
    </g>
  );
}

function MapFigure({ across, up, map }: MapProps) {
  const [holder, width] = useWidth();
  const said = useId();
  const frame = useMemo(() => frameFor(map, width), [map, width]);
  const territory = useMemo(() => <Squares across={across} up={up} map={map} frame={frame} />, [frame]);
  const [x, y] = [numberAt(across), numberAt(up)];
  const winners = winnersIn(map);
  const best = capitalised(bestWord(result.value));

  function click({ target }: MouseEvent): void {
    const [column, row] = (target as Element).getAttribute("data-cell")?.split(" ").map(Number) ?? [];
    if (column !== undefined) setInputs({ [across]: map.x[column], [up]: map.y[row] });
  }

  function press(event: KeyboardEvent): void {
    const [right, upward] = ARROWS[event.key] ?? [];
    if (right === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (right) moveAlong(across, up, stepFrom(map.x, x, right));
    else moveAlong(up, across, stepFrom(map.y, y, upward));
  }

  const here = list(
    [across, up].map(
      (path) =>
        `${labelOfPath(path)} ${numberAt(path) === undefined ? "not set" : valueWords(path, numberAt(path) ?? 0)}`,
    ),
  );
  return (
    <Figure
      title={
        winners.length === 1
          ? `${withVerb(shortLabelOf(winners[0]), "is")} the only winner on this map`
          : `Where each option is the ${bestWord(result.value)}`
      }
      note="The ring is where you are. Click a square, or use the arrow keys, to move there."
      table={() => ({
        columns: [labelOfPath(across), labelOfPath(up), best, "Lowest cost"],
        rows: map.y.flatMap((upward, row) =>
          map.x.map((along, column) => {
            const cost = map.present_usd[row][column];
            return [
              valueWords(across, along),
              valueWords(up, upward),
              winnerWords(map.winner[row][column]),
              cost === null ? null : usd(cost),
            ];
          }),
        ),
      })}
    >
      <OptionKey ids={winners}>
        {map.winner.flat().includes(null) && <li class="muted">Blank: no option can do it</li>}
      </OptionKey>
      <div
        class="drawing map"
        ref={holder}
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys, and no native control has two axes.
        tabIndex={0}
        aria-label="Map of winners"
        aria-describedby={said}
        onClick={click}
        onKeyDown={press}
      >
        {width > 0 && (
          <svg width={width} height={frame.height} viewBox={`0 0 ${width} ${frame.height}`} aria-hidden="true">
            {territory}
            {x !== undefined && y !== undefined && (
              <g
                class="map-here"
                transform={`translate(${frame.left(placeAmong(map.x, x))} ${frame.top(placeAmong(map.y, y))})`}
              >
                <circle r={7} stroke="var(--paper)" stroke-width={6} />
                <circle r={7} stroke="var(--ink)" stroke-width={2.5} />
              </g>
            )}
          </svg>
        )}
      </div>
      <p id={said} class="small muted">
        Now at {here}. {best} here: {winnerWords(result.value.decision.winner)}.
      </p>
    </Figure>
  );
}

export function WinnerMap() {
  const choices = inputChoices();
  const [first, second] = openingPair(mainInputs.value);
  const [across, pickAcross] = usePick(choices, first);
  const others = choices.filter(({ value }) => value !== across);
  const [up, pickUp] = usePick(others, second);
  const grid = mapOver(across, up);
  noteShown({ map: [across, up] });
  const analysis = useDebouncedAnalysis("map", grid, { varied: [across, up, ...grid.x_with, ...grid.y_with] });
  return (
    <div class="explorer stack">
      <div class="view-pickers">
        <Select label="Across" value={across} choices={choices} onPick={pickAcross} />
        <Select label="Up" value={up} choices={others} onPick={pickUp} />
      </div>
      <WhenAnswered analysis={analysis} tall>
        {(map) => <MapFigure across={across} up={up} map={map} />}
      </WhenAnswered>
    </div>
  );
}
