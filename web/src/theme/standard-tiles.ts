/** The skins in the genre's standard colours. Loads on demand. */
import { TILES, type TileArt } from "./fruit-tiles";

/**
 * In the order IOTSZJL. Without fruit, pieces whose `block` colours are equally light are told apart in greyscale by
 * a `face` that is lighter, the same or darker.
 */
const COLOURS = [
  { block: "#22c3e6", shade: "#0b6683", face: "#35c9ea" },
  { block: "#f9dc38", shade: "#a17a0b", face: "#fdea78" },
  { block: "#a044d6", shade: "#541a7d", face: "#c98ff0" },
  { block: "#4cc445", shade: "#1d6b22", face: "#2a8c2e" },
  { block: "#e5303c", shade: "#7d1220", face: "#ea4450" },
  { block: "#2f5be0", shade: "#152a80", face: "#172f96" },
  { block: "#f5861f", shade: "#96440a", face: "#ffcf94" },
];
const FACE_PATH = "M12 8h8q3.5 0 3.5 3.5v7q0 3.5-3.5 3.5h-8q-3.5 0-3.5-3.5v-7Q8.5 8 12 8z";

/** A red fruit on the green S would mislead, so S and Z exchange theirs, which score the same. */
const FRUIT_TILES = TILES.map((art, index) => (index === 3 || index === 4 ? (TILES[7 - index] ?? art) : art));

/** `FRUIT_TILES`, with the art of each piece changed by `getChanges`. */
function createSkin(getChanges: (colours: (typeof COLOURS)[number]) => Partial<TileArt>): TileArt[] {
  return FRUIT_TILES.map((art, index) => {
    const colours = COLOURS[index];
    if (colours) return { ...art, ...getChanges(colours) };
    // Plain garbage is as light as the I and the S, so its lines must be bold.
    return index === COLOURS.length ? { ...art, details: [["#554d62", "M7 7.5h18M7 15h18M7 22.5h18", 3]] } : art;
  });
}

export const STANDARD_SKINS = {
  standard: createSkin(({ block, shade }) => ({ block, shade })),
  plain: createSkin(({ block, shade, face }) => ({ block, shade, shapes: [], details: [[face, FACE_PATH]] })),
};
