import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import {
  assertAccessible,
  countActivity,
  emulatePhone,
  getButton,
  getState,
  pressKeys,
  reloadPage,
  useBrowser,
  waitForFrames,
  waitForGameTime,
  waitForInput,
} from "../support/browser.js";
import {
  clearFour,
  fillGarbageRow,
  isFilledGarbageRow,
  joinRoom,
  loseRound,
  startProxy,
  startRoomServer,
  startRound,
  waitForText,
  waitUntil,
} from "../support/rooms.js";

const fixture = useBrowser();

const getGarbageRows = async (page) => (await getState(page)).board.filter((row) => row.includes("X"));
const waitForGarbageRows = (page, count) =>
  waitUntil(page, (count) => game.state.board.filter((row) => row.includes("X")).length >= count, count);

/** Restarts the round until the pieces allow `play` to succeed. */
async function retryRounds(pages, play) {
  for (let rounds = 0; rounds < 8; rounds++) {
    await startRound(pages);
    if (await play()) return;
  }
  assert.fail("play() failed in 8 rounds");
}

test("the own board is drawn as soon as it moves by itself, however busy the room", async (t) => {
  const { url } = await startRoomServer(t);
  const pages = [await joinRoom(fixture, `${url}#room=FEEL`, "Ada"), await joinRoom(fixture, `${url}#room=FEEL`, "Bo")];
  await startRound(pages);
  const sampling = pages[0].evaluate(async () => {
    const canvas = game.shadowRoot.querySelector(".cells");
    const [size, copy] = [canvas.width / 10, new OffscreenCanvas(canvas.width, canvas.height).getContext("2d")];
    const isDrawn = ([x, y]) =>
      copy.getImageData((x + 0.5) * size, canvas.height - (y + 0.5) * size, 1, 1).data[3] > 200;
    const [positions, undrawn] = [new Set(), new Set()];
    for (; positions.size < 8; await new Promise(setTimeout)) {
      const { cells } = game.state.active;
      copy.reset();
      copy.drawImage(canvas, 0, 0);
      positions.add(`${cells}`);
      if (!cells.every(isDrawn)) undrawn.add(`${cells}`);
    }
    return [...undrawn];
  });
  for (const page of pages) await page.keyboard.down("ArrowDown");
  assert.deepEqual(await sampling, []);
});

test("three players: four lines send each opponent 3 rows, and a filled garbage row stays", async (t) => {
  const { url } = await startRoomServer(t);
  const ada = await fixture.open({ url });
  await getButton(ada, "Versus").click();
  await getButton(ada, "New room").click();
  await getButton(ada, "Create room").click();
  const link = await ada.getByLabel("Room link").inputValue();
  await ada.getByRole("button", { name: /^Edit/ }).click();
  await ada.getByLabel("Your name").fill(" <b>Ada</b> ");
  await pressKeys(ada, "Enter");
  const bo = await joinRoom(fixture, link, "Bo", emulatePhone());

  const cy = await fixture.open({ url });
  await getButton(cy, "Versus").click();
  await getButton(cy, "Join a room").click();
  await getButton(cy, "Enter code").click();
  await cy.getByLabel("Your name").fill("Cy");
  await cy.getByLabel("Code or link").fill(` ${[...link.split("=")[1].toLowerCase()].join(" ")} `);
  await assertAccessible(cy);
  await getButton(cy, "Join").click();
  await waitForText(cy, "Waiting for <b>Ada</b> to start");
  assert.deepEqual(await cy.evaluate(() => game.players), ["<b>Ada</b>", "Bo", "Cy"]);
  await assertAccessible(ada);

  await retryRounds([ada, bo, cy], async () => {
    if (!(await clearFour(ada))) return false;
    await Promise.all([waitForGarbageRows(bo, 3), waitForGarbageRows(cy, 3)]);
    return fillGarbageRow(cy);
  });
  assert.deepEqual(
    await Promise.all([ada, bo, cy].map(async (page) => (await getGarbageRows(page)).length)),
    [0, 3, 3],
  );
  await reloadPage(cy);
  await waitUntil(cy, () => game.state);
  assert.deepEqual((await getGarbageRows(cy)).map(isFilledGarbageRow), [true, false, false]);
  assert.equal((await getState(cy)).lines, 0);
  assert.deepEqual(await bo.locator(".rival .name").allTextContents(), ["<b>Ada</b>", "Cy"]);

  await loseRound(cy);
  await waitForText(cy, "You came 3rd");
  await assertAccessible(cy);
  const late = await joinRoom(fixture, link, "Di");
  await waitForText(late, "You join the next round");
  while (!(await getState(bo)).over)
    await getButton(bo, "Hard drop")
      .tap({ timeout: 2000 })
      .catch(() => {});
  await waitForText(ada, "You win!");
  await waitForText(late, "<b>Ada</b> wins");
  const table = await bo
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
  assert.deepEqual(table, [
    ["1st", "<b>Ada</b>", "4", "3", "1"],
    ["2nd", "Bo", "0", "0", "0"],
    ["3rd", "Cy", "0", "0", "0"],
  ]);
  await assertAccessible(ada);
  await waitForInput(ada);
  await startRound([ada, bo, cy, late], () => getButton(ada, "Rematch").click());
});

