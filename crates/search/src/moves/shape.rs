//! Per-piece constants for move generation, computed from core's tables at compile time.

use windfall_core::fruit::Piece;
use windfall_core::grid::Point;
use windfall_core::{Rotation, RotationSystem};

pub(super) struct Shape {
    pub piece: Piece,
    pub cells: [[Point; 4]; 4],
    /// Indexed by the starting rotation, then by direction: clockwise, anticlockwise, 180 degrees.
    pub kicks: [[[(i8, i8); 5]; 3]; 4],
    /// How many rotations cover different cells: 1, 2 or 4.
    pub distinct: usize,
    /// Moves a rotation's centre to that of the first rotation with the same cells.
    pub to_canonical: [(i8, i8); 4],
    /// How far below its centre the piece can reach.
    pub depth: i8,
}

/// The seven pieces under SRS, in [`Piece`] order, then the I under SRS+, the only piece it
/// changes.
pub(super) const SHAPES: [Shape; 8] = {
    use {Piece::*, RotationSystem::*};
    [
        build_shape(I, Srs),
        build_shape(O, Srs),
        build_shape(T, Srs),
        build_shape(S, Srs),
        build_shape(Z, Srs),
        build_shape(J, Srs),
        build_shape(L, Srs),
        build_shape(I, SrsPlus),
    ]
};

/// The index into [`SHAPES`].
#[inline(always)]
pub(super) fn find_shape_index(piece: Piece, rotation_system: RotationSystem) -> usize {
    match (rotation_system, piece) {
        (RotationSystem::SrsPlus, Piece::I) => 7,
        (RotationSystem::Srs | RotationSystem::SrsPlus, _) => piece as usize,
    }
}

/// Returns the minimum x and y of `cells`, and the cells as a 4 x 4 bit mask relative to it.
const fn normalize_cells(cells: [Point; 4]) -> (Point, u16) {
    let (mut min_corner, mut bits, mut index) = (cells[0], 0, 0);
    while index < 8 {
        let Point(x, y) = cells[index % 4];
        min_corner.0 = if x < min_corner.0 { x } else { min_corner.0 };
        min_corner.1 = if y < min_corner.1 { y } else { min_corner.1 };
        if index >= 4 {
            bits |= 1 << (4 * (y - min_corner.1) + x - min_corner.0);
        }
        index += 1;
    }
    (min_corner, bits)
}

const fn build_shape(piece: Piece, rotation_system: RotationSystem) -> Shape {
    let cells = [piece.shape(0), piece.shape(1), piece.shape(2), piece.shape(3)];
    let mut distinct = 1;
    while normalize_cells(cells[distinct % 4]).1 != normalize_cells(cells[0]).1 {
        distinct *= 2;
    }
    let (kicks, to_canonical) = ([[[(0, 0); 5]; 3]; 4], [(0, 0); 4]);
    let mut shape = Shape { piece, cells, kicks, distinct, to_canonical, depth: 0 };
    let mut rotation = 0;
    while rotation < 4 {
        let from = rotation as u8;
        shape.kicks[rotation] = [
            rotation_system.kicks(piece, from, Rotation::Cw),
            rotation_system.kicks(piece, from, Rotation::Ccw),
            rotation_system.kicks(piece, from, Rotation::Half),
        ];
        let (own, canonical) =
            (normalize_cells(cells[rotation]).0, normalize_cells(cells[rotation % distinct]).0);
        shape.to_canonical[rotation] = (own.0 - canonical.0, own.1 - canonical.1);
        if -own.1 > shape.depth {
            shape.depth = -own.1;
        }
        rotation += 1;
    }
    shape
}
