/** The page as it appears in somebody's post. It keeps nothing and tells its host only its height. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { EmbedSettings } from "../../wasm/share/shared.ts";
import { HEIGHT_MESSAGE } from "../../wasm/share/snippet.ts";
import { OpeningNotices } from "../features/share/notices.tsx";
import { Verdict } from "../features/verdict/verdict.tsx";
import { CostBars } from "../parts/charts/cost-bars.tsx";
import { PriceAge } from "../parts/charts/price-age.tsx";
import { InputField } from "../parts/fields/field.tsx";
import { useDebouncedScenario } from "../store/debounce.ts";
import { opening } from "../store/opening.ts";
import { forLink, linkTo, pageAddress } from "../store/sharing.ts";
import { mainInputs, replaceScenario, scenario, titleOf } from "../store/store.ts";
import { CopyField } from "../ui/copy-field.tsx";
import { lazy } from "../ui/lazy.tsx";
import "../features/share/embed.css";

const Bill = lazy(async () => (await import("./deeper-views.ts")).Bill);
const CostCurve = lazy(async () => (await import("./deeper-views.ts")).CostCurve);

function useReportedHeight() {
  const content = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = content.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      parent.postMessage({ type: HEIGHT_MESSAGE, height: Math.ceil(element.getBoundingClientRect().height) }, "*");
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return content;
}

function FullCalculator() {
  const [blocked, setBlocked] = useState(false);
  const makeLink = () => linkTo(forLink());
  const link = useMemo(makeLink, [useDebouncedScenario().scenario]);

  // A sandbox drops a click on a link in silence, but it does tell a script that no tab opened.
  function follow(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    let opened: Window | null = null;
    try {
      opened = open(makeLink(), "_blank");
      if (opened) opened.opener = null;
    } catch {
      // Firefox throws where other browsers return null.
    }
    setBlocked(opened === null);
  }

  return (
    <>
      <a href={link} target="_blank" rel="noopener" onClick={follow}>
        Open the full calculator
      </a>
      {blocked && (
        <CopyField label="This site blocks new tabs. Paste this address into one." text={link} action="Copy" />
      )}
    </>
  );
}

function View({ view, inputs }: EmbedSettings) {
  const along = inputs[0] ?? mainInputs.value[0];
  if (view === "curve" && along) return <CostCurve path={along} />;
  if (view === "bill") return <Bill />;
  return view === "verdict" ? null : <CostBars />;
}

function Calculator({ settings }: { settings: EmbedSettings }) {
  const [authors] = useState(scenario.peek());
  return (
    <>
      <h1 class="embed-title">{titleOf()}</h1>
      <Verdict />
      <div class="embed-inputs">
        {settings.inputs.map((path) => (
          <InputField key={path} path={path} slider />
        ))}
      </div>
      <View {...settings} />
      <OpeningNotices />
      <footer class="row small">
        <PriceAge />
        <FullCalculator />
        {scenario.value !== authors && (
          <button type="button" class="link" onClick={() => replaceScenario(authors, { fresh: true })}>
            Start again
          </button>
        )}
      </footer>
    </>
  );
}

export function EmbedApp() {
  const { shared, problem } = opening();
  const settings = shared?.embed ?? { view: "chart", inputs: [], theme: "auto" };
  useLayoutEffect(() => {
    if (settings.theme !== "auto") document.documentElement.dataset.theme = settings.theme;
  }, []);
  return (
    <main class="embed" ref={useReportedHeight()}>
      {problem ? (
        <p class="notice" role="alert">
          The author's figures cannot be shown. {problem}{" "}
          <a href={pageAddress()} target="_blank" rel="noopener">
            Open the calculator without them
          </a>
        </p>
      ) : (
        <Calculator settings={settings} />
      )}
    </main>
  );
}