test("through latency, a frozen tab, a disconnection and a reload, each garbage row is inserted once", async (t) => {
  const server = await startRoomServer(t, "--silence-seconds", "60");
  const proxy = await startProxy(t, server.url, 100);
  const ada = await joinRoom(fixture, `${server.url}#room=lag`, "Ada");
  const bo = await joinRoom(fixture, `${proxy.url}#room=LAG`, "Bo");
  const tab = await bo.context().newCDPSession(bo);
  await tab.send("Debugger.enable");

  await retryRounds([ada, bo], async () => {
    await tab.send("Debugger.pause");
    const pausedEvaluation = bo.evaluate(() => {});
    const cleared = await clearFour(ada);
    await ada.locator(".rival").getByText("away").waitFor();
    await tab.send("Debugger.resume");
    await pausedEvaluation;
    return cleared;
  });
  await waitForGarbageRows(bo, 3);
  await bo.locator(".suspended").waitFor({ state: "detached" });

  proxy.disconnect();
  await waitForText(bo, "Reconnecting");
  await pressKeys(bo, "KeyC");
  assert.equal((await getState(bo)).hold, null);
  proxy.restore();
  await waitForText(bo, "Back in the room");
  await bo.locator(".suspended").waitFor({ state: "detached" });
  await pressKeys(bo, "Space");
  // Longer than the proxy's latency, so that the drop reaches the server.
  await waitForGameTime(bo, 1000);
  const before = await getState(bo);
  await reloadPage(bo);
  await waitUntil(bo, () => game.state);
  assert.deepEqual((await getState(bo)).board.slice(-5), before.board.slice(-5));
  assert.equal((await getGarbageRows(bo)).length, 3);
  assert.deepEqual(await ada.evaluate(() => game.players), ["Ada", "Bo"]);
});

test("the host picks the rules, gives a handicap, removes a player, and transfers the role", async (t) => {
  const { url } = await startRoomServer(t);
  const pages = [];
  for (const name of ["Ada", "Bo", "Cy"]) pages.push(await joinRoom(fixture, `${url}#room=club`, name));
  const [ada, bo, cy] = pages;
  await bo.evaluate(() => game.start());
  await waitForText(bo, "Only the host can do that");
  await getButton(ada, "Modern").click();
  await getButton(ada, "Edit Bo").click();
  await getButton(ada, "More rows").click({ clickCount: 2 });
  await getButton(ada, "Done").click();
  await getButton(ada, "Edit Cy").click();
  await getButton(ada, "Remove from the room").click();
  await waitForText(cy, "The host removed you");
  await startRound([ada, bo], () => getButton(ada, "Start").click());
  assert.equal((await getState(bo)).board.join("").split("#").length - 1, 18);

  await pressKeys(ada, "Escape");
  await getButton(ada, "Leave").click();
  await getButton(ada, "Play").waitFor();
  assert.deepEqual(await ada.evaluate(() => [location.hash, game.players, game.state]), ["", [], null]);
  await getButton(bo, "Rematch").waitFor();
});

