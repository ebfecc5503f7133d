// What an embed leaves to the article around it, and what it keeps apart from the site's other embeds.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  getButton,
  getState,
  pressKeys,
  startGame,
  useBrowser,
  waitForFrames,
  waitForGameTime,
  waitUntilReady,
} from "../support/browser.js";
import { getStack } from "../support/practice.js";
import { startRoomServer } from "../support/rooms.js";
import { Game } from "../support/storage.js";

const fixture = useBrowser();
const SCRIPT = "<script src=GAME/windfall.js></script>";
const GAME = "<windfall-game></windfall-game>";
const SPACER = "<div style=height:2500px></div>";
const getFocusedTag = (page) => page.evaluate(() => document.activeElement.localName);
const listActiveFlags = (page) =>
  page.locator("windfall-game").evaluateAll((games) => games.map(({ state }) => !!state));

/** Opens the first of two pages of a site that each have `html`. */
async function openSite(html) {
  const text = `<!doctype html>${SCRIPT.replace("GAME/", fixture.site.url)}${html}`;
  const site = await fixture.serve("/nowhere", { pages: { "/index.html": text, "/other.html": text } });
  return { site, page: await fixture.open({ url: site.url }) };
}

async function navigate(page, url) {
  await page.goto(url);
  await waitUntilReady(page);
}

test("Practice returns only to the embed that it was open in", async () => {
  const { site, page } = await openSite(GAME + GAME);
  await startGame(page, { mode: "practice" });
  await getButton(page, "Undo").waitFor();
  await navigate(page, `${site.url}other.html`);
  assert.deepEqual(await listActiveFlags(page), [false, false]);
  await navigate(page, site.url);
  assert.deepEqual(await listActiveFlags(page), [true, false]);
});

test("a room returns only to the embed that it was open in", async (t) => {
  const { site, page } = await openSite(GAME);
  const server = await startRoomServer(t, "--allow-origin", site.origin);
  for (const [path, html] of Object.entries(site.pages)) {
    site.pages[path] = html.replace("<windfall-game", `<windfall-game server=${server.url}`);
  }
  await navigate(page, site.url);
  await page.evaluate(() => game.setAttribute("room", "orchard"));
  await page.waitForFunction(() => game.players.length === 1);
  await navigate(page, `${site.url}other.html`);
  await getButton(page, "Play").waitFor();
  await navigate(page, site.url);
  await page.waitForFunction(() => game.players.length === 1);
});

test("a game or menu that is scrolled out of view leaves Space to the page", async () => {
  for (const open of [startGame, (page) => page.evaluate(() => game.focus())]) {
    const page = await fixture.embed(SCRIPT + GAME + SPACER + SPACER);
    await open(page);
    await waitForFrames(page);
    await page.evaluate(() => scrollTo(0, 1500));
    await page.waitForFunction(() => document.activeElement !== game);
    await pressKeys(page, "Space");
    await page.waitForFunction(() => scrollY > 1500);
    assert.ok(await page.evaluate(() => game.paused || !game.state));
  }
});

test("start, resume and autofocus take no focus off screen, and the game runs", async () => {
  const page = await fixture.embed(`${SCRIPT}<input>${SPACER}<windfall-game autofocus></windfall-game>`);
  assert.equal(await getFocusedTag(page), "body");
  await page.locator("body > input").focus();
  await startGame(page);
  await waitForGameTime(page, 1);
  await page.evaluate(() => {
    game.pause();
    game.resume();
  });
  await waitForGameTime(page, 1);
  assert.deepEqual([await getFocusedTag(page), await page.evaluate(() => scrollY)], ["input", 0]);

  await page.evaluate(() => {
    game.scrollIntoView();
    game.start();
  });
  assert.equal(await getFocusedTag(page), "windfall-game");
});

test("start takes no focus in a frame that is off screen", async () => {
  const page = await fixture.embed(`<input>${SPACER}<iframe src=GAME/ width=600 height=600></iframe>`);
  const [, frame] = page.frames();
  await waitUntilReady(frame);
  await page.locator("body > input").focus();
  await waitForFrames(page, 4);
  await startGame(frame);
  await page.keyboard.type("a b");
  assert.equal(await page.locator("body > input").inputValue(), "a b");
});

test("autostart waits under visibility: hidden, and a game without the focus pauses when hidden", async () => {
  const page = await fixture.embed(
    `${SCRIPT}<div style=visibility:hidden><windfall-game autostart level=15></windfall-game></div>`,
  );
  const setVisibility = (value) =>
    page.evaluate((value) => game.parentNode.style.setProperty("visibility", value), value);
  await waitForFrames(page, 3);
  const { time } = await getState(page);
  // At level 15 a running game advances at every frame.
  await waitForFrames(page, 20);
  assert.equal((await getState(page)).time, time);
  await setVisibility("visible");
  await waitForGameTime(page, 100);
  await setVisibility("hidden");
  await page.waitForFunction(() => game.paused);
});

test("Ctrl+V pastes into Practice while the article's text is selected, and not into an unfocused game", async () => {
  const fumen = "v115@bhA8SeAgH";
  const page = await fixture.embed(`${SCRIPT}<p id=code>${fumen}</p><input>${GAME}`);
  await page.locator("#code").selectText();
  await pressKeys(page, "Control+c");
  await startGame(page, { mode: "practice" });
  await getButton(page, "Undo").waitFor();
  await page.evaluate(() => getSelection().selectAllChildren(document.getElementById("code")));
  await pressKeys(page, "Control+v");
  assert.equal((await getStack(page)).length, 1);

  await page.locator("body > input").click();
  await pressKeys(page, "Control+v");
  assert.equal(await page.locator("body > input").inputValue(), fumen);
});

test("Back and Forward move between the menu and replay links", async () => {
  const page = await fixture.open();
  const replays = [3, 9].map((level) => new Game({ level }).replay());
  const waitForLink = async (index, level) => {
    await page.waitForFunction((level) => game.state?.level === level, level);
    assert.equal(new URL(page.url()).hash, `#replay=${replays[index]}`);
  };
  await page.goto(`${fixture.site.url}#replay=${replays[0]}`);
  await waitForLink(0, 3);
  await page.goto(`${fixture.site.url}#replay=${replays[1]}`);
  await waitForLink(1, 9);
  await page.goBack();
  await waitForLink(0, 3);
  await page.goBack();
  await getButton(page, "Play").waitFor();
  assert.equal(await getState(page), null);
  await page.goForward();
  await waitForLink(0, 3);
});
