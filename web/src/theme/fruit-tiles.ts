/** The fruit tiles, on a square of 32 units. */
import type { Context2D } from "../ui/canvas";

/** A colour and an SVG path. A number after them makes the path a line of that width. */
type Layer = [colour: string, path: string, width?: number];

export interface TileArt {
  block: string;
  shade: string;
  /** Filled and outlined together, so that the fruit stands off its block. */
  shapes: Layer[];
  details: Layer[];
}

const LEAF_COLOUR = "#5fd068";
const circlePath = (x: number, y: number, r: number) => `M${x - r} ${y}a${r} ${r} 0 1 0 0-.01z`;
const dotsPath = (...coordinates: number[]) =>
  coordinates.map((coordinate, index) => (index % 2 ? ` ${coordinate}v.1` : `M${coordinate}`)).join("");

/** By tile number: the fruits in the order IOTSZJL, then plain and penalty. */
export const TILES: TileArt[] = [
  {
    block: "#f5c832",
    shade: "#a86f0c",
    shapes: [["#fff6b8", "M22 6l3 1v3C27 21 17 28 7 23l-1-3c9 1 16-3 16-11z"]],
    details: [["#e0ac22", "M11 23c7 0 12-4 12-10", 1.2]],
  },
  {
    block: "#f5862b",
    shade: "#9c420c",
    shapes: [["#fff1d0", circlePath(16, 15.5, 9.5)]],
    details: [
      ["#ffa53a", circlePath(16, 15.5, 7.6)],
      ["#fff1d0", "M16 8v15M9.5 12l13 7M22.5 12l-13 7", 1.3],
    ],
  },
  {
    block: "#cf2f3c",
    shade: "#741126",
    shapes: [
      ["#ff7a6b", "M16 11C9 7 5 14 8 21c2 5 6 5 8 4c2 1 6 1 8-4c3-7-1-14-8-10z"],
      [LEAF_COLOUR, "M16 10c0-4 3-6 7-5c-1 4-4 5-7 5z"],
    ],
    details: [["#ffe1d6", "M12 13.5q-2 1-1.5 4", 1.8]],
  },
  {
    block: "#fb8fbb",
    shade: "#a32a62",
    shapes: [
      ["#ee2f58", "M16 26c-4-2-9-8-8-13c1-4 15-4 16 0c1 5-4 11-8 13z"],
      [LEAF_COLOUR, "M16 9l-3-4v3l-5 1l4 3l4-1l4 1l4-3l-5-1V5z"],
    ],
    details: [["#fff1b0", dotsPath(12, 15, 16, 15, 20, 15, 14, 19, 18, 19, 16, 22.5), 1.6]],
  },
  {
    block: "#8fd14f",
    shade: "#3f6f1e",
    shapes: [["#4d3417", circlePath(16, 15.5, 9.5)]],
    details: [
      ["#5aa82c", circlePath(16, 15.5, 8.2)],
      ["#fffbe0", circlePath(16, 15.5, 3)],
      ["#233012", dotsPath(16, 10, 20, 11.5, 21.5, 15.5, 20, 19.5, 16, 21, 12, 19.5, 10.5, 15.5, 12, 11.5), 1.9],
    ],
  },
  {
    block: "#7444c4",
    shade: "#38197a",
    shapes: [[LEAF_COLOUR, "M15 9c0-4 4-5 8-4c-1 3-4 5-8 4z"]],
    details: [16, 23, 13, 18, 19, 18, 10, 12.5, 22, 12.5, 16, 12.5].flatMap((x, index, all): Layer[] => {
      const y = all[index + 1] ?? 0;
      return index % 2
        ? []
        : [
            ["#38197a", circlePath(x, y, 4.4)],
            ["#d3aeff", circlePath(x, y, 3.2)],
          ];
    }),
  },
  {
    block: "#1fa3ad",
    shade: "#0b5261",
    shapes: [
      ["#8be66f", "M13 13l-4-6l5 2l2-5l2 5l5-2l-4 6z"],
      ["#ffd04d", "M16 12c9 0 9 14.5 0 14.5s-9-14.5 0-14.5z"],
    ],
    details: [["#c47f14", "M11 17l7 8M14 14l7 8M21 17l-7 8M18 14l-7 8", 1]],
  },
  { block: "#9d93a8", shade: "#5d5469", shapes: [], details: [["#7d7389", "M9 12h14M9 19h14", 2]] },
  { block: "#575066", shade: "#36313f", shapes: [], details: [["#e6e0ee", "M9 9l14 13M23 9L9 22", 3.5]] },
];

/** A rounded block that reaches the cell's edge on each side where `joins` has a neighbour. */
function createBlockPath(joins: number, inset: number, lift: number): Path2D {
  const isJoined = (bit: number) => (joins >> (bit % 8)) & 1;
  const [top, right, bottom, left] = [0, 2, 4, 6].map((bit) => (isJoined(bit) ? 0 : inset)) as [
    number,
    number,
    number,
    number,
  ];
  const radii = [6, 0, 2, 4].map((bit) => (isJoined(bit) || isJoined(bit + 2) ? 0 : 6.5));
  const path = new Path2D();
  path.roundRect(left, top, 32 - left - right, 32 - top - bottom - (isJoined(4) ? 0 : lift), radii);
  return path;
}

export function drawFruit(
  context: Context2D,
  tile: number,
  joins: number,
  isHighContrast: boolean,
  tiles = TILES,
): void {
  const art = tiles[tile - 1];
  if (!art) return;
  context.lineJoin = context.lineCap = "round";
  const fill = (colour: string, path: Path2D) => {
    context.fillStyle = colour;
    context.fill(path);
  };
  const stroke = (colour: string, path: Path2D, width: number) => {
    [context.strokeStyle, context.lineWidth] = [colour, width];
    context.stroke(path);
  };
  fill(isHighContrast ? "#fff" : art.shade, createBlockPath(joins, 0.75, 0));
  fill(art.block, isHighContrast ? createBlockPath(joins, 2.5, 0) : createBlockPath(joins, 0.75, 2.2));
  // Where a bunch turns a corner, the cell across that corner is not part of it.
  for (const [bit, x, y] of [
    [1, 31.25, -1],
    [3, 31.25, 31.25],
    [5, -1, 31.25],
    [7, -1, -1],
  ] as const) {
    const around = ((joins | (joins << 8)) >> (bit - 1)) & 7;
    if (around === 5) context.clearRect(x, y, 1.75, 1.75);
  }
  for (const [colour, path] of art.shapes) {
    stroke(isHighContrast ? "#000" : art.shade, new Path2D(path), 2.6);
    fill(colour, new Path2D(path));
  }
  for (const [colour, path, width] of art.details) {
    if (width) stroke(colour, new Path2D(path), width);
    else fill(colour, new Path2D(path));
  }
}
