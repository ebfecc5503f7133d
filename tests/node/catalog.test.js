import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { parseAst } from "rolldown/parseAst";
import modesCatalog from "../../web/src/i18n/en/modes.ts";
import versusCatalog from "../../web/src/i18n/en/versus.ts";
import { I18n } from "../../web/src/i18n/i18n.ts";

const SOURCE_DIRECTORY = new URL("../../web/src/", import.meta.url);
/** `KeyboardEvent.key` and `.code` values that look like words. */
const KEY_NAMES = /^(Enter|Escape|Space|Tab|Meta|Delete|Shift|Control|Alt|Left|Right|Key|Digit|Numpad)$/;
/** A capitalised word, or a common English word between others. */
const PROSE = /^[A-Z][a-z]{2,}([ .!…:]|$)|^[A-Z]{4,}( [A-Z]+)*!?$|\w (the|a|is|are|not|of|to|and|be) \w/;

function* listStrings(node) {
  if (node?.type === "Literal" && typeof node.value === "string") yield node.value;
  else if (node?.type === "TemplateElement") yield node.value.cooked;
  // A `RangeError` reports a programming error, and no player sees it.
  else if (node?.callee?.name === "RangeError") return;
  else if (node && typeof node === "object") for (const child of Object.values(node)) yield* listStrings(child);
}

function findProse(source) {
  const isData = (text) => KEY_NAMES.test(text) || /^[IOTSZJL]+$|^[BCDFGHJKLMNPQRSTVWXZ]+$/.test(text);
  return [...listStrings(parseAst(source, { lang: "ts" }))].filter((text) => PROSE.test(text) && !isData(text));
}

test("no file outside the catalog has English text", () => {
  assert.deepEqual(findProse('button("Play", f); show(`this is not a fumen`); f("Enter", "panel hold")'), [
    "Play",
    "this is not a fumen",
  ]);
  // engine.js has no page. Like the wasm's own errors, its two are for programmers.
  const paths = readdirSync(SOURCE_DIRECTORY, { recursive: true }).filter((path) =>
    /^(?!i18n.en|embed.engine).*\.ts$/.test(path),
  );
  assert.ok(paths.length > 50);
  const found = paths.flatMap((path) =>
    findProse(readFileSync(new URL(path, SOURCE_DIRECTORY), "utf8")).map((text) => `${path}: ${text}`),
  );
  assert.deepEqual(found, []);
});

test("counts, places and numbers follow the locale's rules", () => {
  const english = new I18n("en");
  assert.deepEqual([0, 1, 1200].map(english.getMessages(modesCatalog).lineCount), ["0 lines", "1 line", "1,200 lines"]);
  const { place } = english.getMessages(versusCatalog);
  assert.deepEqual([1, 2, 3, 4, 11, 12, 13].map(place), ["1st", "2nd", "3rd", "4th", "11th", "12th", "13th"]);

  const forms = { one: "# one", few: "# few", many: "# many", other: "# other" };
  const russian = new I18n("ru");
  assert.deepEqual(
    [21, 3, 5].map((count) => russian.formatPlural(count, forms)),
    ["21 one", "3 few", "5 many"],
  );
  assert.deepEqual([new I18n("de").formatInteger(12_345), new I18n("de").formatDecimal(1.5)], ["12.345", "1,50"]);
});
