/** How Rolldown loads the files that are not TypeScript. */
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { bundle } from "lightningcss";
import { build, type InputOptions, type Plugin } from "rolldown";

/** A `.css` import is its minified text. */
const cssText: Plugin = {
  name: "css-text",
  load(id) {
    if (!id.endsWith(".css")) return null;
    const css = bundle({ filename: id, minify: true }).code.toString();
    return { code: `export default ${JSON.stringify(css)}`, moduleType: "js" };
  },
};

/** A `.wasm` import is its content-hashed URL. */
const wasmUrl: Plugin = {
  name: "wasm-url",
  load(id) {
    if (!id.endsWith(".wasm")) return null;
    const reference = this.emitFile({ type: "asset", name: basename(id), source: readFileSync(id) });
    return { code: `export default import.meta.ROLLUP_FILE_URL_${reference}`, moduleType: "js" };
  },
};

/** A `.worker.ts?url` import is the URL of that worker as one classic script, which any page can copy and run. */
const workerUrl: Plugin = {
  name: "worker-url",
  async load(id) {
    if (!id.endsWith(".worker.ts?url")) return null;
    const { output } = await build({
      input: id.replace("?url", ""),
      write: false,
      // A worker is sent its wasm, so it never uses the default URL in wasm-bindgen's loader.
      transform: { define: { "import.meta.url": '""' } },
      output: { format: "iife", minify: true },
    });
    const name = basename(id).replace(".ts?url", ".js");
    const reference = this.emitFile({ type: "asset", name, source: output[0].code });
    return { code: `export default import.meta.ROLLUP_FILE_URL_${reference}`, moduleType: "js" };
  },
};

export const LOADER_OPTIONS = {
  plugins: [cssText, wasmUrl, workerUrl],
  // This gives the `new URL("….wasm", import.meta.url)` in wasm-bindgen's loader its content-hashed file.
  experimental: { resolveNewUrlToAsset: true },
} satisfies InputOptions;
