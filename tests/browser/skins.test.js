import assert from "node:assert/strict";
import { test } from "node:test";
import { pressKeys, reloadPage, startGame, useBrowser, withSettings } from "../support/browser.js";
import { readCellColours, readCellGreys } from "../support/pixels.js";
import { clickButtons } from "../support/storage.js";

const fixture = useBrowser();
const TILE_NAMES = "IOTSZJL#X";
const POSITION = { board: [`${TILE_NAMES}.`], hold: "I" };
const CELLS = [...TILE_NAMES].map((_, x) => [x, 0]);
const CYAN = [0x22, 0xc3, 0xe6];

/** Waits until the canvas at `selector` has a pixel of `colour`. */
function waitForColour(page, selector, colour) {
  return page.waitForFunction(
    ([selector, colour]) => {
      const canvas = game.shadowRoot.querySelector(selector);
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
      return data.some(
        (_, index) => index % 4 === 0 && colour.every((value, offset) => data[index + offset] === value),
      );
    },
    [selector, colour],
    { polling: 200 },
  );
}

/** The name of the hue that is nearest to a colour's. */
function getHueName([red, green, blue]) {
  const hue = (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
  const hues = Object.entries({ red: 0, orange: 30, yellow: 55, green: 120, cyan: -170, blue: -130, purple: -80 });
  return hues.sort(([, a], [, b]) => Math.abs(a - hue) - Math.abs(b - hue))[0][0];
}

test("a standard skin loads on demand, recolours the paused game and its previews, and is kept", async () => {
  const page = await fixture.open();
  await startGame(page, { position: POSITION });
  const resources = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.ok(!resources.some((name) => name.includes("standard-tiles")));
  await pressKeys(page, "KeyP");
  await clickButtons(page, "Settings", "Standard");
  await waitForColour(page, ".hold canvas", CYAN);
  await reloadPage(page);
  await startGame(page, { position: POSITION });
  await waitForColour(page, ".cells", CYAN);
  const hueNames = (await readCellColours(page, CELLS.slice(0, 7))).map(getHueName);
  assert.deepEqual(hueNames, ["cyan", "yellow", "purple", "green", "red", "blue", "orange"]);
});

test("in greyscale at 16 px, the tiles of each skin are distinct, with or without high contrast", async () => {
  for (const skin of ["standard", "plain"]) {
    for (const contrast of [false, true]) {
      const viewport = { width: 400, height: 374 };
      const page = await fixture.open({ viewport, before: withSettings({ skin, contrast }) });
      await startGame(page, { position: POSITION });
      await waitForColour(page, ".cells", CYAN);
      const cells = await readCellGreys(page, CELLS);
      assert.ok(cells[0].length <= 16 * 16);
      const similarPairs = cells.flatMap((a, first) =>
        cells.slice(0, first).flatMap((b, second) => {
          const pixelCount = a.filter((grey, pixel) => Math.abs(grey - b[pixel]) > 40).length;
          return pixelCount < 24 ? [`${TILE_NAMES[first]} and ${TILE_NAMES[second]}: ${pixelCount} pixels`] : [];
        }),
      );
      assert.deepEqual(similarPairs, [], `${skin}, contrast ${contrast}`);
    }
  }
});

test("an opponent's board follows a change of skin", async () => {
  const page = await fixture.open();
  await clickButtons(page, "Versus", "Computer", "Play", "Start");
  await page.locator(".rival canvas[style]").waitFor();
  // The first piece spawns above the rows that a small board shows, so wait for its fall.
  await page.waitForFunction(() => game.resume() || game.state.time > 2500, null, { polling: 200 });
  await pressKeys(page, "KeyP");
  const image = await page.locator(".rival canvas").evaluate((canvas) => canvas.toDataURL());
  await clickButtons(page, "Settings", "Plain");
  await page.waitForFunction((image) => game.shadowRoot.querySelector(".rival canvas").toDataURL() !== image, image);
});
