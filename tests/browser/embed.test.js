import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import {
  countActivity,
  getButton,
  getState,
  pressKeys,
  startGame,
  topOut,
  useBrowser,
  waitForGameTime,
  waitUntilReady,
} from "../support/browser.js";
import { PERFECT_CLEAR } from "../support/positions.js";
import { DIST } from "../support/serve.js";

const fixture = useBrowser();
const EMBED = "<script src=GAME/windfall.js data-embed></script>";
const SCRIPT = "<script src=GAME/windfall.js></script>";
const findAsset = (pattern) => `/assets/${readdirSync(`${DIST}/assets`).find((name) => pattern.test(name))}`;
const WASM = /^windfall-[\w-]{8}\.wasm$/;

test("one script tag plays from another origin under a strict CSP", async () => {
  const { origin } = fixture.site;
  const policy = `default-src 'none'; script-src ${origin} 'wasm-unsafe-eval'; connect-src ${origin}; require-trusted-types-for 'script'`;
  const before = `window.violations = []; addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective))`;
  const page = await fixture.embed(`<p>Above</p>${EMBED}<p>Below</p>`, {
    headers: { "content-security-policy": policy },
    before,
    serviceWorkers: "allow",
  });
  assert.equal(await page.evaluate(() => game.nextElementSibling.textContent), "Below");
  assert.equal((await page.locator("windfall-game").boundingBox()).height, 640);
  await getButton(page, "Settings").click();
  await getButton(page, "Back").click();
  await startGame(page, { position: PERFECT_CLEAR });
  await pressKeys(page, "Space");
  await page.getByText("PERFECT CLEAR!").waitFor();
  await topOut(page);
  assert.deepEqual(await page.evaluate(async () => [violations, await navigator.serviceWorker.getRegistrations()]), [
    [],
    [],
  ]);
});

test("the full page plays under a CSP that forbids inline scripts", async () => {
  const headers = () => ({ "content-security-policy": "script-src 'self' 'wasm-unsafe-eval'" });
  const site = await fixture.serve(DIST, { base: "/games/windfall/", headers });
  const page = await fixture.open({ url: site.url });
  await pressKeys(page, "Enter");
  await page.waitForFunction(() => game.state);
  await topOut(page);
  assert.equal((await getState(page)).endReason, "toppedOut");
});

test("a script in the head puts the game at the end of the body, with its data attributes", async () => {
  const tag =
    '<script src=GAME/windfall.js data-embed data-mode=" Marathon " data-level=7 data-seed=x data-autostart data-touch=on></script>';
  const page = await fixture.embed(`<head>${tag}</head><body><input autofocus></body>`);
  assert.deepEqual(
    await page.evaluate(() => [
      document.body.lastElementChild === game,
      game.state.level,
      document.activeElement.localName,
    ]),
    [true, 7, "input"],
  );
  assert.ok(await getButton(page, "Hard drop").isVisible());
});

test("it works under a sub-path, and with a wrong MIME type for wasm", async () => {
  const headers = (path) => (path.endsWith(".wasm") ? { "content-type": "text/plain" } : {});
  const site = await fixture.serve(DIST, { base: "/games/fruit/", headers });
  const page = await fixture.open({ url: site.url });
  await startGame(page);
  assert.equal((await getState(page)).next.length, 5);
});

test("a failed load shows its cause, rejects ready and sends an event", async () => {
  const failures = [
    [{ [findAsset(WASM)]: null }, {}, /\.wasm answered 404/],
    [{ [findAsset(WASM)]: "<html>" }, {}, /WebAssembly/],
    [{ [findAsset(/^app-/)]: null }, {}, /app-.*\.js/],
    [{}, { "content-security-policy": "script-src *" }, /Content Security [Pp]olicy/],
    [{}, { "content-security-policy": "connect-src 'none'" }, /connect-src/],
  ];
  for (const [pages, headers, cause] of failures) {
    const site = await fixture.serve(DIST, { pages });
    const before = `addEventListener("windfall-error", ({ detail }) => { window.reported = detail.message })`;
    const page = await fixture.embed(`<body><script src=${site.url}windfall.js data-embed></script>`, {
      headers,
      before,
      wait: false,
    });
    await assert.rejects(waitUntilReady(page), cause);
    assert.match(await page.getByRole("alert").textContent(), cause);
    assert.match(await page.evaluate(() => window.reported), cause);
  }
});

test("bad options throw their cause and leave the game alone; a bad attribute is shown", async () => {
  const page = await fixture.embed(`${SCRIPT}<windfall-game level=high></windfall-game>`);
  assert.match(await page.getByRole("alert").textContent(), /level must be a whole number from 1 to 15, not "high"/);
  await startGame(page, { level: 3 });
  await assert.rejects(startGame(page, { mode: "blitz" }), /mode must be one of marathon .* not "blitz"/);
  await assert.rejects(
    startGame(page, { mode: "dice", level: 1, difficulty: "brutal" }),
    /difficulty must be one of easy/,
  );
  await assert.rejects(
    page.evaluate(() => game.highScores("blitz")),
    /mode must be/,
  );
  assert.equal((await getState(page)).level, 3);
});

test("the host scrolls and types only while the game lacks focus, and its globals are untouched", async () => {
  const before = "window.known = new Set([...Object.keys(window), 'known', 'game'])";
  const page = await fixture.embed(`<input>${EMBED}<div style="height:4000px"></div>`, { before });
  await getButton(page, "Play").click();
  await pressKeys(page, "ArrowDown", "Space", "ArrowDown");
  await waitForGameTime(page, 300);
  assert.equal(await page.evaluate(() => scrollY), 0);

  await page.locator("body > input").click();
  await page.keyboard.type("p rxz");
  assert.deepEqual(
    [await page.locator("body > input").inputValue(), await page.evaluate(() => game.paused)],
    ["p rxz", true],
  );
  await page.evaluate(() => document.activeElement.blur());
  await pressKeys(page, "Space");
  await page.waitForFunction(() => scrollY > 0);
  const added = await page.evaluate(() => [
    Object.keys(window).filter((name) => !known.has(name)),
    document.styleSheets.length + document.adoptedStyleSheets.length,
  ]);
  assert.deepEqual(added, [[], 0]);
});

