import type { Piece } from "../../wasm";
import type { Advice, Goal, UnsolvableReason } from "../../wasm/bot";
import type { I18n } from "../i18n";

const drills: Record<Goal, { name: string; goal: string; description: string }> = {
  perfectClear: { name: "Perfect clear", goal: "a perfect clear", description: "Empty the well with 3 to 5 pieces" },
  spinDouble: {
    name: "T-spin double",
    goal: "a T-spin double",
    description: "Finish the slot, then turn the T into it",
  },
  spinTriple: {
    name: "T-spin triple",
    goal: "a T-spin triple",
    description: "Finish the slot, then kick the T under its roof",
  },
};

const unsolvableReasons: Record<UnsolvableReason, string> = {
  tooTall: "No perfect clear within 4 lines: the stack is taller than that.",
  solidGarbage: "No perfect clear: solid garbage never clears.",
  cellCount: "No perfect clear within 4 lines: the empty cells don't divide by 4.",
  tooFewPieces: "A perfect clear needs more pieces than are in view.",
  noSolutionInView: "No perfect clear within 4 lines with the pieces in view.",
  noSolution: "No perfect clear within 4 lines with these pieces.",
  noSpin: "The T-spin can't be made from here. Undo to try again.",
};

function formatAdvice(i18n: I18n, advice: Advice): string {
  switch (advice.kind) {
    case "none":
      return "Take your time: pieces wait until you drop them.";
    case "finesse": {
      const used = i18n.formatPlural(advice.used, { one: "# key", other: "# keys" });
      const fewest = advice.keys.filter(({ button }) => button !== "softDrop").length;
      return `Finesse: that took ${used}, and ${fewest ? `${fewest} would do:` : "needed none."}`;
    }
    case "step": {
      const { goal, number, count, piece, keys } = advice;
      const heading = goal ? `${drills[goal].name} ${number}/${count}` : "Hint";
      if (!keys.length) return `${heading}: the ${piece} is out of reach. Undo first.`;
      // On a small phone, a step's heading leaves room only for the piece's letter.
      return goal ? `${heading}:\u00a0${piece}` : `${heading}: ${piece} piece`;
    }
    case "unsolvable":
      return unsolvableReasons[advice.reason];
    case "limitReached":
      return "The search was cut off, so there may still be a way.";
    case "drill":
      return `Drill: make ${drills[advice.goal].goal} within ${i18n.formatPlural(advice.pieces, { one: "# piece", other: "# pieces" })}.`;
    case "solved":
      return `${drills[advice.goal].name}. Well played!`;
    case "missed":
      return "Not this time. Try again, or press Solve to be shown.";
    case "toppedOut":
      return "No room for the next piece. Undo, or paint some away.";
  }
}

export default (i18n: I18n) => ({
  toolbar: "Practice tools",
  tools: {
    undo: "Undo",
    redo: "Redo",
    hint: "Hint",
    solve: "Solve",
    drills: "Drills",
    paint: "Paint",
    open: "Open",
    share: "Share",
    pieces: "Pieces",
    clear: "Clear",
    done: "Done",
    eraser: "Eraser",
  },
  advice: (advice: Advice) => formatAdvice(i18n, advice),
  actions: { playStep: "Play it", retry: "Try again", nextDrill: "Next drill", lookAhead: "Look ahead" },
  heldKey: "long",
  heldKeyLabel: (command: string) => `long ${command}`,
  newBoard: "New board",
  finesseTips: "Finesse tips",
  drills,
  drillsDescription: "Each is new, and each can be solved.",
  openTitle: "Open a board",
  openDescription: "Paste a fumen, a Windfall link, or rows such as XXXXXX____. Undo brings your own board back.",
  notFruit: "Practice is for Fruit, and this is a game of Dice",
  openField: "Fumen or link",
  import: "Import",
  paintings: "Boards you painted",
  paintingLabel: (number: number) => `Painted board ${number}`,
  replayOpened: "This is the start of that replay, with its pieces. Undo brings your board back.",
  noPosition: "this is neither a fumen (v115@…), a Windfall link, nor a board in rows of 10 cells",
  page: (number: number, count: number) =>
    `Page\u00a0${i18n.formatInteger(number)} of\u00a0${i18n.formatInteger(count)}`,
  previousPage: "Previous page",
  nextPage: "Next page",
  goToPage: "Go to a page",
  pageField: (count: number) => `Page, from 1 to ${i18n.formatInteger(count)}`,
  invalidPage: (count: number) => `the page must be a number from 1 to ${i18n.formatInteger(count)}`,
  go: "Go",
  shareTitle: "Share this board",
  shareDescription: "Each holds the board and its pieces. Nothing is uploaded.",
  shareFormats: {
    link: { label: "Position link", copy: "Copy link" },
    fumen: { label: "Position fumen", copy: "Copy fumen" },
  },
  noFumen: (cause: string) => `There is no fumen: ${cause}.`,
  fruits: {
    I: "Banana",
    O: "Orange",
    T: "Apple",
    S: "Strawberry",
    Z: "Kiwi",
    J: "Grapes",
    L: "Pineapple",
  } satisfies Record<Piece, string>,
  plainCell: "Plain",
  solidGarbageCell: "Solid garbage",
  emptyCell: "empty",
  cursorAnnouncement: (column: number, row: number, cell: string) => `Column ${column}, row ${row}: ${cell}`,
  brush: "Brush",
  paintByTouch: "Drag over the well to paint. Start on the same fruit to rub out.",
  paintByKeys: "Drag to paint; right-click rubs out. Or use the arrows and Space, and 1 to 9 for the brush.",
  paintPrompt: "Drag over the well to paint",
  queue: "Queue",
  queueDescription: "Type it, or tap pieces to begin a new one. The first is in play, and shuffled bags follow.",
  queuePlaceholder: "Random bags",
  invalidPiece: (letter: string) => `the queue takes only the letters I O T S Z J L, not "${letter}"`,
  queueTooLong: (limit: number) => `the queue takes at most ${i18n.formatInteger(limit)} pieces`,
  addPiece: (piece: Piece) => `Add ${piece}`,
  removePiece: "Remove the last piece",
  hold: "Hold",
  holdPiece: (piece: Piece | undefined) => `Hold ${piece ?? "none"}`,
  noPiece: "None",
  save: "Save",
  fumenErrors: {
    tooLong: (limit: number) => `this fumen is too long: the limit is ${i18n.formatInteger(limit)} characters`,
    version: (version: string) => `this fumen is of version ${version}: only 110 and 115 can be read`,
    damaged: (pageNumber: number) => `this fumen is damaged or cut short at page ${i18n.formatInteger(pageNumber)}`,
    pageCount: (count: number, limit: number) =>
      `a fumen may have at most ${i18n.formatInteger(limit)} pages, and this has ${i18n.formatInteger(count)}`,
    tooTall: (limit: number) => `a fumen holds at most ${limit} rows`,
  },
});
