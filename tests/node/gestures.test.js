import assert from "node:assert/strict";
import { test } from "node:test";
import { generateStroke, PROFILES, recognizeStroke, STROKE_KINDS, sampleMovements } from "../support/thumb-arcs.js";

/** The recognizer's thresholds were tuned on seeds 0 to 999. */
const [FIRST_SEED, SEED_COUNT] = [100_000, 2000];
const STEP_LENGTH = 28;

const recognizeMovements = (movements, intervalMs) =>
  recognizeStroke(sampleMovements(movements, intervalMs), STEP_LENGTH);

for (const kind of Object.keys(STROKE_KINDS)) {
  test(`generated thumb arcs: ${kind}`, (t) => {
    const counts = { wrongColumn: 0, missedAction: 0, unintendedAction: 0 };
    for (let seed = FIRST_SEED; seed < FIRST_SEED + SEED_COUNT; seed++) {
      const { samples, stepLength, expected } = generateStroke(kind, seed);
      const { shift, action } = recognizeStroke(samples, stepLength);
      if (shift !== expected.shift) counts.wrongColumn++;
      if (action !== expected.action) counts[action ? "unintendedAction" : "missedAction"]++;
    }
    t.diagnostic(`of ${SEED_COUNT}: ${JSON.stringify(counts)}`);
    assert.equal(counts.unintendedAction, 0);
    assert.ok(counts.wrongColumn <= SEED_COUNT * 0.01, `${counts.wrongColumn} in a wrong column`);
    assert.ok(counts.missedAction <= SEED_COUNT * 0.03, `${counts.missedAction} missed`);
  });
}

test("a flick of 156 px down and 90 px left in 110 ms drops in the ghost's column, straight or curved", () => {
  for (const [name, profile] of Object.entries(PROFILES)) {
    for (const bendDegrees of [-40, -20, 0, 15, 25]) {
      for (const intervalMs of [8, 16, 30]) {
        const movement = { dx: -90, dy: 156, durationMs: 110, bendDegrees, profile };
        const { shift, action } = recognizeMovements([movement], intervalMs);
        assert.deepEqual([shift, action], [0, "hardDrop"], `${name}, ${bendDegrees}°, every ${intervalMs} ms`);
      }
    }
  }
});

test("a flick that slows at its end is a hard drop", () => {
  const slowing = { dy: 220, durationMs: 260, profile: PROFILES.decelerating };
  assert.equal(recognizeMovements([slowing]).action, "hardDrop");
  const tail = { dy: 20, durationMs: 150 };
  assert.equal(recognizeMovements([{ dy: 150, durationMs: 70 }, tail]).action, "hardDrop");
});

test("a drag of 250 px in 350 ms is a soft drop of a row for each cell", () => {
  for (const profile of [PROFILES.steady, PROFILES.aimed]) {
    for (const intervalMs of [8, 16, 90]) {
      const result = recognizeMovements([{ dy: 250, durationMs: 350, profile }], intervalMs);
      assert.deepEqual(result, { shift: 0, action: undefined, softDropCount: 8 });
    }
  }
});

test("a drag that returns to its start leaves the piece there, and a long press is no tap", () => {
  const movements = [100, -100].map((dx) => ({ dx, durationMs: 150 }));
  assert.deepEqual(recognizeMovements(movements), { shift: 0, action: undefined, softDropCount: 0 });
  assert.equal(recognizeMovements([{ durationMs: 2000 }]).action, undefined);
});
