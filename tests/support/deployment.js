// A second build to deploy over the first, and the service worker that caches them.
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DIST } from "./serve.js";

export const waitForServiceWorker = (page) =>
  page.evaluate(
    async () =>
      navigator.serviceWorker.controller ||
      new Promise((done) => navigator.serviceWorker.addEventListener("controllerchange", () => done())),
  );

/** A later release: every hashed file has a new name, the old ones are gone, and the menu says "Pick". */
export function createNextBuild(t) {
  const directory = mkdtempSync(join(tmpdir(), "windfall-"));
  t.after(() => rmSync(directory, { recursive: true }));
  cpSync(DIST, directory, { recursive: true });
  const names = readdirSync(join(directory, "assets"));
  const renamed = (text) => names.reduce((text, name) => text.replaceAll(name, `next-${name}`), text);
  for (const path of ["index.html", "windfall.js", "sw.js", ...names.map((name) => `assets/${name}`)]) {
    const bytes = readFileSync(join(directory, path));
    const text = renamed(`${bytes}`)
      .replace(/([`"])Play\1/g, "$1Pick$1")
      .replace("windfall.js?", "windfall.js?next");
    rmSync(join(directory, path));
    writeFileSync(join(directory, renamed(path)), path.endsWith(".wasm") ? bytes : text);
  }
  return directory;
}
