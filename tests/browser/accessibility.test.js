import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  emulatePhone,
  getButton,
  getState,
  pressKeys,
  startGame,
  topOut,
  useBrowser,
  waitForFrames,
  withSettings,
} from "../support/browser.js";
import { readCellGreys } from "../support/pixels.js";
import { PERFECT_CLEAR } from "../support/positions.js";

const fixture = useBrowser();

test("axe-core finds nothing on any screen", async () => {
  for (const options of [{}, { ...emulatePhone(320, 568, 1), before: withSettings({ contrast: true }) }]) {
    const page = await fixture.open(options);
    const visit = async (name, landmark = "Back") => {
      await getButton(page, name).click();
      await getButton(page, landmark).waitFor();
      await assertAccessible(page, name);
    };
    await assertAccessible(page, "menu");
    for (const name of ["How to play", "Dice", "Controls"]) await visit(name);
    await getButton(page, "Back").click();
    for (const name of ["Settings", "Speed", "Keys", "Touch", "Data"]) await visit(name);
    await getButton(page, "Back").click();
    await getButton(page, "Dice").click();
    await visit("Play", "Start");
    await startGame(page);
    await assertAccessible(page, "in play");
    await page.evaluate(() => game.pause());
    await assertAccessible(page, "paused");
    await page.evaluate(() => game.resume());
    await topOut(page);
    await assertAccessible(page, "results");
    await visit("Share");
    await getButton(page, "Back").click();
    await visit("Replay", "Close");
    await getButton(page, "Close").click();
    await getButton(page, "Menu").click();
    await getButton(page, "Fruit").click();
    await visit("Scores", "Watch number 1");
  }
});

test("the keyboard reaches every screen with its focus showing, and Tab leaves the game", async () => {
  const page = await fixture.embed("<body><script src=GAME/windfall.js data-embed></script><input>");
  const focus = () =>
    page.evaluate(() => {
      const control = game.shadowRoot.activeElement;
      return control
        ? `${control.textContent} ${getComputedStyle(control).outlineStyle}`
        : document.activeElement.localName;
    });
  await pressKeys(page, "Tab");
  assert.equal(await focus(), "Fruit solid");
  await pressKeys(page, "ArrowDown", "ArrowRight", "Enter");
  assert.equal(await focus(), "Sprint solid");
  for (let tabs = 0; (await focus()) !== "Settings solid"; tabs++) {
    assert.ok(tabs < 20);
    await pressKeys(page, "Tab");
  }
  await pressKeys(page, "Enter");
  await getButton(page, "Back").waitFor();
  await pressKeys(page, "Escape");
  assert.equal(await focus(), "Play solid");
  await pressKeys(page, "Enter");
  await page.waitForFunction(() => game.state?.time > 0);
  await pressKeys(page, "Tab");
  assert.deepEqual([await focus(), await page.evaluate(() => game.paused)], ["input", true]);
});

test("clears, levels and the end of the game are announced", async () => {
  const page = await fixture.open();
  const spoken = () => page.getByRole("status").textContent();
  await startGame(page, { position: { board: Array(10).fill("##########").concat("#........."), queue: "O" } });
  await pressKeys(page, "Space");
  await page
    .getByRole("status")
    .getByText(/quad.*level 2/)
    .waitFor();
  await page.waitForFunction(() => game.state.active);
  await topOut(page);
  assert.match(await spoken(), /^Game over/);
});

test("the assist slows the game, and its scores are marked", async () => {
  const page = await fixture.open();
  await getButton(page, "Settings").click();
  await page.getByLabel("Slower speed").check();
  await startGame(page, { level: 15, position: { queue: "O" } });
  await page.waitForFunction(() => game.state.time > 0);
  const { time, active } = await getState(page);
  assert.equal(active.cells[0][1], 19 - Math.floor(time / 250));
  await startGame(page);
  await topOut(page);
  assert.match(await page.getByRole("dialog").textContent(), /assisted/);
  assert.equal(await page.evaluate(() => game.highScores("marathon")[0].assist), true);
});

