export type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** A canvas that `isAnimated` gets a compositor layer, which would be wasted on one that is drawn once. */
export function getContext2D(canvas: HTMLCanvasElement | OffscreenCanvas, isAnimated = false): Context2D {
  return canvas.getContext("2d", { willReadFrequently: !isAnimated }) as Context2D;
}

/** Calls `draw` now, and again whenever the browser has cleared `canvas` by losing its context. */
export function drawStaticCanvas(canvas: HTMLCanvasElement, draw: (context: Context2D) => void): HTMLCanvasElement {
  const redraw = () => draw(getContext2D(canvas));
  canvas.addEventListener("contextrestored", redraw);
  redraw();
  return canvas;
}
