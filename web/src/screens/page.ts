/** The layout of Help, Scores and Settings. */
import commonCatalog from "../i18n/en/common";
import type { I18n } from "../i18n/i18n";
import sharedStyles from "../theme/on-demand.css";
import pageStyles from "../theme/pages.css";
import { button, type Child } from "../ui/dom";
import { createCard, createScrollArea } from "./screen";

export const PAGE_STYLES = [sharedStyles, pageStyles];

/** A card whose content scrolls between its heading and a Back button. */
export function createPage(i18n: I18n, options: { name: string; title: string; onBack(): void }, ...children: Child[]) {
  const { name, title, onBack } = options;
  return createCard(
    { name: `${name} page`, title, onBack, styles: PAGE_STYLES },
    createScrollArea(title, ...children),
    button(i18n.getMessages(commonCatalog).back, onBack, { class: "first back" }),
  );
}
