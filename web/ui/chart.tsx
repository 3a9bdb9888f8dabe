import { type PlotOptions, plot } from "@observablehq/plot";
import { useEffect } from "preact/hooks";
import { Figure, type FigureProps } from "./figure.tsx";
import { withRoundTicks } from "./money-ticks.ts";
import { useWidth } from "./use-width.ts";

interface ChartProps extends FigureProps {
  /** Label marks directly or pass a legend as a child: Plot's own titles and legends are not drawn. */
  options: (width: number) => PlotOptions;
}

/** A chart that nobody can see waits for a pause, leaving each frame of a drag to those in view. */
const OFF_SCREEN_WAIT_MS = 200;

function isOnScreen(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

function draw(options: PlotOptions, title: string): ReturnType<typeof plot> {
  const [x, y] = [options.x, options.y].map(withRoundTicks);
  const drawing = plot({ ...options, x, y, figure: false, className: "plot" });
  // The content security policy would refuse Plot's own style sheet. chart.css stands in for it.
  drawing.querySelector("style")?.remove();
  // Plot names its groups with aria-label, which a group without a role may not have. The table speaks for them.
  for (const part of drawing.querySelectorAll("[aria-label]")) {
    part.setAttribute("data-mark", part.getAttribute("aria-label") ?? "");
    part.removeAttribute("aria-label");
  }
  drawing.setAttribute("role", "img");
  drawing.setAttribute("aria-label", title);
  return drawing;
}

export function Chart({ options, children, ...figure }: ChartProps) {
  const [holder, width] = useWidth();
  useEffect(() => {
    const element = holder.current;
    if (!element || width === 0) return;
    const redraw = () => element.replaceChildren(draw({ width, ...options(width) }, figure.title));
    if (!element.firstChild || isOnScreen(element)) return redraw();
    const timer = setTimeout(redraw, OFF_SCREEN_WAIT_MS);
    return () => clearTimeout(timer);
  });
  return (
    <Figure {...figure}>
      {children}
      <div class="drawing" ref={holder} />
    </Figure>
  );
}
