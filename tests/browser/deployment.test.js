// A deployment deletes the files of the build that an embed is running, or that its cached script names.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { getButton, getState, pressKeys, startGame, useBrowser, waitUntilReady } from "../support/browser.js";
import { createNextBuild } from "../support/deployment.js";
import { DIST } from "../support/serve.js";

const fixture = useBrowser();
const recordEvents = () => {
  window.eventTypes = [];
  for (const type of ["windfall-error", "windfall-over"]) addEventListener(type, () => eventTypes.push(type));
};
const getEventTypes = (page) => page.evaluate(() => eventTypes);
const waitForUpdate = (page) => page.getByText("Windfall has been updated.").waitFor();

/** Opens a page with a game whose files are cached if their paths match `cachedPaths`. */
async function openEmbed({ cachedPaths = /windfall\.js/, attributes = "", html = "", headers } = {}) {
  const getHeaders = (path) => ({ "cache-control": cachedPaths.test(path) ? "max-age=3600" : "no-store" });
  const site = await fixture.serve(DIST, { headers: getHeaders });
  const script = `<script src=${site.url}windfall.js ${attributes} data-embed></script>`;
  return { site, page: await fixture.embed(`<body>${script}${html}`, { before: recordEvents, headers }) };
}

for (const [missingFiles, cachedPaths] of [
  ["app and wasm", /windfall\.js/],
  ["wasm", /\.js/],
]) {
  test(`a cached script whose ${missingFiles} files are gone loads the new build in the same visit`, async (t) => {
    const headers = { "content-security-policy": "script-src 'nonce-abc' 'strict-dynamic' 'wasm-unsafe-eval'" };
    const html = "<windfall-game></windfall-game>";
    const { site, page } = await openEmbed({ cachedPaths, attributes: "nonce=abc", html, headers });
    site.folder = createNextBuild(t);
    await page.goto(`${page.url()}?again`);
    await waitUntilReady(page);
    assert.equal(await getButton(page, "Pick").count(), 2);
    assert.deepEqual([await getEventTypes(page), await page.locator("script").count()], [[], 1]);
    await startGame(page);
    await pressKeys(page, "Space");
    assert.ok((await getState(page)).score > 0);
  });
}

test("a script that is pinned by its integrity attribute is not replaced", async (t) => {
  const digest = createHash("sha256")
    .update(readFileSync(join(DIST, "windfall.js")))
    .digest("base64");
  const { site, page } = await openEmbed({ attributes: `crossorigin integrity="sha256-${digest}"` });
  site.folder = createNextBuild(t);
  await page.goto(`${page.url()}?again`);
  await assert.rejects(waitUntilReady(page), /could not load/);
});

test("a build that needs another element is left for the next visit", async (t) => {
  const { site, page } = await openEmbed();
  site.folder = createNextBuild(t);
  const script = readFileSync(join(site.folder, "windfall.js"), "utf8");
  site.pages["/windfall.js"] = script.replaceAll(/\belement[0-9a-f]{10}\b/g, "otherElement");
  const refetched = page.waitForResponse(
    (response) => response.request().resourceType() === "fetch" && response.url().endsWith("windfall.js"),
  );
  await page.goto(`${page.url()}?again`);
  await assert.rejects(waitUntilReady(page), /could not load/);
  await (await refetched).finished();
  await page.goto(`${page.url()}-and-again`);
  await getButton(page, "Pick").waitFor();
});

test("a chunk that is deleted during a game brings the new build, with the game and the focus", async (t) => {
  const { site, page } = await openEmbed();
  await Promise.all([page.waitForResponse(/results-flow/), startGame(page)]);
  await pressKeys(page, "Space", "Escape");
  const expectedState = await getState(page);
  site.folder = createNextBuild(t);
  await getButton(page, "Settings").click();
  await waitForUpdate(page);
  assert.deepEqual(await getState(page), expectedState);
  assert.deepEqual(await page.evaluate(() => [game.paused, document.activeElement === game]), [true, true]);
  await getButton(page, "Settings").click();
  await getButton(page, "Back").waitFor();
  assert.deepEqual(await getEventTypes(page), []);
});

test("a game that starts after a deployment moves to the new build before it needs its results", async (t) => {
  const { site, page } = await openEmbed();
  site.folder = createNextBuild(t);
  await startGame(page, { level: 7 });
  await waitForUpdate(page);
  assert.equal((await getState(page)).level, 7);
  await getButton(page, "End game").click();
  await getButton(page, "Play again").waitFor();
});

test("methods whose chunk is deleted resolve from the new build", async (t) => {
  const { site, page } = await openEmbed();
  site.folder = createNextBuild(t);
  const [text, history] = await page.evaluate(() => Promise.all([game.exportData(), game.getHistory()]));
  assert.deepEqual([JSON.parse(text).windfall, history], [2, []]);
  await getButton(page, "Pick").waitFor();
});
