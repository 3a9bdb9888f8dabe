import { useRef, useState } from "preact/hooks";
import { quoteTemplateCsv } from "../../../pricing/import/template.ts";
import type { Catalog } from "../../../pricing/types.ts";
import { list, plural } from "../../../wasm/wording/format.ts";
import { edit, endEdit, scenario } from "../../store/store.ts";
import { download } from "../../ui/download.ts";
import { finish, readFiles, readText, show } from "./job.ts";

function forget(): void {
  endEdit();
  edit(({ catalog: _, ...rest }) => rest);
  finish("Your prices and chips are removed from this tab. Undo brings them back.");
}

function OwnCatalog() {
  const { instances = [], accelerators = [], figures = [] } = (scenario.value.catalog ?? {}) as Catalog;
  const prices = figures.length + instances.reduce((sum, { offers }) => sum + (offers?.length ?? 0), 0);
  const held = [prices > 0 && plural(prices, "price"), accelerators.length > 0 && plural(accelerators.length, "chip")];
  if (!held.some(Boolean)) return null;
  return (
    <p>
      This tab holds {list(held.filter((part) => part !== false))} of your own, which you can pick when you add an
      option.{" "}
      <button type="button" class="link" onClick={forget}>
        Remove them
      </button>
    </p>
  );
}

export function Chooser() {
  const picker = useRef<HTMLInputElement>(null);
  const [text, setText] = useState("");
  return (
    <>
      <p>Files are read on your computer and sent nowhere. You see what was understood before anything changes.</p>
      <dl class="import-kinds">
        <dt>Quotes</dt>
        <dd>
          Sellers' prices to rent, lease or buy, in CSV or Excel.{" "}
          <button type="button" class="link" onClick={() => download("flopcost-quotes.csv", quoteTemplateCsv)}>
            Download the template
          </button>
        </dd>
        <dt>Price lists</dt>
        <dd>SkyPilot catalogues, and the price feeds of AWS and Azure.</dd>
        <dt>A model</dt>
        <dd>Its config.json from Hugging Face.</dd>
        <dt>Usage</dt>
        <dd>GPUs in use over time, a Slurm job list, an nvidia-smi log or a Prometheus range.</dd>
        <dt>Traffic</dt>
        <dd>A trace of requests, with their times and tokens.</dd>
        <dt>A speed</dt>
        <dd>A vLLM or GuideLLM result, or a Trainer or Megatron log.</dd>
        <dt>A bill</dt>
        <dd>FOCUS, an AWS Cost and Usage Report or an Azure cost export.</dd>
        <dt>A scenario</dt>
        <dd>A link, a saved page, or the JSON that Export writes.</dd>
      </dl>
      <div class="row">
        <button type="button" class="primary" onClick={() => picker.current?.click()}>
          Choose a file
        </button>
        <span class="muted">or drop one anywhere on the page</span>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ currentTarget: { files } }) => files?.length && readFiles(files)}
        />
      </div>
      <div class="sheet-field">
        <label for="import-text">Or paste rows with their headings, a log or a link</label>
        <textarea
          id="import-text"
          rows={3}
          spellcheck={false}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
      </div>
      <div class="row">
        <button type="button" disabled={text.trim() === ""} onClick={() => readText(text)}>
          Read the text
        </button>
        <button type="button" class="link" onClick={() => show("defining")}>
          Define your own chip or server
        </button>
      </div>
      <OwnCatalog />
    </>
  );
}
