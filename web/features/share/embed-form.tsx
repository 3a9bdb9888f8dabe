import { useId, useMemo, useState } from "preact/hooks";
import { type EmbedSettings, MAX_EMBED_INPUTS } from "../../../wasm/share/shared.ts";
import { fixedHeight, iframeSnippet, RESIZE_SCRIPT } from "../../../wasm/share/snippet.ts";
import { savedPage } from "../../store/saved-page.ts";
import { forLink, isHosted } from "../../store/sharing.ts";
import { fieldAt, inputsInOrder, labelOfPath, mainInputs, result, titleOf } from "../../store/store.ts";
import { CopyField } from "../../ui/copy-field.tsx";
import { download } from "../../ui/download.ts";
import { AddressField, publishedAddress } from "./address-field.tsx";
import { EmbedPreview } from "./embed-preview.tsx";
import { WithLink } from "./link-field.tsx";
import "./embed.css";

const VIEWS = {
  chart: "Cost bars",
  curve: "Cost along the first input",
  bill: "The bill",
  verdict: "The verdict alone",
};
const THEMES = { auto: "The reader's", light: "Light", dark: "Dark" };
const BESIDE_THE_POST = "flopcost.html";

interface ChoicesProps<Key extends string> {
  legend: string;
  choices: Record<Key, string>;
  chosen: Key;
  choose: (key: Key) => void;
}

function Choices<Key extends string>({ legend, choices, chosen, choose }: ChoicesProps<Key>) {
  const name = useId();
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div class="embed-choices">
        {(Object.keys(choices) as Key[]).map((key) => (
          <label key={key} class="sheet-choice">
            <input type="radio" name={name} checked={key === chosen} onChange={() => choose(key)} />
            {choices[key]}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

function InputChoices({ chosen, choose }: { chosen: string[]; choose: (paths: string[]) => void }) {
  const [offered, setOffered] = useState(mainInputs.value);
  const full = chosen.length >= MAX_EMBED_INPUTS;
  const others = inputsInOrder()
    .filter(([path, { value }]) => typeof value === "number" && fieldAt(path) && !offered.includes(path))
    .map(([path]) => path);
  const toggle = (path: string) =>
    choose(chosen.includes(path) ? chosen.filter((other) => other !== path) : [...chosen, path]);
  return (
    <fieldset>
      <legend>Inputs that readers may move, up to {MAX_EMBED_INPUTS}</legend>
      {offered.map((path) => (
        <label key={path} class="sheet-choice">
          <input
            type="checkbox"
            checked={chosen.includes(path)}
            disabled={full && !chosen.includes(path)}
            onChange={() => toggle(path)}
          />
          {labelOfPath(path)}
        </label>
      ))}
      <form
        class="copy-row"
        onSubmit={(event) => {
          event.preventDefault();
          const path = String(new FormData(event.currentTarget).get("path"));
          setOffered([...offered, path]);
          toggle(path);
        }}
      >
        <select name="path" aria-label="Another input">
          {others.map((path) => (
            <option key={path} value={path}>
              {labelOfPath(path)}
            </option>
          ))}
        </select>
        <button type="submit" disabled={full || others.length === 0}>
          Add
        </button>
      </form>
    </fieldset>
  );
}

export function EmbedForm() {
  const [embed, setEmbed] = useState<EmbedSettings>({
    view: "chart",
    inputs: mainInputs.value.slice(0, 2),
    theme: "auto",
  });
  const change = (part: Partial<EmbedSettings>) => setEmbed({ ...embed, ...part });
  const figures = useMemo(() => forLink(), []);
  const shared = useMemo(() => ({ ...figures, embed }), [embed]);
  const [needed, setNeeded] = useState<{ embed: EmbedSettings; height: number } | null>(null);
  const height = needed?.embed === embed ? needed.height : fixedHeight(embed, result.value.options.length);
  const address = publishedAddress() ?? BESIDE_THE_POST;
  return (
    <div class="embed-form">
      <div class="stack">
        <Choices legend="View" choices={VIEWS} chosen={embed.view} choose={(view) => change({ view })} />
        <InputChoices chosen={embed.inputs} choose={(inputs) => change({ inputs })} />
        <Choices legend="Theme" choices={THEMES} chosen={embed.theme} choose={(theme) => change({ theme })} />
        <AddressField
          help={`This page was opened from a disk. With no address, the code looks for ${BESIDE_THE_POST} beside your post.`}
        />
        {!isHosted() && (
          <p>
            <button type="button" class="link" onClick={() => download(BESIDE_THE_POST, savedPage(null))}>
              Download {BESIDE_THE_POST} to publish
            </button>
          </p>
        )}
        <WithLink shared={shared} address={address}>
          {(link) => (
            <CopyField label="Embed code" text={iframeSnippet(link, titleOf(), height)} action="Copy the code" />
          )}
        </WithLink>
        <p class="sheet-note">The code holds the prices that this answer uses, your own included.</p>
        <details>
          <summary>Fit the height, or if your site refuses frames</summary>
          <div class="stack">
            <p>The fixed height suits a phone. Add this script to the post once, and each frame fits its content.</p>
            <CopyField label="Resize script" text={`<script>${RESIZE_SCRIPT}</script>`} action="Copy the script" />
            <p>Medium, Substack and email allow no frames. Use the PNG under any chart, with this link.</p>
            <WithLink shared={figures} address={address}>
              {(link) => <CopyField label="Plain link" text={link} action="Copy the link" />}
            </WithLink>
          </div>
        </details>
      </div>
      <EmbedPreview shared={shared} onPhoneHeight={(measured) => setNeeded({ embed, height: measured })} />
    </div>
  );
}
