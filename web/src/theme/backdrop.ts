/** The orchard behind the game, as inline SVG so that it needs nothing from a host's CSP. */
import { svg } from "../ui/dom";

function createCirclePath(x: number, y: number, radius: number): string {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 1 0 .1z`;
}

/** A hill whose crest is at `groundY`, with a fruit tree at each of `treeXs`. */
function createTreeRow(groundY: number, size: number, treeXs: number[], treeColour: string, fruitColour: string) {
  let [treePath, fruitPath] = [`M0 ${groundY + 14}q200-34 400-8t400-4t400 6t400-8V400H0z`, ""];
  for (const [index, x] of treeXs.entries()) {
    const r = size * (0.8 + ((index * 7) % 5) / 10);
    const y = groundY - r * 1.7;
    treePath += `M${x - r / 8} ${y}h${r / 4}l${r / 8} ${r * 2.8}h${-r / 2}z`;
    treePath += createCirclePath(x, y - r * 0.35, r * 0.8) + createCirclePath(x - r * 0.65, y + r * 0.2, r * 0.62);
    treePath += createCirclePath(x + r * 0.65, y + r * 0.2, r * 0.62) + createCirclePath(x, y + r * 0.3, r * 0.6);
    for (let n = 0; n < 6; n++) {
      const [angle, distance] = [n * 2.4 + index, r * (0.3 + n / 9)];
      fruitPath += createCirclePath(x + Math.cos(angle) * distance, y + Math.sin(angle) * distance * 0.7, r / 13);
    }
  }
  return [svg("path", { d: treePath, fill: treeColour }), svg("path", { d: fruitPath, fill: fruitColour })];
}

export function createBackdrop(): SVGElement {
  return svg(
    "svg",
    { class: "orchard", viewBox: "0 0 1600 400", preserveAspectRatio: "xMidYMax slice", "aria-hidden": true },
    svg("path", { d: createCirclePath(1270, 235, 130), fill: "#ffd98a", opacity: 0.18 }),
    svg("path", { d: createCirclePath(1270, 235, 84), fill: "#ffdf9b" }),
    ...createTreeRow(262, 26, [40, 190, 300, 470, 590, 720, 870, 1000, 1110, 1420, 1560], "#8a3a5c", "#e9836a"),
    ...createTreeRow(345, 58, [110, 390, 640, 960, 1170, 1490], "#351a42", "#ff9f4a"),
  );
}
