import assert from "node:assert/strict";
import { test } from "node:test";
import { decoder, encoder } from "tetris-fumen";
import {
  assertAccessible,
  emulatePhone,
  getButton,
  getState,
  pickFile,
  pressKeys,
  reloadPage,
  resizePage,
  useBrowser,
} from "../support/browser.js";
import { encodeSquarePages } from "../support/fumen.js";
import { clickButtons, getStack, importText, openPractice } from "../support/practice.js";
import { joinRoom, startRoomServer, waitForText, waitUntil } from "../support/rooms.js";

const fixture = useBrowser();

/** Pastes through the real clipboard. */
async function pasteText(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}
const waitForPage = (page, text) => page.locator(".page-bar").getByText(text, { exact: true }).waitFor();

test("a replay link in a quoted message opens by watch(), the text field, a file and Practice", async () => {
  const page = await fixture.open();
  const replay = await page.evaluate(async () => {
    const { default: init, Game } = await import("/engine.js");
    await init();
    const game = new Game({ mode: "zen", position: { board: ["#.########"] } });
    game.advance(60_000);
    return game.replay();
  });
  const message = `> ${fixture.site.url}#replay=${replay.slice(0, 20)}\n> ${replay.slice(20)}\u00a0my best run`;
  const closeViewer = async () => {
    await page.getByLabel("Seek").waitFor();
    assert.equal((await getState(page)).board.at(-1), "#.########");
    await clickButtons(page, "Close");
  };
  await page.evaluate((text) => game.watch(text), message);
  await closeViewer();
  await clickButtons(page, "Scores");
  await page.getByLabel("Replay link").focus();
  await pasteText(page, message);
  await pressKeys(page, "Enter");
  await closeViewer();
  await pickFile(page, "Open a file", message);
  await closeViewer();
  await clickButtons(page, "Back", "Practice", "Play");
  await importText(page, message);
  assert.deepEqual(await getStack(page), ["#.########"]);
  await page.getByText("This is the start of that replay").first().waitFor();
});

test("a fumen in markup, and a board of _ and X, are pasted into Practice", async () => {
  const page = await openPractice(fixture);
  await pasteText(page, "**v115@bhA8SeAgH**\nnice setup");
  assert.deepEqual(await getStack(page), ["#........."]);
  assert.equal(await page.locator(".page-bar").isVisible(), false);
  const rows = [...Array(4).fill("XXXXXXXXX_"), "XXXXXXXXXX"];
  await pasteText(page, rows.join("\r\n"));
  assert.deepEqual(await getStack(page), [...Array(4).fill("#########."), "##########"]);
});

test("the pages of a long fumen survive drops, edits and a reload, and the bar names the current one", async () => {
  const page = await openPractice(fixture, { board: ["#........."] });
  await importText(page, encodeSquarePages(5000));
  await waitForPage(page, "Page 1 of 5,000");
  await pressKeys(page, "y");
  await waitForPage(page, "Page 2 of 5,000");
  await pressKeys(page, "u");
  await waitForPage(page, "Page 1 of 5,000");
  await pressKeys(page, "PageDown", "PageDown", "Space");
  await waitForPage(page, "Page 3 of 5,000");
  await pressKeys(page, "e", "Delete", "e");
  await reloadPage(page);
  await clickButtons(page, "Resume", "Redo");
  await waitForPage(page, "Page 4 of 5,000");
  assert.deepEqual(await getStack(page), ["OOOOOO....", "OOOOOO...."]);
  await assertAccessible(page);

  await pressKeys(page, "g");
  await assertAccessible(page);
  await page.keyboard.type("5001\n");
  await page.getByRole("alert").getByText("from 1 to 5,000").waitFor();
  await page.getByLabel("Page, from").fill("5,000");
  await clickButtons(page, "Go");
  await waitForPage(page, "Page 5,000 of 5,000");
  assert.equal(await getButton(page, "Next page").isDisabled(), true);
  await clickButtons(page, "Previous page", "Undo");
  await waitForPage(page, "Page 3 of 5,000");
  await clickButtons(page, "Pause", "New board");
  await page.locator(".page-bar").waitFor({ state: "hidden" });
});

test("the page bar fits the panel in any box", async () => {
  const page = await openPractice(fixture, undefined, emulatePhone(320, 480, 1));
  await importText(page, encodeSquarePages(5000));
  for (const size of ["320x480", "360x640", "568x320", "640x360", "844x390", "1280x720"]) {
    await resizePage(page, size);
    const panel = await page.locator(".desk").boundingBox();
    for (const control of await page.locator(".desk button:visible").all()) {
      const box = await control.boundingBox();
      assert.ok(
        box.y + box.height <= panel.y + panel.height + 1 && box.x + box.width <= panel.x + panel.width + 1,
        size,
      );
    }
  }
});

test("a piece that a fumen shows without locking is in play where it is shown", async () => {
  const page = await openPractice(fixture);
  const shown = { operation: { type: "L", rotation: "left", x: 7, y: 6 }, flags: { lock: false } };
  const code = encoder.encode([shown, {}]);
  await importText(page, code);
  const expected = decoder
    .decode(code)[0]
    .mino()
    .positions()
    .map(({ x, y }) => [x, y]);
  assert.deepEqual((await getState(page)).active.cells.sort(), expected.sort());
});

test("Share straight after Hold gives the position on screen, in the link and in the fumen", async () => {
  const page = await openPractice(fixture, { queue: "TOISZJL" });
  await pressKeys(page, "c", "l");
  const [exported] = decoder.decode(await page.getByLabel("Position fumen").inputValue());
  assert.equal(exported.comment, "#Q=[T](O)ISZJL");
  const recipient = await fixture.open({ url: await page.getByLabel("Position link").inputValue() });
  const { hold, active, next } = await getState(recipient);
  assert.deepEqual([hold, active.piece, next.join("")], ["T", "O", "ISZJL"]);
});

test("players meet under a code in any script, with names counted in graphemes", async (t) => {
  const { url } = await startRoomServer(t);
  const families = "👨‍👩‍👧‍👦".repeat(3);
  const host = await joinRoom(fixture, `${url}#room=año-금요일`, "किताबोंकीदुनियामें");
  const link = await host.getByLabel("Room link").inputValue();
  await joinRoom(fixture, link, "\u3164");
  const guest = await fixture.open({ url });
  await clickButtons(guest, "Versus", "Join a room", "Enter code");
  await guest.getByLabel("Code or link").fill(`**${"Año-금요일".normalize("NFD")}**`);
  await guest.getByLabel("Your name").fill(families.repeat(4));
  await clickButtons(guest, "Join");
  await waitForText(guest, "more than 256 bytes");
  await guest.getByLabel("Your name").fill(families);
  await clickButtons(guest, "Join");
  await waitUntil(host, () => game.players.length === 3);
  assert.deepEqual(await host.evaluate(() => game.players), ["किताबोंकीदुनियामें", "Player", families]);
  await waitForText(guest, "AÑO-금요일");
});
