/** Finding a model by its name, its maker's words for it or what it is made of. */
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { isFaults } from "../../../wasm/faults.ts";
import { compact, number, plural } from "../../../wasm/wording/format.ts";
import { mechanismsOf } from "../../../wasm/wording/model.ts";
import { modelChoices } from "../../parts/fields/catalog-choices.ts";
import { wordsIn } from "../../store/search.ts";
import { apiSellersOf, catalog, engine, tab } from "../../store/store.ts";
import { Dialog } from "../../ui/dialog.tsx";
import "./model-search.css";

/** Empty for the user's own model, which the bundled catalogue does not know. */
function aboutModel(id: string): string {
  const facts = engine().model(id);
  if (isFaults(facts)) return "";
  const { parameters, active_parameters: active, architecture } = facts;
  const sellers = tab.value === "inference" ? apiSellersOf(id).length : 0;
  return [
    `${number(parameters)} parameters`,
    architecture.experts ? `mixture of experts, ${number(active)} active` : "dense",
    ...mechanismsOf(architecture),
    architecture.context_limit && `${compact(architecture.context_limit)} context`,
    sellers && plural(sellers, "listed API"),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function ModelSearch({ onPick, onClose }: { onPick: (id: string) => void; onClose: () => void }) {
  const [query, setQuery] = useState("");
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => box.current?.focus(), []);
  const models = useMemo(
    () =>
      modelChoices().map((choice) => ({ ...choice, about: choice.group === "Yours" ? "" : aboutModel(choice.value) })),
    [catalog.value],
  );
  const found = models.filter(({ value, label, group, about }) =>
    wordsIn(query).every((word) => `${value} ${label} ${group} ${about}`.toLowerCase().includes(word)),
  );
  return (
    <Dialog title="Find a model" onClose={onClose}>
      <div class="stack model-search">
        <input
          type="search"
          ref={box}
          aria-label="Find a model"
          placeholder="Such as: qwen dense"
          value={query}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || !query.trim() || found.length === 0) return;
            // The focus goes back to the button that opened this, which the same key would press.
            event.preventDefault();
            onPick(found[0].value);
          }}
        />
        <p class="small muted" role="status">
          {found.length === 0
            ? "No model matches. Import its config.json, or give its parameter count."
            : `${plural(found.length, "model")}, current ones first.`}
        </p>
        <ul>
          {found.map(({ value, label, about }) => (
            <li key={value}>
              <button type="button" onClick={() => onPick(value)}>
                <strong>{label}</strong> <span class="small muted">{about}</span>
              </button>
            </li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}
