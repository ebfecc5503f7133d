/** Describes game events as callouts and screen-reader announcements. */
import calloutsCatalog from "../i18n/en/callouts";
import type { I18n } from "../i18n/i18n";
import { Cue, type GameEvent, type Lock, type Wave } from "../wasm";

export type Callout = [text: string, className: "spin" | "clear" | "fruit" | "small" | "points"];
type Messages = ReturnType<typeof calloutsCatalog>;

function describeLock(messages: Messages, { lines, spin, score, streak }: Lock): Callout[] {
  const lineIndex = Math.min(lines, 4);
  const callouts: Callout[] = [];
  if (spin === "mini") callouts.push([messages.tSpinMini, "spin"]);
  else if (spin === "full") callouts.push([messages.tSpins[lineIndex] ?? "", "spin"]);
  else if (lines > 0) callouts.push([messages.clears[lineIndex] ?? "", "clear"]);
  if (score.fruit > 0) callouts.push([messages.fruitCombo(score.fruit), "fruit"]);
  if (streak > 1) callouts.push([messages.streak(streak), "small"]);
  if (score.total > 0) callouts.push([messages.points(score.total), "points"]);
  return callouts;
}

function describeWave(messages: Messages, { wave, points }: Wave): Callout[] {
  return [wave > 1 ? [messages.wave(wave), "spin"] : [messages.match, "clear"], [messages.points(points), "points"]];
}

export function describeEvents(i18n: I18n, events: GameEvent[], cues: number, level: number) {
  const messages = i18n.getMessages(calloutsCatalog);
  const announcements: string[] = [];
  let callouts: Callout[] = [];
  for (const event of events) {
    const eventCallouts = event.type === "lock" ? describeLock(messages, event) : describeWave(messages, event);
    if (eventCallouts.length) callouts = eventCallouts;
    if (event.type === "lock" && event.perfectClear) announcements.push(messages.perfectClearAnnouncement);
    if (event.type === "lock" && event.score.backToBack > 0) announcements.push(messages.backToBackAnnouncement);
  }
  if (cues & Cue.Level) callouts.push([messages.level(level), "fruit"]);
  if (cues & Cue.Wipe) callouts.push([messages.boardReset, "clear"]);
  // Screen readers may spell out text in capitals.
  announcements.push(...callouts.map(([text]) => text.toLocaleLowerCase(i18n.locale)));
  return { callouts, announcement: announcements.join(", ") };
}
