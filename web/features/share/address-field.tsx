import { useId } from "preact/hooks";
import { hostedAt, isHosted, pageAddress } from "../../store/sharing.ts";

/** A web address, or a path from the post such as `tools/flopcost.html`. */
const ADDRESS = /^(https?:\/\/[^\s/]+(\/\S*)?|[^\s:]+)$/i;
const LACKS_SCHEME = /^[\w-]+(\.[\w-]+)*\.(?!html?$)[a-z]{2,}(\/|$)/i;

/** The address that readers will load the page from; null until the author of a page on disk has given one. */
export function publishedAddress(): string | null {
  if (isHosted()) return pageAddress();
  const typed = hostedAt.value.trim().split("#")[0].replaceAll(" ", "%20");
  if (!ADDRESS.test(typed)) return null;
  return LACKS_SCHEME.test(typed) ? `https://${typed}` : typed;
}

export function AddressField({ help }: { help: string }) {
  const id = useId();
  if (isHosted()) return null;
  const unreadable = hostedAt.value.trim() !== "" && publishedAddress() === null;
  return (
    <div class="sheet-field">
      <label for={id}>Address at which this page will be published</label>
      <input
        id={id}
        type="text"
        inputMode="url"
        autocapitalize="off"
        spellcheck={false}
        placeholder="https://example.org/flopcost.html"
        value={hostedAt.value}
        aria-describedby={`${id}-help`}
        aria-invalid={unreadable}
        onInput={({ currentTarget }) => {
          hostedAt.value = currentTarget.value;
        }}
      />
      <p id={`${id}-help`} class={unreadable ? "sheet-note error" : "sheet-note"}>
        {unreadable ? "Give an address that starts with https://, or a path such as tools/flopcost.html." : help}
      </p>
    </div>
  );
}
