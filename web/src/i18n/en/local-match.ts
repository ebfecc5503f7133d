export default () => ({
  title: "Play the computer",
  level: "Level",
  rules: "Rules",
  you: "You",
  numberedBot: (levelName: string, number: number) => `${levelName} ${number}`,
  change: "Change",
});
