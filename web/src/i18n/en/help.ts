/** A pair is a heading and its text, or a table row's two cells. */
type Pair = [string, string];

export default () => ({
  controlsTab: "Controls",
  diceIntroduction: "How Dice works",
  stepsLabel: "Steps",
  steps: {
    fillRows: ["Fill rows", "A full row clears. Four at once is a quad. The game ends when the stack passes the rim."],
    bunches: [
      "Grow bunches",
      "Five or more touching tiles of one fruit melt together. Clear rows through a bunch for a fruit combo.",
    ],
    tSpins: [
      "Spin the apple",
      "Turn the T into a tight slot for a T-spin. Quads and T-spins in a row are back-to-back, and pay half as much again.",
    ],
    diceFall: ["1. Pieces break apart", "Each die falls until it lands, and you steer the rest."],
    diceMatch: [
      "2. Match three",
      "Three or more touching dice with one number clear. Shape does not matter, and the black star is wild.",
    ],
    diceCascade: [
      "3. Start a cascade",
      "What is left falls, and may match again. The second wave pays double, the third triple.",
    ],
    classic: ["Classic", "Clear two or more lines at once to send everyone rows. They never clear."],
    modern: [
      "Modern",
      "T-spins and streaks send more. Rows wait on the red meter, where your clears cancel them. Fill their gap to clear those that arrive.",
    ],
  } satisfies Record<string, Pair>,
  diceControls: {
    both: "Tap a column to steer there. To rotate, tap it again or use the buttons.",
    buttons: "Tap a column to steer there, and rotate with the buttons.",
    gestures: "Tap a column to steer there, and tap it again to rotate.",
    keyboard: (key: string | undefined) =>
      `Steer with the keys or click a column, and rotate with ${key ?? "a key that you choose in Settings"}.`,
  },
  diceEnd: "The game ends when a die stays above the rim.",
  versusSummary: "Everyone gets the same pieces, and the last one standing wins.",
  scoring: "Points, times your level",
  scoringRows: [
    ["1, 2, 3, 4 lines", "100, 300, 500, 800"],
    ["T-spin with 1, 2, 3", "+800, 1,200, 1,600"],
    ["T-spin mini", "+100"],
    ["Perfect clear", "+800 to 2,000"],
    ["Each clear of a streak", "+50 more"],
  ] as Pair[],
  keyboard: "Keyboard",
  touch: "Touch",
  touchSummary: "Use the buttons, or gestures anywhere else. Settings can turn either off.",
  touchRows: [
    ["Move, soft drop", "Drag"],
    ["Rotate right", "Tap"],
    ["Rotate left", "Tap a second finger"],
    ["Hard drop", "Flick down"],
    ["Hold", "Flick up"],
    ["Dice: steer", "Tap a column"],
    ["Dice: rotate right", "Tap that column again"],
  ] as Pair[],
  gamepad: "Gamepad",
  gamepadRows: [
    ["Move, soft drop", "D-pad or stick"],
    ["Hard drop", "D-pad up"],
    ["Rotate", "A, B, Y"],
    ["Hold", "X or a shoulder"],
    ["Pause", "Start"],
  ] as Pair[],
});
