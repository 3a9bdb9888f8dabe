/** What the build put in this bundle. It is deflated, since a page of fewer bytes is both smaller and read sooner. */
import packedCatalog from "flopcost:packed-catalog";
import packedWasm from "flopcost:packed-wasm";

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const native = (Uint8Array as { fromBase64?: (text: string) => Uint8Array<ArrayBuffer> }).fromBase64;
  if (native) return native(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  return bytes;
}

async function unpack(base64: string): Promise<Uint8Array<ArrayBuffer>> {
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  const [bytes] = await Promise.all([
    new Response(readable).arrayBuffer(),
    writer.write(decode(base64)),
    writer.close(),
  ]);
  return new Uint8Array(bytes);
}

export const bundledWasm = () => unpack(packedWasm);
export const bundledCatalogText = async () => new TextDecoder().decode(await unpack(packedCatalog));
