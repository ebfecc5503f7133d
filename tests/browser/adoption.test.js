// An element that is moved to another document: a frame, a popup or Document Picture-in-Picture.
import assert from "node:assert/strict";
import { test } from "node:test";
import { getButton, getState, pressKeys, startGame, useBrowser, waitForGameTime } from "../support/browser.js";
import { startRoomServer } from "../support/rooms.js";

const fixture = useBrowser();
const HTML = "<script src=GAME/windfall.js></script><windfall-game></windfall-game>";

/** Each sets `target` to another window, and resolves to the page with its keyboard and the scope of its locators. */
const WINDOW_OPENERS = {
  async "a frame"(page) {
    // A new frame has a later time origin than the page.
    await page.evaluate(() => {
      window.target = document.body.appendChild(
        Object.assign(document.createElement("iframe"), { width: 700, height: 700 }),
      ).contentWindow;
    });
    return [page, page.frames().at(-1)];
  },
  "a popup": (page) =>
    openWindow(page, () => {
      window.target = open("", "", "width=700,height=700");
    }),
  "Document Picture-in-Picture": (page) =>
    openWindow(page, async () => {
      window.target = await documentPictureInPicture.requestWindow({ width: 700, height: 700 });
    }),
};

async function openWindow(page, open) {
  const [popup] = await Promise.all([page.context().waitForEvent("page"), page.evaluate(open)]);
  return [popup, popup];
}

const moveGame = (page, windowName) =>
  page.evaluate((windowName) => {
    window[windowName].document.body.prepend(game);
    return game.ready;
  }, windowName);

/** Resumes the game in `scope`, and checks its styles, keys and clock. */
async function assertPlayable(page, keyboardPage, scope) {
  assert.equal(await scope.locator(".game").evaluate((root) => getComputedStyle(root).position), "absolute");
  assert.ok((await scope.locator("windfall-game").boundingBox()).height >= 280);
  await getButton(scope, "Resume").click();
  await waitForGameTime(page, 1);
  // The game time of an input is its event's, so it differs from that of the last draw.
  const { time, score } = await getState(page);
  await pressKeys(keyboardPage, "Space");
  const state = await getState(page);
  assert.ok(state.score > score && state.time > time && !state.over);
  await pressKeys(keyboardPage, "Escape");
  await getButton(scope, "Settings").click();
  await getButton(scope, "Back").click();
}

for (const [name, openTarget] of Object.entries(WINDOW_OPENERS)) {
  test(`a game continues in ${name}, and after it is moved back`, async () => {
    const page = await fixture.embed(HTML);
    await startGame(page, { mode: "zen" });
    await pressKeys(page, "Space");
    await waitForGameTime(page, 1000);
    const { score } = await getState(page);
    const [keyboardPage, scope] = await openTarget(page);
    await moveGame(page, "target");
    assert.deepEqual(await page.evaluate(() => [game.paused, game.state.score]), [true, score]);
    await assertPlayable(page, keyboardPage, scope);
    await moveGame(page, "self");
    await assertPlayable(page, page, page);
  });
}

test("a game whose window closes releases its lock, and continues when it is put back", async () => {
  const page = await fixture.embed(HTML);
  const [popup] = await WINDOW_OPENERS["a popup"](page);
  await moveGame(page, "target");
  await startGame(page, { mode: "zen" });
  await pressKeys(popup, "Space");
  const { score } = await getState(page);
  await page.evaluate(() => target.close());
  await page.waitForFunction(() => game.state === null);
  assert.deepEqual(await page.evaluate(async () => (await navigator.locks.query()).held), []);
  await moveGame(page, "self");
  assert.deepEqual([score > 0, (await getState(page)).score], [true, score]);
  await assertPlayable(page, page, page);
});

test("Practice stays open through a move", async () => {
  const page = await fixture.embed(HTML);
  await startGame(page, { mode: "practice" });
  await getButton(page, "Undo").waitFor();
  await pressKeys(page, "Space");
  const { board } = await getState(page);
  await WINDOW_OPENERS["a frame"](page);
  await moveGame(page, "target");
  assert.deepEqual((await getState(page)).board, board);
});

test("a room keeps its seat through a move", async (t) => {
  const server = await startRoomServer(t);
  const page = await fixture.open({ url: `${server.url}#room=orchard` });
  await page.waitForFunction(() => game.players.length);
  const expectedPlayers = await page.evaluate(() => game.players);
  await WINDOW_OPENERS["a popup"](page);
  await moveGame(page, "target");
  await page.waitForFunction(() => game.players.length);
  assert.deepEqual(await page.evaluate(() => game.players), expectedPlayers);
});
