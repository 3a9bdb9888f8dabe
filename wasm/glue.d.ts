/** What bindings.cpp exports. Embind takes text as a string or as UTF-8 bytes. */
export interface Bindings {
  parse(catalog: string | Uint8Array): void;
  load(): string;
  call(verb: string, document: string | Uint8Array, settings: string | Uint8Array): string;
}

/** The JavaScript that Emscripten generates beside the wasm. */
export default function createBindings(options: {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): unknown;
}): Promise<Bindings>;
