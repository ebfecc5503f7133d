import { Frame } from "../board/frame";
import { SpriteAtlas } from "../board/sprite-atlas";
import { createBoardThumbnail } from "../board/thumbnails";
import commonCatalog from "../i18n/en/common";
import helpCatalog from "../i18n/en/help";
import modesCatalog from "../i18n/en/modes";
import type { I18n } from "../i18n/i18n";
import type { Devices } from "../input/devices";
import { getKeyLabels, loadKeyboardLayout } from "../input/key-labels";
import { COMMANDS } from "../storage/key-bindings";
import type { SettingsStore } from "../storage/settings";
import { button, type Child, div, h, toggleButton } from "../ui/dom";
import { Game, type GameOptions, Look, type Mode, type Position } from "../wasm";
import type { Category } from "./menu-options";
import { createPage, PAGE_STYLES } from "./page";
import { createCard, createScrollArea, type Screen } from "./screen";
import type { ScreenManager } from "./screen-manager";

interface HelpServices {
  i18n: I18n;
  settings: SettingsStore;
  devices: Devices;
}

type Topic = Category | "controls";
type StepName = keyof ReturnType<typeof helpCatalog>["steps"];

/** A step's text beside the corner of a real game, so that no illustration can disagree with the rules. */
function createStep(services: HelpServices, name: StepName, options: GameOptions, play?: (game: Game) => void) {
  const game = new Game({ seed: "help", ...options });
  play?.(game);
  const atlas = SpriteAtlas.fromCssSize(20, services.settings.values);
  const region = { columnCount: 5, rowCount: 5, hiddenLooks: options.position?.active ? 0 : Look.Ghost };
  const [heading, text] = services.i18n.getMessages(helpCatalog).steps[name];
  return div("step", createBoardThumbnail(atlas, Frame.takeFrom(game), region), h("p", {}, h("b", {}, heading), text));
}

function createList(rows: [string, ...Child[]][]): HTMLElement {
  return h("dl", {}, ...rows.map(([name, ...value]) => div("", h("dt", {}, name), h("dd", {}, ...value))));
}

function createFruitTopic(services: HelpServices): HTMLElement[] {
  const messages = services.i18n.getMessages(helpCatalog);
  const createPositionStep = (name: StepName, position: Position) => createStep(services, name, { position });
  return [
    createPositionStep("fillRows", {
      board: ["J....ZZ...", "JJJ..OZZLL"],
      active: { piece: "O", rotation: 0, x: 3, y: 3 },
    }),
    createPositionStep("bunches", { board: ["OO........", "OOOO......", "ZZOOL....."] }),
    createPositionStep("tSpins", {
      board: ["LL........", "L...ZZ....", "LJ.JJZZ..."],
      active: { piece: "T", rotation: 2, x: 1, y: 0 },
    }),
    h("h3", {}, messages.scoring),
    createList(messages.scoringRows),
  ];
}

function createDiceTopic(services: HelpServices): HTMLElement[] {
  const board = [". 5/8 .", "5/6 2/6 2/8"].map((row) => `${row} . . . . . . .`);
  const dice = [
    { x: 2, y: 3, die: "2/4" },
    { x: 3, y: 3, die: "3/6" },
    { x: 2, y: 4, die: "5/10" },
  ];
  const options: GameOptions = { mode: "dice", position: { board, active: { dice } } };
  const dropAndAdvance = (time: number) => (game: Game) => {
    game.tap("hardDrop", 0);
    game.advance(time);
  };
  const { i18n, devices, settings } = services;
  const { diceControls, diceEnd } = i18n.getMessages(helpCatalog);
  const controls = h("p", { class: "rule" });
  const renderControls = () => {
    const { keys, gestures, buttonsOnly } = settings.values;
    const [rotateKey] = getKeyLabels(i18n, [...keys.rotateCw, ...keys.rotateCcw]);
    const touchText = diceControls[gestures ? "gestures" : buttonsOnly ? "buttons" : "both"];
    controls.textContent = `${devices.hasTouchScreen ? touchText : diceControls.keyboard(rotateKey)} ${diceEnd}`;
  };
  renderControls();
  loadKeyboardLayout().then(renderControls);
  return [
    controls,
    createStep(services, "diceFall", options),
    createStep(services, "diceMatch", options, dropAndAdvance(0)),
    createStep(services, "diceCascade", options, dropAndAdvance(350)),
  ];
}

function createVersusTopic(services: HelpServices): HTMLElement[] {
  const createGarbageStep = (mode: Mode & StepName) =>
    createStep(services, mode, { mode, position: { board: ["J.........", "JJJOO....."] } }, (game) => {
      game.penalty(2, 0);
      game.steer(9, 0);
      game.tap("hardDrop", 2000);
    });
  const summary = h("p", {}, services.i18n.getMessages(helpCatalog).versusSummary);
  return [summary, createGarbageStep("classic"), createGarbageStep("modern")];
}

function createControlsTopic({ i18n, settings, devices }: HelpServices): HTMLElement[] {
  const [messages, { commands }] = [i18n.getMessages(helpCatalog), i18n.getMessages(commonCatalog)];
  const keyList = div("");
  const renderKeys = () => {
    const createKeys = (codes: string[]) => getKeyLabels(i18n, codes).map((label) => h("kbd", {}, label));
    keyList.replaceChildren(
      createList(COMMANDS.map((command) => [commands[command], ...createKeys(settings.values.keys[command])])),
    );
  };
  renderKeys();
  loadKeyboardLayout().then(renderKeys);
  const sections = [
    [h("h3", {}, messages.keyboard), keyList],
    [h("h3", {}, messages.touch), h("p", {}, messages.touchSummary), createList(messages.touchRows)],
  ];
  if (devices.hasTouchScreen) sections.reverse();
  return [...sections.flat(), h("h3", {}, messages.gamepad), createList(messages.gamepadRows)];
}

const TOPICS: Record<Topic, (services: HelpServices) => HTMLElement[]> = {
  fruit: createFruitTopic,
  dice: createDiceTopic,
  versus: createVersusTopic,
  controls: createControlsTopic,
};

export function showHelpScreen(services: HelpServices & { screens: ScreenManager }, topic: Topic, onBack: () => void) {
  const { i18n, screens } = services;
  const labels = { ...i18n.getMessages(modesCatalog).categories, controls: i18n.getMessages(helpCatalog).controlsTab };
  const tabs = (Object.keys(TOPICS) as Topic[]).map((name) =>
    toggleButton(labels[name], name, name === topic, (): void => showHelpScreen(services, name, onBack)),
  );
  const options = { name: "help", title: i18n.getMessages(commonCatalog).help, onBack };
  screens.show(createPage(i18n, options, div("tabs", ...tabs), ...TOPICS[topic](services)));
}

/** Shown before a player's first game of Dice. */
export function createDiceIntroduction(services: HelpServices, onStart: () => void, onBack: () => void): Screen {
  const messages = services.i18n.getMessages(helpCatalog);
  const { back, start } = services.i18n.getMessages(commonCatalog);
  return createCard(
    { name: "introduction page", title: messages.diceIntroduction, onBack, styles: PAGE_STYLES },
    createScrollArea(messages.stepsLabel, ...createDiceTopic(services)),
    div("row", button(back, onBack), button(start, onStart, { class: "primary" })),
  );
}
