import assert from "node:assert/strict";
import { test } from "node:test";
import { getGamepadBindings, listDpadButtons } from "../../web/src/input/gamepad-bindings.ts";
import { GamepadReader } from "../../web/src/input/gamepad-reader.ts";

/** Returns a function that reads the axes at a time in milliseconds, and lists the pressed controls. */
function createAxisReader(mapping = "", reader = new GamepadReader()) {
  return (time, ...axes) => {
    reader.update({ mapping, axes, buttons: [] }, time);
    return [...reader.pressedControls].join(" ");
  };
}

test("a hat gives its eight directions, with either centre value that browsers report", () => {
  for (const centre of [1.28571, 3.28571]) {
    const read = createAxisReader();
    assert.equal(read(0, centre), "");
    assert.deepEqual(
      [-1, -0.71429, -0.42857, -0.14286, 0.14286, 0.42857, 0.71429, 1].map((value) => read(0, value)),
      [
        "hatUp",
        "hatUp hatRight",
        "hatRight",
        "hatRight hatDown",
        "hatDown",
        "hatDown hatLeft",
        "hatLeft",
        "hatUp hatLeft",
      ],
    );
  }
});

test("pedals press nothing at rest, before or after they are used", () => {
  const read = createAxisReader();
  assert.deepEqual([read(0, -1, 1), read(5000, -1, 1), read(5050, 0, 0)], ["", "", ""]);
  assert.deepEqual([read(5100, 1, -1), read(5150, 0, 0), read(5200, -1, 1)], ["axis0+ axis1-", "", ""]);
});

test("an axis that was pressed when the gamepad appeared works once it has rested at the centre", () => {
  const read = createAxisReader();
  assert.deepEqual([read(0, -1), read(100, 0.004), read(1100, 0.004), read(1200, -1)], ["", "", "", "axis0-"]);
});

test("a pedal that first reports 0 is released after 10 s at rest, but a standard stick is not", () => {
  const readAll = (read) => [read(0, 0), read(100, -1), read(10_100, -1)];
  assert.deepEqual(readAll(createAxisReader()), ["", "axis0-", ""]);
  assert.deepEqual(readAll(createAxisReader("standard")), ["", "axis0-", "axis0-"]);
});

test("a stick that jitters around the threshold stays pressed", () => {
  const read = createAxisReader("standard");
  assert.deepEqual(
    [0, 0.55, 0.62, 0.55, 0.62, 0.3].map((value) => read(0, value)),
    ["", "", "axis0+", "axis0+", "axis0+", ""],
  );
});

test("a stick is on a diagonal before its second direction presses", () => {
  const reader = new GamepadReader();
  const read = createAxisReader("standard", reader);
  const isDiagonalAt = (x, y) => read(0, x, y) === "axis1-" && reader.isDiagonal("axis1-", []);
  assert.deepEqual([isDiagonalAt(0, 0), isDiagonalAt(0.1, -1), isDiagonalAt(0.5, -0.85)], [false, false, true]);
});

test("four bound buttons in a row are a D-pad, but a face button is no part of one", () => {
  const gamepad = { id: "Pad", mapping: "", axes: [] };
  const listWithHardDrop = (control) => {
    const bindings = { left: ["button7"], right: ["button5"], softDrop: ["button6"], hardDrop: [control] };
    return listDpadButtons(gamepad, getGamepadBindings({ gamepads: { Pad: bindings } }, gamepad));
  };
  assert.deepEqual(listWithHardDrop("button4"), ["button4", "button5", "button6", "button7"]);
  assert.deepEqual(listWithHardDrop("button0"), []);
});
