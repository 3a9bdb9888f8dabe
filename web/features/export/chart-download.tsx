import { useState } from "preact/hooks";
import { colourOf, result, stale, titleOf } from "../../store/store.ts";
import { type Caption, chartImage, toPng } from "../../ui/chart-image.ts";
import { download, fileName } from "../../ui/download.ts";
import type { ChartToolProps } from "../../ui/figure.tsx";
import { priceDate } from "./current-report.ts";

/** A chart's key is usually outside its drawing, so the file gets one for the options whose colours it uses. */
function keyFor(chart: SVGElement): Caption["key"] {
  const markup = chart.outerHTML;
  const named = [...chart.querySelectorAll("text")].map((text) => text.textContent);
  return result.value.options
    .filter(({ id, label }) => markup.includes(colourOf(id)) && !named.includes(label))
    .map(({ id, label }) => {
      const colour = getComputedStyle(chart).getPropertyValue(colourOf(id).slice("var(".length, -1));
      return { label, colour: colour.trim() };
    });
}

function imageOf(chart: SVGElement, title: string) {
  const note = chart.closest("figure")?.querySelector(".chart-note")?.textContent ?? "";
  return chartImage(chart, { title, note, key: keyFor(chart), footer: `${titleOf()}. ${priceDate()}. flopcost` });
}

export function ChartDownload({ svg, title }: ChartToolProps) {
  const [problem, setProblem] = useState("");

  async function save(extension: string): Promise<void> {
    const chart = svg();
    try {
      if (stale.value) throw new Error("Mend the input that is marked first.");
      if (!chart || chart.closest(".pending")) throw new Error("The chart is still being worked out. Try again.");
      const image = imageOf(chart, title);
      download(fileName(title, extension), extension === "svg" ? image.svg : await toPng(image));
      setProblem("");
    } catch (fault) {
      setProblem((fault as Error).message);
    }
  }

  return (
    <>
      {["png", "svg"].map((extension) => (
        <button key={extension} type="button" class="link" onClick={() => save(extension)}>
          {extension.toUpperCase()}
          <span class="visually-hidden"> of {title}</span>
        </button>
      ))}
      {problem && (
        <span class="error" role="alert">
          {problem}
        </span>
      )}
    </>
  );
}
