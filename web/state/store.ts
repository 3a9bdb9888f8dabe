/** The page's state, in one import. */
export * from "./catalog.ts";
export * from "./main-inputs.ts";
export * from "./names.ts";
export * from "./session.ts";
