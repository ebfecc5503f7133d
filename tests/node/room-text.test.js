import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { I18n } from "../../web/src/i18n/i18n.ts";
import { localizeRoster, parsePlayerName, parseRoomCode } from "../../web/src/sessions/room/room-text.ts";

/** The server's tests read the same cases. */
const cases = JSON.parse(readFileSync(new URL("../support/room-text.json", import.meta.url), "utf8"));
const i18n = new I18n("en");

test("a room code gets the spelling that the server accepts", () => {
  for (const [typed, canonical] of cases.codes) assert.equal(parseRoomCode(i18n, typed), canonical);
  for (const typed of cases.invalidCodes) assert.throws(() => parseRoomCode(i18n, typed), /A room code is/, typed);
});

test("the page accepts, blanks and refuses the same names as the server", () => {
  for (const [typed, normalized] of cases.names) assert.equal(!parsePlayerName(i18n, typed), !normalized, typed);
  for (const [typed, code] of cases.invalidNames) {
    assert.throws(
      () => parsePlayerName(i18n, typed),
      ({ cause }) => cause.code === code,
    );
  }
});

test("names that the server chose come from the catalog, and others stay as they are", () => {
  const members = [
    { name: "Player", defaultName: null },
    { name: "unused", defaultName: { bot: null, number: 2 } },
    { name: "unused", defaultName: { bot: "storm", number: 1 } },
  ];
  const roster = localizeRoster(new I18n("ar-EG"), { members, standings: members });
  for (const rows of [roster.members, roster.standings]) {
    assert.deepEqual(
      rows.map(({ name }) => name),
      ["Player", "Player ٢", "Storm"],
    );
  }
});
