import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { sliding } from "../../store/debounce.ts";

/** Keeps one height while a slider is held, so that no slider below it moves under the pointer. */
export function Steady({ children }: { children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () =>
      sliding.subscribe((held) => {
        const element = box.current;
        if (!element) return;
        element.style.height = held ? `${element.getBoundingClientRect().height}px` : "";
        element.style.overflowY = held ? "clip" : "";
      }),
    [],
  );
  return (
    <div class="steady" ref={box}>
      {children}
    </div>
  );
}
