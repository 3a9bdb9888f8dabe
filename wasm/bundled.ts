import packed from "flopcost:packed-wasm";
import { inflateSync } from "fflate";

/** The wasm that the build put in this bundle. It is deflated first, because base 64 of raw wasm compresses badly. */
export function bundledWasm(): Uint8Array<ArrayBuffer> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  return inflateSync(bytes) as Uint8Array<ArrayBuffer>;
}
