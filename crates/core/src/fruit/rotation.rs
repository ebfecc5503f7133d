//! Rotation: wall kicks and spin detection.

use super::{Board, Piece, Placed, Spin};
use crate::Rotation;
use crate::named::named;

/// The corners of a T, clockwise. The front corners at rotation `r` have indices `r` and `r + 1`.
pub const CORNERS: [(i8, i8); 4] = [(-1, 1), (1, 1), (1, -1), (-1, -1)];

type Kicks = [(i8, i8); 5];

/// The kick tests of a clockwise rotation, indexed by the rotation that it starts from.
const SRS_KICKS: [Kicks; 4] = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const SRS_I_KICKS: [Kicks; 4] = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];
const SRS_PLUS_I_KICKS: [Kicks; 4] =
    [[(0, 0), (1, 0), (-2, 0), (-2, -1), (1, 2)], SRS_I_KICKS[1], SRS_I_KICKS[2], SRS_I_KICKS[3]];
const HALF_TURN_KICKS: Kicks = [(0, 0), (0, 1), (1, 0), (-1, 0), (0, -1)];

named! {
    /// A set of wall kick tables.
    RotationSystem {
        /// The Super Rotation System.
        Srs = "srs",
        /// SRS with mirror-symmetric I kicks.
        SrsPlus = "srsPlus",
    }
}

impl RotationSystem {
    /// The offsets that `piece` tests, in order, when it rotates from the rotation `from`.
    ///
    /// ```
    /// use windfall_core::fruit::Piece;
    /// use windfall_core::{Rotation, RotationSystem};
    ///
    /// let second_test = |rotation| RotationSystem::SrsPlus.kicks(Piece::I, 0, rotation)[1];
    /// assert_eq!([second_test(Rotation::Cw), second_test(Rotation::Ccw)], [(1, 0), (-1, 0)]);
    /// ```
    pub const fn kicks(self, piece: Piece, from: u8, rotation: Rotation) -> [(i8, i8); 5] {
        let from = from as usize % 4;
        // A counterclockwise rotation mirrors a clockwise one in SRS+, and reverses one in SRS.
        let (table, ccw_index, ccw_y_sign) = match (self, piece) {
            (Self::SrsPlus, Piece::I) => (&SRS_PLUS_I_KICKS, 4 - from, 1),
            (Self::Srs, Piece::I) => (&SRS_I_KICKS, from + 3, -1),
            _ => (&SRS_KICKS, from + 3, -1),
        };
        match rotation {
            Rotation::Half => HALF_TURN_KICKS,
            Rotation::Cw => table[from],
            Rotation::Ccw => {
                let mut kicks = table[ccw_index % 4];
                let mut index = 0;
                while index < kicks.len() {
                    kicks[index] = (-kicks[index].0, ccw_y_sign * kicks[index].1);
                    index += 1;
                }
                kicks
            }
        }
    }
}

named! {
    /// Which locks after a rotation count as spins.
    SpinRule {
        /// Only a T, by the three-corner rule.
        TSpin = "tSpin",
        /// T-spins, and a mini for any other piece that cannot move in any direction.
        AllSpin = "allSpin",
    }
}

/// The result of a successful rotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rotated {
    pub placed: Placed,
    /// The number of the kick test that passed, from 1.
    pub kick: u8,
    pub spin: Spin,
}

impl Board {
    /// Returns `None` if every kick test is blocked.
    pub fn rotate(
        &self,
        from: Placed,
        rotation: Rotation,
        system: RotationSystem,
        spin_rule: SpinRule,
    ) -> Option<Rotated> {
        let rotated = Placed { rotation: (from.rotation + rotation as u8) % 4, ..from };
        let kicks = system.kicks(from.piece, from.rotation, rotation);
        let index = kicks.iter().position(|&(dx, dy)| self.fits(rotated.moved(dx, dy)))?;
        let placed = rotated.moved(kicks[index].0, kicks[index].1);
        let spin = self.detect_spin(placed, index == 4 && rotation != Rotation::Half, spin_rule);
        Some(Rotated { placed, kick: index as u8 + 1, spin })
    }

    /// The spin of a piece that has just rotated into `placed`.
    pub fn detect_spin(&self, placed: Placed, is_fifth_kick: bool, spin_rule: SpinRule) -> Spin {
        if placed.piece != Piece::T {
            let is_blocked = |&(dx, dy): &(i8, i8)| !self.fits(placed.moved(dx, dy));
            let is_spin = spin_rule == SpinRule::AllSpin
                && [(0, 1), (-1, 0), (1, 0), (0, -1)].iter().all(is_blocked);
            return if is_spin { Spin::Mini } else { Spin::None };
        }
        let count_blocked = |corner: u8| {
            let (dx, dy) = CORNERS[usize::from((placed.rotation + corner) % 4)];
            u8::from(!self.is_free(placed.at.moved(dx, dy)))
        };
        let front_count = count_blocked(0) + count_blocked(1);
        match front_count + count_blocked(2) + count_blocked(3) {
            ..3 => Spin::None,
            _ if front_count == 2 || is_fifth_kick => Spin::Full,
            _ => Spin::Mini,
        }
    }
}
