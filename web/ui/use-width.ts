import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** The width of the element that takes the ref. It is 0 until that has been laid out. */
export function useWidth() {
  const ref = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    // A hidden element keeps its last width, so that its chart is ready to print.
    const measure = (measured: number) => measured > 0 && setWidth(Math.floor(measured));
    measure(element.clientWidth);
    const observer = new ResizeObserver(([entry]) => measure(entry.contentRect.width));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, width] as const;
}
