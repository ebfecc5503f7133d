// Export, import and the migration of format 1.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Device, playReplay, readGolden } from "../support/storage-node.js";

const openTab = (items) => new Device(items).openTab();
const readItems = (name) => JSON.parse(readGolden(name));
const NOTHING = { added: { results: 0, saves: 0, paintings: 0 }, replaced: { results: 0, saves: 0 } };

function assertReplaysMatch({ history, replays }) {
  for (const { id, score, lines, time } of history.filter(({ id }) => id in replays)) {
    assert.deepEqual(playReplay(replays[id]), { score, lines, time });
  }
}

test("an import says what it added and replaced, and adds nothing the second time", async () => {
  const [home, away] = [await openTab(), await openTab()];
  home.start().drop(1).finish();
  home.storage.savePainting("board");
  home.start().drop(1).save();
  assert.deepEqual(await away.importFrom(home), { ...NOTHING, added: { results: 1, saves: 1, paintings: 1 } });
  assert.deepEqual(await away.importFrom(home), NOTHING);
  const earlier = await home.storage.exportData();
  home.drop(1).save();
  assert.deepEqual(await away.importFrom(home), { ...NOTHING, replaced: { results: 0, saves: 1 } });
  assert.deepEqual((await away.storage.importData(earlier)).report, NOTHING);
  assert.equal(await away.storage.exportData(), await home.storage.exportData());
});

test("exports of every format give the same data in any order", async () => {
  const source = await openTab(readItems("stored-1.json"));
  (await source.continue()).drop(2).finish();
  const withoutReplays = JSON.stringify({ ...readItems("export-1.json"), replays: {} });
  const texts = [readGolden("export-1.json"), withoutReplays, await source.storage.exportData()];
  const results = new Set();
  for (const order of ["012", "021", "102", "120", "201", "210"]) {
    const tab = await openTab();
    for (const index of order) await tab.storage.importData(texts[index]);
    results.add(JSON.stringify({ ...(await tab.readExport()), settings: {} }));
  }
  assert.deepEqual([...results].map(JSON.parse), [{ ...(await source.readExport()), settings: {} }]);
});

test("a bad file is refused with its cause, and changes nothing", async () => {
  const tab = await openTab();
  const file = readGolden("export-1.json");
  const refusals = [
    ["{", "notJson"],
    ["[]", "notExport"],
    [{ windfall: 2 }, "notExport"],
    ['{"windfall":3}', "newerFormat"],
    [file.replace('"lines": 3', '"lines": null'), "damagedExport", "scores.dice:hard[0]"],
    [file.replace('"ghost": false', '"das": 9999'), "damagedExport", "settings.das"],
    [file.replace('"at"', '"when"'), "damagedExport", "games[0]"],
    ['{"windfall":2,"history":{}}', "damagedExport", "history"],
    ['{"windfall":2,"replays":{"a":1}}', "damagedExport", "replays.a"],
  ];
  const before = await tab.storage.exportData();
  for (const [text, code, detail] of refusals) {
    await assert.rejects(tab.storage.importData(text), { code, ...(detail && { detail }) });
  }
  assert.equal(await tab.storage.exportData(), before);
});

for (const fault of ["isLocalStorageFull", "isDatabaseFull"]) {
  test(`an import fails whole when ${fault}`, async () => {
    const tab = await openTab();
    tab.start().drop(1).finish();
    await tab.storage.waitUntilIdle();
    const readAll = async () => [await tab.storage.exportData(), tab.device.getItems()];
    const before = await readAll();
    tab.device[fault] = true;
    await assert.rejects(tab.storage.importData(readGolden("export-1.json")), { code: "importNotStored" });
    assert.deepEqual(await readAll(), before);
  });
}

test("a score that format 1 overwrote with a worse one is recovered from its replay", async () => {
  const tab = await openTab();
  await tab.storage.importData(readGolden("export-1-overwritten.json"));
  assert.deepEqual(tab.getScores(), [208, 72]);
  assertReplaysMatch(await tab.readExport());
});

