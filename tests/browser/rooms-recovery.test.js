// Rooms: stalled connections, reloads, and the one `windfall-over` and history entry of each round.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import {
  assertAccessible,
  getButton,
  getState,
  pressKeys,
  reloadPage,
  useBrowser,
  waitForInput,
} from "../support/browser.js";
import {
  getReplayState,
  joinRoom,
  loseRound,
  placePiece,
  startProxy,
  startRoomServer,
  startRound,
  waitForText,
  waitUntil,
} from "../support/rooms.js";

const fixture = useBrowser();

/** Collects the details of `windfall-over` in sessionStorage, so that the list survives reloads. */
function recordResults() {
  const addResult = ({ detail }) => {
    sessionStorage.results = JSON.stringify([...JSON.parse(sessionStorage.results ?? "[]"), detail]);
  };
  addEventListener("windfall-over", addResult, true);
}

async function waitForResults(page, count) {
  await waitUntil(page, (count) => JSON.parse(sessionStorage.results ?? "[]").length >= count, count);
  return page.evaluate(() => JSON.parse(sessionStorage.results));
}

const summarize = ({ endReason, place, won, assist }) => ({ endReason, place, won, assist });
const getHistory = (page) => page.evaluate(() => game.getHistory());
const getAwayLabel = (page) => page.locator(".rival").getByText("away");

/** Ada is the host and connects directly. Bo connects through `proxy`. */
async function joinThroughProxy(t) {
  const server = await startRoomServer(t);
  const proxy = await startProxy(t, server.url);
  const joinAs = (name, url) =>
    joinRoom(fixture, `${url}#room=A`, name, {
      before: `localStorage["windfall:v1:name"] = "${name}"; (${recordResults})()`,
    });
  return { proxy, ada: await joinAs("Ada", server.url), bo: await joinAs("Bo", proxy.url) };
}

async function setHandicap(host, name, rowCount) {
  await getButton(host, `Edit ${name}`).click();
  await getButton(host, "More rows").click({ clickCount: rowCount });
  await getButton(host, "Done").click();
}

for (const rules of ["Classic", "Modern"]) {
  test(`${rules}: a stall shows a warning and "away", keys stop, and the pieces placed before it stay`, async (t) => {
    const { proxy, ada, bo } = await joinThroughProxy(t);
    await getButton(ada, rules).click();
    await setHandicap(ada, "Bo", 6);
    await startRound([ada, bo]);

    proxy.stall();
    await pressKeys(bo, "ArrowLeft", "ArrowLeft", "ArrowLeft", "Space");
    await waitForText(bo, "Your controls are off");
    const displayed = await getState(bo);
    await pressKeys(bo, "KeyC", "ArrowRight", "Space", "Space");
    assert.deepEqual([(await getState(bo)).hold, (await getState(bo)).score], [null, displayed.score]);
    await getAwayLabel(ada).waitFor();
    // The server has suspended the board by then.
    await waitUntil(bo, (time) => game.state.time > time + 2000, displayed.time);

    proxy.restore();
    await waitForText(bo, "Back in the room");
    await getAwayLabel(ada).waitFor({ state: "detached" });
    assert.equal(await bo.locator(".suspended, .connection-warning .notice").count(), 0);
    const resumed = await getState(bo);
    const getLeftColumns = ({ board }) => board.map((row) => row.slice(0, 3));
    assert.deepEqual([getLeftColumns(resumed), resumed.score], [getLeftColumns(displayed), displayed.score]);
    assert.ok(resumed.score > 0);

    await loseRound(ada);
    for (const [page, expected] of [
      [ada, { endReason: "toppedOut", place: 2, won: false, assist: false }],
      [bo, { endReason: "lastStanding", place: 1, won: true, assist: false }],
    ]) {
      const results = await waitForResults(page, 1);
      assert.deepEqual(results.map(summarize), [expected]);
      assert.deepEqual(getReplayState(results[0].replay), await getState(page));
      const [entry, ...others] = await getHistory(page);
      assert.deepEqual([entry.mode, entry.score, others], [rules.toLowerCase(), results[0].score, []]);
    }
  });
}

test("a player who tops out while disconnected is told so", async (t) => {
  const { proxy, ada, bo } = await joinThroughProxy(t);
  await setHandicap(ada, "Bo", 12);
  await startRound([ada, bo]);
  proxy.disconnect();
  await waitForText(bo, "Connection lost");
  await assertAccessible(bo);
  await waitForText(ada, "You win!");
  proxy.restore();
  await waitForText(bo, "Your round ended while you were disconnected");
  await waitForText(bo, "Ada wins");
  const results = await waitForResults(bo, 1);
  assert.deepEqual(results.map(summarize), [{ endReason: "toppedOut", place: 2, won: false, assist: false }]);
  assert.deepEqual(getReplayState(results[0].replay), await getState(bo));
});

test("a player whose seat timed out is told so, has quit the round, and keeps their wins", async (t) => {
  const { proxy, ada, bo } = await joinThroughProxy(t);
  await getButton(ada, "Modern").click();
  await startRound([ada, bo]);
  await loseRound(ada);
  await waitForResults(bo, 1);
  await startRound([ada, bo]);
  await placePiece(bo);
  proxy.disconnect();
  await ada.waitForFunction(() => game.players.length === 1, null, { polling: 100, timeout: 60_000 });
  proxy.restore();
  await waitForText(bo, "lost your seat");
  const results = await waitForResults(bo, 2);
  assert.deepEqual(results.slice(1).map(summarize), [{ endReason: "quit", place: 2, won: false, assist: false }]);
  assert.equal(getReplayState(results[1].replay).endReason, "quit");
  assert.deepEqual(await ada.locator("tbody tr > :last-child").allTextContents(), ["1", "1"]);
});

