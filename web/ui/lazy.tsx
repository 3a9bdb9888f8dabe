import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useLayoutEffect } from "preact/hooks";

/**
 * A component whose code starts when it is first drawn: `lazy(async () => (await import("./bill.tsx")).Bill)`.
 * The code is in the same file as the page, so it arrives before the next paint.
 */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const loaded = signal<ComponentType<Props> | undefined>(undefined);
  return function Lazy(props: Props) {
    const Loaded = loaded.value;
    useLayoutEffect(() => {
      void load().then((component) => {
        loaded.value = component;
      });
    }, []);
    return Loaded ? <Loaded {...props} /> : <div aria-busy="true" />;
  };
}
