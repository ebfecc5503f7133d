import assert from "node:assert/strict";
import { test } from "node:test";
import { Device, playReplay } from "../support/storage-node.js";

const listTimes = async (tab) => (await tab.listSaves()).map(({ time }) => time).sort((a, b) => a - b);

/** Two tabs that both have one saved game open, as on a page without Web Locks. */
async function shareSave(prepare = (tab) => tab.start().drop(1)) {
  const device = new Device();
  const [first, second] = [await device.openTab(), await device.openTab()];
  await prepare(first).save().slot.release();
  await (await second.continue()).slot.release();
  return [first, second];
}

/** A Zen game whose replay is longer than the journal's limit. */
function playLongGame(tab) {
  tab.start({ mode: "zen" });
  for (let index = 1; index <= 60_000; index++) tab.game.tap(index % 2 ? "left" : "right", index * 137);
  assert.ok(tab.game.replay().length > 100_000);
  return tab;
}

test("a game that one tab is playing is not offered to another", async () => {
  const device = new Device();
  const [first, second] = [await device.openTab(), await device.openTab()];
  await first.start().drop(1).save().leave();
  const [listed] = await second.listSaves();
  await first.continue();
  assert.deepEqual(await second.listSaves(), []);
  await assert.rejects(second.continue(listed), { code: "saveLocked" });

  await first.drop(1).save().leave();
  assert.equal((await second.continue(listed)).game.state().time, 600, "the claim reads the later save");
  second.finish();
  await second.storage.waitUntilIdle();
  await assert.rejects(first.continue(listed), { code: "saveFinished" });
});

test("a stale copy replaces neither a later save nor a result", async () => {
  const [first, second] = await shareSave();
  first.drop(2).save();
  second.save();
  assert.deepEqual(await listTimes(second), [900]);
  first.finish();
  second.save();
  assert.deepEqual(await listTimes(second), []);
});

test("copies that have diverged are both kept, as saves and as results", async () => {
  const [first, second] = await shareSave();
  first.drop(2).save();
  second.play("left").drop(3).save();
  assert.deepEqual(await listTimes(first), [900, 1500]);
  const results = [first.finish()];
  assert.deepEqual(await listTimes(first), [1500]);
  results.unshift(second.finish());

  const { scores, replays } = await first.readExport();
  assert.deepEqual(
    scores.marathon.map(({ id }) => replays[id]),
    results.map(({ replay }) => replay),
  );
});

for (const isLocalStorageFull of [false, true]) {
  test(`a long game that is saved or ended as the page closes is kept (localStorage full: ${isLocalStorageFull})`, async () => {
    const device = new Device();
    device.isLocalStorageFull = isLocalStorageFull;
    let tab = playLongGame(await device.openTab()).save();
    const savedReplay = tab.drop(1).game.replay();
    const closing = tab;
    tab = await tab.reload(() => {
      closing.save();
      const journalLength = JSON.stringify(device.getItems()).length;
      assert.ok(isLocalStorageFull || (journalLength > 300 && journalLength < 2000), `${journalLength}`);
    });
    assert.deepEqual(
      (await tab.listSaves()).map(({ replay }) => replay),
      [savedReplay],
    );

    await tab.continue();
    let result;
    const ending = tab.save().drop(1);
    tab = await tab.reload(() => {
      result = ending.finish();
    });
    const { history, replays, games } = await tab.readExport();
    assert.deepEqual([history.length, replays[history[0].id], games], [1, result.replay, []]);
  });
}

test("a journal delta is decoded after another tab has replaced its base", async () => {
  const [first, second] = await shareSave(playLongGame);
  await second.save().storage.waitUntilIdle();
  await first.drop(3).save().storage.waitUntilIdle();
  const { score, lines, time } = second.play("left").drop(1).game.state();
  const next = await second.reload(() => second.save());
  const saves = await next.listSaves();
  assert.equal(saves.length, 2);
  assert.deepEqual(playReplay(saves.find((save) => save.time === time).replay), { score, lines, time });
});

test("with the database full, one save at a time stays in the journal across reloads", async () => {
  const device = new Device();
  device.isDatabaseFull = true;
  let tab = (await device.openTab()).start();
  for (let visit = 0; visit < 3; visit++) {
    tab = await tab.drop(1).save().drop(1).save().reload();
    await tab.continue();
  }
  assert.equal(tab.game.state().time, 1800);
  assert.equal(Object.keys(device.getItems()).filter((key) => key.includes(":journal:")).length, 1);
});

test("paintings have no limit, and an edit replaces its own earlier version", async () => {
  let tab = await new Device().openTab();
  for (let index = 0; index < 30; index++) {
    tab.storage.savePainting(`final ${index}`, tab.storage.savePainting(`draft ${index}`));
  }
  const closing = tab;
  tab = await tab.reload(() => closing.storage.writeDocument("practice", "pages"));
  const paintings = await tab.storage.listPaintings();
  assert.deepEqual([paintings.length, paintings.every((code) => code.startsWith("final"))], [30, true]);
  assert.equal(await tab.storage.readDocument("practice"), "pages");
});
