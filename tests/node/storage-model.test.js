// Two devices with two tabs each play, pause, reload, import and run out of quota, in seeded random orders.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { compareProgress } from "../../web/src/wasm/index.ts";
import { closeAllTabs, Device, playReplay } from "../support/storage-node.js";

/** What one device must never lose. */
class Expectations {
  results = new Set();
  saves = new Set();
  best = 0;

  addAll({ history, replays, games }) {
    for (const { id } of history) this.results.add(replays[id]);
    for (const { replay } of games) this.saves.add(replay);
  }
}

function save({ tab, expected }) {
  if (tab.game) expected.saves.add(tab.save().game.replay());
}

function finish({ tab, expected }) {
  if (!tab.game) return;
  const { replay, table, score } = tab.finish();
  expected.results.add(replay);
  if (table) expected.best = Math.max(expected.best, score);
}

async function resume(seat, number) {
  save(seat);
  await seat.tab.leave();
  const saves = await seat.tab.listSaves();
  if (saves.length) await seat.tab.continue(saves[number % saves.length]);
}

/** Each takes the seat that acts, a number to choose by, and the exports made so far. */
const COMMANDS = {
  play({ tab }, number) {
    if (!tab.game) tab.start();
    tab.play(["left", "right", "rotateCw"][number % 3], "hardDrop");
  },
  pause: save,
  finish,
  resume,
  /** Without Web Locks, another tab can open the same game. */
  async resumeUnlocked(seat, number) {
    await resume(seat, number);
    await seat.tab.slot?.release();
  },
  async reload(seat, number) {
    seat.tab = await seat.tab.reload(() => (number % 3 ? save : finish)(seat));
  },
  async export(seat, _, files) {
    save(seat);
    files.push(await seat.tab.storage.exportData());
  },
  async import({ tab, expected }, number, files) {
    const file = files[number % files.length];
    if (!file) return;
    const before = await tab.storage.exportData();
    try {
      await tab.storage.importData(file);
    } catch (error) {
      assert.equal(error.code, "importNotStored");
      assert.ok(tab.device.isLocalStorageFull || tab.device.isDatabaseFull);
      return assert.equal(await tab.storage.exportData(), before);
    }
    const data = JSON.parse(file);
    expected.addAll(data);
    expected.best = Math.max(expected.best, data.scores.marathon?.[0].score ?? 0);
  },
  /** One store at a time: with both full, data lasts only for the visit. */
  async setQuota({ tab }, number, _, seats) {
    for (const seat of seats) await seat.tab.storage.waitUntilIdle();
    tab.device.isLocalStorageFull = number % 4 === 0;
    tab.device.isDatabaseFull = number % 4 === 1;
  },
};

function assertNothingLost({ history, replays, games, unreadable }, expected) {
  assert.deepEqual(unreadable, {});
  for (const { id, score, lines, time } of history) assert.deepEqual(playReplay(replays[id]), { score, lines, time });
  const finished = Object.values(replays);
  for (const replay of expected.results) {
    // Copies of one game that end with the same score, lines and time are one result.
    const { score, time } = playReplay(replay);
    assert.ok(history.some((result) => result.score === score && result.time === time));
  }
  const stored = [...finished, ...games.map(({ replay }) => replay)];
  for (const replay of expected.saves) {
    assert.ok(
      stored.some((other) => compareProgress(other, replay) >= 0),
      "a save has no copy or continuation",
    );
  }
  for (const { replay } of games) {
    assert.equal(stored.filter((other) => compareProgress(other, replay) >= 0).length, 1, "a stale save is offered");
  }
}

async function runModel(steps) {
  const seats = [];
  for (const device of [new Device(), new Device()]) {
    const expected = new Expectations();
    seats.push({ tab: await device.openTab(), expected }, { tab: await device.openTab(), expected });
  }
  const files = [];
  for (const [name, seatIndex, number] of steps) {
    const seat = seats[seatIndex];
    await COMMANDS[name](seat, number, files, seats);
    if (name === "reload") assert.ok((seat.tab.getScores()[0] ?? 0) >= seat.expected.best, "the best got worse");
  }

  for (const seat of seats) {
    await COMMANDS.setQuota(seat, 2, files, seats);
    await COMMANDS.reload(seat, 1);
  }
  const [{ tab: home }, , { tab: away }] = seats;
  for (const { tab, expected } of seats) {
    assertNothingLost(await tab.readExport(), expected);
    assert.equal(tab.getScores()[0] ?? 0, expected.best);
  }
  const awayFile = await away.storage.exportData();
  await away.importFrom(home);
  await home.storage.importData(awayFile);
  assert.deepEqual(await home.readExport(), await away.readExport());
  for (const { expected } of seats) assertNothingLost(await home.readExport(), expected);
}

test("no best result gets worse, no save is lost, and each replay matches its score", async () => {
  const names = [...Object.keys(COMMANDS), "play", "play", "play", "resumeUnlocked", "import"];
  const step = fc.tuple(fc.constantFrom(...names), fc.nat(3), fc.nat(59));
  const property = fc.asyncProperty(fc.array(fc.noBias(step), { minLength: 1, maxLength: 120, size: "max" }), runModel);
  const numRuns = Number(process.env.MODEL_RUNS ?? 40);
  await fc.assert(property.afterEach(closeAllTabs), { seed: 12, numRuns });
});
