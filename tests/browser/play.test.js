import assert from "node:assert/strict";
import { test } from "node:test";
import {
  countActivity,
  emulatePhone,
  getButton,
  getLeftmostColumn,
  getState,
  pressKeys,
  reloadPage,
  startGame,
  topOut,
  useBrowser,
  waitForFrames,
  waitForGameTime,
} from "../support/browser.js";
import { readCellColours } from "../support/pixels.js";
import { PERFECT_CLEAR, T_SPIN_DOUBLE, TWO_QUADS } from "../support/positions.js";

const fixture = useBrowser();
const findStageText = (page, text) => page.locator(".stage").getByText(text, { exact: true });

test("one key goes from load to a game, and the default keys play it", async () => {
  const page = await fixture.open();
  assert.equal(await getState(page), null);
  await pressKeys(page, "Enter");
  await page.waitForFunction(() => game.state);

  await startGame(page, { position: { queue: "TLO" } });
  await pressKeys(page, "ArrowLeft", "ArrowLeft", "ArrowRight");
  assert.equal(await getLeftmostColumn(page), 2);
  for (const [key, rotation] of [
    ["ArrowUp", 1],
    ["KeyX", 2],
    ["KeyZ", 1],
    ["KeyA", 3],
  ]) {
    await pressKeys(page, key);
    assert.equal((await getState(page)).active.rotation, rotation, key);
  }
  await pressKeys(page, "KeyC");
  assert.equal((await getState(page)).hold, "T");
  await page.locator(".hold .spent").waitFor();
  await pressKeys(page, "Space");
  assert.deepEqual((await getState(page)).board.slice(-2), [".....L....", "...LLL...."]);
  await page.locator(".hold .spent").waitFor({ state: "detached" });
  await pressKeys(page, "ShiftLeft");
  assert.equal((await getState(page)).hold, "O");
});

/** A page whose wasm is held back until `release` is called. */
async function openWithDelayedWasm(hash = "") {
  const context = await fixture.browser.newContext({ serviceWorkers: "block" });
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await context.route("**/*.wasm", (route) => held.then(() => route.continue()));
  return { page: await fixture.open({ context, url: fixture.site.url + hash, wait: false }), release };
}

test("while the wasm is on its way the menu works, and Play is not lost", async () => {
  const { page, release } = await openWithDelayedWasm();
  await getButton(page, "Zen").click();
  await getButton(page, "Play").click();
  await page.locator("[aria-busy]").waitFor();
  release();
  await findStageText(page, "Zen").waitFor();
});

test("a link says that it is loading, and falls back to the menu if it is bad", async () => {
  const { page, release } = await openWithDelayedWasm("#replay=WF1.nonsense");
  await page.getByRole("heading", { name: "Loading…" }).waitFor();
  release();
  await page.getByText("this replay is damaged").waitFor();
  await getButton(page, "Play").click();
  await findStageText(page, "Marathon").waitFor();
});

test("a score of nothing is not called a best", async () => {
  const page = await fixture.open();
  await startGame(page, { level: 15 });
  await page.waitForFunction(() => game.state.over, null, { timeout: 60_000 });
  await getButton(page, "Play again").waitFor();
  assert.equal((await getState(page)).score, 0);
  assert.doesNotMatch(await page.getByRole("dialog").textContent(), /best/);
});

test("y = 0 is drawn at the bottom, and the ghost at 30%", async () => {
  const page = await fixture.open();
  await startGame(page, { mode: "marathon", position: { board: ["T........."], queue: "O" } });
  const [floor, top, ghost] = await readCellColours(page, [
    [0, 0],
    [0, 19],
    [4, 0],
  ]);
  assert.deepEqual(floor, [0xcf, 0x2f, 0x3c, 255]);
  assert.ok(top[3] < 20);
  assert.ok(Math.abs(ghost[3] - 0.3 * 255) < 2, `${ghost}`);
});

test("cells of a bunch are joined, and fewer than five are not", async () => {
  const page = await fixture.open();
  await startGame(page, { position: { board: ["TTTTT.OOOO"] } });
  const seams = await readCellColours(page, [
    [1 - 0.14, 0],
    [7 - 0.14, 0],
  ]);
  assert.equal(seams[0][3], 255);
  assert.ok(seams[1][3] < 128);
});

