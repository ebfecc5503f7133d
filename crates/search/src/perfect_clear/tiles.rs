//! Every set of cells that one piece can cover, computed from core's shapes.
//!
//! Rows keep their numbers when others clear, so a piece that is placed after a clear may lie on
//! both sides of the cleared row.

use super::MAX_ROWS;
use std::sync::LazyLock;
use windfall_core::fruit::{Piece, Placed};
use windfall_core::grid::{Point, WIDTH};

/// A set of cells: `(x, y)` is bit `x * COLUMN + y`.
pub(super) type Cells = u64;

pub(super) const COLUMN: u32 = MAX_ROWS as u32;
const WHOLE_COLUMN: Cells = (1 << COLUMN) - 1;
const BOTTOM_ROW: Cells = ((1 << (COLUMN * WIDTH as u32)) - 1) / WHOLE_COLUMN;
pub(super) const EVEN_COLUMNS: Cells = BOTTOM_ROW / (1 + (1 << COLUMN)) * WHOLE_COLUMN;

/// Least flexible first, so that the pieces that fit most shapes remain for the last cells.
const SEARCH_ORDER: [Piece; 7] =
    [Piece::O, Piece::S, Piece::Z, Piece::I, Piece::T, Piece::J, Piece::L];

fn cell(Point(x, y): Point) -> Cells {
    1 << (x as u32 * COLUMN + y as u32)
}

/// Every cell of `rows`, which has a bit for each row.
pub(super) fn cells_in_rows(rows: u8) -> Cells {
    BOTTOM_ROW * Cells::from(rows)
}

pub(super) fn columns(cells: Cells) -> [u8; WIDTH as usize] {
    std::array::from_fn(|x| (cells >> (x as u32 * COLUMN) & WHOLE_COLUMN) as u8)
}

/// One piece against the left wall.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub cells: Cells,
    pub piece: Piece,
    pub rotation: u8,
    pub rows: u8,
    /// The rows that it straddles, which must clear before it is placed.
    pub gaps: u8,
    /// Bit `8 * a + b` says that row `a` clears before row `b`.
    pub clears: u64,
    /// The opposite orders.
    pub forbidden_clears: u64,
    pub is_upright_t: bool,
}

impl Tile {
    /// `None` unless `rows` has one row for each of the shape's.
    fn new(piece: Piece, rotation: u8, rows: u8) -> Option<Self> {
        let shape = Placed::with_corner(piece, rotation, Point(0, 0)).cells();
        let heights: Vec<i8> = (0..MAX_ROWS).filter(|y| rows >> y & 1 == 1).collect();
        if shape.iter().map(|at| at.1 as usize + 1).max() != Some(heights.len()) {
            return None;
        }
        let gaps = (2 << rows.ilog2()) - (1 << rows.trailing_zeros()) - rows;
        let before = |early: u8, late: u8| {
            (0..COLUMN).map(|row| u64::from((early >> row & 1) * late) << (8 * row)).sum()
        };
        Some(Self {
            cells: shape.iter().map(|&Point(x, y)| cell(Point(x, heights[y as usize]))).sum(),
            piece,
            rotation,
            rows,
            gaps,
            clears: before(gaps, rows),
            forbidden_clears: before(rows, gaps),
            is_upright_t: piece == Piece::T && rotation % 2 == 1,
        })
    }
}

/// The tiles whose first cell is in one row. A set of them has a bit for each.
pub(super) struct Tiles {
    pub list: Vec<Tile>,
    /// For each of a tile's columns, those that fit each pattern of empty cells there.
    fitting: [[u128; 1 << COLUMN]; 4],
    /// For each set of pieces, their tiles.
    of_pieces: [u128; 1 << 7],
}

/// By the row of a tile's first cell, which is the lowest in its leftmost column.
pub(super) static TILES: LazyLock<Vec<Tiles>> =
    LazyLock::new(|| (0..COLUMN).map(Tiles::starting_in).collect());

impl Tiles {
    fn starting_in(row: u32) -> Self {
        let mut list: Vec<Tile> = Vec::new();
        for (&piece, rotation) in SEARCH_ORDER.iter().flat_map(|p| (0..4).map(move |r| (p, r))) {
            for tile in (1..1 << COLUMN).filter_map(|rows| Tile::new(piece, rotation, rows)) {
                let is_duplicate = |other: &Tile| (other.cells, other.piece) == (tile.cells, piece);
                if tile.cells.trailing_zeros() == row && !list.iter().any(is_duplicate) {
                    list.push(tile);
                }
            }
        }
        // Tiles that straddle no row are more often playable.
        list.sort_by_key(|tile| tile.gaps != 0);
        assert!(list.len() <= u128::BITS as usize);
        let (mut fitting, mut of_pieces) = ([[0; _]; _], [0; _]);
        for (index, tile) in list.iter().enumerate() {
            for (sets, column) in fitting.iter_mut().zip(columns(tile.cells)) {
                for (empty, set) in (0..).zip(sets) {
                    *set |= u128::from(column & !empty == 0) << index;
                }
            }
            for (pieces, set) in of_pieces.iter_mut().enumerate() {
                *set |= (pieces as u128 >> tile.piece as u32 & 1) << index;
            }
        }
        Self { list, fitting, of_pieces }
    }

    /// The tiles of `pieces` that lie within `empty`.
    #[inline(always)]
    pub fn within(&self, empty: Cells, pieces: u8) -> u128 {
        let column =
            |x: usize| self.fitting[x][(empty >> (x as u32 * COLUMN) & WHOLE_COLUMN) as usize];
        column(0) & column(1) & column(2) & column(3) & self.of_pieces[usize::from(pieces & 127)]
    }
}
