/** Shows a solo game's results, and connects their buttons. Loads on demand. */
import { createResultsScreen, type GameResult } from "../../screens/results";
import { GAME_OVER_INPUT_DELAY_MS } from "../../screens/screen";
import type { GameOptions } from "../../wasm";
import type { ServicesOf } from "../services";

/** `options` are those that Play again starts with. */
export function showResults(
  services: ServicesOf<"host" | "i18n" | "navigation" | "notifications" | "screens" | "storage">,
  result: GameResult,
  options: GameOptions,
): void {
  const { i18n, navigation, screens } = services;
  const showShareScreen = async () => {
    const module = await navigation.loadModule(import("../../screens/share"));
    if (module) screens.show(module.createShareScreen(services, result.replay, render));
  };

  function render(inputDelayMs = 0): void {
    screens.show(
      createResultsScreen(i18n, {
        result,
        inputDelayMs,
        onPlayAgain: () => navigation.startGame(options),
        onReplay: () => navigation.watchReplay(result.replay, render),
        onShare: showShareScreen,
        onMenu: () => navigation.showMenu(),
      }),
    );
  }

  if (result.rank) services.storage.requestPersistence();
  render(result.state.endReason === "quit" ? 0 : GAME_OVER_INPUT_DELAY_MS);
}
