interface TabListProps<Id extends string> {
  label: string;
  look: string;
  names: Record<Id, string>;
  chosen: Id;
  /** The id of the element that shows the chosen tab. Each tab's own id is `tab-ID`. */
  panel: string;
  onChoose: (id: Id) => void;
}

export function TabList<Id extends string>({ label, look, names, chosen, panel, onChoose }: TabListProps<Id>) {
  const ids = Object.keys(names) as Id[];

  function moveByKey(event: KeyboardEvent): void {
    const at = ids.indexOf(chosen);
    const to = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const next = ids[(to + ids.length) % ids.length];
    onChoose(next);
    document.getElementById(`tab-${next}`)?.focus();
  }

  return (
    <div class={`tabs ${look}`} role="tablist" aria-label={label} onKeyDown={moveByKey}>
      {ids.map((id) => (
        <button
          key={id}
          type="button"
          role="tab"
          id={`tab-${id}`}
          aria-selected={id === chosen}
          aria-controls={panel}
          tabIndex={id === chosen ? 0 : -1}
          onClick={() => onChoose(id)}
        >
          {names[id]}
        </button>
      ))}
    </div>
  );
}
