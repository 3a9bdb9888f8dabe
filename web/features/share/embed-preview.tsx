import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { isRecord, type Shared } from "../../../wasm/share/shared.ts";
import { HEIGHT_MESSAGE, MAX_HEIGHT } from "../../../wasm/share/snippet.ts";
import { savedPage } from "../../store/saved-page.ts";

/** Room for a verdict that grows by a few lines as readers move the inputs. */
const SPARE_HEIGHT = 60;

interface EmbedPreviewProps {
  shared: Shared;
  /** The fixed height that the embed needs on the narrowest phone. */
  onPhoneHeight: (height: number) => void;
}

/** The real thing, under the strictest sandbox. A second, unseen copy is measured at a phone's width. */
export function EmbedPreview({ shared, onPhoneHeight }: EmbedPreviewProps) {
  const page = useMemo(() => savedPage(shared), [shared]);
  const [shown, ruler] = [useRef<HTMLIFrameElement>(null), useRef<HTMLIFrameElement>(null)];
  const [height, setHeight] = useState(480);
  const [narrow, setNarrow] = useState(false);

  useLayoutEffect(() => {
    const listen = ({ data, source }: MessageEvent) => {
      if (!isRecord(data) || data.type !== HEIGHT_MESSAGE || typeof data.height !== "number") return;
      if (source === shown.current?.contentWindow) setHeight(data.height);
      if (source !== ruler.current?.contentWindow) return;
      onPhoneHeight(Math.min(MAX_HEIGHT, Math.ceil((data.height + SPARE_HEIGHT) / 10) * 10));
    };
    addEventListener("message", listen);
    return () => removeEventListener("message", listen);
  });

  // New frames each time, since loading into an old one adds a step to the browser's Back button.
  const key = JSON.stringify(shared.embed);
  return (
    <div class="stack embed-preview">
      <div class="row">
        <h3>Preview</h3>
        <label class="sheet-choice">
          <input type="checkbox" checked={narrow} onChange={() => setNarrow(!narrow)} />
          At a phone's width
        </label>
      </div>
      <iframe
        key={key}
        ref={shown}
        title="Preview of the embed"
        sandbox="allow-scripts"
        srcdoc={page}
        width={narrow ? 320 : "100%"}
        height={height}
      />
      <iframe
        key={`ruler ${key}`}
        ref={ruler}
        class="embed-ruler"
        title="Measuring"
        sandbox="allow-scripts"
        srcdoc={page}
        inert
      />
    </div>
  );
}