test("a bunch that forms in play melts together, and the score follows a drop", async () => {
  const page = await fixture.open();
  await startGame(page, { position: { board: ["OOOO......", "OOOO......"], queue: "O" } });
  await pressKeys(page, "Space");
  await findStageText(page, `${(await getState(page)).score}`).waitFor();
  const seams = [4, 5].flatMap((x) => [0, 1].map((y) => [x - 0.14, y]));
  const alphas = async () => (await readCellColours(page, seams)).map((colour) => colour[3]);
  assert.deepEqual(await alphas(), [255, 255, 255, 255]);
});

test("a key is applied and drawn within its own event", async () => {
  const page = await fixture.open();
  await startGame(page, { position: { queue: "O" } });
  const changes = await page.evaluate(() => {
    const canvas = game.shadowRoot.querySelector(".cells");
    const before = canvas.toDataURL();
    game.shadowRoot.activeElement.dispatchEvent(new KeyboardEvent("keydown", { code: "ArrowLeft", bubbles: true }));
    return [game.state.active.cells[0][0], canvas.toDataURL() !== before];
  });
  assert.deepEqual(changes, [3, true]);
});

test("a T-spin is called out, and reaches the host as an event", async () => {
  const page = await fixture.open();
  await page.evaluate(() =>
    document.addEventListener("windfall-lock", ({ detail }) => Object.assign(window, { detail })),
  );
  await startGame(page, { position: T_SPIN_DOUBLE });
  await pressKeys(page, "ArrowUp", "Space");
  await findStageText(page, "T-SPIN DOUBLE").waitFor();
  const { lines, spin, score } = await page.evaluate(() => window.detail);
  assert.deepEqual([lines, spin, score.total], [2, "full", 1500]);
  await page.getByRole("status").getByText("t-spin double").waitFor();
});

test("a perfect clear showers fruit each time, at the game's present size, and leaves nothing on show", async () => {
  const page = await fixture.open();
  const sheets = page.locator(".sheet svg").filter({ visible: true });
  for (const width of [1000, 1000, 400]) {
    await page.setViewportSize({ width, height: 800 });
    await startGame(page, { position: PERFECT_CLEAR });
    await pressKeys(page, "Space");
    await findStageText(page, "PERFECT CLEAR!").waitFor();
    const widths = await sheets.evaluateAll((all) => all.map((sheet) => sheet.width.baseVal.value));
    assert.deepEqual(widths, [width, width, width]);
    await findStageText(page, "PERFECT CLEAR!").waitFor({ state: "hidden" });
    await page.waitForFunction(() => !game.shadowRoot.getAnimations().length);
    assert.equal(await page.locator(".show").filter({ visible: true }).count(), 0);
  }
});

test("a resize lets a perfect clear play on", async () => {
  const page = await fixture.open();
  await startGame(page, { position: PERFECT_CLEAR });
  await pressKeys(page, "Space");
  await findStageText(page, "PERFECT CLEAR!").waitFor();
  await page.evaluate(() => {
    for (const animation of game.shadowRoot.getAnimations()) animation.playbackRate = 0.01;
  });
  await page.setViewportSize({ width: 700, height: 600 });
  await waitForFrames(page);
  assert.ok(await findStageText(page, "PERFECT CLEAR!").isVisible());
  assert.ok(await page.locator(".sheet").first().isVisible());
});

test("the longest callout covers no figure or button on a small screen", async () => {
  const position = { board: Array(12).fill("IIII.IIIII"), queue: "III" };
  for (const size of [emulatePhone(320, 568), emulatePhone(844, 390)]) {
    const page = await fixture.open(size);
    await startGame(page, { position });
    for (let quads = 0; quads < 3; quads++) {
      await page.waitForFunction(() => game.state.active);
      await pressKeys(page, "KeyZ", "Space");
    }
    await findStageText(page, "+11,300").waitFor();
    await page.locator(".callouts > div").evaluate((popup) => {
      for (const animation of popup.getAnimations()) Object.assign(animation, { playbackRate: 0, currentTime: 500 });
    });
    const callout = await page.locator(".callouts > div").boundingBox();
    for (const other of await page.locator(".figures, .stage button").filter({ visible: true }).all()) {
      const { x, y, width, height } = await other.boundingBox();
      const isBeside = x >= callout.x + callout.width || x + width <= callout.x;
      assert.ok(isBeside || y >= callout.y + callout.height - 1 || y + height <= callout.y);
    }
  }
});

