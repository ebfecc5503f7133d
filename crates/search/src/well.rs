//! The stack as one machine word a column.

use serde::{Deserialize, Serialize};
use windfall_core::Named;
use windfall_core::fruit::{Board, Piece, Placed, Tile};
use windfall_core::grid::{Point, WIDTH};

/// A column's bit for `y = 0`. Higher rows are lower bits, so an addition's carry falls downwards.
pub const FLOOR: u32 = 1 << 31;

/// Column `x` is lane `x + 1`, because an upright I against the left wall has its centre at `x =
/// -1`.
pub(crate) const LANES: usize = 16;
const COLUMNS: usize = WIDTH as usize;

/// The lanes that are not columns are solid.
pub(crate) const WALLS: [u32; LANES] = {
    let mut lanes = [u32::MAX; LANES];
    let mut x = 0;
    while x < COLUMNS {
        lanes[x + 1] = 0;
        x += 1;
    }
    lanes
};

/// The row of a piece's centre in its mask.
const MASK_CENTRE_ROW: i8 = 2;

/// Each shape with its centre in lane 16, so that a 16-lane slice gives its mask for any column.
static PIECE_MASKS: [[[u32; 2 * LANES]; 4]; 7] = {
    let mut masks = [[[0; 2 * LANES]; 4]; 7];
    let mut index = 0;
    while index < 7 * 16 {
        let (piece, rotation) = (index / 16, index / 4 % 4);
        let Point(x, y) = Piece::ALL[piece].shape(rotation as u8)[index % 4];
        masks[piece][rotation][(LANES as i8 + x) as usize] |= FLOOR >> (y + MASK_CENTRE_ROW);
        index += 1;
    }
    masks
};

/// Which cells of the lowest [`Well::ROWS`] rows are filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[u32; COLUMNS]", into = "[u32; COLUMNS]")]
pub struct Well {
    pub(crate) lanes: [u32; LANES],
}

impl Default for Well {
    fn default() -> Self {
        Self { lanes: WALLS }
    }
}

impl From<[u32; COLUMNS]> for Well {
    fn from(columns: [u32; COLUMNS]) -> Self {
        let mut lanes = WALLS;
        lanes[1..=COLUMNS].copy_from_slice(&columns);
        Self { lanes }
    }
}

impl From<Well> for [u32; COLUMNS] {
    #[inline(always)]
    fn from(well: Well) -> Self {
        well.columns()
    }
}

impl From<&Board> for Well {
    fn from(board: &Board) -> Self {
        board.cells().into_iter().map(|(at, _)| at).collect()
    }
}

impl FromIterator<Point> for Well {
    fn from_iter<T: IntoIterator<Item = Point>>(cells: T) -> Self {
        let mut well = Self::default();
        for at in cells.into_iter().filter(|at| at.is_on_grid() && at.1 < Self::ROWS) {
            well.lanes[at.0 as usize + 1] |= FLOOR >> at.1;
        }
        well
    }
}

impl Well {
    /// The 20 visible rows and 12 above them. Higher cells are ignored.
    pub const ROWS: i8 = 32;

    /// Row `y` of a column is its bit `FLOOR >> y`.
    #[inline(always)]
    pub fn columns(&self) -> [u32; COLUMNS] {
        std::array::from_fn(|x| self.lanes[x + 1])
    }

    pub fn is_filled(&self, at: Point) -> bool {
        at.is_on_grid() && at.1 < Self::ROWS && self.lanes[at.0 as usize + 1] & FLOOR >> at.1 != 0
    }

    /// The number of rows up to the highest filled cell.
    #[inline(always)]
    pub fn height(&self) -> i8 {
        let rows = (0..LANES).fold(0, |rows, lane| rows | self.lanes[lane] & !WALLS[lane]);
        Self::ROWS - rows.trailing_zeros() as i8
    }

    /// The full rows, as a column bit mask.
    #[inline(always)]
    pub fn full_rows(&self) -> u32 {
        self.lanes.iter().fold(u32::MAX, |rows, lane| rows & lane)
    }

    /// Fills the piece's cells, which must lie in the well, and clears nothing.
    #[inline(always)]
    pub fn put(&mut self, Placed { piece, rotation, at }: Placed) {
        let mask = &PIECE_MASKS[piece as usize][usize::from(rotation % 4)];
        let window = &mask[LANES - (at.0 + 1) as usize % LANES..];
        let (up, down) = ((at.1 - MASK_CENTRE_ROW).clamp(0, 31), (MASK_CENTRE_ROW - at.1).max(0));
        for (lane, cells) in self.lanes.iter_mut().zip(&window[..LANES]) {
            *lane |= cells >> up << down;
        }
    }

    /// Removes `rows`, a column bit mask, and shifts the rows above them down.
    #[inline(always)]
    pub fn remove_rows(&mut self, mut rows: u32) {
        while rows != 0 {
            let highest = rows & rows.wrapping_neg();
            let above = highest - 1;
            for (lane, wall) in self.lanes.iter_mut().zip(WALLS) {
                *lane = *lane & !(above | highest) | (*lane & above) << 1 | wall;
            }
            rows ^= highest;
        }
    }

    /// Locks a piece, clears every full row, and returns the number of rows cleared.
    #[inline(always)]
    pub fn lock(&mut self, placed: Placed) -> u8 {
        self.put(placed);
        let rows = self.full_rows();
        self.remove_rows(rows);
        rows.count_ones() as u8
    }

    /// Inserts one garbage row at the bottom, with its hole in column `hole`.
    pub fn insert_garbage_row(&mut self, hole: u8) {
        for (x, lane) in self.lanes[1..=COLUMNS].iter_mut().enumerate() {
            *lane = *lane >> 1 | if x == usize::from(hole) { 0 } else { FLOOR };
        }
    }

    /// Converts to core's [`Board`], which has the reference collision and rotation rules.
    pub fn to_board(&self) -> Board {
        let mut board = Board::default();
        for at in (0..self.height()).flat_map(|y| (0..WIDTH).map(move |x| Point(x, y))) {
            if self.is_filled(at) {
                board.put(at, Tile::Garbage);
            }
        }
        board
    }
}
