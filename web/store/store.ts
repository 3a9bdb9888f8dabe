/** The page's state, in one import. */
export * from "./baseline.ts";
export * from "./catalog.ts";
export * from "./colours.ts";
export * from "./currency.ts";
export * from "./edits.ts";
export * from "./main-inputs.ts";
export * from "./names.ts";
export * from "./session.ts";
export * from "./title.ts";
export * from "./typing.ts";
