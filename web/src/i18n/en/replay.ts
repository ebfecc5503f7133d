/** The messages of the replay viewer and the share screen. */
export default () => ({
  title: (gameTitle: string) => `Replay · ${gameTitle}`,
  seek: "Seek",
  play: "Play",
  pause: "Pause",
  speed: (speed: number) => `${speed}×`,
  speedLabel: (speed: number) => `Speed ${speed}×`,
  takeOver: "Take over",
  close: "Close",
  ended: "THE END",
  shareTitle: "Share this game",
  link: "Replay link",
  shortLinkAdvice: "The link holds the whole game. Nothing is uploaded.",
  longLinkAdvice: "This game is long, so a file travels better than a link. Open it under Scores.",
  copyLink: "Copy link",
  saveFile: "Save as a file",
});
