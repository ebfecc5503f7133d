// What is really on the well's canvas.

/** For each cell `[x, y]`: the red, green, blue and alpha of a spot of its block, clear of the fruit. */
export function readCellColours(page, cells) {
  return page.evaluate((cells) => {
    const canvas = game.shadowRoot.querySelector(".cells");
    const size = canvas.width / 10;
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    return cells.map(([x, y]) => [
      ...copy.getImageData((x + 0.14) * size, canvas.height - (y + 0.5) * size, 1, 1).data,
    ]);
  }, cells);
}

/** The grey levels of each cell as the player sees it, on the dark of the well. */
export function readCellGreys(page, cells) {
  return page.evaluate((cells) => {
    const canvas = game.shadowRoot.querySelector(".cells");
    const size = canvas.width / 10;
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.fillStyle = "#1a1029";
    copy.fillRect(0, 0, canvas.width, canvas.height);
    copy.drawImage(canvas, 0, 0);
    return cells.map(([x, y]) => {
      const { data } = copy.getImageData(x * size, canvas.height - (y + 1) * size, size, size);
      return Array.from(
        { length: size * size },
        (_, at) => 0.2126 * data[at * 4] + 0.7152 * data[at * 4 + 1] + 0.0722 * data[at * 4 + 2],
      );
    });
  }, cells);
}
