//! The seven tetrominoes and their shapes at each rotation.

use crate::grid::{Point, WELL_HEIGHT, bounds};
use crate::named::named;
use serde::{Deserialize, Serialize};

named! {
    Piece {
        I = "I",
        O = "O",
        T = "T",
        S = "S",
        Z = "Z",
        J = "J",
        L = "L",
    }
}

/// Rotation 0 of each piece, relative to its center of rotation.
const SPAWN_SHAPES: [[(i8, i8); 4]; 7] = [
    [(-1, 0), (0, 0), (1, 0), (2, 0)],
    [(0, 0), (1, 0), (0, 1), (1, 1)],
    [(-1, 0), (0, 0), (1, 0), (0, 1)],
    [(-1, 0), (0, 0), (0, 1), (1, 1)],
    [(0, 0), (1, 0), (-1, 1), (0, 1)],
    [(-1, 0), (0, 0), (1, 0), (-1, 1)],
    [(-1, 0), (0, 0), (1, 0), (1, 1)],
];

const SHAPES: [[[Point; 4]; 4]; 7] = {
    let mut shapes = [[[Point(0, 0); 4]; 4]; 7];
    let mut index = 0;
    while index < 7 * 4 {
        let (piece, cell) = (index / 4, index % 4);
        let (mut x, mut y) = SPAWN_SHAPES[piece][cell];
        let mut rotation = 0;
        while rotation < 4 {
            shapes[piece][rotation][cell] = Point(x, y);
            // I rotates about a corner between cells, and O does not move at all.
            (x, y) = match piece {
                0 => (y + 1, -x),
                1 => (x, y),
                _ => (y, -x),
            };
            rotation += 1;
        }
        index += 1;
    }
    shapes
};

impl Piece {
    /// The cells at `rotation`, relative to [`Placed::at`].
    pub const fn shape(self, rotation: u8) -> [Point; 4] {
        SHAPES[self as usize][rotation as usize % 4]
    }

    /// The points for one cell of this fruit in a bunch.
    pub const fn value(self) -> u32 {
        [20, 10, 15, 12, 12, 14, 14][self as usize]
    }
}

/// A piece with a position and a rotation.
///
/// ```
/// use windfall_core::fruit::{Board, Piece, Placed};
///
/// let spawned = Placed::spawn(Piece::T);
/// assert_eq!(spawned.lowest_row(), 19);
/// assert_eq!(Board::default().landing(spawned).lowest_row(), 0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Placed {
    pub piece: Piece,
    /// 0 to 3, clockwise from spawn.
    pub rotation: u8,
    pub at: Point,
}

impl Placed {
    /// The first spawn position. The second is one row higher.
    pub const fn spawn(piece: Piece) -> Self {
        Self { piece, rotation: 0, at: Point(4, WELL_HEIGHT - 1) }
    }

    /// The piece whose cells have `corner` as their minimum x and y.
    pub fn with_corner(piece: Piece, rotation: u8, corner: Point) -> Self {
        let (min, _) = bounds(piece.shape(rotation));
        Self { piece, rotation, at: corner.moved(-min.0, -min.1) }
    }

    #[inline]
    pub const fn cells(self) -> [Point; 4] {
        let ([a, b, c, d], Point(x, y)) = (self.piece.shape(self.rotation), self.at);
        [a.moved(x, y), b.moved(x, y), c.moved(x, y), d.moved(x, y)]
    }

    pub const fn moved(self, dx: i8, dy: i8) -> Self {
        Self { at: self.at.moved(dx, dy), ..self }
    }

    pub fn lowest_row(self) -> i8 {
        bounds(self.cells()).0.1
    }
}
