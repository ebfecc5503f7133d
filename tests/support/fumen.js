import { encoder } from "tetris-fumen";

/** A fumen whose pages each lock an O, five to a pair of rows. */
export const encodeSquarePages = (pageCount) =>
  encoder.encode(
    Array.from({ length: pageCount }, (_, index) => ({
      operation: { type: "O", rotation: "spawn", x: 2 * (index % 5), y: 0 },
    })),
  );
