/** The Touch tab of Settings. */
export default () => ({
  scheme: "Touch controls",
  schemes: { both: "Both", buttons: "Buttons", gestures: "Gestures" },
  gestureSummary: "Drag to move, tap to turn, flick down to drop and up to hold",
  buttonsSummary: "Only the buttons act. In Dice, a tap on a column steers there",
  sliders: { buttonSize: "Button size", buttonLift: "Bottom margin", buttonInset: "Side margin" },
  percent: (value: number) => `${value}%`,
  preview: "The layout on this screen",
  reset: "Reset buttons",
});
