import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { printMemo } from "../features/export/memo.tsx";
import { LinkField } from "../features/share/link-field.tsx";
import { result, stale, titleOf } from "../store/store.ts";
import { Dialog } from "../ui/dialog.tsx";
import { download, fileName } from "../ui/download.ts";
import { lazy } from "../ui/lazy.tsx";

const ExportList = lazy(async () => (await import("../features/export/export-list.tsx")).ExportList);
const EmbedForm = lazy(async () => (await import("../features/share/embed-form.tsx")).EmbedForm);

async function savePage(): Promise<void> {
  const { drawnPage } = await import("./draw.tsx");
  download(fileName(titleOf(), "html"), await drawnPage());
}

/** Its children, if there is an answer to pass on. */
function WithAnswer({ children }: { children: ComponentChildren }) {
  if (result.value.options.length === 0) {
    return (
      <p class="notice">
        There is no answer to pass on yet. “Save this page”, under Share, keeps your work as it stands.
      </p>
    );
  }
  return (
    <>
      {stale.value && (
        <p class="notice">
          An input cannot be used as it stands, so this holds the last answer, from before that change.
        </p>
      )}
      {children}
    </>
  );
}

function Share({ onClose }: { onClose: () => void }) {
  const [way, setWay] = useState("Link");
  return (
    <Dialog title="Share" wide={way === "Embed"} onClose={onClose}>
      <div class="row">
        <div class="row toggles">
          {["Link", "Embed"].map((name) => (
            <button key={name} type="button" aria-pressed={name === way} onClick={() => setWay(name)}>
              {name}
            </button>
          ))}
        </div>
        <button type="button" class="link" onClick={savePage}>
          Save this page
        </button>
      </div>
      <WithAnswer>{way === "Link" ? <LinkField /> : <EmbedForm />}</WithAnswer>
    </Dialog>
  );
}

function Export({ onClose }: { onClose: () => void }) {
  function print(): void {
    onClose();
    requestAnimationFrame(printMemo);
  }
  return (
    <Dialog title="Export" onClose={onClose}>
      <WithAnswer>
        <p>
          <button type="button" class="primary" onClick={print}>
            Print a memo
          </button>
        </p>
        <ExportList />
      </WithAnswer>
    </Dialog>
  );
}

const DIALOGS = { Share, Export };

type DialogName = keyof typeof DIALOGS;

export function ShareBar() {
  const [open, setOpen] = useState<DialogName | null>(null);
  const Opened = open && DIALOGS[open];
  return (
    <>
      {(Object.keys(DIALOGS) as DialogName[]).map((name) => (
        <button key={name} type="button" aria-haspopup="dialog" onClick={() => setOpen(name)}>
          {name}
        </button>
      ))}
      {Opened && <Opened onClose={() => setOpen(null)} />}
    </>
  );
}
