/** A few rows of a real game, in which the player tries the handling settings. */
import { Frame } from "../board/frame";
import { SpriteAtlas } from "../board/sprite-atlas";
import { WellCanvas } from "../board/well-canvas";
import boardCatalog from "../i18n/en/board";
import settingsCatalog from "../i18n/en/settings";
import type { I18n } from "../i18n/i18n";
import { REPEATING_BUTTONS } from "../input/input-source";
import type { SettingsStore } from "../storage/settings";
import { Clock } from "../ui/clock";
import { button, div, h } from "../ui/dom";
import { createIcon, ICONS } from "../ui/icons";
import { type Button, Game } from "../wasm";

const [ROW_COUNT, CELL_SIZE] = [6, 18];
/** With no button held, the only scheduled event is the engine's time limit, which is later than this. */
const MAX_TIMER_DELAY_MS = 10_000;

export interface HandlingPreview {
  element: HTMLElement;
  restart(): void;
  close(): void;
}

export function createHandlingPreview(i18n: I18n, settings: SettingsStore): HandlingPreview {
  const messages = i18n.getMessages(settingsCatalog);
  const [well, frame, clock] = [new WellCanvas(i18n.getMessages(boardCatalog).well), new Frame(), new Clock()];
  well.resize(SpriteAtlas.fromCssSize(CELL_SIZE, settings.values), ROW_COUNT, { ghost: false, grid: true });
  let game: Game | undefined;
  let timer = 0;
  let isCapturingKeys = false;

  const draw = () => {
    clearTimeout(timer);
    if (!game) return;
    game.advance(clock.toGameTime());
    game.paint(frame.data);
    well.draw(frame);
    const delay = clock.toPageTime(frame.nextEventTime) - performance.now();
    if (delay < MAX_TIMER_DELAY_MS) timer = window.setTimeout(draw, delay);
  };
  const close = () => {
    clearTimeout(timer);
    game?.free();
    game = undefined;
  };
  const restart = () => {
    close();
    const active = { piece: "O", rotation: 0, x: 4, y: ROW_COUNT - 2 } as const;
    game = new Game({ mode: "practice", handling: settings.handling, position: { active } });
    clock.start(1, 0);
    draw();
  };
  const setPressed = (name: Button, isPressed: boolean) => {
    game?.[isPressed ? "press" : "release"](name, clock.toGameTime());
    if (name === "softDrop" && !isPressed) restart();
    else draw();
  };

  const handleKey = (event: KeyboardEvent) => {
    const name = REPEATING_BUTTONS.find((name) => settings.values.keys[name].includes(event.code));
    if (!isCapturingKeys || !name) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) setPressed(name, event.type === "keydown");
  };
  const setCapturingKeys = (value: boolean) => {
    isCapturingKeys = value;
    captureButton.ariaPressed = `${value}`;
    captureButton.textContent = value ? messages.tryingKeys : messages.tryKeys;
    restart();
  };
  const captureButton = button(messages.tryKeys, () => setCapturingKeys(!isCapturingKeys), {
    "aria-pressed": false,
    onkeydown: handleKey,
    onkeyup: handleKey,
    onblur: () => isCapturingKeys && game && setCapturingKeys(false),
  });
  const touchButtons = (["left", "softDrop", "right"] as const).map((name) =>
    h(
      "button",
      {
        type: "button",
        tabindex: -1,
        "aria-label": messages.tryButtons[name],
        onpointerdown: () => setPressed(name, true),
        onpointerup: () => setPressed(name, false),
        onpointerleave: (event: PointerEvent) => event.buttons && setPressed(name, false),
        onpointercancel: () => setPressed(name, false),
        oncontextmenu: (event: Event) => event.preventDefault(),
      },
      createIcon(ICONS[name]),
    ),
  );
  restart();
  const element = div("tryout", well.canvas, div("stack", div("row", ...touchButtons), captureButton));
  return { element, restart, close };
}
