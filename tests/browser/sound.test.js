import assert from "node:assert/strict";
import { test } from "node:test";
import {
  emulatePhone,
  getButton,
  pressKeys,
  startGame,
  topOut,
  useBrowser,
  waitForGameTime,
  withSettings,
} from "../support/browser.js";
import { PERFECT_CLEAR, T_SPIN_DOUBLE } from "../support/positions.js";

const fixture = useBrowser();

/** Keeps each audio context and each note, and taps what reaches the speakers. */
function recordAudio() {
  Object.assign(window, { contexts: [], notes: [] });
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      contexts.push(this);
      this.tap = new AnalyserNode(this, { fftSize: 32768 });
      Object.defineProperty(this, "destination", { value: this.tap });
    }
  };
  const { setValueAtTime } = AudioParam.prototype;
  AudioParam.prototype.setValueAtTime = function (hertz, at) {
    notes.push({ hertz: Math.round(hertz), at });
    return setValueAtTime.call(this, hertz, at);
  };
  window.peak = () => {
    const samples = new Float32Array(32768);
    contexts[0]?.tap.getFloatTimeDomainData(samples);
    return Math.max(...samples.map(Math.abs));
  };
}

const withAudioRecorder = (settings) => ({ before: `${withSettings(settings)} (${recordAudio})()` });

async function recordNotes(page, ...keys) {
  await page.evaluate(() => notes.splice(0));
  await pressKeys(page, ...keys);
  return page.evaluate(() => notes.map(({ hertz }) => hertz));
}

test("an embed is silent until it is played, and a muted one stays silent", async () => {
  for (const [attribute, expected] of [
    ["", 1],
    ["data-muted", 0],
  ]) {
    const page = await fixture.embed(
      `<body><script src=GAME/windfall.js data-embed data-autostart ${attribute}></script>`,
      withAudioRecorder({}),
    );
    await page.waitForFunction(() => game.state.time >= 1000);
    assert.equal(await page.evaluate(() => contexts.length), 0);
    await page.locator(".cells").click();
    await pressKeys(page, "Space");
    if (expected) await page.waitForFunction(() => contexts.length);
    else await waitForGameTime(page, 1000);
    assert.equal(await page.evaluate(() => contexts.length), expected);
  }
});

test("a game that a page starts opens its sound ahead, and is silent until the first key", async () => {
  const page = await fixture.open(withAudioRecorder({}));
  await startGame(page, { mode: "sprint" });
  await page.waitForFunction(() => contexts.length && game.state.time > 500);
  assert.deepEqual(await page.evaluate(() => [contexts[0].state, notes.length]), ["suspended", 0]);
  await pressKeys(page, "ArrowLeft");
  await page.waitForFunction(() => peak() > 0.01);
});

test("every kind of moment has a sound of its own", async () => {
  const page = await fixture.open(withAudioRecorder({ music: 0 }));
  const row = (count) => Array(count).fill("###....###");
  const moments = [
    [{}, "ArrowLeft"],
    [{ queue: "T" }, "ArrowUp"],
    [{}, "KeyC"],
    [{}, "Space"],
    [{ board: row(2), queue: "I" }, "Space"],
    [{ board: ["#.........", "III....III"], queue: "I" }, "Space"],
    [{ board: Array(4).fill("##########") }, "Space"],
    [{ board: Array(10).fill("##########") }, "Space"],
    [PERFECT_CLEAR, "Space"],
    [T_SPIN_DOUBLE, "ArrowUp", "Space"],
    [{ board: Array(20).fill("#########.") }, "Space"],
  ];
  await pressKeys(page, "Enter");
  await page.waitForFunction(() => contexts.length);
  const sounds = [];
  for (const [position, ...keys] of moments) {
    await startGame(page, { position, seed: "sound" });
    sounds.push(`${await recordNotes(page, ...keys)}`);
  }
  assert.equal(new Set(sounds.filter(Boolean)).size, moments.length, sounds.join("\n"));
});

test("the back-to-back cue rises with the chain", async () => {
  const page = await fixture.open(withAudioRecorder({ music: 0 }));
  await startGame(page, { mode: "modern", position: { board: Array(17).fill("#####.####"), queue: "IIII" } });
  await pressKeys(page, "KeyQ");
  await page.waitForFunction(() => contexts.length);
  const tops = [];
  for (let quads = 0; quads < 4; quads++) {
    await pressKeys(page, "ArrowUp");
    tops.push((await recordNotes(page, "Space")).at(-2));
  }
  assert.ok(tops[1] < tops[2] && tops[2] < tops[3], `${tops}`);
});

test("the tune is heard without clipping, quickens with danger, and stops with the game", async () => {
  const beats = [];
  for (const height of [0, 16]) {
    const page = await fixture.open(withAudioRecorder({ effects: 0, music: 100 }));
    await startGame(page, { position: { board: Array(height).fill("#.........") } });
    await pressKeys(page, "KeyQ");
    await page.waitForFunction(() => peak() > 0.1);
    assert.ok((await page.evaluate(() => peak())) < 1);
    beats.push(await page.evaluate(() => notes.at(-1).at - notes.at(-2).at || notes.at(-1).at - notes.at(-3).at));
    await topOut(page);
    await page.waitForFunction(() => contexts[0].state === "suspended");
  }
  assert.ok(beats[1] < beats[0] * 0.7, `${beats}`);
});

test("sound is back on the first tap after a phone took it away", async () => {
  const page = await fixture.open({ ...emulatePhone(), ...withAudioRecorder({}) });
  await getButton(page, "Play").tap();
  await page.waitForFunction(() => contexts[0]?.state === "running");
  await page.evaluate(() => contexts[0].suspend());
  await getButton(page, "Left").tap();
  await page.waitForFunction(() => contexts[0].state === "running");
  await page.evaluate(() => game.remove());
  await page.waitForFunction(() => contexts[0].state === "closed");
});
