// Modules that scripts/build/bundle.ts supplies at build time.

declare module "flopcost:catalog" {
  /** The merged catalogue, as JSON text. */
  const catalog: string;
  export default catalog;
}

declare module "flopcost:packed-wasm" {
  /** The engine, deflated and in base 64. unpack.ts unpacks it. */
  const packed: string;
  export default packed;
}

declare module "flopcost:notices" {
  /** The licences of everything in the page, as plain text. */
  const notices: string;
  export default notices;
}

declare module "flopcost:version" {
  /** The version in package.json. */
  const version: string;
  export default version;
}

declare module "*.css";
