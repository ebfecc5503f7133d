import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { CoordinateConverter } from "../../web/src/board/coordinates.ts";

test("y = 0 is the bottom row of the screen, and y = 19 the top of the well", () => {
  const converter = new CoordinateConverter(20, 20);
  assert.deepEqual(converter.toScreen(0, 0), [0, 380]);
  assert.deepEqual(converter.toScreen(9, 19), [180, 0]);
  assert.deepEqual(converter.toScreen(0, 10), [0, 180]);
});

test("grid to screen and back is the identity, from anywhere in the cell", () => {
  const part = fc.double({ min: 0, max: 0.99, noNaN: true });
  const inputs = [fc.integer({ min: 4, max: 200 }), fc.constantFrom(20, 22, 24), fc.nat(9), fc.nat(23), part, part];
  const holds = (cell, rows, x, y, across, down) => {
    const converter = new CoordinateConverter(cell, rows);
    const [left, top] = converter.toScreen(x, y % rows);
    assert.deepEqual(converter.toGrid(left + across * cell, top + down * cell), [x, y % rows]);
  };
  fc.assert(fc.property(...inputs, holds), { seed: 1, numRuns: 500 });
});

test("what is off the grid is nothing or an error, never clamped", () => {
  const converter = new CoordinateConverter(20, 22);
  for (const point of [
    [-1, 5],
    [200, 5],
    [5, -1],
    [5, 440],
  ])
    assert.equal(converter.toGrid(...point), undefined);
  for (const cell of [
    [-1, 0],
    [10, 0],
    [0, -1],
    [0, 22],
  ])
    assert.throws(() => converter.toScreen(...cell), RangeError);
});
