/** The screen that sets the queue and the held piece. */
import { SpriteAtlas } from "../../board/sprite-atlas";
import { createPieceThumbnail } from "../../board/thumbnails";
import commonCatalog from "../../i18n/en/common";
import practiceCatalog from "../../i18n/en/practice";
import { createCard, type Screen } from "../../screens/screen";
import { button, div, h } from "../../ui/dom";
import type { Piece, Position } from "../../wasm";
import type { ServicesOf } from "../services";
import { getPieces, PIECES } from "./position-editing";
import type { PracticeController } from "./practice-controller";

const MAX_QUEUE_LENGTH = 1000;

export function createQueueScreen(
  { devices, i18n, notifications, settings }: ServicesOf<"devices" | "i18n" | "notifications" | "settings">,
  practice: PracticeController,
  onSave: (position: Position) => void,
): Screen {
  const messages = i18n.getMessages(practiceCatalog);
  const atlas = SpriteAtlas.fromCssSize(11, settings.values);
  const position = practice.handle.position();
  const initial = getPieces(position);
  let hold = initial.hold ?? undefined;
  /** Until the queue has been edited, a piece's button replaces it, as typing over a selection does. */
  let isEdited = false;

  const closeScreen = () => {
    notifications.clear();
    practice.resume();
  };
  const saveButton = button(
    messages.save,
    () => {
      const queue = field.value.toUpperCase().replace(/[\s,]/g, "");
      const [invalidLetter] = /[^IOTSZJL]/u.exec(queue) ?? [];
      if (invalidLetter) throw new Error(messages.invalidPiece(invalidLetter));
      if (queue.length > MAX_QUEUE_LENGTH) throw new Error(messages.queueTooLong(MAX_QUEUE_LENGTH));
      const hasChanged = queue !== initial.queue || hold !== (initial.hold ?? undefined);
      if (hasChanged) onSave({ board: position.board, queue, hold });
      closeScreen();
    },
    { class: "primary" },
  );
  const field = h("input", {
    type: "text",
    // On a phone, the focus would open a keyboard that covers the pieces.
    class: !devices.hasTouchScreen && "first",
    value: initial.queue,
    "aria-label": messages.queue,
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
    placeholder: messages.queuePlaceholder,
    oninput: () => {
      isEdited = true;
    },
    onkeydown: ({ key }: KeyboardEvent): unknown => key === "Enter" && saveButton.click(),
  });
  field.select();

  const setQueue = (queue: string) => {
    [field.value, isEdited] = [queue, true];
    field.scrollLeft = field.scrollWidth;
  };
  const addButtons = PIECES.map((piece) =>
    button(createPieceThumbnail(atlas, piece), () => setQueue((isEdited ? field.value : "") + piece), {
      "aria-label": messages.addPiece(piece),
    }),
  );
  const removeButton = button("⌫", () => setQueue(field.value.slice(0, -1)), { "aria-label": messages.removePiece });

  const holdOptions = [...PIECES, undefined];
  const selectHold = (piece: Piece | undefined) => {
    hold = piece;
    for (const [index, element] of holdButtons.entries()) element.ariaPressed = `${holdOptions[index] === piece}`;
  };
  const holdButtons = holdOptions.map((piece) =>
    button(piece ? createPieceThumbnail(atlas, piece) : messages.noPiece, () => selectHold(piece), {
      "aria-label": messages.holdPiece(piece),
    }),
  );
  selectHold(hold);

  return createCard(
    { name: "practice-tool pieces", title: messages.tools.pieces, onBack: closeScreen },
    h("h3", {}, messages.queue),
    h("small", {}, messages.queueDescription),
    field,
    div("grid", ...addButtons, removeButton),
    h("h3", {}, messages.hold),
    div("grid", ...holdButtons),
    div("row", button(i18n.getMessages(commonCatalog).cancel, closeScreen), saveButton),
  );
}
