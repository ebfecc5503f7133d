// Each way to get Windfall without this checkout. The git URL gives the last commit, not the work tree.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { getState, pressKeys, startGame, useBrowser } from "../support/browser.js";
import { assertPackageWorks, createTempDirectory, ROOT, runCommand } from "../support/consumer.js";
import { joinRoom, loseRound, startRound, startServer, waitUntil } from "../support/rooms.js";
import { DIST } from "../support/serve.js";

const GIT_URL = pathToFileURL(ROOT).href;
const fixture = useBrowser();

async function assertProgramsWork(t, folder, assets) {
  const { url } = await startServer(t, join(folder, "windfall-server"), assets);
  const pages = [
    await joinRoom(fixture, `${url}#room=PACKED`, "Ada"),
    await joinRoom(fixture, `${url}#room=PACKED`, "Bo"),
  ];
  await startRound(pages);
  await pages[0].evaluate(() => game.addEventListener("windfall-over", ({ detail }) => (window.result = detail)));
  await loseRound(pages[1]);
  await waitUntil(pages[0], () => window.result);
  assert.equal(await pages[0].evaluate(() => result.won), true);
  assert.match(await runCommand(folder, join(folder, "windfall-bot"), "perft", "IOL"), /^5266\b/);
}

test("the archive's server hosts a round, and its bot runs", async (t) => {
  const folder = createTempDirectory(t);
  const archive = readdirSync(join(ROOT, "release")).find((name) => name.endsWith(".tar.gz"));
  await runCommand(folder, "tar", "-xzf", join(ROOT, "release", archive), "--strip-components=1");
  await assertProgramsWork(t, folder, join(folder, "dist"));
});

test("cargo install from the git URL gives a working server and bot", async (t) => {
  const folder = createTempDirectory(t);
  await runCommand(folder, "cargo", "install", "--git", GIT_URL, "--root", folder, "windfall-server", "windfall-bot");
  await assertProgramsWork(t, join(folder, "bin"), DIST);
});

test("the npm package from the git URL works in Node, in a plain page and in a Vite app", (t) =>
  assertPackageWorks(t, fixture, `git+${GIT_URL}`));

test("a fresh clone sets itself up on a production host, and its debug build can be played", async (t) => {
  const folder = createTempDirectory(t);
  await runCommand(folder, "git", "clone", "--quiet", GIT_URL, ".");
  await runCommand(folder, "make", "tools", "NODE_ENV=production");
  await runCommand(folder, "trunk", "build", "--skip-version-check");
  const page = await fixture.open({ url: (await fixture.serve(join(folder, "dist"))).url });
  await startGame(page);
  await pressKeys(page, "Space");
  assert.ok((await getState(page)).score > 0);
});
