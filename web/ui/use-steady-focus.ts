import { useEffect } from "preact/hooks";

/**
 * Keeps the box that is being typed in at its place on the screen while the page above it grows or shrinks. Browsers
 * anchor scrolling only some of the time, and Safari not at all.
 */
export function useSteadyFocus(): void {
  useEffect(() => {
    let held: { box: Element; top: number } | undefined;
    const hold = (box: Element) => {
      held = { box, top: box.getBoundingClientRect().top };
    };
    const observer = new ResizeObserver(() => {
      // At the very top, the reader is watching the answer itself.
      if (held?.box !== document.activeElement || scrollY === 0) return;
      scrollBy(0, held.box.getBoundingClientRect().top - held.top);
    });
    function begin(box: Element): void {
      hold(box);
      // The page's own height can stay the same while one part grows and another shrinks.
      for (let holder = box.parentElement; holder; holder = holder.parentElement) observer.observe(holder);
    }

    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("beforeinput", ({ target }) => target instanceof Element && begin(target), { signal });
    addEventListener("scroll", () => held && hold(held.box), { signal });
    addEventListener(
      "focusout",
      () => {
        held = undefined;
        observer.disconnect();
      },
      { signal },
    );
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, []);
}
