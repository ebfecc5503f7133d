/** The Pad tab of Settings, and the names of a gamepad's controls. */
export default () => ({
  /** By button index in the standard mapping. */
  standardButtons: [
    ...["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Select", "Start", "L3", "R3"],
    ...["D-pad ↑", "D-pad ↓", "D-pad ←", "D-pad →", "Home"],
  ],
  /** By axis index in the standard mapping: its negative and positive directions. */
  standardAxes: [
    ["Stick ←", "Stick →"],
    ["Stick ↑", "Stick ↓"],
    ["Right stick ←", "Right stick →"],
    ["Right stick ↑", "Right stick ↓"],
  ],
  hat: { Up: "D-pad ↑", Down: "D-pad ↓", Left: "D-pad ←", Right: "D-pad →" } as Record<string, string>,
  button: (number: number) => `Button ${number}`,
  axis: (number: number, isNegative: boolean) => `Axis ${number}${isNegative ? "−" : "+"}`,
  noGamepad: "Connect a gamepad, and press one of its buttons.",
  unknownLayout:
    "The browser does not know this gamepad, so these are guesses. In menus, button 1 chooses and 3 moves on.",
  setupSuggestion: "Set up this gamepad in Settings > Pad",
  prompt: "Press a control",
  add: (command: string) => `Add a control for ${command}`,
  reset: "Reset gamepad",
});
