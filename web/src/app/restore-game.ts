import type { Services } from "../sessions/services";
import { SoloSession } from "../sessions/solo/solo-session";
import type { ClaimedGame } from "../storage/save-slots";

/** Shows a game paused, in the session for its `kind`. That session releases the slot. */
export async function restoreGame(services: Services, { saved, slot }: ClaimedGame): Promise<void> {
  if (saved.kind !== "computer") return SoloSession.restore(services, saved, slot);
  const loading = import("../sessions/local-match").then((module) => module.loadRoundRestorer(services));
  const restoreRound = await services.navigation.loadModule(loading).catch((error) => {
    slot.release();
    throw error;
  });
  if (restoreRound) restoreRound({ saved, slot });
  else await slot.release();
}
