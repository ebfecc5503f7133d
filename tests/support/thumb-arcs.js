// A seeded model of a thumb on a touch screen. Lengths are in CSS pixels, and times in milliseconds.
import { hash } from "node:crypto";
import { Stroke } from "../../web/src/input/stroke.ts";

/** Returns a function that draws uniformly from `min` to `max`, by hashing `seed` and a counter. */
function createRandom(seed) {
  let drawCount = 0;
  return (min, max) => min + ((max - min) * hash("sha1", `${seed}:${drawCount++}`, "buffer").readUInt32BE()) / 2 ** 32;
}

/** Each maps the fraction of a movement's duration to the fraction of its length. */
export const PROFILES = {
  steady: (t) => t,
  accelerating: (t) => t ** 2,
  decelerating: (t) => 1 - (1 - t) ** 3,
  /** The minimum-jerk profile of an aimed movement. */
  aimed: (t) => t ** 3 * (10 - 15 * t + 6 * t ** 2),
};

/**
 * Samples consecutive movements every `intervalMs`. Each is an arc that ends `dx` and `dy` from its start, and whose
 * direction at each end differs from its chord's by `bendDegrees`. As in a browser, a finger at rest gives no samples.
 */
export function sampleMovements(movements, intervalMs = 16, getNoise = () => 0) {
  const samples = [{ x: 0, y: 0, time: 0 }];
  let origin = samples[0];
  for (const { dx = 0, dy = 0, durationMs, bendDegrees = 0, profile = PROFILES.steady } of movements) {
    const stepCount = dx || dy ? Math.ceil(durationMs / intervalMs) : 0;
    for (let step = 1; step <= stepCount; step++) {
      const along = profile(step / stepCount);
      const across = Math.tan((bendDegrees * Math.PI) / 180) * along * (1 - along);
      samples.push({
        x: origin.x + dx * along - dy * across + getNoise(),
        y: origin.y + dy * along + dx * across + getNoise(),
        time: origin.time + (durationMs * step) / stepCount,
      });
    }
    origin = { x: origin.x + dx, y: origin.y + dy, time: origin.time + durationMs };
  }
  return [...samples, { ...samples.at(-1), time: origin.time }];
}

/** The net shift in columns and the final action of a stroke. The last of `samples` is the release. */
export function recognizeStroke([start, ...samples], stepLength) {
  const buttons = [];
  const stroke = new Stroke(start, stepLength, (button) => buttons.push(button));
  for (const sample of samples.slice(0, -1)) stroke.move(sample);
  const isTap = stroke.end(samples.at(-1));
  const countButton = (name) => buttons.filter((button) => button === name).length;
  const action = isTap ? "tap" : buttons.find((button) => button === "hardDrop" || button === "hold");
  return { shift: countButton("right") - countButton("left"), action, softDropCount: countButton("softDrop") };
}

const pickItem = (random, items) => items[Math.floor(random(0, items.length))];
const createPause = (durationMs) => ({ durationMs });

function createVerticalMovement(random, dy, maxTiltDegrees, durationMs, profiles) {
  const dx = dy * Math.tan((random(-maxTiltDegrees, maxTiltDegrees) * Math.PI) / 180);
  return { dx, dy, durationMs, bendDegrees: random(-20, 20), profile: pickItem(random, profiles) };
}

function createFlick(random, direction = 1) {
  const length = random(60, 240);
  const durationMs = random(50, Math.min(170, length * 1.3));
  return createVerticalMovement(random, direction * length, 32, durationMs, Object.values(PROFILES));
}

/** A drag that ends well inside the column `shift` columns away, as a player who watches the ghost does. */
function createDrag(random, shift, stepLength) {
  const dx = (shift + Math.sign(shift) * random(0.25, 0.6)) * stepLength;
  const durationMs = random(60, 250) + Math.abs(dx) * random(0.5, 3);
  return { dx, dy: dx * random(-0.3, 0.3), durationMs, bendDegrees: random(-15, 15), profile: PROFILES.aimed };
}

/** Each kind of stroke returns its movements, and the `shift` and `action` that the player intends. */
export const STROKE_KINDS = {
  tap: (random) => ({
    movements: [{ dx: random(-5, 5), dy: random(-5, 5), durationMs: random(30, 250) }],
    action: "tap",
  }),
  flick: (random) => ({ movements: [createPause(random(0, 60)), createFlick(random)], action: "hardDrop" }),
  "flick that slows": (random) => {
    const flick = createFlick(random);
    const tail = { dx: flick.dx * random(0, 0.1), dy: flick.dy * random(0, 0.1), durationMs: random(40, 150) };
    return { movements: [flick, tail], action: "hardDrop" };
  },
  "flick up": (random) => ({ movements: [createFlick(random, -1)], action: "hold" }),
  drag: (random, shift, stepLength) => ({ movements: [createDrag(random, shift, stepLength)], shift }),
  "drag, then flick": (random, shift, stepLength) => ({
    movements: [createDrag(random, shift, stepLength), createPause(random(0, 250)), createFlick(random)],
    shift,
    action: "hardDrop",
  }),
  "soft drop": (random) => {
    const length = random(60, 350);
    const durationMs = Math.max(300, length / random(0.15, 0.8));
    return { movements: [createVerticalMovement(random, length, 12, durationMs, [PROFILES.steady, PROFILES.aimed])] };
  },
  "soft drop, then drag": (random, shift, stepLength) => ({
    movements: [
      createVerticalMovement(random, random(60, 250), 12, random(350, 700), [PROFILES.aimed]),
      createPause(random(0, 200)),
      createDrag(random, shift, stepLength),
    ],
    shift,
  }),
  "flick, cancelled by resting": (random) => ({ movements: [createFlick(random), createPause(random(300, 800))] }),
};

/** A stroke of `kind`, sampled at 60 or 120 Hz with sensor noise, and the result that the player intends. */
export function generateStroke(kind, seed) {
  const random = createRandom(`${kind}:${seed}`);
  const stepLength = random(18, 34);
  const columnCount = pickItem(random, [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5]);
  const { movements, shift = 0, action } = STROKE_KINDS[kind](random, columnCount, stepLength);
  const samples = sampleMovements(movements, pickItem(random, [8.3, 16.7]), () => random(-0.5, 0.5));
  return { samples, stepLength, expected: { shift, action } };
}
