import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { decoder, encoder, Field } from "tetris-fumen";
import {
  assertAccessible,
  countActivity,
  createTouchInput,
  downloadFile,
  emulatePhone,
  getButton,
  getCentre,
  getLeftmostColumn,
  getState,
  pickFile,
  pressKeys,
  reloadPage,
  resizePage,
  startGame,
  topOut,
  useBrowser,
  withSettings,
} from "../support/browser.js";
import { clickButtons, getAdvice, getStack, importText, OPENER, openPractice } from "../support/practice.js";

const fixture = useBrowser();

/** The middle of each cell on the screen. */
async function points(page, ...cells) {
  const box = await page.locator("canvas.cells").boundingBox();
  const size = box.width / 10;
  return cells.map(([x, y]) => ({ x: box.x + (x + 0.5) * size, y: box.y + box.height - (y + 0.5) * size }));
}

async function drag(page, cells, options) {
  const [first, ...rest] = await points(page, ...cells);
  await page.mouse.move(first.x, first.y);
  await page.mouse.down(options);
  for (const { x, y } of rest) await page.mouse.move(x, y);
  await page.mouse.up(options);
}

test("Practice loads only when it is chosen, and undo and redo work by button and by key", async () => {
  const page = await fixture.open();
  const loaded = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .map(({ name }) => name)
        .join(),
    );
  assert.doesNotMatch(await loaded(), /practice|windfall-bot/);
  await clickButtons(page, "Practice", "Play");
  await getButton(page, "Undo").waitFor();
  assert.match(await loaded(), /windfall-bot.*wasm/);
  const boards = [[]];
  for (const key of ["ArrowLeft", "ArrowRight"]) {
    await pressKeys(page, key, "Space");
    boards.push(await getStack(page));
  }
  await clickButtons(page, "Undo");
  assert.deepEqual(await getStack(page), boards[1]);
  for (const [key, index] of [
    ["u", 0],
    ["y", 1],
    ["Control+Shift+Z", 2],
    ["Control+z", 1],
  ]) {
    await pressKeys(page, key);
    assert.deepEqual(await getStack(page), boards[index], key);
  }
  await clickButtons(page, "Redo");
  await pressKeys(page, "Space");
  assert.equal((await getStack(page)).join("").replaceAll(".", "").length, 12, "a click leaves Space to the game");
});

test("start gives its position at once, and keeps the keys that come before the tools", async () => {
  const page = await fixture.open();
  let allow;
  const allowed = new Promise((resolve) => {
    allow = resolve;
  });
  await page.route(/windfall-bot.*wasm/, (route) => allowed.then(() => route.continue()));
  const first = await page.evaluate((board) => {
    game.start({ mode: "practice", position: { board, queue: "TIO" }, handling: { das: 4000 } });
    return game.state;
  }, OPENER);
  assert.deepEqual([first.board.slice(-4), first.active.piece], [OPENER, "T"]);
  await pressKeys(page, "Space", "ArrowLeft");
  const before = await getState(page);
  allow();
  await getButton(page, "Undo").waitFor();
  assert.deepEqual({ ...(await getState(page)), time: 0 }, { ...before, time: 0 });
  await clickButtons(page, "Undo");
  assert.deepEqual(await getStack(page), OPENER);
  await page.keyboard.press("ArrowLeft", { delay: 400 });
  assert.equal(await getLeftmostColumn(page), 2, "the page's handling stands");
  await assert.rejects(startGame(page, { mode: "practice", position: { board: ["#"] } }), /10 cells/);
  assert.deepEqual(await getStack(page), OPENER);
});

test("the mode attribute opens it in an embed under a strict CSP", async () => {
  const policy = `default-src 'none'; script-src ${fixture.site.url} 'wasm-unsafe-eval'; connect-src ${fixture.site.url}`;
  const html = "<body><script src=GAME/windfall.js data-embed data-mode=practice data-autostart></script>";
  const page = await fixture.embed(html, { headers: { "content-security-policy": policy } });
  await clickButtons(page, "Paint");
  await drag(page, [
    [0, 0],
    [3, 0],
  ]);
  await reloadPage(page);
  await clickButtons(page, "Resume", "Hint");
  assert.deepEqual(await getStack(page), ["####......"]);
  assert.match(await getAdvice(page), /^Hint/);
});

