// Boards that several tests play.

/** Turn right, then hard drop. */
export const T_SPIN_DOUBLE = {
  board: ["##........", "#...######", "##.#######", "#########."],
  active: { piece: "T", rotation: 1, x: 2, y: 1 },
};

/** Hard drop. */
export const PERFECT_CLEAR = { board: ["###....###"], queue: "I" };

/** Hard drop, turn right, go to the right wall, and hard drop again. */
export const TWO_QUADS = {
  board: [...Array(8).fill("#########."), "########.#"],
  queue: "I",
  active: { piece: "I", rotation: 1, x: 9, y: 12 },
};

/** Steer to column 2 and hard drop: the twos clear, and then the fives. */
export const TWO_WAVES = {
  board: [". 5/8 . . . . . . . .", "5/6 2/6 2/8 . . . . . . ."],
  active: {
    dice: [
      { x: 7, y: 18, die: "2/4" },
      { x: 7, y: 19, die: "5/10" },
    ],
  },
};
