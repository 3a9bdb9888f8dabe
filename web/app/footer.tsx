import notices from "flopcost:notices";
import { useEffect, useState } from "preact/hooks";
import { basisWords } from "../../wasm/wording/contracts.ts";
import { date } from "../../wasm/wording/format.ts";
import { citationsOf, citationText } from "../../wasm/wording/sources.ts";
import { pricedIn } from "../../wasm/wording/standing.ts";
import { bundledCatalog, description, result } from "../store/store.ts";
import { Disclosure } from "../ui/disclosure.tsx";
import { Cited, CopiesRead } from "../ui/sources.tsx";

function Sources() {
  const cited = [...pricedIn(result.value).flatMap(({ lines }) => lines), ...Object.values(result.value.inputs ?? {})];
  const named = new Map(citationsOf(cited).map((citation) => [citationText(citation), citation]));
  return (
    <>
      <ul class="sources">
        {[...named]
          .sort(([a], [b]) => a.localeCompare(b, "en"))
          .map(([, citation]) => (
            <li>
              <Cited citation={citation} />
            </li>
          ))}
      </ul>
      <CopiesRead cited={cited} />
    </>
  );
}

function ThemeSwitch() {
  const [dark, setDark] = useState(false);
  useEffect(() => {
    const { theme } = document.documentElement.dataset;
    setDark(theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches);
  }, []);
  function turn(): void {
    document.documentElement.dataset.theme = dark ? "light" : "dark";
    setDark(!dark);
  }
  return (
    <button type="button" class="link" onClick={turn}>
      {dark ? "Light" : "Dark"} theme
    </button>
  );
}

export function Footer() {
  const { as_of, credits } = bundledCatalog.value;
  return (
    <footer class="colophon">
      <Disclosure title="How it is worked out">
        <div class="colophon-text">
          <p>
            <strong>Every option does the same work.</strong> A slower chip needs more hours, a commitment is paid for
            when idle, and hardware that arrives late pays rent until it comes. Options are ranked by present value:
            what their payments are worth today. Figures are in {basisWords(result.value)}, and a month is 730 hours.
          </p>
          <p>
            <strong>Speed is estimated</strong> from the model's arithmetic, memory and traffic on each chip, fitted to
            published runs. The thinner the evidence, the wider the range. An answer is clear if it wins 9 in 10
            simulated outcomes, probable from 6 in 10, and otherwise a toss-up. Your own measurement replaces the
            estimate.
          </p>
          <p>
            <strong>Unknown is never zero.</strong> Each value is marked listed (published, with its source and date),
            derived (worked out from others), assumed (a typical figure), example or yours. A list price is no promise
            of capacity: get a quote before you commit. Nothing that you type leaves this page.
          </p>
          <p>
            <strong>The trade's words.</strong> A node is one server. A capacity block is a booking paid in advance. A
            commitment is paid for, busy or idle. Spot is spare capacity that can be taken back. A mix rents by the hour
            above a fixed base.
          </p>
        </div>
      </Disclosure>
      <Disclosure title="Sources of this answer">
        <Sources />
      </Disclosure>
      <Disclosure title="Credits and licences">
        <p class="small">{credits.map((credit) => `${credit}. `)}</p>
        <pre class="licences">{notices}</pre>
      </Disclosure>
      <p class="small muted">
        flopcost {description.value.engine_version}, MIT licence. Catalogue compiled on {date(as_of)}. <ThemeSwitch />
      </p>
    </footer>
  );
}
