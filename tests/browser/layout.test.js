import assert from "node:assert/strict";
import { test } from "node:test";
import {
  emulatePhone,
  getButton,
  getCentre,
  resizePage,
  startGame,
  useBrowser,
  withSettings,
} from "../support/browser.js";
import { listLayoutFaults } from "../support/layout.js";
import { joinRoom, startRoomServer, startRound } from "../support/rooms.js";
import { clickButtons, openMenuWithSavedGames } from "../support/storage.js";

const fixture = useBrowser();
const PHONE_SIZES = ["320x480", "360x640", "390x844", "568x320", "640x280", "640x360", "750x300", "844x390"];

async function assertLayoutFits(page, label, sizes = PHONE_SIZES) {
  for (const size of sizes) {
    await resizePage(page, size);
    assert.deepEqual(await listLayoutFaults(page), [], `${label} at ${size}`);
  }
}

test("nothing overlaps or is cut off on a phone, upright or sideways", async () => {
  const page = await fixture.open(emulatePhone());
  await clickButtons(page, "Versus", "Play");
  await page.locator(".computer .primary").click();
  await page.locator(".rival").waitFor();
  await assertLayoutFits(page, "computer");
  for (const mode of ["marathon", "dice", "practice"]) {
    await startGame(page, { mode });
    if (mode === "practice") await getButton(page, "Share").waitFor();
    await assertLayoutFits(page, mode);
  }
});

test("the smallest and the largest buttons fit at any position", async () => {
  for (const buttonSize of [70, 150]) {
    const settings = { buttonSize, buttonLift: 100, buttonInset: 100, leftHanded: buttonSize > 100 };
    const page = await fixture.open({ ...emulatePhone(), before: withSettings(settings) });
    for (const mode of ["marathon", "dice"]) {
      await startGame(page, { mode });
      await assertLayoutFits(page, `${mode} with ${buttonSize}% buttons`);
    }
  }
});

test("a clock that reaches 10:00 is shown whole at 640 x 360", async () => {
  const context = await fixture.browser.newContext({ ...emulatePhone(640, 360), serviceWorkers: "block" });
  await context.clock.install();
  const page = await fixture.open({ context });
  await startGame(page, { mode: "practice" });
  await getButton(page, "Share").waitFor();
  await page.clock.fastForward("10:00");
  const clock = page.locator(".figures dd").getByText(/^10:\d\d$/);
  assert.ok(await clock.evaluate((element) => element.scrollWidth <= element.clientWidth));
});

test("Practice's Share screen fits a sideways phone without scrolling", async () => {
  const page = await fixture.open(emulatePhone(640, 360));
  await startGame(page, { mode: "practice" });
  await getButton(page, "Share").tap();
  for (const size of ["640x360", "640x280"]) {
    await resizePage(page, size);
    assert.equal(await page.locator(".card").evaluate((card) => card.scrollHeight - card.clientHeight), 0, size);
  }
});

test("on a phone, the pause screen fits, and has neither Restart nor End game where Pause was", async () => {
  const page = await fixture.open(emulatePhone());
  await startGame(page, { mode: "zen" });
  await page.evaluate(() => game.pause());
  for (const size of PHONE_SIZES) {
    await resizePage(page, size);
    const { x, y } = await getCentre(page.locator(".pause"));
    const name = await page.evaluate(([x, y]) => game.shadowRoot.elementFromPoint(x, y).textContent, [x, y]);
    assert.doesNotMatch(name, /^(Restart|End game)$/, size);
    assert.equal(await page.locator(".card").evaluate((card) => card.scrollHeight - card.clientHeight), 0, size);
  }
});

test("the key hints show in a short window, clear of the queue", async () => {
  const page = await fixture.open();
  for (const mode of ["marathon", "dice"]) {
    await startGame(page, { mode });
    for (const size of ["1280x560", "1280x520", "1366x650", "1920x1080"]) {
      await resizePage(page, size);
      await page.locator(".hints").getByText("Space").waitFor();
      assert.deepEqual(await listLayoutFaults(page), [], `${mode} at ${size}`);
    }
  }
});

test("the offer of a backup is in view beside several saved games", async () => {
  const page = await fixture.open();
  await openMenuWithSavedGames(page);
  for (const size of ["320x568", "360x640", "390x701", "640x360", "750x300", "1280x720"]) {
    await resizePage(page, size);
    const visibleRatio = await getButton(page, "Back up scores").evaluate(
      (button) =>
        new Promise((resolve) =>
          new IntersectionObserver(([entry]) => resolve(entry.intersectionRatio)).observe(button),
        ),
    );
    assert.ok(visibleRatio > 0.99, `${visibleRatio} at ${size}`);
  }
});

test("a long name ends in an ellipsis in the lobby, over an opponent's board and in the standings", async (t) => {
  const { url } = await startRoomServer(t);
  const name = "W".repeat(16);
  const host = await joinRoom(fixture, `${url}#room=names`, "Ada", emulatePhone(320, 568));
  const guest = await joinRoom(fixture, `${url}#room=names`, name);
  const assertEllipsis = async (selector) => {
    const style = await host.locator(selector, { hasText: name }).evaluate((element) => ({
      isClipped: element.scrollWidth > element.clientWidth,
      textOverflow: getComputedStyle(element).textOverflow,
    }));
    assert.deepEqual(style, { isClipped: true, textOverflow: "ellipsis" }, selector);
  };
  await assertEllipsis(".members b");
  await getButton(host, `Edit ${name}`).tap();
  await assertEllipsis(".member h2");
  await startRound([host, guest]);
  await assertEllipsis(".rival .name");
  await guest.keyboard.press("Escape");
  await getButton(guest, "Leave").click();
  await assertEllipsis(".standings tbody th");
});