test("the host's CSS does not reach in, and the theme properties do", async () => {
  const hostile =
    "* { font: italic 40px/3 serif !important; color: red !important; letter-spacing: 9px; text-transform: uppercase; box-sizing: content-box; direction: rtl; white-space: pre } html { font-size: 4px } button, div, canvas { display: none !important }";
  const shots = [];
  for (const css of ["", hostile]) {
    const page = await fixture.embed(`<style>body { margin: 0 } ${css}</style><body>${EMBED}`);
    shots.push(await page.locator("windfall-game").screenshot());
  }
  assert.ok(shots[0].equals(shots[1]));
  const page = await fixture.embed(`<body style="--windfall-accent: rgb(1, 2, 3)">${EMBED}`);
  assert.equal(
    await getButton(page, "Play").evaluate((play) => getComputedStyle(play).backgroundColor),
    "rgb(1, 2, 3)",
  );
});

test("games on one page are independent, even with the script included twice", async () => {
  const page = await fixture.embed(
    `${SCRIPT}${SCRIPT}<windfall-game style=height:380px></windfall-game><windfall-game style=height:380px storage-key=second></windfall-game>`,
  );
  await page.evaluate(() => {
    for (const element of document.querySelectorAll("windfall-game")) element.start();
  });
  await pressKeys(page, "Space");
  const games = await page.evaluate(() =>
    [...document.querySelectorAll("windfall-game")].map(({ state, paused }) => [state.score > 0, paused]),
  );
  assert.deepEqual(games, [
    [false, true],
    [true, false],
  ]);
});

test("a moved element keeps its game, and a removed one leaves nothing running", async () => {
  const page = await fixture.embed(`<body>${EMBED}<footer></footer>`, { before: countActivity });
  await startGame(page, { position: PERFECT_CLEAR });
  await pressKeys(page, "Space");
  const { score } = await getState(page);
  await page.evaluate(() => document.querySelector("footer").append(game));
  assert.deepEqual(await page.evaluate(() => [game.state.score, game.paused]), [score, true]);

  await page.evaluate(() => game.resume());
  await pressKeys(page, "ArrowLeft");
  await page.evaluate(() => game.remove());
  assert.deepEqual(
    await page.evaluate(async () => [activity.pending.size, game.state, (await navigator.locks.query()).held]),
    [0, null, []],
  );
  await page.evaluate(() => document.body.append(game));
  await waitUntilReady(page);
  assert.deepEqual(await page.evaluate(() => [game.state.score, game.paused]), [score, true]);
});

test("start may be called before the game has loaded, and from the over event", async () => {
  const early =
    "<script>const early = document.querySelector('windfall-game'); early.start({ level: 4 }); early.addEventListener('windfall-over', () => early.start({ level: 9 }))</script>";
  const page = await fixture.embed(`${SCRIPT}<windfall-game></windfall-game>${early}`);
  assert.equal((await getState(page)).level, 4);
  for (let drops = 0; drops < 60 && (await getState(page)).level === 4; drops++) await pressKeys(page, "Space");
  assert.equal((await getState(page)).level, 9);
});

test("it takes a usable size in layouts that give it none", async () => {
  const element = "<windfall-game></windfall-game>";
  const layouts = [
    `<div style="display:grid;place-items:center"><div>${element}</div></div>`,
    `<dialog open>${element}</dialog>`,
    `<div style="display:flex"><p>${"words ".repeat(400)}</p>${element}</div>`,
    "<div><windfall-game style=height:100%></windfall-game></div>",
  ];
  const page = await fixture.embed(SCRIPT + layouts.join(""));
  for (const game of await page.locator("windfall-game").all()) {
    const { width, height } = await game.boundingBox();
    assert.ok(width >= 300 && height >= 480, `${width} x ${height}`);
  }
});

test("a game that starts by itself asks for a click, and sets no record if nobody plays", async () => {
  const page = await fixture.embed(`${SCRIPT}<windfall-game autostart level=15></windfall-game>`);
  await page.getByText("Click or tap to play").waitFor();
  await page.waitForFunction(() => (game.paused && game.resume()) || game.state.over, null, { polling: 200 });
  assert.deepEqual(await page.evaluate(() => game.highScores("marathon")), []);
});

test("the full page in a frame leaves the host's keyboard alone, even in a sandbox", async () => {
  const frames = "<iframe src=GAME/></iframe><iframe sandbox=allow-scripts src=GAME/></iframe>";
  const page = await fixture.embed(`<input><script>document.querySelector("input").focus()</script>${frames}`);
  for (const frame of page.frames().slice(1)) await waitUntilReady(frame);
  await page.keyboard.type("a b");
  assert.equal(await page.locator("input").inputValue(), "a b");
});

test("a game scrolled out of view pauses, and one started before it is in a page waits", async () => {
  const page = await fixture.embed(`${SCRIPT}<body style=height:4000px>`);
  await page.evaluate(async () => {
    const element = document.createElement("windfall-game");
    element.start({ level: 5 });
    await element.ready;
    document.body.append(element);
  });
  await waitUntilReady(page);
  await page.waitForFunction(() => game.state.level === 5 && game.state.time > 0);
  await page.evaluate(() => scrollTo(0, 2000));
  await page.waitForFunction(() => game.paused);
});