test("the mouse paints and erases, one undo a stroke", async () => {
  const page = await openPractice(fixture);
  await clickButtons(page, "Paint", "Apple");
  await drag(page, [
    [0, 0],
    [8, 0],
    [8, 1],
  ]);
  assert.deepEqual(await getStack(page), ["........T.", "TTTTTTTTT."]);
  await drag(page, [
    [1, 0],
    [2, 0],
  ]);
  await clickButtons(page, "Plain");
  await drag(page, [[8, 1]], { button: "right" });
  await drag(page, [[4, 21]]);
  assert.deepEqual(await getStack(page), ["T..TTTTTT."]);
  await clickButtons(page, "Undo", "Undo");
  assert.deepEqual(await getStack(page), ["........T.", "TTTTTTTTT."]);
  await clickButtons(page, "Undo");
  assert.deepEqual(await getStack(page), []);
});

test("a thumb paints, sets the pieces and plays, and every tool fits a small phone", async () => {
  const page = await openPractice(fixture, undefined, emulatePhone(320, 568));
  const fits = async () => {
    for (const control of await page.locator(".stage button:visible").all()) {
      const { x, y, width, height } = await control.boundingBox();
      assert.ok(x >= 0 && y >= 0 && x + width <= 320 && y + height <= 568 && width >= 30 && height >= 38);
    }
    assert.ok((await page.locator("canvas.cells").boundingBox()).width >= 150);
  };
  await fits();
  await getButton(page, "Paint").tap();
  await fits();
  const finger = await createTouchInput(page);
  for (const cells of [
    [
      [0, 0],
      [2, 0],
    ],
    [
      [7, 0],
      [9, 0],
    ],
  ]) {
    const [from, to] = await points(page, ...cells);
    await finger.down([from]);
    await finger.move([to]);
    await finger.up([]);
  }
  for (const name of ["Pieces", "Add O", "Add S", "Remove the last piece", "Add Z", "Hold I", "Save", "Done"]) {
    await getButton(page, name).tap();
  }
  const { active, next, hold } = await getState(page);
  assert.deepEqual([await getStack(page), active.piece, next[0], hold], [["###....###"], "O", "Z", "I"]);
  await page.locator(".tap-guard").last().waitFor({ state: "detached" });
  for (const name of ["Hold", "Hard drop"])
    await page.touchscreen.tap(...Object.values(await getCentre(getButton(page, name))));
  assert.deepEqual(await getStack(page), []);
});

test("the longest advice and every tool stay in the panel, in any box", async () => {
  const page = await openPractice(fixture, { board: OPENER, queue: "TJISZO" }, emulatePhone(320, 480, 1));
  const findOverflow = () =>
    page.locator(".desk").evaluate((desk) => {
      const box = desk.getBoundingClientRect();
      const isOutside = ({ left, top, right, bottom, width }) =>
        width && (left < box.left - 1 || top < box.top - 1 || right > box.right + 1 || bottom > box.bottom + 1);
      if (box.left < 0 || box.right > innerWidth) return ["the panel"];
      const parts = [...desk.querySelectorAll("button,kbd,span")];
      return parts.filter((part) => isOutside(part.getBoundingClientRect())).map((part) => part.outerHTML);
    });
  for (const keys of [["s"], ["ArrowLeft", "ArrowLeft", "Space"], ["e"]]) {
    await pressKeys(page, ...keys);
    for (const size of ["320x480", "360x480", "390x844", "568x320", "844x390", "768x1024", "1280x720"]) {
      await resizePage(page, size);
      assert.deepEqual(await findOverflow(), [], `${size} after ${keys}`);
    }
  }
});

test("the keyboard alone paints and sets the queue, and a bad queue is named", async () => {
  const page = await openPractice(fixture);
  await pressKeys(
    page,
    "e",
    "1",
    "ArrowUp",
    "Space",
    "Shift+ArrowRight",
    "ArrowRight",
    "ArrowRight",
    "8",
    "Enter",
    "q",
  );
  await page.keyboard.type("t, z?");
  await pressKeys(page, "Enter");
  await page
    .getByRole("alert")
    .getByText(/not "\?"/)
    .waitFor();
  await pressKeys(page, "Backspace", "Enter", "Escape");
  const { active, next } = await getState(page);
  assert.deepEqual([await getStack(page), active.piece, next[0]], [["II.#......"], "T", "Z"]);
  await pressKeys(page, "ArrowRight");
  assert.equal(await getLeftmostColumn(page), 4);
});

test("a tool's key gives way to the player's own", async () => {
  const keys = { left: ["KeyA"], right: ["KeyD"], softDrop: ["KeyS"], hardDrop: ["Enter"] };
  const rest = { rotateCw: [], rotateCcw: [], rotate180: [], hold: [], pause: [], restart: [] };
  const page = await openPractice(fixture, { queue: "T" }, { before: withSettings({ keys: { ...keys, ...rest } }) });
  await pressKeys(page, "d", "Enter");
  assert.deepEqual(await getStack(page), [".....T....", "....TTT..."]);
});