test("embeds join by attribute under a strict CSP, if the owner allows their origin", async (t) => {
  const pages = {};
  const policy =
    "default-src 'none'; script-src http://127.0.0.1:* 'wasm-unsafe-eval'; connect-src http://127.0.0.1:* ws://127.0.0.1:*";
  const host = await fixture.serve("/nowhere", { pages, headers: () => ({ "content-security-policy": policy }) });
  const [open, restricted] = [await startRoomServer(t, "--allow-origin", host.origin), await startRoomServer(t)];
  pages["/index.html"] = `<!doctype html><script src=${open.url}windfall.js></script>
    <windfall-game room=" Fri day " player=Ada></windfall-game>
    <script src=${fixture.site.url}windfall.js data-embed data-server=${new URL(open.url).host} data-room=FRIDAY data-player=Bo></script>
    <windfall-game server=${restricted.url.replace("http", "ws")} room=friday></windfall-game>`;
  const page = await fixture.open({ url: host.url, before: countActivity });
  await waitUntil(page, () => `${game.players.toSorted()}` === "Ada,Bo");
  await waitForText(page, "This site may not use the room server");
  await page.evaluate(() => {
    for (const element of document.querySelectorAll("windfall-game")) if (element.players.length) element.start();
  });
  await waitUntil(page, () => game.state?.time > 0);

  await page.evaluate(() => game.setAttribute("room", "elsewhere"));
  await waitForText(page, "ELSEWHERE");
  await waitUntil(page, () => `${game.players}` === "Ada");
  await page.evaluate(() => game.removeAttribute("room"));
  await waitUntil(page, () => !game.players.length);

  await page.evaluate(() => document.body.replaceChildren());
  // Polled from Node, because polling in the page would itself use a timer.
  const countTimers = () => page.evaluate(() => activity.pending.size);
  for (let attempt = 0; attempt < 100 && (await countTimers()); attempt++) await page.evaluate(() => {});
  assert.equal(await countTimers(), 0);
});

test("a host adds a bot and plays it, in an embed that returns to the round after a reload", async (t) => {
  const { url } = await startRoomServer(t, "--allow-origin", "*");
  const page = await fixture.embed(`<script src=${url}windfall.js data-embed></script>`);
  await getButton(page, "Versus").click();
  await getButton(page, "New room").click();
  await getButton(page, "Create room").click();
  await getButton(page, "Add a bot").click();
  await page.getByRole("button", { name: /^Storm/ }).click();
  await waitUntil(page, () => game.players[1] === "Storm");
  await startRound([page]);
  await reloadPage(page);
  await waitUntil(page, () => game.state);
  await waitForGarbageRows(page, 1);
  await page.evaluate(() => game.focus());
  await loseRound(page);
  await waitForText(page, "Storm wins");
});

test("a page rejoins after a restart of its server, and says that the room is new", async (t) => {
  const first = await startRoomServer(t);
  const ada = await joinRoom(fixture, `${first.url}#room=A`, "Ada");
  first.child.kill("SIGTERM");
  await once(first.child, "exit");
  await waitForText(ada, "Reconnecting");
  await startRoomServer(t, "--listen", new URL(first.url).host);
  await waitForText(ada, "This is a new room");
  await startRound([ada]);
});

test("a page reports that it is hidden, unless it is unloading", async (t) => {
  const page = await joinRoom(fixture, `${(await startRoomServer(t)).url}#room=A`, "Ada");
  const messages = await page.evaluate(() => {
    const messages = [];
    WebSocket.prototype.send = (bytes) => messages.push([...bytes]);
    Object.defineProperty(document, "hidden", { value: true });
    for (const type of ["visibilitychange", "pagehide", "visibilitychange"]) {
      document.dispatchEvent(new Event(type, { bubbles: true }));
    }
    return messages;
  });
  const encodeHidden = (isHidden) => [3, +isHidden];
  assert.deepEqual(messages, [true, false, false].map(encodeHidden));
});

test("each failure to join shows its reason", async (t) => {
  const staticPage = await fixture.open({ url: `${fixture.site.url}#room=A` });
  await waitForText(staticPage, "Rooms need a Windfall server");
  await assertAccessible(staticPage);

  const { url } = await startRoomServer(t);
  const page = await fixture.open({ url });
  await getButton(page, "Versus").click();
  await getButton(page, "Join a room").click();
  await getButton(page, "Enter code").click();
  await page.getByLabel("Code or link").fill("a/b");
  await pressKeys(page, "Enter");
  await waitForText(page, "A room code is");
  await page.getByLabel("Code or link").fill("typo");
  await pressKeys(page, "Enter");
  await waitForText(page, "No room has that code");
  await waitForInput(page);
  await getButton(page, "Try again").click();
  assert.equal(await page.getByLabel("Code or link").inputValue(), "TYPO");

  const alterVersion = () => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (bytes) {
      send.call(this, bytes.with(1, bytes[1] ^ 1));
    };
  };
  const old = await fixture.open({ url: `${url}#room=A`, before: alterVersion });
  await waitForText(old, "different versions");
  await getButton(old, "Reload").waitFor();
});

