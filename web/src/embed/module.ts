/** The entry of `windfall.mjs`, for bundlers. Importing it defines `<windfall-game>`. */
import { defineElement } from "./element";

defineElement({
  async load() {
    const { App, loadWasm } = await import("../app/app");
    return { App, wasmLoading: loadWasm() };
  },
});
