import { drawFruit } from "../theme/fruit-tiles";
import { drawStaticCanvas } from "../ui/canvas";
import { h } from "../ui/dom";

export function createLogo(gameName: string): HTMLElement {
  const scale = devicePixelRatio * 1.25;
  const canvas = h("canvas", { class: "fruits", width: 266 * scale, height: 42 * scale, "aria-hidden": true });
  drawStaticCanvas(canvas, (context) => {
    for (const [index, tile] of [3, 2, 1, 5, 7, 6, 4].entries()) {
      const skew = index % 2 ? 0.13 : -0.13;
      const [left, top] = [3 + index * 38 + skew * 16, 5 - skew * 32];
      context.setTransform(scale, skew * scale, -skew * scale, scale, left * scale, top * scale);
      drawFruit(context, tile, 0, false);
    }
  });
  return h("span", { class: "logo" }, canvas, gameName);
}
