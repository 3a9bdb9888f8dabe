import { computed } from "@preact/signals";

/** Stays the same array while its items are the same, so that what reads it is not drawn again. */
export function computedList(items: () => string[]) {
  const text = computed(() => JSON.stringify(items()));
  return computed((): string[] => JSON.parse(text.value));
}
