/** The names of keys, and the key hints beside the well. */
export default () => ({
  /** By `KeyboardEvent.code`. Other keys are named by their character or their code. */
  names: {
    ArrowLeft: "←",
    ArrowRight: "→",
    ArrowUp: "↑",
    ArrowDown: "↓",
    Escape: "Esc",
    Space: "Space",
    Enter: "Enter",
    Delete: "Delete",
    ShiftLeft: "Left Shift",
    ShiftRight: "Right Shift",
    ControlLeft: "Left Ctrl",
    ControlRight: "Right Ctrl",
    AltLeft: "Left Alt",
    AltRight: "Right Alt",
  } as Record<string, string>,
  eitherShift: "Shift",
  numpad: (key: string) => `Num ${key}`,
  unbound: "none",
  hints: { move: "Move", rotate: "Turn", drop: "Drop", hold: "Hold" },
});
