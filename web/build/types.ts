import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const ENGINE_HEAD = '/// <reference lib="esnext.disposable" />\n';
const ENGINE_INIT =
  "/** Loads the wasm: from `assets/`, a URL or its bytes. Await it before creating a game. */\n" +
  "export default function init(source?: string | URL | BufferSource): Promise<void>;\n";

/** Writes the declarations of `engine.js` and `windfall.mjs`. */
export function writeTypes(outputDirectory: string): void {
  // What follows `InitInput` is wasm-bindgen's own loader, which engine.js replaces.
  const [declarations = ""] = readFileSync("web/generated/windfall-wasm.d.ts", "utf8").split("export type InitInput");
  // Of the module's values, engine.js exports only `Game`.
  const isInternal = (block: string) => block.includes("export function ") || block.includes("export enum ");
  const exported = declarations.split("\n\n").filter((block) => !isInternal(block));
  writeFileSync(join(outputDirectory, "engine.d.ts"), ENGINE_HEAD + exported.join("\n\n") + ENGINE_INIT);
  const element = readFileSync("web/src/api.ts", "utf8").replace(/^.*\n/, "").replace("./wasm", "./engine.js");
  writeFileSync(join(outputDirectory, "windfall.d.mts"), element);
}
