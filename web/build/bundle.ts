/** Trunk's last step: turns the TypeScript and the wasm modules into the files of `dist/`. */
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type OutputOptions } from "rolldown";
import { addScriptTags, minifyPage } from "./page";
import { LOADER_OPTIONS } from "./plugins";
import { writeTypes } from "./types";
import { collectWasm } from "./wasm";

/** Makes Chromium compile a chunk off the main thread as it loads, and not one function at a time in play. */
const EAGER_COMPILE_HINT = "//# allFunctionsCalledOnLoad";

const stagingDirectory = process.env.TRUNK_STAGING_DIR;
if (!stagingDirectory) throw new Error("Trunk runs this script: use `make dist`");
const isRelease = process.env.TRUNK_PROFILE === "release";
const readOutput = (name: string) => readFileSync(join(stagingDirectory, name), "utf8");
const hashText = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 10);

async function bundle(input: string, name: string, output: OutputOptions, constants: Record<string, unknown> = {}) {
  const define = Object.fromEntries(Object.entries(constants).map(([key, value]) => [key, JSON.stringify(value)]));
  const { output: files } = await build({
    ...LOADER_OPTIONS,
    input,
    transform: { define, target: "es2022" },
    output: {
      dir: stagingDirectory,
      // Only wasm-bindgen's loader writes to the console, about calls that are never made and harmless MIME types.
      minify: isRelease && { compress: { dropConsole: true }, mangle: true, codegen: true },
      comments: !isRelease,
      entryFileNames: name,
      chunkFileNames: "assets/[name]-[hash].js",
      // windfall-wasm-rooms_bg.wasm becomes windfall-rooms-HASH.wasm.
      assetFileNames: ({ names: [source = ""] }) => `assets/${source.replace(/-wasm|_bg|\.\w+$/g, "")}-[hash][extname]`,
      ...output,
    },
  });
  return files;
}

collectWasm(stagingDirectory, "web/generated", isRelease);
const files = await bundle("web/src/embed/module.ts", "windfall.mjs", { format: "es", postBanner: EAGER_COMPILE_HINT });
const app = files.find(({ fileName }) => fileName.startsWith("assets/app-"))?.fileName;
const wasm = files.find((file) => file.type === "asset" && file.names.includes("windfall-wasm_bg.wasm"))?.fileName;
if (!app || !wasm) throw new Error("the bundle has no app chunk or no windfall-wasm_bg.wasm");

const elementSource = ["element", "host"].map((name) => readFileSync(`web/src/embed/${name}.ts`)).join();
const ELEMENT_HASH = `element${hashText(elementSource)}`;
const scriptConstants = { APP_PATH: app, WASM_PATH: wasm, ELEMENT_HASH };
await bundle("web/src/embed/script.ts", "windfall.js", { format: "iife" }, scriptConstants);
await bundle("web/src/embed/engine.ts", "engine.js", { format: "es", minify: false, comments: true });
writeTypes(stagingDirectory);
// Node reads this to know that engine.js is a module, wherever the directory is copied.
writeFileSync(join(stagingDirectory, "package.json"), '{ "type": "module" }\n');

const script = `windfall.js?${hashText(readOutput("windfall.js"))}`;
const page = addScriptTags(readOutput("index.html"), { wasm, app, script });
writeFileSync(join(stagingDirectory, "index.html"), isRelease ? minifyPage(page) : page);

const assets = readdirSync(join(stagingDirectory, "assets")).map((name) => `assets/${name}`);
const FILES = ["./", "windfall.js", ...readdirSync("web/public"), ...assets];
const BUILD = hashText(readOutput("index.html") + FILES);
await bundle("web/offline/sw.ts", "sw.js", { format: "iife" }, { FILES, BUILD });