test("nothing painted is lost to a bad import, stray keys or a reload", async () => {
  const page = await openPractice(fixture);
  await clickButtons(page, "Paint");
  await drag(page, [
    [0, 0],
    [5, 0],
  ]);
  const painting = ["######...."];
  const diceReplay = await page.evaluate(async () => {
    const { default: init, Game } = await import("/engine.js");
    await init();
    return new Game({ mode: "dice" }).replay();
  });
  await pressKeys(page, "r", "c", "x");
  await reloadPage(page);
  await clickButtons(page, "Resume");
  assert.deepEqual(await getStack(page), painting);
  for (const [text, cause] of [
    ["hello", /neither a fumen/],
    ["v115@9gF8DeF8", /damaged or cut short/],
    ["v115@vh!AAgH", /cut short at page 1/],
    ["v115@", /damaged or cut short/],
    ["v105@7eEfAA", /version 105/],
    ["https://example.com/#practice=WF1.AAAAAAAAAA", /damaged or cut short/],
    [diceReplay, /Practice is for Fruit/],
  ]) {
    await importText(page, text);
    await page.getByRole("alert").getByText(cause).waitFor();
    assert.deepEqual(await getStack(page), painting);
  }
  await clickButtons(page, "OK", "Back", "Drills", "T-spin double");
  await reloadPage(page);
  await clickButtons(page, "Resume", "Undo");
  assert.deepEqual(await getStack(page), painting);
  // A drop after an undo leaves nothing to redo, but the painting has a slot of its own.
  await pressKeys(page, "u", "Space");
  await clickButtons(page, "Open", "Painted board 1");
  assert.deepEqual(await getStack(page), painting);
});

test("painted boards travel with a player's exported data", async () => {
  const [home, away] = [await openPractice(fixture), await openPractice(fixture)];
  await pressKeys(home, "e", "ArrowUp", "Space", "e");
  for (const page of [home, away]) await clickButtons(page, "Pause", "Settings", "Data");
  await pickFile(away, "Import", await downloadFile(home, "Export"));
  await away.getByText(/^Added/).waitFor();
  await clickButtons(away, "Back", "Resume", "Open", "Painted board 1");
  assert.deepEqual(await getStack(away), ["#........."]);
});

test("a damaged history is set aside", async () => {
  const before = `localStorage["windfall:v1:practice"] ??= '{"at":0,"pages":[["WF1.broken",true]]}'`;
  const page = await openPractice(fixture, undefined, { before });
  const { unreadable } = JSON.parse(await page.evaluate(() => game.exportData()));
  assert.match(JSON.stringify(unreadable), /WF1.broken/);
});

test("a history of storage format 1 opens", async () => {
  const stored = readFileSync("tests/golden/practice-1.json", "utf8");
  const page = await fixture.open({ before: `localStorage["windfall:v1:practice"] = ${JSON.stringify(stored)}` });
  await clickButtons(page, "Practice", "Play", "Undo");
  assert.deepEqual(await getStack(page), ["###....###", "#.########"]);
});

test("a reload or a closed tab returns paused, with the score, lines, clock and drill", async () => {
  let page = await openPractice(fixture);
  await clickButtons(page, "Drills", "T-spin double", "Solve");
  while (await getButton(page, "Play it").isVisible()) await pressKeys(page, "Enter");
  await page.waitForFunction(() => game.state.time >= 1000);
  const played = await getState(page);
  assert.ok(played.score > 1000 && played.lines >= 2);

  await reloadPage(page);
  await getButton(page, "Resume").waitFor();
  const restored = await getState(page);
  assert.deepEqual({ ...restored, time: 0 }, { ...played, time: 0 });
  assert.ok(restored.time >= played.time);

  await page.close({ runBeforeUnload: true });
  page = await fixture.open({ context: page.context() });
  await getButton(page, "Resume").waitFor();
  assert.deepEqual(await getState(page), restored);
  await clickButtons(page, "Resume", "Undo");
  assert.match(await getAdvice(page), /^Drill: make a T-spin double within 1 piece/);
  const secondTab = await fixture.open({ context: page.context() });
  assert.equal(await getState(secondTab), null);
});

test("Practice and the computer share one download of the search", async () => {
  const page = await fixture.open();
  const wasmUrls = [];
  page.on("request", (request) => request.url().endsWith(".wasm") && wasmUrls.push(request.url()));
  await clickButtons(page, "Practice", "Play", "Hint", "Pause", "Menu", "Versus", "Computer", "Play", "Start");
  await page.locator(".rival").waitFor();
  assert.equal(wasmUrls.length, 1);
});

