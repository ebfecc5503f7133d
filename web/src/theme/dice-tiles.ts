/** The dice tiles, on a square of 32 units. A tile's number is `32 * (kind + 1) + face`. */
import type { Context2D } from "../ui/canvas";

export const FIRST_DIE_TILE = 32;

/** d4, d6, d8, d10, d12, d20 and wild, each with the vertical position of its number. */
const SHAPES: [path: string, labelY: number][] = [
  ["M14 3h4l11.5 26h-27z", 20],
  ["M4 4h24v24H4z", 16],
  ["M16 2l14 14l-14 14L2 16z", 16],
  ["M3 3h26v15L16 29.5L3 18z", 14],
  ["M16 2.5l13.5 10l-5 16.5h-17l-5-16.5z", 17],
  ["M9 3.5h14L30 16l-7 12.5H9L2 16z", 16],
  ["M2.5 16a13.5 13.5 0 1 0 0-.01z", 16],
];

/** Light enough for a dark number, but not a match's white. The faces that come up most are furthest apart. */
const FACE_COLOURS =
  "b8bfcc ff6f66 ffd43b 6fdc6b 5ab8ff d48cff ff9d3c 4fe3d0 ff9ccb c3d94e 8c8ff5 f2d2ad d5e2ea f0a088 5fae7c efdcfa b8962a 6aa9c4 ffd0dc e6fab4".split(
    " ",
  );

export function getDieColour(face: number): string {
  return `#${FACE_COLOURS[face - 1] ?? "15101c"}`;
}

export function drawDie(context: Context2D, tile: number, isHighContrast: boolean): void {
  const [face, [outline, labelY]] = [tile % 32, SHAPES[(tile >> 5) - 1] ?? ["", 0]];
  const path = new Path2D(outline);
  context.fillStyle = getDieColour(face);
  context.strokeStyle = face && !isHighContrast ? getDieColour(face) : "#fff";
  context.lineWidth = face ? 3.5 : 2.5;
  context.stroke(path);
  context.fill(path);
  context.fillStyle = face ? "#1d1026" : "#fff";
  if (!face) context.fill(new Path2D("M16 6l2.9 6.4l6.8.7l-5.1 4.7l1.5 6.8L16 21.2l-6.1 3.4l1.5-6.8l-5.1-4.7l6.8-.7z"));
  context.font = `800 ${face > 9 ? 19 : 21}px system-ui,sans-serif`;
  context.textAlign = "center";
  if (face) context.fillText(`${face}`, 16, labelY + (face > 9 ? 6.8 : 7.5), 23);
}
