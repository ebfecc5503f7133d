/** The screens over a Practice game: pause, drills, open and share. */
import { COLUMN_COUNT, WELL_ROW_COUNT } from "../../board/coordinates";
import { Frame } from "../../board/frame";
import { SpriteAtlas } from "../../board/sprite-atlas";
import { createBoardThumbnail } from "../../board/thumbnails";
import commonCatalog from "../../i18n/en/common";
import modesCatalog from "../../i18n/en/modes";
import practiceCatalog from "../../i18n/en/practice";
import type { I18n } from "../../i18n/i18n";
import { createLink } from "../../net/links";
import { createFullScreenButton, createHelpButton, createSettingsButton } from "../../screens/common-buttons";
import { createCard, createDescription, type Screen } from "../../screens/screen";
import { type Attributes, button, type Child, div, getErrorMessage, h, toggleButton } from "../../ui/dom";
import { copyField } from "../../ui/files";
import { Game, Look, Slot } from "../../wasm";
import type { Goal } from "../../wasm/bot";
import type { ServicesOf } from "../services";
import { formatFumen } from "./fumen";
import { startBoard } from "./import-position";
import type { PracticeController } from "./practice-controller";

/** A button that runs `action` and, unless that throws, resumes the game. */
function createActionButton(practice: PracticeController, label: Child, action: () => void, attributes?: Attributes) {
  const runAndResume = () => {
    action();
    practice.resume();
  };
  return button(label, runAndResume, attributes);
}

/** A card that ends with a Back button, which resumes the game. */
function createToolCard(i18n: I18n, practice: PracticeController, title: string, ...children: Child[]): Screen {
  const onBack = () => practice.resume();
  const backButton = button(i18n.getMessages(commonCatalog).back, onBack);
  return createCard({ name: "practice-tool", title, onBack }, ...children, backButton);
}

export function createPracticePauseScreen(
  services: ServicesOf<"devices" | "i18n" | "navigation" | "screens">,
  practice: PracticeController,
): Screen {
  const { devices, i18n, navigation, screens } = services;
  const [messages, common] = [i18n.getMessages(practiceCatalog), i18n.getMessages(commonCatalog)];
  const page = practice.pages.current;
  const resume = () => practice.resume();
  const rerender = () => screens.show(createPracticePauseScreen(services, practice));
  const toggleFinesse = () => {
    practice.storage.finesse = !practice.storage.finesse;
    rerender();
  };
  const title = i18n.getMessages(modesCatalog).fruitModes.practice.name;
  return createCard(
    { name: "paused", title, onBack: resume, commands: { pause: resume } },
    button(common.resume, resume, { class: "primary" }),
    // A gamepad cannot reach the toolbar.
    devices.gamepads.length > 0 &&
      div(
        "row",
        createActionButton(practice, messages.tools.undo, () => practice.undo()),
        createActionButton(practice, messages.tools.hint, () => practice.toggleHint()),
        createActionButton(practice, messages.tools.solve, () => practice.toggleSolver()),
        button(messages.tools.drills, () => screens.show(createDrillsScreen(i18n, practice))),
      ),
    devices.gamepads.length > 0 &&
      page &&
      page.count > 1 &&
      div(
        "row",
        createActionButton(practice, messages.previousPage, () => practice.showPage(page.index - 1)),
        createActionButton(practice, messages.nextPage, () => practice.showPage(page.index + 1)),
      ),
    div(
      "row",
      createActionButton(practice, common.restart, () => practice.restart()),
      createActionButton(practice, messages.newBoard, () => practice.updateGame((handle) => startBoard(handle, []))),
      toggleButton(messages.finesseTips, "finesse", practice.storage.finesse, toggleFinesse),
    ),
    div(
      "row",
      createHelpButton(i18n, navigation, rerender),
      createSettingsButton(i18n, navigation, rerender),
      createFullScreenButton(i18n, navigation),
    ),
    button(common.menu, () => navigation.showMenu()),
  );
}

export function createDrillsScreen(i18n: I18n, practice: PracticeController): Screen {
  const messages = i18n.getMessages(practiceCatalog);
  const drills = Object.entries(messages.drills).map(([goal, { name, description }]) => {
    const startButton = createActionButton(practice, name, () => practice.startDrill(goal as Goal), {
      "aria-label": name,
    });
    return div("drill", startButton, h("small", {}, description));
  });
  return createToolCard(
    i18n,
    practice,
    messages.tools.drills,
    createDescription(messages.drillsDescription),
    ...drills,
  );
}

/** Returns `undefined` if `code` is damaged. */
function createPaintingThumbnail(atlas: SpriteAtlas, code: string): HTMLElement | undefined {
  try {
    const frame = Frame.takeFrom(Game.fromReplay(code));
    const rowCount = Math.min(WELL_ROW_COUNT, Math.max(6, frame.get(Slot.Height)));
    const hiddenLooks = Look.Ghost | Look.Falling;
    return createBoardThumbnail(atlas, frame, { columnCount: COLUMN_COUNT, rowCount, hiddenLooks });
  } catch {
    return undefined;
  }
}

export function createOpenScreen(
  { i18n, settings, storage }: ServicesOf<"i18n" | "settings" | "storage">,
  practice: PracticeController,
) {
  const messages = i18n.getMessages(practiceCatalog);
  const field = h("input", {
    type: "text",
    class: "first",
    "aria-label": messages.openField,
    placeholder: "v115@…",
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
    onkeydown: ({ key }: KeyboardEvent): unknown => key === "Enter" && importButton.click(),
  });
  const importButton = createActionButton(practice, messages.import, () => practice.importPosition(field.value), {
    class: "primary",
  });
  const atlas = SpriteAtlas.fromCssSize(9, settings.values);
  const createPaintingButton = (code: string, index: number) => {
    const thumbnail = createPaintingThumbnail(atlas, code);
    const attributes = { "aria-label": messages.paintingLabel(index + 1) };
    return thumbnail ? createActionButton(practice, thumbnail, () => practice.importPosition(code), attributes) : [];
  };
  storage.listPaintings().then(
    (codes) => {
      const paintings = codes.flatMap(createPaintingButton);
      if (paintings.length) importButton.after(h("h3", {}, messages.paintings), div("paintings", ...paintings));
    },
    () => {},
  );
  return createToolCard(
    i18n,
    practice,
    messages.openTitle,
    createDescription(messages.openDescription),
    field,
    importButton,
  );
}

export function createSharePositionScreen(
  services: ServicesOf<"host" | "i18n" | "notifications">,
  practice: PracticeController,
): Screen {
  const [{ host, i18n }, { handle }] = [services, practice];
  const messages = i18n.getMessages(practiceCatalog);
  const createCopyField = (format: "link" | "fumen", value: string) => {
    const { label, copy } = messages.shareFormats[format];
    const field = h("input", { type: "text", readonly: true, value, "aria-label": label });
    const copyButton = button(copy, () => copyField(services, field), { class: format === "link" && "primary" });
    return div("stack", field, copyButton);
  };
  let fumenField: HTMLElement;
  try {
    fumenField = createCopyField("fumen", formatFumen(i18n, handle.position()));
  } catch (error) {
    fumenField = createDescription(messages.noFumen(getErrorMessage(error)));
  }
  return createToolCard(
    i18n,
    practice,
    messages.shareTitle,
    createDescription(messages.shareDescription),
    createCopyField("link", createLink(host, "practice", handle.encodePosition())),
    fumenField,
  );
}
