import { ChartDownload } from "../features/export/chart-download.tsx";
import { Memo } from "../features/export/memo.tsx";
import { tab } from "../store/store.ts";
import { ChartTools } from "../ui/figure.tsx";
import { Answer } from "./answer.tsx";
import { Footer } from "./footer.tsx";
import { Header } from "./header.tsx";
import { Views } from "./views.tsx";
import "./app.css";

export function App() {
  return (
    <ChartTools.Provider value={ChartDownload}>
      <div class="page">
        <Header />
        <main>
          <div id="panel" role="tabpanel" aria-labelledby={`tab-${tab.value}`}>
            <Answer />
            <Views />
          </div>
        </main>
        <Footer />
      </div>
      <Memo />
    </ChartTools.Provider>
  );
}
