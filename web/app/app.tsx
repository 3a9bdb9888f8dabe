import { useComputed } from "@preact/signals";
import { ChartDownload } from "../features/export/chart-download.tsx";
import { Memo } from "../features/export/memo.tsx";
import { result, tab, working } from "../store/store.ts";
import { ChartTools } from "../ui/figure.tsx";
import { useSteadyFocus } from "../ui/use-steady-focus.ts";
import { Answer } from "./answer.tsx";
import { Footer } from "./footer.tsx";
import { Header } from "./header.tsx";
import { Views } from "./views.tsx";
import "./app.css";

/** While a worker has the scenario, the last answer stays and is marked as out of date. */
function Panel() {
  const nothingYet = useComputed(() => working.value && result.value.options.length === 0).value;
  return (
    <div id="panel" role="tabpanel" aria-labelledby={`tab-${tab.value}`} data-working={working.value || undefined}>
      {nothingYet ? (
        <p class="verdict" aria-busy="true">
          Working it out…
        </p>
      ) : (
        <>
          <Answer />
          <Views />
        </>
      )}
    </div>
  );
}

export function App() {
  useSteadyFocus();
  return (
    <ChartTools.Provider value={ChartDownload}>
      <div class="page">
        <Header />
        <main>
          <Panel />
        </main>
        <Footer />
      </div>
      <Memo />
    </ChartTools.Provider>
  );
}
