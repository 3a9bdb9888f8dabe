/** The sections under the first screen, and getting about them. The URL's fragment is not ours to use. */
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

const reached = signal<Record<string, boolean>>({});

function reach(id: string): void {
  if (!reached.peek()[id]) reached.value = { ...reached.peek(), [id]: true };
}

export function goTo(id: string): void {
  reach(id.startsWith("option-") ? "options" : id);
  requestAnimationFrame(() => {
    const target = document.getElementById(id);
    target?.scrollIntoView();
    (target?.querySelector<HTMLElement>("h2") ?? target)?.focus({ preventScroll: true });
  });
}

/** Whether the element that takes the ref is within `margin` of the screen. */
export function useInView<Watched extends Element>(initially: boolean, margin = "0px") {
  const ref = useRef<Watched>(null);
  const [inView, setInView] = useState(initially);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setInView(entries[entries.length - 1].isIntersecting), {
      rootMargin: margin,
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [margin]);
  return [ref, inView] as const;
}

interface SectionProps {
  id: string;
  title: string;
  /** Controls beside the heading. They are there from the start. */
  tools?: ComponentChildren;
  /** Draws the body without waiting for the reader to come near. */
  now?: boolean;
  children: ComponentChildren;
}

export function Section({ id, title, tools, now = false, children }: SectionProps) {
  const [ref, near] = useInView<HTMLElement>(false, "0px 0px 40px");
  const wanted = now || near;
  useEffect(() => {
    if (wanted) reach(id);
  }, [wanted, id]);
  const drawn = wanted || reached.value[id];
  return (
    <section class="part" id={id} aria-labelledby={`${id}-title`} ref={ref}>
      <div class="part-head">
        {/* Until the body is drawn the heading is a tab stop, so that the keyboard cannot jump past it. */}
        <h2 id={`${id}-title`} tabIndex={drawn ? -1 : 0} onFocus={() => reach(id)}>
          {title}
        </h2>
        {tools && <div class="row">{tools}</div>}
      </div>
      {drawn ? <div class="part-body">{children}</div> : <div class="part-to-come" />}
    </section>
  );
}