async function assertPracticeSample(tab) {
  const expected = readItems("stored-1-practice.expected.json");
  const data = await tab.readExport();
  assert.deepEqual([tab.getScores("ultra"), tab.getScores("daily:2027-01-05")], [[expected.ultra], [expected.daily]]);
  assert.deepEqual(data.paintings, readItems("export-1-practice.json").paintings);
  assert.deepEqual(
    data.history.map(({ id, tally }) => [id in data.replays, tally.pieces > 0]),
    [
      [true, true],
      [true, true],
    ],
  );
  assert.deepEqual(
    data.games.map(({ title, time }) => [title.difficulty, time]),
    [["easy", expected.saved.time]],
  );
  assert.deepEqual(
    Object.values(data.unreadable).map((text) => Object.keys(JSON.parse(text))),
    [["zen"], ["das"]],
  );
  assertReplaysMatch(data);
}

test("an import of `unreadable` recovers all but the damaged values", async () => {
  const tab = await openTab();
  await tab.storage.importData(readGolden("export-1-practice.json"));
  assert.equal(tab.storage.settings.values.grid, false);
  await assertPracticeSample(tab);
  assert.deepEqual(await tab.importFrom(tab), NOTHING);
  await assertPracticeSample(tab);
});

test("format 1 migrates whole, and its keys go only after the commit", async () => {
  const items = readItems("stored-1-practice.json");
  const device = new Device(items);
  device.isDatabaseFull = true;
  const interrupted = await device.openTab();
  await assertPracticeSample(interrupted);
  for (const [key, text] of Object.entries(items)) assert.equal(device.getItems()[key], text);
  await interrupted.close();

  device.isDatabaseFull = false;
  const [tab] = await Promise.all([device.openTab(), device.openTab()]);
  await assertPracticeSample(tab);
  assert.equal(await tab.storage.readDocument("practice"), items["windfall:v1:practice"]);
  assert.deepEqual(
    Object.keys(device.getItems()).filter((key) => key.includes(":v1:")),
    ["windfall:v1:settings"],
  );
  assert.deepEqual([tab.warnings, tab.storage.settings.values.grid], [[], false]);

  // As if the page had closed between the commit and the removal of the keys.
  (await tab.continue()).drop(1).finish();
  const before = await tab.storage.exportData();
  device.setItems(items);
  assert.equal(await (await tab.reload()).storage.exportData(), before);
});

test("format 1 migrates while the host's data fills localStorage", async () => {
  const device = new Device(readItems("stored-1-practice.json"));
  device.isLocalStorageFull = true;
  await assertPracticeSample(await (await device.openTab()).reload());
});

test("one damaged value of format 1 is set aside alone", async () => {
  const items = readItems("stored-1.json");
  const scores = JSON.parse(items["windfall:v1:scores"]);
  const damagedEntry = { ...scores.marathon[0], id: "damaged", lines: null };
  scores.marathon.push(damagedEntry);
  const tab = await openTab({
    ...items,
    "windfall:v1:scores": JSON.stringify(scores),
    "windfall:v1:game:cut": '{"id":',
    "windfall:v1:settings": '{"ghost":false,"das":9999,"later":1,"keys":{"left":["KeyA"],"right":7}}',
  });
  const { ghost, das, keys } = tab.storage.settings.values;
  assert.deepEqual([tab.getScores(), ghost, das], [[260, 226], false, 167]);
  assert.deepEqual([keys.left, keys.right, keys.rotate180], [["KeyA"], ["ArrowRight"], []], "KeyA has one command");
  const { unreadable, settings, games } = await tab.readExport();
  assert.deepEqual([settings, games.length], [{ ghost: false, later: 1, keys: { left: ["KeyA"] } }, 1]);
  const expected = ['{"id":', JSON.stringify({ marathon: [damagedEntry] }), '{"das":9999}', '{"keys":{"right":7}}'];
  assert.deepEqual(Object.values(unreadable).sort(), expected.sort());
  assert.ok(tab.warnings.includes("valueSetAside"));
});

test("scores that format 1 cut short are recovered from their replays", async () => {
  const tab = await openTab({ ...readItems("stored-1.json"), "windfall:v1:scores": '{"marathon":[{"score":' });
  assert.deepEqual([tab.getScores(), tab.getScores("dice:hard")], [[260, 226], [61]]);
});
