/** Makes Android's Back gesture pause the game or close a screen, so that a thumb at the edge does not leave the page. */
import type { ServicesOf } from "../sessions/services";

/** On these screens, Back leaves the page. If it resumed the game, the page could never be left. */
const EXIT_SCREENS = ["paused", "round"];
const ESCAPE_EVENT = new KeyboardEvent("keydown", { code: "Escape" });

export function handleBackGesture({
  root,
  runner,
  screens,
  signal,
}: ServicesOf<"root" | "runner" | "screens" | "signal">) {
  let watcher: CloseWatcher | undefined;

  const handleClose = () => {
    watcher = undefined;
    if (screens.name) screens.navigate("Escape");
    else if (!runner.session?.handleKey?.(ESCAPE_EVENT)) runner.session?.pause();
    updateWatcher();
  };
  const updateWatcher = () => {
    if (!screens.name || (screens.canGoBack && !EXIT_SCREENS.includes(screens.name))) {
      watcher ??= Object.assign(new CloseWatcher({ signal }), { onclose: handleClose });
    } else {
      watcher?.destroy();
      watcher = undefined;
    }
  };
  new MutationObserver(updateWatcher).observe(root, { childList: true });
  updateWatcher();
}
