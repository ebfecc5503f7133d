import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { encoder, Field } from "tetris-fumen";
import { I18n } from "../../web/src/i18n/i18n.ts";
import { Fumen, formatFumen } from "../../web/src/sessions/practice/fumen.ts";
import { encodeSquarePages } from "../support/fumen.js";

const i18n = new I18n("en");
const decode = (pages) => new Fumen(i18n, encoder.encode(pages));
const showPiece = (type, x, y, lock, rotation = "spawn") => ({ operation: { type, rotation, x, y }, flags: { lock } });

test("an exported position is imported unchanged", () => {
  const position = { board: ["######....", "JJJ#####.."], queue: "TIO", hold: "L" };
  assert.deepEqual(new Fumen(i18n, formatFumen(i18n, position)).getPosition(0), position);
});

test("every page that the library encodes is read", () => {
  const row = fc.stringMatching(/^[_XIOTSZJL]{9}$/).map((cells) => `${cells}_`);
  const page = fc.record({ row, comment: fc.string({ unit: "grapheme" }) }, { requiredKeys: [] });
  const check = (pages) => {
    const fumen = decode(pages.map(({ row, comment }) => ({ comment, field: row && Field.create(row) })));
    assert.equal(fumen.pageCount, pages.length);
    for (const [index, { row }] of pages.entries()) {
      if (row)
        assert.equal(fumen.getPosition(index).board[0] ?? "..........", row.replaceAll("_", ".").replaceAll("X", "#"));
    }
  };
  fc.assert(fc.property(fc.array(page, { minLength: 1 }), check), { seed: 1 });
});

test("version 110 has two rows fewer", () => {
  const fumen = new Fumen(i18n, "v110@7eAA4G");
  assert.deepEqual([fumen.pageCount, fumen.getPosition(0).board], [1, []]);
});

test("5,000 pages open, and more are refused before they are built", () => {
  const fumen = new Fumen(i18n, encodeSquarePages(5000));
  assert.deepEqual(fumen.getPosition(4999), { board: ["OOOOOOOO..", "OOOOOOOO.."], queue: "O" });
  assert.equal(fumen.getPosition(0).queue.length, 200);
  assert.throws(() => new Fumen(i18n, encodeSquarePages(5001)), /at most 5,000 pages, and this has 5,001/);
  assert.throws(() => new Fumen(i18n, `v115@${`vh/${"AgH".repeat(64)}`.repeat(10_000)}`), /this has 640,000/);
  assert.throws(() => new Fumen(i18n, `v115@${"A".repeat(2_000_001)}`), /limit is 2,000,000 characters/);
  assert.throws(() => new Fumen(i18n, encodeSquarePages(10).slice(0, -1)), /cut short at page 10/);
});

test("a piece that is shown but not locked starts where it is shown, and is dealt once", () => {
  const fumen = decode([
    showPiece("T", 4, 10, false),
    showPiece("T", 0, 5, false, "right"),
    showPiece("T", 0, 1, true, "right"),
    showPiece("S", 5, 0, false),
    showPiece("O", 8, 0, true),
  ]);
  assert.deepEqual(fumen.getPosition(0), { board: [], queue: "SO", active: { piece: "T", rotation: 0, x: 3, y: 10 } });
  assert.deepEqual(fumen.getPosition(1).active, { piece: "T", rotation: 1, x: 0, y: 4 });
  assert.deepEqual(fumen.getPosition(2), { board: [], queue: "TSO" });
  assert.equal(fumen.getPosition(3).active.piece, "S");
});

test("in a quiz, a shown piece comes into play by a hold where it can", () => {
  for (const [comment, expected] of [
    ["#Q=[S](T)OZ", ["OZ", "S"]],
    ["#Q=[T](S)OZ", ["OZ", "S"]],
    ["#Q=[](S)TZ", ["Z", "S"]],
    ["#Q=[L](S)OZ", ["SOZ", "L"]],
  ]) {
    const { active, queue, hold } = decode([{ ...showPiece("T", 4, 0, false), comment }]).getPosition(0);
    assert.deepEqual([active.piece, queue, hold], ["T", ...expected], comment);
  }
});
