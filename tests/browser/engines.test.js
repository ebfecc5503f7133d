// The same short game in each browser engine, embedded from another origin under a strict CSP.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { findProgram, launchBrowser } from "../support/browser.js";
import { T_SPIN_DOUBLE } from "../support/positions.js";
import { startRoomServer } from "../support/rooms.js";
import { serveDirectory } from "../support/serve.js";
import { readGolden } from "../support/storage.js";
import { openWebKit } from "../support/webkit.js";

async function createDriver(browser) {
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    evaluate: (code) => page.evaluate(code),
    press: (key) => page.keyboard.press(key),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

const GAME = 'document.querySelector("windfall-game")';
const firefox = findProgram("firefox-esr") ?? findProgram("firefox");
const ENGINES = {
  Chromium: async () => createDriver(await launchBrowser()),
  Firefox:
    firefox && (async () => createDriver(await puppeteer.launch({ browser: "firefox", executablePath: firefox }))),
  WebKit: findProgram("WebKitWebDriver") && findProgram("xvfb-run") && openWebKit,
};

for (const [name, open] of Object.entries(ENGINES)) {
  test(`${name} plays the release build`, {
    skip: !open && !process.env.CI && "not installed",
    timeout: 180_000,
  }, async (t) => {
    const site = await serveDirectory();
    const policy = `default-src 'none'; script-src ${site.origin} 'wasm-unsafe-eval'; connect-src ${site.origin}`;
    const pages = { "/index.html": `<!doctype html><body><script src=${site.url}windfall.js data-embed></script>` };
    const host = await serveDirectory("/nowhere", { pages, headers: () => ({ "content-security-policy": policy }) });
    t.after(() => [site, host].map((server) => server.close()));
    const browser = await open();
    t.after(() => browser.close());
    const load = async () => {
      await browser.goto(host.url);
      await browser.evaluate(`${GAME}.ready.then(() => 1)`);
    };
    // A slow machine can stall a browser as it starts, and the game then rightly pauses.
    const press = async (key) => {
      await browser.evaluate(`${GAME}.resume()`);
      await browser.press(key);
      // A hard drop within 10 ms of its key's release is ignored as switch bounce.
      await sleep(12);
    };

    await load();
    await browser.evaluate(`${GAME}.start(${JSON.stringify({ assist: true, position: T_SPIN_DOUBLE })})`);
    await press("ArrowUp");
    await press(" ");
    assert.equal(await browser.evaluate(`${GAME}.state.score`), 1500);
    const canvas = `${GAME}.shadowRoot.querySelector(".cells")`;
    assert.equal(
      await browser.evaluate(
        `((c) => c.getContext("2d").getImageData(c.width / 20, c.height - c.width / 20, 1, 1).data[3])(${canvas})`,
      ),
      255,
    );
    if (process.env.SCREENSHOTS) writeFileSync(`${process.env.SCREENSHOTS}/${name}.png`, await browser.screenshot());

    await browser.evaluate(`${GAME}.start()`);
    for (let drops = 0; drops < 60 && !(await browser.evaluate(`${GAME}.state.over`)); drops++) await press(" ");
    const { over, score } = await browser.evaluate(`${GAME}.state`);
    await load();
    assert.deepEqual([over, await browser.evaluate(`${GAME}.highScores("marathon")[0].score`)], [true, score]);

    // IndexedDB: a save made as the page closes, then the history, an export and an import.
    await browser.evaluate(`${GAME}.start({ mode: "zen" })`);
    await press(" ");
    const { board } = await browser.evaluate(`${GAME}.state`);
    await load();
    assert.deepEqual((await browser.evaluate(`${GAME}.state`)).board, board);
    await browser.evaluate(`${GAME}.importData(${JSON.stringify(readGolden("export-1.json"))})`);
    const { history, replays } = JSON.parse(await browser.evaluate(`${GAME}.exportData()`));
    assert.deepEqual([history.length, Object.keys(replays).length], [5, 5]);

    // Engines differ in what a move to another document does to prototypes, style sheets and event times.
    const frameDocument = 'document.querySelector("iframe").contentDocument';
    await browser.evaluate('document.body.insertAdjacentHTML("afterbegin", "<iframe width=500 height=500></iframe>")');
    await browser.evaluate(`(window.moved = ${GAME}, ${frameDocument}.body.append(moved), moved.ready.then(() => 1))`);
    assert.deepEqual(await browser.evaluate("moved.state.board"), board);
    await browser.evaluate("moved.resume()");
    await browser.press(" ");
    assert.notDeepEqual(await browser.evaluate("moved.state.board"), board);

    // Without the focus, only the transition on `visibility` can pause it.
    await browser.evaluate(`(async () => {
      const waitForFrame = () => new Promise(requestAnimationFrame);
      document.body.style.visibility = "hidden";
      document.body.append(moved);
      await moved.ready;
      moved.start({ mode: "zen" });
      for (const visibility of ["visible", "hidden"]) {
        for (let frame = 0; frame < 5; frame++) await waitForFrame();
        document.body.style.visibility = visibility;
      }
      while (!moved.paused) await waitForFrame();
      return 1;
    })()`);
  });
}

test("every installed engine plays in one room", { timeout: 240_000 }, async (t) => {
  const { url } = await startRoomServer(t, "--silence-seconds", "120");
  const until = async (browser, check) => {
    while (!(await browser.evaluate(`!!(${check})`))) await new Promise((done) => setTimeout(done, 100));
  };
  const browsers = [];
  for (const open of Object.values(ENGINES).filter(Boolean)) {
    const browser = await open();
    t.after(() => browser.close());
    browsers.push(browser);
    await browser.goto(`${url}#room=ALL`);
    await until(browser, `${GAME}.players?.length === ${browsers.length}`);
  }
  await browsers[0].evaluate(`${GAME}.start()`);
  for (const browser of browsers) await until(browser, `${GAME}.state?.time > 0`);
  for (const browser of browsers.slice(0, Math.max(1, browsers.length - 1))) {
    while (!(await browser.evaluate(`${GAME}.state.over`))) await browser.press(" ");
  }
  const table = `${GAME}.shadowRoot.querySelector("tbody")?.textContent`;
  const tables = new Set();
  for (const browser of browsers) {
    await until(browser, table);
    tables.add(await browser.evaluate(table));
  }
  assert.equal(tables.size, 1);
  assert.equal(await browsers.at(-1).evaluate(`${GAME}.state.won`), browsers.length > 1);
});
