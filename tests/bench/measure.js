// What the benchmarks share.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DIST } from "../support/serve.js";

/** This checkout and, if `BASELINE` is the path of another that has been built, that one too. */
export const BUILDS = [
  { suffix: "", root: ".", dist: DIST },
  ...(process.env.BASELINE
    ? [{ suffix: " (baseline)", root: process.env.BASELINE, dist: join(process.env.BASELINE, "dist") }]
    : []),
];

export const percentile = (values, part) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * part))];
export const median = (values) => percentile(values, 0.5);
export const roundFigure = (value) => Number(value.toPrecision(3));

/** Seeded replays at a person's pace: `sprint`, `marathon`, `dice`, `hour` and `tenHours`. */
export function generateSampleGames(root = ".") {
  const command = ["run", "-q", "--release", "-p", "windfall-core", "--example", "sample_games"];
  return JSON.parse(execFileSync("cargo", command, { cwd: root, maxBuffer: 1 << 24 }));
}

/** Gives a function that measures the main thread's CPU milliseconds for each second of some work. */
export async function createCpuMeter(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  return async (work) => {
    const [before, begun] = [await busy(), performance.now()];
    await work();
    return (((await busy()) - before) * 1e6) / (performance.now() - begun);
  };
}

const STEERING = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowLeft", "ArrowDown", "ArrowRight"];

/** About ten keys a second, of which every tenth is a hard drop. */
export async function playKeys(page, count = 40) {
  for (let key = 0; key < count; key++) {
    await page.keyboard.press(key % 10 === 9 ? "Space" : STEERING[key % STEERING.length], { delay: 40 });
    await sleep(60);
  }
}
