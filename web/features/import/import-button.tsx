import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../../ui/dialog.tsx";
import { lazy } from "../../ui/lazy.tsx";
import { type Job, job, outcome, readFiles, readText, show } from "./job.ts";
import "./import.css";

const Chooser = lazy(async () => (await import("./steps.ts")).Chooser);
const HardwareForm = lazy(async () => (await import("./steps.ts")).HardwareForm);
const Preview = lazy(async () => (await import("./steps.ts")).Preview);

const OUTCOME_SHOWN_MS = 8000;

const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;

function paste(event: ClipboardEvent): void {
  const typing = event.target instanceof Element && event.target.matches("textarea, input:read-write");
  const { files } = event.clipboardData ?? {};
  const text = event.clipboardData?.getData("text/plain") ?? "";
  // Spreadsheets put a picture of the cells on the clipboard beside their text.
  const file = files?.length && (!text.trim() || !files[0].type.startsWith("image/"));
  if (typing || (!file && !text.trim())) return;
  event.preventDefault();
  if (file) readFiles(files);
  else void readText(text);
}

/** True while a file is held over the page. */
function usePageWideImport(): boolean {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const hover = (event: DragEvent) => {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      setHovering(true);
    };
    const drop = (event: DragEvent) => {
      setHovering(false);
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      readFiles(event.dataTransfer.files);
    };
    addEventListener("dragover", hover, { signal });
    addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || setHovering(false), { signal });
    addEventListener("drop", drop, { signal });
    addEventListener("paste", paste, { signal });
    return () => listening.abort();
  }, []);
  return hovering;
}

function Step({ current }: { current: Job }) {
  switch (current.step) {
    case "choosing":
      return <Chooser />;
    case "defining":
      return <HardwareForm />;
    case "reading":
      return (
        <label class="sheet-field">
          Reading {current.source.name}…
          <progress value={current.share} />
        </label>
      );
    case "read":
      return <Preview source={current.source} imported={current.imported} share={current.share} />;
  }
}

function ImportDialog() {
  const current = job.value;
  if (!current) return null;
  const title = current.step === "defining" ? "Your own chip or server" : "Import your own figures";
  return (
    <Dialog title={title} step={current.step} onClose={() => show(null)}>
      <Step current={current} />
    </Dialog>
  );
}

function Outcome() {
  useEffect(() => {
    const timer = setTimeout(() => {
      outcome.value = "";
    }, OUTCOME_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [outcome.value]);
  return (
    <p class={outcome.value ? "import-outcome" : "visually-hidden"} aria-live="polite">
      {outcome.value}
    </p>
  );
}

export function ImportButton() {
  const hovering = usePageWideImport();
  return (
    <>
      <button type="button" aria-haspopup="dialog" onClick={() => show("choosing")}>
        Import
      </button>
      <ImportDialog />
      <Outcome />
      {hovering && <p class="import-drop">Drop it to see what is in it. It stays on your computer.</p>}
    </>
  );
}
