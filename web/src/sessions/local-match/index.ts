/** The entries of rounds against the computer. Everything in this directory loads on demand. */
import type { ClaimedGame } from "../../storage/save-slots";
import { type LocalMatchServices, LocalMatchSession, type MatchContext } from "./local-match-session";
import { loadSearchWorkerSource } from "./search-worker-client";
import { showSetupScreen } from "./setup-screen";

async function loadMatchContext(services: LocalMatchServices): Promise<MatchContext> {
  return { services, workerSource: await loadSearchWorkerSource(), onLeave: () => openLocalMatchSetup(services) };
}

export function openLocalMatchSetup(services: LocalMatchServices): void {
  // If this preload fails, Start tries again and shows the error.
  loadSearchWorkerSource().catch(() => {});
  services.runner.setSession(undefined);
  showSetupScreen(services, async (mode, lineup) => {
    const context = await services.navigation.loadModule(loadMatchContext(services));
    if (context) LocalMatchSession.start(context, mode, lineup);
  });
}

/** Resolves to the function that shows a saved round, paused. */
export async function loadRoundRestorer(services: LocalMatchServices): Promise<(game: ClaimedGame) => void> {
  const context = await loadMatchContext(services);
  return ({ saved, slot }) => LocalMatchSession.restore(context, saved, slot);
}
