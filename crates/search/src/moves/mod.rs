//! Move generation: every position where a piece can lock.

mod all_spin;
mod flood;
mod plane;
mod shape;

use crate::Well;
use crate::simd::vectorized;
use fearless_simd::Simd;
use plane::{Low, StoredPlane, Tall};
use serde::{Deserialize, Serialize};
use shape::{SHAPES, find_shape_index};
use windfall_core::fruit::{Piece, Placed, Spin};
use windfall_core::grid::Point;
use windfall_core::{RotationSystem, SpinRule};

/// The moves that [`placements`] may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// One aligned word, which avoids a store-forwarding stall when it is passed by value.
#[repr(align(4))]
pub struct MoveRules {
    pub rotation_system: RotationSystem,
    /// Lists a position once for each spin that it can lock as. With `None`, none has a spin.
    pub spin_rule: Option<SpinRule>,
    /// Allows 180-degree rotations.
    pub half_turns: bool,
    /// A piece that is blocked at its spawn position spawns one row higher.
    pub raised_spawn: bool,
}

impl MoveRules {
    /// Every move of a player, under SRS with T-spins.
    pub const GAME: Self = Self {
        rotation_system: RotationSystem::Srs,
        spin_rule: Some(SpinRule::TSpin),
        half_turns: true,
        raised_spawn: true,
    };
    /// The moves that every game of the genre allows.
    pub const QUARTER_TURNS: Self = Self { half_turns: false, ..Self::GAME };
    /// The rules of published perft counts.
    pub const PERFT: Self = Self { spin_rule: None, raised_spawn: false, ..Self::QUARTER_TURNS };
}

/// The position where a piece locks, and its spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Placement {
    pub placed: Placed,
    pub spin: Spin,
}

impl Placement {
    /// The same cells in the first rotation that covers them, which is how [`placements`] lists
    /// them.
    pub fn canonical(self) -> Self {
        let shape = &SHAPES[self.placed.piece as usize];
        let rotation = usize::from(self.placed.rotation % 4);
        let (dx, dy) = shape.to_canonical[rotation];
        let rotation = (rotation % shape.distinct) as u8;
        Self { placed: Placed { rotation, ..self.placed.moved(dx, dy) }, ..self }
    }
}

/// A set of placements of one piece. No two have the same cells and spin.
#[derive(Clone, Debug)]
pub struct Placements {
    plain: [StoredPlane; 4],
    /// Mini, then full.
    spins: Option<[[StoredPlane; 4]; 2]>,
    piece: Piece,
    len: u16,
}

/// Packs four lanes into each word. The lanes after the twelfth are walls.
#[inline(always)]
fn pack_lanes(lanes: &[u16; 16]) -> [u64; 3] {
    let word = |at: usize| (0..4).fold(0, |word, n| word | u64::from(lanes[at + n]) << (16 * n));
    [word(0), word(4), word(8)]
}

impl Placements {
    pub fn len(&self) -> usize {
        self.len.into()
    }

    /// True when the piece cannot spawn.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Placement)) {
        let kinds = if self.spins.is_some() { 12 } else { SHAPES[self.piece as usize].distinct };
        for kind in 0..kinds {
            let (plane, spin) = match (&self.spins, kind / 4) {
                (Some([mini, _]), 1) => (&mini[kind % 4], Spin::Mini),
                (Some([_, full]), 2) => (&full[kind % 4], Spin::Full),
                _ => (&self.plain[kind % 4], Spin::None),
            };
            let words = [pack_lanes(&plane[0]), pack_lanes(&plane[1])];
            for (index, mut word) in words.as_flattened().iter().copied().enumerate() {
                while word != 0 {
                    let bit = word.trailing_zeros() as i8;
                    word &= word - 1;
                    let (half, lane) = (index as i8 / 3, index as i8 % 3 * 4 + bit / 16);
                    let at = Point(lane - 1, 16 * half + 15 - bit % 16);
                    let placed = Placed { piece: self.piece, rotation: kind as u8 % 4, at };
                    visit(Placement { placed, spin });
                }
            }
        }
    }

    pub fn to_vec(&self) -> Vec<Placement> {
        let mut list = Vec::with_capacity(self.len());
        self.for_each(|placement| list.push(placement));
        list
    }
}

/// Every placement that shifts, rotations and soft drops reach from `piece`'s spawn position.
///
/// It is exact for stacks of up to 28 rows.
#[inline]
pub fn placements(well: &Well, piece: Piece, rules: MoveRules) -> Placements {
    let mut found = Placements { plain: Default::default(), spins: None, piece, len: 0 };
    GENERATORS[find_shape_index(piece, rules.rotation_system)](well, rules, &mut found);
    if rules.spin_rule == Some(SpinRule::AllSpin) && piece != Piece::T {
        found.mark_immobile_spins(well, rules);
    }
    found
}

/// Indexed like [`SHAPES`]. As a static, it is compiled here and not in each crate that calls it.
static GENERATORS: [fn(&Well, MoveRules, &mut Placements); 8] =
    [fill::<0>, fill::<1>, fill::<2>, fill::<3>, fill::<4>, fill::<5>, fill::<6>, fill::<7>];

fn fill<const SHAPE_INDEX: usize>(well: &Well, rules: MoveRules, found: &mut Placements) {
    vectorized!(simd => fill_with::<_, SHAPE_INDEX>(simd, well, rules, found));
}

#[inline(always)]
fn fill_with<S: Simd, const SHAPE_INDEX: usize>(
    simd: S,
    well: &Well,
    rules: MoveRules,
    found: &mut Placements,
) {
    // A kick may move the piece two rows up, and the result must stay within the plane.
    let low_rows = 16 - 2 - SHAPES[SHAPE_INDEX].depth;
    if plane::is_height_within(simd, well, low_rows) {
        flood::generate::<Low<S>, SHAPE_INDEX>(simd, well, rules, found);
    } else {
        flood::generate::<Tall<S>, SHAPE_INDEX>(simd, well, rules, found);
    }
}

/// Counts the placement sequences for `queue`, in order, from `well`. Full rows are cleared.
pub fn perft(well: &Well, queue: &[Piece], rules: MoveRules) -> u64 {
    let [piece, rest @ ..] = queue else { return 1 };
    let found = placements(well, *piece, rules);
    if rest.is_empty() {
        return found.len() as u64;
    }
    let mut leaves = 0;
    vectorized!(_simd => found.for_each(#[inline(always)] |placement| {
        let mut after = *well;
        after.lock(placement.placed);
        leaves += match rest {
            [last] => placements(&after, *last, rules).len() as u64,
            _ => perft(&after, rest, rules),
        };
    }));
    leaves
}
