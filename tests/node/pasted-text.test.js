import assert from "node:assert/strict";
import { test } from "node:test";
import { I18n } from "../../web/src/i18n/i18n.ts";
import { extractBoard, extractCode, extractInvitedRoomCode, extractRoomCode } from "../../web/src/net/pasted-text.ts";
import { Fumen } from "../../web/src/sessions/practice/fumen.ts";
import { encodeSquarePages } from "../support/fumen.js";
import { DIST } from "../support/serve.js";

const { default: init, Game } = await import(`${DIST}/engine.js`);
await init();
const i18n = new I18n("en");

/** What people put around a code or a link. */
const SURROUNDINGS = [
  (text) => text,
  (text) => `**${text}**`,
  (text) => `_${text}_`,
  (text) => `look: __${text}__ wow`,
  (text) => `\`${text}\``,
  (text) => `\`\`\`\r\n${text}\r\n\`\`\``,
  (text) => `"${text}"`,
  (text) => `“${text}”`,
  (text) => `「${text}」`,
  (text) => `<${text}>`,
  (text) => `||${text}||`,
  (text) => `(see ${text})`,
  (text) => `[this one](${text})`,
  (text) => `<a href="${text}">mine</a>`,
  (text) => `3,"${text}",opener`,
  (text) => `3;${text};opener`,
  (text) => `opener\t${text}\t95`,
  (text) => `| opener | ${text} | 95 |`,
  (text) => `Try ${text}.`,
  (text) => `Have you seen ${text}? I like it`,
  (text) => `${text} my best run`,
  (text) => `${text}\nnice setup for the second bag`,
  (text) => `> ${text}\n> my best run\n\nwell done`,
  (text) => `\ufeff\u00a0${text}\u00a0thanks`,
  (text) => `\u2068${text}\u2069`,
  (text) => `${text}\n${text}`,
  (text) => `${text}を見て`,
];
/** What apps put inside a long code. */
const wrapLines = (code, separator) => code.replace(/(?!^).{40}/g, `$&${separator}`);
const listBrokenForms = (code) => [
  ...["\r\n", "\n> ", " > > ", "\u00a0", "\u200b", "\u00ad", "%0A"].map((separator) => wrapLines(code, separator)),
  code.replace(/[-_+/]/g, "\\$&"),
  encodeURIComponent(code),
];

function createReplay(inputCount) {
  const game = new Game({ mode: "zen", seed: "paste" });
  for (let index = 0; index < inputCount; index++) game.tap(index % 3 ? "left" : "rotateCw", index * 37 + (index % 11));
  return game.replay();
}
const readReplay = (text) => extractCode(text, "replay", (code) => Game.fromReplay(code).replay());
const readFumen = (text) => extractCode(text, "fumen", (code) => new Fumen(i18n, code));

test("a replay is found in any surroundings", () => {
  const replay = createReplay(300);
  for (const form of [replay, ...listBrokenForms(replay)]) {
    for (const text of [form, `https://example.com/my_game/#replay=${form}`]) {
      for (const surround of SURROUNDINGS) assert.equal(readReplay(surround(text)), replay, surround(text));
    }
  }
  assert.equal(readReplay(`[${replay.slice(0, 20)}…](https://example.com/#replay=${replay})`), replay);
});

test("a fumen is found in any surroundings", () => {
  for (const code of ["v115@bhA8SeAgH", encodeSquarePages(70)]) {
    for (const form of [code, ...listBrokenForms(code), `https://fumen.zui.jp/?${code}#english.js`]) {
      for (const surround of SURROUNDINGS) {
        assert.equal(readFumen(surround(form)).code.replaceAll("?", ""), code.replaceAll("?", ""), surround(form));
      }
    }
  }
});

test("a damaged code is reported, and is not opened in part", () => {
  assert.throws(() => readReplay(`${createReplay(300).slice(0, -1)} my best run`), /damaged/);
  assert.throws(() => readReplay("my best run"), /not a Windfall replay/);
  assert.throws(() => readFumen("v115@bhA8Se nice setup"), /damaged/);
  const lines = wrapLines(encodeSquarePages(400).replaceAll("?", ""), "\n").split("\n");
  assert.throws(() => readFumen([...lines.slice(0, 12), lines[12].slice(1)].join("\n")), /damaged/);
});

test("the search for the end of a code is bounded, and still finds one that is not wrapped", () => {
  const replay = createReplay(300);
  let totalLength = 0;
  const decode = (code) => {
    totalLength += code.length;
    return Game.fromReplay(code).replay();
  };
  assert.equal(extractCode(replay + " word".repeat(100_000), "replay", decode), replay);
  assert.ok(totalLength < 10_000_000);
});

test("a board is found with either spelling of its cells", () => {
  for (const rows of ["XXXX____ll\r\n\r\nXXXXX_XXXX", "####....LL/#####.####", "> xxxx____LL > XXXXX_XXXX"]) {
    for (const text of [rows, `4\n${rows}\n`, `try this:\n\`\`\`\n${rows}\n\`\`\``]) {
      assert.deepEqual(extractBoard(text), ["####....LL", "#####.####"], text);
    }
  }
  for (const text of ["hello", "__________", "XXXX____LL\nXXXXX_XXX", "XXXX?___LL\nXXXXX_XXXX"]) {
    assert.equal(extractBoard(text), undefined, text);
  }
});

test("a room's link or generated code is found in any surroundings", () => {
  for (const surround of SURROUNDINGS) {
    const link = surround("https://example.com/?x=1#room=K7MQ2B");
    assert.deepEqual([extractRoomCode(link), extractInvitedRoomCode(link)], ["K7MQ2B", "K7MQ2B"], link);
    assert.equal(extractInvitedRoomCode(surround("k7mq2b")), "k7mq2b", surround("k7mq2b"));
    assert.equal(extractRoomCode(surround(`https://example.com/#room=${encodeURIComponent("금요일")}`)), "금요일");
  }
  for (const [text, expected] of [
    ["Join me! https://example.com/?room=año-2&x=1#top", "año-2"],
    ["**año-2**.", "año-2"],
    ['"금요일"\t3 players', "금요일"],
    ["K7MQ2B-2", "K7MQ2B-2"],
    ["Room FRIDAY", "FRIDAY"],
    ["room 12", "room 12"],
  ]) {
    assert.equal(extractInvitedRoomCode(text), expected);
  }
});