test("fumen goes in as a code or an address, with its quiz or its pages, and comes out the same", async () => {
  const page = await openPractice(fixture);
  const field = Field.create("LLL_______XXXXX____I");
  const code = encoder.encode([{ field, comment: "#Q=[S](T)OZJ" }]);
  for (const text of [
    ` ${code.slice(0, 20)} \n${code.slice(20)} `,
    `https://fumen.zui.jp/?${code.replace("v115", "m115")}#english.js`,
    `https://knewjade.github.io/fumen-for-mobile/#?d=${encodeURIComponent(code)}&lng=en`,
  ]) {
    await importText(page, text);
    const { hold, active, next } = await getState(page);
    const expected = [["LLL.......", "#####....I"], "S", "T", ["O", "Z", "J"]];
    assert.deepEqual([await getStack(page), hold, active.piece, next.slice(0, 3)], expected);
    await pressKeys(page, "Space");
  }
  await clickButtons(page, "Undo", "Share");
  const [exported] = decoder.decode(await page.getByLabel("Position fumen").inputValue());
  assert.equal(exported.field.str(), field.str());
  assert.match(exported.comment, /^#Q=\[S\]\(T\)OZJ/);
  await clickButtons(page, "Back");

  const pages = ["I", "O"].map((type, index) => ({ operation: { type, rotation: "spawn", x: 1 + 4 * index, y: 0 } }));
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    game.shadowRoot.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, encoder.encode(pages));
  assert.deepEqual(
    [(await getState(page)).active.piece, (await getState(page)).next[0], await getStack(page)],
    ["I", "O", []],
  );
  await clickButtons(page, "Redo");
  assert.deepEqual([(await getState(page)).active.piece, await getStack(page)], ["O", ["IIII......"]]);
});

test("a link opens the same position for someone else, once", async () => {
  const page = await openPractice(fixture, { board: ["XXXX.XXXXX", ...OPENER], queue: "TI", hold: "L" });
  await clickButtons(page, "Share");
  const friend = await fixture.open({ url: await page.getByLabel("Position link").inputValue() });
  assert.deepEqual({ ...(await getState(friend)), time: 0 }, { ...(await getState(page)), time: 0 });
  await pressKeys(friend, "Space");
  const played = await getStack(friend);
  await reloadPage(friend);
  assert.deepEqual(await getStack(friend), played);
});

test("a replay is taken over where it is paused", async () => {
  const page = await fixture.open();
  await startGame(page, { seed: "over" });
  await topOut(page);
  await clickButtons(page, "Replay");
  await getButton(page, "Take over").waitFor();
  await page.evaluate(() => game.pause());
  const seek = page.getByLabel("Seek");
  await seek.fill(`${Math.floor((await seek.getAttribute("max")) / 2)}`);
  const watched = await getState(page);
  await getButton(page, "Take over").press("Enter");
  await getButton(page, "Undo").waitFor();
  const { board, active, next, over } = await getState(page);
  assert.deepEqual([board, active, next, over], [watched.board, watched.active, watched.next, false]);
  await pressKeys(page, "ArrowLeft");
  assert.equal(await getLeftmostColumn(page), Math.min(...active.cells.map(([x]) => x)) - 1);
});

test("axe-core finds nothing in Practice, and nothing runs while it is paused or gone", async () => {
  const small = { ...emulatePhone(320, 568, 1), before: withSettings({ contrast: true }) };
  for (const options of [small, { before: countActivity }]) {
    const page = await openPractice(fixture, { board: OPENER, queue: "TJISZO" }, options);
    for (const names of [
      ["Solve"],
      ["Paint"],
      ["Pieces"],
      ["Hold T", "Save", "Done", "Open"],
      ["Back", "Share"],
      ["Back", "Drills"],
      ["Back", "Pause"],
    ]) {
      await clickButtons(page, ...names);
      await assertAccessible(page, names.at(-1));
    }
    if (options === small) continue;
    assert.equal(await page.evaluate(() => game.paused), true);
    await page.waitForFunction(() => activity.pending.size === 0, null, { polling: 100 });
    await clickButtons(page, "Menu");
    assert.equal(await page.locator(".target,.practice").count(), 0);
    await reloadPage(page);
    assert.equal(await getState(page), null);
  }
});

test("Escape leaves the Pieces card without saving it", async () => {
  const page = await fixture.open();
  await startGame(page, { mode: "practice", position: { queue: "TIOSZJL" } });
  await getButton(page, "Undo").waitFor();
  await pressKeys(page, "e", "q");
  await page.getByLabel("Queue").fill("OO");
  await pressKeys(page, "Escape");
  assert.deepEqual([await page.getByRole("dialog").count(), (await getState(page)).next], [0, [..."IOSZJ"]]);
});
