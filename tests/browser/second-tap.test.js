import assert from "node:assert/strict";
import { test } from "node:test";
import {
  emulatePhone,
  getButton,
  getCentre,
  getState,
  pressKeys,
  startGame,
  useBrowser,
  waitForFrames,
  waitForInput,
} from "../support/browser.js";
import { joinRoom, loseRound, startRoomServer, startRound, waitUntil } from "../support/rooms.js";

const fixture = useBrowser();
const PHONES = [emulatePhone(320, 568, 1), emulatePhone(640, 280, 1), emulatePhone(412, 915, 1)];

/** Stops the page's animations, so that a tap guard lasts until `endTapGuards` however slow the machine is. */
async function freezeTapGuards(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Animation.setPlaybackRate", { playbackRate: 0 });
}

const endTapGuards = (page) =>
  page.locator(".tap-guard").evaluateAll((guards) => guards.map((guard) => guard.remove()));

/** Records the name of what each press lands on in `window.pressedNames`: a control, the play area, or nothing. */
function recordPresses(page) {
  return page.evaluate(() => {
    const recordPress = (event) => {
      const control = event.composedPath()[0].closest("button, label, input, .stage");
      pressedNames.push(control && (control.ariaLabel ?? control.textContent));
    };
    window.pressedNames = [];
    addEventListener("pointerdown", recordPress, true);
  });
}

/** Activates buttons as assistive technology does, with no press that could start a tap guard. */
async function activateButtons(page, ...names) {
  for (const name of names) {
    await page.getByRole("button", { name, exact: true }).first().dispatchEvent("click");
  }
}

/** For each button that `openScreen` shows, asserts that a second tap lands on that button again, or on nothing. */
async function assertDoubleTapsAreSafe(page, label, openScreen, selector = ".screen button") {
  const buttons = page.locator(selector).filter({ visible: true });
  for (let index = 0, buttonCount = 1; index < buttonCount; index++) {
    await page.evaluate(() => document.fullscreenElement && document.exitFullscreen());
    await openScreen();
    await buttons.first().waitFor();
    await endTapGuards(page);
    buttonCount = await buttons.count();
    await buttons.nth(index).evaluate((button) => button.scrollIntoView({ block: "center" }));
    const { x, y } = await getCentre(buttons.nth(index));
    await page.touchscreen.tap(x, y);
    await waitForFrames(page, 3);
    await page.touchscreen.tap(x + 5, y + 5);
    const [first, second] = await page.evaluate(() => pressedNames.splice(0));
    const size = Object.values(page.viewportSize()).join(" x ");
    assert.ok(first, `${label} at ${size}: button ${index} was not reached`);
    assert.equal(second ?? first, first, `${label} at ${size}: the second tap on ${first} landed on ${second}`);
  }
}

for (const phone of PHONES) {
  const size = Object.values(phone.viewport).join(" x ");

  test(`at ${size}, a double tap on any button of a solo game reaches no other control`, async () => {
    const page = await fixture.open(phone);
    await Promise.all([freezeTapGuards(page), recordPresses(page)]);
    const openFromGame =
      (mode, ...names) =>
      async () => {
        await startGame(page, { mode });
        if (mode === "practice") await getButton(page, "Hint").waitFor();
        await activateButtons(page, ...names);
      };
    const openMenu = openFromGame("marathon", "Pause", "End game", "Menu", "Fruit", "Marathon");
    await assertDoubleTapsAreSafe(page, "game", openFromGame("marathon"), ".pause");
    await assertDoubleTapsAreSafe(page, "pause", openFromGame("marathon", "Pause"));
    await assertDoubleTapsAreSafe(page, "results", openFromGame("marathon", "Pause", "End game"), ".results button");
    await assertDoubleTapsAreSafe(page, "menu", openMenu);
    await assertDoubleTapsAreSafe(page, "help", openFromGame("marathon", "Pause", "How to play"), ".help button");
    await assertDoubleTapsAreSafe(page, "settings", openFromGame("marathon", "Pause", "Settings"), ".settings button");
    await assertDoubleTapsAreSafe(page, "Practice", openFromGame("practice"), ".tools button");
    await assertDoubleTapsAreSafe(page, "Practice's pause", openFromGame("practice", "Pause"));
    const openDice = openFromGame("marathon", "Pause", "End game", "Menu", "Dice", "Play");
    await assertDoubleTapsAreSafe(page, "Dice", openDice, ".introduction button");
    await assertDoubleTapsAreSafe(page, "Drills", openFromGame("practice", "Drills"));
    const saveGame = openFromGame("marathon", "Hard drop", "Pause", "Save and exit");
    await assertDoubleTapsAreSafe(page, "saved game", saveGame, ".saved button:first-child");
  });

  test(`at ${size}, a double tap on any button of a room reaches no other control`, async (t) => {
    const { url } = await startRoomServer(t);
    const page = await fixture.open({ url, ...phone });
    await Promise.all([freezeTapGuards(page), recordPresses(page)]);
    let roomCount = 0;
    const openFromLobby =
      (...names) =>
      async () => {
        const code = `room${roomCount++}`;
        await page.evaluate((code) => game.setAttribute("room", code), code);
        await page.locator(".lobby .code", { hasText: code }).waitFor();
        await activateButtons(page, "Add a bot", /^Seedling/);
        await getButton(page, /^Edit Seedling/).waitFor();
        await activateButtons(page, ...names);
      };
    await assertDoubleTapsAreSafe(page, "lobby", openFromLobby());
    await assertDoubleTapsAreSafe(page, "member", openFromLobby(/^Edit Seedling/));
    await assertDoubleTapsAreSafe(page, "round menu", async () => {
      await openFromLobby("Start")();
      await activateButtons(page, "Pause");
    });
  });
}

