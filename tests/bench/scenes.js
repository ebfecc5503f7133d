// Each thing that the page can be busy with. A scene sets itself up, and gives the work to measure.
import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { getButton, getState, startGame, waitUntilReady } from "../support/browser.js";
import { startServer } from "../support/rooms.js";
import { generateSampleGames, playKeys } from "./measure.js";

const waitForCountdown = (page) => page.waitForFunction(() => game.state?.time > 0, null, { polling: 200 });

const solo = (options) => async (page) => {
  await startGame(page, { seed: "bench", ...options });
  await waitForCountdown(page);
  return () => playKeys(page, 60);
};

async function setUpPerfectClears(page) {
  await startGame(page, { mode: "zen", position: { queue: "O".repeat(15) } });
  const drops = [-4, -2, 0, 2, 4].flatMap((dx) => [
    ...Array(Math.abs(dx)).fill(dx < 0 ? "ArrowLeft" : "ArrowRight"),
    "Space",
  ]);
  return async () => {
    for (let clears = 0; clears < 3; clears++) {
      for (const key of drops) {
        await page.keyboard.press(key, { delay: 40 });
        await sleep(60);
      }
      await sleep(400);
    }
    assert.equal((await getState(page)).lines, 6);
  };
}

async function computer(page) {
  for (const name of ["Versus", "Computer", "Play", "Grower", "Modern", "3", "Start"])
    await getButton(page, name).click();
  await waitForCountdown(page);
  return () => playKeys(page, 60);
}

async function replay(page, _cleanUp, { root }) {
  await page.evaluate((text) => game.watch(text), generateSampleGames(root).hour);
  return () => sleep(6000);
}

/** The other fifteen are real clients in another process, each pressing five keys a second. */
async function setUpFullRoom(page, cleanUp, { root, dist }) {
  const { url } = await startServer({ after: cleanUp }, join(root, "target/debug/windfall-server"), dist);
  await page.goto(`${url}#room=BENCH`);
  await waitUntilReady(page);
  await page.waitForFunction(() => game.players.length);
  const others = await page.context().browser().newPage();
  cleanUp(() => others.close());
  await others.goto(url);
  await others.evaluate(() => {
    const seats = Array.from(
      { length: 15 },
      (_, index) => `<windfall-game hidden muted room=BENCH player=P${index}></windfall-game>`,
    );
    document.body.innerHTML = seats.join("");
    const codes = ["ArrowLeft", "ArrowUp", "ArrowLeft", "ArrowRight", "Space"];
    for (const [index, element] of [...document.body.children].entries()) {
      let keys = index;
      setInterval(() => {
        const code = codes[keys++ % codes.length];
        const stage = element.state?.time > 0 && element.shadowRoot.querySelector(".stage");
        for (const type of stage ? ["keydown", "keyup"] : [])
          stage.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true }));
      }, 195 + index);
    }
  });
  await page.waitForFunction(() => game.players.length === 16);
  await startGame(page);
  await waitForCountdown(page);
  return () => playKeys(page, 60);
}

export const SCENES = {
  Marathon: solo({}),
  "Marathon, level 12": solo({ level: 12 }),
  Sprint: solo({ mode: "sprint" }),
  Zen: solo({ mode: "zen" }),
  Practice: solo({ mode: "practice" }),
  Dice: solo({ mode: "dice" }),
  "Perfect clears": setUpPerfectClears,
  "Three computers": computer,
  "A room of 16": setUpFullRoom,
  "A replay": replay,
};
