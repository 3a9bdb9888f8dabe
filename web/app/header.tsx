import { useEffect } from "preact/hooks";
import { ImportButton } from "../features/import/import-button.tsx";
import { canRedo, canUndo, redo, undo } from "../store/store.ts";
import { ShareBar } from "./share-bar.tsx";
import { Tabs } from "./tabs.tsx";

/** In a text box the keys stay with the browser, which undoes the typing. */
function undoByKey(event: KeyboardEvent): void {
  const typing = (event.target as Element).closest('textarea, input[type="text"], input[type="search"], dialog');
  const key = event.key.toLowerCase();
  if (typing || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
}

export function UndoRedo() {
  return (
    <>
      <button type="button" class="quiet" aria-disabled={!canUndo.value} onClick={undo}>
        Undo
      </button>
      <button type="button" class="quiet" aria-disabled={!canRedo.value} onClick={redo}>
        Redo
      </button>
    </>
  );
}

export function Header() {
  useEffect(() => {
    addEventListener("keydown", undoByKey);
    return () => removeEventListener("keydown", undoByKey);
  }, []);
  return (
    <header class="masthead">
      <h1>
        flopcost <span class="tagline">What will this AI work cost?</span>
      </h1>
      <Tabs />
      <div class="masthead-tools">
        <ImportButton />
        <ShareBar />
      </div>
    </header>
  );
}
