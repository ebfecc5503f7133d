// From a press of Solve, Look ahead, Hint or a drill to its answer on the page, in Chromium.
import assert from "node:assert/strict";
import { launchBrowser, waitUntilReady } from "../support/browser.js";
import { serveDirectory } from "../support/serve.js";
import { median, percentile, roundFigure } from "./measure.js";

const POSITIONS = 400;

/** Runs in the page. Gives each kind of question's answers and milliseconds. */
async function requestAdvice(count) {
  const find = (name) => game.shadowRoot.querySelector(`button[aria-label="${name}"]:not([hidden])`);
  const said = () => game.shadowRoot.querySelector(".practice").dataset.advice;
  const results = {};
  const press = (name, kind = name) => {
    const [control, begun] = [find(name), performance.now()];
    control.click();
    results[kind] ??= [];
    results[kind].push([said(), performance.now() - begun]);
  };
  const open = async (seed, position) => {
    game.start({ mode: "practice", seed, position });
    while (!find("Solve")) await new Promise((next) => setTimeout(next));
  };
  const playOn = (steps) => {
    for (let step = 0; step < steps && said() === "step"; step++) find("Play it").click();
  };

  for (let index = 0; index < count; index++) {
    // Up to six pieces of a solved opener, then pieces that have nothing to do with it.
    await open(`opener ${index}`);
    find("Solve").click();
    find("Look ahead")?.click();
    playOn(index % 7);
    await open(`pieces ${index}`, { board: game.state.board, hold: "IOTSZJL"[Math.floor(index / 7) % 7] });
    press("Hint");
    press("Solve");
    if (find("Look ahead")) press("Look ahead");
    if (said() === "step") {
      playOn(10);
      if (said() !== "solved") throw new Error(`answer ${index} did not clear the board`);
    }
    // Any eleven pieces, as a player might type them. These are often hopeless, which takes longest.
    const queue = Array.from(
      { length: 11 },
      (_, place) => "SZOSZTIJL"[(((index + 9) ** 2 * (place + 3) ** 3) % 1009) % 9],
    );
    await open("typed", { queue: queue.join("") });
    find("Solve").click();
    if (find("Look ahead")) press("Look ahead", "Look ahead, typed queue");
    find("Drills").click();
    press(["Perfect clear", "T-spin double", "T-spin triple"][index % 3], "Deal a drill");
  }
  return results;
}

const [browser, site] = await Promise.all([launchBrowser(), serveDirectory()]);
try {
  const page = await (await browser.newContext({ serviceWorkers: "block" })).newPage();
  await page.goto(site.url);
  await waitUntilReady(page);
  const table = {};
  for (const [kind, answers] of Object.entries(await page.evaluate(requestAdvice, POSITIONS))) {
    const times = answers.map(([, time]) => time);
    const counted = (advice) => answers.filter(([said]) => said === advice).length;
    table[kind] = {
      asked: answers.length,
      yes: counted("step"),
      no: counted("unsolvable"),
      "cut off": counted("limitReached"),
      "median, ms": roundFigure(median(times)),
      "p99, ms": roundFigure(percentile(times, 0.99)),
      "worst, ms": roundFigure(percentile(times, 1)),
    };
  }
  console.table(table);
  assert.ok(table.Solve.yes > 20 && table.Solve.no > 20 && table.Solve["cut off"] === 0);
} finally {
  await browser.close();
  site.close();
}
