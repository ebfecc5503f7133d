import type { I18n } from "../i18n";

export default (i18n: I18n) => ({
  tabs: { game: "Game", handling: "Speed", keys: "Keys", gamepad: "Pad", touch: "Touch", data: "Data" },
  sliders: {
    music: "Music",
    effects: "Effects",
    das: "Repeat delay (DAS)",
    arr: "Repeat gap (ARR)",
    dasCutDelay: "Repeat cut (DCD)",
    softDrop: "Soft drop",
  },
  /** A label, and an optional description. */
  switches: {
    dasCancel: ["DAS cancel", "Going back to the older of two held directions charges it again"],
    instantRestart: ["One-key restart", "The restart key acts at once, with no need to hold it"],
    ghost: ["Ghost", "Shows where the piece will land"],
    grid: ["Grid"],
    shake: ["Shake"],
    flashes: ["Flashes"],
    contrast: ["High contrast"],
    assist: ["Slower speed", "From the next game. Its scores are marked as assisted"],
    leftHanded: ["Left-handed", "Swaps the two groups of buttons"],
    halfTurnButton: ["Half-turn button", "Takes half of Drop's room"],
    haptics: ["Vibration", "Where the browser has it"],
  },
  /** A label and an optional description for each value. */
  choices: {
    skin: {
      label: "Pieces",
      options: [
        ["Orchard", "Each fruit in its own colour"],
        ["Standard", "The genre's usual colours, with fruit"],
        ["Plain", "The genre's usual colours, without fruit"],
      ],
    },
    showsFrames: { label: "Units", options: [["ms"], ["Frames"]] },
    inputBuffering: {
      label: "IRS and IHS",
      options: [
        ["Tap", "A turn or hold that is tapped between pieces applies to the next"],
        ["Hold", "A turn or hold that is still down applies to the next piece"],
        ["Off", "A new piece always enters as it is"],
      ],
    },
  },
  volume: (percent: number) => (percent ? `${percent}%` : "Off"),
  shortNames: { das: "DAS", arr: "ARR", dasCutDelay: "DCD", softDrop: "SDF" },
  /** `suffixes` may follow a typed number. */
  units: {
    ms: { symbol: "ms", name: "milliseconds", suffixes: ["ms"] },
    frames: { symbol: "frames", name: "frames", suffixes: ["f", "frame", "frames"] },
    factor: { symbol: "×", name: "multiples of the fall speed", suffixes: ["x", "×"] },
  },
  /** In lower case: what a player may type for an instant soft drop. */
  instantWords: ["∞", "inf", "infinite", "infinity", "instant"],
  instant: "Instant",
  fieldLabel: (name: string, unit: string) => `${name} in ${unit}`,
  invalidDuration: (maxMs: number, maxFrames: number) =>
    `Not saved. Type a number from 0 to ${i18n.formatInteger(maxMs)} ms, or to ${i18n.formatInteger(maxFrames)} frames.`,
  invalidFactor: (max: number) => `Not saved. Type a number from 1 to ${i18n.formatInteger(max)}, or 0 for instant.`,
  resetHandling: "Reset speeds",
  tryKeys: "Try with keys",
  tryingKeys: "Use your keys now",
  tryButtons: { left: "Try left", softDrop: "Try soft drop", right: "Try right" },
  pressKey: "Press a key",
  addKey: (command: string) => `Add a key for ${command}`,
  removeKey: (key: string, command: string) => `Remove ${key} from ${command}`,
  keyReserved: "That key is kept for the browser",
  keyReassigned: (key: string, command: string) => `${key} no longer does ${command}`,
  resetKeys: "Reset keys",
});
