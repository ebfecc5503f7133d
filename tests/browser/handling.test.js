// Handling settings, and what happens around a countdown or a pause.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  getButton,
  getLeftmostColumn,
  getState,
  pressKeys,
  reloadPage,
  startGame,
  useBrowser,
  waitForCountdown,
  waitForGameTime,
  withSettings,
} from "../support/browser.js";
import { joinRoom, startRoomServer, startRound } from "../support/rooms.js";
import { clickButtons, readExport } from "../support/storage.js";

const fixture = useBrowser();

/** Resolves to the state of the game in the task in which the countdown ends. */
function getStateAfterCountdown(page) {
  return page.evaluate(() => {
    const countdown = game.shadowRoot.querySelector(".count");
    return new Promise((resolve) => {
      if (!countdown.textContent) resolve(game.state);
      new MutationObserver(() => countdown.textContent || resolve(game.state)).observe(countdown, { childList: true });
    });
  });
}

const listColumns = ({ active }) => [...new Set(active.cells.map(([x]) => x))].sort();

test("a direction held through a countdown or a pause is at the wall as play starts", async () => {
  const page = await fixture.open({ before: withSettings({ das: 400, arr: 0 }) });
  await startGame(page, { mode: "sprint", position: { queue: "O" } });
  await page.keyboard.down("ArrowLeft");
  assert.deepEqual(listColumns(await getStateAfterCountdown(page)), [0, 1]);
  await page.keyboard.up("ArrowLeft");

  await pressKeys(page, "KeyP");
  await page.keyboard.down("ArrowRight");
  await pressKeys(page, "KeyP");
  assert.deepEqual(listColumns(await getStateAfterCountdown(page)), [8, 9]);
});

test("a direction held through a room's countdown is charged, and the server agrees", async (t) => {
  const url = `${(await startRoomServer(t)).url}#room=CHARGE`;
  const before = `${withSettings({ das: 400, arr: 0 })} localStorage["windfall:v1:name"] = "Ana"`;
  const pages = [await joinRoom(fixture, url, "Ana", { before }), await joinRoom(fixture, url, "Bo")];
  const [host] = pages;
  await startRound(pages, async () => {
    await host.evaluate(() => game.start());
    await host.locator(".count:not(:empty)").waitFor();
    await host.keyboard.down("ArrowRight");
    assert.equal(listColumns(await getStateAfterCountdown(host)).at(-1), 9);
  });
  await host.keyboard.up("ArrowRight");
  await pressKeys(host, "Space");
  // A correction from the server would undo the drop.
  await waitForGameTime(host, 1000);
  assert.ok((await getState(host)).board.some((row) => !row.endsWith(".")));
});

test("Resume counts down with the game standing still, and again if it is interrupted", async () => {
  const page = await fixture.open();
  await startGame(page, { position: { queue: "O" } });
  await waitForGameTime(page, 100);
  await pressKeys(page, "KeyP");
  const paused = await getState(page);
  await pressKeys(page, "KeyP", "Space", "ArrowLeft");
  assert.equal(await page.evaluate(() => game.paused), false);
  await pressKeys(page, "KeyP");
  assert.deepEqual([await page.evaluate(() => game.paused), await getState(page)], [true, paused]);
  await getButton(page, "Resume").click();
  await page.locator(".count", { hasText: "2" }).waitFor();
  await waitForCountdown(page);
  await pressKeys(page, "ArrowLeft");
  assert.equal(await getLeftmostColumn(page), 3);
});

test("only a timed game hides its pieces while paused, and counts down after resume()", async () => {
  const page = await fixture.open();
  const countVisibleCanvases = () => page.locator(".board canvas:visible").count();
  const getCountdown = () => page.locator(".count").textContent();
  for (const [mode, isTimed] of [
    ["sprint", true],
    ["marathon", false],
    ["ultra", true],
    ["zen", false],
  ]) {
    await startGame(page, { mode });
    const canvasCount = await countVisibleCanvases();
    await pressKeys(page, "KeyP");
    assert.equal(await countVisibleCanvases(), isTimed ? 0 : canvasCount, mode);
    await page.evaluate(() => game.resume());
    assert.deepEqual(
      [await countVisibleCanvases(), !!(await getCountdown())],
      [isTimed ? 0 : canvasCount, isTimed],
      mode,
    );
    await waitForCountdown(page);
    assert.equal(await countVisibleCanvases(), canvasCount, mode);
  }
  await pressKeys(page, "KeyP", "KeyP");
  assert.equal(await getCountdown(), "", "Zen has no countdown");
});

test("leaving full screen pauses the game", async () => {
  const page = await fixture.open();
  await startGame(page, { mode: "zen" });
  await pressKeys(page, "KeyP");
  await clickButtons(page, "Full screen");
  await page.waitForFunction(() => document.fullscreenElement);
  await clickButtons(page, "Resume");
  assert.equal(await page.evaluate(() => game.paused), false);
  await page.evaluate(() => document.exitFullscreen());
  await page.waitForFunction(() => game.paused);
});

test("handling is typed in milliseconds or frames, and a bad value says why and changes nothing", async () => {
  const page = await fixture.open();
  await clickButtons(page, "Settings", "Speed");
  const typeValue = async (label, text) => {
    await page.getByLabel(label).fill(text);
    await pressKeys(page, "Enter");
    return page.getByLabel(label).inputValue();
  };
  assert.equal(await typeValue("DAS in", " 5,5 f"), "92");
  assert.equal(await typeValue("SDF in", " Inf "), "0");
  await clickButtons(page, "Frames");
  assert.deepEqual([await typeValue("ARR in", "0.5"), await typeValue("DCD in", "50ms")], ["0.5", "3"]);
  for (const text of ["fast", "25", "-1"]) {
    await typeValue("DAS in", text);
    await page.getByText("Not saved. Type a number from 0 to 400 ms, or to 24 frames.").waitFor();
  }
  await assertAccessible(page, "an invalid value");
  await page.getByLabel("DAS cancel").check();
  await clickButtons(page, "Off");
  await reloadPage(page);
  const { das, arr, dasCutDelay, dasCancel, inputBuffering } = (await readExport(page)).settings;
  assert.deepEqual([das, arr, dasCutDelay, dasCancel, inputBuffering], [92, 8, 50, true, "off"]);
});

test("with inputBuffering hold, a rotation applies to each new piece for as long as its key is down", async () => {
  const page = await fixture.open({ before: withSettings({ inputBuffering: "hold" }) });
  const getRotation = async () => (await getState(page)).active.rotation;
  await startGame(page, { mode: "sprint", position: { queue: "TTTT" } });
  await page.keyboard.down("KeyX");
  assert.equal((await getStateAfterCountdown(page)).active.rotation, 1);
  await pressKeys(page, "Space");
  assert.equal(await getRotation(), 1);
  await pressKeys(page, "ArrowUp");
  assert.equal(await getRotation(), 2, "the other key of the same rotation still acts");
  await page.keyboard.up("KeyX");
  await pressKeys(page, "Space");
  assert.equal(await getRotation(), 0);
});
