// Chromium, and the few moves that every browser test makes.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, afterEach, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { serveDirectory } from "./serve.js";

export const DESKTOP = { viewport: { width: 1000, height: 800 } };
export const emulatePhone = (width = 390, height = 844, deviceScaleFactor = 2) => ({
  viewport: { width, height },
  deviceScaleFactor,
  hasTouch: true,
  isMobile: true,
});

/** The path of a program on PATH, if it is there. */
export function findProgram(program) {
  return execSync(`command -v ${program} || true`).toString().trim() || undefined;
}

export function launchBrowser() {
  const args = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  return chromium.launch({ executablePath: findProgram("chromium"), args });
}

/** Gives a test file a browser and a host for the release build. A test fails on any uncaught error. */
export function useBrowser() {
  const fixture = { errors: [] };
  const sites = [];
  before(async () => {
    [fixture.browser, fixture.site] = await Promise.all([launchBrowser(), serveDirectory()]);
  });
  afterEach(async () => {
    await Promise.all(fixture.browser.contexts().map((context) => context.close()));
    for (const site of sites.splice(0)) site.close();
    assert.deepEqual(fixture.errors.splice(0), []);
  });
  after(async () => {
    await fixture.browser.close();
    fixture.site.close();
  });

  /** Another host, which lasts for one test. */
  fixture.serve = async (...options) => {
    sites.push(await serveDirectory(...options));
    return sites.at(-1);
  };

  /** A loaded page. `before` is a script for it to run first; the rest are Playwright's context options. */
  fixture.open = async ({ url = fixture.site.url, context, before, wait = true, ...options } = {}) => {
    context ??= await fixture.browser.newContext({ ...DESKTOP, serviceWorkers: "block", ...options });
    const page = await context.newPage();
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => fixture.errors.push(error.stack));
    if (before) await page.addInitScript(before);
    await page.goto(url);
    if (wait) await waitUntilReady(page);
    return page;
  };

  /** A page of someone else's, on another origin. `GAME/` in `html` stands for the game's address. */
  fixture.embed = async (html, { headers, ...options } = {}) => {
    const pages = { "/index.html": `<!doctype html><html lang=en>${html.replaceAll("GAME/", fixture.site.url)}` };
    const host = await fixture.serve("/nowhere", { pages, headers: () => headers ?? {} });
    return fixture.open({ url: host.url, ...options });
  };
  return fixture;
}

/** Waits for every game on the page, and makes the first one the page's global `game`. */
export function waitUntilReady(page) {
  return page.evaluate(async () => {
    const games = [...document.querySelectorAll("windfall-game")];
    Object.defineProperty(window, "game", { value: games[0], configurable: true });
    await Promise.all(games.map((element) => element.ready));
  });
}

export async function reloadPage(page) {
  await page.reload();
  await waitUntilReady(page);
}

export const startGame = (page, options = {}) => page.evaluate((options) => game.start(options), options);
export const getState = (page) => page.evaluate(() => game.state);
export const getButton = (page, name) => page.getByRole("button", { name, exact: true });
export const getLeftmostColumn = async (page) => Math.min(...(await getState(page)).active.cells.map(([x]) => x));

export async function pressKeys(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    // No finger presses a key again within 10 ms, so the game takes such a hard drop for switch bounce.
    if (key === "Space") await sleep(12);
  }
}

/** Hard drops until the game is over, and waits until the results take input. */
export async function topOut(page) {
  await waitForCountdown(page);
  for (let drops = 0; drops < 200 && !(await getState(page)).over; drops++) await pressKeys(page, "Space");
  await getButton(page, "Play again").waitFor();
  await waitForInput(page);
}

/** Waits until a screen is on show and its input delay has ended. */
export const waitForInput = (page) => page.locator(".screen:not([aria-disabled])").waitFor();

/** Waits until no board shows a countdown. */
export const waitForCountdown = (page) => page.locator(".count:not(:empty)").first().waitFor({ state: "detached" });

/** Clicks Resume, and waits until the game takes input. */
export async function resumeByButton(page) {
  await getButton(page, "Resume").click();
  await waitForCountdown(page);
}

/** Waits until the game's clock has passed `ms` more milliseconds. */
export async function waitForGameTime(page, ms) {
  await page.waitForFunction((time) => game.state.time >= time, (await getState(page)).time + ms);
}

/** Waits until the page has rendered `count` frames, so that observers, layouts and scrolls have been applied. */
export function waitForFrames(page, count = 2) {
  return page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

/** Sets the viewport to `size`, such as `640x360`, and waits for the new layout. */
export async function resizePage(page, size) {
  const [width, height] = size.split("x").map(Number);
  await page.setViewportSize({ width, height });
  await waitForFrames(page, 3);
}

export async function getCentre(locator) {
  const box = await locator.boundingBox();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Real touches, several at once. Each finger is `{ id, x, y }`; `timestamp` is in seconds since 1970. */
export async function createTouchInput(page) {
  const session = await page.context().newCDPSession(page);
  const send = (type) => (touchPoints, timestamp) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
  return { down: send("touchStart"), move: send("touchMove"), up: send("touchEnd") };
}

/** Run first in a page, this counts its timers and frames in `window.activity`. */
export function countActivity() {
  const pending = new Set();
  window.activity = { fired: 0, pending };
  for (const [set, clear] of [
    ["setTimeout", "clearTimeout"],
    ["setInterval", "clearInterval"],
    ["requestAnimationFrame", "cancelAnimationFrame"],
  ]) {
    const [schedule, cancel] = [window[set], window[clear]];
    window[set] = (callback, wait) => {
      const run = (...values) => {
        activity.fired++;
        if (set !== "setInterval") pending.delete(set + id);
        callback(...values);
      };
      const id = schedule(run, wait);
      pending.add(set + id);
      return id;
    };
    window[clear] = (id) => {
      pending.delete(set + id);
      cancel(id);
    };
  }
}

/** A script for `before` that stores settings, unless the player has some. */
export const withSettings = (settings) => `localStorage["windfall:v1:settings"] ??= '${JSON.stringify(settings)}';`;

/** Presses a button that opens the file picker, and picks a file with this text. */
export async function pickFile(page, name, text) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), getButton(page, name).click()]);
  await chooser.setFiles({ name: "picked", mimeType: "text/plain", buffer: Buffer.from(text) });
}

/** Presses a button that downloads a file, and gives the file's text. */
export async function downloadFile(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), getButton(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

/** Fails with the rule and the element of everything that axe-core finds. */
export async function assertAccessible(page, label) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run());
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`));
  assert.deepEqual(found, [], label);
}
