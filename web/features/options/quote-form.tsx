import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import type { OptionSpec } from "../../../wasm/types.ts";
import { currency, isDollar } from "../../../wasm/wording/currency.ts";
import { CurrencyOptions, rateSource, readRate } from "../../parts/fields/currencies.tsx";
import { catalog, fieldAt, listedCurrency, result, scenario } from "../../store/store.ts";
import { DEALS, type Deal, optionFrom, type Question, type Quote, questionsIn, readAnswer } from "./quote.ts";

const fieldOf = (key: string) => fieldAt(`options.quote.${key}`);

interface EntryProps {
  label: string;
  unit?: string;
  said?: string;
  problem?: string | false;
  children: (control: { id: string; "aria-invalid": boolean; "aria-describedby": string }) => ComponentChildren;
}

function Entry({ label, unit, said, problem, children }: EntryProps) {
  const id = useId();
  return (
    <div class="sheet-field">
      <label for={id}>
        {label} {unit && <span class="sheet-note">{unit}</span>}
      </label>
      {children({ id, "aria-invalid": !!problem, "aria-describedby": `${id}-said` })}
      <p id={`${id}-said`} class={problem ? "sheet-note error" : "sheet-note"}>
        {problem || said}
      </p>
    </div>
  );
}

const chips = () => catalog.value.accelerators.filter(({ software }) => software !== "cpu");

function blankQuote(): Quote {
  const { workload, options } = scenario.peek();
  const likely = [
    options.findLast(({ quoted_on }) => quoted_on)?.accelerator,
    workload.accelerator,
    result.peek().options[0]?.accelerator,
  ].find(Boolean);
  return {
    ...{ deal: "rent", seller: "", per: "chip", answers: {}, currency: currency() },
    chip: chips().find(({ id }) => id === likely) ?? chips()[0],
    // Sweden writes its dates as ISO does, and this is the reader's own day.
    date: new Date().toLocaleDateString("sv"),
  };
}

export function QuoteForm({ onPick }: { onPick: (spec: OptionSpec) => void }) {
  const [typed, setTyped] = useState(blankQuote);
  const [rateText, setRateText] = useState<string | undefined>(undefined);
  const [submitted, setSubmitted] = useState(false);
  const change = (part: Partial<Quote>) => setTyped((before) => ({ ...before, ...part }));
  const rate = rateText === undefined ? { currency: typed.currency } : readRate(rateText, typed.currency.code);
  const quote = "currency" in rate ? { ...typed, ...rate } : typed;

  function submit(event: Event): void {
    event.preventDefault();
    setSubmitted(true);
    const option = "currency" in rate && optionFrom(quote, fieldOf);
    const form = event.currentTarget as HTMLElement;
    if (option) onPick(option);
    else setTimeout(() => form.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus());
  }

  function chooseCurrency(code: string): void {
    setRateText(undefined);
    change({ currency: code === currency().code ? currency() : listedCurrency(code) });
  }

  const list = (label: string, value: string, pick: (value: string) => void, choices: ComponentChildren) => (
    <Entry label={label}>
      {(control) => (
        <select {...control} value={value} onChange={({ currentTarget }) => pick(currentTarget.value)}>
          {choices}
        </select>
      )}
    </Entry>
  );

  const box =
    (value: string, type: (text: string) => void, more = {}): EntryProps["children"] =>
    (control) => (
      <input
        {...control}
        type="text"
        autocomplete="off"
        value={value}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        {...more}
      />
    );

  function ask(question: Question) {
    const [key] = question.keys;
    const text = quote.answers[key] ?? "";
    const reading = readAnswer(quote, question, fieldOf);
    const field = fieldOf(key);
    const unit = field?.dimension === "money" ? quote.currency.code + field.unit.slice(3) : field?.unit || "%";
    return (
      <Entry
        key={key}
        label={question.label}
        unit={question.isPrice ? unit.replace("node", quote.per) : unit}
        said={"echo" in reading ? reading.echo : undefined}
        problem={"problem" in reading && (submitted || text !== "") && reading.problem}
      >
        {box(text, (answer) => change({ answers: { ...quote.answers, [key]: answer } }), {
          placeholder: question.ifEmpty,
        })}
      </Entry>
    );
  }

  const options = (names: [value: string, label: string][]) =>
    names.map(([value, label]) => <option value={value}>{label}</option>);
  return (
    <form class="stack" noValidate onSubmit={submit}>
      <div class="quote-grid">
        <Entry label="Seller" problem={submitted && quote.seller.trim() === "" && "Name the seller."}>
          {box(quote.seller, (seller) => change({ seller }), { maxLength: 40 })}
        </Entry>
        {list("It is for", quote.deal, (deal) => change({ deal: deal as Deal }), options(Object.entries(DEALS)))}
        {list(
          "Chip",
          quote.chip.id,
          (id) => change({ chip: chips().find((chip) => chip.id === id) }),
          options(chips().map(({ id, name = id }) => [id, name])),
        )}
        {list("Currency", quote.currency.code, chooseCurrency, <CurrencyOptions />)}
        {!isDollar(quote.currency) && (
          <Entry
            label="Exchange rate"
            unit={`${quote.currency.code} per USD`}
            said={rateSource(quote.currency)}
            problem={"problem" in rate && rate.problem}
          >
            {box(rateText ?? String(quote.currency.per_usd), setRateText)}
          </Entry>
        )}
        {list(
          "Priced for",
          quote.per,
          (per) => change({ per: per as Quote["per"] }),
          options(Object.entries({ chip: "One chip (GPU)", node: "One node (server)" })),
        )}
        {questionsIn(quote).map(ask)}
        <Entry label="Date of the quote">
          {box(quote.date, (date) => change({ date }), { type: "date", max: "9999-12-31" })}
        </Entry>
      </div>
      <p>
        <button type="submit" class="primary">
          Use this quote
        </button>
      </p>
    </form>
  );
}
