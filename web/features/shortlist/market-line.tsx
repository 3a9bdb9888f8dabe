import { useState } from "preact/hooks";
import { fixOptions, following, followMarket, marketLeftOut } from "../../store/shortlist.ts";
import { scenario } from "../../store/store.ts";
import { isSuggested } from "../../store/suggested.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { limitsInBrief, MarketLimits } from "./market-limits.tsx";
import "./shortlist.css";

function state(): { said: string; whole: boolean } {
  if (!following.value) return { said: "Only your options are compared.", whole: false };
  if (marketLeftOut.value) return { said: "Offers that you removed are left out.", whole: false };
  if (scenario.value.options.some(isSuggested)) return { said: "The best offers follow your inputs.", whole: true };
  return { said: "These are your options.", whole: false };
}

/** Under the chart: whether the comparison follows the market, and how much of the market counts. */
export function MarketLine() {
  const [choosing, setChoosing] = useState(false);
  const { said, whole } = state();
  return (
    <div class="market-line small">
      <span class="muted">{said}</span>
      <button type="button" class="link" onClick={whole ? fixOptions : followMarket}>
        {whole ? "Keep these" : "Follow the market"}
      </button>
      <button type="button" class="link" aria-haspopup="dialog" onClick={() => setChoosing(true)}>
        {limitsInBrief()}
      </button>
      {choosing && (
        <Dialog title="Sellers and places" onClose={() => setChoosing(false)}>
          <MarketLimits />
        </Dialog>
      )}
    </div>
  );
}
