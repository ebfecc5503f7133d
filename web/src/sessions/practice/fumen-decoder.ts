/** Makes tetris-fumen's decoder strict, and linear in time. */
import { decoder, type Pages } from "tetris-fumen";
import { Buffer } from "tetris-fumen/lib/buffer.js";

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/** A run's cells change by its value minus this. */
const UNCHANGED = 8;

// The library's own `poll` shifts an array for each digit, which takes seconds for 5,000 pages.
Buffer.prototype.poll = function (this: { values: number[]; isReversed?: boolean }, digitCount: number) {
  if (!this.isReversed) this.values.reverse();
  this.isReversed = true;
  let value = 0;
  for (let index = 0; index < digitCount; index++) value += (this.values.pop() ?? 0) * DIGITS.length ** index;
  return value;
};

/**
 * Counts the pages in `data` without building them, and says whether the last is complete. The library reads most
 * words as a page, and builds every page before any limit can be checked.
 */
export function scanPages(version: string, data: string): { pageCount: number; isComplete: boolean } {
  const cellCount = version === "110" ? 220 : 240;
  let [offset, pageCount, repeatCount] = [0, 0, 0];
  const readNumber = (digitCount: number) => {
    let value = 0;
    for (let index = 0; index < digitCount; index++)
      value += DIGITS.indexOf(data.charAt(offset++)) * DIGITS.length ** index;
    return value;
  };
  const skipField = () => {
    let remainingCount = cellCount;
    while (remainingCount > 0 && offset < data.length) {
      const run = readNumber(2);
      remainingCount -= (run % cellCount) + 1;
      // A field with no change is followed by the number of later pages that have none either.
      if (run === (UNCHANGED + 1) * cellCount - 1) repeatCount = readNumber(1);
    }
    return remainingCount === 0;
  };
  do {
    pageCount++;
    if (repeatCount) repeatCount--;
    else if (!skipField()) return { pageCount, isComplete: false };
    // An action is a piece (8), a rotation (4), a cell, and then flags.
    const hasComment = Math.floor(readNumber(3) / (8 * 4 * cellCount)) & 8;
    const commentLength = hasComment ? readNumber(2) : 0;
    offset += 5 * Math.ceil(commentLength / 4);
  } while (offset < data.length);
  return { pageCount, isComplete: offset === data.length };
}

/** `data` must have passed `scanPages`. */
export function decodePages(version: string, data: string): Pages {
  return decoder.decode(`v${version}@${data}`);
}
