import commonCatalog from "../i18n/en/common";
import replayCatalog from "../i18n/en/replay";
import type { I18n } from "../i18n/i18n";
import { createLink } from "../net/links";
import sharedStyles from "../theme/on-demand.css";
import { button, div, h } from "../ui/dom";
import { copyField, downloadFile } from "../ui/files";
import type { Host } from "../ui/host";
import type { Notifications } from "../ui/notifications";
import { createCard, createDescription, type Screen } from "./screen";

/** Chat apps truncate links that are much longer. */
const MAX_PORTABLE_LINK_LENGTH = 4000;

export function createShareScreen(
  services: { i18n: I18n; host: Host; notifications: Notifications },
  replay: string,
  onBack: () => void,
): Screen {
  const messages = services.i18n.getMessages(replayCatalog);
  const link = createLink(services.host, "replay", replay);
  const field = h("input", { type: "text", readonly: true, value: link, "aria-label": messages.link });
  return createCard(
    { name: "share", title: messages.shareTitle, onBack, styles: [sharedStyles] },
    createDescription(link.length > MAX_PORTABLE_LINK_LENGTH ? messages.longLinkAdvice : messages.shortLinkAdvice),
    field,
    button(messages.copyLink, () => copyField(services, field), { class: "primary" }),
    div(
      "row",
      button(messages.saveFile, () => downloadFile("replay.windfall", `${replay}\n`)),
      button(services.i18n.getMessages(commonCatalog).back, onBack),
    ),
  );
}
