/** Icons, as inline SVG so that they need nothing from a host's CSP. */
import { svg } from "./dom";

export const ICONS = {
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  softDrop: "M5 9l7 7 7-7",
  hardDrop: "M12 3v12M6 10l6 6 6-6M5 21h14",
  rotateCw: "M19 15a7.5 7.5 0 1 1 0-6M20 3v6h-6",
  rotateCcw: "M5 15a7.5 7.5 0 1 0 0-6M4 3v6h6",
  rotate180: "M6 20V10a6 6 0 0 1 12 0v10M14 16l4 4 4-4",
  hold: "M3 11h18l-3 9H6zM7 11a5 7 0 0 1 10 0",
  pause: "M8 5v14M16 5v14",
  play: "M8 5v14l11-7z",
};

/** `path` is SVG path data on a square of 24 units. */
export function createIcon(path: string): SVGElement {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: path }));
}
