/** Drawn, not styled, since the content security policy refuses a style attribute in the page as it is served. */
export function Swatch({ colour }: { colour: string }) {
  return (
    <svg class="swatch" viewBox="0 0 10 10" aria-hidden="true">
      <rect width={10} height={10} fill={colour} />
    </svg>
  );
}
