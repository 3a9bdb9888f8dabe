import { useState } from "preact/hooks";
import { ExportList } from "../features/export/export-list.tsx";
import { printMemo } from "../features/export/memo.tsx";
import { EmbedForm } from "../features/share/embed-form.tsx";
import { LinkField } from "../features/share/link-field.tsx";
import { savedPage } from "../store/saved-page.ts";
import { forFile } from "../store/sharing.ts";
import { result, stale, titleOf } from "../store/store.ts";
import { Dialog } from "../ui/dialog.tsx";
import { download, fileName } from "../ui/download.ts";

const DIALOGS = {
  Link: { title: "Link to these figures", Content: LinkField },
  Embed: { title: "Embed in a post", Content: EmbedForm },
  Export: { title: "Export", Content: ExportList },
};

type DialogName = keyof typeof DIALOGS;

function ShareDialog({ name, onClose }: { name: DialogName; onClose: () => void }) {
  const { title, Content } = DIALOGS[name];
  const unanswered = result.value.options.length === 0;
  return (
    <Dialog title={title} wide={name === "Embed"} onClose={onClose}>
      {(stale.value || unanswered) && (
        <p class="notice">
          {unanswered
            ? "There is no answer to pass on yet. “Save this page” keeps your work as it stands."
            : "An input cannot be used as it stands, so this holds the last answer, from before that change."}
        </p>
      )}
      {!unanswered && <Content />}
    </Dialog>
  );
}

function savePage(): void {
  download(fileName(titleOf(), "html"), savedPage(forFile()));
}

export function ShareBar() {
  const [open, setOpen] = useState<DialogName | null>(null);
  return (
    <div class="row share-bar">
      {(Object.keys(DIALOGS) as DialogName[]).map((name) => (
        <button key={name} type="button" aria-haspopup="dialog" onClick={() => setOpen(name)}>
          {name}
        </button>
      ))}
      <button type="button" onClick={savePage}>
        Save this page
      </button>
      <button type="button" onClick={printMemo}>
        Print a memo
      </button>
      {open && <ShareDialog name={open} onClose={() => setOpen(null)} />}
    </div>
  );
}
