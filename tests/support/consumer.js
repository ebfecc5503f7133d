// A project outside the checkout that installs the npm package and uses it in each documented way.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build, createServer } from "vite";
import { getButton, getState, pressKeys, startGame } from "./browser.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const runCommand = async (cwd, command, ...values) =>
  (await promisify(execFile)(command, values, { cwd, maxBuffer: 1 << 26 })).stdout;

/** Lasts for the test `t`. */
export function createTempDirectory(t) {
  const folder = mkdtempSync(join(tmpdir(), "windfall-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

const FILES = {
  "package.json": '{ "private": true, "type": "module" }',
  "plain.html": "<!doctype html><body><script src=node_modules/windfall/dist/windfall.js data-embed></script>",
  "index.html": "<!doctype html><windfall-game></windfall-game><script type=module src=/main.ts></script>",
  "main.ts": `
    import "windfall";
    import init, { Game } from "windfall/engine";
    const game = document.querySelector("windfall-game");
    game?.addEventListener("windfall-lock", ({ detail }) => detail.score.total.toFixed());
    // @ts-expect-error
    export const typo = () => game?.start({ mode: "blitz" });
    init().then(() => { document.title = String(new Game({ mode: "zen" }).state().next.length); });`,
  "engine.js": /```js\n(.*?)```/s
    .exec(readFileSync(join(ROOT, "docs/engine.md"), "utf8"))[1]
    .replace("./engine.js", "windfall/engine"),
};

async function assertPlays(page) {
  await startGame(page);
  await pressKeys(page, "Space", "Escape");
  assert.ok((await getState(page)).score > 0);
  for (const name of ["End game", "Menu", "Versus", "Computer", "Play", "Start"]) await getButton(page, name).click();
  await page.waitForFunction(() => game.state?.time > 0);
  assert.equal(page.workers().length, 1);
}

/** `source` is what follows `npm install`. */
export async function assertPackageWorks(t, fixture, source) {
  const root = createTempDirectory(t);
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(root, name), text);
  await runCommand(root, "npm", "install", "--no-audit", "--no-fund", source);
  assert.equal(await runCommand(root, "node", "engine.js"), "true\n938\n");
  await runCommand(
    root,
    join(ROOT, "node_modules/.bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "main.ts",
  );
  await assertPlays(await fixture.open({ url: `${(await fixture.serve(root)).url}plain.html` }));

  await build({ root, logLevel: "error" });
  const developing = await (
    await createServer({ root, logLevel: "error", server: { host: "127.0.0.1", port: 0 } })
  ).listen();
  try {
    for (const url of [(await fixture.serve(join(root, "dist"))).url, developing.resolvedUrls.local[0]]) {
      const page = await fixture.open({ url });
      await page.waitForFunction(() => document.title === "5");
      await assertPlays(page);
    }
  } finally {
    await developing.close();
  }
}
