import commonCatalog from "../i18n/en/common";
import type { I18n } from "../i18n/i18n";
import { button, div } from "../ui/dom";
import { type CommonActions, createFullScreenButton, createHelpButton, createSettingsButton } from "./common-buttons";
import { createCard, createDescription, type Screen } from "./screen";

export interface PauseProps {
  gameTitle: string;
  onResume(): void;
  onRestart(): void;
  onQuit(): void;
  onSaveAndExit(): void;
  /** Shows this screen again, after Help or Settings. */
  onReturn(): void;
}

export function createPauseScreen(i18n: I18n, actions: CommonActions, props: PauseProps): Screen {
  const messages = i18n.getMessages(commonCatalog);
  const { onResume, onReturn } = props;
  return createCard(
    { name: "paused", title: messages.paused, onBack: onResume, commands: { pause: onResume } },
    createDescription(props.gameTitle),
    button(messages.resume, onResume, { class: "primary" }),
    button(messages.saveAndExit, props.onSaveAndExit),
    div("row", button(messages.restart, props.onRestart), button(messages.endGame, props.onQuit)),
    // On a sideways phone the last row is where Pause was, so it has nothing that ends the game.
    div(
      "row",
      createHelpButton(i18n, actions, onReturn),
      createSettingsButton(i18n, actions, onReturn),
      createFullScreenButton(i18n, actions),
    ),
  );
}
