// Validates a WebAssembly module with only the features that given browsers have.
import { spawnSync } from "node:child_process";
import { listLackingBrowsers } from "./data.js";

/** Binaryen's names for MDN's features. A feature that is not listed counts as unsupported. */
const BINARYEN_FEATURES = {
  "api.Global": "mutable-globals",
  "bulk-memory-operations": "bulk-memory",
  "fixed-width-SIMD": "simd",
  "multi-value": "multivalue",
  "non-trapping-float-to-int-conversions": "nontrapping-float-to-int",
  "reference-types": "reference-types",
  "sign-extension-operations": "sign-ext",
  "tail-calls": "tail-call",
};

/** Binaryen's error for the module or text at `path`, or `undefined` if it is valid. */
export function validateWasm(path, minVersions) {
  const flags = Object.entries(BINARYEN_FEATURES)
    .filter(([feature]) => !listLackingBrowsers(`webassembly.${feature}`, minVersions).length)
    .map(([, name]) => `--enable-${name}`);
  const { error, status, stderr } = spawnSync("wasm-opt", ["--mvp-features", ...flags, path]);
  if (error) throw error;
  return status === 0 ? undefined : `${stderr}`.slice(0, 300);
}
