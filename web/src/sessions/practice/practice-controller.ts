import type { Point } from "../../board/coordinates";
import type { Screen } from "../../screens/screen";
import type { Goal, PracticeHandle, Query } from "../../wasm/bot";
import type { ServicesOf } from "../services";
import type { FumenPages } from "./fumen-pages";
import type { PracticeStorage } from "./practice-storage";

export type PracticeServices = ServicesOf<
  | "devices"
  | "host"
  | "i18n"
  | "navigation"
  | "notifications"
  | "root"
  | "runner"
  | "screens"
  | "settings"
  | "signal"
  | "storage"
>;

/** What Practice's panels and screens can do to its session. */
export interface PracticeController {
  readonly handle: PracticeHandle;
  readonly storage: PracticeStorage;
  readonly pages: FumenPages;
  readonly isPainting: boolean;
  /** Runs `change`, which replaces the game, and then saves and draws the result. */
  updateGame(change: (handle: PracticeHandle) => void): void;
  undo(): void;
  redo(): void;
  restart(): void;
  startDrill(goal: Goal): void;
  setQuery(query: Query | null): void;
  toggleHint(): void;
  toggleSolver(): void;
  playStep(): void;
  /** Opens a fumen, a link or a written board. Invalid `text` throws, and changes nothing. */
  importPosition(text: string): void;
  /** Does nothing if the open fumen has no page `index`. */
  showPage(index: number): void;
  setPainting(isPainting: boolean): void;
  outlineCells(cells: Point[]): void;
  /** Pauses, and shows `screen`. */
  showScreen(screen: Screen): void;
  resume(): void;
}