test("a fruit combo is called out with its points", async () => {
  const page = await fixture.open();
  await startGame(page, { position: { board: ["#.........", "III....III"], queue: "I" } });
  await pressKeys(page, "Space");
  await findStageText(page, "FRUIT COMBO +600").waitFor();
});

test("the back-to-back badge lives with its chain, and a restart clears every callout", async () => {
  const page = await fixture.open();
  await startGame(page, { position: TWO_QUADS });
  await pressKeys(page, "Space");
  await page.waitForFunction(() => game.state.active);
  await pressKeys(page, "ArrowUp", ...Array(4).fill("ArrowRight"), "Space");
  await findStageText(page, "BACK-TO-BACK x2").waitFor();
  await page.waitForFunction(() => game.state.active);
  await pressKeys(page, "KeyC", "Space");
  assert.ok(await findStageText(page, "BACK-TO-BACK x2").isVisible());

  await startGame(page, { position: PERFECT_CLEAR });
  await pressKeys(page, "Space");
  await findStageText(page, "PERFECT CLEAR!").waitFor();
  await startGame(page);
  assert.equal(await page.locator(":is(.news, .sparks, .sky) *").filter({ visible: true }).count(), 0);
  const { hold, backToBack, score } = await getState(page);
  assert.deepEqual([hold, backToBack, score], [null, 0, 0]);
});

test("a finished game shows its breakdown, and its score is there after a reload", async () => {
  const page = await fixture.open();
  await page.evaluate(() =>
    document.addEventListener("windfall-over", ({ detail }) => Object.assign(window, { detail })),
  );
  await startGame(page);
  await topOut(page);
  const { score, time } = await getState(page);
  assert.equal(await page.evaluate(() => window.detail.score), score);
  assert.match(
    await page.getByRole("dialog").textContent(),
    new RegExp(`Drops${score}Total${score}.*Pieces a second.*Keys a piece1.00`),
  );

  await reloadPage(page);
  const [best, ...rest] = await page.evaluate(() => game.highScores("marathon"));
  assert.deepEqual([{ ...best, date: 0 }, rest], [{ score, lines: 0, time, date: 0 }, []]);
  await page.getByText(`Best: ${score}`).waitFor();
  assert.ok((await page.evaluate(() => Object.keys(localStorage))).every((key) => key.startsWith("windfall:")));
});

test("a chosen seed and an unfinished Sprint set no record, and quitting does", async () => {
  const page = await fixture.open();
  await startGame(page, { seed: "chosen" });
  await topOut(page);
  await startGame(page, { mode: "sprint" });
  await page.waitForFunction(() => game.state.time > 0);
  await topOut(page);
  assert.deepEqual(await page.evaluate(() => [game.highScores("marathon"), game.highScores("sprint")]), [[], []]);

  await startGame(page, { endless: true });
  await pressKeys(page, "Space", "Escape");
  await getButton(page, "End game").click();
  assert.equal((await page.evaluate(() => game.highScores("marathon", { endless: true }))).length, 1);
});

test("one stray R never discards a game, and a held one restarts it", async () => {
  const page = await fixture.open();
  await startGame(page);
  await pressKeys(page, "Space", "KeyR");
  await waitForGameTime(page, 800);
  assert.ok((await getState(page)).score > 0);
  await page.keyboard.down("KeyR");
  await page.waitForFunction(() => game.state.score === 0);
  assert.equal((await page.evaluate(() => game.highScores("marathon"))).length, 1);
});

test("a race counts down first, and ignores drops until it starts", async () => {
  const page = await fixture.open();
  await startGame(page, { mode: "ultra" });
  await pressKeys(page, "Space");
  await page.locator(".count").waitFor();
  assert.equal((await getState(page)).score, 0);
  await page.waitForFunction(() => game.state.time > 0);
});

