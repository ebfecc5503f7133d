/** Chooses the arrangement that gives the largest well. `theme/stage.css` applies it. Sizes are in CSS pixels. */
import type { Settings } from "../storage/settings";
import { COLUMN_COUNT, WELL_ROW_COUNT } from "./coordinates";
import { PREVIEW_SLOT_HEIGHT } from "./piece-preview";

const GAP = 6;
const TOUCH_BUTTONS_HEIGHT = 48 * 2 + GAP * 2;
const TOUCH_BUTTONS_WIDTH = 56 * 2 + GAP * 2;
/** The width that touch buttons beside the boards leave to each board, whatever their size setting. */
const MIN_BOARD_WIDTH = 290;
const STATS_BAR_HEIGHT = 44 + GAP;
const MIN_COLUMN_WIDTH = 62;
const MIN_DIE_SIZE = 17;
/** Below this cell size, the hold and the full statistics do not both fit beside the well. */
const COMPACT_CELL_SIZE = 15;
/** The width of a column beside the well, in cells, where space allows. */
const PREFERRED_COLUMN_CELLS = 4;

/** A session's own panel. It is a column beside the boards, or a strip where the width is too small. */
export interface SidePanel {
  element: HTMLElement;
  stripHeight: number;
  columnWidth: [min: number, max: number];
}

export interface LayoutConstraints {
  width: number;
  height: number;
  boardCount: number;
  rowCount: number;
  isDice: boolean;
  /** `undefined` if there are no touch buttons. */
  buttonSettings: Pick<Settings, "buttonSize" | "buttonLift" | "buttonInset"> | undefined;
  sidePanel: SidePanel | undefined;
}

interface Arrangement {
  /** `wide` has a column on each side of the well; `tall` has one column, and a bar above. */
  shape: "wide" | "tall";
  touchButtons: "none" | "below" | "beside";
  sidePanel: "none" | "strip" | "column";
}

export interface Layout extends Arrangement {
  cellSize: number;
  previewCellSize: number;
  columnWidth: number;
  sidePanelSize: number;
}

/** The factors of `buttonLift` and `buttonInset` are those of `--lift` and `--inset` in `theme/touch-buttons.css`. */
function computeButtonsSize(constraints: LayoutConstraints, position: Arrangement["touchButtons"], panelWidth: number) {
  const { buttonSettings, width, height } = constraints;
  if (!buttonSettings) return 0;
  const scale = buttonSettings.buttonSize / 100;
  if (position === "below") {
    const size = Math.max(TOUCH_BUTTONS_HEIGHT, Math.min(height * 0.16, 170)) * scale;
    return Math.max(TOUCH_BUTTONS_HEIGHT, size) + buttonSettings.buttonLift * height * 0.0015;
  }
  const size = TOUCH_BUTTONS_WIDTH * scale + buttonSettings.buttonInset * width * 0.0008;
  return Math.max(TOUCH_BUTTONS_WIDTH, Math.min(size, (width - panelWidth - MIN_BOARD_WIDTH) / 2));
}

function computeLayout(constraints: LayoutConstraints, arrangement: Arrangement): Layout {
  const { rowCount, boardCount, isDice } = constraints;
  const { shape, touchButtons, sidePanel } = arrangement;
  const columnCount = shape === "wide" ? 2 : 1;
  const [minPanelWidth = 0, maxPanelWidth = 0] =
    sidePanel === "column" ? (constraints.sidePanel?.columnWidth ?? []) : [];
  const stripHeight = sidePanel === "strip" ? (constraints.sidePanel?.stripHeight ?? 0) : 0;
  const buttonsSize = computeButtonsSize(constraints, touchButtons, minPanelWidth);
  const [buttonsWidth, buttonsHeight] = touchButtons === "beside" ? [2 * buttonsSize, 0] : [0, buttonsSize];
  const boardsWidth = constraints.width - GAP - buttonsWidth - (minPanelWidth && minPanelWidth + GAP);
  const width = boardsWidth / boardCount - GAP * (3 + columnCount);
  const barHeight = shape === "tall" ? STATS_BAR_HEIGHT : 0;
  const height = constraints.height - GAP * 3 - buttonsHeight - (stripHeight && stripHeight + GAP) - barHeight;

  const cellSize = Math.max(
    4,
    Math.min(
      height / rowCount,
      (width - columnCount * MIN_COLUMN_WIDTH) / COLUMN_COUNT,
      width / (COLUMN_COUNT + columnCount * 2.4),
    ),
  );
  const spareWidth = width - cellSize * COLUMN_COUNT;
  const columnWidth = Math.min(spareWidth / columnCount, Math.max(92, cellSize * PREFERRED_COLUMN_CELLS));
  // One column holds six pieces and the callouts. Of two, one holds five pieces and the pause button.
  const previewRows = PREVIEW_SLOT_HEIGHT * (shape === "tall" ? 6 : 5);
  const reservedHeight = shape === "wide" ? 84 + cellSize * (rowCount - WELL_ROW_COUNT) : isDice ? 130 : 180;
  const preferredPreviewSize = Math.max(cellSize * 0.9, isDice ? MIN_DIE_SIZE : 0);
  const previewCellSize = Math.max(
    4,
    Math.min((columnWidth - 12) / 4, preferredPreviewSize, (cellSize * rowCount - reservedHeight) / previewRows),
  );
  const sidePanelSize = stripHeight || Math.min(maxPanelWidth, minPanelWidth + spareWidth - columnWidth * columnCount);
  return { ...arrangement, cellSize, previewCellSize, columnWidth, sidePanelSize };
}

export function chooseLayout(constraints: LayoutConstraints): Layout {
  const { buttonSettings, width, height } = constraints;
  const touchButtons = !buttonSettings ? "none" : width > height ? "beside" : "below";
  const sidePanels: Arrangement["sidePanel"][] = constraints.sidePanel ? ["column", "strip"] : ["none"];
  const layouts = sidePanels.flatMap((sidePanel) =>
    (["wide", "tall"] as const).map((shape) => computeLayout(constraints, { shape, touchButtons, sidePanel })),
  );
  return layouts.reduce((best, layout) => (layout.cellSize > best.cellSize ? layout : best));
}

/** Sets the attributes and properties that the style sheets read on a `.stage` element. */
export function applyLayout(element: HTMLElement, layout: Layout, rowCount: number, settings: Settings): void {
  const { dataset, style, classList } = element;
  Object.assign(dataset, { shape: layout.shape, pad: layout.touchButtons, aside: layout.sidePanel });
  classList.toggle("compact", layout.cellSize < COMPACT_CELL_SIZE);
  classList.toggle("left-handed", settings.leftHanded);
  classList.toggle("half-turn", settings.halfTurnButton);
  const properties = {
    rows: rowCount,
    cell: `${layout.cellSize}px`,
    side: `${Math.floor(layout.columnWidth)}px`,
    aside: `${Math.floor(layout.sidePanelSize)}px`,
    scale: settings.buttonSize / 100,
    lift: settings.buttonLift,
    inset: settings.buttonInset,
  };
  for (const [name, value] of Object.entries(properties)) style.setProperty(`--${name}`, `${value}`);
}
