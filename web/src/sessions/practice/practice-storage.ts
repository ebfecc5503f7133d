/** What Practice keeps in storage: the recent history, the last fumen, the boards that were painted, and the finesse setting. */
import type { PlayerStorage } from "../../storage/player-storage";
import { PracticeHandle } from "../../wasm/bot";

const HISTORY_DOCUMENT = "practice";
const FUMEN_DOCUMENT = "fumen";
const FINESSE_PREFERENCE = "finesse";

export class PracticeStorage {
  /** The fumen that was opened last. It is stored as `ID CODE`. */
  fumen: { id: number; code: string } | undefined;

  private constructor(
    private readonly storage: PlayerStorage,
    private readonly historyText: string | undefined,
    fumenText: string | undefined,
  ) {
    const [id, code] = fumenText?.split(" ") ?? [];
    if (code) this.fumen = { id: Number(id), code };
  }

  static async open(storage: PlayerStorage): Promise<PracticeStorage> {
    const [historyText, fumenText] = await Promise.all(
      [HISTORY_DOCUMENT, FUMEN_DOCUMENT].map((name) => storage.readDocument(name)),
    );
    return new PracticeStorage(storage, historyText, fumenText);
  }

  /** The stored history, or else an empty board. A history that cannot be read is set aside. */
  load(): { handle: PracticeHandle; isRestored: boolean } {
    if (this.historyText !== undefined) {
      try {
        return { handle: PracticeHandle.restore(JSON.parse(this.historyText)), isRestored: true };
      } catch {
        this.storage.setAside(HISTORY_DOCUMENT, this.historyText);
      }
    }
    return { handle: new PracticeHandle(), isRestored: false };
  }

  save(handle: PracticeHandle): void {
    this.storage.writeDocument(HISTORY_DOCUMENT, JSON.stringify(handle.save()));
  }

  /** Returns a random id, by which history entries tell it from an earlier fumen or another tab's. */
  saveFumen(code: string): number {
    const id = Math.floor(Math.random() * 2 ** 31);
    this.fumen = { id, code };
    this.storage.writeDocument(FUMEN_DOCUMENT, `${id} ${code}`);
    return id;
  }

  setFumenAside(): void {
    this.storage.setAside(FUMEN_DOCUMENT, this.fumen?.code ?? "");
    this.fumen = undefined;
  }

  /** Returns the key to pass as `previousKey` with the next version of this painting. */
  savePainting(code: string, previousKey: string | undefined): string {
    return this.storage.savePainting(code, previousKey);
  }

  get finesse(): boolean {
    return this.storage.preferences.get(FINESSE_PREFERENCE) !== "off";
  }

  set finesse(isOn: boolean) {
    this.storage.preferences.set(FINESSE_PREFERENCE, isOn ? "on" : "off");
  }
}
