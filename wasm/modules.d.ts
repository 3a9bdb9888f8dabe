// Modules that scripts/build/bundle.ts supplies at build time.

declare module "flopcost:catalog" {
  /** The merged catalogue, as JSON text. */
  const catalog: string;
  export default catalog;
}

declare module "flopcost:packed-catalog" {
  /** The catalogue, packed as the engine is. */
  const packed: string;
  export default packed;
}

declare module "flopcost:packed-wasm" {
  /** The engine, deflated and in base 64. bundled.ts unpacks it. */
  const packed: string;
  export default packed;
}

declare module "flopcost:worker" {
  /** web/store/worker.ts, bundled as a classic script. */
  const workerSource: string;
  export default workerSource;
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
