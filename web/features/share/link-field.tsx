import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Shared } from "../../../wasm/share/shared.ts";
import { count } from "../../../wasm/wording/format.ts";
import { forLink, isHosted, linkTo, pageAddress } from "../../store/sharing.ts";
import { CopyField } from "../../ui/copy-field.tsx";
import { AddressField, publishedAddress } from "./address-field.tsx";

/** Some chat and mail programs cut longer addresses. */
const SAFE_LENGTH = 2000;

interface WithLinkProps {
  shared: Shared;
  address: string;
  children: (link: string) => ComponentChildren;
}

/** Draws its children with the link, or says why there can be none. */
export function WithLink({ shared, address, children }: WithLinkProps) {
  try {
    return children(linkTo(shared, address));
  } catch (fault) {
    if (!(fault instanceof RangeError)) throw fault;
    return <p class="notice">{fault.message}</p>;
  }
}

export function LinkField() {
  const shared = useMemo(() => forLink(), []);
  return (
    <>
      <p>
        The link holds this tab's inputs and the prices that they use, your own included, so it shows the same figures
        after the catalogue has moved on. Nothing is stored on a server: anyone who has the link can read what is in it.
      </p>
      <AddressField help="This page was opened from a disk, so without that address the link works only on this computer. You can also send the saved page itself." />
      <WithLink shared={shared} address={publishedAddress() ?? pageAddress()}>
        {(link) => (
          <>
            <CopyField
              label={isHosted() || publishedAddress() ? "Link" : "Link, for this computer"}
              text={link}
              action="Copy the link"
            />
            {link.length > SAFE_LENGTH && (
              <p class="sheet-note">
                It is {count(link.length)} characters long, and some chat programs cut links at {count(SAFE_LENGTH)}. A
                cut link says so when it is opened.
              </p>
            )}
          </>
        )}
      </WithLink>
    </>
  );
}