test("a double click on a bound key removes only that key", async () => {
  const page = await fixture.open();
  await activateButtons(page, "Settings", "Keys");
  await freezeTapGuards(page);
  const keyButtons = page.getByRole("button", { name: /^Remove .* from Rotate right$/ });
  const { x, y } = await getCentre(keyButtons.last());
  await page.mouse.dblclick(x, y);
  assert.equal(await keyButtons.count(), 1);
});

test("a tap on the guard starts another, so that repeated taps stay guarded", async () => {
  const page = await fixture.open(emulatePhone());
  await startGame(page);
  await freezeTapGuards(page);
  const { x, y } = await getCentre(getButton(page, "Pause"));
  await page.touchscreen.tap(x, y);
  await page.locator(".tap-guard").evaluateAll((guards) => Object.assign(window, { firstGuards: guards }) && 0);
  await page.touchscreen.tap(x, y);
  await page.evaluate(() => firstGuards.map((guard) => guard.remove()));
  assert.ok(await page.locator(".tap-guard").count());
});

test("the guard delays neither keys nor a press elsewhere", async () => {
  const page = await fixture.open(emulatePhone());
  await freezeTapGuards(page);
  await getButton(page, "Play").tap();
  await pressKeys(page, "Space");
  assert.ok((await getState(page)).score > 0);
  await getButton(page, "Pause").tap();
  await getButton(page, "End game").tap();
  await getButton(page, "Play again").waitFor();
  await pressKeys(page, "Enter");
  assert.equal((await getState(page)).over, false);
});

/** Opens a phone whose timers and `performance.now()` advance only by `page.clock.runFor` once it is paused. */
async function createClockedPhone() {
  const context = await fixture.browser.newContext({ ...emulatePhone(320, 568), serviceWorkers: "block" });
  await context.clock.install();
  return context;
}

const pauseClock = async (page) => page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000);

test("a Drop that comes a second after the game ended does not dismiss the results", async () => {
  const page = await fixture.open({ context: await createClockedPhone() });
  await pauseClock(page);
  await startGame(page, { position: { board: Array(19).fill("#########."), queue: "OO" } });
  await getButton(page, "Hard drop").tap();
  const { x, y } = await getCentre(getButton(page, "Menu"));
  for (const delayMs of [1000, 600, 600]) {
    await page.clock.runFor(delayMs);
    await endTapGuards(page);
    await page.touchscreen.tap(x, y);
  }
  assert.ok(await getButton(page, "Play again").isVisible());
  await page.clock.runFor(1000);
  await waitForInput(page);
  await page.touchscreen.tap(x, y);
  await getButton(page, "Play").waitFor();
});

test("a late Rotate does not press the Rematch that replaces the touch buttons", async (t) => {
  const { url } = await startRoomServer(t);
  const page = await joinRoom(fixture, `${url}#room=late`, "Ada", emulatePhone(320, 568));
  for (const _ of [1, 2]) await activateButtons(page, "Add a bot", /^Seedling/);
  await waitUntil(page, () => game.players.length === 3);
  await startRound([page]);
  await getButton(page, "Rotate right").tap();
  // With `performance.now()` stopped as Rematch appears, the tap is within the input delay on any machine.
  await page.evaluate(() => {
    const stopClock = () => {
      if (!game.shadowRoot.querySelector(".watcher")) return;
      const now = performance.now();
      performance.now = () => now;
      observer.disconnect();
    };
    const observer = new MutationObserver(stopClock);
    observer.observe(game.shadowRoot, { childList: true, subtree: true });
  });
  await loseRound(page);
  await getButton(page, "Rematch").evaluate((button) => {
    button.addEventListener("click", () => Object.assign(window, { wasRematchPressed: true }));
  });
  await getButton(page, "Rematch").tap({ force: true });
  await waitForFrames(page);
  assert.equal(await page.evaluate(() => window.wasRematchPressed), undefined);
  await page.evaluate(() => delete performance.now);
  await getButton(page, "Rematch").tap();
  await waitUntil(page, () => wasRematchPressed);
});

test("a rename in progress survives another member leaving, and Edit closes when its own member leaves", async (t) => {
  const { url } = await startRoomServer(t);
  const pages = [];
  for (const name of ["Ada", "Bo", "Cy"]) pages.push(await joinRoom(fixture, `${url}#room=rename`, name));
  const [ada, bo, cy] = pages;
  await getButton(ada, "Edit Cy").click();
  await getButton(bo, "Rename Bo").click();
  await bo.getByRole("textbox").fill("Bobb");
  await getButton(cy, "Leave").click();
  await getButton(ada, "Edit Bo").waitFor();
  await waitUntil(bo, () => game.players.length === 2);
  await pressKeys(bo, "y", "Enter");
  await getButton(ada, "Edit Bobby").waitFor();
});
