/** Finds replays, fumens, boards and room codes in the text that people paste: links, chat markup, tables and prose. */
import { CODE_ALPHABET } from "./room-address";

/** `run` matches the data after `tag`. It admits the white space and quote markers of wrapped lines. */
const CODE_SYNTAXES = {
  replay: {
    tag: /WF[1-9]\./,
    run: /^[\w\s>-]*/,
    damageCode: "replayChecksumMismatch",
    maxWordLength: Number.POSITIVE_INFINITY,
  },
  fumen: {
    tag: /[vmd]1[0-2][05]@/i,
    run: /^[A-Za-z\d+/?\s>]*/,
    damageCode: "fumenDamaged",
    // With no checksum, a damaged line that was taken for a word would drop pages unnoticed.
    maxWordLength: 24,
  },
};
type CodeKind = keyof typeof CODE_SYNTAXES;

/** A Markdown link can show a shortened copy of its code before the whole one. */
const MAX_TAG_COUNT = 8;
/** The characters that are passed to a decoder, in search of the end of one code, before the search stops. */
const SEARCH_BUDGET = 8_000_000;
/** Soft hyphens, zero-width characters and direction marks, which apps insert to wrap or isolate a link. */
const INVISIBLE_CHARACTERS = /[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g;
const BOARD_ROW = /^[_.#XIOTSZJL]{10}$/i;
/** These scripts put no space between a code and the rest of the sentence. */
const UNSPACED_SCRIPTS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u.source;
const GENERATED_ROOM_CODE = new RegExp(`^(_*)([${CODE_ALPHABET}]{6})(?:\\1$|${UNSPACED_SCRIPTS})`, "iu");
/** A generated or percent-encoded code ends where unencoded text of those scripts begins. */
const UNSPACED_ROOM_LINK = new RegExp(`room=(?:[${CODE_ALPHABET}]{6}|[\\w-]*%[\\w%-]+)(?=${UNSPACED_SCRIPTS})`, "u");

/** Undoes the escapes of URLs, Markdown and JSON. An invalid escape stays as it is. */
function unescapeText(text: string): string {
  return text
    .replace(/(?:%[\dA-F]{2}){1,400}/gi, (escapes) => new URLSearchParams(`=${escapes}`).get("") ?? "")
    .replace(/\\([-_+/.#])/g, "$1")
    .replace(INVISIBLE_CHARACTERS, "");
}

/** The strings that may be the data of a code, given that words may follow it. Longest first. */
function* listCandidates(run: string, maxWordLength: number): Generator<string> {
  const segments = run.split(/[\s>]+/).filter(Boolean);
  let data = segments.join("");
  let remainingBudget = SEARCH_BUDGET;
  for (;;) {
    yield data;
    // The underscores of Markdown's emphasis are in base64url's alphabet.
    for (const count of [1, 2, 3]) if (data.endsWith("_".repeat(count))) yield data.slice(0, -count);
    const word = segments.pop() ?? "";
    if (!segments.length || word.length > maxWordLength) return;
    remainingBudget -= data.length;
    // The last candidate is the commonest: a code that was not wrapped.
    if (remainingBudget < 0) segments.length = 1;
    data = remainingBudget < 0 ? segments.join("") : data.slice(0, -word.length);
  }
}

export function hasCode(text: string, kind: CodeKind): boolean {
  return CODE_SYNTAXES[kind].tag.test(unescapeText(text));
}

/**
 * Returns `decode` of the first intact code of `kind` in `text`. `decode` reports a wrong guess at the code's end by
 * an error with the syntax's `damageCode`. If `text` has no tag, `decode` gets it unchanged, and names the fault.
 */
export function extractCode<Result>(text: string, kind: CodeKind, decode: (code: string) => Result): Result {
  const { tag, run, damageCode, maxWordLength } = CODE_SYNTAXES[kind];
  // `watch()` can be passed anything.
  let rest = typeof text === "string" ? unescapeText(text) : "";
  let firstError: unknown;
  for (let tagCount = 0; tagCount < MAX_TAG_COUNT; tagCount++) {
    const match = tag.exec(rest);
    if (!match) break;
    rest = rest.slice(match.index + match[0].length);
    for (const data of listCandidates(run.exec(rest)?.[0] ?? "", maxWordLength)) {
      try {
        return decode(match[0] + data);
      } catch (error) {
        if ((error as { code?: string }).code !== damageCode) throw error;
        firstError ??= error;
      }
    }
  }
  if (firstError) throw firstError;
  return decode(text);
}

/** The first run of rows of ten cells, such as `XXXX___LLL`, as the rows of a `Position`. `X` is ordinary garbage. */
export function extractBoard(text: string): string[] | undefined {
  const words = unescapeText(text).split(/[\s/>`"',;|*[\]]+/);
  const start = words.findIndex((word) => BOARD_ROW.test(word));
  if (start < 0) return undefined;
  const end = words.findIndex((word, index) => index > start && !BOARD_ROW.test(word));
  const rows = words.slice(start, end < 0 ? undefined : end);
  // A row with a missing or extra cell must not leave the rest to open as the whole board.
  const hasDamagedRow = [words[start - 1], words[end]].some(
    (word = "") => word.length < 15 && /([_.#X].*){4}/.test(word),
  );
  const board = rows.map((row) => row.toUpperCase().replaceAll("_", ".").replaceAll("X", "#"));
  return !hasDamagedRow && board.some((row) => row !== "..........") ? board : undefined;
}

/** The code of a room link in `text`, or else `text` without the punctuation around it. */
export function extractRoomCode(text: string): string {
  const unescaped = unescapeText(text.replace(UNSPACED_ROOM_LINK, "$& "));
  const [, linkCode] = /(?:^|[?#&])room=\s*([\p{L}\p{M}\p{N}_-]*)/iu.exec(unescaped) ?? [];
  if (linkCode !== undefined) {
    const [, emphasis = ""] = /(?:^|\s)(_+)https?:/.exec(unescaped) ?? [];
    return linkCode.endsWith(emphasis) ? linkCode.slice(0, linkCode.length - emphasis.length) : linkCode;
  }
  const [firstCell = ""] = unescaped.trim().split(/[\t\r\n]/);
  return /[\p{L}\p{N}_-](?:.*[\p{L}\p{M}\p{N}_-])?/u.exec(firstCell)?.[0] ?? "";
}

/** The same for a message that a player pastes, which may have a generated code among other words. */
export function extractInvitedRoomCode(text: string): string {
  const words = unescapeText(text).split(/[^\p{L}\p{M}\p{N}_-]+/u);
  const [generatedCode] = /room=/i.test(text) ? [] : words.flatMap((word) => GENERATED_ROOM_CODE.exec(word)?.[2] ?? []);
  // The lobby's heading is a word and the code, and players copy all of it.
  return generatedCode ?? extractRoomCode(text.replace(/^\s*room\s+(?=\w{6}\s*$)/i, ""));
}
