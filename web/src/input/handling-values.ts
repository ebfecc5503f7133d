/** Handling values as players type them. */

export const FRAME_MS = 1000 / 60;

/** Maps each unit's suffixes, in lower case, to its factor. The suffix `""` is that of a bare number. */
export type Units = Record<string, number>;

/**
 * Parses a number with a decimal point or comma and one of the suffixes in `units`, and rounds it to an integer in the
 * base unit. Returns `undefined` for any other text.
 */
export function parseQuantity(text: string, units: Units): number | undefined {
  // NFKC converts the full-width digits of an input method, and no-break spaces.
  const match = /^([+-]?\d*)\s*(?:[.,]\s*(\d*))?\s*(\D*)$/.exec(text.normalize("NFKC").trim().toLowerCase());
  const [, integer = "", fraction = "", suffix = ""] = match ?? [];
  const value = Number(`${integer}.${fraction}`) * (units[suffix] ?? Number.NaN);
  return Number.isFinite(value) ? Math.round(value) : undefined;
}
