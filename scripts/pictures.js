// Plays the release build, and saves the manual's screenshots in docs/images.
import { setTimeout as sleep } from "node:timers/promises";
import {
  emulatePhone,
  getButton,
  getState,
  launchBrowser,
  pressKeys,
  startGame,
  waitUntilReady,
} from "../tests/support/browser.js";
import { placePiece } from "../tests/support/rooms.js";
import { serveDirectory } from "../tests/support/serve.js";

const HEIGHT = 844;
const [browser, site] = [await launchBrowser(), await serveDirectory()];
const saveAs = (name) => ({ path: `docs/images/${name}.jpg`, quality: 85, scale: "css" });

async function picture(device, play, options) {
  const page = await browser.newPage({ ...device, serviceWorkers: "block" });
  await page.goto(site.url);
  await waitUntilReady(page);
  await play(page);
  await sleep(300);
  const image = await page.screenshot(options);
  await page.close();
  return image;
}

async function choose(page, ...names) {
  for (const name of names) await getButton(page, name).tap();
}

async function stack(page, pieces) {
  for (let piece = 0; piece < pieces; piece++) {
    await page.waitForFunction(() => game.state?.active && game.state.time > 0);
    await placePiece(page);
  }
}

async function fruit(page) {
  await startGame(page, { seed: "orchard" });
  await pressKeys(page, "KeyC");
  while ((await getState(page)).lines < 8) await stack(page, 1);
  await stack(page, 12);
  await page.keyboard.press("ArrowDown", { delay: 300 });
}

async function dice(page) {
  await startGame(page, { mode: "dice", seed: "orchard" });
  for (let piece = 0; piece < 21; piece++) {
    await pressKeys(page, ...Array(piece % 3 === 2 ? 0 : 4).fill(piece % 3 ? "ArrowLeft" : "ArrowRight"), "Space");
    await page.waitForFunction(() => game.state.active);
  }
  await page.keyboard.press("ArrowDown", { delay: 300 });
}

async function versus(page) {
  await choose(page, "Versus", "Computer", "Play", "Grower", "Classic", "2", "Start");
  await stack(page, 7);
  await page.waitForFunction(() => game.state.board.some((row) => row.includes("X")));
}

async function practice(page) {
  await choose(page, "Practice", "Play", "Drills", "Perfect clear", "Solve");
  await getButton(page, "Play it").waitFor();
}

await picture(emulatePhone(390, HEIGHT), () => {}, saveAs("menu"));
await picture(emulatePhone(390, HEIGHT), practice, saveAs("practice"));
const images = [
  await picture({ viewport: { width: 760, height: HEIGHT }, deviceScaleFactor: 2 }, fruit),
  await picture(emulatePhone(390, HEIGHT), dice),
  await picture(emulatePhone(390, HEIGHT), versus),
];
const row = await browser.newPage({ viewport: { width: 1560, height: HEIGHT } });
const tags = images.map((image) => `<img height=${HEIGHT} src="data:image/png;base64,${image.toString("base64")}">`);
await row.setContent(`<body style="margin:0;display:flex;gap:10px;background:#1a1029">${tags.join("")}`);
await row.screenshot(saveAs("game"));
await browser.close();
site.close();
