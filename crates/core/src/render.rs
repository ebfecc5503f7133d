//! A game as sprite numbers, so that a frontend draws it without knowing any rule.
//!
//! A sprite's low byte is its tile: 0 empty, 1 to 7 the fruits in the order `IOTSZJL`, 8 garbage,
//! 9 solid garbage, and for a die `32 * (kind + 1) + face` with kinds d4 d6 d8 d10 d12 d20 wild.
//! Its second byte has one bit for each neighbor that it connects to, clockwise from above.
//! [`Look`] gives the bits above those.

use crate::PREVIEWS;
use crate::grid::{Point, WIDTH};

/// The maximum number of rows that any mode shows.
pub const ROWS: i8 = 24;
pub const CELLS: usize = ROWS as usize * WIDTH as usize;
/// The maximum number of cells in a piece.
pub const PIECE_CELLS: usize = 5;

#[derive(Clone, Copy)]
#[cfg_attr(feature = "typescript", wasm_bindgen::prelude::wasm_bindgen)]
pub enum Look {
    Ghost = 0x1_0000,
    Falling = 0x2_0000,
    /// Being cleared.
    Matched = 0x4_0000,
}

/// Everything that a frontend draws of one board.
///
/// ```
/// use windfall_core::render::Look;
/// use windfall_core::{Engine, Options};
///
/// let cells = Engine::new(&Options::default(), 1)?.render_state().cells;
/// assert_eq!(cells.iter().filter(|&sprite| sprite & Look::Ghost as u32 != 0).count(), 4);
/// # Ok::<(), windfall_core::Error>(())
/// ```
#[derive(Clone)]
pub struct RenderState {
    /// The sprite of `(x, y)` is at `y * 10 + x`.
    pub cells: [u32; CELLS],
    /// The held piece, then the previews. A cell is `tile | x << 8 | y << 12`; unused ones are 0.
    pub pieces: [[u32; PIECE_CELLS]; PREVIEWS + 1],
    /// The number of rows to show, which includes the spawn rows.
    pub rows: u8,
    pub can_hold: bool,
    pub back_to_back: u32,
    /// The number of queued garbage rows.
    pub incoming: u32,
    /// The height of the stack.
    pub height: u8,
    /// The line goal, or 0.
    pub goal: u32,
    /// Whether results are ranked by time.
    pub is_race: bool,
    /// The time limit, or 0.
    pub deadline: crate::Time,
}

impl Default for RenderState {
    fn default() -> Self {
        Self {
            cells: [0; CELLS],
            pieces: [[0; PIECE_CELLS]; PREVIEWS + 1],
            rows: 0,
            can_hold: false,
            back_to_back: 0,
            incoming: 0,
            height: 0,
            goal: 0,
            is_race: false,
            deadline: 0,
        }
    }
}

impl RenderState {
    pub(crate) fn set(&mut self, at: Point, sprite: u32) {
        if let Some(cell) = self.cells.get_mut(at.1 as usize * WIDTH as usize + at.0 as usize) {
            *cell = sprite;
        }
    }

    pub(crate) fn set_piece_cell(&mut self, slot: usize, index: usize, at: Point, tile: u32) {
        self.pieces[slot][index] = tile | (at.0 as u32) << 8 | (at.1 as u32) << 12;
    }
}

/// The second byte of the sprite at `at`. A corner counts only between two connected sides.
pub(crate) fn compute_connections(at: Point, is_connected: &dyn Fn(Point) -> bool) -> u32 {
    const NEIGHBOR_OFFSETS: [(i8, i8); 8] =
        [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
    let mut bits = 0u8;
    for (bit, &(dx, dy)) in NEIGHBOR_OFFSETS.iter().enumerate() {
        bits |= u8::from(is_connected(at.moved(dx, dy))) << bit;
    }
    let sides = bits & 0b0101_0101;
    u32::from(sides | bits & sides.rotate_left(1) & sides.rotate_right(1)) << 8
}