test("a restart by the host and leaving each end a round once, and leaving keeps the wins", async (t) => {
  const { ada, bo } = await joinThroughProxy(t);
  await startRound([ada, bo]);
  await pressKeys(bo, "Space");
  await startRound([ada, bo]);
  await pressKeys(ada, "Escape");
  await getButton(ada, "Leave").click();
  const quit = { endReason: "quit", place: 2, won: false, assist: false };
  const [adaResults, boResults] = [await waitForResults(ada, 2), await waitForResults(bo, 2)];
  assert.deepEqual(adaResults.map(summarize), [quit, quit]);
  assert.deepEqual(boResults.map(summarize), [quit, { endReason: "lastStanding", place: 1, won: true, assist: false }]);
  for (const { replay, score, time, endReason } of [...adaResults, ...boResults]) {
    const replayed = getReplayState(replay);
    assert.deepEqual([replayed.score, replayed.time, replayed.endReason], [score, time, endReason]);
  }
  assert.deepEqual([(await getHistory(ada)).length, (await getHistory(bo)).length], [2, 2]);

  await ada.evaluate(() => location.assign("#room=A"));
  await waitUntil(bo, () => game.players.length === 2);
  await waitForInput(bo);
  await getButton(bo, "Leave").click();
  await bo.evaluate(() => location.assign("#room=A"));
  await waitUntil(bo, () => game.players.length === 2);
  assert.deepEqual(await bo.locator("tbody tr > :last-child").allTextContents(), ["1", "0"]);
  assert.deepEqual([(await waitForResults(ada, 2)).length, (await waitForResults(bo, 2)).length], [2, 2]);
});

test("a reload in the countdown, in mid-round or on the results keeps the seat, and reports nothing twice", async (t) => {
  const { ada, bo } = await joinThroughProxy(t);
  await ada.evaluate(() => game.start());
  await waitUntil(bo, () => game.state);
  await reloadPage(bo);
  await waitUntil(bo, () => game.state?.time > 0);
  await bo.locator(".suspended").waitFor({ state: "detached" });
  await pressKeys(ada, "Space");
  await reloadPage(ada);
  await waitUntil(ada, () => game.state?.score > 0);
  await loseRound(ada);
  await waitForText(bo, "You win!");

  for (const page of [ada, bo]) {
    await waitForResults(page, 1);
    await reloadPage(page);
    await page.locator("tbody tr").first().waitFor();
    assert.deepEqual(await page.evaluate(() => game.players), ["Ada", "Bo"]);
    assert.deepEqual([(await waitForResults(page, 1)).length, (await getHistory(page)).length], [1, 1]);
  }
  assert.equal((await waitForResults(ada, 1))[0].replay, undefined);
  assert.equal(getReplayState((await waitForResults(bo, 1))[0].replay).endReason, "lastStanding");
  assert.deepEqual(await ada.locator("tbody tr > :last-child").allTextContents(), ["1", "0"]);
});

test("a member who is reloading as the host starts a round joins it during the countdown", async (t) => {
  const { ada, bo } = await joinThroughProxy(t);
  const roomUrl = bo.url();
  await bo.goto(new URL("health", roomUrl).href);
  await waitForText(ada, "away");
  await ada.evaluate(() => game.start());
  await waitUntil(ada, () => game.state);
  await bo.goto(roomUrl);
  await ada.locator(".rival").getByText("Bo").waitFor();
  await waitUntil(ada, () => game.state.time > 0);
  await loseRound(ada);
  await waitForText(bo, "You win!");
  assert.equal((await waitForResults(ada, 1)).length, 1);
});

test("a reload into a room that has closed meanwhile says so, and a return after leaving does not", async (t) => {
  const first = await startRoomServer(t);
  const page = await joinRoom(fixture, `${first.url}#room=A`, "Ada");
  await page.goto(`${first.url}health`);
  first.child.kill("SIGTERM");
  await once(first.child, "exit");
  await startRoomServer(t, "--listen", new URL(first.url).host);
  await page.goto(`${first.url}#room=A`);
  await waitForText(page, "This is a new room");

  await getButton(page, "Leave").click();
  await page.evaluate(() => location.assign("#room=A"));
  await getButton(page, "Start").waitFor();
  assert.equal(await page.locator(".notice").count(), 0);
});

test("a closed tab's seat and board go to the next tab, and an open tab's do not", async (t) => {
  const { url } = await startRoomServer(t);
  const [ada, bo] = [await joinRoom(fixture, `${url}#room=A`, "Ada"), await joinRoom(fixture, `${url}#room=A`, "Bo")];
  await startRound([ada, bo]);
  await pressKeys(bo, "Space");
  const { score } = await getState(bo);
  await waitUntil(bo, (time) => game.state.time > time + 200, (await getState(bo)).time);
  await Promise.all([bo.waitForEvent("close"), bo.close({ runBeforeUnload: true })]);

  const reopened = await joinRoom(fixture, `${url}#room=A`, "Bo", { context: bo.context() });
  await waitUntil(reopened, (score) => game.state?.score === score, score);
  assert.deepEqual(await reopened.evaluate(() => game.players), ["Ada", "Bo"]);
  const third = await joinRoom(fixture, `${url}#room=A`, "Bo", { context: bo.context() });
  assert.deepEqual(await third.evaluate(() => game.players), ["Ada", "Bo", "Bo 2"]);
});
