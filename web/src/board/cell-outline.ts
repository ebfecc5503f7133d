/** An outline around cells of the well, such as a hint or a cursor. */

import { svg } from "../ui/dom";
import { COLUMN_COUNT, CoordinateConverter, type Point } from "./coordinates";

export class CellOutline {
  readonly #fill = svg("path", { class: "fill" });
  readonly #edge = svg("path", { class: "edge" });
  readonly element = svg("svg", { class: "target", "aria-hidden": true }, this.#fill, this.#edge);

  show(cells: Point[], rowCount: number): void {
    const converter = new CoordinateConverter(1, rowCount);
    const positions = cells.filter(([, y]) => y < rowCount).map(([x, y]) => converter.toScreen(x, y));
    const hasCell = (left: number, top: number) => positions.some((cell) => cell[0] === left && cell[1] === top);
    const getEdges = ([left, top]: Point) => [
      hasCell(left, top - 1) ? "" : `M${left} ${top}h1`,
      hasCell(left, top + 1) ? "" : `M${left} ${top + 1}h1`,
      hasCell(left - 1, top) ? "" : `M${left} ${top}v1`,
      hasCell(left + 1, top) ? "" : `M${left + 1} ${top}v1`,
    ];
    this.element.setAttribute("viewBox", `0 0 ${COLUMN_COUNT} ${rowCount}`);
    this.#fill.setAttribute("d", positions.map(([left, top]) => `M${left} ${top}h1v1h-1z`).join(""));
    this.#edge.setAttribute("d", positions.flatMap(getEdges).join(""));
  }
}