test("paused or in a menu, the page runs no frames or timers", async () => {
  const page = await fixture.open({ before: countActivity });
  const countPending = async () => {
    await waitForFrames(page, 10);
    return page.evaluate(() => [activity.pending.size, game.shadowRoot.getAnimations().length]);
  };
  assert.deepEqual(await countPending(), [0, 0]);
  await pressKeys(page, "Enter", "Space");
  assert.notEqual((await countPending())[0], 0);
  await pressKeys(page, "KeyP");
  const { time } = await getState(page);
  // The warm-up of a new game takes its first frames.
  await page.waitForFunction(() => activity.pending.size === 0, null, { polling: 50 });
  assert.deepEqual(await countPending(), [0, 0]);
  assert.equal((await getState(page)).time, time);
  await pressKeys(page, "KeyP");
  assert.equal(await page.evaluate(() => game.paused), false);
});

test("a frozen page pauses the game where it froze", async () => {
  const page = await fixture.open();
  await page.evaluate(() => {
    game.start();
    for (const until = performance.now() + 3000; performance.now() < until; );
  });
  await page.waitForFunction(() => game.paused);
  assert.ok((await getState(page)).time <= 1000);
});

test("a high stack is warned of", async () => {
  const page = await fixture.open();
  await startGame(page, { position: { board: Array(16).fill("#.........") } });
  await findStageText(page, "DANGER").waitFor();
  await startGame(page);
  assert.equal(await findStageText(page, "DANGER").isVisible(), false);
});

for (const [device, options] of Object.entries({ desktop: {}, phone: emulatePhone() })) {
  test(`a whole first game on a ${device} loads under 100 kB gzipped, all from its own host`, async () => {
    const site = await fixture.serve();
    const page = await fixture.open({ url: site.url, ...options });
    await getButton(page, "Play")[options.hasTouch ? "tap" : "click"]();
    await page.waitForFunction(() => game.state);
    await topOut(page);
    const bytes = [...site.sent.values()].reduce((sum, size) => sum + size);
    assert.ok(bytes > 30_000 && bytes <= 100_000, `${bytes} bytes`);
    const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert.deepEqual(
      urls.filter((url) => !url.startsWith(site.origin)),
      [],
    );
    assert.equal(urls.filter((url) => url.endsWith(".wasm")).length, 1, "the preloaded wasm is the one used");
  });
}

test("a game in play keeps no part of the menu in memory", async () => {
  const page = await fixture.open();
  await page.evaluate(() => {
    window.menuButton = new WeakRef(game.shadowRoot.querySelector(".menu .row button"));
    game.start();
  });
  await waitForGameTime(page, 1);
  await page.requestGC();
  assert.equal(await page.evaluate(() => !!menuButton.deref()), false);
});

test("a Sprint shows its pace where other modes show a level", async () => {
  const page = await fixture.open();
  await startGame(page, { mode: "sprint" });
  await page.waitForFunction(() => game.state.time > 1000);
  await pressKeys(page, "Space", "Space");
  await pressKeys(page, "KeyP");
  await page.locator(".figures").getByText("0.00").waitFor({ state: "hidden" });
  const [, pace] = /Pace([\d.]+)Lines0\/40/.exec(await page.locator(".figures").textContent());
  assert.ok(pace <= 2 && pace >= 2000 / ((await getState(page)).time + 50), pace);
  await startGame(page, { level: 4 });
  assert.match(await page.locator(".figures").textContent(), /Level4Lines/);
});

test("soft-drop points are written within the key's own event", async () => {
  const page = await fixture.open();
  await startGame(page, { handling: { softDrop: 0 } });
  const [written, score] = await page.evaluate(() => {
    game.shadowRoot.activeElement.dispatchEvent(new KeyboardEvent("keydown", { code: "ArrowDown", bubbles: true }));
    return [game.shadowRoot.querySelector("dd").textContent, game.state.score];
  });
  assert.ok(score > 0);
  assert.equal(written, `${score}`);
});

test("the menu's tabs stay put", async () => {
  const page = await fixture.open(emulatePhone(320, 568));
  const tops = new Set();
  for (const name of ["Dice", "Versus", "Fruit"]) {
    await getButton(page, name).tap();
    tops.add(Math.round((await getButton(page, "Dice").boundingBox()).y / 4));
  }
  assert.equal(tops.size, 1);
});
