import type { Plugin } from "esbuild";

/** Observable Plot reaches its map projections and colour schemes through tables, which no bundler can prune. */
const UNUSED = /^d3-(geo|scale-chromatic)$/;

/** Leaves those packages out. Each of their exports does nothing, so a chart must name its own colours. */
export const withoutUnusedPackages: Plugin = {
  name: "without-unused-packages",
  setup(plugin) {
    plugin.onResolve({ filter: UNUSED }, ({ path }) => ({ path, namespace: "unused" }));
    plugin.onLoad({ filter: /./, namespace: "unused" }, async ({ path }) => ({
      contents: `const nothing = () => {}; export { ${Object.keys(await import(path)).map((name) => `nothing as ${name}`)} };`,
    }));
  },
};