test("in greyscale at 16 px, every fruit, kind of die, face and penalty cell is distinct", async () => {
  const page = await fixture.open({ viewport: { width: 400, height: 374 } });
  const faces = (from) => Array.from({ length: 10 }, (_, index) => `${from + index}/20`).join(" ");
  const boards = [
    [{ position: { board: ["IOTSZJL#X."] } }, 9],
    [{ mode: "dice", position: { board: ["1/4 1/6 1/8 1/10 1/12 1/20 * . . ."] } }, 7],
    [{ mode: "dice", position: { board: [faces(11), faces(1)] } }, 20],
  ];
  for (const [options, count] of boards) {
    await startGame(page, options);
    const cells = await readCellGreys(
      page,
      Array.from({ length: count }, (_, index) => [index % 10, Math.floor(index / 10)]),
    );
    assert.ok(cells[0].length <= 16 * 16);
    for (const [first, a] of cells.entries()) {
      for (const [second, b] of cells.slice(0, first).entries()) {
        const clearlyDifferent = a.filter((grey, pixel) => Math.abs(grey - b[pixel]) > 40).length;
        assert.ok(
          clearlyDifferent >= (options.mode ? 8 : 24),
          `${count} cells: ${first} and ${second} differ in ${clearlyDifferent} pixels`,
        );
      }
    }
  }
});

function logAnimations() {
  window.animations = [];
  const [{ play }, { animate }] = [Animation.prototype, Element.prototype];
  const note = (animation) => {
    const moves = animation.effect.getKeyframes().some((frame) => "transform" in frame);
    animations.push({ name: animation.effect.target.classList[0], moves, at: performance.now() });
    return animation;
  };
  Animation.prototype.play = function () {
    play.call(note(this));
  };
  Element.prototype.animate = function (...values) {
    return note(animate.apply(this, values));
  };
  addEventListener("windfall-start", () => {
    const cells = game.shadowRoot.querySelector(".cells");
    const log = () => /[1-9]/.test(cells.style.transform) && animations.push({ name: "cells", moves: true });
    new MutationObserver(log).observe(cells, { attributes: true });
  });
}

async function clearRapidly(page) {
  await startGame(page, {
    mode: "modern",
    position: { ...PERFECT_CLEAR, board: Array(15).fill("###....###"), queue: "I".repeat(15) },
  });
  for (let clears = 0; clears < 15; clears++) {
    await pressKeys(page, "Space");
    await waitForFrames(page, 4);
  }
  await page.getByText("PERFECT CLEAR!").waitFor();
  return page.evaluate(() => animations);
}

test("rapid clears flash at most three times a second", async () => {
  const page = await fixture.open({ before: logAnimations });
  const shown = await clearRapidly(page);
  const flashes = shown.filter(({ name }) => name === "bars");
  assert.ok(shown.some(({ name }) => name === "cells"));
  await page.waitForFunction(() => game.shadowRoot.querySelector(".cells").style.transform === "translateY(0px)");
  assert.ok(flashes.length >= 3);
  for (const [index, { at }] of flashes.slice(3).entries()) assert.ok(at - flashes[index].at >= 1000);
});

test("reduced motion has no flash, shake or movement, and the switches stop flash and shake", async () => {
  const calm = await clearRapidly(await fixture.open({ before: logAnimations, reducedMotion: "reduce" }));
  assert.ok(calm.some(({ name }) => name === "perfect"));
  assert.deepEqual(
    calm.filter(({ name, moves }) => moves || name === "flash"),
    [],
  );
  const before = `${withSettings({ flashes: false, shake: false })} (${logAnimations})()`;
  const steady = await clearRapidly(await fixture.open({ before }));
  assert.deepEqual(
    steady.filter(({ name }) => ["bars", "flash", "cells"].includes(name)),
    [],
  );
});
