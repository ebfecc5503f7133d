// Opening a fumen of 5,000 pages by a paste, and turning its pages, in Chromium.
import assert from "node:assert/strict";
import { encoder, Field } from "tetris-fumen";
import { getButton, launchBrowser, startGame, waitUntilReady } from "../support/browser.js";
import { encodeSquarePages } from "../support/fumen.js";
import { serveDirectory } from "../support/serve.js";
import { median, roundFigure } from "./measure.js";

const PAGE_COUNT = 5000;
const REPETITIONS = 5;

/** Every page has four new rows and a comment, as in a solver's list of setups. */
const encodeSetupPages = () =>
  encoder.encode(
    Array.from({ length: PAGE_COUNT }, (_, page) => ({
      field: Field.create(
        Array.from({ length: 40 }, (_, cell) => "_IOTSZJLX"[(((page + 7) * (cell + 3) ** 2) % 1009) % 9]).join(""),
      ),
      comment: `setup ${page}`,
    })),
  );

/** Runs in the page. Returns the milliseconds of the paste, and the mean of 100 page turns. */
function pasteAndTurnPages(text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  const pasteTime = performance.now();
  game.shadowRoot.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  const openTime = performance.now();
  const bar = game.shadowRoot.querySelector(".page-bar");
  for (let turn = 0; turn < 100; turn++) bar.lastChild.click();
  return { openMs: openTime - pasteTime, turnMs: (performance.now() - openTime) / 100, label: bar.textContent };
}

const [browser, site] = await Promise.all([launchBrowser(), serveDirectory()]);
try {
  const table = {};
  for (const [name, code] of Object.entries({ pieces: encodeSquarePages(PAGE_COUNT), boards: encodeSetupPages() })) {
    const page = await (await browser.newContext({ serviceWorkers: "block" })).newPage();
    await page.goto(site.url);
    await waitUntilReady(page);
    await startGame(page, { mode: "practice" });
    await getButton(page, "Solve").waitFor();
    const runs = [];
    while (runs.length < REPETITIONS) runs.push(await page.evaluate(pasteAndTurnPages, code));
    for (const { label } of runs) assert.match(label, /^Page\s101 of\s5,000$/);
    table[name] = {
      characters: code.length,
      "open, ms": roundFigure(median(runs.map(({ openMs }) => openMs))),
      "turn a page, ms": roundFigure(median(runs.map(({ turnMs }) => turnMs))),
    };
    await page.close();
  }
  console.table(table);
} finally {
  await browser.close();
  site.close();
}
