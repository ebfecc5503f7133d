/** The falling fruit of a perfect clear. A few layers at different speeds cost far less than many elements. */
import { TILES } from "../theme/fruit-tiles";
import { div, svg } from "../ui/dom";
import { AnimatedElement } from "./animated-element";
import type { EffectLayers } from "./effect-layers";

interface FruitLayer {
  tiles: number[];
  /** A fruit's size in cells. Nearer layers are larger, and fall faster. */
  scale: number;
  duration: number;
}

export const FRUIT_LAYERS: FruitLayer[] = [
  { tiles: [6, 5], scale: 1.25, duration: 1900 },
  { tiles: [4, 2, 7], scale: 1.6, duration: 1600 },
  { tiles: [3, 1], scale: 2.1, duration: 1300 },
];

/** In cells. */
const [FRUIT_SPACING, MAX_LAYER_WIDTH, LAYER_HEIGHT] = [1.7, 30, 12];

/** A fruit as an SVG marker, which is drawn and rotated at every vertex of an invisible polyline. */
function createMarker(tile: number): SVGElement | undefined {
  const art = TILES[tile - 1];
  const box = { viewBox: "0 0 32 32", refX: 16, refY: 16, markerWidth: 1, markerHeight: 1 };
  return (
    art &&
    svg(
      "marker",
      { id: `fruit${tile}`, orient: "auto", ...box },
      ...art.shapes.map(([fill, d]) => svg("path", { d, fill, stroke: art.shade, "stroke-width": 1.5 })),
      ...art.details.map(([colour, d, width]) =>
        svg("path", width ? { d, fill: "none", stroke: colour, "stroke-width": width } : { d, fill: colour }),
      ),
    )
  );
}

export function createFruitLayer(layers: EffectLayers, { tiles, scale, duration }: FruitLayer): AnimatedElement {
  const { cellSize, playAreaSize, playAreaOverlay } = layers;
  const width = Math.min(playAreaSize.width, MAX_LAYER_WIDTH * cellSize);
  const [height, fruitSize] = [LAYER_HEIGHT * cellSize, scale * cellSize];
  const vertexCount = Math.ceil(width / cellSize / FRUIT_SPACING / tiles.length);
  const createVertex = (_: unknown, index: number) => [
    Math.round(((index + Math.random()) * width) / vertexCount),
    Math.round(fruitSize / 2 + Math.random() * (height - fruitSize)),
  ];
  const polylines = tiles.map((tile) => {
    const points = `0,0,${Array.from({ length: vertexCount }, createVertex)},0,0`;
    return svg("polyline", { points, fill: "none", "stroke-width": fruitSize, "marker-mid": `url(#fruit${tile})` });
  });
  const [left, angle] = [(playAreaSize.width - width) / 2, Math.random() * 16 - 8];
  const transform = [
    `translate(${left}px,${-height}px) rotate(${angle}deg)`,
    `translate(${left}px,${playAreaSize.height + fruitSize}px) rotate(${-angle}deg)`,
  ];
  const markers = svg("defs", {}, ...tiles.map(createMarker));
  const element = div("sheet", svg("svg", { width, height, "aria-hidden": true }, markers, ...polylines));
  return new AnimatedElement(playAreaOverlay, element, { transform }, duration, "cubic-bezier(.3,.25,.8,.6)");
}