test("a guest's typing replaces their name, and one that is too long can be corrected", async (t) => {
  const { url } = await startRoomServer(t);
  const host = await joinRoom(fixture, `${url}#room=NAME`, "Ada");
  const guest = await joinRoom(fixture, `${url}#room=NAME`, "Plump Melon", emulatePhone(320, 568));
  await getButton(guest, "Rename Plump Melon").tap();
  await guest.keyboard.type("Samantha Appleseed");
  await pressKeys(guest, "Enter");
  await waitForText(guest, "16 characters");
  assert.equal(await guest.getByLabel("Your name").inputValue(), "Samantha Appleseed");
  await pressKeys(guest, ...Array(4).fill("Backspace"), "Enter");
  await waitUntil(host, () => game.players[1] === "Samantha Apple");
  assert.equal(await guest.locator(".notice").count(), 0);
});

test("a host who is out need not wait for the bots", async (t) => {
  const { url } = await startRoomServer(t);
  const host = await joinRoom(fixture, `${url}#room=BOTS`, "Ada");
  for (const players of [2, 3]) {
    await getButton(host, "Add a bot").click();
    await host.getByRole("button", { name: /^Sprout/ }).click();
    await waitUntil(host, (players) => game.players.length === players, players);
  }
  await startRound([host]);
  await loseRound(host);
  await startRound([host], () => getButton(host, "Rematch").click());
  assert.equal((await getState(host)).over, false);
});

test("a first game loads no room code", async () => {
  const site = await fixture.serve();
  const page = await fixture.open({ url: site.url });
  await getButton(page, "Play").click();
  await pressKeys(page, "Space");
  const first = [...site.sent.keys()];
  await page.evaluate(() => Object.assign(location, { hash: "room=A" }) && 0);
  await waitForText(page, "Rooms need a Windfall server");
  const isRoomFile = (path) => path.includes("room");
  assert.deepEqual([first.filter(isRoomFile).length, [...site.sent.keys()].filter(isRoomFile).length], [0, 2]);
});

test("a page's own anchors leave a room alone, and going back to no anchor leaves it", async (t) => {
  const { url } = await startRoomServer(t);
  const page = await joinRoom(fixture, `${url}#room=ANCHOR`, "Ada");
  await page.evaluate(() => {
    history.replaceState(null, "", "/");
    history.pushState(null, "", "#room=ANCHOR");
  });
  for (const hash of ["#comments", "#practice", "#", "#room=ANCHOR"]) {
    const changeHash = (hash) =>
      new Promise((resolve) => {
        addEventListener("hashchange", () => resolve(), { once: true });
        location.assign(hash);
      });
    await page.evaluate(changeHash, hash);
    await waitForFrames(page);
    assert.deepEqual(await page.evaluate(() => game.players), ["Ada"]);
    assert.equal(await page.locator(".warning").count(), 0);
  }
  await page.evaluate(() => history.go(-5));
  await waitUntil(page, () => !game.players.length);
});

test("the standings accept input immediately after someone has left", async (t) => {
  const { url } = await startRoomServer(t);
  const pages = [
    await joinRoom(fixture, `${url}#room=LEAVE`, "Ada"),
    await joinRoom(fixture, `${url}#room=LEAVE`, "Bo"),
  ];
  await startRound(pages);
  await loseRound(pages[0]);
  await waitForText(pages[1], "You win!");
  await waitForInput(pages[1]);
  const { x, y } = await getButton(pages[1], "Leave").boundingBox();
  await getButton(pages[0], "Leave").click();
  await waitUntil(pages[1], () => game.players.length === 1);
  await pages[1].mouse.click(x + 20, y + 20);
  await getButton(pages[1], "Versus").waitFor();
});
