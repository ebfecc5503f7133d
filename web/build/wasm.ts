/** Optimises the wasm modules, and moves wasm-bindgen's output to where the TypeScript imports it. */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";

const FEATURE_FLAGS = ["--enable-bulk-memory", "--enable-nontrapping-float-to-int", "--enable-simd"];
/** Chosen by gzipped size: small, similar functions side by side compress better than fewer, larger ones. */
const SIZE_FLAGS = `--traps-never-happen --low-memory-unused --zero-filled-memory
  --one-caller-inline-max-function-size 20 --always-inline-max-function-size 5 --reorder-functions-by-name
  --flatten --rereloop -Oz -Oz --skip-pass=reorder-functions --skip-pass=merge-similar-functions --skip-pass=local-cse
  --strip-debug --strip-producers --strip-target-features`.split(/\s+/);

const CACHE_DIRECTORY = "target/wasm-opt";

/** Returns the path of the optimised module. Binaryen is slow, so this skips it if its input and flags are unchanged. */
function optimiseWasm(inputPath: string): string {
  const flags = [...FEATURE_FLAGS, ...SIZE_FLAGS];
  const outputPath = join(CACHE_DIRECTORY, basename(inputPath));
  const digest = createHash("sha256").update(readFileSync(inputPath)).update(flags.join()).digest("hex");
  const digestPath = `${outputPath}.sha256`;
  if (existsSync(outputPath) && existsSync(digestPath) && readFileSync(digestPath, "utf8") === digest) {
    return outputPath;
  }
  mkdirSync(CACHE_DIRECTORY, { recursive: true });
  execFileSync("wasm-opt", [...flags, inputPath, "-o", outputPath]);
  writeFileSync(digestPath, digest);
  return outputPath;
}

export function collectWasm(stagingDirectory: string, outputDirectory: string, isRelease: boolean): void {
  mkdirSync(outputDirectory, { recursive: true });
  for (const file of readdirSync(stagingDirectory).filter((name) => name.endsWith("_bg.wasm"))) {
    const wasmPath = join(stagingDirectory, file);
    copyFileSync(isRelease ? optimiseWasm(wasmPath) : wasmPath, join(outputDirectory, file));
    const moduleName = file.slice(0, -"_bg.wasm".length);
    for (const name of [`${moduleName}.js`, `${moduleName}.d.ts`]) {
      renameSync(join(stagingDirectory, name), join(outputDirectory, name));
    }
    for (const name of [file, `${file}.d.ts`]) rmSync(join(stagingDirectory, name), { force: true });
  }
}
